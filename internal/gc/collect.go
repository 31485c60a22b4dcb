// The pauses: what each kind of collection is made of, and what all do before and after their work.

package gc

import (
	"time"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/thread"
)

// The reasons for a collection, in HotSpot's words where it has them.
const (
	reasonAllocation event.Reason = event.AllocationFailure
	reasonExplicit   event.Reason = "System.gc()"
	reasonPromotion  event.Reason = "Promotion Failure"
	reasonGuarantee  event.Reason = "Promotion Guarantee"
	reasonConcurrent event.Reason = "Concurrent Mode Failure"
	reasonLastDitch  event.Reason = "Last Ditch Collection"
	reasonRemark     event.Reason = "Remark"
	reasonMixed      event.Reason = "Finish Cycle"
	reasonIdle       event.Reason = "Idle"
	reasonStress     event.Reason = "Stress"
)

// A pause is a collection under way.
type pause struct {
	event.Collected
	start            moment
	edenRegions      int
	oldWork, oldLive int // the words of work in evacuating old regions, and those live in them
}

// Collect collects the whole heap, as System.gc does.
func (c *Collector) Collect(t *thread.Thread) {
	if c.config.ExplicitGCInvokesConcurrent && c.config.Collector.IsConcurrent() {
		c.runCycle(reasonExplicit, func(f func()) { c.stopTheWorld(t, f) }, t.Blocking)
	} else {
		c.stopTheWorld(t, func() { c.collectFull(reasonExplicit, effort{}) })
	}
}

// stopTheWorld stops a concurrent cycle too.
func (c *Collector) stopTheWorld(t *thread.Thread, f func()) {
	t.StopTheWorld("Collect", func() {
		c.pausing.Store(true)
		c.background.Lock()
		defer c.background.Unlock()
		c.pausing.Store(false)
		c.mu.Lock()
		defer c.mu.Unlock()
		f()
	})
}

func (c *Collector) isPausing() bool { return c.pausing.Load() }

// inBackground is stopTheWorld for the collector's own goroutines. Without memory for a thread, it does nothing.
func (c *Collector) inBackground(f func()) {
	t, err := c.config.Threads.New(0)
	if err != nil {
		time.Sleep(10 * time.Millisecond) // the caller will try again
		return
	}
	t.ID = event.NoThread
	c.stopTheWorld(t, func() {
		select {
		case <-c.closed:
		default:
			f()
		}
	})
	t.Detach()
}

// collectYoung runs a young collection, and a full one if the survivors did not fit. It reports whether the young one
// was enough. A concurrent collector goes on to start a cycle if it is time for one, or if wantsCycle.
func (c *Collector) collectYoung(reason event.Reason, wantsCycle bool) bool {
	return c.collectYoungAnd(reason, func(p *pause) {
		if c.config.Collector.IsConcurrent() && c.cycle == nil && (wantsCycle || c.policy.wantsCycle()) && c.startCycle() {
			p.Part = event.ConcurrentStart
		}
	})
}

// collectYoungAnd runs more in the same pause, unless the young collection fails.
func (c *Collector) collectYoungAnd(reason event.Reason, more func(*pause)) bool {
	c.collect(reason, false, func(p *pause) {
		if c.cycle != nil {
			c.cycle.findCards(p, &c.scavenger.cards)
		} else {
			c.regions.takeDirty(&c.scavenger.cards)
		}
		result := c.scavenger.collect(c.visitThreads, c.policy.tenuring)
		if !result.failed {
			c.addOld(c.scavenger.promoted...)
		}
		c.policy.afterYoung(&result, p)
		c.describeSurvivors(p, &result)
		if !result.failed {
			more(p)
		}
	})
	failed := c.scavenger.failed
	if failed {
		c.collectFull(reasonPromotion, effort{})
	}
	return !failed
}

// addOld is told of objects that are new to the old generation. A concurrent collector indexes them at once,
// since its cycles need that, and no later pause should have to make up for it.
func (c *Collector) addOld(extents ...extent) {
	for _, e := range extents {
		if c.config.Collector.IsConcurrent() && e.start < e.end {
			c.regions.indexFilled(e)
		}
		if c.cycle != nil {
			c.cycle.addPromoted(e)
		}
	}
}

// retireOld gives up the room that has been set aside in old regions.
func (c *Collector) retireOld() {
	c.scavenger.retire()
	c.tenured = area{}
}

func (c *Collector) collectFull(reason event.Reason, e effort) {
	c.abortCycle()
	c.collect(reason, e.clearSoft, func(p *pause) {
		c.retireOld()
		c.unloading(func() { c.scavenger.copiers[0].old = c.compactor.collect(c.visitThreads, e.moveLarge) })
		for r, k := range c.regions.inUse() {
			c.addOld(extent{r.start(), c.regions.top(r), k.isLarge()})
		}
		c.scavenger.failed = false
		c.policy.afterFull(p.start)
		p.Full, p.Workers = true, c.compactor.used
	})
}

// collect does what every collection needs before and after its work.
func (c *Collector) collect(reason event.Reason, clearSoft bool, work func(*pause)) {
	c.retireBuffers()
	c.verify("before")
	p := &pause{start: now(), edenRegions: c.regions.count[eden]}
	p.ID, p.Reason = c.nextID, reason
	before := c.usage()
	c.discovery.begin(clearSoft, c.policy.softLifetime())
	work(p)
	c.references.end()
	c.regions.trim(c.policy.footprint())
	if !p.Full {
		c.prepare(c.scavenger.copied)
	}
	p.Pause = time.Since(p.start.Time)
	c.verify("after")

	switch p.Part {
	case event.ConcurrentStart:
		c.cycle.id, c.nextID = c.nextID+1, c.nextID+2
	case event.FinalMark: // it has the number of its cycle
	default:
		c.nextID++
	}
	c.report(p, before)
	c.watchForIdle()
}

// A rootSet shows visit the references from which a collection starts, other than the root cells.
// It shows each place once, and a place may hold its reference only until visit returns.
type rootSet func(visit func(*heap.Ref))

func (c *Collector) visitThreads(visit func(*heap.Ref)) {
	for _, t := range c.config.Threads.Threads() {
		c.config.Roots(t, visit)
	}
}
