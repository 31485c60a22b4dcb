// The size of the young generation and its tenuring threshold, which follow the goals for throughput and for pauses.
// All sizes here are in regions.

package gc

import (
	"cmp"
	"math"
	"time"
)

const (
	// Eden starts small enough to stay in the cache. It doubles once young collections have exceeded their share of the time
	// by regionPrice for each new region, so that a burst or an accident costs no memory. The price is several times what
	// the kernel takes to provide a region. If two in a row take n times their share, the excess counts n times, up to maxUrgency.
	minEden      = 4 * mebibyte
	regionPrice  = 300 * time.Microsecond
	maxUrgency   = 8
	maxDoublings = 2
	// Eden shrinks if they take less than one part in shrinkDivisor of their share.
	shrinkDivisor = 4
	// Eden may always grow to baseEden, and beyond that in step with the live data.
	baseEden = 128 * mebibyte
	// The old generation is at least so many times the young one, unless NewRatio says otherwise.
	usualNewRatio = 2

	// Promoting an object that then dies costs about as much as copying it twice, so once young
	// collections take more than thriftyShare of the time, no object is copied more often than that.
	thriftyShare     = 0.01
	thriftyThreshold = 2

	// A pause is planned to take this part of the goal, since predictions err.
	plannedShare = 0.45
	// For the goal's sake eden may shrink to this.
	minPauseEden = mebibyte
	// A cost follows a rise at once, and this part of a fall.
	costDecay = 0.1
	// usualWorkCost is a first guess at the nanoseconds that it takes to evacuate a word.
	usualWorkCost = 6
	// Without a goal, this is the time for a remark.
	usualRemarkTime = 50 * time.Millisecond
)

type youngPolicy struct {
	tenuring
	edenTarget int // what eden should be for throughput
	edenLimit  int // what it can be until the next collection, for the pause and the room that its survivors will take

	survivalRate float64 // a cautious estimate of how much of the young generation survives
	youngShare   float64 // of the time since the collection before it, that the last young one took
	lastEnd      moment
	excess       time.Duration // that they have taken beyond their share, and that has not yet bought a larger eden

	edenCost, workCost cost // of a region of eden, and of a word's work in evacuating old regions
	isMixing           bool // pauses need time for old regions too
}

// A cost is a cautious estimate, in nanoseconds.
type cost float64

func (c *cost) learn(took time.Duration, units int) {
	sample := cost(took) / cost(max(1, units))
	*c = max(sample, *c+costDecay*(sample-*c))
}

// units returns how many fit in a time.
func (c cost) units(d time.Duration) int {
	return int(min(float64(d)/max(float64(c), 1e-3), math.MaxInt32))
}

func (p *policy) initYoung() {
	p.maxThreshold = min(p.MaxTenuringThreshold, maxAge)
	p.threshold, p.edenTarget = p.maxThreshold, p.boundEden(0)
	p.survivalRate, p.lastEnd, p.workCost = 0.5, now(), usualWorkCost
}

// isFixed reports whether the user has chosen the size of the young generation.
func (p *policy) isFixed() bool {
	return p.NewRatio > 0 || p.MaxNewSize > 0 && p.NewSize >= p.MaxNewSize
}

// edenOf returns eden's part of a young generation, which also has two survivor spaces.
func (p *policy) edenOf(young int) int {
	return max(1, min(young, p.regions.total())*p.SurvivorRatio/(p.SurvivorRatio+2))
}

// boundEden returns the size nearest to wish that eden may have.
func (p *policy) boundEden(wish int) int {
	parts := cmp.Or(p.NewRatio, usualNewRatio) + 1
	most := p.regions.total() / parts
	if p.NewRatio > 0 {
		wish = p.edenOf(min(most, max(p.initial/parts, max(minOld, minGrowth*p.live)/p.NewRatio)))
	} else {
		wish = min(max(wish, minEden), max(baseEden, p.live, p.initial/parts), most)
	}
	if p.MaxNewSize > 0 {
		wish = min(wish, p.edenOf(int(p.MaxNewSize/regionBytes)))
	}
	return max(wish, p.edenOf(int(p.NewSize/regionBytes)))
}

func (p *policy) afterYoung(s *survival, pause *pause) {
	if s.condemned > 0 {
		rate := min(1, float64(max(0, s.copied-pause.oldLive/usableWords))/float64(s.condemned))
		p.survivalRate = max(rate, (p.survivalRate+rate)/2)
	}
	end := now()
	took := end.busySince(pause.start)
	if pause.oldWork > 0 { // the time is divided as the work was
		work := max(s.work, pause.oldWork)
		p.workCost.learn(took, work)
		took = time.Duration(float64(took) * float64(work-pause.oldWork) / float64(work))
	}
	if pause.Reason == reasonAllocation { // or else eden was not full
		if 2*pause.edenRegions >= p.edenLimit && (pause.oldWork == 0 || s.work > pause.oldWork) {
			p.edenCost.learn(took, pause.edenRegions)
		}
		p.resizeEden(end.busySince(pause.start), end.busySince(p.lastEnd))
	}
	p.lastEnd = end
	p.setLimits()
	p.threshold = p.tenuringThreshold(s)
}

// resizeEden is told how long a young collection took, and how long it is since the one before it ended.
func (p *policy) resizeEden(pause, period time.Duration) {
	wish, previous, goal := p.edenTarget, p.youngShare, 1/(1+float64(p.GCTimeRatio))
	p.youngShare = float64(pause) / float64(max(1, period))
	urgency := min(max(1, min(previous, p.youngShare)/goal), maxUrgency)
	p.excess = max(0, p.excess+time.Duration(urgency*(float64(pause)-goal*float64(period))))
	for range maxDoublings {
		if price := time.Duration(wish) * regionPrice; p.excess >= price {
			wish, p.excess = 2*wish, p.excess-price
		}
	}
	if wish > p.edenTarget {
		p.excess = 0
	} else if max(previous, p.youngShare) < goal/shrinkDivisor {
		wish -= wish / 8
	}
	p.edenTarget = p.boundEden(p.withinPause(wish, p.plannedPause()))
}

func (p *policy) plannedPause() time.Duration {
	return time.Duration(plannedShare * float64(p.MaxGCPause))
}

// withinPause returns as much of an eden as can be collected in a time, if pauses have a goal.
func (p *policy) withinPause(eden int, d time.Duration) int {
	if p.MaxGCPause == 0 || p.isFixed() {
		return eden
	}
	return min(eden, max(minPauseEden, p.edenCost.units(d), p.edenOf(int(p.NewSize/regionBytes))))
}

func (p *policy) setYoungLimits() {
	count, forEden := &p.regions.count, p.plannedPause()
	if p.isMixing {
		forEden /= 2
		if count[free] < p.regions.total()/8 {
			forEden /= 2
		}
	}
	fits := float64(count[free]-count[survivor]) / (1 + min(1, 0.1+1.5*p.survivalRate))
	p.edenLimit = max(1, min(p.withinPause(p.edenTarget, forEden), int(fits)))
	p.survivorRegions = max(1, p.edenLimit/p.SurvivorRatio)
}

// desiredSurvivors returns how many words should survive a collection and stay young.
func (p *policy) desiredSurvivors() int {
	return p.survivorRegions * regionWords * p.TargetSurvivorRatio / 100
}

// tenuringThreshold is dynamic ageing: it returns the age at which the survivors of that age and younger are more than desired.
func (p *policy) tenuringThreshold(s *survival) int {
	words, limit := 0, p.maxThreshold
	if !p.isFixed() && p.youngShare > thriftyShare {
		limit = min(limit, thriftyThreshold)
	}
	for age := 1; age < limit; age++ {
		if words += s.wordsByAge[age-1]; words > p.desiredSurvivors() {
			return age
		}
	}
	return limit
}

func (p *policy) remarkTime() time.Duration { return cmp.Or(p.plannedPause(), usualRemarkTime) }

// refineTime returns how long a pause may take to catch up with the remembered sets, so as to evacuate old regions.
func (p *policy) refineTime() time.Duration { return p.plannedPause() / 4 }

// A budget says how many old regions a young collection should evacuate. All its figures are in words.
type budget struct {
	work    int // that the pause has time for
	garbage int // to free even if that takes longer, so as to stay ahead of promotion
	room    int // for the live objects
}

func (p *policy) oldBudget(spent time.Duration) budget {
	count := &p.regions.count
	left := p.plannedPause() - spent - time.Duration(p.edenCost*cost(count[eden]))
	return budget{
		work:    p.workCost.units(max(left, p.plannedPause()/4)),
		garbage: int(2 * p.survivalRate * float64(count[eden]*usableWords)),
		room:    (count[free] - count[eden] - count[survivor]) * usableWords / 2,
	}
}
