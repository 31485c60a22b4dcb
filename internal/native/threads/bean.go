// The natives behind ThreadMXBean. As in HotSpot, it knows only of platform threads.

package threads

import (
	"runtime"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/thread"
)

// census counts the platform threads.
type census struct {
	live, daemons, peak int32
	started             int64
	allocatedByEnded    int64 // in bytes, and by virtual threads too
}

func (n *census) add(e entry, change int32) {
	if e.virtual {
		return
	}
	if e.daemon {
		n.daemons += change
	}
	n.live += change
	n.peak, n.started = max(n.peak, n.live), n.started+int64(max(change, 0))
}

func (tb *Table) countMethods() native.Methods {
	read := func(count func() heap.Value) native.Func {
		return func(c *native.Call) error {
			tb.mu.RLock()
			defer tb.mu.RUnlock()
			return c.Return(count())
		}
	}
	return native.Methods{
		"getLiveThreadCount()I":   read(func() heap.Value { return heap.IntValue(tb.census.live) }),
		"getDaemonThreadCount()I": read(func() heap.Value { return heap.IntValue(tb.census.daemons) }),
		"getPeakThreadCount()I":   read(func() heap.Value { return heap.IntValue(tb.census.peak) }),
		"getTotalThreadCount()J":  read(func() heap.Value { return heap.LongValue(tb.census.started) }),
	}
}

func (tb *Table) beanMethods() native.Methods {
	return native.Methods{
		"getThreads()[Ljava/lang/Thread;":                    tb.getThreads,
		"getThreadInfo1([JI[L" + infoClass + ";)V":           tb.getThreadInfo,
		"dumpThreads0([JZZI)[L" + infoClass + ";":            tb.dumpThreadInfos,
		"findDeadlockedThreads0()[Ljava/lang/Thread;":        func(c *native.Call) error { return tb.findDeadlocked(c, false) },
		"findMonitorDeadlockedThreads0()[Ljava/lang/Thread;": func(c *native.Call) error { return tb.findDeadlocked(c, true) },
		"resetPeakThreadCount0()V": func(*native.Call) error {
			tb.mu.Lock()
			defer tb.mu.Unlock()
			tb.census.peak = tb.census.live
			return nil
		},

		"getThreadAllocatedMemory0(J)J":    tb.getAllocated,
		"getThreadAllocatedMemory1([J[J)V": tb.getEachAllocated,
		"getTotalThreadAllocatedMemory()J": tb.getTotalAllocated,

		// Java asks only about the current thread, having been told that it cannot about others.
		"getThreadTotalCpuTime0(J)J":    cpuTime(totalTime, false),
		"getThreadUserCpuTime0(J)J":     cpuTime(userTime, false),
		"getThreadTotalCpuTime1([J[J)V": cpuTime(totalTime, true),
		"getThreadUserCpuTime1([J[J)V":  cpuTime(userTime, true),

		// Measuring costs nothing until it is asked for, and the bean itself remembers whether to ask.
		"setThreadCpuTimeEnabled0(Z)V":         native.Nothing,
		"setThreadAllocatedMemoryEnabled0(Z)V": native.Nothing,
	}
}

func (tb *Table) findDeadlocked(c *native.Call, monitorsOnly bool) error {
	var found []thread.Handle
	tb.survey(c.T, func(s *survey) {
		for _, t := range slices.Concat(s.deadlocks(monitorsOnly)...) {
			if !tb.isVirtual(t.Self) {
				found = append(found, c.T.Hold(t.Self))
			}
		}
	})
	if found == nil {
		return c.ReturnRef(heap.Null)
	}
	b := c.Build()
	return c.ReturnNew(b.Result(b.Array(threadClass, found...)))
}

// getAllocated takes the id of a thread, or zero for the current one.
func (tb *Table) getAllocated(c *native.Call) error {
	if c.Long(0) == 0 {
		return c.ReturnLong(c.T.Allocated())
	}
	allocated := int64(-1)
	tb.survey(c.T, func(s *survey) {
		for _, t := range s.platformThreads(heap.Null) {
			if s.get(t.Self, s.tid).Long() == c.Long(0) {
				allocated = t.Allocated()
			}
		}
	})
	return c.ReturnLong(allocated)
}

func (tb *Table) getEachAllocated(c *native.Call) error {
	tb.survey(c.T, func(s *survey) {
		for i, t := range s.platformThreads(c.Ref(0)) {
			if t != nil {
				heap.Elements[int64](c.Heap, c.Ref(1))[i] = t.Allocated()
			}
		}
	})
	return nil
}

func (tb *Table) getTotalAllocated(c *native.Call) error {
	var total int64
	tb.survey(c.T, func(s *survey) {
		total = tb.census.allocatedByEnded
		for _, t := range s.threads {
			total += t.Allocated()
		}
	})
	return c.ReturnLong(total)
}

// The kinds of processor time, which index Counts.CPUOrigin.
const totalTime, userTime = 0, 1

// cpuTime reads a clock of the kernel's thread. A goroutine moves between those, so the
// first call ties it to one for good, and the Java thread's time counts from then.
func cpuTime(kind int, intoArray bool) native.Func {
	return func(c *native.Call) error {
		first := c.T.Counts.CPUOrigin == nil
		if first {
			runtime.LockOSThread()
		}
		var total unix.Timespec
		var usage unix.Rusage
		if err := unix.Getrusage(unix.RUSAGE_THREAD, &usage); err != nil {
			return err
		}
		if err := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &total); err != nil {
			return err
		}
		now := [...]time.Duration{totalTime: time.Duration(total.Nano()), userTime: time.Duration(usage.Utime.Nano())}
		if first {
			c.T.Counts.CPUOrigin = new(now)
		}
		elapsed := int64(now[kind] - c.T.Counts.CPUOrigin[kind])
		if intoArray {
			times := heap.Elements[int64](c.Heap, c.Ref(1))
			for i := range times {
				times[i] = elapsed
			}
		}
		return c.ReturnLong(elapsed)
	}
}
