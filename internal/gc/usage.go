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
	// These are what each may hold until the next collection.
	EdenCapacity, SurvivorCapacity, OldCapacity int64
}

// Usage is the heap's present sizes, and its history.
type Usage struct {
	Sizes
	Peak       Sizes // the most that Eden, Survivor and Old each held at a collection
	Activities [PauseKinds]Activity
}

// A PauseKind tells apart the collections that are counted separately.
type PauseKind uint8

// The kinds of pause.
const (
	Young PauseKind = iota
	Full
	Remark // under CMS these count as Full, since both are the old generation's
	PauseKinds
)

type history struct {
	nextID     int // the number that the next collection gets
	activities [PauseKinds]Activity
	peak       Sizes
	listener   chan<- Collection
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
	Kind          PauseKind
	Reason        event.Reason
	Start         time.Time
	Pause         time.Duration
	Before, After Sizes
}

// Usage returns the current figures. Any goroutine may call it.
func (c *Collector) Usage() Usage {
	c.mu.Lock()
	defer c.mu.Unlock()
	return Usage{c.usage(), c.peak, c.activities}
}

// Totals returns the count and the time of the pauses of one kind, for much less than Usage costs.
func (c *Collector) Totals(kind PauseKind) (int64, time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.activities[kind].Count, c.activities[kind].Time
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

func (c *Collector) describeSurvivors(p *pause, s *survival) {
	p.Workers = s.workers
	if !c.config.Events.On() {
		return
	}
	p.Tenuring = event.Tenuring{
		Desired: uint64(c.policy.desiredSurvivors()) * heap.WordSize, Threshold: c.policy.threshold, MaxThreshold: c.policy.maxThreshold,
	}
	for age, words := range s.wordsByAge {
		if words > 0 {
			ages := append(p.Tenuring.Ages, make([]uint64, age-len(p.Tenuring.Ages))...)
			p.Tenuring.Ages = append(ages, uint64(words)*heap.WordSize)
		}
	}
}

// report tells the event stream and the history of a collection that has ended.
func (c *Collector) report(p *pause, before Sizes) {
	after := c.usage()
	if events := c.config.Events; events.On() {
		space := func(before, after, capacityBefore, capacityAfter int64) event.Space {
			return event.Space{Before: uint64(before), After: uint64(after), CapacityBefore: uint64(capacityBefore), CapacityAfter: uint64(capacityAfter)}
		}
		end := now()
		p.Collector, p.User, p.System = c.config.Collector, end.user-p.start.user, end.system-p.start.system
		p.Before, p.After, p.Capacity = uint64(before.Used), uint64(after.Used), uint64(max(before.Used, after.Committed))
		p.Eden = space(before.Eden, after.Eden, before.EdenCapacity, after.EdenCapacity)
		p.Survivor = space(before.Survivor, after.Survivor, before.SurvivorCapacity, after.SurvivorCapacity)
		p.Old = space(before.Old, after.Old, before.OldCapacity, after.OldCapacity)
		events.EmitFrom(c.config.Threads.Stopper().ID, p.Collected)
	}
	kind := Young
	if p.Full || p.Part == event.FinalMark && c.config.Collector == event.CMS {
		kind = Full
	} else if p.Part == event.FinalMark {
		kind = Remark
	}
	c.account(Collection{c.activities[kind].Count + 1, kind, p.Reason, p.start.Time, p.Pause, before, after})
}

// account adds a collection to the history.
func (c *Collector) account(e Collection) {
	activity := &c.activities[e.Kind]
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
	used := func(k kind) int64 { return int64(t.wordsUsed[k]) * heap.WordSize }
	planned := t.total() - t.count[free] + max(0, c.policy.edenLimit-t.count[eden])
	u := Sizes{
		Committed: int64(min(t.total(), max(t.touched, planned, c.policy.initial))) * regionBytes,
		Max:       int64(t.total()) * regionBytes,
		Eden:      used(eden) + used(youngLarge), Survivor: used(survivor), Old: used(old) + used(oldLarge) + used(evacuated),
	}
	u.Used = u.Eden + u.Survivor + u.Old
	young := c.policy.edenLimit + 2*c.policy.survivorRegions
	u.EdenCapacity = max(u.Eden, int64(c.policy.edenLimit)*regionBytes)
	u.SurvivorCapacity = max(u.Survivor, int64(c.policy.survivorRegions)*regionBytes)
	u.OldCapacity = max(u.Old, int64(min(c.policy.oldCapacity(), t.total()-young))*regionBytes)
	return u
}
