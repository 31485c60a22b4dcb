// The size of the old generation, the choice between the kinds of collection, and when to give up.
// All sizes here are in regions.

package gc

import (
	"time"

	"github.com/lungo-vm/lungo/internal/options"
)

const (
	mebibyte = 1 << 20 / regionBytes

	// The old generation is collected when it has grown by a factor since the last time, and is at least minOld.
	// The factor is the greater one when full collections take more than fullShare of the time.
	minOld               = 32 * mebibyte
	minGrowth, maxGrowth = 2, 3
	fullShare            = 0.05

	// A heap of which a full collection frees less than one part in marginDivisor counts as full.
	// Without that margin a program would collect ever more often, for minutes, before it failed.
	marginDivisor = 50

	// softLifetimePerMebibyte is HotSpot's SoftRefLRUPolicyMSPerMB.
	softLifetimePerMebibyte = time.Second
)

type policy struct {
	options.Collection
	regions *regionTable
	youngPolicy
	initial int // the size of the heap that the user asked for

	newOutside int // taken by large and pretenured objects since the last collection
	oldLimit   int
	live       int // after the last full collection or marking
	settled    int // the old generation's size after the last full collection or cycle
	oldPeak    int // its greatest size since the process was last idle
	wasFree    int // after the last collection

	lastFull          moment
	reserve, margin   int  // regions that programs may not fill
	marginIsSpendable bool // an OutOfMemoryError was thrown, and its handler may need room
}

func newPolicy(config Config, regions *regionTable) policy {
	total := regions.total()
	p := policy{
		Collection: config.Collection, regions: regions, initial: min(total, int(config.InitialHeap/regionBytes)),
		lastFull: now(), reserve: min(2, 1+total/(16*mebibyte)), margin: total / marginDivisor,
	}
	p.oldLimit = max(minOld, p.initial)
	p.initYoung()
	p.setLimits()
	return p
}

// oldCapacity leaves room for all of eden, or one young collection could call for a full one each time.
func (p *policy) oldCapacity() int { return max(p.oldLimit, p.live+p.edenTarget) }

// occupancy is the size of the old generation without the garbage that marking has found.
func (p *policy) occupancy() int {
	return p.regions.count[oldLarge] + (p.regions.wordsUsed[old]+usableWords-1)/usableWords
}

// spareRegions returns how many free regions a thread may take, which may be negative.
// One that is making an exception may take them all.
func (p *policy) spareRegions(throwing bool) int {
	spare := p.regions.count[free]
	switch {
	case throwing:
		return spare
	case p.marginIsSpendable:
		return spare - p.reserve
	}
	return spare - p.reserve - p.margin
}

func (p *policy) edenIsFull() bool { return p.regions.count[eden] >= p.edenLimit }

// outsideIsFull lets the last large object overshoot, so that one of any size is placed without a collection.
func (p *policy) outsideIsFull() bool { return p.newOutside >= p.edenTarget }

// outOfMemory notes that a thread gets an OutOfMemoryError.
func (p *policy) outOfMemory() {
	p.marginIsSpendable = true
	p.setLimits()
}

// prefersYoung reports whether the next collection should be a young one.
func (p *policy) prefersYoung() bool {
	count, old := &p.regions.count, p.regions.oldRegions()
	small := count[eden] + count[survivor]
	switch room := count[free] + small + count[youngLarge]; {
	case small+count[youngLarge]+p.newOutside == 0 || old > p.oldCapacity() && !p.Collector.IsConcurrent():
		return false
	case room < p.regions.total()/16 && old-p.live > 4*room:
		return false // eden is cramped, and what was promoted may be dead
	}
	return p.promotionIsSafe()
}

// promotionIsSafe is the promotion guarantee: the free regions will hold the survivors, at the rate at which objects have survived of late.
func (p *policy) promotionIsSafe() bool {
	count := &p.regions.count
	return float64(count[free]) >= p.survivalRate*float64(count[eden]+count[survivor])
}

// wantsCycle reports whether a concurrent cycle should start. Unless the user has set a
// threshold, one does where a full collection would, or once a third of the room has been used.
func (p *policy) wantsCycle() bool {
	total, old := p.regions.total(), p.regions.oldRegions()
	if p.InitiatingOccupancy != options.Unset {
		return 100*p.occupancy() >= p.InitiatingOccupancy*total && p.occupancy() > p.live
	}
	return p.occupancy() > p.oldCapacity() || old > p.settled+(total-p.settled)/3
}

func (p *policy) afterFull(start moment) {
	end, growth := now(), minGrowth
	if float64(end.busySince(start)) > fullShare*float64(end.busySince(p.lastFull)) {
		growth = maxGrowth
	}
	p.lastEnd, p.lastFull = end, end
	p.setLive(p.regions.oldRegions(), growth)
	p.survivalRate /= 2 // or a high estimate would rule out the young collections that could correct it
	p.afterCycle()
	p.setLimits()
}

func (p *policy) afterMarking() {
	p.setLive(p.occupancy(), minGrowth)
	p.setLimits()
}

func (p *policy) afterCycle() { p.settled, p.isMixing = p.regions.oldRegions(), false }

// afterIdle makes the young generation start again from its smallest size.
func (p *policy) afterIdle() {
	p.oldPeak, p.edenTarget = 0, p.boundEden(0)
	p.setLimits()
}

func (p *policy) setLive(live, growth int) {
	p.live, p.oldLimit = live, max(minOld, p.initial, growth*live)
	p.edenTarget = p.boundEden(p.edenTarget)
}

// setLimits sets those that hold until the next collection.
func (p *policy) setLimits() {
	count := &p.regions.count
	p.newOutside, p.wasFree, p.oldPeak = 0, count[free], max(p.oldPeak, p.regions.oldRegions())
	if count[free] > p.reserve+2*p.margin {
		p.marginIsSpendable = false
	}
	p.setYoungLimits()
}

// footprint returns how many regions the program is likely to use before the old generation is next collected.
func (p *policy) footprint() int {
	old := max(p.regions.oldRegions(), min(p.oldPeak, p.oldCapacity()))
	return max(p.initial, old+p.edenTarget+3*p.survivorRegions+trimStep)
}

// softLifetime returns how long an unused soft reference keeps its referent: the emptier the heap, the longer.
func (p *policy) softLifetime() time.Duration {
	return time.Duration(p.wasFree/mebibyte) * softLifetimePerMebibyte
}
