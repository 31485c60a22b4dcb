// The sizes of the generations, the choice between a young and a full collection, and when to give up.
// All sizes here are in regions.

package gc

import "time"

const (
	mebibyte = 1 << 20 / regionBytes

	// Eden starts small enough to stay in the cache, and doubles while young collections take more
	// than growShare of the time, or doubles twice above leapShare. It shrinks below shrinkShare.
	minEden     = 4 * mebibyte
	leapShare   = 0.2
	growShare   = 0.04
	shrinkShare = 0.01
	// Eden may always grow to baseEden, and beyond that in step with the live data.
	baseEden = 128 * mebibyte

	// Promoting an object that then dies costs about as much as copying it twice, so once young
	// collections take more than thriftyShare of the time, no object is copied more often than that.
	thriftyShare     = 0.01
	thriftyThreshold = 2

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
	regions *regionTable
	tenuring
	initial int  // the size of the heap that the user asked for
	fixed   bool // the user chose the size of the young generation

	edenTarget int // what eden should be
	edenLimit  int // what it can be until the next collection, leaving room for its survivors
	newLarge   int // taken by large objects since the last collection
	oldLimit   int
	live       int // after the last full collection
	wasFree    int // after the last collection

	survivalRate      float64 // a cautious estimate of how much of the young generation survives
	youngShare        float64 // of the time since the collection before it, that the last young one took
	lastEnd, lastFull time.Time
	reserve, margin   int  // regions that programs may not fill
	marginIsSpendable bool // an OutOfMemoryError was thrown, and its handler may need room
}

func newPolicy(config Config, regions *regionTable) policy {
	total, now := regions.total(), time.Now()
	p := policy{
		regions: regions, initial: min(total, int(config.InitialHeap/regionBytes)),
		edenTarget: min(minEden, total/3), survivalRate: 0.5, lastEnd: now, lastFull: now,
		reserve: min(2, 1+total/(16*mebibyte)), margin: total / marginDivisor,
	}
	p.maxThreshold = max(0, min(config.MaxTenuringThreshold, maxAge))
	p.threshold = p.maxThreshold
	if config.YoungSize > 0 {
		p.fixed, p.edenTarget = true, max(1, min(total, int(config.YoungSize/regionBytes))*4/5)
	}
	p.oldLimit = max(minOld, p.initial)
	p.startCycle()
	return p
}

func (p *policy) oldRegions() int { return p.regions.count[old] + p.regions.count[oldLarge] }

// oldCapacity leaves room for all of eden, or one young collection could call for a full one each time.
func (p *policy) oldCapacity() int { return max(p.oldLimit, p.live+p.edenTarget) }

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

// largeIsFull lets the last large object overshoot, so that one of any size is placed without a collection.
func (p *policy) largeIsFull() bool { return p.newLarge >= p.edenTarget }

// outOfMemory notes that a thread gets an OutOfMemoryError.
func (p *policy) outOfMemory() {
	p.marginIsSpendable = true
	p.startCycle()
}

// prefersYoung reports whether the next collection should be a young one.
func (p *policy) prefersYoung() bool {
	count := &p.regions.count
	small := count[eden] + count[survivor]
	switch room := count[free] + small + count[youngLarge]; {
	case small+count[youngLarge] == 0 || p.oldRegions() > p.oldCapacity():
		return false
	case room < p.regions.total()/16 && p.oldRegions()-p.live > 4*room:
		return false // eden is cramped, and what was promoted may be dead
	}
	return float64(count[free]) >= p.survivalRate*float64(small) // the promotion guarantee
}

func (p *policy) afterYoung(s *survival, start time.Time) {
	if s.condemned > 0 {
		rate := min(1, float64(s.copied)/float64(s.condemned))
		p.survivalRate = max(rate, (p.survivalRate+rate)/2)
	}
	now := time.Now()
	previous := p.youngShare
	p.youngShare, p.lastEnd = share(start, now, p.lastEnd), now
	if !p.fixed {
		p.resizeEden(min(previous, p.youngShare), max(previous, p.youngShare))
	}
	p.startCycle()
	p.threshold = p.tenuringThreshold(s)
}

// share returns which part of the time from since to end came after start.
func share(start, end, since time.Time) float64 {
	return float64(end.Sub(start)) / float64(max(1, end.Sub(since)))
}

// resizeEden acts only when the last two shares agree, since one pause may be long by accident.
func (p *policy) resizeEden(lowShare, highShare float64) {
	switch {
	case lowShare > leapShare:
		p.edenTarget *= 4
	case lowShare > growShare:
		p.edenTarget *= 2
	case highShare < shrinkShare:
		p.edenTarget -= p.edenTarget / 8
	}
	p.edenTarget = min(max(p.edenTarget, minEden), max(baseEden, p.live, p.initial/3), p.regions.total()/3)
}

// tenuringThreshold is dynamic ageing: it returns the age at which the
// survivors of that age and younger fill more than half of their regions.
func (p *policy) tenuringThreshold(s *survival) int {
	words, limit := 0, p.maxThreshold
	if !p.fixed && p.youngShare > thriftyShare {
		limit = min(limit, thriftyThreshold)
	}
	for age := 1; age < limit; age++ {
		if words += s.wordsByAge[age-1]; words > p.survivorRegions*regionWords/2 {
			return age
		}
	}
	return limit
}

func (p *policy) afterFull(start time.Time) {
	now, growth := time.Now(), minGrowth
	if share(start, now, p.lastFull) > fullShare {
		growth = maxGrowth
	}
	p.lastEnd, p.lastFull = now, now
	p.live = p.oldRegions()
	p.oldLimit = max(minOld, p.initial, growth*p.live)
	p.survivalRate /= 2 // or a high estimate would rule out the young collections that could correct it
	p.startCycle()
}

// startCycle sets the limits that hold until the next collection.
func (p *policy) startCycle() {
	count := &p.regions.count
	p.newLarge, p.wasFree = 0, count[free]
	if count[free] > p.reserve+2*p.margin {
		p.marginIsSpendable = false
	}
	fits := float64(count[free]-count[survivor]) / (1 + min(1, 0.1+1.5*p.survivalRate))
	p.edenLimit = max(1, min(p.edenTarget, int(fits)))
	p.survivorRegions = max(1, p.edenLimit/8)
}

// footprint returns how many regions the program is likely to use before the next full collection.
func (p *policy) footprint() int { return p.oldCapacity() + p.edenTarget + 2*p.survivorRegions }

// softLifetime returns how long an unused soft reference keeps its referent: the emptier the heap, the longer.
func (p *policy) softLifetime() time.Duration {
	return time.Duration(p.wasFree/mebibyte) * softLifetimePerMebibyte
}
