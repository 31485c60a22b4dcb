// Values that need no register because only the next one uses them: a load becomes a memory operand, and a type test a branch.

package codegen

import (
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// A fusedLoad has emitted no code. The registers of its address are locked until its user has.
type fusedLoad struct {
	load *ssa.Value
	at   masm.Mem
}

func (f fusedLoad) registers() masm.RegSet { return masm.RegSet(0).With(f.at.Base).With(f.at.Index) }

// isFusible reports whether v is a plain load that nothing but next needs, and next can take it from memory.
func (c *Generator) isFusible(v, next *ssa.Value) bool {
	isWhole := (v.Op == ssa.Load || v.Op == ssa.LoadElement) && v.Access == regcode.Access(v.Kind)
	return (isWhole || v.Op == ssa.Length || v.Op == ssa.ClassOf) && takesMemory(next, v) && c.endsInNext(v)
}

// endsInNext reports whether v, the current value, is an argument of the next one, and is needed for nothing else.
func (c *Generator) endsInNext(v *ssa.Value) bool {
	for n := len(c.deaths) - 1; n >= 0 && c.deaths[n].position <= c.position+1; n-- {
		if d := c.deaths[n]; d.value == v {
			return d.asArg && len(c.values[v.ID].uses) == 1
		}
	}
	return false
}

func takesMemory(user, operand *ssa.Value) bool {
	switch user.Op {
	case ssa.Guard, ssa.If:
		return !ssa.IsFloat(operand.Kind) && user.Cond < masm.NoBits
	case ssa.Binary:
		switch user.Operator {
		case regcode.Add, regcode.Mul, regcode.And, regcode.Or, regcode.Xor, regcode.MulHigh:
			return !user.Args[1].IsConstant()
		case regcode.Sub:
			return user.Args[1] == operand
		case regcode.Div:
			return user.Args[1] == operand && ssa.IsFloat(operand.Kind)
		}
	}
	return false
}

func (c *Generator) fuse(v, next *ssa.Value) {
	f, access := fusedLoad{load: v}, masm.Plain(machineKind(v.Kind))
	switch v.Op {
	case ssa.Length:
		f.at = idiom.Within(c.use(v.Args[0]), heap.LengthOffset)
	case ssa.ClassOf:
		f.at = idiom.Within(c.use(v.Args[0]), heap.ClassOffset)
	default:
		f.at = c.address(v)
	}
	if clobbered := c.clobbers(next); clobbered != 0 && f.registers()&clobbered.With(masm.T0) != 0 {
		c.asm.Load(access, c.result(v), f.at)
	} else {
		c.fused = f
	}
}

// decidesBranch reports whether v is a type test that serves only to choose where next goes.
func (c *Generator) decidesBranch(v, next *ssa.Value) bool {
	return v.Op == ssa.InstanceOf && next.Op == ssa.If && next.Cond <= regcode.Ne && next.Args[0] == v && next.Args[1].IsNumber(0) && c.endsInNext(v)
}

// branchOnType emits both v and the end of its block.
func (c *Generator) branchOnType(v *ssa.Value) {
	o, yes, no := c.use(v.Args[0]), c.block.Succs[0], c.block.Succs[1]
	if c.block.End.Cond == regcode.Eq {
		yes, no = no, yes
	}
	c.decided = c.block.End
	if !idiom.NeedsTable(v.Class) { // which null fails, having no class
		class := idiom.ClassTested(c.asm, o, v.Class)
		c.fork(yes, no, test{regcode.Eq, masm.Int, masm.M(class), masm.K(v.Class.Word)})
		return
	}
	c.testVerdict(v, o)
	c.fork(yes, no, test{regcode.Ne, masm.Int, masm.R(masm.T0), masm.K(0)})
}
