// How a goroutine gets into the VM: it takes a seat, which is a Java thread that nobody else is running.

package lungo

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/thread"
)

// A seat is free while its thread has been left with its ticket.
type seat struct {
	retired atomic.Bool
	listed  atomic.Bool // in seats.spare
	kind    seatKind
	vm      *VM
	t       *thread.Thread

	// These belong to whoever has taken the seat.
	ctx     context.Context
	scope   thread.Scope
	watch   *watch // of the last context that could end
	depth   int    // of the conversion that is under way
	outputs []output
}

type seatKind uint8

const (
	pooled   seatKind = iota // any call may take it
	reserved                 // it is for the calls with the context from VM.WithThread
	lent                     // it is that of a thread that is calling Go
)

// seats has all of them but those that are lent, whose threads the VM knows of anyway.
type seats struct {
	// hints has the seat that each goroutine is likely to find free, by the address of its stack.
	hints [1 << hintBits]atomic.Pointer[seat]

	mu        sync.Mutex
	all       map[*seat]bool
	spare     []*seat // the pooled ones that have been free since findSeat last looked at them
	made      int
	closed    bool
	attaching sync.WaitGroup // those that are not in all yet
}

const hintBits = 8

// A seatKey finds the seat that a context has for one VM.
type seatKey struct{ vm *VM }

func (vm *VM) seatIn(ctx context.Context) *seat {
	s, _ := ctx.Value(seatKey{vm}).(*seat)
	return s
}

func (s *seat) ticket() thread.Ticket { return thread.Ticket(unsafe.Pointer(s)) }

// take leaves the thread blocked, and enter makes it run.
func (s *seat) take() bool  { return s.t.Take(s.ticket()) }
func (s *seat) enter() bool { return s != nil && s.t.Enter(s.ticket()) }

// free takes the lock only for a seat that findSeat has met. One that is entered through a hint stays listed.
func (s *seat) free() {
	if s.t.Leave(s.ticket()); s.kind == pooled && !s.listed.Load() {
		s.vm.seats.list(s)
	}
}

func (ss *seats) list(s *seat) {
	ss.mu.Lock()
	defer ss.mu.Unlock()
	if !s.listed.Swap(true) {
		ss.spare = append(ss.spare, s)
	}
}

// do runs f on a seat.
func (vm *VM) do(ctx context.Context, f func(*seat) error) (err error) {
	s, err := vm.enter(ctx)
	if err != nil {
		return err
	}
	defer s.leave(&err)
	return f(s)
}

// enter returns a seat whose thread is running, and that the caller must leave.
func (vm *VM) enter(ctx context.Context) (s *seat, err error) {
	if s = vm.seatIn(ctx); !s.enter() {
		const smallestStack, golden = 11, 0x9e3779b97f4a7c15
		hint := &vm.seats.hints[uint64(uintptr(unsafe.Pointer(&ctx)))>>smallestStack*golden>>(64-hintBits)]
		if s = hint.Load(); !s.enter() {
			if s, err = vm.findSeat(pooled); err != nil {
				return nil, err
			}
			hint.Store(s)
			s.t.Unblock()
		}
	}
	if done := ctx.Done(); done != nil && !s.startWatch(ctx, done) {
		s.free()
		return nil, cancelled(ctx)
	}
	s.ctx, s.scope, s.t.Caller = ctx, s.t.OpenScope(), s
	return s, nil
}

// leave also turns the error of the call into one that Go can keep.
func (s *seat) leave(err *error) {
	t := s.t
	if *err != nil && !s.isCancelled() {
		*err = s.toError(*err)
	}
	if s.watch != nil && s.endWatch() {
		*err = cancelled(s.ctx)
	}
	if t.Group.HasEnded() {
		*err = s.vm.ended()
	} else if s.kind == pooled { // the next call has nothing to do with this one
		t.ClearInterrupt()
	}
	if t.Counts.CPUOrigin != nil && s.kind != lent { // reading its clock has tied the host's goroutine to a thread
		t.Counts.CPUOrigin = nil
		runtime.UnlockOSThread()
	}
	t.CloseScope(s.scope)
	s.ctx, t.Pending = nil, heap.Null
	s.free()
}

// findSeat takes one that is free, or else makes one.
func (vm *VM) findSeat(kind seatKind) (*seat, error) {
	ss := &vm.seats
	ss.mu.Lock()
	if ss.closed {
		ss.mu.Unlock()
		return nil, vm.ended()
	}
	for kind == pooled && len(ss.spare) > 0 {
		s := ss.spare[len(ss.spare)-1]
		ss.spare = ss.spare[:len(ss.spare)-1]
		if s.listed.Store(false); s.take() { // or else whoever has it will list it again
			ss.mu.Unlock()
			return s, nil
		}
	}
	ss.made++
	s, name := &seat{vm: vm, kind: kind}, fmt.Sprint("Go-", ss.made)
	ss.attaching.Add(1)
	defer ss.attaching.Done()
	ss.mu.Unlock()

	if err := s.attach(name); err != nil {
		if vm.guest.Threads.Group.HasEnded() {
			return nil, vm.ended()
		}
		return nil, errors.New("lungo: cannot make a thread: " + err.Error())
	}
	ss.mu.Lock()
	defer ss.mu.Unlock()
	ss.all[s] = true
	return s, nil
}

func (s *seat) attach(name string) (err error) {
	u, threads := s.vm.u, s.vm.guest.Threads
	if s.t, err = threads.Attach(name, false); err != nil {
		return err
	}
	u.Set(s.t.Self, u.ClassOf(s.t.Self).Field("contextClassLoader"), heap.RefValue(u.Heap.Root(s.vm.loader.Object)))
	s.t.Block()
	return nil
}

// remove retires a seat that the caller has taken.
func (ss *seats) remove(s *seat) {
	ss.mu.Lock()
	defer ss.mu.Unlock()
	delete(ss.all, s)
	s.forgetWatch()
	s.retired.Store(true)
}

// await takes s when it is free, and reports false if it has been retired instead. Only the end of a seat ever waits for one.
func (s *seat) await() bool {
	const longestPause = 10 * time.Millisecond
	for pause := 10 * time.Microsecond; !s.take(); pause = min(2*pause, longestPause) {
		if s.retired.Load() {
			return false
		}
		time.Sleep(pause)
	}
	return true
}

// retire waits for any call on s to end, and lets no other begin.
func (s *seat) retire() {
	if s.await() {
		s.forgetWatch()
		s.retired.Store(true)
	}
}

func (ss *seats) retireAll() {
	ss.mu.Lock()
	ss.closed = true
	ss.mu.Unlock()
	ss.attaching.Wait()
	ss.mu.Lock()
	all := slices.Collect(maps.Keys(ss.all))
	ss.mu.Unlock()
	for _, s := range all {
		s.retire()
	}
}

// WithThread returns a context whose calls all run on one new Java thread, as a ThreadLocal or a lock that is held
// between calls needs. A call that finds the thread busy runs on another. end ends the thread.
func (vm *VM) WithThread(ctx context.Context) (_ context.Context, end func(), err error) {
	s, err := vm.findSeat(reserved)
	if err != nil {
		return nil, nil, err
	}
	s.free()
	return context.WithValue(ctx, seatKey{vm}, s), func() {
		if s.await() {
			s.t.Unblock()
			vm.guest.Threads.End(s.t, nil)
			vm.seats.remove(s)
		}
	}, nil
}
