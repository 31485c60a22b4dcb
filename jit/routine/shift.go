// BigInteger's shifts.

package routine

import (
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
)

// shiftInts takes two int[], an index in the first, a distance and a count. Each int that it stores has
// bits from two neighbours. The two arrays may be one, and then the direction matters: up for a shift to the left.
func shiftInts(direction regcode.Operator) func(*coder) {
	return func(c *coder) {
		to, from, index, left, count, right := c.arg(0), c.arg(1), c.arg(2), c.arg(3), c.arg(4), c.temp()
		inPlace := 0
		if direction == regcode.Ushr {
			left, right, inPlace = right, left, 1
			c.refuseIf(index, masm.Above, masm.K(1))
		}
		c.when(to, regcode.Eq, masm.R(from), func() { c.refuseIf(index, regcode.Ne, masm.K(inPlace)) })
		c.refuseIf(count, masm.Above, masm.K(maxBytes/masm.Int.Size()))
		c.when(count, regcode.Eq, masm.K(0), c.done)
		c.checkRange(to, index, count, 0)
		c.length(t0, from)
		c.refuseIf(count, masm.AboveOrEqual, masm.R(t0))
		if direction == regcode.Ushr {
			c.Unary(regcode.Neg, masm.Int, left, right)
		} else {
			c.Unary(regcode.Neg, masm.Int, right, left)
		}
		target, source, s := c.open(to, ints, index), c.open(from, ints), shape(ints, c.width)
		distances, high, low := [...]masm.Reg{c.vector(), c.vector()}, c.vector(), c.vector()
		for i, r := range []masm.Reg{left, right} {
			c.and(r, r, masm.K(31))
			c.Broadcast(s, distances[i], masm.R(r))
		}
		for _, s.Lanes = range []int{s.Lanes, 1} {
			c.while(count, masm.AboveOrEqual, masm.K(s.Lanes), func() {
				k := cursor{}
				if c.add(count, count, masm.K(-s.Lanes)); direction == regcode.Ushr {
					k.index = count
				}
				c.VectorLoad(s, high, source.at(k))
				c.VectorLoad(s, low, source.at(cursor{k.index, 1}))
				c.lanewise(masm.VShlEach, s, high, high, distances[0])
				c.lanewise(masm.VUshrEach, s, low, low, distances[1])
				c.lanewise(masm.VOr, s, high, high, low)
				if c.VectorStore(s, target.at(k), high); direction != regcode.Ushr {
					c.advance(s.Bytes(), source.start, target.start)
				}
			})
		}
		c.EndVectors()
		c.done()
	}
}
