// The cost model, which chooses the stages. Its unit is one simple instruction, of which a processor does about four a cycle.

package vector

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

const (
	minTrips = 6

	vectorCost     = 1.3
	divisionCost   = 20
	floatAddDelay  = 12
	mispredictCost = 60
	// unpredictable is the share of the branches that go both ways whose pattern no processor learns.
	unpredictable = 0.5
	// The stages must promise to cost no more than this share of what the scalar loop does.
	worthwhile = 0.85

	// A stage is made wider while it stays within both of these.
	maxRoundCost = 64
	maxParts     = 4
)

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
		if b.End.Op == ssa.If && p.keeps(b.Succs[0]) && p.keeps(b.Succs[1]) {
			cost += min(b.Succs[0].Frequency, b.Succs[1].Frequency) * mispredictCost * unpredictable
		}
	}
	return max(cost/p.loop.Header.Frequency, floatAddDelay*float64(p.orderedAdds()))
}

// maskedStoreCost returns what each trip pays for storing only some lanes.
func (p *plan) maskedStoreCost() (cost float64) {
	for _, c := range p.cells {
		if c.stored == nil || c.when.IsNumber(1) || p.bySelf[c.load] != nil || p.asm.HasVector(masm.VStoreMasked, classfile.Byte) {
			continue
		}
		share := 0.0
		for _, b := range c.blocks {
			share += b.Frequency / p.loop.Header.Frequency
		}
		cost += 0.5 + 8*min(share, 1-share, 0.5)
	}
	return cost
}

// chooseStages tries one that fills a register with the narrowest elements.
func (p *plan) chooseStages() {
	narrowest := ssa.Long.Size()
	for _, s := range p.streams {
		if s.stride != 0 {
			narrowest = min(narrowest, s.size)
		}
	}
	exits, bytes := p.exitShare(), p.asm.VectorBytes()
	trips := tripsOf(p.loop) / (1 + p.detours*tripsOf(p.loop)) // for each entry
	most := min(float64(p.maxLanes), trips)
	if p.onlySearches() && exits > 0 { // it goes straight to where it ends, however early that is
		most = max(most, float64(bytes/narrowest))
	} else if exits > 0 {
		most = min(most, 0.5/exits)
	}
	lanes := bytes / narrowest
	for float64(lanes) > most && lanes > max(p.leastLanes, 2) {
		lanes /= 2
	}
	if lanes > p.maxLanes {
		refuse(overlaps)
	}
	p.stages = []int{lanes}
	trial := p.emit()
	s := trial.emitted[0]
	p.widest = s.widest
	each := max(s.tripCost/float64(lanes)+p.maskedStoreCost(), floatAddDelay*float64(p.orderedAdds()))
	for lanes*s.widest > maxParts*bytes && lanes > p.leastLanes {
		lanes /= 2
	}

	widest := lanes
	for 2*widest*s.widest <= maxParts*bytes && float64(2*widest)*each <= maxRoundCost && float64(4*widest) <= most {
		widest *= 2
	}
	p.stages = slices.Compact([]int{widest, lanes})
	for least := max(p.leastLanes, 4); lanes > least && (lanes > 8 || len(p.stages) < 3); {
		lanes = max(lanes/4, least)
		p.stages = append(p.stages, lanes)
	}
	p.weigh(trips, each, trial.entryCost+s.setupCost*min(float64(len(p.stages)), 2))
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
	case each > worthwhile*scalar:
		refuse(noGain)
	case p.detours*tripsOf(p.loop) > 1:
		refuse(p.whyCut)
	default:
		refuse(tooShort)
	}
}
