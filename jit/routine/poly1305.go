// Poly1305, as RFC 8439 has it: each block is added to a sum, which is then multiplied by the key, modulo 2^130 - 5.
//
// The library keeps a number as five limbs of about 26 bits, none negative. Here a limb has a vector, and a lane has a number.

package routine

import (
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
)

const (
	polyElement     = "sun/security/util/math/intpoly/IntegerPolynomial$Element"
	limbs, limbBits = 5, 26
	// A factor is kept in memory: its limbs, and then five times each but the first, for the products that pass 2^130.
	factorVectors = 2*limbs - 1
	// leastSideBySide is how many bytes repay the powers of the key that it takes to give each lane a sum of its own.
	leastSideBySide = 128
)

// An authenticator has the registers for that, which vectors of each size share.
type authenticator struct {
	blockwise
	sumAt, keyAt, factor masm.Reg // addresses
	sum, term            []masm.Reg
	mask, evens, spare   masm.Reg
}

// polyUpdate takes a Poly1305, a byte[], an index and a count. What does not fill a block waits in the object.
func polyUpdate(c *coder) {
	data, count, waiting, filled := c.array(1), c.arg(3), c.arg(2), c.temp()
	number := func(name, descriptor string) masm.Reg {
		r := c.temp()
		c.load(r, c.own(name, descriptor))
		c.load(r, c.field(r, c.u.Boot.Loaded(polyElement), "limbs", "[J"))
		return c.openAtLeast(r, longs, limbs).start
	}
	c.needScratch()
	c.refuseIf(count, masm.Above, masm.K(maxBytes/2))
	c.checkRange(data, c.arg(2), count, 0)
	c.open(data, bytes, c.arg(2))
	c.load(waiting, c.own("block", "[B"))
	c.openAtLeast(waiting, bytes, block)
	c.load(filled, c.own("blockOffset", "I"))
	c.refuseIf(filled, masm.AboveOrEqual, masm.K(block))
	one := authenticator{
		blockwise: c.singly(), sum: c.vectors(limbs), term: c.vectors(limbs), mask: c.vector(), evens: c.vector(), spare: c.vector(),
		sumAt: number("a", "Lsun/security/util/math/MutableIntegerModuloP;"), keyAt: number("r", "Lsun/security/util/math/IntegerModuloP;"), factor: c.temp(),
	}
	wide := one
	wide.blockwise = c.broadly()
	fill := func() {
		full := c.NewLabel()
		c.while(count, regcode.Ne, masm.K(0), func() {
			c.branch(filled, regcode.Eq, masm.K(block), full)
			c.Load(idiom.Bits8, t0, masm.At(data, 0))
			c.Store(idiom.Bits8, at(waiting, filled, 0), masm.R(t0))
			c.consume(1, count, data, filled)
		})
		c.Bind(full)
	}

	c.when(filled, regcode.Ne, masm.K(0), fill)
	c.when(filled, regcode.Eq, masm.K(block), func() {
		c.set(t1, masm.R(waiting))
		one.absorbInTurn(t1, filled)
	})
	c.when(count, masm.AboveOrEqual, masm.K(leastSideBySide), func() { wide.absorbSideBySide(data, count) })
	c.when(count, masm.AboveOrEqual, masm.K(block), func() { one.absorbInTurn(data, count) })
	fill()
	c.Store(idiom.Bits32, c.own("blockOffset", "I"), masm.R(filled))
	c.done()
}

// absorbInTurn takes whole blocks, of which there is at least one, in the first lane.
func (p authenticator) absorbInTurn(data, count masm.Reg) {
	p.begin()
	p.loadNumber(p.keyAt)
	p.setFactor(0, p.sum)
	p.loadNumber(p.sumAt)
	next := p.here()
	p.VectorLoad(oneLong, p.term[0], masm.At(data, 0))
	p.VectorLoad(oneLong, p.term[limbs-1], masm.At(data, word))
	p.addBlocks()
	p.multiply()
	p.consume(block, count, data)
	p.branch(count, masm.AboveOrEqual, masm.K(block), next)
	p.storeSum()
}

// absorbSideBySide takes groups of n blocks, one for each lane, with the nth power for a key.
// The last group takes descending powers instead, so that the lanes add up to the sum.
func (p authenticator) absorbSideBySide(data, count masm.Reg) {
	s := p.longs()
	p.begin()
	p.raise()
	p.setFactor(factorVectors, p.sum)
	for _, r := range p.sum {
		p.Broadcast(s, r, masm.R(r))
	}
	p.setFactor(0, p.sum)
	p.loadNumber(p.sumAt)
	first := p.lanesWhere(-1, func(place int) bool { return place == 0 })
	for _, r := range p.sum {
		p.on(masm.VAnd, r, r, first)
	}
	p.VectorLoad(s, p.evens, p.lanesWhere(-1, func(place int) bool { return place < s.Lanes/2 }).Mem)

	next := p.loop()
	p.add(count, count, masm.K(-2*p.size))
	p.when(count, masm.Below, masm.K(2*p.size), func() { p.advance(factorVectors*p.size, p.factor) })
	for half, r := range []masm.Reg{p.term[0], p.term[limbs-1]} {
		p.VectorLoad(s, r, masm.At(data, int32(half*word)))
		p.VectorLoad(s, p.spare, masm.At(data, int32(p.size-word+half*word)))
		p.lanewise(masm.VBlend, s, r, p.evens, r, p.spare)
	}
	p.addBlocks()
	p.multiply()
	p.advance(2*p.size, data)
	p.branch(count, masm.AboveOrEqual, masm.K(2*p.size), next)

	for _, r := range p.sum {
		p.foldLanes(s, r, p.spare)
	}
	p.carry()
	p.storeSum()
	p.end()
}

// lanesWhere returns a vector with n in the lanes whose place in a group holds accepts, and zero in the others.
// The even lanes have the first half of a group, and the odd lanes the second.
func (p authenticator) lanesWhere(n int64, holds func(place int) bool) masm.Operand {
	lanes := make([]int64, p.longs().Lanes)
	for i := range lanes {
		if holds(i/2 + i%2*len(lanes)/2) {
			lanes[i] = n
		}
	}
	return masm.M(p.constants(lanes))
}

// raise leaves the key to the power n - place in the sum. The first lane is squared at each step, and serves some others as a factor.
func (p authenticator) raise() {
	p.loadNumber(p.keyAt)
	for bit := 1; bit < p.longs().Lanes; bit *= 2 {
		rising := p.lanesWhere(-1, func(place int) bool { return place&bit == 0 })
		for i, r := range p.term {
			p.Broadcast(p.longs(), r, masm.R(p.sum[i]))
			p.on(masm.VAnd, r, r, rising)
		}
		p.on(masm.VOr, p.term[0], p.term[0], p.lanesWhere(1, func(place int) bool { return place&bit != 0 }))
		p.setFactor(0, p.term)
		for i, r := range p.term {
			p.on(masm.VOr, r, p.sum[i], masm.R(p.sum[i]))
		}
		p.multiply()
	}
}

var oneLong = masm.Shape{Lane: longs, Lanes: 1}

func (p authenticator) longs() masm.Shape { return shape(longs, p.size) }

func (p authenticator) on(op masm.VectorOp, dst, a masm.Reg, b masm.Operand) {
	p.Lanewise(op, p.longs(), dst, masm.R(a), b)
}

func (p authenticator) begin() {
	p.alignedScratch(p.factor, 2*factorVectors*p.size)
	p.Broadcast(p.longs(), p.mask, masm.K(1<<limbBits-1))
}

// loadNumber puts a number in every lane of the sum.
func (p authenticator) loadNumber(from masm.Reg) {
	for i, r := range p.sum {
		p.VectorLoad(oneLong, r, masm.At(from, int32(i*word)))
		p.Broadcast(p.longs(), r, masm.R(r))
	}
}

func (p authenticator) storeSum() {
	for i, r := range p.sum {
		p.VectorStore(oneLong, masm.At(p.sumAt, int32(i*word)), r)
	}
}

// setFactor stores one, so many vectors from its address on.
func (p authenticator) setFactor(first int, number []masm.Reg) {
	for i, r := range number {
		if p.VectorStore(p.longs(), p.nth(p.factor, first+i), r); i > 0 {
			p.on(masm.VShl, p.spare, r, masm.K(2))
			p.on(masm.VAdd, p.spare, p.spare, masm.R(r))
			p.VectorStore(p.longs(), p.nth(p.factor, first+limbs-1+i), p.spare)
		}
	}
}

// addBlocks is given the halves of the blocks in the ends of the term. It cuts them into limbs, sets bit 128, and adds the sum.
func (p authenticator) addBlocks() {
	t, low, high := p.term, p.term[0], p.term[limbs-1]
	p.on(masm.VUshr, t[1], low, masm.K(limbBits))
	p.on(masm.VUshr, t[2], low, masm.K(2*limbBits))
	p.on(masm.VShl, p.spare, high, masm.K(64-2*limbBits))
	p.on(masm.VOr, t[2], t[2], masm.R(p.spare))
	p.on(masm.VUshr, t[3], high, masm.K(3*limbBits-64))
	p.on(masm.VUshr, high, high, masm.K(4*limbBits-64))
	p.on(masm.VOr, high, high, masm.K(1<<(128-4*limbBits)))
	for i, r := range t {
		if r != high {
			p.on(masm.VAnd, r, r, masm.R(p.mask))
		}
		p.on(masm.VAdd, r, r, masm.R(p.sum[i]))
	}
}

// multiply sets the sum to the term times the factor. Their limbs are below 2^28 and 2^29, so five products fit in a lane.
func (p authenticator) multiply() {
	for j, limb := range p.term {
		for i, r := range p.sum {
			by := masm.M(p.nth(p.factor, (i-j+factorVectors)%factorVectors))
			if j == 0 {
				p.on(masm.VMulHalvesUnsigned, r, limb, by)
			} else {
				p.on(masm.VMulHalvesUnsigned, p.spare, limb, by)
				p.on(masm.VAdd, r, r, masm.R(p.spare))
			}
		}
	}
	p.carry()
}

// carry brings each limb of the sum below 2^26 + 2^12, in two chains that run side by side.
func (p authenticator) carry() {
	for _, i := range [...]int{3, 0, 4, 1, 2, 0, 3} {
		from, into := p.sum[i], p.sum[(i+1)%limbs]
		p.on(masm.VUshr, p.spare, from, masm.K(limbBits))
		p.on(masm.VAnd, from, from, masm.R(p.mask))
		if p.on(masm.VAdd, into, into, masm.R(p.spare)); i == limbs-1 { // 2^130 is 5
			p.on(masm.VShl, p.spare, p.spare, masm.K(2))
			p.on(masm.VAdd, into, into, masm.R(p.spare))
		}
	}
}
