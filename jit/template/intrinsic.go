// Templates for the bodies of natives and intrinsics. Their operands are the method's arguments.

package template

import (
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/masm"
)

func (c *Compiler) intrinsic() {
	switch c.in.Op {
	case regcode.Native:
		c.execute()
	case regcode.GetClass:
		c.getClass()
	case regcode.IdentityHash:
		c.orNative(c.identityHash)
	case regcode.CurrentThread:
		c.produce(func(dst masm.Reg) { c.asm.Load(bits32, dst, context(thread.ContextSelf)) })
	case regcode.AllocateInstance:
		c.allocateInstance()
	case regcode.ArrayCopy:
		c.orNative(c.arrayCopy)
	case regcode.Fence:
		if ordering := c.in.Access(); ordering == 0 {
			c.asm.StoreFence()
		} else {
			c.asm.Fence(ordering&regcode.Volatile != 0)
		}
	default:
		c.unsafe()
	}
}

// orNative emits a fast path that works on slots, and gives up often enough that leaving would cost too much.
// The fast path jumps to done when it succeeds.
func (c *Compiler) orNative(fast func(done masm.Label)) {
	done := c.asm.NewLabel()
	c.flushAndForget()
	fast(done)
	c.execute()
	c.asm.Bind(done)
}

func (c *Compiler) getClass() {
	if exact := c.known(0).class; exact != nil {
		c.define(c.rootBinding(exact.Mirror))
		return
	}
	c.asm.Load(bits32, masm.T0, within(c.use(0, masm.Int), heap.ClassOffset))
	c.asm.Load(bits32, masm.T0, record(masm.T0, meta.ClassMirror))
	c.produce(func(dst masm.Reg) { c.asm.Load(bits32, dst, record(masm.T0, 0)) })
}

// identityHash leaves it to the native to choose a hash, and to deal with null, whose mark reads as zero.
func (c *Compiler) identityHash(done masm.Label) {
	a, none := c.asm, c.asm.NewLabel()
	a.Load(bits32, masm.T0, c.home(c.base))
	a.Load(bits32, masm.T0, within(masm.T0, heap.MarkOffset))
	a.Binary(regcode.Ushr, masm.Int, masm.T0, masm.T0, masm.K(heap.MarkHashShift))
	a.Branch(regcode.Eq, masm.Int, masm.R(masm.T0), masm.K(0), none)
	a.Store(bits32, c.home(c.base), masm.R(masm.T0))
	a.Jump(done)
	a.Bind(none)
}

func (c *Compiler) arrayCopy(done masm.Label) {
	c.asm.LoadAddress(masm.T0, c.home(c.base))
	c.asm.CallStub(c.Stubs.ArrayCopy)
	c.asm.Branch(regcode.Ne, masm.Int, masm.R(masm.T0), masm.K(0), done)
}

// allocateInstance is how a method handle, and so a capturing lambda, allocates.
func (c *Compiler) allocateInstance() {
	const mirror = 1
	if o := c.constantObject(mirror); o != heap.Null {
		if exact := c.Universe.Reflected(o); exact.Record.FastWords != meta.NoFastAllocation {
			c.allocate(masm.K(exact.Record.Words), masm.K(exact.Word), c.leave(SlowPath))
			c.defineNew(exact)
			return
		}
	}
	class := c.temp()
	c.asm.Load(bits32, class, within(c.useObject(mirror), heap.MirrorClassOffset))
	c.asm.Load(bits32, masm.T1, record(class, meta.ClassFastWords))
	c.allocate(masm.R(masm.T1), masm.R(class), c.leave(SlowPath))
	c.defineNew(nil)
}

// unsafeAddress puts in T1 the address that an accessor of Unsafe means. With a null base, its offset is absolute.
func (c *Compiler) unsafeAddress() masm.Mem {
	a, done := c.asm, c.asm.NewLabel()
	offset := c.operand(regcode.UnsafeOffset, masm.Long)
	base := c.use(regcode.UnsafeBase, masm.Int)
	a.Move(masm.Long, masm.T1, masm.K(0))
	c.skipIfNull(regcode.UnsafeBase, base, done)
	a.LoadAddress(masm.T1, within(base, 0))
	a.Bind(done)
	a.Binary(regcode.Add, masm.Long, masm.T1, masm.T1, offset)
	return masm.At(masm.T1, 0)
}

func (c *Compiler) unsafe() {
	a, access := c.asm, c.in.Access()
	kind := access.Kind()
	switch c.in.Op {
	case regcode.UnsafeGet:
		at := c.unsafeAddress()
		c.produce(func(dst masm.Reg) {
			if a.Load(access, dst, at); kind == classfile.Boolean {
				c.isEqual(dst, masm.Int, masm.R(dst), masm.K(0), 0)
			}
		})
	case regcode.UnsafePut:
		value := c.toStore(regcode.UnsafeValue, kind)
		c.put(access, c.unsafeAddress(), value)
		c.markUnsafeCard(kind)
	default:
		expected, replacement := c.use(regcode.UnsafeValue, kind), c.use(regcode.UnsafeValue+regcode.Slot(kind.Slots()), kind)
		found := c.temp()
		a.CompareAndSwap(inRegister(kind), c.unsafeAddress(), expected, replacement)
		a.Move(inRegister(kind), found, masm.R(masm.T0))
		c.markUnsafeCard(kind)
		c.produce(func(dst masm.Reg) {
			if c.in.Op == regcode.UnsafeCompareAndSet {
				c.isEqual(dst, inRegister(kind), masm.R(found), masm.R(expected), 1)
			} else {
				a.Move(inRegister(kind), dst, masm.R(found))
			}
		})
	}
}

// isEqual sets dst to ifEqual if left equals right, and to the other boolean if not.
func (c *Compiler) isEqual(dst masm.Reg, kind masm.Kind, left, right masm.Operand, ifEqual int32) {
	a, done := c.asm, c.asm.NewLabel()
	a.Move(masm.Int, masm.T0, masm.K(ifEqual))
	a.Branch(regcode.Eq, kind, left, right, done)
	a.Move(masm.Int, masm.T0, masm.K(ifEqual^1))
	a.Bind(done)
	a.Move(masm.Int, dst, masm.R(masm.T0))
}

// markUnsafeCard follows a store to the address in T1.
func (c *Compiler) markUnsafeCard(kind classfile.Kind) {
	if kind != classfile.Reference {
		return
	}
	done := c.asm.NewLabel()
	c.skipIfNull(regcode.UnsafeBase, c.use(regcode.UnsafeBase, masm.Int), done)
	c.asm.Binary(regcode.Sub, masm.Long, masm.T0, masm.T1, masm.R(masm.Base))
	c.markCard()
	c.asm.Bind(done)
}
