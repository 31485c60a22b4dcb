// Templates for allocation and monitors.

package template

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/masm"
)

func (c *Compiler) object() {
	switch in := c.in; {
	case in.Op == regcode.New && in.X != meta.NoFastAllocation:
		c.allocate(masm.K(in.X), masm.K(in.K), c.leave(SlowPath))
		c.defineNew(c.classOperand())
	case in.Op == regcode.NewArray:
		c.newArray()
	case in.Op == regcode.CheckCast:
		c.checkCast()
	case in.Op == regcode.InstanceOf:
		c.instanceOf()
	case in.Op == regcode.MonitorEnter:
		c.monitorEnter()
	case in.Op == regcode.MonitorExit:
		c.monitorExit()
	default:
		c.execute()
	}
}

func (c *Compiler) classOperand() *class.Class { return c.Universe.ClassAt(meta.ClassWord(c.in.K)) }

// allocate leaves a new object in T0, from a buffer that is already zero. words may be in T1.
func (c *Compiler) allocate(words, class masm.Operand, full masm.Label) {
	a := c.asm
	a.Load(bits64, masm.T0, context(thread.ContextBufferTop))
	a.Binary(regcode.Add, masm.Long, masm.T1, masm.T0, words)
	a.Branch(masm.Above, masm.Long, masm.R(masm.T1), masm.M(context(thread.ContextBufferEnd)), full)
	a.Store(bits64, context(thread.ContextBufferTop), masm.R(masm.T1))
	a.Store(bits32, within(masm.T0, heap.ClassOffset), class)
}

// defineNew takes the object in T0. No other thread may see it before its header.
func (c *Compiler) defineNew(exact *class.Class) {
	c.asm.StoreFence()
	dst := c.destination(masm.Int)
	c.asm.Move(masm.Int, dst, masm.R(masm.T0))
	c.define(binding{reg: dst, kind: masm.Int, facts: nonNull | young, class: exact})
}

func (c *Compiler) newArray() {
	length, words := c.use(c.in.B, masm.Int), masm.T1 // a negative length is too long
	c.asm.LoadAddress(words, masm.Mem{Index: length, Shift: uint8(c.in.X), Disp: heap.ElementsOffset + heap.WordSize - 1})
	c.asm.Binary(regcode.Ushr, masm.Long, words, words, masm.K(heap.WordShift))
	c.allocate(masm.R(words), masm.K(c.in.K), c.leave(SlowPath))
	c.asm.Store(bits32, within(masm.T0, heap.LengthOffset), masm.R(length))
	c.defineNew(c.classOperand())
}

// changeLock swaps the mark of o for one with MarkLocked flipped, provided that the bits in clear are.
func (c *Compiler) changeLock(o masm.Reg, clear int32, failed masm.Label) {
	a, mark := c.asm, within(o, heap.MarkOffset)
	a.Load(bits32, masm.T1, mark)
	a.Binary(regcode.And, masm.Int, masm.T1, masm.T1, masm.K(^clear))
	a.Binary(regcode.Xor, masm.Int, masm.T2, masm.T1, masm.K(heap.MarkLocked))
	a.CompareAndSwap(masm.Int, mark, masm.T1, masm.T2)
	a.Branch(regcode.Ne, masm.Int, masm.R(masm.T0), masm.R(masm.T1), failed)
}

// The two halves of the innermost lock record, from the top of the lock stack.
const (
	lockedObject  = -thread.LockRecordSize
	lockReentered = lockedObject + 4
)

func (c *Compiler) monitorEnter() {
	a, top := c.asm, c.temp()
	o := c.useObject(c.in.B)
	push := a.NewLabel()
	a.Load(bits64, top, context(thread.ContextLockTop))
	a.Branch(regcode.Eq, masm.Long, masm.R(top), masm.M(context(thread.ContextLockEnd)), c.leave(SlowPath))
	a.Binary(regcode.Add, masm.Long, masm.T0, o, masm.K(thread.Reentered))
	a.Branch(regcode.Eq, masm.Int, masm.R(o), masm.M(masm.At(top, lockedObject)), push)
	c.changeLock(o, heap.MarkLocked, c.leave(SlowPath))
	a.Move(masm.Int, masm.T0, masm.R(o))
	a.Bind(push)
	a.Store(bits64, masm.At(top, 0), masm.R(masm.T0))
	c.moveLockTop(top, 1)
}

func (c *Compiler) monitorExit() {
	a, top := c.asm, c.temp()
	o := c.useObject(c.in.B)
	pop := a.NewLabel()
	a.Load(bits64, top, context(thread.ContextLockTop))
	a.Branch(regcode.Ne, masm.Int, masm.R(o), masm.M(masm.At(top, lockedObject)), c.leave(SlowPath))
	a.Branch(regcode.Ne, masm.Int, masm.M(masm.At(top, lockReentered)), masm.K(0), pop)
	c.changeLock(o, heap.MarkContended, c.leave(SlowPath))
	a.Bind(pop)
	c.moveLockTop(top, -1)
}

func (c *Compiler) moveLockTop(top masm.Reg, records int) {
	c.asm.Binary(regcode.Add, masm.Long, top, top, masm.K(records*thread.LockRecordSize))
	c.asm.Store(bits64, context(thread.ContextLockTop), masm.R(top))
}
