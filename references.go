// The references between the two heaps. Each side holds what it needs of the other until its own collector finds that unreachable.

package lungo

import (
	"errors"
	"runtime"
	"slices"
	"sync"
	"weak"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/thread"
)

// Neither table's lock is held across a safepoint.

// objects has the root of each Object. A root gets no other use while its Object is reachable, even if that has been released.
type objects struct {
	mu      sync.Mutex
	entries []objectEntry
	live    int // after the last sweep
}

type objectEntry struct {
	object weak.Pointer[Object]
	root   heap.Root
}

// minSweep is the least number of entries that a sweep is worth.
const minSweep = 1024

var (
	errReleased = errors.New("the object has been released")
	errForeign  = errors.New("the object belongs to another VM")
)

// export returns nil for null.
func (s *seat) export(o heap.Ref) (*Object, error) {
	if o == heap.Null {
		return nil, nil
	}
	h, table := s.t.Heap, &s.vm.objects
	root, err := h.NewRoot(o)
	if err != nil {
		return nil, err
	}
	object := &Object{vm: s.vm, root: root}
	entry := objectEntry{weak.Make(object), root}
	table.mu.Lock()
	defer table.mu.Unlock()
	if table.entries = append(table.entries, entry); len(table.entries) >= max(minSweep, 2*table.live) {
		table.sweep(h)
	}
	return object, nil
}

// refOf returns null for nil.
func (s *seat) refOf(object *Object) (heap.Ref, error) {
	switch {
	case object == nil:
		return heap.Null, nil
	case object.vm != s.vm:
		return heap.Null, errForeign
	}
	o := s.t.Heap.Root(object.root)
	if runtime.KeepAlive(object); o == heap.Null {
		return heap.Null, errReleased
	}
	return o, nil
}

// sweep reports whether it has freed any root. It needs the lock.
func (table *objects) sweep(h *heap.Heap) bool {
	before := len(table.entries)
	table.entries = slices.DeleteFunc(table.entries, func(e objectEntry) bool {
		dead := e.object.Value() == nil
		if dead {
			h.FreeRoot(e.root)
		}
		return dead
	})
	table.live = len(table.entries)
	return table.live < before
}

// reclaim runs Go's collector, which cannot know that a few small Objects are filling the Java heap.
func (vm *VM) reclaim(t *thread.Thread) bool {
	vm.attachments.sweep(t.Heap)
	t.Blocking(runtime.GC)
	vm.objects.mu.Lock()
	defer vm.objects.mu.Unlock()
	return vm.objects.sweep(t.Heap)
}

func (table *objects) forget() {
	table.mu.Lock()
	defer table.mu.Unlock()
	table.entries = nil
}

// attachments has the Go values that Java objects stand for: functions, errors and the memory of buffers.
type attachments struct {
	mu          sync.RWMutex
	byHash      map[int32][]attachment
	bytes, live int // the weight of all, and what it was after the last sweep
}

type attachment struct {
	root   heap.Root // weak
	value  any
	weight int
}

const (
	// attachmentWeight is a guess at the size of a function or an error, in bytes.
	attachmentWeight = 512
	// minAttached is how much may be attached before it is worth a collection of the Java heap.
	minAttached = 64 << 20
)

// attachTo keeps value, which has size bytes besides itself, for as long as o lives.
func (s *seat) attachTo(o thread.Handle, value any, size int) error {
	h, table := s.t.Heap, &s.vm.attachments
	root, err := h.NewRoot(o.Ref())
	if err != nil {
		return err
	}
	h.Weaken(root)
	if table.add(s.t.IdentityHash(o.Ref()), attachment{root, value, attachmentWeight + size}) {
		// Java's collector cannot know either that a few small objects are filling Go's heap.
		s.vm.guest.Collect(s.t)
		table.sweep(h)
	}
	return nil
}

// add reports whether it is time for a sweep, to one caller.
func (table *attachments) add(hash int32, a attachment) bool {
	table.mu.Lock()
	defer table.mu.Unlock()
	if table.byHash == nil {
		table.byHash = map[int32][]attachment{}
	}
	table.byHash[hash] = append(table.byHash[hash], a)
	if table.bytes += a.weight; table.bytes < max(minAttached, 2*table.live) {
		return false
	}
	table.live = table.bytes
	return true
}

// attachedTo returns nil if nothing is.
func (s *seat) attachedTo(o heap.Ref) any {
	table := &s.vm.attachments
	table.mu.RLock()
	defer table.mu.RUnlock()
	for _, a := range table.byHash[s.t.IdentityHash(o)] {
		if s.t.Heap.Root(a.root) == o {
			return a.value
		}
	}
	return nil
}

func (table *attachments) sweep(h *heap.Heap) {
	table.mu.Lock()
	defer table.mu.Unlock()
	for hash, list := range table.byHash {
		table.byHash[hash] = slices.DeleteFunc(list, func(a attachment) bool {
			dead := h.Root(a.root) == heap.Null
			if dead {
				h.FreeRoot(a.root)
				table.bytes -= a.weight
			}
			return dead
		})
		if len(table.byHash[hash]) == 0 {
			delete(table.byHash, hash)
		}
	}
	table.live = table.bytes
}

func (table *attachments) forget() {
	table.mu.Lock()
	defer table.mu.Unlock()
	table.byHash = nil
}
