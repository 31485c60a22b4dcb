// Comparing strings and arrays.

package routine

import (
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
)

// difference is the search for where two runs differ. The elements of the first may be the narrower.
func (c *coder) difference(a, b run) search {
	return search{lane: masm.LaneOf(b.element), lacking: true, start: b.start, mask: func(s masm.Shape, dst masm.Reg, k cursor) {
		c.loadLanes(a.element, s, dst, a.at(k))
		c.Lanewise(masm.VIsEqual, s, dst, masm.R(dst), masm.M(b.at(k)))
	}}
}

// sameElements returns whether two arrays, which are not null, have the same length and elements.
func (c *coder) sameElements(a, b masm.Reg, element masm.Kind) {
	count, unequal := c.temp(), c.NewLabel()
	c.length(count, a)
	c.length(t0, b)
	c.branch(t0, regcode.Ne, masm.R(count), unequal)
	c.scan(c.difference(c.open(a, element), c.open(b, element)), count, c.returns(0), c.returns(1))
	c.Bind(unequal)
	c.finish(masm.K(0))
}

// stringEquals takes the bytes of two strings.
func stringEquals(c *coder) { c.sameElements(c.array(0), c.array(1), bytes) }

// arrayEquals is Arrays.equals.
func arrayEquals(element masm.Kind) func(*coder) {
	return func(c *coder) {
		a, b, trivial := c.arg(0), c.arg(1), c.NewLabel()
		c.branch(a, regcode.Eq, masm.R(b), trivial)
		c.branch(a, regcode.Eq, masm.K(0), trivial)
		c.branch(b, regcode.Eq, masm.K(0), trivial)
		c.sameElements(a, b, element)
		c.Bind(trivial)
		c.Select(regcode.Eq, masm.Int, a, masm.R(b), masm.Int, a, masm.K(1), masm.K(0))
		c.finish(masm.R(a))
	}
}

// compareTo takes the bytes of two strings, in the given encodings.
func compareTo(first, second masm.Kind) func(*coder) {
	return func(c *coder) {
		count, excess := c.temp(), c.temp()
		c.chars(t0, c.array(0), first)
		c.chars(count, c.array(1), second)
		c.Binary(regcode.Sub, masm.Int, excess, t0, masm.R(count))
		c.Binary(regcode.Min, masm.Int, count, count, masm.R(t0))
		a, b := c.open(c.arg(0), first), c.open(c.arg(1), second)
		differ := c.difference(a, b)
		if first.Size() > second.Size() {
			differ = c.difference(b, a)
		}
		c.scan(differ, count, func() {
			c.Load(masm.Plain(second), t1, b.at(cursor{t0, 0}))
			c.Load(masm.Plain(first), t0, a.at(cursor{t0, 0}))
			c.Binary(regcode.Sub, masm.Int, t0, t0, masm.R(t1))
			c.Return()
		}, func() { c.finish(masm.R(excess)) })
	}
}

// mismatch takes two arrays and a length. Java reads nothing of an empty range, so null passes for that.
func mismatch(element masm.Kind) func(*coder) {
	return func(c *coder) {
		a, b, count := c.arg(0), c.arg(1), c.arg(2)
		for _, array := range []masm.Reg{a, b} {
			c.length(t0, array)
			c.refuseIf(count, masm.Above, masm.R(t0))
		}
		c.scan(c.difference(c.open(a, element), c.open(b, element)), count, c.Return, c.returns(-1))
	}
}

// mismatchFrom is mismatch with an index after each array.
func mismatchFrom(element masm.Kind) func(*coder) {
	return func(c *coder) {
		a, i, b, j, count := c.arg(0), c.arg(1), c.arg(2), c.arg(3), c.arg(4)
		c.checkRange(a, i, count, 0)
		c.checkRange(b, j, count, 0)
		c.scan(c.difference(c.open(a, element, i), c.open(b, element, j)), count, c.Return, c.returns(-1))
	}
}

// vectorizedMismatch takes two addresses as Unsafe does, so it may read nothing past the end. It compares
// whole words, and returns the index of a difference, or else the complement of how many elements are left.
func vectorizedMismatch(c *coder) {
	a, b, length, shift, size, vectors := c.unsafeAddress(0), c.unsafeAddress(2), c.arg(4), c.arg(5), c.temp(), c.temp()
	found := func() {
		c.Binary(regcode.Ushr, masm.Long, t0, vectors, masm.R(shift))
		c.Return()
	}
	c.Binary(regcode.Shl, masm.Long, size, length, masm.R(shift))
	c.refuseIf(size, masm.Above, masm.K(maxBytes))
	c.and(size, size, masm.K(-word))
	next, compared := c.NewLabel(), c.NewLabel()
	c.add(vectors, size, masm.K(-c.width))
	c.when(vectors, regcode.Gt, masm.K(0), func() {
		c.scan(c.difference(run{a, bytes}, run{b, bytes}), vectors, func() {
			c.set(vectors, masm.R(t0))
			found()
		}, func() { c.Jump(next) })
	})
	c.set(vectors, masm.K(0))
	c.Bind(next)
	c.branch(vectors, regcode.Ge, masm.R(size), compared)
	c.Load(idiom.Bits64, t0, at(a, vectors, 0))
	c.Binary(regcode.Xor, masm.Long, t0, t0, masm.M(at(b, vectors, 0)))
	c.add(vectors, vectors, masm.K(word))
	c.branch(t0, regcode.Eq, masm.K(0), next)
	c.Unary(regcode.TrailingZeros, masm.Long, t0, t0)
	c.right(t0, t0, 3)
	c.LoadAddress(vectors, at(vectors, t0, -word))
	found()
	c.Bind(compared)
	c.Binary(regcode.Ushr, masm.Long, t0, size, masm.R(shift))
	c.Binary(regcode.Sub, masm.Int, t0, t0, masm.R(length))
	c.Binary(regcode.Add, masm.Int, t0, t0, masm.K(-1))
	c.Return()
}
