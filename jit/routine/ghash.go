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
	blockwise
	low, middle, high, modulus, spare masm.Reg
}

// term adds to part, or starts it with, the product of two halves.
func (p product) term(part masm.Reg, starts, high bool, x, y masm.Reg) {
	if starts {
		p.MultiplyPolynomials(p.whole(), high, part, x, y)
		return
	}
	p.MultiplyPolynomials(p.whole(), high, p.spare, x, y)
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
	c.refuseIf(count, masm.Above, masm.K(maxBytes/block))
	c.Binary(regcode.Mul, masm.Long, count, count, masm.K(block))
	c.checkRange(data, index, count, 0)
	for _, array := range []masm.Reg{state, key} {
		c.length(t0, array)
		c.refuseIf(t0, masm.Below, masm.K(2))
	}
	c.open(data, bytes, index)
	h := hasher{product: product{c.singly(), c.vector(), c.vector(), c.vector(), c.vector(), c.vector()},
		data: data, count: count, state: state, key: key, scratch: index, x: c.vector(), reversal: c.vector()}
	for i := range h.powers {
		h.powers[i] = factor{c.vector(), c.vector()}
	}
	if wide := h.on(c.widely()); wide.size > block {
		c.when(count, masm.AboveOrEqual, masm.K(leastWidely), wide.hashWidely)
	}
	h.loadConstants()
	h.loadKey()
	c.when(count, masm.AboveOrEqual, masm.K(group*block), h.raise)
	h.loadState()
	h.absorb()
	h.storeState()
	c.done()
}

const (
	group       = 4   // vectors for each reduction, and no fewer than the blocks of one
	leastWidely = 512 // bytes that repay the further powers which wide vectors need
)

// A hasher has the state in high between two products.
type hasher struct {
	product
	data, count, state, key, scratch masm.Reg
	x, reversal                      masm.Reg // vectors
	powers                           [group]factor
}

func (h hasher) on(w blockwise) hasher {
	h.blockwise = w
	return h
}

func (h hasher) loadConstants() {
	h.setBlocks(h.modulus, [...]int64{reversedModulus, 0})
	h.setBlocks(h.reversal, wholeBlock)
}

func (h hasher) loadKey() {
	h.doubleKey(h.powers[0].straight, h.key, h.scratch, h.spare)
	h.swapHalves(h.powers[0].swapped, h.powers[0].straight)
}

func (h hasher) loadState() {
	h.VectorLoad(oneBlock, h.high, element(h.state, 0))
	h.swapHalves(h.high, h.high)
}

func (h hasher) storeState() {
	h.swapHalves(h.high, h.high)
	h.VectorStore(oneBlock, element(h.state, 0), h.high)
}

func (h hasher) setFactor(f factor, value masm.Reg) {
	h.swapHalves(f.swapped, value)
	h.swapHalves(f.straight, f.swapped)
}

// raise makes the other powers out of the first.
func (h hasher) raise() {
	for i, power := range h.powers[1:] {
		h.accumulate(true, h.powers[i/2].straight, h.powers[(i+1)/2])
		h.reduce()
		h.setFactor(power, h.high)
	}
}

// loadData loads a vector into x, and adds the state to the first.
func (h hasher) loadData(i int) {
	if h.loadShuffled(h.x, h.nth(h.data, i), h.reversal); i == 0 {
		h.xor(h.x, h.high)
	}
}

// absorb hashes whole vectors.
func (h hasher) absorb() {
	for _, n := range []int{group, 1} {
		h.while(h.count, masm.AboveOrEqual, masm.K(n*h.size), func() {
			for i := range n {
				h.loadData(i)
				h.accumulate(i == 0, h.x, h.powers[n-1-i])
			}
			h.reduce()
			h.consume(n*h.size, h.count, h.data)
		})
	}
}

// hashWidely gives each of a vector's n blocks a hash of its own, with the nth power for a key.
// The last vector takes descending powers instead, so that the sum of its blocks is the state.
func (h hasher) hashWidely() {
	one, n := h.on(h.singly()), h.size/block
	nth := h.powers[n-1].straight
	h.loadConstants()
	one.loadKey()
	one.raise()
	h.extend(nth, nth)
	h.setFactor(h.powers[0], nth)
	h.raise()
	one.loadState()
	h.Broadcast(h.whole(), h.x, masm.K(0))
	h.extend(h.high, h.x)
	h.consume(h.size, h.count)
	h.absorb()
	h.loadData(0)
	h.advance(h.size, h.data)

	one.loadKey() // again, for want of registers
	one.raise()
	for half := 1; half < n; half *= 2 {
		for i := 2*half - 1; i < n; i += 2 * half {
			h.lanewise(masm.VJoin, shape(longs, 2*half*block), h.powers[i].straight, h.powers[i].straight, h.powers[i-half].straight)
		}
	}
	h.setFactor(h.powers[0], nth)
	h.accumulate(true, h.x, h.powers[0])
	h.reduce()
	h.xorBlocks(h.high, h.spare)
	one.storeState()
	h.end()
}

// doubleKey shifts the key left by one bit, and adds the polynomial if a bit falls out. It overwrites low, spare and the temporaries.
func (c *coder) doubleKey(dst, key, low, spare masm.Reg) {
	const high = t0
	c.Load(idiom.Bits64, low, element(key, 8))
	c.Load(idiom.Bits64, high, element(key, 0))
	c.shift(regcode.Shr, t1, high, 63)
	c.right(t2, low, 63)
	c.LoadAddress(high, masm.Mem{Base: t2, Index: high, Shift: 1})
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
