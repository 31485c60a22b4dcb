// Templates for moves and arithmetic.

package template

import (
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/unit"
)

// value returns the binding of a slot, once it is a constant or in a register.
func (c *Compiler) value(s regcode.Slot, kind classfile.Kind) binding {
	if b := c.known(s); b.is(isConstant) && b.reg == masm.NoReg {
		b.kind = masm.KindOf(kind)
		return b
	}
	c.use(s, kind)
	return c.known(s)
}

func (c *Compiler) move() {
	switch in, kind := c.in, masm.KindOf(c.kind()); in.Op {
	case regcode.Const32:
		c.defineNumber(int64(in.K))
	case regcode.Const64:
		c.defineNumber(in.Wide())
	case regcode.LoadRoot:
		c.define(c.rootBinding(heap.Root(in.K)))
	default:
		// The copy shares its source's register, unless the loop wants it in another.
		b := c.value(in.B, kind)
		if b.reg != masm.NoReg && c.isPinned(c.slotOf(in.A), 0) {
			from := b.reg
			b.reg = c.destination(kind)
			c.asm.Move(kind, b.reg, masm.R(from))
		}
		c.define(b)
	}
}

func (c *Compiler) defineNumber(bits int64) {
	c.define(binding{kind: c.kind(), facts: isNumber, bits: bits})
}

func (c *Compiler) arithmetic() {
	in, info := c.in, c.in.Op.Info()
	operator, kind := info.Operator, info.Type
	if !c.asm.Supports(operator, kind) {
		c.execute()
		return
	}
	if info.Form.Has(regcode.UsesC | regcode.Immediate) {
		c.binary(operator, kind)
		return
	}
	src := c.use(in.B, kind)
	c.produce(func(dst masm.Reg) {
		if operator == regcode.Convert {
			c.asm.Convert(kind, in.Op.ConvertsTo(), dst, src)
		} else {
			c.asm.Unary(operator, kind, dst, src)
		}
	})
}

func (c *Compiler) binary(operator regcode.Operator, kind masm.Kind) {
	in, right := c.in, masm.K(c.in.K)
	shifts := operator >= regcode.Shl && operator <= regcode.Ushr
	divides := (operator == regcode.Div || operator == regcode.Rem) && !masm.IsFloat(kind)
	switch {
	case in.HasWideImmediate():
		right = masm.K(in.Wide())
	case in.Op.Info().Form.Has(regcode.Immediate):
	case shifts:
		right = c.operand(in.C, masm.Int)
		right.Bits &= int64(kind.Size()*8 - 1)
	case operator == regcode.Min || operator == regcode.Max:
		right = masm.R(c.use(in.C, kind))
	default:
		right = c.operand(in.C, kind)
	}
	byMagic := divides && right.Class == masm.Constant && right.Bits > 1
	if divides && right.Class == masm.Constant && right.Bits == 0 {
		c.leaveNow(unit.SlowPath)
		return
	}
	left := c.use(in.B, kind)
	if divides && right.Class == masm.Register {
		c.asm.Branch(regcode.Eq, kind, right, masm.K(0), c.leave(unit.SlowPath))
	}
	c.produce(func(dst masm.Reg) {
		if byMagic {
			idiom.Divide(c.asm, operator, kind, dst, left, right.Bits, false)
		} else {
			c.asm.Binary(operator, kind, dst, left, right)
		}
	})
}
