// The stress mode, which shows up references that the VM holds without telling the collector.

package gc

import (
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/thread"
)

const (
	// Of the collections under stress, one in stressFullInterval is a full one.
	stressFullInterval = 251
	// One in stressCycleInterval starts a concurrent cycle, if the collector has those and none is under way.
	stressCycleInterval = 37
	// New regions are taken in turn from this many, so that a stale reference keeps pointing at poison.
	rotationRegions = 61
	// Each half of poisonWord, as a class word or as a reference, points into the read-only zeros at the start of the range.
	poisonWord = 0x00001bad_00001ba8
)

type stress struct {
	interval    int64 // changes only while the world is stopped
	allocations atomic.Int64
	collections int
}

// SetStressInterval makes every nth allocation from now on collect, or none if n is zero.
// Threads get no buffers meanwhile, and freed memory is poisoned.
func (c *Collector) SetStressInterval(t *thread.Thread, n int) {
	c.stopTheWorld(t, func() {
		c.retireBuffers()
		c.stress.interval = int64(n)
		c.regions.poisons, c.compactor.crew.restless = c.stress.isOn(), c.stress.isOn()
	})
}

func (s *stress) isOn() bool { return s.interval > 0 }

// isDue counts an allocation, and reports whether it should collect.
func (s *stress) isDue() bool { return s.isOn() && s.allocations.Add(1)%s.interval == 0 }

func (c *Collector) collectForStress() {
	if c.stress.collections++; c.stress.collections%stressFullInterval == 0 {
		c.collectFull(reasonStress, effort{moveLarge: true})
	} else {
		c.collectYoung(reasonStress, c.stress.collections%stressCycleInterval == 0)
	}
}

// poison overwrites the words from start up to end, if the heap is under stress.
func (t *regionTable) poison(start, end heap.Ref) {
	if !t.poisons || start >= end {
		return
	}
	words := t.words(start, int(end-start))
	for i := range words {
		words[i] = poisonWord
	}
}

// poisonVacated poisons the part of source that holds no objects after a full collection.
func (t *regionTable) poisonVacated(source extent) {
	for r := regionOf(source.start); t.poisons && r.start() < source.end; r++ {
		if t.kinds[r] != largeTail {
			t.poison(t.top(r), min(source.end, (r+1).start()))
		}
	}
}
