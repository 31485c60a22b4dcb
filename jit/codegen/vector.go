// The code for vectors.

package codegen

import (
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

func (c *Generator) vector(v *ssa.Value) {
	a, s := c.asm.(masm.VectorAssembler), masm.Shape{Lane: v.Lane, Lanes: int(v.Lanes)}
	switch args := v.Args; v.Op {
	case ssa.LoadElement:
		at := c.address(v)
		a.VectorLoad(v.Access.Kind(), s, c.result(v), at)
	case ssa.StoreElement:
		src, temp := c.use(args[2]), masm.NoReg
		if v.Access.Kind().Size() < s.Lane.Size() {
			temp = c.free(c.float)
		}
		a.VectorStore(v.Access.Kind(), s, c.address(v), src, temp)
	case ssa.Broadcast:
		src := c.use(args[0])
		a.Broadcast(s, c.result(v), src)
	case ssa.Iota:
		a.Iota(s, c.result(v))
	case ssa.VectorBinary:
		c.lockIfLoaded(args[1])
		left, right := c.use(args[0]), c.operand(args[1])
		a.VectorBinary(v.Operator, s, c.result(v), left, right)
	case ssa.VectorUnary:
		src := c.use(args[0])
		a.VectorUnary(v.Operator, s, c.result(v), src)
	case ssa.VectorConvert:
		src := c.use(args[0])
		a.VectorConvert(v.Access.Kind(), s, c.result(v), src)
	case ssa.VectorSelect:
		left, right, then, otherwise, temp := c.use(args[0]), c.use(args[1]), c.use(args[2]), c.use(args[3]), c.free(c.float)
		a.VectorSelect(v.Cond, s, c.result(v), left, right, then, otherwise, temp)
	case ssa.Reduce:
		src, temp := c.use(args[0]), c.free(c.float)
		a.Reduce(v.Operator, s, c.result(v), src, temp)
	case ssa.EndVectors:
		a.EndVectors()
	}
}
