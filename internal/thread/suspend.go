// Thread.suspend, resume and stop, which work until JDK 19.
//
// Orders are given while the world is stopped, so their target reads them as plain fields. It obeys only
// where it holds none of the VM's own locks, and its Limit stays low until it has come to such a place.

package thread

import (
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/throw"
)

type orders struct {
	resumed chan struct{} // nil unless the thread is suspended
	stop    heap.Ref      // an exception that it has yet to throw
}

// Suspend keeps t from running until Unsuspend. The world must be stopped.
func (t *Thread) Suspend() {
	if !t.IsSuspended() {
		t.resumed = make(chan struct{})
		t.Limit.Store(0)
	}
}

// Unsuspend ends any number of calls of Suspend. The world must be stopped.
func (t *Thread) Unsuspend() {
	if t.IsSuspended() {
		close(t.resumed)
		t.resumed = nil
	}
}

// IsSuspended may be asked by any running thread.
func (t *Thread) IsSuspended() bool { return t.resumed != nil }

// AwaitResume blocks while t is suspended.
func (t *Thread) AwaitResume() {
	for t.IsSuspended() && !t.IsDropping() {
		t.awaitResume()
	}
}

func (t *Thread) awaitResume() {
	resumed := t.resumed
	t.Blocking(func() {
		select {
		case <-resumed:
		case <-t.interruption:
		}
	})
}

// Stop makes t throw exception. Like HotSpot, it interrupts t to end any wait. The world must be stopped.
func (t *Thread) Stop(exception heap.Ref) {
	t.stop, *t.interrupted() = exception, true
	t.Limit.Store(0)
	t.Interrupt()
}

// OwesException reports whether t has an exception to throw that its next instruction is not the cause of.
func (t *Thread) OwesException() bool { return t.Faulted || t.stop != heap.Null }

// ThrowOwed throws what OwesException tells of, or returns nil.
func (t *Thread) ThrowOwed() error {
	switch exception := t.stop; {
	case t.Faulted:
		t.Faulted = false
		return throw.UnsafeFault()
	case exception != heap.Null && t.Throwing == 0 && !t.Tentative: // the VM would swallow it
		t.stop = heap.Null
		return t.Throw(exception)
	}
	return nil
}
