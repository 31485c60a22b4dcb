// Monitors in methods whose locking was not proved balanced. Since no method ends
// with a monitor that it entered, a frame's own are those above its mark on the lock stack.

package slowpath

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
	"github.com/lungo-vm/lungo/mmap"
)

func (s *step) checkedLocking() (Outcome, error) {
	if s.in.Op == regcode.MarkLocks {
		return s.define(heap.IntValue(int32(s.t.LockDepth())), nil)
	}
	count := s.t.LockDepth() - int(s.slots.At(s.in.C).Int())
	own := mmap.Slice[heap.Value](s.t.LockTop-mmap.Addr(count*thread.LockRecordSize), count)
	switch s.in.Op {
	case regcode.CheckedExit:
		o := s.ref(s.in.B)
		if o == heap.Null {
			return Outcome{}, throw.NullPointer()
		}
		if slices.ContainsFunc(own, func(record heap.Value) bool { return record.Ref() == o }) {
			return Outcome{}, s.t.Unlock(o)
		}
	case regcode.CheckLocks:
		if len(own) == 0 {
			return Outcome{}, nil
		}
	case regcode.ReleaseLocks:
		for _, record := range slices.Backward(own) {
			if err := s.t.Unlock(record.Ref()); err != nil {
				return Outcome{}, err
			}
		}
		if len(own) == int(s.in.K) {
			return Outcome{}, nil
		}
	}
	return Outcome{}, throw.New(throw.IllegalMonitorStateException, "")
}
