// The thread dump, in HotSpot's format: every platform thread's frames and locks, then any deadlocks.

package threads

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native/backtrace"
	"github.com/lungo-vm/lungo/internal/thread"
)

type dump struct {
	*Table
	text    strings.Builder
	threads []*thread.Thread
	owners  map[heap.Ref]*thread.Thread // of monitors
}

// Dump describes all threads. The caller must not be a Java thread.
func (tb *Table) Dump() (string, error) {
	self, err := tb.NewThread(0)
	if err != nil {
		return "", err
	}
	d := &dump{Table: tb, owners: map[heap.Ref]*thread.Thread{}}
	self.Unblock()
	self.StopTheWorld(func() {
		tb.each(func(t *thread.Thread) {
			d.threads = append(d.threads, t)
			for _, o := range t.Monitors() {
				d.owners[o] = t
			}
		})
		for _, t := range d.threads {
			if !tb.isVirtual(t) {
				d.thread(t)
			}
		}
		d.deadlocks()
	})
	return d.text.String(), self.Detach()
}

func (d *dump) printf(format string, args ...any) { fmt.Fprintf(&d.text, format, args...) }

func (d *dump) object(o heap.Ref) string {
	return fmt.Sprintf("<0x%016x> (a %s)", d.u.Heap.Address(o, 0), d.u.ClassOf(o))
}

func (d *dump) status(t *thread.Thread) thread.Status {
	return thread.Status(d.get(t.Self, d.threadStatus).Int())
}

func (d *dump) thread(t *thread.Thread) {
	d.printf("\"%s\" #%d ", d.u.ThreadName(t), d.get(t.Self, d.tid).Long())
	if d.get(t.Self, d.daemon).Bool() {
		d.printf("daemon ")
	}
	d.printf("prio=%d\n   java.lang.Thread.State: %s\n", d.get(t.Self, d.priority).Int(), d.status(t))
	for i, p := range backtrace.Capture(d.Stacks.Frames(t)) {
		d.printf("\tat %s\n", p.Describe(d.u))
		if i == 0 {
			d.awaited(t)
		}
	}
	for _, o := range t.Monitors() {
		d.printf("\t- locked %s\n", d.object(o))
	}
	d.printf("\n")
}

func (d *dump) awaited(t *thread.Thread) {
	switch o, blocker := t.Awaited(), d.get(t.Self, d.parkBlocker).Ref(); {
	case o != heap.Null && d.status(t).Is(thread.InObjectWait):
		d.printf("\t- waiting on %s\n", d.object(o))
	case o != heap.Null:
		d.printf("\t- waiting to lock %s\n", d.object(o))
	case blocker != heap.Null:
		d.printf("\t- parking to wait for  %s\n", d.object(blocker))
	}
}

// obstacle returns the monitor or the java.util.concurrent lock that t waits for, and its owner, if there are both.
func (d *dump) obstacle(t *thread.Thread) (heap.Ref, *thread.Thread) {
	if d.status(t) == thread.BlockedOnMonitor {
		return t.Awaited(), d.owners[t.Awaited()]
	}
	blocker, ownable := d.get(t.Self, d.parkBlocker).Ref(), d.u.Boot.Loaded("java/util/concurrent/locks/AbstractOwnableSynchronizer")
	if ownable == nil || !d.status(t).Is(thread.Parked) || !d.u.IsInstance(blocker, ownable) {
		return heap.Null, nil
	}
	return blocker, d.find(d.u.Get(blocker, ownable.Field("exclusiveOwnerThread")).Ref())
}

func (d *dump) deadlocks() {
	seen, found := map[*thread.Thread]bool{}, 0
	for _, t := range d.threads {
		var path []*thread.Thread
		for ; t != nil && !seen[t]; _, t = d.obstacle(t) {
			seen[t], path = true, append(path, t)
		}
		if start := slices.Index(path, t); start >= 0 {
			found++
			d.printf("Found one Java-level deadlock:\n=============================\n")
			for _, t := range path[start:] {
				lock, owner := d.obstacle(t)
				d.printf("\"%s\":\n  waiting to lock %s,\n  which is held by \"%s\"\n\n", d.u.ThreadName(t), d.object(lock), d.u.ThreadName(owner))
			}
		}
	}
	if found == 1 {
		d.printf("Found 1 deadlock.\n\n")
	} else if found > 1 {
		d.printf("Found %d deadlocks.\n\n", found)
	}
}
