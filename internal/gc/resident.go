// Resident memory: getting it ahead of a pause, and giving it back after collections and when the process has gone idle.

package gc

import (
	"time"

	"github.com/lungo-vm/lungo/mmap"
)

const (
	// trimStep regions are given back at a time, so as not to split huge pages.
	trimStep = mmap.HugePage / regionBytes

	// A process is idle if it has used less than one part in idleDivisor of a processor for an interval.
	idleDivisor = 50
	// The interval is at least this for each old region, about a hundred times what a full collection takes.
	idlePerRegion = 25 * time.Millisecond
)

// watchForIdle has the heap shrunk the next time that the process is idle. So nothing wakes a process whose heap has not grown.
func (c *Collector) watchForIdle() {
	if c.isWatching || c.config.IdleGCInterval == 0 {
		return
	}
	c.isWatching = true
	c.goroutines.Go(func() {
		for used, interval := time.Duration(1), time.Duration(0); used > interval/idleDivisor; {
			c.mu.Lock()
			interval = max(c.config.IdleGCInterval, time.Duration(c.regions.oldRegions())*c.idlePerRegion())
			c.mu.Unlock()
			start := now()
			select {
			case <-time.After(interval):
			case <-c.closed:
				return
			}
			used = now().busySince(start)
		}
		c.shrink()
	})
}

// idlePerRegion is zero for a concurrent collector, whose pauses do not grow with the heap.
func (c *Collector) idlePerRegion() time.Duration {
	if c.config.Collector.IsConcurrent() {
		return 0
	}
	return idlePerRegion
}

// shrink collects the whole heap, and gives back all the memory that holds no objects, down to the initial size.
func (c *Collector) shrink() {
	if c.config.Collector.IsConcurrent() {
		c.runCycle(reasonIdle, c.inBackground, func(wait func()) { wait() })
	} else {
		c.inBackground(func() { c.collectFull(reasonIdle, effort{}) })
	}
	c.inBackground(func() {
		c.isWatching = false
		c.policy.afterIdle()
		c.regions.trim(c.policy.initial)
		c.scavenger.crew.forget()
	})
	if c.config.OnIdle != nil {
		c.config.OnIdle()
	}
}

// prepare has the kernel provide the regions that the next young collection may copy to, while the program runs.
// A huge page can take as long as the rest of a short pause.
func (c *Collector) prepare(copied int) {
	t := c.regions
	residentFree := t.touched - (t.total() - t.count[free])
	missing := c.policy.edenLimit + 2*copied + trimStep - residentFree
	from, to := max(t.extent, t.prepared), min(t.end, t.extent+regionID(max(0, missing)))
	if c.config.MaxGCPause > 0 && from < to {
		t.prepared = min(t.end, regionID(mmap.AlignUp(uint32(to), trimStep)))
		c.goroutines.Go(t.memory(from, int(t.prepared-from)).Populate)
	}
}

// trim gives free memory back to the kernel, from the top down, until at most keep regions are resident.
func (t *regionTable) trim(keep int) {
	for r := (max(t.extent, t.prepared) - 1) &^ (trimStep - 1); r >= max(firstRegion, t.mapped) && t.touched-trimStep >= keep; r -= trimStep {
		n := min(trimStep, t.end-r)
		if !t.allFree(r, r+n) || t.memory(r, int(n)).Discard() != nil {
			continue
		}
		for i := r; i < r+n; i++ {
			if t.info[i].touched {
				t.info[i].touched = false
				t.touched--
			}
		}
		if t.extent <= r+n {
			t.extent, t.prepared = min(t.extent, r), r
		}
	}
}

func (t *regionTable) allFree(from, to regionID) bool {
	for _, k := range t.kinds[from:to] {
		if k != free {
			return false
		}
	}
	return true
}
