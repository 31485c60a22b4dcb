// Filling arrays. The library's loop is vectorized too, but only by the optimizer, and only for the lengths in its profile.

package routine

import (
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
)

// fill takes an array, perhaps the two ends of a range, and a value.
func fill(kind masm.Kind) func(*coder) {
	return func(c *coder) {
		array, value := c.array(0), c.arg(len(c.args)-1)
		var size masm.Reg
		var from []masm.Reg
		if len(c.args) > 2 {
			from, size = []masm.Reg{c.arg(1)}, c.arg(2)
			c.Binary(regcode.Sub, masm.Int, size, size, masm.R(from[0]))
			c.checkRange(array, from[0], size, 0)
		} else {
			size = c.temp()
			c.length(size, array)
		}
		switch kind {
		case classfile.Boolean:
			c.onInts(regcode.And, value, value, 1)
		case classfile.Reference:
			idiom.CheckStore(c, array, value, c.temp(), c.u.ObjectArray.Word, c.refusal())
		}
		target := c.open(array, kind, from...)
		if c.left(size, size, kind.Shift()); kind == classfile.Reference {
			c.when(value, regcode.Ne, masm.K(0), func() { c.markCards(target.start, size) })
		}
		c.spreadOver(target, size, value)
	}
}

// setMemory takes, after the receiver, an address as Unsafe does, a size and a byte. Its caller has checked them.
func setMemory(c *coder) {
	c.spreadOver(run{c.unsafeAddress(1), classfile.Byte}, c.arg(3), c.arg(4))
}

// spreadOver stores value in size bytes of elements, and returns. As in move, the pieces at the two ends may overlap.
func (c *coder) spreadOver(target run, size, value masm.Reg) {
	to, lane, pattern, widest := target.start, masm.LaneOf(target.element), c.vector(), c.broadly().size
	row := func(each, count int, first masm.Mem) {
		for i := range count {
			c.VectorStore(shape(lane, each), beyond(first, i*each), pattern)
		}
	}
	ends := func(each, heads, tails int, middle func()) {
		c.Broadcast(shape(lane, max(each, block)), pattern, masm.R(value))
		if row(each, heads, masm.At(to, 0)); middle != nil {
			middle()
		}
		row(each, tails, at(to, size, int32(-tails*each)))
		blockwise{c, each}.end()
		c.done()
	}

	c.when(size, masm.BelowOrEqual, masm.K(2*block), func() {
		for _, each := range halves(block, max(lane.Size(), masm.MinVectorBytes)) {
			c.when(size, masm.AboveOrEqual, masm.K(each), func() { ends(each, 1, 1, nil) })
		}
		if lane.Size() < masm.MinVectorBytes {
			c.while(size, regcode.Ne, masm.K(0), func() {
				c.Store(masm.Plain(lane), masm.At(to, 0), masm.R(value))
				c.consume(lane.Size(), size, to)
			})
		}
		c.done()
	})
	for half := 2 * block; half <= unrolled*widest; half *= 2 {
		each := min(half, widest)
		c.when(size, masm.BelowOrEqual, masm.K(2*half), func() { ends(each, half/each, half/each, nil) })
	}
	c.refuseIf(size, masm.Above, masm.K(maxBytes))
	ends(widest, 1, unrolled, func() { // in between the ends, the stores are aligned
		const next, last = t0, t1
		c.add(next, to, masm.K(widest))
		c.and(next, next, masm.K(-widest))
		c.LoadAddress(last, at(to, size, int32(-unrolled*widest)))
		trip := c.loop()
		row(widest, unrolled, masm.At(next, 0))
		c.advance(unrolled*widest, next)
		c.branch(next, masm.Below, masm.R(last), trip)
	})
}
