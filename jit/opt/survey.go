// One look at the whole graph, so that escape analysis need only look at the allocations that have a chance, and only where they live.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/jit/ssa"
)

// A candidate is an allocation, and the blocks from its own to the last that may need it.
type candidate struct {
	object *ssa.Value
	region []*ssa.Block
}

func isCandidate(v *ssa.Value) bool {
	return v.Op == ssa.New || v.Op == ssa.Box || v.Op == ssa.NewArray && v.Args[0].Op == ssa.Const && uint64(v.Args[0].Int) <= maxVirtualLength
}

// A prospect is what the survey has found of one allocation.
type prospect struct {
	last   int  // the index of the last block that uses it
	doomed bool // it escapes about as often as it is made
}

func (o *Optimizer) surveyAllocations() (candidates []candidate) {
	for _, b := range o.Blocks {
		for _, v := range b.Values {
			if isCandidate(v) {
				candidates = append(candidates, candidate{object: v})
			}
		}
	}
	if len(candidates) == 0 {
		return nil
	}
	o.prospects = ssa.Zeroed(o.prospects, o.ValueCount())
	visit := o.NewVisit() // which sees a shared state only at its last use
	for _, b := range slices.Backward(o.Blocks) {
		mention := func(v **ssa.Value) { o.noteUse(*v, b, nil) }
		for v := range b.All() {
			for i, arg := range v.Args {
				if v.Op == ssa.Phi {
					o.noteUse(arg, b.Preds[i], v)
				} else {
					o.noteUse(arg, b, v)
				}
			}
			visit.Values(v.Deopt, mention)
			visit.Values(v.Before, mention)
		}
	}
	candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return o.prospects[c.object.ID].doomed })
	for i, c := range candidates {
		home, last := c.object.Block, o.prospects[c.object.ID].last
		for at := home.Index; at <= last; at++ { // in a later loop, it is needed all the way round
			if b := o.Blocks[at]; b.IsHeader() && b != home {
				last = max(last, b.Loop.Blocks[len(b.Loop.Blocks)-1].Index)
			}
		}
		candidates[i].region = o.Blocks[home.Index : max(last, home.Index)+1]
	}
	return candidates
}

// noteUse notes that b uses v: as an argument of user, or if that is nil, only to deoptimize.
func (o *Optimizer) noteUse(v *ssa.Value, b *ssa.Block, user *ssa.Value) {
	if v = v.Unguarded(); !isCandidate(v) {
		return
	}
	p := &o.prospects[v.ID]
	if p.last = max(p.last, b.Index); user == nil || p.doomed || (&escape{object: v}).useBy(user) != leaks {
		return
	}
	for b.Loop != nil && !b.Loop.Contains(v.Block) {
		b = b.Loop.Preheader()
	}
	p.doomed = b.Frequency > (1-minSaving)*v.Block.Frequency
}
