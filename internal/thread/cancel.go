// Stopping a thread from outside: when a call from Go is cancelled, and when a VM ends in a process that goes on.
// The thread answers at its next poll. Its waits end early, and it unwinds by returning errors, never by a panic.

package thread

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// A Cancellation is a set of requests to a thread, of which each is blunter than the one before.
type Cancellation uint32

const (
	// ByInterrupt sets the interrupt status, once.
	ByInterrupt Cancellation = 1 << iota
	// ByError throws an Error at the next method entry, back edge or native, once.
	ByError
	// ByDropping takes down frames without running their handlers, until it is withdrawn.
	ByDropping
	// forGood is ByDropping for a thread whose group has ended.
	forGood
)

// Cancel makes a request of t. Any goroutine may call it, while t is attached.
func (t *Thread) Cancel(how Cancellation) {
	t.cancellation.Or(uint32(how))
	t.Limit.Swap(0)
	t.Interrupt()
}

// Withdraw takes back the requests that t has not answered.
func (t *Thread) Withdraw(how Cancellation) { t.cancellation.And(^uint32(how)) }

// IsStopping reports whether t is to throw an Error, or worse.
func (t *Thread) IsStopping() bool { return Cancellation(t.cancellation.Load()) >= ByError }

// IsDropping reports whether t is to run no more Java code.
func (t *Thread) IsDropping() bool { return Cancellation(t.cancellation.Load()) >= ByDropping }

// answerCancellation is part of a poll. Limit stays low until the thread comes to a place where it can throw.
func (t *Thread) answerCancellation() {
	if Cancellation(t.cancellation.And(^uint32(ByInterrupt)))&ByInterrupt != 0 {
		*t.interrupted() = true
	}
	if t.IsStopping() {
		t.Limit.Store(0)
	}
}

// ClearInterrupt resets the interrupt status.
func (t *Thread) ClearInterrupt() { *t.interrupted() = false }

// End makes all threads drop their frames, those that are yet to start too. Monitors exclude nobody from then on.
func (g *Group) End() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.ended.Swap(true) {
		return
	}
	close(g.done)
	for _, t := range g.threads {
		t.Cancel(forGood)
		t.handOff(false)
	}
}

// HasEnded reports whether End has been called.
func (g *Group) HasEnded() bool { return g.ended.Load() }

// Done is closed by End.
func (g *Group) Done() <-chan struct{} { return g.done }

// Each visits the threads, none of which can be detached meanwhile. Any goroutine may call it.
func (g *Group) Each(visit func(*Thread)) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, t := range g.threads {
		visit(t)
	}
}

// Close unmaps the stacks of all threads, which must never run again.
func (g *Group) Close() error { return g.pool.release() }

// EnterKernel is Block for a system call that a signal may have to end. It ties the goroutine to its thread of the kernel.
func (t *Thread) EnterKernel() {
	t.Block()
	runtime.LockOSThread()
	t.KernelThread.Store(int32(unix.Gettid()))
}

// LeaveKernel ends EnterKernel.
func (t *Thread) LeaveKernel() {
	t.KernelThread.Store(0)
	runtime.UnlockOSThread()
	t.Unblock()
}
