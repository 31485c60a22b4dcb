// The counting that template code does for the optimizer.

package template

import (
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/unit"
)

func (c *Compiler) counter(index int, field int32) masm.Mem {
	return masm.At(masm.Base, int32(c.profile.Start)+int32(index*regcode.CounterSize)+field)
}

func (c *Compiler) count(index int, field int32) {
	if c.profile != nil {
		c.asm.Increment(c.counter(index, field))
	}
}

// countArrival counts the current instruction, if control may go two ways from it, or came by a switch.
func (c *Compiler) countArrival() {
	if op := c.in.Op; op >= regcode.IfEqI && op <= regcode.IfGeJK || op == regcode.Loop || c.targets[c.index].isCase {
		c.count(c.index, regcode.CounterReached)
	}
	if c.profile != nil && c.code.KeepsHistory(c.index) {
		history := c.counter(c.index, regcode.CounterHeat)
		c.asm.Load(idiom.Bits32, masm.T0, history)
		c.asm.Binary(regcode.Add, masm.Int, masm.T0, masm.T0, masm.R(masm.T0))
		c.asm.Store(idiom.Bits32, history, masm.R(masm.T0))
	}
}

// countPassing counts the current branch as not taken.
func (c *Compiler) countPassing() {
	if c.count(c.index, regcode.CounterPassed); c.code.KeepsHistory(c.index) {
		c.count(c.index, regcode.CounterHeat)
	}
}

// countReceiver counts the class in a register. It overwrites T2.
func (c *Compiler) countReceiver(cache *meta.InlineCache, class masm.Reg) {
	if c.profile == nil || !c.Universe.SpaceOf(c.method.Class).CountReceivers(cache, c.code.PC(c.index)) {
		return
	}
	c.asm.Binary(regcode.Mul, masm.Int, masm.T2, class, masm.K(meta.HashMultiplier))
	c.asm.Binary(regcode.Ushr, masm.Int, masm.T2, masm.T2, masm.K(meta.ReceiverShift))
	at := masm.Mem{Base: masm.Base, Index: masm.T2, Shift: 3, Disp: int32(cache.Receivers)}
	c.asm.Store(idiom.Bits32, at, masm.R(class))
	at.Disp += meta.ReceiverCount
	c.asm.Increment(at)
}

// warm leaves once the current Enter or Loop has run often enough to be optimized.
func (c *Compiler) warm() {
	if c.profile != nil {
		c.count(c.index, regcode.CounterHeat)
		c.asm.Branch(regcode.Gt, masm.Int, masm.M(c.counter(c.index, regcode.CounterHeat)), masm.K(0), c.leave(unit.Hot))
	}
}
