// GHASH, the authenticator of GCM.
//
// With its bytes reversed, a block is a polynomial with its bits in reverse order. A product of two such is itself
// reversed and one bit short, so the key is doubled once, and each product is reduced from its low end.

package routine

import (
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
)

// reversedModulus is the terms x, x² and x⁷ of the field's polynomial.
const reversedModulus int64 = 0xc2<<56 - 1<<64

// A factor is a power of the key, and the same with its halves exchanged.
type factor struct{ straight, swapped masm.Reg }

// A product is a sum of products that has not been reduced, in three overlapping parts.
type product struct {
	*coder
	low, middle, high, modulus, spare masm.Reg
}

func (c *coder) xor(dst, src masm.Reg) { c.lanewise(masm.VXor, oneBlock, dst, dst, src) }

func (c *coder) swapHalves(dst, src masm.Reg) {
	c.Lanewise(masm.VSlide, oneBlock, dst, masm.R(src), masm.R(src), masm.K(block/2))
}

// term adds to part, or starts it with, the product of two halves.
func (p product) term(part masm.Reg, starts, high bool, x, y masm.Reg) {
	if starts {
		p.MultiplyPolynomials(high, part, x, y)
		return
	}
	p.MultiplyPolynomials(high, p.spare, x, y)
	p.xor(part, p.spare)
}

func (p product) accumulate(starts bool, x masm.Reg, f factor) {
	p.term(p.low, starts, false, x, f.straight)
	p.term(p.middle, starts, false, x, f.swapped)
	p.term(p.middle, false, true, x, f.swapped)
	p.term(p.high, starts, true, x, f.straight)
}

// reduce leaves the result in high.
func (p product) reduce() {
	for _, parts := range [][2]masm.Reg{{p.low, p.middle}, {p.middle, p.high}} {
		from, into := parts[0], parts[1]
		p.term(into, false, false, from, p.modulus)
		p.swapHalves(from, from)
		p.xor(into, from)
	}
}

// ghashBlock takes a byte[], an index, the state and the key. The last two are long[], with the high half first.
func ghashBlock(c *coder) {
	blocks := c.temp()
	c.set(blocks, masm.K(1))
	c.ghash(c.arg(0), c.arg(1), blocks, c.arg(2), c.arg(3))
}

// ghashBlocks has a count of blocks after the index.
func ghashBlocks(c *coder) { c.ghash(c.arg(0), c.arg(1), c.arg(2), c.arg(3), c.arg(4)) }

func (c *coder) ghash(data, index, count, state, key masm.Reg) {
	const group = 4 // blocks for each reduction
	c.refuseIf(count, masm.Above, masm.K(maxBytes/block))
	c.Binary(regcode.Mul, masm.Long, count, count, masm.K(block))
	c.checkRange(data, index, count, 0)
	for _, array := range []masm.Reg{state, key} {
		c.length(t0, array)
		c.refuseIf(t0, masm.Below, masm.K(2))
	}
	c.open(data, bytes, index)
	p := product{c, c.vector(), c.vector(), c.vector(), c.blockOf([...]int64{reversedModulus, 0}), c.vector()}
	x, reversal := c.vector(), c.blockOf(wholeBlock)
	var powers [group]factor
	for i := range powers {
		powers[i] = factor{c.vector(), c.vector()}
	}
	c.doubleKey(powers[0].straight, key, index, x)
	c.swapHalves(powers[0].swapped, powers[0].straight)
	c.when(count, masm.AboveOrEqual, masm.K(group*block), func() {
		for i, power := range powers[1:] {
			p.accumulate(true, powers[i/2].straight, powers[(i+1)/2])
			p.reduce()
			c.swapHalves(power.swapped, p.high)
			c.swapHalves(power.straight, power.swapped)
		}
	})

	c.VectorLoad(oneBlock, p.high, element(state, 0))
	c.swapHalves(p.high, p.high)
	for _, n := range []int{group, 1} {
		c.while(count, masm.AboveOrEqual, masm.K(n*block), func() {
			for i := range n {
				if c.loadShuffled(x, masm.At(data, int32(i*block)), reversal); i == 0 {
					c.xor(x, p.high)
				}
				p.accumulate(i == 0, x, powers[n-1-i])
			}
			p.reduce()
			c.consume(n*block, count, data)
		})
	}
	c.swapHalves(p.high, p.high)
	c.VectorStore(oneBlock, element(state, 0), p.high)
	c.done()
}

// doubleKey shifts the key left by one bit, and adds the polynomial if a bit falls out. It overwrites key, low and spare.
func (c *coder) doubleKey(dst, key, low, spare masm.Reg) {
	high := key
	c.Load(idiom.Bits64, low, element(key, 8))
	c.Load(idiom.Bits64, high, element(key, 0))
	c.shift(regcode.Shr, t1, high, 63)
	c.right(t0, low, 63)
	c.LoadAddress(high, masm.Mem{Base: t0, Index: high, Shift: 1})
	c.left(low, low, 1)
	c.sub(low, low, masm.R(t1))
	c.and(t1, t1, masm.K(reversedModulus))
	c.Binary(regcode.Xor, masm.Long, high, high, masm.R(t1))
	c.joinLongs(dst, low, high, spare)
}

// joinLongs makes a block of two general registers.
func (c *coder) joinLongs(dst, low, high, spare masm.Reg) {
	s := shape(longs, block)
	c.Broadcast(s, dst, masm.R(low))
	c.Broadcast(s, spare, masm.R(high))
	c.lanewise(masm.VJoin, s, dst, dst, spare)
}
