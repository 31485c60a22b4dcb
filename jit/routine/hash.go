// The polynomial hash of strings and arrays: each element is multiplied by a power of 31.

package routine

import (
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
)

// stringHash takes the bytes of a string.
func stringHash(encoding masm.Kind) func(*coder) {
	return func(c *coder) {
		value, count, sum := c.array(0), c.temp(), c.temp()
		c.chars(count, value, encoding)
		c.set(sum, masm.K(0))
		c.hash(c.open(value, encoding), count, sum)
	}
}

// arrayHash is Arrays.hashCode.
func arrayHash(element masm.Kind) func(*coder) {
	return func(c *coder) {
		array, count, sum := c.arg(0), c.temp(), c.temp()
		c.length(count, array)
		c.Select(regcode.Eq, masm.Int, array, masm.K(0), masm.Int, sum, masm.K(0), masm.K(1))
		c.hash(c.open(array, element), count, sum)
	}
}

// rangeHash takes an array, an index, a count, and the hash so far.
func rangeHash(element masm.Kind) func(*coder) {
	return func(c *coder) {
		array, from, count := c.arg(0), c.arg(1), c.arg(2)
		c.checkRange(array, from, count, 0)
		c.hash(c.open(array, element, from), count, c.arg(3))
	}
}

// hash returns the hash of count elements that follow those whose hash is sum. The table has the powers from
// that of a stride down, and then zeros. So the last elements take the end of it, and what lies beyond them counts for nothing.
func (c *coder) hash(elements run, count, sum masm.Reg) {
	s := shape(ints, c.width)
	stride := unrolled * s.Lanes
	table := make([]int32, stride+1+s.Lanes)
	for i, power := stride, int32(1); i >= 0; i, power = i-1, 31*power {
		table[i] = power
	}
	const weights, leastForVectors = t1, 8
	total, lanes, factor, short := c.vector(), c.vector(), c.vector(), c.NewLabel()
	// A few bytes have mostly just been stored, and a load that spans several stores must wait for them all.
	c.when(count, masm.Below, masm.K(leastForVectors), func() {
		c.set(t1, masm.K(0))
		c.while(t1, masm.Below, masm.R(count), func() {
			c.Load(masm.Plain(elements.element), t0, elements.at(cursor{t1, 0}))
			c.Binary(regcode.Mul, masm.Int, sum, sum, masm.K(31))
			c.Binary(regcode.Add, masm.Int, sum, sum, masm.R(t0))
			c.add(t1, t1, masm.K(1))
		})
		c.finish(masm.R(sum))
	})
	c.refuseIf(count, masm.Above, masm.K(maxBytes/masm.Int.Size()))
	c.LoadAddress(weights, c.constants(table))
	c.Broadcast(s, total, masm.K(0))
	c.branch(count, masm.Below, masm.K(stride), short)

	partial := []masm.Reg{total}
	for len(partial) < unrolled {
		partial = append(partial, c.inEachLane(ints, 0))
	}
	c.Broadcast(s, factor, masm.K(table[0]))
	next := c.loop()
	for i, r := range partial {
		c.loadLanes(elements.element, s, lanes, elements.at(cursor{more: i * s.Lanes}))
		c.lanewise(masm.VMul, s, r, r, factor)
		c.lanewise(masm.VAdd, s, r, r, lanes)
	}
	c.Binary(regcode.Mul, masm.Int, sum, sum, masm.K(table[0]))
	c.LoadAddress(elements.start, elements.at(cursor{more: stride}))
	c.add(count, count, masm.K(-stride))
	c.branch(count, masm.AboveOrEqual, masm.K(stride), next)
	for i, r := range partial {
		if c.Lanewise(masm.VMul, s, r, masm.R(r), masm.M(cursor{more: 1 + i*s.Lanes}.in(weights, ints))); r != total {
			c.lanewise(masm.VAdd, s, total, total, r)
		}
	}

	c.Bind(short)
	c.Unary(regcode.Neg, masm.Long, t0, count)
	c.LoadAddress(weights, cursor{t0, stride}.in(weights, ints))
	c.load(t0, masm.At(weights, 0))
	c.Binary(regcode.Mul, masm.Int, sum, sum, masm.R(t0))
	c.Broadcast(s, factor, masm.R(t0))
	c.lanewise(masm.VMul, s, total, total, factor)
	c.set(t0, masm.K(0))
	next = c.here()
	c.loadLanes(elements.element, s, lanes, elements.at(cursor{t0, 0}))
	c.Lanewise(masm.VMul, s, lanes, masm.R(lanes), masm.M(cursor{t0, 1}.in(weights, ints)))
	c.lanewise(masm.VAdd, s, total, total, lanes)
	c.add(t0, t0, masm.K(s.Lanes))
	c.branch(t0, masm.Below, masm.R(count), next)
	c.sumLanes(s, t0, total, lanes)
	c.EndVectors()
	c.Binary(regcode.Add, masm.Int, t0, t0, masm.R(sum))
	c.Return()
}
