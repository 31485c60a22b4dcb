// Figures for Runtime.totalMemory, the management beans and the logs.

package gc

import (
	"time"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/heap"
)

// Sizes describes the heap at one moment. They are in bytes, and Used <= Committed <= Max.
type Sizes struct {
	Used, Committed, Max int64
	// These add up to Used. A large object counts as eden until it is promoted,
	// and a buffer counts in full once a thread has it.
	Eden, Survivor, Old int64
}

// Usage is the heap's present sizes, and its history.
type Usage struct {
	Sizes
	Peak        Sizes // the most that Eden, Survivor and Old each held at a collection
	Young, Full Activity
}

// Activity sums up the collections of one kind.
type Activity struct {
	Count int64
	Time  time.Duration
	Last  Collection
}

// A Collection describes one collection.
type Collection struct {
	Number        int64 // among those of its kind, from 1
	Full          bool
	Reason        event.Reason
	Start         time.Time
	Pause         time.Duration
	Before, After Sizes
}

// Usage returns the current figures. Any goroutine may call it.
func (c *Collector) Usage() Usage {
	c.mu.Lock()
	defer c.mu.Unlock()
	return Usage{c.usage(), c.peak, c.young, c.full}
}

// ResetPeak forgets the peaks of some generations.
func (c *Collector) ResetPeak(eden, survivor, old bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for peak, reset := range map[*int64]bool{&c.peak.Eden: eden, &c.peak.Survivor: survivor, &c.peak.Old: old} {
		if reset {
			*peak = 0
		}
	}
}

// Notify has each later collection sent to listener, unless that is full.
func (c *Collector) Notify(listener chan<- Collection) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.listener = listener
}

// account adds a collection to the history.
func (c *Collector) account(activity *Activity, e Collection) {
	activity.Count, activity.Time, activity.Last = e.Number, activity.Time+e.Pause, e
	c.peak.Eden = max(c.peak.Eden, e.Before.Eden)
	c.peak.Survivor = max(c.peak.Survivor, e.Before.Survivor, e.After.Survivor)
	c.peak.Old = max(c.peak.Old, e.Before.Old, e.After.Old)
	select {
	case c.listener <- e:
	default:
	}
}

// Objects yields every object in the heap, reachable or not. The world must be stopped.
func (c *Collector) Objects(yield func(heap.Ref) bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.regions.record(&c.eden)
	for r := range c.regions.inUse() {
		for o := range c.regions.objects(r) {
			if !yield(o) {
				return
			}
		}
	}
}

func (c *Collector) usage() Sizes {
	t := c.regions
	t.record(&c.eden)
	var used [kindCount]int64
	for r, k := range t.inUse() {
		used[k] += int64(t.info[r].words) * heap.WordSize
	}
	planned := t.total() - t.count[free] + max(0, c.policy.edenLimit-t.count[eden])
	u := Sizes{
		Committed: int64(min(t.total(), max(t.touched, planned, c.policy.initial))) * regionBytes,
		Max:       int64(t.total()) * regionBytes,
		Eden:      used[eden] + used[youngLarge], Survivor: used[survivor], Old: used[old] + used[oldLarge],
	}
	u.Used = u.Eden + u.Survivor + u.Old
	return u
}
