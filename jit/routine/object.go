// Cloning, and the questions that reflection is asked by the million.

package routine

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
)

// reflected replaces a java.lang.Class with the class that it stands for. That of null is zero, whose record is all zeros.
func (c *coder) reflected(r masm.Reg) { c.load(r, idiom.Within(r, heap.MirrorClassOffset)) }

// arrayWords computes the size of an array of the given class and length. It overwrites the temporaries.
func (c *coder) arrayWords(dst, class, length masm.Reg) {
	c.Load(idiom.Bits8, dst, idiom.Record(class, meta.ClassElementShift))
	c.Binary(regcode.Shl, masm.Long, dst, length, masm.R(dst))
	c.add(dst, dst, masm.K(heap.ElementsOffset+heap.WordSize-1))
	c.right(dst, dst, heap.WordShift)
}

// allocate leaves a new object in T0.
func (c *coder) allocate(class masm.Operand, words masm.Reg) {
	c.Allocates = true
	idiom.Bump(c, masm.R(words), t1, c.refusal())
	c.Store(idiom.Bits32, idiom.Within(t0, heap.ClassOffset), class)
}

// arrayOf returns the class of arrays of a primitive, which must exist.
func (c *coder) arrayOf(kind masm.Kind) *class.Class {
	return c.u.ClassAt(c.u.Primitive(kind).Record.Array)
}

// allocateArray makes dst, which is not length, a new array.
func (c *coder) allocateArray(dst masm.Reg, array *class.Class, length masm.Reg) {
	idiom.ArrayWords(c, dst, length, array.Record.ElementShift)
	c.allocate(masm.K(array.Word), dst)
	c.Store(idiom.Bits32, idiom.Within(t0, heap.LengthOffset), masm.R(length))
	c.StoreFence()
	c.set(dst, masm.R(t0))
}

// publish returns a new object, which no other thread may see before its header.
func (c *coder) publish(o masm.Reg) {
	c.StoreFence()
	c.finish(masm.R(o))
}

// newArray is Array.newArray, for an array class that exists already.
func newArray(c *coder) {
	class, length, words := c.arg(0), c.arg(1), c.temp()
	c.reflected(class)
	c.Load(idiom.Bits32|regcode.Volatile, class, idiom.Record(class, meta.ClassArray))
	c.refuseIf(class, regcode.Eq, masm.K(0))
	c.arrayWords(words, class, length)
	c.allocate(masm.R(class), words)
	c.Store(idiom.Bits32, idiom.Within(t0, heap.LengthOffset), masm.R(length))
	c.publish(t0)
}

// clone is Object.clone. The copy is young, so it needs no card marks.
func clone(c *coder) {
	from, to, size, twin := c.arg(0), c.temp(), c.temp(), c.temp()
	if c.known != nil {
		c.length(size, from)
		idiom.ArrayWords(c, size, size, c.known.Record.ElementShift)
		c.allocate(masm.K(c.known.Word), size)
	} else {
		class := twin
		c.load(class, idiom.Within(from, heap.ClassOffset))
		c.load(size, idiom.Record(class, meta.ClassCloneWords))
		c.Load(idiom.Bits8, t0, idiom.Record(class, meta.ClassShape))
		c.when(t0, regcode.Ge, masm.K(int(meta.PrimitiveArray)), func() {
			c.length(to, from)
			c.arrayWords(size, class, to)
		})
		c.allocate(masm.R(class), size)
	}
	c.set(twin, masm.R(t0))
	c.LoadAddress(to, idiom.Within(twin, heap.HeaderSize))
	c.LoadAddress(from, idiom.Within(from, heap.HeaderSize))
	c.LoadAddress(size, masm.Mem{Index: size, Shift: heap.WordShift, Disp: -heap.HeaderSize})
	c.move(to, from, size, 0, func() { c.publish(twin) })
}

// copyOf is Arrays.copyOf, for references.
func copyOf(c *coder) {
	original, length, count := c.array(0), c.arg(1), c.temp()
	c.length(count, original)
	c.newCopy(original, length, count)
}

// copyOfRange is Arrays.copyOfRange, for references.
func copyOfRange(c *coder) {
	original, from, length, count := c.array(0), c.arg(1), c.arg(2), c.temp()
	c.length(count, original)
	c.refuseIf(from, masm.Above, masm.R(count))
	c.Branch(regcode.Gt, masm.Int, masm.R(from), masm.R(length), c.refusal())
	c.sub(length, length, masm.R(from))
	c.sub(count, count, masm.R(from))
	c.newCopy(original, length, count, from)
}

// newCopy returns a new array like original, with as many as fit of the count elements from index on.
// They need no checks, since it has the same class, and no card marks, since it is young.
func (c *coder) newCopy(original, length, count masm.Reg, index ...masm.Reg) {
	const element = classfile.Reference
	twin, to := c.temp(), length
	c.load(twin, idiom.Within(original, heap.ClassOffset))
	idiom.ArrayWords(c, t1, length, element.Shift())
	c.allocate(masm.R(twin), t1)
	c.set(twin, masm.R(t0))
	c.Store(idiom.Bits32, idiom.Within(twin, heap.LengthOffset), masm.R(length))
	c.Binary(regcode.Min, masm.Int, count, count, masm.R(length))
	c.left(count, count, element.Shift())
	c.elements(to, twin)
	c.move(to, c.open(original, element, index...).start, count, 0, func() { c.publish(twin) })
}

// isAssignable is Class.isAssignableFrom.
func isAssignable(c *coder) {
	super, class := c.arg(0), c.arg(1)
	c.reflected(super)
	c.reflected(class)
	c.when(class, regcode.Eq, masm.R(super), func() { c.finish(masm.K(1)) })
	c.refuseIf(class, regcode.Eq, masm.K(0))
	c.load(t1, idiom.Record(super, meta.ClassDisplayOffset))
	c.when(t1, regcode.Ne, masm.K(0), func() {
		c.add(t1, t1, masm.R(class))
		c.Select(regcode.Eq, masm.Int, super, masm.M(idiom.Record(t1, 0)), masm.Int, class, masm.K(1), masm.K(0))
		c.finish(masm.R(class))
	})
	c.set(t0, masm.R(class))
	idiom.LookUp(c, masm.R(super), c.refusal())
	c.and(t0, t0, masm.K(meta.IsSubtype))
	c.Return()
}

// accessFlags is Reflection.getClassAccessFlags, which each new copy of a member asks at its first use.
func accessFlags(c *coder) {
	c.reflected(c.arg(0))
	c.Load(masm.Plain(classfile.Char), t0, idiom.Record(c.arg(0), meta.ClassFlags))
	c.Return()
}

// getLength is Array.getLength.
func getLength(c *coder) {
	c.load(t0, idiom.Within(c.arg(0), heap.ClassOffset))
	c.Load(idiom.Bits8, t0, idiom.Record(t0, meta.ClassShape))
	c.refuseIf(t0, masm.Below, masm.K(int(meta.PrimitiveArray)))
	c.finish(masm.M(idiom.Within(c.arg(0), heap.LengthOffset)))
}
