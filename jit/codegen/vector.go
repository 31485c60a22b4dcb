// The code for vectors.

package codegen

import (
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
		at := idiom.UnsafeAddress(a, c.use(args[0]), !v.Is(ssa.InHeap), c.operand(args[1]))
		a.LoadAddress(c.result(v), at)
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
	case ssa.EndVectors:
		a.EndVectors()
	}
}

func (c *Generator) vectorAddress(v *ssa.Value) masm.Mem {
	return masm.Mem{Base: c.use(v.Args[0]), Index: c.use(v.Args[1]), Shift: v.Access.Kind().Shift(), Disp: int32(v.Int)}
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
