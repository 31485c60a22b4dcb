// A survey of the threads while the world is stopped: who holds which lock, and who waits for whom.

package threads

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/thread"
)

// A survey is good until the world goes on.
type survey struct {
	*Table
	threads []*thread.Thread            // oldest first
	owners  map[heap.Ref]*thread.Thread // of monitors
	ownable *class.Class                // the base of java.util.concurrent's locks, or nil if it is not loaded
}

// survey stops the world on behalf of self, and calls f.
func (tb *Table) survey(self *thread.Thread, f func(*survey)) {
	self.StopTheWorld("ThreadDump", func() {
		s := &survey{Table: tb, owners: map[heap.Ref]*thread.Thread{}}
		s.ownable = tb.u.Boot.Loaded("java/util/concurrent/locks/AbstractOwnableSynchronizer")
		tb.each(func(t *thread.Thread) {
			s.threads = append(s.threads, t)
			for _, o := range t.Monitors() {
				s.owners[o] = t
			}
		})
		f(s)
	})
}

func (s *survey) status(t *thread.Thread) thread.Status {
	return thread.Status(s.get(t.Self, s.threadStatus).Int())
}

// awaited returns the monitor that t waits on or for, or else the object that it is parked for, and any owner of that.
func (s *survey) awaited(t *thread.Thread) (heap.Ref, *thread.Thread) {
	if monitor := t.Awaited(); monitor != heap.Null {
		return monitor, s.owners[monitor]
	}
	if !s.status(t).Is(thread.Parked) {
		return heap.Null, nil
	}
	blocker := s.get(t.Self, s.parkBlocker).Ref()
	return blocker, s.exclusiveOwner(blocker)
}

// exclusiveOwner returns the thread that holds o, if that is a java.util.concurrent lock.
func (s *survey) exclusiveOwner(o heap.Ref) *thread.Thread {
	if s.ownable == nil || !s.u.IsInstance(o, s.ownable) {
		return nil
	}
	return s.find(s.u.Get(o, s.ownable.Field("exclusiveOwnerThread")).Ref())
}

// deadlocks returns the circles of threads in which each waits for a lock that the next holds.
func (s *survey) deadlocks(monitorsOnly bool) (circles [][]*thread.Thread) {
	next := func(t *thread.Thread) (owner *thread.Thread) {
		if status := s.status(t); status == thread.BlockedOnMonitor || status.Is(thread.Parked) && !monitorsOnly {
			_, owner = s.awaited(t)
		}
		return owner
	}
	seen := map[*thread.Thread]bool{}
	for _, t := range s.threads {
		var path []*thread.Thread
		for ; t != nil && !seen[t]; t = next(t) {
			seen[t], path = true, append(path, t)
		}
		if start := slices.Index(path, t); start >= 0 {
			circles = append(circles, path[start:])
		}
	}
	return circles
}

// A heldMonitor is a monitor, and the depth in its owner's trace of the frame that entered it, or else -1.
type heldMonitor struct {
	object heap.Ref
	depth  int
}

// monitors returns the monitors that t holds, innermost first.
func (s *survey) monitors(t *thread.Thread) (held []heldMonitor) {
	for _, o := range t.Monitors() {
		held = append(held, heldMonitor{o, -1})
	}
	if held == nil {
		return nil
	}
	depth := 0
	for f := range s.Stacks.Frames(t) {
		if f.Method.Has(class.Hidden) {
			continue
		}
		for i := range held {
			if s.willExit(t, &f, held[i].object) {
				held[i].depth = depth
			}
		}
		depth++
	}
	return held
}

// willExit reports whether f keeps o in a slot through which its code exits a monitor. The lock stack names no frames.
func (s *survey) willExit(t *thread.Thread, f *stack.Frame, o heap.Ref) bool {
	for slot := range f.Code.Refs(f.Index) {
		if slot < f.Code.StackBase && s.Stacks.Local(t, f, slot) == o && slices.ContainsFunc(f.Code.Instrs, func(in regcode.Instr) bool {
			return (in.Op == regcode.MonitorExit || in.Op == regcode.CheckedExit) && in.B == slot
		}) {
			return true
		}
	}
	return false
}

// synchronizers finds the java.util.concurrent locks that each thread holds. It reads the whole heap.
func (s *survey) synchronizers() map[*thread.Thread][]heap.Ref {
	held := map[*thread.Thread][]heap.Ref{}
	for o := range s.Objects {
		if owner := s.exclusiveOwner(o); owner != nil {
			held[owner] = append(held[owner], o)
		}
	}
	return held
}
