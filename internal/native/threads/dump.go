// The thread dump, in HotSpot's format: every platform thread's frames and locks, then any deadlocks.

package threads

import (
	"fmt"
	"strings"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native/backtrace"
	"github.com/lungo-vm/lungo/internal/thread"
)

type dump struct {
	*survey
	text strings.Builder
}

// Dump describes all threads. The caller must not be a Java thread.
func (tb *Table) Dump() (string, error) {
	self, err := tb.NewThread(0)
	if err != nil {
		return "", err
	}
	var d dump
	self.Unblock()
	tb.survey(self, func(s *survey) {
		d.survey = s
		for _, t := range s.threads {
			if !tb.isVirtual(t.Self) {
				d.thread(t)
			}
		}
		d.printDeadlocks()
	})
	self.Detach()
	return d.text.String(), nil
}

func (d *dump) printf(format string, args ...any) { fmt.Fprintf(&d.text, format, args...) }

func (d *dump) object(o heap.Ref) string {
	return fmt.Sprintf("<0x%016x> (a %s)", d.u.Heap.Address(o, 0), d.u.ClassOf(o))
}

func (d *dump) thread(t *thread.Thread) {
	d.printf("\"%s\" #%d ", d.u.ThreadName(t), d.get(t.Self, d.tid).Long())
	if d.get(t.Self, d.daemon).Bool() {
		d.printf("daemon ")
	}
	d.printf("prio=%d\n   java.lang.Thread.State: %s\n", d.get(t.Self, d.priority).Int(), d.status(t))
	monitors := d.monitors(t)
	locked := func(depth int) {
		for _, m := range monitors {
			if m.depth == depth {
				d.printf("\t- locked %s\n", d.object(m.object))
			}
		}
	}
	for depth, p := range backtrace.Capture(d.Group.Stopper(), d.Stacks, t) {
		d.printf("\tat %s\n", p.Describe(d.u))
		if depth == 0 {
			d.printAwaited(t)
		}
		locked(depth)
	}
	locked(-1)
	d.printf("\n")
}

func (d *dump) printAwaited(t *thread.Thread) {
	switch o, _ := d.awaited(t); {
	case o == heap.Null:
	case d.status(t).Is(thread.InObjectWait):
		d.printf("\t- waiting on %s\n", d.object(o))
	case d.status(t).Is(thread.Parked):
		d.printf("\t- parking to wait for  %s\n", d.object(o))
	default:
		d.printf("\t- waiting to lock %s\n", d.object(o))
	}
}

func (d *dump) printDeadlocks() {
	circles := d.deadlocks(false)
	for _, circle := range circles {
		d.printf("Found one Java-level deadlock:\n=============================\n")
		for _, t := range circle {
			lock, owner := d.awaited(t)
			d.printf("\"%s\":\n  waiting to lock %s,\n  which is held by \"%s\"\n\n", d.u.ThreadName(t), d.object(lock), d.u.ThreadName(owner))
		}
	}
	if len(circles) == 1 {
		d.printf("Found 1 deadlock.\n\n")
	} else if len(circles) > 1 {
		d.printf("Found %d deadlocks.\n\n", len(circles))
	}
}
