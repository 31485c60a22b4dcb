// Package vector vectorizes innermost loops.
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
	"fmt"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// A path is rare if at most this share of the trips take it.
const rareShare = 0.06

// Loop vectorizes the innermost loop l if it can, and says how wide or why not. If it does, g must be analyzed again.
func Loop(g *ssa.Graph, asm masm.VectorAssembler, l *ssa.Loop) (vectorized bool, remark event.Reason) {
	best, why := attempt(g, asm, l, 0)
	if hasRarePath(l) {
		if other, _ := attempt(g, asm, l, rareShare); other != nil && (best == nil || other.cost < best.cost) {
			best = other
		}
	}
	if best == nil {
		return false, event.Reason("it is not vectorized: " + why)
	}
	best.emit().attach()
	return true, event.Reason(fmt.Sprintf("it is vectorized, %d trips at a time in registers of %d bytes%s",
		best.stages[0], min(asm.VectorBytes(), best.stages[0]*best.widest), best.caveat()))
}

// A plan says how a loop becomes stages.
type plan struct {
	*body
	streams    []*stream
	accesses   map[*ssa.Value]*access // by load
	variables  []*variable
	bySelf     map[*ssa.Value]*variable
	known      map[*ssa.Value]*facts
	fixed      map[*ssa.Value]bool
	tripNumber *ssa.Value // counts from zero

	tests  []test     // that are made ahead of the stages, in order
	leaves *ssa.Value // the predicate of the trips that no stage can make

	backwards            bool // lanes are in the order of memory, which is the opposite of that of the trips
	leastLanes, maxLanes int
	widest               int   // the size of the widest lane
	stages               []int // their lanes
	cost                 float64
}

// attempt plans to leave to the scalar loop the paths that at most the given share of the trips take.
func attempt(g *ssa.Graph, asm masm.VectorAssembler, l *ssa.Loop, share float64) (p *plan, why refusal) {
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
	if tripsOf(l) < minTrips {
		refuse(tooShort)
	}
	p = &plan{
		body: flatten(g, asm, l, share), accesses: map[*ssa.Value]*access{}, bySelf: map[*ssa.Value]*variable{},
		known: map[*ssa.Value]*facts{}, fixed: map[*ssa.Value]bool{}, leastLanes: 1, maxLanes: stripTrips,
	}
	p.findVariables()
	p.sortTests()
	p.findStreams()
	p.findRoles()
	p.chooseStages()
	return p, ""
}

func tripsOf(l *ssa.Loop) float64 { return l.Header.Frequency / l.Preheader().Frequency }
