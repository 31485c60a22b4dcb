// BigInteger's multiplications, which are Go, and its shifts.

package routine

import (
	"github.com/lungo-vm/lungo/internal/bignum"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
)

// maxProducts bounds the products of two ints in one call, as maxBytes does for bytes.
const maxProducts = 4 << 20

// magnitudes has the Go functions. Those that return an array refuse with null.
type magnitudes struct{ *heap.Heap }

// first returns the first count ints of an array, or nil if it has fewer, or that would be none.
func (h magnitudes) first(array heap.Ref, count int32) []uint32 {
	if all := heap.Elements[uint32](h.Heap, array); count > 0 && int(count) <= len(all) {
		return all[:count]
	}
	return nil
}

func (h magnitudes) multiply(x heap.Ref, xLength int32, y heap.Ref, yLength int32, z heap.Ref) heap.Ref {
	a, b, product := h.first(x, xLength), h.first(y, yLength), h.first(z, xLength+yLength)
	if a == nil || b == nil || product == nil || len(a)*len(b) > maxProducts {
		return heap.Null
	}
	bignum.Multiply(product, a, b)
	return z
}

func (h magnitudes) square(x heap.Ref, length int32, z heap.Ref, zLength int32) heap.Ref {
	if zLength != 2*length {
		return heap.Null
	}
	return h.multiply(x, length, x, length, z)
}

func (h magnitudes) montgomery(x, y, m heap.Ref, length int32, inverse uint64, z heap.Ref) heap.Ref {
	a, b, modulus, product := h.first(x, length), h.first(y, length), h.first(m, length), h.first(z, length)
	if a == nil || b == nil || modulus == nil || product == nil || length%2 != 0 {
		return heap.Null
	}
	bignum.Montgomery(product, a, b, modulus, inverse)
	return z
}

func (h magnitudes) montgomerySquare(x, m heap.Ref, length int32, inverse uint64, z heap.Ref) heap.Ref {
	return h.montgomery(x, x, m, length, inverse, z)
}

// mulAdd adds to the ints of z that end offset from its end.
func (h magnitudes) mulAdd(z, x heap.Ref, offset, length int32, k uint32) outcome {
	sum, a := h.first(z, int32(h.Length(z))-offset), h.first(x, length)
	if length == 0 && z != heap.Null {
		return 0
	} else if a == nil || len(sum) < len(a) || len(a) > maxProducts || z == x {
		return refused
	}
	return outcome(bignum.MulAdd(sum[len(sum)-len(a):], a, k))
}

// multiplyToLen makes the array for the product, which JDK 17 leaves to it, unless it is given one.
func multiplyToLen(c *coder) {
	_, xLength, _, yLength, z, length := c.arg(0), c.arg(1), c.arg(2), c.arg(3), c.arg(4), c.temp()
	c.when(z, regcode.Eq, masm.K(0), func() {
		c.add(length, xLength, masm.R(yLength))
		c.allocateArray(z, c.u.ClassAt(c.u.Primitive(masm.Int).Record.Array), length)
	})
	c.endInGo(magnitudes{c.u.Heap}.multiply)
}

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
