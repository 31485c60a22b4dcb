// Templates for allocation and monitors.

package template

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/unit"
)

func (c *Compiler) object() {
	switch in := c.in; {
	case in.Op == regcode.New && in.X != meta.NoFastAllocation:
		c.allocate(masm.K(in.X), masm.K(in.K), c.leave(unit.SlowPath))
		c.defineNew(c.classOperand())
	case in.Op == regcode.NewArray:
		c.newArray()
	case in.Op == regcode.CheckCast:
		c.checkCast()
	case in.Op == regcode.InstanceOf:
		c.instanceOf()
	case in.Op == regcode.MonitorEnter:
		idiom.Lock(c.asm, c.useObject(in.B), c.temp(), c.leave(unit.SlowPath))
	case in.Op == regcode.MonitorExit:
		idiom.Unlock(c.asm, c.useObject(in.B), c.temp(), c.leave(unit.SlowPath))
	default:
		c.execute()
	}
}

func (c *Compiler) classOperand() *class.Class { return c.Universe.ClassAt(meta.ClassWord(c.in.K)) }

// allocate leaves a new object in T0. words may be in T1.
func (c *Compiler) allocate(words, class masm.Operand, full masm.Label) {
	idiom.Bump(c.asm, words, masm.T1, full)
	c.asm.Store(idiom.Bits32, idiom.Within(masm.T0, heap.ClassOffset), class)
}

// defineNew takes the object in T0. No other thread may see it before its header.
func (c *Compiler) defineNew(exact *class.Class) {
	c.asm.StoreFence()
	dst := c.destination(masm.Int)
	c.asm.Move(masm.Int, dst, masm.R(masm.T0))
	c.define(binding{reg: dst, kind: masm.Int, facts: nonNull | young, class: exact})
}

func (c *Compiler) newArray() {
	length, words := c.use(c.in.B, masm.Int), masm.T1
	idiom.ArrayWords(c.asm, words, length, uint8(c.in.X))
	c.allocate(masm.R(words), masm.K(c.in.K), c.leave(unit.SlowPath))
	c.asm.Store(idiom.Bits32, idiom.Within(masm.T0, heap.LengthOffset), masm.R(length))
	c.defineNew(c.classOperand())
}
