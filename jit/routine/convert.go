// Copying characters from one encoding to the other.

package routine

import (
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
)

// A holder is the shift that takes the length of an array to the number of UTF-16 characters that it holds.
const inChars, inBytes uint8 = 0, 1

// openConversion checks the arguments of a conversion: an array and an index, the same again, and a count.
func (c *coder) openConversion(from, to masm.Kind, fromHolder, toHolder uint8) (source, target run, count masm.Reg) {
	src, i, dst, j, count := c.arg(0), c.arg(1), c.arg(2), c.arg(3), c.arg(4)
	c.checkRange(src, i, count, fromHolder)
	c.checkRange(dst, j, count, toHolder)
	c.refuseIf(count, masm.Above, masm.K(maxBytes/2))
	return c.open(src, from, i), c.open(dst, to, j), count
}

// oneByOne copies the characters from the index in T1 on, and leaves there how far it got: to the end, or to one above most.
func (c *coder) oneByOne(source, target run, count masm.Reg, most int) {
	k, done := cursor{t1, 0}, c.NewLabel()
	for _, step := range []int{unrolled, 1} {
		c.add(t2, count, masm.K(-step))
		c.while(t1, regcode.Le, masm.R(t2), func() {
			for range step {
				c.Load(masm.Plain(source.element), t0, source.at(k))
				c.branch(t0, masm.Above, masm.K(most), done)
				c.Store(masm.Plain(target.element), target.at(k), masm.R(t0))
				c.add(t1, t1, masm.K(1))
			}
		})
	}
	c.Bind(done)
}

// inflate widens Latin-1 to UTF-16.
func inflate(holder uint8) func(*coder) {
	return func(c *coder) {
		source, target, count := c.openConversion(latin1, utf16, 0, holder)
		c.widen(source, target, count, c.done)
	}
}

// toChars takes the bytes of a Latin-1 string, and returns a new char[].
func toChars(c *coder) {
	src, count, dst, made := c.array(0), c.temp(), c.temp(), c.temp()
	c.length(count, src)
	c.allocateArray(made, c.arrayOf(utf16), count)
	c.elements(dst, made)
	c.widen(c.open(src, latin1), run{dst, utf16}, count, func() { c.finish(masm.R(made)) })
}

// widen leaves by done.
func (c *coder) widen(source, target run, count masm.Reg, done func()) {
	wide, most := c.vector(), c.width/2
	c.cover(count, halves(2*most, masm.MinVectorBytes), func(size int, k cursor) {
		for s := shape(shorts, 2*min(size, most)); k.more < size; k.more += s.Lanes {
			c.loadLanes(latin1, s, wide, source.at(k))
			c.VectorStore(s, target.at(k), wide)
		}
	}, func(size int) {
		if 2*size > block {
			c.EndVectors()
		}
		done()
	})
	c.oneByOne(source, target, count, 0xff)
	done()
}

// narrowing returns an operation that makes bytes of shorts that fit.
func (c *coder) narrowing() masm.VectorOp {
	if c.HasVector(masm.VPackUnsigned, bytes) {
		return masm.VPackUnsigned
	}
	return masm.VTruncate
}

// compress narrows UTF-16 up to the first character above most, and returns how many it has narrowed.
func compress(holder uint8, most int) func(*coder) {
	return func(c *coder) {
		source, target, count := c.openConversion(utf16, latin1, holder, 0)
		low, high, test, limit, misfit := c.vector(), c.vector(), c.vector(), c.inEachLane(shorts, most), c.NewLabel()
		c.cover(count, halves(c.width, masm.MinVectorBytes), func(size int, k cursor) {
			s, second := shape(shorts, min(2*size, max(size, block))), low
			c.VectorLoad(s, low, source.at(k))
			if c.lanewise(masm.VOr, s, test, low, limit); size > s.Lanes {
				second = high
				c.VectorLoad(s, high, beyond(source.at(k), s.Bytes()))
				c.lanewise(masm.VOr, s, test, test, high)
			}
			c.lanewise(masm.VIsEqual, s, test, test, limit)
			c.unlessFull(s, test, misfit)
			c.lanewise(c.narrowing(), shape(bytes, max(size, block)), low, low, second)
			c.VectorStore(shape(bytes, size), target.at(k), low)
		}, func(int) {
			c.EndVectors()
			c.finish(masm.R(count))
		})
		c.Bind(misfit) // it is in the step at T1, and locating it first would take longer than finding it on the way
		c.EndVectors()
		c.oneByOne(source, target, count, most)
		c.finish(masm.R(t1))
	}
}

// encodeLatin1 takes the coder and the bytes of a string, and whether to put '?' for what ISO 8859-1 lacks.
// It returns a new byte[], but leaves surrogates to the library, since a pair becomes one byte.
func encodeLatin1(c *coder) {
	isWide, src, replaces, count, dst, made := c.arg(0), c.array(1), c.arg(2), c.temp(), c.temp(), c.temp()
	finish, unused := func() { c.publish(made) }, c.float
	c.length(count, src)
	source, target := c.open(src, utf16), run{dst, latin1}
	allocate := func() {
		c.allocateArray(made, c.u.ByteArray, count)
		c.elements(dst, made)
	}
	c.when(isWide, regcode.Eq, masm.K(0), func() {
		allocate()
		c.move(dst, src, count, 0, finish)
	})
	c.float = unused
	c.refuseIf(replaces, regcode.Eq, masm.K(0))
	c.right(count, count, utf16.Shift())
	allocate()

	const surrogateMask = -2 << surrogateBits
	limit, mark := c.inEachLane(shorts, 0xff), c.inEachLane(shorts, '?')
	high, surrogate, met := c.inEachLane(shorts, surrogateMask), c.inEachLane(shorts, surrogates-1<<16), c.inEachLane(shorts, 0)
	chars, test := c.vectors(2), c.vector()
	c.cover(count, halves(c.width, block/2), func(size int, k cursor) {
		s := shape(shorts, max(size, block))
		parts := chars[:size/s.Lanes]
		for i, r := range parts {
			c.VectorLoad(s, r, beyond(source.at(k), i*s.Bytes()))
			c.lanewise(masm.VAnd, s, test, r, high)
			c.lanewise(masm.VIsEqual, s, test, test, surrogate)
			c.lanewise(masm.VOr, s, met, met, test)
			c.lanewise(masm.VOr, s, test, r, limit)
			c.lanewise(masm.VIsEqual, s, test, test, limit)
			c.lanewise(masm.VXor, s, r, r, mark)
			c.lanewise(masm.VAnd, s, r, r, test)
			c.lanewise(masm.VXor, s, r, r, mark)
		}
		c.lanewise(c.narrowing(), shape(bytes, s.Bytes()), parts[0], parts[0], parts[len(parts)-1])
		c.VectorStore(shape(bytes, size), target.at(k), parts[0])
	}, func(size int) {
		c.MaskBits(shape(shorts, max(size, block)), t0, met)
		c.EndVectors()
		c.refuseIf(t0, regcode.Ne, masm.K(0))
		finish()
	})
	c.EndVectors()
	c.while(t1, masm.Below, masm.R(count), func() {
		c.Load(masm.Plain(utf16), t2, source.at(cursor{t1, 0}))
		c.ifWithin(t2, surrogates, 2<<surrogateBits, c.refusal())
		c.Select(masm.Above, masm.Int, t2, masm.K(0xff), masm.Int, t2, masm.K('?'), masm.R(t2))
		c.Store(masm.Plain(latin1), target.at(cursor{t1, 0}), masm.R(t2))
		c.add(t1, t1, masm.K(1))
	})
	finish()
}

// getChars takes the bytes of a UTF-16 string, a range of it, a char[] and an index.
func getChars(c *coder) {
	src, begin, count, dst, index := c.arg(0), c.arg(1), c.arg(2), c.arg(3), c.arg(4)
	c.Binary(regcode.Sub, masm.Int, count, count, masm.R(begin))
	c.checkRange(src, begin, count, inBytes)
	c.checkRange(dst, index, count, inChars)
	c.left(count, count, 1)
	c.move(c.open(dst, utf16, index).start, c.open(src, utf16, begin).start, count, c.refusal(), c.done)
}

// toBytes makes the bytes of a UTF-16 string from a range of a char[].
func toBytes(c *coder) {
	src, index, size, made := c.arg(0), c.arg(1), c.arg(2), c.temp()
	c.checkRange(src, index, size, inChars)
	c.left(size, size, 1)
	c.allocateArray(made, c.u.ByteArray, size)
	from, to := c.open(src, utf16, index).start, index
	c.elements(to, made)
	c.move(to, from, size, 0, func() { c.publish(made) })
}
