// Figures for Runtime.totalMemory, the management beans and the logs.

package gc

import (
	"time"

	"github.com/lungo-vm/lungo/internal/heap"
)

// Usage describes the heap at one moment. Sizes are in bytes, and Used <= Committed <= Max.
type Usage struct {
	Used, Committed, Max int64
	// These add up to Used. A large object counts as eden until it is promoted,
	// and a buffer counts in full once a thread has it.
	Eden, Survivor, Old int64
	Young, Full         Activity
}

// Activity sums up the collections of one kind.
type Activity struct {
	Count int64
	Time  time.Duration
}

// Usage returns the current figures. Any goroutine may call it.
func (c *Collector) Usage() Usage {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.usage()
}

func (c *Collector) usage() Usage {
	t := c.regions
	t.record(&c.eden)
	var used [kindCount]int64
	for r, k := range t.inUse() {
		used[k] += int64(t.info[r].words) * heap.WordSize
	}
	planned := t.total() - t.count[free] + max(0, c.policy.edenLimit-t.count[eden])
	u := Usage{
		Committed: int64(min(t.total(), max(t.touched, planned, c.policy.initial))) * regionBytes,
		Max:       int64(t.total()) * regionBytes,
		Eden:      used[eden] + used[youngLarge], Survivor: used[survivor], Old: used[old] + used[oldLarge],
		Young: c.young, Full: c.full,
	}
	u.Used = u.Eden + u.Survivor + u.Old
	return u
}
