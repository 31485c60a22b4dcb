// The order of the blocks: loops in one piece, the likelier way of each branch next, and cold blocks last.

package codegen

import (
	"cmp"
	"slices"

	"github.com/lungo-vm/lungo/jit/ssa"
)

// coldShare is how seldom a block runs, beside the head of its loop or the entry, to be cold.
const coldShare = 0.015

func isBackEdge(from, to *ssa.Block) bool { return to.Index <= from.Index }

func depthOf(b *ssa.Block) int {
	if b.Loop == nil {
		return 0
	}
	return b.Loop.Depth
}

func (c *Generator) layOut() {
	waiting := make([]int, len(c.g.Blocks)) // for so many predecessors
	for _, b := range c.g.Blocks {
		allCold := len(b.Preds) > 0
		for _, pred := range b.Preds {
			if !isBackEdge(pred, b) {
				waiting[b.Index]++
				allCold = allCold && c.blocks[pred.ID].cold
			}
		}
		c.blocks[b.ID].cold = allCold || b.Frequency < coldShare*referenceFrequency(b)
	}
	var cold []*ssa.Block
	c.order = c.order[:0]
	for ready := []*ssa.Block{c.g.Blocks[0]}; len(ready) > 0; {
		i := c.pick(ready)
		b := ready[i]
		if ready = slices.Delete(ready, i, i+1); c.blocks[b.ID].cold {
			cold = append(cold, b)
		} else {
			c.order = append(c.order, b)
		}
		first := len(ready)
		for _, succ := range b.Succs {
			if waiting[succ.Index]--; waiting[succ.Index] == 0 {
				ready = append(ready, succ)
			}
		}
		slices.SortStableFunc(ready[first:], func(x, y *ssa.Block) int { return cmp.Compare(x.Frequency, y.Frequency) })
	}
	c.order = append(c.order, cold...)
}

func referenceFrequency(b *ssa.Block) float64 {
	switch {
	case b.IsHeader():
		return 0 // as cold as its preheader
	case b.Loop != nil:
		return b.Loop.Header.Frequency
	}
	return 1
}

// maxConsidered keeps a large switch from taking quadratic time.
const maxConsidered = 32

// pick returns the block that became ready last, among the cold ones, or else those deepest in loops.
func (c *Generator) pick(ready []*ssa.Block) int {
	best := len(ready) - 1
	for i := best; i >= max(0, len(ready)-maxConsidered); i-- {
		if c.blocks[ready[i].ID].cold {
			return i
		}
		if depthOf(ready[i]) > depthOf(ready[best]) {
			best = i
		}
	}
	return best
}
