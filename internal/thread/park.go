// Sleeping, parking and interruption, and the status that Thread.getState reports.

package thread

import (
	"math"
	"sync/atomic"
	"time"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/throw"
)

// Forever is the timeout of a wait that has none.
const Forever time.Duration = math.MaxInt64

// Fields locates the state that the VM shares with java.lang.Thread.
type Fields struct {
	Interrupted heap.Offset
	Holder      heap.Offset // the object that has Status, or zero if the thread itself does
	Status      heap.Offset
}

// Status is the value of Thread.threadStatus, a set of JVMTI's thread state bits.
type Status int32

// The statuses of a started thread.
const (
	alive        Status = 0x1
	waiting      Status = 0x80
	indefinitely Status = 0x10
	withTimeout  Status = 0x20

	Terminated       Status = 0x2
	Runnable                = alive | 0x4
	BlockedOnMonitor        = alive | 0x400
	Sleeping                = alive | waiting | 0x40
	InObjectWait            = alive | waiting | 0x100
	Parked                  = alive | waiting | 0x200
)

// Is reports whether s is the given status, with or without a timeout.
func (s Status) Is(status Status) bool { return s&status == status }

// String words s as a thread dump does.
func (s Status) String() string {
	state := "WAITING"
	if s.Is(withTimeout) {
		state = "TIMED_WAITING"
	}
	switch {
	case s.Is(Sleeping):
		return state + " (sleeping)"
	case s.Is(InObjectWait):
		return state + " (on object monitor)"
	case s.Is(Parked):
		return state + " (parking)"
	case s.Is(BlockedOnMonitor):
		return "BLOCKED (on object monitor)"
	case s.Is(Terminated):
		return "TERMINATED"
	}
	return "RUNNABLE"
}

func (s Status) timed(timeout time.Duration) Status {
	if timeout == Forever {
		return s | indefinitely
	}
	return s | withTimeout
}

// SetStatus publishes the status of t, and returns the one before. Any running thread may call it.
func (t *Thread) SetStatus(status Status) Status {
	fields, owner := &t.Group.Fields, t.Self
	if owner != heap.Null && fields.Holder != 0 {
		owner = t.Heap.Ref(owner, fields.Holder)
	}
	if owner == heap.Null {
		return Runnable
	}
	return Status(atomic.SwapInt32(heap.Field[int32](t.Heap, owner, fields.Status), int32(status)))
}

// Interrupt wakes t from a wait. The caller, any thread, has set Thread.interrupted.
func (t *Thread) Interrupt() {
	signal(t.interruption)
	t.Unpark()
}

// Unpark makes t's permit available. Any thread may call it.
func (t *Thread) Unpark() { signal(t.permit) }

// Park waits for the permit, an interrupt or the timeout.
func (t *Thread) Park(timeout time.Duration) {
	select {
	case <-t.permit:
		return
	default:
	}
	if timeout > 0 {
		previous := t.SetStatus(Parked.timed(timeout))
		await(t, t.permit, timeout)
		t.SetStatus(previous)
	}
}

// Sleep is Thread.sleep.
func (t *Thread) Sleep(duration time.Duration) error {
	previous := t.SetStatus(Sleeping | withTimeout)
	await[struct{}](t, nil, duration)
	t.SetStatus(previous)
	return t.checkInterrupt("sleep interrupted")
}

// await blocks until it receives from c, t is interrupted, or the timeout passes.
func await[T any](t *Thread, c <-chan T, timeout time.Duration) (value T, received bool) {
	t.Counts.Waited++
	var expired <-chan time.Time
	if timeout != Forever {
		timer := newTimer(timeout)
		defer timer.Stop()
		expired = timer.C
	}
	// A token may be left from an interrupt that Java has since cleared, so the field decides.
	for done := false; !done && !t.isInterrupted(); {
		t.Block()
		select {
		case value = <-c:
			done, received = true, true
		case <-expired:
			done = true
		case <-t.interruption:
		}
		t.Unblock()
	}
	return value, received
}

// isInterrupted reports whether a wait must end.
func (t *Thread) isInterrupted() bool {
	if t.cancellation.Load() != 0 {
		t.answerCancellation()
		*t.interrupted() = true
	}
	return *t.interrupted()
}

func (t *Thread) interrupted() *bool {
	if t.Self == heap.Null {
		return new(bool)
	}
	return heap.Field[bool](t.Heap, t.Self, t.Group.Fields.Interrupted)
}

// checkInterrupt turns a pending interrupt into an InterruptedException.
func (t *Thread) checkInterrupt(message string) error {
	interrupted := t.interrupted()
	if !*interrupted {
		return nil
	}
	*interrupted = false
	return throw.New(throw.InterruptedException, message)
}
