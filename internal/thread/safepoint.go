// Safepoints: stopping every thread where its frames can be read.
//
// Where a load must stay behind a store, the store is a Swap. That is the same instruction on x86-64, and
// it also holds under qemu, which lets an ARM64 atomic load pass an atomic store.

package thread

import (
	"runtime"
	"time"

	"github.com/lungo-vm/lungo/internal/event"
)

const running, blocked = 0, 1

// Block declares that t will not touch the heap, its handles or its frames until Unblock.
// Every wait that may be long, in Go or in the kernel, goes between the two.
func (t *Thread) Block() { t.Leave(blocked) }

// Unblock ends Block, once the world is not stopped. Objects may have moved.
func (t *Thread) Unblock() {
	g := t.Group
	t.state.Swap(running)
	if !g.stopping.Load() {
		return
	}
	t.Block()
	g.world.RLock()
	t.state.Store(running)
	g.world.RUnlock()
	if g.hurrying.Load() > 0 {
		runtime.Gosched()
	}
}

// A Ticket lets any goroutine take over a thread that has been left. It is an address, of whatever has the right to it.
// Being part of the thread's state, it makes a call from Go cost two atomic instructions instead of four.
type Ticket uintptr

// Leave is Block for a goroutine that gives t up.
func (t *Thread) Leave(ticket Ticket) {
	t.state.Swap(uintptr(ticket))
	if t.Group.stopping.Load() {
		signal(t.Group.arrived)
	}
}

// Take makes t the caller's, still blocked, if it has been left with the ticket.
func (t *Thread) Take(ticket Ticket) bool { return t.state.CompareAndSwap(uintptr(ticket), blocked) }

// Enter is Take and then Unblock.
func (t *Thread) Enter(ticket Ticket) bool {
	entered := t.state.CompareAndSwap(uintptr(ticket), running)
	if entered && t.Group.stopping.Load() {
		t.Unblock()
	}
	return entered
}

// Blocking runs f while t is blocked.
func (t *Thread) Blocking(f func()) {
	t.Block()
	f()
	t.Unblock()
}

// Poll answers a lowered Limit: it waits here if another thread is stopping the world.
func (t *Thread) Poll() {
	if t.Limit.Load() != 0 {
		return
	}
	if !t.OwesException() && !t.IsSuspended() { // or else it stays low, until the thread comes to a place where it can obey
		t.Limit.Swap(uintptr(t.slotLimit))
	}
	if t.cancellation.Load() != 0 {
		t.answerCancellation()
	}
	t.AnswerTicks()
	if t.Group.stopping.Load() {
		t.Unblock()
	}
}

// StopTheWorld runs f while all other threads are blocked. Another thread may stop the
// world first, so objects can move before f starts. Calls do not nest.
func (t *Thread) StopTheWorld(reason event.Reason, f func()) {
	report := t.stopTheWorld(f)
	if events := t.Group.Events; events.Wants(event.OfSafepoints) {
		report.Reason = reason
		events.EmitFrom(t.ID, report)
	}
}

func (t *Thread) stopTheWorld(f func()) event.Safepoint {
	g := t.Group
	t.Block()
	g.lockWorld()
	defer g.world.Unlock()
	t.state.Store(running)
	g.stopper = t
	asked := time.Now()
	g.stopping.Swap(true)
	defer g.stopping.Store(false)

	for _, other := range g.threads {
		if other != t && other.state.Load() == running {
			other.Limit.Store(0)
		}
	}
	for _, other := range g.threads {
		for other != t && other.state.Load() == running {
			<-g.arrived
		}
	}
	reached := time.Now()
	f()
	previous := g.resumed
	g.resumed = time.Now()
	return event.Safepoint{SinceLast: asked.Sub(previous), Reaching: reached.Sub(asked), Stopped: g.resumed.Sub(reached)}
}

// maxHurry bounds how long stops in a row can keep a thread from running. It is a few of Go's time slices.
const maxHurry = 100 * time.Millisecond

// lockWorld waits until every thread that the last stop held up has gone on, so that stops in a row starve none. Where threads
// outnumber processors, that takes whole time slices, and a thread that allocates would get a nursery's worth of time for each.
// So the time spent on such a wait is paid back: for as long again, a thread that goes on makes way for the next stop at once.
func (g *Group) lockWorld() {
	if g.world.TryLock() {
		return
	}
	asked := time.Now()
	if until := g.hurryUntil.Load(); until != nil && asked.Before(*until) {
		g.hurrying.Add(1)
		g.world.Lock()
		g.hurrying.Add(-1)
		return
	}
	g.world.Lock()
	until := time.Now().Add(min(time.Since(asked), maxHurry))
	g.hurryUntil.Store(&until)
}

// signal leaves a token in c, unless there is one already.
func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
