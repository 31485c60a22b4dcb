// Copying.

package routine

import (
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
)

// arrayCopy is System.arraycopy between arrays of one class, or into an Object[].
func arrayCopy(c *coder) {
	from, fromIndex, to, toIndex, count := c.arg(0), c.arg(1), c.arg(2), c.arg(3), c.arg(4)
	class := c.temp()
	c.load(class, idiom.Within(from, heap.ClassOffset))
	c.load(t0, idiom.Within(to, heap.ClassOffset))
	c.Load(idiom.Bits8, t1, idiom.Record(class, meta.ClassShape)) // that of null's class is zero
	c.refuseIf(t1, regcode.Lt, masm.K(int(meta.PrimitiveArray)))
	c.when(t0, regcode.Ne, masm.R(class), func() {
		c.refuseIf(t1, regcode.Ne, masm.K(int(meta.ReferenceArray)))
		c.refuseIf(t0, regcode.Ne, masm.K(c.u.ObjectArray.Word))
	})
	c.checkRange(from, fromIndex, count, 0)
	c.checkRange(to, toIndex, count, 0)
	c.elements(from, from)
	c.elements(to, to)
	shift := c.temp()
	c.Load(idiom.Bits8, shift, idiom.Record(class, meta.ClassElementShift))
	for _, r := range []masm.Reg{fromIndex, toIndex, count} {
		c.Binary(regcode.Shl, masm.Long, r, r, masm.R(shift))
	}
	c.add(from, from, masm.R(fromIndex))
	c.add(to, to, masm.R(toIndex))
	c.refuseIf(count, masm.Above, masm.K(maxBytes))
	c.Load(idiom.Bits8, t1, idiom.Record(class, meta.ClassShape))
	c.when(t1, regcode.Eq, masm.K(int(meta.ReferenceArray)), func() { c.markCards(to, count) })
	c.move(to, from, count, c.done)
}

// checkRange refuses unless the count units from index on lie in an array, where a unit is 1<<shift elements.
// Null passes only for an empty range. It overwrites T0 and T1.
func (c *coder) checkRange(array, index, count masm.Reg, shift uint8) {
	c.add(t0, index, masm.R(count))
	c.length(t1, array)
	c.right(t1, t1, shift)
	c.refuseIf(t0, masm.Above, masm.R(t1))
}

// markCards covers size bytes. No collection can come between the marks and the stores, so the marks may go first.
func (c *coder) markCards(start, size masm.Reg) {
	c.sub(t0, start, masm.R(masm.Base))
	c.LoadAddress(t1, at(t0, size, -1))
	c.right(t0, t0, heap.CardShift)
	c.right(t1, t1, heap.CardShift)
	next := c.here()
	c.Store(idiom.Bits8, idiom.Record(t0, meta.CardsStart), masm.K(heap.DirtyCard))
	c.add(t0, t0, masm.K(1))
	c.branch(t0, masm.BelowOrEqual, masm.R(t1), next)
}

const vectorSize = 16

// move copies size bytes, which may overlap, and then leaves by done. It copies the two ends as
// whole pieces that may themselves overlap, and always loads them before anything is stored.
func (c *coder) move(to, from, size masm.Reg, done func()) {
	first, last := c.vector(), c.vector()
	ends := func(kind masm.Kind, piece int32, middle func()) {
		head, tail := t0, t1
		if kind == masm.Vector {
			head, tail = first, last
		}
		c.Load(masm.Plain(kind), head, masm.At(from, 0))
		c.Load(masm.Plain(kind), tail, at(from, size, -piece))
		middle()
		c.Store(masm.Plain(kind), masm.At(to, 0), masm.R(head))
		c.Store(masm.Plain(kind), at(to, size, -piece), masm.R(tail))
		done()
	}
	c.when(size, masm.BelowOrEqual, masm.K(2*vectorSize), func() {
		for i, kind := range []masm.Kind{masm.Vector, masm.Long, masm.Int, classfile.Char, classfile.Byte} {
			c.when(size, masm.AboveOrEqual, masm.K(vectorSize>>i), func() { ends(kind, vectorSize>>i, func() {}) })
		}
		done()
	})
	ends(masm.Vector, vectorSize, func() {
		const offset, limit = t0, t1
		backward, finished := c.NewLabel(), c.NewLabel()
		step := func(distance int) {
			c.Load(masm.Plain(masm.Vector), masm.FloatTemp, at(from, offset, 0))
			c.Store(masm.Plain(masm.Vector), at(to, offset, 0), masm.R(masm.FloatTemp))
			c.add(offset, offset, masm.K(distance))
		}
		c.add(offset, size, masm.K(-2*vectorSize))
		c.sub(limit, to, masm.R(from))
		c.branch(limit, masm.Below, masm.R(size), backward)
		c.set(offset, masm.K(vectorSize))
		c.add(limit, size, masm.K(-vectorSize))
		forward := c.here()
		step(vectorSize)
		c.branch(offset, regcode.Lt, masm.R(limit), forward)
		c.Jump(finished)
		c.Bind(backward)
		step(-vectorSize)
		c.branch(offset, regcode.Gt, masm.K(0), backward)
		c.Bind(finished)
	})
}
