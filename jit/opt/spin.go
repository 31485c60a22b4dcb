// Loops that only another thread can end, such as while (!done) {}. The memory model would let one read done
// once and spin for ever (JLS 17.3), but nobody gains from that. So it counts as writing what it waits for.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
)

// maxTraced is how many values a test may rest on, before it is taken to vary.
const maxTraced = 64

// A trace follows tests back to the loads of a loop.
type trace struct {
	*ssa.Loop
	writes
	loads []*ssa.Value
	// steps has the values that the latest test rests on: how many operations from it each was met, or settled.
	steps map[*ssa.Value]int
}

const settled = -1

// awaitedBy returns the loads that l waits for, given what it writes itself. There are none if it can end unaided.
func awaitedBy(l *ssa.Loop, w writes) []*ssa.Value {
	t := trace{Loop: l, writes: w, steps: map[*ssa.Value]int{}}
	for _, b := range l.Blocks {
		if t.isLeftFrom(b) && !t.awaits(b.End) {
			return nil
		}
	}
	// A way that has never been gone may lead out too, and any branch may lead to one that does.
	certain := len(t.loads)
	for _, b := range l.Blocks {
		for _, v := range b.Values {
			if v.Op == ssa.Guard && v.Cause == unit.Unreached && !t.awaits(v) {
				return t.loads[:certain]
			}
		}
		t.awaits(b.End)
	}
	return t.loads
}

func (t *trace) isLeftFrom(b *ssa.Block) bool {
	return slices.ContainsFunc(b.Succs, func(succ *ssa.Block) bool { return !t.Contains(succ) })
}

// awaits reports whether, left alone, test soon comes out the same on every trip. If so, it notes the loads that it needs.
func (t *trace) awaits(test *ssa.Value) bool {
	clear(t.steps)
	known := len(t.loads)
	if !t.allSettle(test.Args, 0) {
		t.loads = t.loads[:known]
		return false
	}
	return true
}

func (t *trace) allSettle(values []*ssa.Value, steps int) bool {
	return !slices.ContainsFunc(values, func(v *ssa.Value) bool { return !t.settles(v.Unguarded(), steps) })
}

func (t *trace) settles(v *ssa.Value, steps int) (does bool) {
	if met, known := t.steps[v]; known || !t.Contains(v.Block) {
		return !known || met == settled || met == steps // phis that only hand a value round do not change it
	}
	switch t.steps[v] = steps; {
	case len(t.steps) > maxTraced:
	case v.Op == ssa.Phi:
		does = t.allSettle(v.Args, steps) && t.choiceSettles(v.Block, steps+1)
	case v.Op.Has(ssa.Reads):
		if does = !t.changes(v) && t.allSettle(v.Args, steps+1); !v.Is(ssa.Immutable) {
			t.loads = append(t.loads, v)
		}
	case v.Op.Has(ssa.Repeatable):
		does = t.allSettle(v.Args, steps+1)
	}
	t.steps[v] = settled // if it does not, the search is over
	return does
}

// choiceSettles is settles for the branches that may decide by which way join is reached.
func (t *trace) choiceSettles(join *ssa.Block, steps int) bool {
	if join == t.Header && len(join.Preds) == 2 {
		return true
	}
	return !slices.ContainsFunc(t.Blocks, func(b *ssa.Block) bool {
		decides := join.IsHeader() && join.Loop.Contains(b) || b.Index >= join.Dominator.Index && b.Index < join.Index
		return decides && (b.End.Op == ssa.Switch || !t.isLeftFrom(b)) && !t.allSettle(b.End.Args, steps)
	})
}
