// The checker, which tests run after every pass.

package ssa

import (
	"fmt"
	"slices"
)

// Check returns the first thing that is wrong with g, which must be analyzed and resolved.
func (g *Graph) Check() (err error) {
	fail := func(at any, format string, args ...any) {
		if err == nil {
			err = fmt.Errorf("%v: %s", at, fmt.Sprintf(format, args...))
		}
	}
	position := make([]int, g.ValueCount()) // from 1, within the block
	for _, b := range g.Blocks {
		n := 0
		for v := range b.All() {
			n++
			if position[v.ID] = n; v.Block != b {
				fail(v, "is in %v, but says %v", b, v.Block)
			}
		}
		for _, succ := range b.Succs {
			if !slices.Contains(succ.Preds, b) || len(b.Succs) > 1 && len(succ.Preds) > 1 {
				fail(b, "has a broken or critical edge to %v", succ)
			}
		}
		if b.IsHeader() && b.Preds[0].End.Op != Jump {
			fail(b, "has no preheader")
		}
	}
	available := func(user, v *Value, in *Block, before int) {
		if !v.IsConstant() && (position[v.ID] == 0 || !v.Block.Dominates(in) || v.Block == in && position[v.ID] >= before) {
			fail(user, "uses %s, which does not dominate it", v.Definition())
		}
	}
	for _, b := range g.Blocks {
		for v := range b.All() {
			for i, arg := range v.Args {
				if v.Op != Phi {
					available(v, arg, b, position[v.ID])
				} else if len(v.Args) != len(b.Preds) || arg.Kind != v.Kind {
					fail(v, "has the wrong arguments")
				} else {
					available(v, arg, b.Preds[i], len(position))
				}
			}
			if v.Op.Has(Safepoint) && v.Deopt == nil {
				fail(v, "has no state")
			}
			g.NewVisit().Values(v.Deopt, func(mentioned **Value) {
				if (*mentioned).Op != Virtual {
					available(v, *mentioned, b, position[v.ID])
				} else if v.Deopt.Snapshot(*mentioned) == nil {
					fail(v, "has no snapshot of %v", *mentioned)
				}
			})
		}
	}
	return err
}
