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

// arrayCopy is System.arraycopy between arrays of one primitive type, or of references.
func arrayCopy(c *coder) {
	from, fromIndex, to, toIndex, count := c.arg(0), c.arg(1), c.arg(2), c.arg(3), c.arg(4)
	c.checkRange(from, fromIndex, count, 0)
	c.checkRange(to, toIndex, count, 0)
	if c.known != nil {
		kind := c.known.Component.Kind
		c.open(c.array(0), kind, fromIndex)
		c.open(c.array(2), kind, toIndex)
		if c.left(count, count, kind.Shift()); kind == classfile.Reference {
			c.markCards(to, count)
		}
		c.move(to, from, count, c.refusal(), c.done)
		return
	}

	class, references, located := c.temp(), c.NewLabel(), c.NewLabel()
	c.load(class, idiom.Within(from, heap.ClassOffset))
	c.load(t0, idiom.Within(to, heap.ClassOffset))
	c.Load(idiom.Bits8, t1, idiom.Record(class, meta.ClassShape)) // that of null's class is zero
	c.branch(t1, regcode.Eq, masm.K(int(meta.ReferenceArray)), references)
	c.refuseIf(t1, regcode.Ne, masm.K(int(meta.PrimitiveArray)))
	c.refuseIf(t0, regcode.Ne, masm.R(class))
	c.Load(idiom.Bits8, class, idiom.Record(class, meta.ClassElementShift))
	for _, r := range []masm.Reg{fromIndex, toIndex, count} {
		c.Binary(regcode.Shl, masm.Long, r, r, masm.R(class))
	}
	c.open(from, bytes, fromIndex)
	c.open(to, bytes, toIndex)
	c.Jump(located)
	c.Bind(references)
	c.when(t0, regcode.Ne, masm.R(class), func() {
		c.when(t0, regcode.Ne, masm.K(c.u.ObjectArray.Word), func() { c.copyChecked(class) })
	})
	c.open(from, classfile.Reference, fromIndex)
	c.open(to, classfile.Reference, toIndex)
	c.left(count, count, classfile.Reference.Shift())
	c.markCards(to, count)
	c.Bind(located)
	c.move(to, from, count, c.refusal(), c.done)
}

// copyChecked is the rest of arrayCopy, where the destination, of the class in T0, may not take every element.
// If it refuses midway, it has stored only what the native will store again.
func (c *coder) copyChecked(spare masm.Reg) {
	from, element, to, place, count := c.arg(0), c.arg(1), c.arg(2), c.arg(3), c.arg(4)
	c.Load(idiom.Bits8, t0, idiom.Record(t0, meta.ClassShape))
	c.refuseIf(t0, regcode.Ne, masm.K(int(meta.ReferenceArray)))
	c.left(count, count, classfile.Reference.Shift())
	c.refuseIf(count, masm.Above, masm.K(maxBytes/8))
	c.open(from, classfile.Reference, element)
	c.elements(t0, to)
	c.LoadAddress(place, cursor{place, 0}.in(t0, classfile.Reference))
	c.markCards(place, count)
	c.while(count, regcode.Ne, masm.K(0), func() {
		c.load(element, masm.At(from, 0))
		idiom.CheckStore(c, to, element, spare, c.u.ObjectArray.Word, c.refusal())
		c.Store(idiom.Bits32, masm.At(place, 0), masm.R(element))
		c.consume(classfile.Reference.Size(), count, from, place)
	})
	c.done()
}

// copyMemory takes, after the receiver, two addresses as Unsafe does, and a size. Its caller has checked them.
func copyMemory(c *coder) {
	from, to := c.unsafeAddress(1), c.unsafeAddress(3)
	c.move(to, from, c.arg(5), c.refusal(), c.done)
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

// A piece is some bytes on their way through a register.
type piece struct {
	size     int
	reg      masm.Reg
	from, to masm.Mem
}

func (p piece) access() regcode.Access {
	if p.size == block {
		return masm.Plain(masm.Vector)
	}
	return masm.Plain(map[int]masm.Kind{1: latin1, 2: utf16, 4: masm.Int, 8: masm.Long}[p.size])
}

// carry loads all the pieces, emits what comes between, and then stores them.
func (c *coder) carry(pieces []piece, between func()) {
	for _, p := range pieces {
		if p.size >= block && hasVectors(c) {
			c.VectorLoad(shape(bytes, p.size), p.reg, p.from)
		} else {
			c.Load(p.access(), p.reg, p.from)
		}
	}
	if between != nil {
		between()
	}
	for _, p := range pieces {
		if p.size >= block && hasVectors(c) {
			c.VectorStore(shape(bytes, p.size), p.to, p.reg)
		} else {
			c.Store(p.access(), p.to, masm.R(p.reg))
		}
	}
}

// move copies size bytes, which may overlap, and then leaves by done, or by tooLong unless that is zero. It copies
// the two ends as whole pieces that may themselves overlap, and always loads those before anything is stored. It overwrites from.
func (c *coder) move(to, from, size masm.Reg, tooLong masm.Label, done func()) {
	const offset = t0
	width, long, vectors := max(c.width, block), c.NewLabel(), c.vectors(2*unrolled+1)
	// row returns a piece for each register, one after the other from index + disp on.
	row := func(size int, regs []masm.Reg, index masm.Reg, disp int) (pieces []piece) {
		for i, r := range regs {
			distance := int32(disp + i*size)
			pieces = append(pieces, piece{size, r, at(from, index, distance), at(to, index, distance)})
		}
		return pieces
	}
	ends := func(each, heads, tails int, middle func()) {
		regs := vectors
		if each < block {
			regs = []masm.Reg{t0, t1}
		}
		c.carry(append(row(each, regs[:heads], masm.NoReg, 0), row(each, regs[heads:][:tails], size, -tails*each)...), middle)
		if each > block {
			c.EndVectors()
		}
		done()
	}

	c.when(size, masm.BelowOrEqual, masm.K(2*block), func() {
		c.when(size, masm.AboveOrEqual, masm.K(word), func() {
			c.when(size, masm.AboveOrEqual, masm.K(block), func() { ends(block, 1, 1, nil) })
			ends(word, 1, 1, nil)
		})
		c.when(size, masm.AboveOrEqual, masm.K(word/2), func() { ends(word/2, 1, 1, nil) })
		c.when(size, regcode.Ne, masm.K(0), func() { // the first, the middle and the last byte are all that there are
			ends(1, 1, 1, func() {
				c.right(t2, size, 1)
				c.Load(idiom.Bits8, from, at(from, t2, 0))
				c.Store(idiom.Bits8, at(to, t2, 0), masm.R(from))
			})
		})
		done()
	})
	c.branch(size, masm.Above, masm.K(2*unrolled*width), long)
	for n := 2 * block / width; n < unrolled; n *= 2 {
		c.when(size, masm.BelowOrEqual, masm.K(2*n*width), func() { ends(width, n, n, nil) })
	}
	ends(width, unrolled, unrolled, nil)

	// In between the ends, the stores are aligned.
	if c.Bind(long); tooLong != 0 {
		c.branch(size, masm.Above, masm.K(maxBytes), tooLong)
	}
	trip := func(distance int, goesOn masm.Cond, limit masm.Operand) {
		next := c.loop()
		c.carry(row(width, vectors[unrolled+1:], offset, 0), nil)
		c.add(offset, offset, masm.K(distance))
		c.branch(offset, goesOn, limit, next)
	}
	c.sub(t0, to, masm.R(from))
	c.when(t0, masm.AboveOrEqual, masm.R(size), func() {
		ends(width, 1, unrolled, func() {
			c.Unary(regcode.Neg, masm.Long, offset, to)
			c.and(offset, offset, masm.K(width-1))
			c.add(t1, size, masm.K(-unrolled*width))
			trip(unrolled*width, regcode.Lt, masm.R(t1))
		})
	})
	ends(width, unrolled, 1, func() {
		c.LoadAddress(offset, at(to, size, int32(-unrolled*width)))
		c.and(offset, offset, masm.K(-width))
		c.sub(offset, offset, masm.R(to))
		trip(-unrolled*width, regcode.Gt, masm.K(0))
	})
}
