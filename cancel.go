// Stopping a call whose context has ended, by ever blunter means.

package lungo

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/internal/thread"
)

const (
	// The thread is interrupted at once. It then gets an Error at this interval, whose finally blocks run.
	stopInterval = 20 * time.Millisecond
	// After this long its frames are dropped.
	stopPatience = 500 * time.Millisecond
)

// A watch waits for one context on behalf of one seat. It outlasts the call, so that the next with that context allocates nothing.
type watch struct {
	t      *thread.Thread
	done   <-chan struct{}
	forget func() bool

	calling, fired atomic.Bool
	stopping       sync.Mutex // held while the thread is being told, which keeps the call from ending
}

// startWatch reports false if ctx has ended already.
func (s *seat) startWatch(ctx context.Context, done <-chan struct{}) bool {
	if ctx.Err() != nil {
		return false
	}
	if s.watch == nil || s.watch.done != done {
		s.forgetWatch()
		s.watch = &watch{t: s.t, done: done}
		s.watch.forget = context.AfterFunc(ctx, s.watch.fire)
	}
	w := s.watch
	if w.calling.Swap(true); w.fired.Load() { // fire may have seen no call
		w.end()
		return false
	}
	return true
}

func (s *seat) forgetWatch() {
	if s.watch != nil {
		s.watch.forget()
		s.watch = nil
	}
}

func (s *seat) isCancelled() bool {
	return s.watch != nil && s.watch.calling.Load() && s.watch.fired.Load()
}

// endWatch reports whether the call has been told to stop.
func (s *seat) endWatch() bool {
	if !s.watch.calling.Load() || !s.watch.end() {
		return false
	}
	s.t.ClearInterrupt()
	return true
}

func (w *watch) end() (fired bool) {
	if w.calling.Swap(false); !w.fired.Load() {
		return false
	}
	w.stopping.Lock()
	defer w.stopping.Unlock()
	w.t.Withdraw(thread.ByInterrupt | thread.ByError | thread.ByDropping)
	return true
}

func (w *watch) fire() {
	w.fired.Swap(true)
	for how, started := thread.ByInterrupt, time.Now(); w.stop(how); {
		time.Sleep(stopInterval)
		if how |= thread.ByError; time.Since(started) >= stopPatience {
			how |= thread.ByDropping
		}
	}
}

// stop reports whether the call is still going on.
func (w *watch) stop(how thread.Cancellation) bool {
	w.stopping.Lock()
	defer w.stopping.Unlock()
	if !w.calling.Load() {
		return false
	}
	w.t.Cancel(how)
	_ = posix.Wake(w.t.Context) // the system call then ends by itself
	return true
}

// cancelled returns the error of a context that has ended, with its cause.
func cancelled(ctx context.Context) error {
	if cause := context.Cause(ctx); cause != ctx.Err() {
		return fmt.Errorf("%w: %w", ctx.Err(), cause)
	}
	return ctx.Err()
}
