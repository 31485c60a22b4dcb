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
			c.done()
		})
		c.oneByOne(source, target, count, 0xff)
		c.done()
	}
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
