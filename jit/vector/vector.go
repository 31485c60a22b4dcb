// Package vector vectorizes loops.
//
// The loop itself stays, and makes every trip in which something unusual happens. Ahead of it go stages: loops that
// each make so many trips at a time, the widest first. A stage tests all that could go wrong in its trips before it
// stores anything, so leaving one is always safe, and none needs a safepoint. After a few trips of its own the scalar
// loop goes back to the stages, which is how rare paths, polls and the edges of arrays are got past.
//
// A loop is flattened into a body without branches (flatten.go), and its accesses and variables are sorted out
// (streams.go, variables.go). That plan is emitted once to learn its cost (cost.go), and again to stay (emit.go).
package vector

import (
	"cmp"
	"slices"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

const (
	// A path is rare if at most this share of the trips take it.
	rareShare = 0.06
	// maxDepth is that of a loop within the one that is vectorized, which has 1.
	maxDepth = 3
	// A loop around one that costs no more than this share of what it did is not tried.
	goodEnough = 0.3
	// maxTrialValues bounds the work on one graph, which goes to its hottest loops.
	maxTrialValues = 15000
)

// Vectorize vectorizes what it can of g, and tells report about each innermost loop. If it changes g, that must be analyzed again.
func Vectorize(g *ssa.Graph, asm masm.VectorAssembler, report func(l *ssa.Loop, vectorized bool, remark event.Reason)) (changed bool) {
	var plans []*plan
	refusals := map[*ssa.Loop]refusal{}
	budget, loops := g.ValueCount()+maxTrialValues, slices.Clone(g.Loops)
	slices.SortStableFunc(loops, func(a, b *ssa.Loop) int {
		return cmp.Or(b.Depth-a.Depth, cmp.Compare(b.Header.Frequency, a.Header.Frequency), a.Header.Index-b.Header.Index)
	})
	for _, l := range loops {
		within := func(p *plan) bool { return l.Contains(p.loop.Header) }
		saved, promising := 0.0, !slices.ContainsFunc(l.Blocks, func(b *ssa.Block) bool { return b.Loop.Depth-l.Depth >= maxDepth })
		for _, p := range plans {
			if within(p) {
				saved, promising = saved+p.saving(), promising && p.cost > goodEnough*p.scalarCost()
			}
		}
		if refusals[l] = methodTooLarge; !promising || g.ValueCount() > budget {
			continue
		}
		var best *plan
		if best, refusals[l] = bestPlan(g, asm, l); best != nil && best.saving() > saved {
			plans = append(slices.DeleteFunc(plans, within), best)
		}
	}
	for _, l := range g.Loops {
		if i := slices.IndexFunc(plans, func(p *plan) bool { return p.loop.Contains(l.Header) }); i >= 0 && l.IsLeaf {
			report(l, true, plans[i].describe())
		} else if l.IsLeaf {
			report(l, false, refusals[l].describe(refusals[l.Parent]))
		}
	}
	for _, p := range plans {
		p.emit().attach()
	}
	return len(plans) > 0
}

func bestPlan(g *ssa.Graph, asm masm.VectorAssembler, l *ssa.Loop) (*plan, refusal) {
	best, why := attempt(g, asm, l, 0)
	if hasRarePath(l) {
		if other, _ := attempt(g, asm, l, rareShare); other != nil && (best == nil || other.saving() > best.saving()) {
			best = other
		}
	}
	return best, why
}

// A plan says how a loop becomes stages.
type plan struct {
	*body
	streams      []*stream
	accesses     map[*ssa.Value]*access // by load
	loose        []*cell                // those in no stream
	whyGathered  refusal                // if any of those is loaded a lane at a time
	variables    []*variable
	filters      []*variable // those of them that are filtering
	bySelf       map[*ssa.Value]*variable
	known        map[*ssa.Value]*facts
	fixed        map[*ssa.Value]bool
	straightened map[*ssa.Value]bool
	tripNumber   *ssa.Value // counts from zero

	// Each test is made ahead of the stages, or else in them: in order if loose loads or inner loops rely on that, and otherwise all at once.
	tests, inOrder []test
	starts         []test     // hold on the first trip, and so on all
	leaves         *ssa.Value // the predicate of the trips that fail any of the last sort

	backwards            bool // lanes are in the order of memory, which is the opposite of that of the trips
	leastLanes, maxLanes int
	feedback             int // the fewest trips, above one, after which what is stored is loaded again, or zero
	schedule
}

// attempt plans to leave to the scalar loop the paths that at most the given share of the trips take.
func attempt(g *ssa.Graph, asm masm.VectorAssembler, l *ssa.Loop, share float64) (p *plan, why refusal) {
	if tripsOf(l) < minTrips {
		return nil, tooShort
	}
	blocks := len(g.Blocks)
	defer func() {
		g.Blocks = g.Blocks[:blocks]
		if fault := recover(); fault != nil {
			var refused bool
			if why, refused = fault.(refusal); !refused {
				panic(fault)
			}
			p = nil
		}
	}()
	p = &plan{
		body: flatten(g, asm, l, share), accesses: map[*ssa.Value]*access{}, bySelf: map[*ssa.Value]*variable{},
		known: map[*ssa.Value]*facts{}, fixed: map[*ssa.Value]bool{}, straightened: map[*ssa.Value]bool{},
		leastLanes: 1, maxLanes: stripTrips,
	}
	p.findVariables()
	p.avoidEdges()
	p.findFilters()
	p.findStreams()
	p.sortTests()
	p.findRoles()
	p.chooseStages()
	return p, ""
}

func tripsOf(l *ssa.Loop) float64 { return l.Header.Frequency / l.Preheader().Frequency }
