// The code for vectors.

package codegen

import (
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

func (c *Generator) vector(v *ssa.Value) {
	a, s := c.asm.(masm.VectorAssembler), v.Shape()
	for _, arg := range v.Args {
		c.lockIfLoaded(arg)
	}
	switch args := v.Args; v.Op {
	case ssa.Pointer:
		base, offset := c.use(args[0]), c.operand(args[1])
		if v.Is(ssa.InHeap) {
			a.LoadAddress(masm.T0, idiom.Within(base, 0))
			a.Binary(regcode.Add, masm.Long, c.result(v), masm.T0, offset)
		} else {
			at := idiom.UnsafeAddress(a, base, true, offset)
			a.LoadAddress(c.result(v), at)
		}
	case ssa.VectorLoad:
		c.vectorLoad(a, v)
	case ssa.VectorStore:
		at, src := c.vectorAddress(v), c.use(args[2])
		if len(args) == 3 {
			a.VectorStore(s, at, src)
			return
		}
		mask, temps := c.use(args[3]), [...]masm.Reg{c.free(c.general), c.free(c.general), c.free(c.general)}
		idiom.StoreLanes(a, s, at, src, mask, c.homeOf(args[2]).address(), temps)
	case ssa.Broadcast:
		if isSplat(v) {
			return
		}
		src := masm.K(args[0].Int)
		if args[0].Op != ssa.Const {
			src = masm.R(c.use(args[0]))
		}
		a.Broadcast(s, c.result(v), src)
	case ssa.Lanewise:
		c.lanewise(a, v)
	case ssa.FirstLane:
		src := c.use(args[0])
		a.FirstLane(v.Kind, c.result(v, src), src)
	case ssa.MaskBits:
		mask := c.use(args[0])
		a.MaskBits(s, c.result(v), mask)
	case ssa.PollMargin:
		dst := c.result(v)
		a.Load(idiom.Bits64, dst, idiom.Context(thread.ContextLimit))
		a.Binary(regcode.Sub, masm.Long, dst, dst, masm.R(masm.FP))
	case ssa.EndVectors:
		a.EndVectors()
	}
}

// isSplat reports whether v is a constant word in every lane. It has no code and no home: it is loaded where a register must have it.
func isSplat(v *ssa.Value) bool {
	return v.Op == ssa.Broadcast && v.Lane == ssa.Long && v.Args[0].Op == ssa.Const
}

func (c *Generator) vectorAddress(v *ssa.Value) masm.Mem {
	base, index, shift := c.use(v.Args[0]), v.Args[1], v.Access.Kind().Shift()
	if isSmall(index) {
		return masm.At(base, int32(v.Int+index.Int<<shift))
	}
	return masm.Mem{Base: base, Index: c.use(index), Shift: shift, Disp: int32(v.Int)}
}

func (c *Generator) vectorLoad(a masm.VectorAssembler, v *ssa.Value) {
	switch at := c.vectorAddress(v); {
	case v.VectorOp == masm.NoVectorOp:
		a.VectorLoad(v.Shape(), c.result(v), at)
	case len(v.Args) == 2:
		a.Lanewise(v.VectorOp, v.Shape(), c.result(v), masm.M(at))
	default:
		left := c.use(v.Args[2])
		a.Lanewise(v.VectorOp, v.Shape(), c.result(v), masm.R(left), masm.M(at))
	}
}

func (c *Generator) lanewise(a masm.VectorAssembler, v *ssa.Value) {
	var operands [3]masm.Operand
	for i, arg := range v.Args {
		if i == 1 && v.VectorOp.TakesMemory() && v.Shape().Bytes() >= masm.BlockBytes && c.values[arg.ID].reg == masm.NoReg {
			operands[i] = c.where(arg)
		} else {
			operands[i] = c.operand(arg)
		}
	}
	a.Lanewise(v.VectorOp, v.Shape(), c.result(v, operands[0].Reg), operands[:len(v.Args)]...)
}
