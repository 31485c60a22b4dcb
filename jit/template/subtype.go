// Templates for type checks.

package template

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/unit"
)

func (c *Compiler) testSubtype(o masm.Reg, want *class.Class, yes, no masm.Label) {
	idiom.TestSubtype(c.asm, o, want, yes, no, func() masm.Label { return c.leave(unit.SlowPath) })
}

func (c *Compiler) skipIfNull(s regcode.Slot, r masm.Reg, to masm.Label) {
	if b := c.known(s); !b.is(nonNull) {
		c.asm.Branch(regcode.Eq, masm.Int, masm.R(r), masm.K(0), to)
	}
}

func (c *Compiler) checkCast() {
	want := c.classOperand()
	if b := c.known(c.in.B); b.is(isNumber) || b.class != nil && b.class.IsSubtypeOf(want) {
		return
	} else if b.class != nil { // what follows would fold the fields of a constant by the wrong class
		c.leaveNow(unit.SlowPath)
		return
	}
	o, done := c.use(c.in.B, masm.Int), c.asm.NewLabel()
	c.skipIfNull(c.in.B, o, done)
	c.testSubtype(o, want, done, c.leave(unit.SlowPath))
	c.asm.Bind(done)
}

func (c *Compiler) instanceOf() {
	want := c.classOperand()
	if b := c.known(c.in.B); b.class != nil {
		c.defineNumber(heap.BoolValue(b.class.IsSubtypeOf(want)).Long())
		return
	}
	a, o, result := c.asm, c.use(c.in.B, masm.Int), c.temp()
	yes, done := a.NewLabel(), a.NewLabel()
	a.Move(masm.Int, result, masm.K(0))
	c.skipIfNull(c.in.B, o, done)
	c.testSubtype(o, want, yes, done)
	a.Bind(yes)
	a.Move(masm.Int, result, masm.K(1))
	a.Bind(done)
	c.produce(func(dst masm.Reg) { a.Move(masm.Int, dst, masm.R(result)) })
}

// testNeverLinked is a type check that has seen only null, which needs no class.
func (c *Compiler) testNeverLinked() {
	o := c.use(c.in.B, masm.Int)
	c.asm.Branch(regcode.Ne, masm.Int, masm.R(o), masm.K(0), c.leave(unit.Unlinked))
	if c.in.Op == regcode.LinkInstanceOf {
		c.defineNumber(0)
	}
}
