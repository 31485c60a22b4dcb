// Turning a branch that is hard to predict, and that only chooses between values, into selects.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/ssa"
)

const (
	// A branch that goes one way less often than this is predicted well enough.
	minBalance = 0.08
	// These bound the work, in both arms and the selects, that is worth a branch: one that follows a pattern,
	// one whose history is not known, and one that is mispredicted often.
	maxDespitePattern, maxUnknown, maxSpeculated = 2, 6, 16
)

func convertBranches(o *Optimizer) {
	converted := false
	for _, b := range slices.Backward(o.Blocks) {
		if b.End.Op == ssa.If && isWorthSelecting(b) {
			o.convertBranch(b)
			converted = true
		}
	}
	if converted {
		o.Analyze()
		removeNeedlessPhis(o)
	}
	mergeBlocks(o)
}

func isDiamond(b *ssa.Block) bool {
	then, otherwise := b.Succs[0], b.Succs[1]
	return then.End.Op == ssa.Jump && otherwise.End.Op == ssa.Jump && then.Succs[0] == otherwise.Succs[0] && !then.Succs[0].IsHeader()
}

// selectsFor returns how many would replace the branch of a diamond, if any can.
func selectsFor(b *ssa.Block) (count int, can bool) {
	join := b.Succs[0].Succs[0]
	i, j := slices.Index(join.Preds, b.Succs[0]), slices.Index(join.Preds, b.Succs[1])
	for _, phi := range join.Phis {
		if phi.Args[i] != phi.Args[j] {
			// Choosing the next object to load from would make every load wait for the one before.
			if count++; ssa.IsFloat(phi.Kind) || phi.Kind == ssa.Ref && !isOnlyStored(phi) {
				return 0, false
			}
		}
	}
	return count, !ssa.IsFloat(b.End.Args[0].Kind) || b.End.Cond > regcode.Ne
}

func isOnlyStored(phi *ssa.Value) bool {
	return len(phi.Block.Values) > 0 && phi.Block.Values[0].Op.Has(ssa.Writes) && phi.Block.Values[0].LastArg() == phi
}

func isCheap(v *ssa.Value) bool {
	return v.Op >= ssa.Binary && v.Op <= ssa.Select && v.Operator != regcode.Div && !v.Divides() && v.Operator != regcode.Sqrt
}

func isBalanced(b *ssa.Block) bool {
	return min(b.Succs[0].Frequency, b.Succs[1].Frequency) >= minBalance*b.Frequency
}

func isWorthSelecting(b *ssa.Block) bool {
	then, otherwise := b.Succs[0], b.Succs[1]
	if !isDiamond(b) || !isBalanced(b) || b.End.Is(ssa.StaysBranch) {
		return false
	}
	budget, work := maxUnknown, slices.Concat(then.Values, otherwise.Values)
	if b.End.Is(ssa.Erratic) {
		budget = maxSpeculated
	} else if b.End.Is(ssa.Patterned) {
		budget = maxDespitePattern
	}
	selects, can := selectsFor(b)
	return can && selects+len(work) <= budget && !slices.ContainsFunc(work, func(v *ssa.Value) bool { return !isCheap(v) })
}

func (o *Optimizer) convertBranch(b *ssa.Block) {
	test, then, otherwise := b.End, b.Succs[0], b.Succs[1]
	for _, v := range slices.Concat(then.Values, otherwise.Values) {
		b.Append(v)
	}
	then.Values, otherwise.Values = nil, nil
	o.Block, o.Place = b, test.Place
	join := then.Succs[0]
	i, j := slices.Index(join.Preds, then), slices.Index(join.Preds, otherwise)
	for _, phi := range join.Phis {
		phi.Args[i] = o.Pick(test.Cond, test.Args[0], test.Args[1], phi.Args[i], phi.Args[j])
	}
	o.remark(test, "branch", true, "it goes both ways, and only chooses a value")
	o.JumpOnlyTo(b, then)
	then.Frequency = b.Frequency
}

// mergeBlocks joins each block that has only one way in, by a jump, to the block before.
func mergeBlocks(o *Optimizer) {
	merged := false
	for _, b := range o.Blocks {
		for b.End != nil && b.End.Op == ssa.Jump && len(b.Succs[0].Preds) == 1 {
			next := b.Succs[0]
			for _, v := range next.Values {
				b.Append(v)
			}
			b.Succs, b.Cases, b.Narrows = append(b.Succs[:0], next.Succs...), next.Cases, b.Narrows || next.Narrows
			b.Finish(next.End)
			for _, succ := range b.Succs {
				succ.Preds[slices.Index(succ.Preds, next)] = b
			}
			next.End, next.Succs, merged = nil, nil, true
		}
	}
	if merged {
		o.Analyze()
	}
}
