// Templates for the bodies of natives and intrinsics. Their operands are the method's arguments.

package template

import (
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/unit"
)

func (c *Compiler) intrinsic() {
	switch c.in.Op {
	case regcode.Native:
		c.execute()
	case regcode.GetClass:
		c.getClass()
	case regcode.IdentityHash:
		idiom.ChooseHash(c.asm, c.use(0, masm.Int))
		c.produce(func(dst masm.Reg) { c.asm.Move(masm.Int, dst, masm.R(masm.T0)) })
	case regcode.CurrentThread:
		c.produce(func(dst masm.Reg) { c.asm.Load(idiom.Bits32, dst, idiom.Context(thread.ContextSelf)) })
	case regcode.AllocateInstance:
		c.allocateInstance()
	case regcode.RegisterFinalizer:
		c.registerFinalizer()
	case regcode.Fence:
		idiom.Fence(c.asm, c.in.Access())
	default:
		c.unsafe()
	}
}

func (c *Compiler) getClass() {
	if exact := c.known(0).class; exact != nil {
		c.define(c.rootBinding(exact.Mirror))
		return
	}
	c.asm.Load(idiom.Bits32, masm.T0, idiom.Within(c.use(0, masm.Int), heap.ClassOffset))
	c.asm.Load(idiom.Bits32, masm.T0, idiom.Record(masm.T0, meta.ClassMirror))
	c.produce(func(dst masm.Reg) { c.asm.Load(idiom.Bits32, dst, idiom.Record(masm.T0, 0)) })
}

// allocateInstance is how a method handle, and so a capturing lambda, allocates.
func (c *Compiler) allocateInstance() {
	const mirror = 1
	if root := c.constantRoot(mirror); root != 0 {
		if exact := c.Universe.Reflected(c.Universe.Heap.Root(root)); c.Links.IsReady(exact) {
			c.allocate(masm.K(exact.Record.Words), masm.K(exact.Word), c.leave(unit.SlowPath))
			c.defineNew(exact)
			return
		}
	}
	class := c.temp()
	c.asm.Load(idiom.Bits32, class, idiom.Within(c.useObject(mirror), heap.MirrorClassOffset))
	c.asm.Load(idiom.Bits32, masm.T1, idiom.Record(class, meta.ClassFastWords))
	c.allocate(masm.R(masm.T1), masm.R(class), c.leave(unit.SlowPath))
	c.defineNew(nil)
}

func (c *Compiler) registerFinalizer() {
	if exact := c.known(0).class; exact != nil && !exact.HasFinalizer {
		return
	}
	c.asm.Load(idiom.Bits32, masm.T0, idiom.Within(c.use(0, masm.Int), heap.ClassOffset))
	c.asm.Load(idiom.Bits8, masm.T0, idiom.Record(masm.T0, meta.ClassHasFinalizer))
	c.asm.Branch(regcode.Ne, masm.Int, masm.R(masm.T0), masm.K(0), c.leave(unit.SlowPath))
}

func (c *Compiler) unsafe() {
	a, access := c.asm, c.in.Access()
	kind := access.Kind()
	switch c.in.Op {
	case regcode.UnsafeGet:
		at := c.unsafeAddress()
		c.produce(func(dst masm.Reg) {
			if a.Load(access, dst, at); kind == classfile.Boolean {
				a.Select(regcode.Eq, masm.Int, dst, masm.K(0), masm.Int, dst, masm.K(0), masm.K(1))
			}
		})
	case regcode.UnsafePut:
		value := c.toStore(regcode.UnsafeValue, kind)
		c.put(access, c.unsafeAddress(), value)
		c.markUnsafeCard(kind)
	default:
		expected, replacement := c.use(regcode.UnsafeValue, kind), c.use(regcode.UnsafeValue+regcode.Slot(kind.Slots()), kind)
		found := c.temp()
		a.CompareAndSwap(masm.KindOf(kind), c.unsafeAddress(), expected, replacement)
		a.Move(masm.KindOf(kind), found, masm.R(masm.T0))
		c.markUnsafeCard(kind)
		c.produce(func(dst masm.Reg) {
			if c.in.Op == regcode.UnsafeCompareAndSet {
				a.Select(regcode.Eq, masm.KindOf(kind), found, masm.R(expected), masm.Int, dst, masm.K(1), masm.K(0))
			} else {
				a.Move(masm.KindOf(kind), dst, masm.R(found))
			}
		})
	}
}

func (c *Compiler) unsafeAddress() masm.Mem {
	offset, base := c.operand(regcode.UnsafeOffset, masm.Long), c.use(regcode.UnsafeBase, masm.Int)
	return idiom.UnsafeAddress(c.asm, base, c.known(regcode.UnsafeBase).facts&nonNull == 0, offset)
}

// markUnsafeCard follows a store to the address in T1.
func (c *Compiler) markUnsafeCard(kind classfile.Kind) {
	if kind == classfile.Reference {
		idiom.MarkUnsafeCard(c.asm, c.use(regcode.UnsafeBase, masm.Int), masm.At(masm.T1, 0))
	}
}
