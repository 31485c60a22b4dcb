// Soft, weak, final and phantom references, for every kind of collection alike.

package gc

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/mmap"
)

// ReferenceFields locates the fields of java.lang.ref.Reference and SoftReference.
type ReferenceFields struct {
	Referent, Next, Discovered heap.Offset
	Timestamp                  heap.Offset
	// Clock returns SoftReference.clock, valid until objects move, or nil if there is none yet.
	// It is called while the world is stopped.
	Clock func() *int64
}

// A tracer is a collection that has found all that is strongly reachable.
type tracer interface {
	// isAlive reports whether o, as it was before the collection, has been reached. Null has.
	isAlive(o heap.Ref) bool
	// keep adds a field to the work at hand.
	keep(field *heap.Ref)
	// finish traces all that is reachable from the work at hand.
	finish()
}

type references struct {
	ReferenceFields
	heap    *heap.Heap
	pending heap.Root     // the head of the list that the Reference Handler thread takes
	arrived chan struct{} // holds a token once the list has grown
	idle    chan struct{} // the Reference Handler thread sends on it for as long as it has nothing to do
	epoch   time.Time     // when the clock stood at zero
}

// A discovery is the References whose referents one collection or one cycle has yet to judge. A cycle may find one twice.
type discovery struct {
	*references
	discovering bool
	clearSoft   bool
	oldestSoft  int64 // the earliest timestamp that keeps a soft reference's referent

	mu         sync.Mutex // guards the rest, among the workers
	discovered [meta.Phantom + 1][]heap.Ref
	keptSoft   bool // the collection kept a referent that it might have cleared
}

func (r *references) init(h *heap.Heap) (err error) {
	r.heap, r.arrived, r.idle, r.epoch = h, make(chan struct{}, 1), make(chan struct{}), time.Now()
	r.Clock = func() *int64 { return nil }
	r.pending, err = h.NewRoot(heap.Null)
	return err
}

// SetReferenceFields must be called before any Reference exists.
func (c *Collector) SetReferenceFields(fields ReferenceFields) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.references.ReferenceFields = fields
}

// HasPending reports whether any references wait to be enqueued.
func (c *Collector) HasPending() bool { return heap.Ref(c.references.head().Load()) != heap.Null }

// AwaitPending blocks t until HasPending, or until the VM ends. Only one thread may wait.
func (c *Collector) AwaitPending(t *thread.Thread) {
	for !c.HasPending() && !t.Group.HasEnded() {
		t.Blocking(func() {
			select {
			case <-c.references.arrived:
			case c.references.idle <- struct{}{}:
			case <-t.Group.Done():
			}
		})
	}
}

// AwaitEnqueued gives the Reference Handler thread a moment to deal with what a collection has just found. Programs take that for
// granted after System.gc, since it usually wins the race on HotSpot. The wait is bounded, because it may need a lock that t holds.
func (c *Collector) AwaitEnqueued(t *thread.Thread) {
	const patience = 20 * time.Millisecond
	for expired, waits := time.After(patience), true; waits; {
		wasTaken := !c.HasPending()
		t.Blocking(func() {
			select {
			case <-c.references.idle:
				waits = !wasTaken
			case <-expired:
				waits = false
			}
		})
	}
}

// TakePending empties the pending list, and returns its head. The list is linked through Reference.discovered.
func (c *Collector) TakePending() heap.Ref {
	return heap.Ref(c.references.head().Swap(uint32(heap.Null)))
}

func (r *references) head() *atomic.Uint32 {
	return mmap.At[atomic.Uint32](r.heap.Addr(meta.Offset(r.pending)))
}

// begin starts a collection that keeps the soft references that were used within lifetime of the last one.
func (r *discovery) begin(clearSoft bool, lifetime time.Duration) {
	r.discovering, r.clearSoft, r.keptSoft = true, clearSoft, false
	r.discovered = [meta.Phantom + 1][]heap.Ref{}
	r.oldestSoft = -lifetime.Milliseconds()
	if clock := r.Clock(); clock != nil {
		r.oldestSoft += *clock
	}
}

// end advances the clock, which SoftReference.get copies to the timestamp, and wakes the Reference Handler thread.
func (r *references) end() {
	if clock := r.Clock(); clock != nil {
		*clock = time.Since(r.epoch).Milliseconds()
	}
	if r.heap.Root(r.pending) != heap.Null {
		select {
		case r.arrived <- struct{}{}:
		default:
		}
	}
}

// offer is for a Reference whose referent has not been reached so far. It reports
// whether it takes charge of the referent. If not, the caller traces it as any other field.
func (r *discovery) offer(o heap.Ref, strength meta.Strength) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case !r.discovering || strength == meta.Strong:
		return false
	case strength == meta.Final && r.heap.Ref(o, r.Next) != heap.Null:
		return false // it already waits for its finalizer
	case strength == meta.Soft && !r.clearSoft && *heap.Field[int64](r.heap, o, r.Timestamp) >= r.oldestSoft:
		r.keptSoft = true
		return false
	}
	r.discovered[strength] = append(r.discovered[strength], o)
	return true
}

// process settles the discovered references, strongest first. References that only
// a finalizer can reach are not discovered, and keep their referents for now.
func (r *discovery) process(t tracer) {
	r.discovering = false
	r.clearDead(t, meta.Soft)
	r.clearDead(t, meta.Weak)
	r.finalizeDead(t)
	r.clearDead(t, meta.Phantom)
}

func (r *discovery) clearDead(t tracer, strength meta.Strength) {
	for _, o := range r.discovered[strength] {
		if referent := r.referent(o); t.isAlive(*referent) {
			t.keep(referent)
		} else {
			*referent = heap.Null
			r.addPending(o)
		}
	}
	if len(r.discovered[strength]) > 0 {
		t.finish()
	}
}

// finalizeDead revives referents only once it has judged them all, so that objects that die together are finalized together.
func (r *discovery) finalizeDead(t tracer) {
	for _, o := range r.discovered[meta.Final] {
		if !t.isAlive(*r.referent(o)) && r.heap.Ref(o, r.Next) == heap.Null {
			r.heap.SetRef(o, r.Next, o)
			r.addPending(o)
		}
	}
	for _, o := range r.discovered[meta.Final] {
		t.keep(r.referent(o))
	}
	if len(r.discovered[meta.Final]) > 0 {
		t.finish()
	}
}

func (r *references) referent(o heap.Ref) *heap.Ref {
	return heap.Field[heap.Ref](r.heap, o, r.Referent)
}

func (r *references) addPending(o heap.Ref) {
	r.heap.SetRef(o, r.Discovered, r.heap.Root(r.pending))
	r.heap.SetRoot(r.pending, o)
}
