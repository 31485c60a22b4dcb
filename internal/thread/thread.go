// Package thread provides Java threads: their stacks, handles, allocation buffers,
// safepoints, monitors and parking. A Java thread runs on a goroutine of its own.
//
// A thread is either running, when it may touch the heap and the world cannot stop without
// it, or blocked, when it may not and the world can. Methods of Thread are for the thread
// itself, while running, unless they say otherwise.
package thread

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/throw"
)

// A Group is all the threads of one VM.
type Group struct {
	Heap      *heap.Heap
	Events    *event.Stream
	Allocator Allocator
	Fields    Fields
	// OnTick runs on a thread that has been running for that many calls of Tick. It must reach no safepoint.
	OnTick func(t *Thread, ticks int)

	world    sync.RWMutex // held for writing while the world is stopped
	stopping atomic.Bool
	stopper  *Thread
	resumed  time.Time     // when the world last went on
	arrived  chan struct{} // a thread blocked while the world was stopping

	// See lockWorld.
	hurryUntil atomic.Pointer[time.Time]
	hurrying   atomic.Int32 // how many threads wait for world with that right

	mu      sync.Mutex // guards threads, within a read lock on world
	threads []*Thread
	lastID  atomic.Uint32

	ended atomic.Bool
	done  chan struct{}

	queues [queueShards]queueShard
	pool   stackPool
}

// NewGroup returns a group without threads. The caller must set its Allocator.
func NewGroup(h *heap.Heap, events *event.Stream) *Group {
	return &Group{Heap: h, Events: events, resumed: time.Now(), arrived: make(chan struct{}, 1), done: make(chan struct{})}
}

// A Thread is the VM's side of a java.lang.Thread.
type Thread struct {
	*Context
	stacks
	ID    event.ThreadID
	Group *Group
	Heap  *heap.Heap

	// Pending is the exception in flight while Go code returns throw.ErrPending.
	Pending heap.Ref
	// Defining lists the classes whose supertypes the thread is loading, to find circles.
	Defining []Definition
	// These count the exceptions and the dynamic constants that the VM is making, one inside another.
	Throwing, Bootstrapping int
	// Entries counts the calls from Go into Java that are under way.
	Entries int
	// Tentative says that the thread is resolving ahead of need, which must leave no trace that the program could see.
	Tentative bool
	// NativeCall belongs to package native, Driver to package interp, and Caller to the program that embeds the VM.
	NativeCall, Driver, Caller any
	Counts                     Counts

	index        int            // in Group.threads
	state        atomic.Uintptr // running, blocked, or the Ticket with which it has been left
	ticks        atomic.Uint32  // not yet answered
	cancellation atomic.Uint32  // a Cancellation
	inReserve    bool
	handles      []heap.Ref
	orders

	awaited      heap.Ref      // the object in whose queue the thread is
	handoff      chan bool     // wakes it from that queue, and says whether others remain
	permit       chan struct{} // of LockSupport.park
	interruption chan struct{}
}

// A Definition names a class that is being defined.
type Definition struct {
	Loader any
	Name   string
}

// New adds a thread whose frames may take stackBytes. It starts out blocked: its goroutine
// calls Unblock first and Detach last. The caller must itself be blocked, or not a Java thread.
func (g *Group) New(stackBytes uintptr) (*Thread, error) {
	s, context, err := g.pool.newStacks(stackBytes)
	if err != nil {
		return nil, throw.Newf(throw.OutOfMemoryError, "unable to create native thread: %v", err)
	}
	id := g.lastID.Add(1)
	t := &Thread{
		Context: context, stacks: s, ID: event.ThreadID(id), Group: g, Heap: g.Heap,
		handoff:      make(chan bool, 1),
		permit:       make(chan struct{}, 1),
		interruption: make(chan struct{}, 1),
	}
	t.Base, t.Serial, t.hashState = g.Heap.Base, id, id*0x9e3779b9
	t.state.Store(blocked)
	g.edit(func() {
		t.index = len(g.threads)
		if g.threads = append(g.threads, t); g.HasEnded() {
			t.Cancel(forGood)
		}
	})
	return t, nil
}

// Detach ends t, releasing any monitors that it still holds, and frees its stacks.
func (t *Thread) Detach() {
	t.unlockAll()
	t.Block()
	g := t.Group
	g.edit(func() {
		last := g.threads[len(g.threads)-1]
		g.threads[t.index], last.index = last, t.index
		g.threads[len(g.threads)-1] = nil
		g.threads = g.threads[:len(g.threads)-1]
	})
	g.pool.give(t.mapping)
}

func (g *Group) edit(f func()) {
	g.world.RLock()
	defer g.world.RUnlock()
	g.mu.Lock()
	defer g.mu.Unlock()
	f()
}

// Threads returns all threads, to the one that has stopped the world.
func (g *Group) Threads() []*Thread { return g.threads }

// Stopper returns the thread that has stopped the world, to that thread.
func (g *Group) Stopper() *Thread { return g.stopper }

// Throw makes exception the pending one, and returns the error that says so.
func (t *Thread) Throw(exception heap.Ref) error {
	t.Pending = exception
	return throw.ErrPending
}

// VisitRoots shows visit every reference that t holds outside its frames, null or not.
// The world must be stopped.
func (t *Thread) VisitRoots(visit func(*heap.Ref)) {
	visit(&t.Self)
	visit(&t.Pending)
	visit(&t.awaited)
	visit(&t.stop)
	for i := range t.handles {
		visit(&t.handles[i])
	}
	locks := t.locks()
	for i := range locks {
		visit(&locks[i].object)
	}
}

// ReseedHashes keeps t from giving out the identity hashes that its namesake in another process does.
func (t *Thread) ReseedHashes() { t.hashState = ^t.hashState }

// IdentityHash returns the identity hash of o, choosing one if it has none.
func (t *Thread) IdentityHash(o heap.Ref) int32 {
	for mark := t.Heap.Mark(o); ; {
		old := mark.Load()
		if hash := old >> heap.MarkHashShift; hash != 0 {
			return int32(hash)
		}
		t.hashState ^= t.hashState << 13
		t.hashState ^= t.hashState >> 17
		t.hashState ^= t.hashState << 5
		mark.CompareAndSwap(old, old|t.hashState<<heap.MarkHashShift)
	}
}
