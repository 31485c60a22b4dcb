// The collector's lines. Tools parse them, so they have HotSpot's words and punctuation.

package eventlog

import (
	"fmt"
	"strings"

	"github.com/lungo-vm/lungo/internal/event"
)

// printCollector prints e if it is an event of the collector's, each of which has lines with different tags.
func (l Log) printCollector(at event.Stamp, e event.Event) {
	switch e := e.(type) {
	case event.CollectorChosen:
		l.print(at, gc, "Using "+string(e.Collector))
		l.print(at, gcInit, fmt.Sprintf("Parallel Workers: %d\nConcurrent Workers: %d", e.Workers, e.ConcurrentWorkers))
	case event.Collected:
		l.printPause(at, e)
	case event.CycleChanged:
		topic, text := gcMarking, fmt.Sprintf("GC(%d) %s", e.ID, e.Phase)
		if e.Phase == event.WholeCycle || e.Collector == event.CMS {
			topic = gc
		}
		if e.Aborted {
			text += " Abort"
		} else if e.Ended {
			text += " " + milliseconds(e.Took)
		}
		l.print(at, topic, text)
	}
}

func (l Log) printPause(at event.Stamp, e event.Collected) {
	printf := func(at event.Stamp, topic Topic, format string, args ...any) {
		if id := fmt.Sprintf("GC(%d) ", e.ID); l.Topics&topic != 0 {
			l.print(at, topic, id+strings.ReplaceAll(fmt.Sprintf(format, args...), "\n", "\n"+id))
		}
	}
	title := pauseTitle(e)
	printf(event.Stamp{Time: at.Time - e.Pause, Thread: at.Thread}, gcStart, "%s", title)
	if e.Workers > 1 {
		printf(at, gcTask, "Using %d workers", e.Workers)
	}
	if t := e.Tenuring; !e.Full {
		printf(at, gcThreshold, "Desired survivor size %d bytes, new threshold %d (max threshold %d)", t.Desired, t.Threshold, t.MaxThreshold)
		printf(at, gcAges, "Age table with threshold %d (max threshold %d)", t.Threshold, t.MaxThreshold)
		var total uint64
		for i, bytes := range t.Ages {
			if total += bytes; bytes > 0 {
				printf(at, gcAges, "- age %3d: %10d bytes, %10d total", i+1, bytes, total)
			}
		}
	}
	printf(at, gcHeap, "%s", generations(e))
	printf(at, gc, "%s %dM->%dM(%dM) %s", title, e.Before>>20, e.After>>20, e.Capacity>>20, milliseconds(e.Pause))
	printf(at, gcCPU, "User=%.2fs Sys=%.2fs Real=%.2fs", e.User.Seconds(), e.System.Seconds(), e.Pause.Seconds())
}

func pauseTitle(e event.Collected) string {
	isG1, reason := e.Collector == event.G1, e.Reason
	switch {
	case e.Part == event.FinalMark:
		return "Pause Remark"
	case e.Full && isG1 && reason == event.AllocationFailure:
		return "Pause Full (G1 Compaction Pause)"
	case e.Full:
		return fmt.Sprintf("Pause Full (%s)", reason)
	case isG1 && reason == event.AllocationFailure:
		reason = "G1 Evacuation Pause"
	}
	switch {
	case e.Part != "":
		return fmt.Sprintf("Pause Young (%s) (%s)", e.Part, reason)
	case isG1:
		return fmt.Sprintf("Pause Young (Normal) (%s)", reason)
	}
	return fmt.Sprintf("Pause Young (%s)", reason)
}

func generations(e event.Collected) string {
	young, old := "DefNew", "Tenured"
	switch e.Collector {
	case event.ParNew:
		young = "ParNew"
	case event.Parallel:
		young, old = "PSYoungGen", "ParOldGen"
	case event.CMS:
		young, old = "ParNew", "CMS"
	case event.G1:
		regions := func(s event.Space) string { return fmt.Sprintf("%d->%d", inRegions(s.Before), inRegions(s.After)) }
		return fmt.Sprintf("Eden regions: %s(%d)\nSurvivor regions: %s(%d)\nOld regions: %s",
			regions(e.Eden), inRegions(e.Eden.CapacityAfter), regions(e.Survivor), inRegions(e.Survivor.CapacityAfter), regions(e.Old))
	}
	return fmt.Sprintf("%s: %s Eden: %s From: %s\n%s: %s", young, change(e.Eden, e.Survivor), change(e.Eden), change(e.Survivor), old, change(e.Old))
}

func inRegions(bytes uint64) uint64 { return (bytes + event.RegionBytes - 1) / event.RegionBytes }

// change describes the sum of some spaces.
func change(spaces ...event.Space) string {
	var before, capacityBefore, after, capacityAfter uint64
	for _, s := range spaces {
		before, capacityBefore = before+s.Before, capacityBefore+s.CapacityBefore
		after, capacityAfter = after+s.After, capacityAfter+s.CapacityAfter
	}
	return fmt.Sprintf("%dK(%dK)->%dK(%dK)", before>>10, capacityBefore>>10, after>>10, capacityAfter>>10)
}
