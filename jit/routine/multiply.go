// BigInteger's products. A magnitude is ints with the most significant first, and is copied to 64-bit words below the return stack.

package routine

import (
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
)

const (
	// maxInts bounds the shorter factor, and maxProducts the pairs of ints in one call, as maxBytes does for bytes.
	maxInts, maxProducts = 1 << 11, 8 << 20
	areaSize             = maxInts*4 + 20*word // not a multiple of the cache's stride
)

// What lies below the return stack: some values, and then where the least significant word of each number is.
const (
	savedResult = -word * (1 + iota)
	savedStart  // of the result's ints
	savedLast   // the number of the falling factor's last word
	savedInverse
	modulusArea  // which falls
	multipleArea = modulusArea - 2*areaSize
	risingArea   = multipleArea - areaSize
	fallingArea  = risingArea - word
)

// checkInts refuses unless an int[] has at least count, and that is not zero.
func (c *coder) checkInts(array, count masm.Reg) {
	c.length(t0, array)
	c.add(t1, count, masm.K(-1))
	c.refuseIf(t1, masm.AboveOrEqual, masm.R(t0))
}

// checkScratch refuses unless there is room for the falling factor, and for the rising one.
func (c *coder) checkScratch(fallingInts, risingInts masm.Reg) {
	c.refuseIf(risingInts, masm.Above, masm.K(maxInts))
	c.Binary(regcode.Mul, masm.Long, t0, fallingInts, masm.R(risingInts))
	c.refuseIf(t0, masm.Above, masm.K(maxProducts))
	c.Unary(regcode.Neg, masm.Long, t0, fallingInts)
	c.LoadAddress(t0, masm.Mem{Base: masm.SP, Index: t0, Shift: 2, Disp: fallingArea - 2*word})
	c.refuseIf(t0, masm.BelowOrEqual, masm.M(idiom.Context(thread.ContextReturnLimit)))
}

func (c *coder) swapInts(r masm.Reg) { c.Binary(regcode.RotateLeft, masm.Long, r, r, masm.K(32)) }

// eachWord shows visit the words of the first count ints of an array in T0, from the least significant on.
// It overwrites the array with its address, and T1.
func (c *coder) eachWord(array, count masm.Reg, visit func()) {
	number := c.open(array, ints)
	c.set(t1, masm.R(count))
	c.while(t1, masm.AboveOrEqual, masm.K(2), func() {
		c.add(t1, t1, masm.K(-2))
		c.Load(idiom.Bits64, t0, number.at(cursor{t1, 0}))
		c.swapInts(t0)
		visit()
	})
	c.when(t1, regcode.Ne, masm.K(0), func() {
		c.load(t0, number.at(cursor{}))
		visit()
	})
}

// spread copies a number to an area, whose next address it leaves in T2.
func (c *coder) spread(array, count masm.Reg, area int32, step int) {
	c.LoadAddress(t2, scratch(area))
	c.eachWord(array, count, func() {
		c.Store(idiom.Bits64, masm.At(t2, 0), masm.R(t0))
		c.advance(step, t2)
	})
}

// multiply takes the factors and their lengths, and z. In JDK 17 that may be null.
func multiply(c *coder) {
	x, xLength, y, yLength, z, length := c.arg(0), c.arg(1), c.arg(2), c.arg(3), c.arg(4), c.temp()
	c.checkInts(x, xLength)
	c.checkInts(y, yLength)
	c.when(xLength, masm.Above, masm.R(yLength), func() {
		for _, pair := range [][2]masm.Reg{{x, y}, {xLength, yLength}} {
			c.set(t0, masm.R(pair[0]))
			c.set(pair[0], masm.R(pair[1]))
			c.set(pair[1], masm.R(t0))
		}
	})
	c.checkScratch(yLength, xLength)
	c.add(length, xLength, masm.R(yLength))
	c.when(z, regcode.Eq, masm.K(0), func() { c.allocateArray(z, c.arrayOf(ints), length) })
	c.checkInts(z, length)
	c.multiplyIfShort(x, xLength, y, yLength, z, length)
	c.spread(y, yLength, fallingArea, -word)
	c.saveLast(yLength, -1)
	c.spread(x, xLength, risingArea, word)
	c.newMultiplication(z, length, xLength).run()
}

// square takes a factor, its length, z and its length.
func square(c *coder) {
	x, xLength, z, length := c.arg(0), c.arg(1), c.arg(2), c.arg(3)
	c.add(t0, xLength, masm.R(xLength))
	c.refuseIf(t0, regcode.Ne, masm.R(length))
	c.checkInts(x, xLength)
	c.checkInts(z, length)
	c.checkScratch(xLength, xLength)
	c.multiplyIfShort(x, xLength, x, xLength, z, length)
	c.spreadDoubled(x, xLength)
	m := c.newMultiplication(z, length, xLength)
	m.squares = true
	m.run()
}

// montgomery takes two factors or one, a modulus, their length, minus the inverse of its lowest word, and z.
// Like a product in Montgomery's form, its result has no more ints than the modulus, though it may be greater.
func montgomery(factors int) func(*coder) {
	return func(c *coder) {
		x, y, modulus, length, inverse, z := c.arg(0), c.arg(factors-1), c.arg(factors), c.arg(factors+1), c.arg(factors+2), c.arg(factors+3)
		c.refuseIf(length, masm.AnyBits, masm.K(1))
		for _, array := range []masm.Reg{x, y, modulus, z} {
			c.checkInts(array, length)
		}
		c.checkScratch(length, length)
		c.Store(idiom.Bits64, scratch(savedInverse), masm.R(inverse))
		c.spread(modulus, length, modulusArea, -word)
		if factors == 1 {
			c.spreadDoubled(x, length)
		} else {
			c.spread(y, length, fallingArea, -word)
			c.saveLast(length, -1)
			c.spread(x, length, risingArea, word)
		}
		m := c.newMultiplication(z, length, length)
		m.squares, m.modular = factors == 1, true
		m.run()
	}
}

// multiplyIfShort does without the areas where x is one word, as it often is.
func (c *coder) multiplyIfShort(x, xLength, y, yLength, z, length masm.Reg) {
	general := c.general
	c.when(xLength, masm.BelowOrEqual, masm.K(2), func() {
		sum, factor, out := [...]masm.Reg{c.temp(), c.temp(), c.temp()}, x, length
		if x == y {
			factor = c.temp()
		}
		c.refuseIf(z, regcode.Eq, masm.R(y))
		c.Load(idiom.Bits64, factor, element(x, 0))
		c.swapInts(factor)
		c.when(xLength, regcode.Eq, masm.K(1), func() { c.right(factor, factor, 32) })
		c.elements(t0, z)
		c.LoadAddress(out, cursor{length, 0}.in(t0, ints))
		c.clear(sum[:]...)
		c.eachWord(y, yLength, func() {
			c.Accumulate(sum, masm.R(t0), masm.R(factor))
			c.storeWord(out, sum)
		})
		c.elements(t0, z)
		c.sub(t0, out, masm.R(t0))
		c.when(t0, regcode.Eq, masm.K(word), func() { c.storeWord(out, sum) })
		c.when(t0, regcode.Eq, masm.K(word/2), func() { c.Store(idiom.Bits32, element(z, 0), masm.R(sum[0])) })
		c.finish(masm.R(z))
	})
	c.general = general
}

func (c *coder) clear(regs ...masm.Reg) {
	for _, r := range regs {
		c.set(r, masm.K(0))
	}
}

// saveLast saves the number of the word that has the int so many more than count.
func (c *coder) saveLast(count masm.Reg, more int) {
	c.add(t0, count, masm.K(more))
	c.right(t0, t0, 1)
	c.Store(idiom.Bits64, scratch(savedLast), masm.R(t0))
}

// spreadDoubled makes a number the rising factor, and twice it the falling one. Both get one more word.
func (c *coder) spreadDoubled(x, count masm.Reg) {
	falling, carry := c.temp(), c.temp()
	store := func() {
		c.Store(idiom.Bits64, masm.At(t2, 0), masm.R(t0))
		c.LoadAddress(carry, masm.Mem{Base: carry, Index: t0, Shift: 1})
		c.Store(idiom.Bits64, masm.At(falling, 0), masm.R(carry))
		c.right(carry, t0, 63)
		c.advance(word, t2)
		c.advance(-word, falling)
	}
	c.LoadAddress(t2, scratch(risingArea))
	c.LoadAddress(falling, scratch(fallingArea))
	c.set(carry, masm.K(0))
	c.eachWord(x, count, store)
	c.set(t0, masm.K(0))
	store()
	c.saveLast(count, 1)
}

// mulAdd takes z, x, an offset, a count and k. It adds k·x to the ints of z that end at that offset from its end, and returns the carry.
func mulAdd(c *coder) {
	z, x, offset, count, k := c.array(0), c.arg(1), c.arg(2), c.arg(3), c.arg(4)
	sum := [...]masm.Reg{c.temp(), c.temp(), c.temp()}
	c.refuseIf(z, regcode.Eq, masm.R(x))
	c.refuseIf(count, masm.Above, masm.K(maxProducts))
	c.length(t0, x)
	c.refuseIf(count, masm.Above, masm.R(t0))
	c.checkRange(z, offset, count, 0)
	c.sub(offset, t1, masm.R(offset))
	c.open(z, ints, offset)
	c.clear(sum[:]...)
	c.eachWord(x, count, func() {
		c.Accumulate(sum, masm.R(t0), masm.R(k))
		c.when(count, regcode.Eq, masm.K(1), func() {
			c.load(t0, masm.At(z, -word/2))
			c.add(t0, t0, masm.R(sum[0]))
			c.Store(idiom.Bits32, masm.At(z, -word/2), masm.R(t0))
			c.right(t0, t0, 32)
			c.Return()
		})
		c.Load(idiom.Bits64, t0, masm.At(z, -word))
		c.swapInts(t0)
		c.Accumulate(sum, masm.R(t0), masm.Operand{})
		c.storeWord(z, sum)
		c.add(count, count, masm.K(-2))
	})
	c.finish(masm.R(sum[0]))
}
