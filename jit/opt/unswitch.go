// Unswitching. A small loop with a branch that goes the same way on every trip becomes two loops, one for each way.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/ssa"
)

const (
	maxUnswitchedSize = 80
	// maxUnswitchRounds lets one loop become four.
	maxUnswitchRounds = 2
)

func unswitchLoops(o *Optimizer) {
	for range maxUnswitchRounds {
		var tests []*ssa.Block
		for _, l := range o.Loops {
			if b := invariantBranch(l); b != nil {
				tests = append(tests, b)
			}
		}
		for _, b := range tests {
			o.unswitch(b)
			o.Analyze()
		}
		if len(tests) == 0 {
			return
		}
		removeNeedlessPhis(o)
		mergeBlocks(o)
		hoistInvariants(o) // a copy may have lost what held its loads back
	}
}

// invariantBranch returns the block whose branch is worth making ahead of l, or nil.
func invariantBranch(l *ssa.Loop) (best *ssa.Block) {
	if !l.IsLeaf || l.Header.Frequency < 2*minTrips*l.Preheader().Frequency {
		return nil
	}
	size, calling := 0, []*ssa.Block(nil)
	for _, b := range l.Blocks {
		if size += len(b.Values) + 1; size > maxUnswitchedSize {
			return nil
		}
		if slices.ContainsFunc(b.Values, func(v *ssa.Value) bool { return v.Op.IsCall() }) {
			calling = append(calling, b)
		}
	}
	for _, b := range l.Blocks {
		if b.End.Op == ssa.If && isOutside(l, b.End.Args[0]) && isOutside(l, b.End.Args[1]) && b.Frequency >= l.Header.Frequency/4 &&
			(best == nil || b.Frequency > best.Frequency) && leavesOut(b, calling) {
			best = b
		}
	}
	return best
}

// leavesOut reports whether b has a common way that makes none of the given blocks reachable.
func leavesOut(b *ssa.Block, blocks []*ssa.Block) bool {
	for way, succ := range b.Succs {
		if succ.Frequency >= b.Frequency/4 && !slices.ContainsFunc(blocks, func(left *ssa.Block) bool { return !b.Succs[1-way].Dominates(left) }) {
			return true
		}
	}
	return false
}

// movePinned follows a test of a class out of its loop with the value that stands for an object of that class.
func movePinned(test *ssa.Value, passed, to *ssa.Block) {
	class := test.Args[0].Unguarded()
	if class.Op != ssa.ClassOf || test.Cond != regcode.Eq {
		return
	}
	passed.Values = slices.DeleteFunc(passed.Values, func(v *ssa.Value) bool {
		moves := v.Op == ssa.Pinned && v.Unguarded() == class.Args[0].Unguarded() && v.Is(ssa.Exact) && test.Args[1].IsNumber(int64(v.Class.Word))
		if moves {
			to.Append(v).Args = append(v.Args[:0], class.Args[0].Unguarded())
		}
		return moves
	})
}

func (o *Optimizer) unswitch(b *ssa.Block) {
	l, test := b.Loop, b.End
	preheader, entry := l.Preheader(), l.Preheader().End
	twins := o.duplicate(l)
	versions := [...]func(*ssa.Block) *ssa.Block{func(b *ssa.Block) *ssa.Block { return b }, func(b *ssa.Block) *ssa.Block { return twins[b] }}
	shares := [...]float64{b.Succs[0].Frequency / b.Frequency, b.Succs[1].Frequency / b.Frequency}
	ways := slices.Clone(b.Succs)

	preheader.Succs = preheader.Succs[:0]
	preheader.Finish(o.NewValue(*test, test.Args[0].Unguarded(), test.Args[1].Unguarded()))
	preheader.End.Before = nil
	for way, version := range versions {
		before, header := o.NewBlock(preheader.Frequency*shares[way]), version(l.Header)
		preheader.AddEdge(before)
		before.Finish(o.NewJump(entry.Place))
		before.Succs, header.Preds[0] = append(before.Succs, header), before
		if way == 0 {
			movePinned(test, ways[0], before)
		}
		if entry.Before != nil {
			before.End.Before = entry.Before.Copy()
		}
		for _, original := range l.Blocks {
			if !ways[way].Dominates(original) {
				version(original).Frequency *= shares[way]
			}
		}
		o.JumpOnlyTo(version(b), version(b).Succs[way])
	}
	o.remark(test, "branch", true, "it is made once, ahead of two copies of its loop")
}
