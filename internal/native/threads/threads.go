// Package threads gives java.lang.Thread its life cycle and its natives. Each thread runs on a goroutine.
package threads

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
)

// Config is what a Table is built on.
type Config struct {
	Group     *thread.Group
	Stacks    *stack.Walker
	StackSize int64 // as -Xss gives it, or 0 for the default
	Stderr    io.Writer
	Objects   iter.Seq[heap.Ref] // yields the whole heap, while the world is stopped
	// NoShutdownSignals keeps Java from handling SIGHUP, SIGINT and SIGTERM, as -Xrs asks.
	NoShutdownSignals bool
	// Guest keeps Java from handling any signal, since those are its host's.
	Guest bool
	// Dormant is for a VM that is to be saved. Starting a thread and handling a signal then do nothing.
	Dormant bool
}

// A Table holds the live Java threads of one VM.
type Table struct {
	Config
	u *class.Universe
	fields
	systemGroup, mainGroup heap.Root
	goroutines             sync.WaitGroup
	starting               atomic.Int32 // the threads that have not begun to run

	mu         sync.RWMutex // never held across a safepoint
	live       map[key]entry
	lastKey    key
	nonDaemons int
	census     census
	ended      *sync.Cond // a thread that is not a daemon has ended
}

// A key finds a thread in the table. It is kept in Thread.eetop, which is zero unless the thread is alive.
type key int64

type entry struct {
	*thread.Thread
	daemon, virtual bool
}

// NewTable returns a table without threads.
func NewTable(config Config) *Table {
	tb := &Table{Config: config, u: config.Stacks.Universe, live: map[key]entry{}}
	tb.ended = sync.NewCond(&tb.mu)
	return tb
}

const (
	defaultStackSize = 1 << 20
	minStackSize     = 128 << 10
	maxStackSize     = 1 << 30
	// stackScale lets a stack hold about as many frames as HotSpot's compiled code fits in the same -Xss.
	stackScale = 2
)

// DefaultStackSize returns the stack size of a platform thread that asks for none.
func (tb *Table) DefaultStackSize() int64 { return cmp.Or(tb.StackSize, defaultStackSize) }

// NewThread returns a blocked thread that has no java.lang.Thread yet. A stackSize that is not positive asks for the default.
func (tb *Table) NewThread(stackSize int64) (*thread.Thread, error) {
	if stackSize <= 0 {
		stackSize = tb.DefaultStackSize()
	}
	return tb.Group.New(stackScale * uintptr(min(max(stackSize, minStackSize), maxStackSize)))
}

func (tb *Table) keyOf(o heap.Ref) *int64 { return heap.Field[int64](tb.u.Heap, o, tb.eetop.Offset) }

// add makes t alive, as the java.lang.Thread o.
func (tb *Table) add(t *thread.Thread, o heap.Ref, daemon bool) {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	t.Self = o
	tb.lastKey++
	tb.live[tb.lastKey] = entry{t, daemon, tb.isVirtual(o)}
	tb.census.add(tb.live[tb.lastKey], +1)
	if !daemon {
		tb.nonDaemons++
	}
	atomic.StoreInt64(tb.keyOf(o), int64(tb.lastKey))
	t.SetStatus(thread.Runnable)
}

func (tb *Table) remove(t *thread.Thread) {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	t.SetStatus(thread.Terminated)
	k := key(atomic.SwapInt64(tb.keyOf(t.Self), 0))
	if !tb.live[k].daemon {
		tb.nonDaemons--
		tb.ended.Broadcast()
	}
	tb.census.add(tb.live[k], -1)
	tb.census.allocatedByEnded += t.Allocated()
	delete(tb.live, k)
}

// find returns the thread behind o, or nil if it is not alive. Unless the world is
// stopped it may end at any moment, and is then good only for Interrupt and Unpark.
func (tb *Table) find(o heap.Ref) *thread.Thread {
	if o == heap.Null {
		return nil
	}
	tb.mu.RLock()
	defer tb.mu.RUnlock()
	return tb.live[key(*tb.keyOf(o))].Thread
}

// each visits the live threads, oldest first. None can end meanwhile, so visit must not reach a safepoint.
func (tb *Table) each(visit func(*thread.Thread)) {
	tb.mu.RLock()
	defer tb.mu.RUnlock()
	for _, k := range slices.Sorted(maps.Keys(tb.live)) {
		visit(tb.live[k].Thread)
	}
}

// AwaitNonDaemons returns once at most n of the live threads are not daemons. The caller must not be running.
func (tb *Table) AwaitNonDaemons(n int) {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	for tb.nonDaemons > n && !tb.Group.HasEnded() {
		tb.ended.Wait()
	}
}

// EndAll makes every thread stop, and does not wait for that.
func (tb *Table) EndAll() {
	tb.Group.End()
	tb.mu.Lock()
	defer tb.mu.Unlock()
	tb.ended.Broadcast()
}

// Wait returns once the goroutines that the table has started are over.
func (tb *Table) Wait() { tb.goroutines.Wait() }

// maxStarting is how far a thread may get ahead of those that it starts before it gives way.
// Short ones then pass on their stacks, which are still in the cache, instead of each needing a new one.
const maxStarting = 32

// start runs the java.lang.Thread in o, on behalf of parent.
func (tb *Table) start(parent *thread.Thread, o thread.Handle) error {
	if tb.Dormant {
		return nil
	}
	stackSize := tb.get(o.Ref(), tb.stackSize).Long()
	parent.Block()
	if tb.starting.Load() >= maxStarting {
		runtime.Gosched()
	}
	t, err := tb.NewThread(stackSize)
	if parent.Unblock(); err != nil {
		return err
	}
	tb.starting.Add(1)
	tb.add(t, o.Ref(), tb.get(o.Ref(), tb.daemon).Bool())
	tb.goroutines.Go(func() {
		tb.starting.Add(-1)
		growStack(0)
		t.Unblock()
		tb.announce(t)
		var err error
		if !tb.isStillborn(t.Self) {
			_, err = tb.u.CallVirtual(t, t.Self, "run", "()V")
		}
		tb.End(t, err)
	})
	return nil
}

// growStack gives a new goroutine the stack that any Java thread needs. Go's cost for that is by the frame, and there are few yet.
//
//go:noinline
func growStack(i int) byte {
	var room [2 << 10]byte
	return room[i]
}

// announce gives logs and recordings the name of t.
func (tb *Table) announce(t *thread.Thread) {
	if events := tb.u.Events; events.On() {
		events.EmitFrom(t.ID, event.ThreadStarted{Name: tb.u.ThreadName(t)})
	}
}

// End terminates t, which threw uncaught unless that is nil, and wakes the threads that join it.
func (tb *Table) End(t *thread.Thread, uncaught error) {
	if tb.Group.HasEnded() {
		t.Block()
		return
	}
	u := tb.u
	if uncaught != nil {
		exception := u.Catch(t, uncaught)
		if _, err := u.Call(t, tb.class.MethodNamed("dispatchUncaughtException"), t.Self, exception); err != nil {
			thrown := &throw.Error{Class: u.Describe(t, err).Class}
			tb.warn("\nException: %v thrown from the UncaughtExceptionHandler in thread \"%s\"", thrown, u.ThreadName(t))
		}
	}
	_, _ = u.Call(t, tb.class.Method("exit", "()V"), t.Self) // the thread ends whatever its clean-up throws

	err := t.Lock(t.Self)
	tb.remove(t)
	err = errors.Join(err, t.Notify(t.Self, true))
	if t.Detach(); err != nil {
		tb.warn("lungo warning: ending a thread: %v", err)
	}
}

func (tb *Table) warn(format string, args ...any) {
	if tb.Group.HasEnded() { // everything fails then
		return
	}
	_, _ = fmt.Fprintf(tb.Stderr, format+"\n", args...) // there is nowhere else to report a failure
}
