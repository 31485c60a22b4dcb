// The cost model, which chooses the stages. Its unit is one simple instruction, of which a processor does about four a cycle.

package vector

import (
	"cmp"
	"maps"
	"slices"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

const (
	minTrips = 6

	vectorCost     = 1.1
	cycle          = 4
	divisionCost   = 20
	floatAddDelay  = 12
	mispredictCost = 60
	// memoryDelay is added to that of a sum that goes through memory.
	memoryDelay = 12
	// feedbackDelay is the wait for a vector that comes back through memory, mostly from two stores, which no processor forwards.
	feedbackDelay = 24 * cycle
	// exitCost is that of getting from the stages to the scalar loop, with the registers that both want.
	exitCost = 25
	// unrollGain is what unrolling takes off a scalar trip.
	unrollGain = 1.5
	// unpredictable is the share of the branches that go both ways whose pattern no processor learns.
	unpredictable = 0.5
	// The stages must promise to cost no more than this share of what the scalar loop does.
	worthwhile = 0.85

	// A stage is made wider while it stays within both of these.
	maxRoundCost = 64
	maxParts     = 4
	// minAlignedRounds is how many registers a stream must fill to be worth aligning.
	minAlignedRounds = 16
	// minGatherWork is how many values a body must compute for each that it gathers to be worth a trial.
	minGatherWork = 8
)

// A schedule is the stages that a loop gets.
type schedule struct {
	stages  []int   // their lanes
	widest  int     // the size of the widest lane
	aligned *access // that a stage ahead of those aligns, if any
	// The first stage takes some fixed ints to be small, so as to work in narrow lanes.
	guessed []*ssa.Value
	guess   ssa.Bounds
	cost    float64 // for each trip
}

func costOf(blocks ...*ssa.Block) (cost float64) {
	for _, b := range blocks {
		for _, v := range b.Values {
			cost += valueCost(v)
		}
		if len(b.Succs) > 1 {
			cost++
		}
	}
	return cost
}

func valueCost(v *ssa.Value) float64 {
	divides := v.Operator == regcode.Div || v.Operator == regcode.Rem
	switch {
	case v.VectorOp == masm.VDiv || v.VectorOp == masm.VSqrt || v.Operator == regcode.Sqrt || divides && (ssa.IsFloat(v.Kind) || v.Args[1].Op != ssa.Const):
		return divisionCost
	case divides:
		return 4
	case ssa.IsFloat(v.Kind) && (v.Operator == regcode.Min || v.Operator == regcode.Max):
		return 2 * cycle
	case v.Op == ssa.Broadcast || v.Op == ssa.Select || v.Op == ssa.Pointer || v.Operator == regcode.Min || v.Operator == regcode.Max:
		return 2
	case v.Op == ssa.Poll:
		return 0
	case v.Lanes > 0:
		return vectorCost
	}
	return 1
}

// scalarCost returns that of one trip of the loop as it is, less its rare paths, which cost the same either way.
func (p *plan) scalarCost() (cost float64) {
	for _, b := range p.kept {
		cost += costOf(b) * b.Frequency
		if b.End.Op == ssa.If && p.keeps(b.Succs[0]) && p.keeps(b.Succs[1]) && !b.IsHeader() {
			cost += min(b.Succs[0].Frequency, b.Succs[1].Frequency) * mispredictCost * unpredictable
		}
	}
	delay := floatAddDelay * (float64(p.orderedAdds()) + p.nestedAdds())
	for _, x := range p.variables {
		if x.self.Op != ssa.Phi && (x.role == orderedSum || x.role == scanning) {
			delay = max(delay, floatAddDelay*float64(p.orderedAdds())+memoryDelay)
		}
	}
	return max(cost/p.loop.Header.Frequency-unrollGain, delay, cycle)
}

// nestedAdds returns how many operations on floats the inner loops make one after another, at least, for each trip.
func (p *plan) nestedAdds() (n float64) {
	for _, nest := range p.nests {
		if nest.loop.IsLeaf && slices.ContainsFunc(nest.carried, func(x *carried) bool { return ssa.IsFloat(x.self.Kind) }) {
			n += nest.loop.Header.Frequency / p.loop.Header.Frequency
		}
	}
	return n
}

func (p *plan) saving() float64 { return (p.scalarCost() - p.cost) * p.loop.Header.Frequency }

// tripsEach returns how many trips there are for each time that the stages are entered.
func (p *plan) tripsEach() float64 { return tripsOf(p.loop) / (1 + p.detours*tripsOf(p.loop)) }

// maskedStoreCost returns what each trip pays for storing only some lanes.
func (p *plan) maskedStoreCost(lanes int) (cost float64) {
	for _, c := range p.cells {
		if c.stored == nil || c.when.IsNumber(1) || p.bySelf[c.load] != nil || p.asm.HasVector(masm.VStoreMasked, classfile.Byte) {
			continue
		}
		share := p.shareOf(c)
		cost += 0.5 + 8*min(share, 1-share, 0.5)
	}
	return cost + float64(len(p.filters))*mispredictCost*unpredictable/float64(lanes)
}

// shareOf returns that of the trips that store to c.
func (p *plan) shareOf(c *cell) (share float64) {
	for _, b := range c.blocks {
		share += b.Frequency / p.loop.Header.Frequency
	}
	return min(share, 1)
}

// baseLanes fills a register with the narrowest elements, unless that would be more than most lanes.
func (p *plan) baseLanes() (lanes int, most float64) {
	narrowest := ssa.Long.Size()
	for _, c := range p.cells {
		if !p.allFixed(c.load.Args) && c.load.Kind != ssa.Ref {
			narrowest = min(narrowest, c.load.Access.Kind().Size())
		}
	}
	lanes, most = p.asm.VectorBytes()/narrowest, p.tripsEach()
	if exits := p.exitShare(); exits > 0 && p.onlySearches() { // it goes straight to where it ends, however early that is
		most = max(most, float64(lanes))
	} else if exits > 0 {
		most = min(most, 0.5/exits)
	}
	for most = min(most, float64(p.maxLanes)); float64(lanes) > most && lanes > max(p.leastLanes, 2); {
		lanes /= 2
	}
	if lanes = max(lanes, p.leastLanes); lanes > p.maxLanes {
		refuse(cmp.Or(p.whyGathered, overlaps))
	}
	return lanes, most
}

// feedbackCost returns the least that a trip can cost, however little it does, if it needs what an earlier one stored.
func (p *plan) feedbackCost() float64 {
	if p.feedback == 0 {
		return 0
	}
	return feedbackDelay / float64(p.feedback)
}

// try emits one stage, and returns what it costs for each trip and for each entry.
func (p *plan) try(lanes int) (each, overhead float64, widest int) {
	p.stages = []int{lanes}
	e := p.emit()
	each = max(e.main.tripCost/float64(lanes)+p.maskedStoreCost(lanes), floatAddDelay*(float64(p.orderedAdds())+p.nestedAdds()/float64(lanes)))
	return max(each, p.feedbackCost()), exitCost + e.entryCost + 2*e.main.setupCost, e.main.widest
}

func (p *plan) chooseStages() {
	if p.whyGathered != "" && len(p.nests) == 0 && p.scalarCost() < minGatherWork*float64(len(p.loose)) {
		refuse(p.whyGathered)
	}
	lanes, most := p.baseLanes()
	each, overhead, widest := p.try(lanes)
	p.widest = widest
	each = p.chooseGuess(lanes, each)
	bytes, first := p.asm.VectorBytes(), lanes
	fits := func(lanes, size int) bool { return lanes*size <= maxParts*bytes }
	for !fits(lanes, widest) && lanes > p.leastLanes {
		lanes /= 2
	}
	for first > lanes && !fits(first, p.widest) {
		first /= 2
	}
	for fits(2*first, p.widest) && p.gainsFromWidth(2*first, each) && 2*first <= p.maxLanes && float64(3*first) <= most {
		first *= 2
	}
	if p.stages = []int{first}; first > lanes || p.guessed != nil {
		p.stages = append(p.stages, lanes)
	}
	for least := max(p.leastLanes, 4); lanes > least && (lanes > 8 || len(p.stages) < 3); {
		lanes = max(lanes/4, least)
		p.stages = append(p.stages, lanes)
	}
	p.weigh(p.tripsEach(), each, overhead)
	p.chooseAligned(each)
}

// gainsFromWidth reports whether so many lanes still spare much of a round's overhead, or of an inner loop's delay.
func (p *plan) gainsFromWidth(lanes int, each float64) bool {
	if len(p.nests) == 0 {
		return (float64(lanes)*each <= maxRoundCost || len(p.filters) > 0) && p.whyGathered == ""
	}
	registers := 0
	for self := range p.inner {
		if p.facts(self).variance == varying {
			registers += lanes * self.Kind.Size() / p.asm.VectorBytes()
		}
	}
	return registers <= 2*maxParts && p.whyGathered == ""
}

// chooseGuess tries taking the fixed operands of sums and products to be small, and returns the cost of a trip.
func (p *plan) chooseGuess(lanes int, each float64) float64 {
	var operands []*ssa.Value
	for _, v := range p.scratch.Block.Values {
		for i, arg := range v.Args {
			if v.Op == ssa.Binary && arg.Kind == ssa.Int && p.known[v] != nil && p.isFixed(arg) && sizeFor(arg.Bounds()) > 2 &&
				p.facts(v.Args[1-i]).natural%4 != 0 && !slices.Contains(operands, arg) {
				operands = append(operands, arg)
			}
		}
	}
	best := p.schedule
	for _, guess := range [...]ssa.Bounds{{Low: -1 << 13, High: 1 << 13}, {High: 1 << 8}} {
		if p.guessed, p.guess = operands, guess; operands != nil && lanes*2 >= masm.BlockBytes {
			if cost, _, widest := p.try(lanes); cost < 0.75*each {
				best, best.widest, each = p.schedule, widest, cost
			}
		}
	}
	p.schedule = best
	return each
}

// guessing runs f with the guess in force.
func (p *plan) guessing(f func()) {
	if p.guessed == nil {
		f()
		return
	}
	known, narrow := p.known, p.narrow
	defer func() { p.known, p.narrow = known, narrow }()
	p.known, p.narrow = map[*ssa.Value]*facts{}, maps.Clone(narrow)
	for _, v := range p.guessed {
		p.narrow[v] = p.guess
	}
	f()
}

// chooseAligned prefers a store, in a long loop that does little but move data.
func (p *plan) chooseAligned(each float64) {
	for _, s := range p.streams {
		for _, a := range s.accesses {
			lanes := float64(p.asm.VectorBytes() / s.size)
			if p.isContiguous(s) && !p.mayLeave() && p.filters == nil && p.tripsEach() >= minAlignedRounds*lanes && each*lanes <= maxRoundCost/4 &&
				p.leastLanes*s.size <= ssa.Long.Size() && (p.aligned == nil || p.aligned.stored == nil && a.stored != nil) {
				p.aligned = a
			}
		}
	}
}

// weigh refuses unless the stages are faster for as many trips as the loop has been making.
func (p *plan) weigh(trips, each, overhead float64) {
	scalar, left := p.scalarCost(), float64(p.stages[len(p.stages)-1])/2
	if p.exitShare() > 0 && p.onlySearches() {
		left = 1
	} else if p.exitShare() > 0 {
		overhead += min(p.exitShare()*trips, 1) * mispredictCost
	}
	p.cost = each + (overhead+left*scalar)/trips
	switch {
	case p.cost <= worthwhile*scalar:
		p.cost += p.detours * mispredictCost
	case p.orderedAdds() > 0:
		refuse(inOrder)
	case p.whyGathered != "":
		refuse(p.whyGathered)
	case p.feedbackCost() > worthwhile*scalar:
		refuse(overlaps)
	case each > worthwhile*scalar:
		refuse(noGain)
	case p.detours*tripsOf(p.loop) > 1:
		refuse(p.whyCut)
	default:
		refuse(tooShort)
	}
}
