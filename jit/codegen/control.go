// The ends of blocks.

package codegen

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// A test is a comparison whose operands are in place.
type test struct {
	cond        masm.Cond
	kind        masm.Kind
	left, right masm.Operand
}

// compare readies the comparison of an If, a Guard or a Select.
func (c *Generator) compare(v *ssa.Value) test {
	a, b, cond := v.Args[0], v.Args[1], v.Cond
	if ssa.IsFloat(a.Kind) {
		return test{cond, a.Kind, masm.R(c.use(a)), masm.R(c.use(b))}
	}
	if a.IsConstant() && !b.IsConstant() || b == c.fused.load {
		a, b, cond = b, a, ssa.Mirror(cond)
	}
	if a == c.fused.load {
		return test{cond, machineKind(a.Kind), c.where(a), c.operand(b)}
	}
	if cond >= masm.NoBits {
		return test{cond, machineKind(a.Kind), masm.R(c.use(a)), c.operand(b)}
	}
	c.lockIfLoaded(b)
	return test{cond, machineKind(a.Kind), masm.R(c.use(a)), c.operandOrMemory(b)}
}

func (c *Generator) lockIfLoaded(v *ssa.Value) { c.locked = c.locked.With(c.values[v.ID].reg) }

func (c *Generator) branch(t test, holds bool, to masm.Label) {
	if !holds {
		t.cond = masm.Not(t.cond, t.kind)
	}
	c.asm.Branch(t.cond, t.kind, t.left, t.right, to)
}

// destination returns the first block with any code that going to b leads to.
func (c *Generator) destination(b *ssa.Block) *ssa.Block {
	for !c.rehearsing && c.blocks[b.ID].empty {
		b = b.Succs[0]
	}
	return b
}

func (c *Generator) label(b *ssa.Block) masm.Label { return c.blocks[c.destination(b).ID].label }

func (c *Generator) jump(b *ssa.Block) {
	if c.destination(b) != c.next {
		c.asm.Jump(c.label(b))
	}
}

// fork goes one of the two ways from the current block. Unless one of them follows, the likelier gets the branch.
func (c *Generator) fork(then, otherwise *ssa.Block, t test) {
	holds := true
	if c.destination(then) == c.next || c.destination(otherwise) != c.next && otherwise.Frequency > then.Frequency {
		then, otherwise, holds = otherwise, then, false
	}
	c.branch(t, holds, c.label(then))
	c.jump(otherwise)
}

// lowerEnd emits the end of b, unless that is a Jump.
func (c *Generator) lowerEnd(b *ssa.Block) {
	switch end := b.End; end.Op {
	case ssa.If:
		if end != c.decided {
			c.fork(b.Succs[0], b.Succs[1], c.compare(end))
		}
	case ssa.Switch:
		cases := make([]idiom.Case, len(b.Cases))
		for i, entry := range b.Cases {
			cases[i] = idiom.Case{Key: entry.Key, Label: c.label(b.Succs[entry.Succ])}
		}
		idiom.Switch(c.asm, c.use(end.Args[0]), cases, c.label(b.Succs[0]))
	case ssa.Return:
		for _, result := range end.Args {
			idiom.SetResult(c.asm, machineKind(result.Kind), c.where(result))
		}
		c.moveStack(c.unit.Spills)
		c.asm.Return()
	case ssa.Throw:
		c.throw(end)
	case ssa.Trap:
		c.asm.Jump(c.trap(end))
	}
}

// The limits on the copies of a header: its values, and the cases of all the copies.
const maxRepeatedValues, maxRepeatedCases = 6, 8192

// isRepeated reports whether back edges have a copy of the header rather than jump to it. That saves a jump on each
// trip, and gives each case of an interpreter's loop its own dispatch. The same registers on entry give the same code.
func isRepeated(header *ssa.Block) bool {
	return len(header.Succs) > 1 && len(header.Values) <= maxRepeatedValues && len(header.Cases)*len(header.Preds) <= maxRepeatedCases &&
		!slices.ContainsFunc(header.Values, func(v *ssa.Value) bool { return v.Op.Has(ssa.Safepoint) })
}

func (c *Generator) lowerJump(b *ssa.Block, start int) {
	to := b.Succs[0]
	info := &c.blocks[to.ID]
	switch {
	case info.entry != nil:
	case to.IsHeader() && !to.Loop.SeldomRepeats():
		info.entry = c.planLoop(to.Loop)
	default:
		info.entry = c.planMerge(to)
	}
	switch c.conform(to); {
	case isBackEdge(b, to) && isRepeated(to) && (len(to.Values) == 0 || c.blocks[b.ID].cold == info.cold):
		c.emitValues(to)
		c.lowerEnd(to)
	case c.rehearsing:
		followsFork := len(b.Preds) == 1 && len(b.Preds[0].Succs) > 1 // so that no loop is empty all round
		c.blocks[b.ID].empty = c.asm.Size() == start && b.Index > 0 && (followsFork || !isBackEdge(b, to))
	case !c.blocks[b.ID].empty:
		c.jump(to)
	}
}

// throw jumps to the stub rather than call it, so that the processor still predicts the return to a caller that catches.
func (c *Generator) throw(v *ssa.Value) {
	if c.store(ssa.Ref, idiom.Context(thread.ContextCaught), c.where(v.Args[0])); v.Deopt != nil {
		c.asm.Jump(c.trap(v))
		return
	}
	c.moveStack(c.unit.Spills)
	c.asm.LoadAddress(masm.T0, masm.At(masm.Base, int32(c.Stubs.Throw)))
	c.asm.JumpTo(masm.T0)
}
