// The inner loops of BigInteger's products.
//
// A product is summed column by column, so nothing is stored but the result. One factor
// has its words at rising addresses and the other at falling ones, which makes a column a dot product.

package routine

import (
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
)

// A multiplication has all the registers.
type multiplication struct {
	*coder
	squares, modular       bool
	sum                    [3]masm.Reg
	n, out, k, p, q, limit masm.Reg // n counts the words of the rising factor, and k the columns
}

// newMultiplication takes over the registers, once the factors are in their areas.
func (c *coder) newMultiplication(z, length, risingInts masm.Reg) multiplication {
	c.Store(idiom.Bits32, scratch(savedResult), masm.R(z))
	result := c.open(z, ints)
	c.Store(idiom.Bits64, scratch(savedStart), masm.R(z))
	c.LoadAddress(z, result.at(cursor{length, 0}))
	c.add(risingInts, risingInts, masm.K(1))
	c.right(risingInts, risingInts, 1)
	general, _ := masm.Files(c)
	c.general = general.Without(z).Without(risingInts)
	return multiplication{
		coder: c, n: risingInts, out: z, sum: [...]masm.Reg{c.temp(), c.temp(), c.temp()}, k: c.temp(), p: c.temp(), q: c.temp(), limit: c.temp(),
	}
}

func wordAt(base, index masm.Reg, more int) masm.Operand {
	return masm.M(cursor{index, more}.in(base, longs))
}

// dot adds the products in column k of two numbers, from the first word that has one up to limit. The falling one has last + 1 words.
func (m multiplication) dot(rising, falling int32, last masm.Operand) {
	const i = t1
	m.sub(i, m.k, last)
	m.set(t0, masm.K(0))
	m.Binary(regcode.Max, masm.Long, i, i, masm.R(t0))
	m.LoadAddress(m.p, scratch(rising))
	m.Unary(regcode.Neg, masm.Long, m.q, m.k)
	m.LoadAddress(m.q, masm.Mem{Base: masm.SP, Index: m.q, Shift: longs.Shift(), Disp: falling})
	step := func(count int) func() {
		return func() {
			for j := range count {
				m.Accumulate(m.sum, wordAt(m.p, i, j), wordAt(m.q, i, j))
			}
			m.add(i, i, masm.K(count))
		}
	}
	m.sub(t0, m.limit, masm.R(i))
	m.when(t0, masm.AnyBits, masm.K(1), step(1))
	m.sub(t0, m.limit, masm.R(i))
	m.when(t0, masm.AnyBits, masm.K(2), step(2))
	m.while(i, masm.Below, masm.R(m.limit), step(4))
}

// upTo sets limit to k + more, or to n if that is less.
func (m multiplication) upTo(more int) {
	m.add(m.limit, m.k, masm.K(more))
	m.Binary(regcode.Min, masm.Long, m.limit, m.limit, masm.R(m.n))
}

// column adds that of the two factors. In a square, each product but the middle one comes twice, which the doubled factor sees to.
// Only for the word next above the middle must that lack the bit that it took from the one below.
func (m multiplication) column() {
	last := masm.M(scratch(savedLast))
	if !m.squares {
		m.upTo(1)
		m.dot(risingArea, fallingArea, last)
		return
	}
	m.right(m.limit, m.k, 1)
	m.dot(risingArea, fallingArea, last)
	m.set(m.q, wordAt(m.p, m.limit, 0))
	m.when(m.k, masm.AnyBits, masm.K(1), func() {
		m.set(m.q, wordAt(m.p, m.limit, 1))
		m.left(m.q, m.q, 1)
	})
	m.Accumulate(m.sum, wordAt(m.p, m.limit, 0), masm.R(m.q))
}

func (c *coder) carryOver(sum [3]masm.Reg) {
	c.set(sum[0], masm.R(sum[1]))
	c.set(sum[1], masm.R(sum[2]))
	c.set(sum[2], masm.K(0))
}

// storeWord stores the lowest word of a sum in the two ints before out, and moves on.
func (c *coder) storeWord(out masm.Reg, sum [3]masm.Reg) {
	c.advance(-word, out)
	c.swapInts(sum[0])
	c.Store(idiom.Bits64, masm.At(out, 0), masm.R(sum[0]))
	c.carryOver(sum)
}

func (m multiplication) run() {
	m.clear(append(m.sum[:], m.k)...)
	finish, next := func() { m.finish(masm.M(scratch(savedResult))) }, m.here()
	if m.column(); m.modular {
		m.reduce(next)
		finish()
		return
	}
	m.add(m.k, m.k, masm.K(1))
	m.add(t0, m.out, masm.K(-word))
	m.when(t0, masm.Below, masm.M(scratch(savedStart)), func() {
		m.Store(idiom.Bits32, masm.At(m.out, -word/2), masm.R(m.sum[0]))
		finish()
	})
	m.storeWord(m.out, m.sum)
	m.branch(m.out, masm.Above, masm.M(scratch(savedStart)), next)
	finish()
}

// reduce adds to the product the multiple of the modulus that clears its lower half. The upper half takes the place of
// that multiple, and the modulus is taken from it if it has overflowed, in the same time as if it had not.
func (m multiplication) reduce(nextColumn masm.Label) {
	m.upTo(0)
	m.add(m.q, m.n, masm.K(-1))
	m.dot(multipleArea, modulusArea, masm.R(m.q))
	m.when(m.k, masm.Below, masm.R(m.n), func() {
		m.Binary(regcode.Mul, masm.Long, m.q, m.sum[0], masm.M(scratch(savedInverse)))
		m.Store(idiom.Bits64, wordAt(m.p, m.k, 0).Mem, masm.R(m.q))
		m.Accumulate(m.sum, masm.R(m.q), masm.M(scratch(modulusArea)))
		m.carryOver(m.sum)
		m.add(m.k, m.k, masm.K(1))
		m.Jump(nextColumn)
	})
	m.sub(t1, m.k, masm.R(m.n))
	m.Store(idiom.Bits64, wordAt(m.p, t1, 0).Mem, masm.R(m.sum[0]))
	m.carryOver(m.sum)
	m.add(m.k, m.k, masm.K(1))
	m.add(t1, t1, masm.K(1))
	m.branch(t1, masm.Below, masm.R(m.n), nextColumn)

	overflowed := m.k // a mask; the sum has 1 with it, which makes the complement a negation
	m.Unary(regcode.Neg, masm.Long, overflowed, m.sum[0])
	m.LoadAddress(m.q, scratch(modulusArea))
	m.while(m.n, regcode.Ne, masm.K(0), func() {
		m.set(t1, masm.M(masm.At(m.q, 0)))
		m.invert(t1)
		m.and(t1, t1, masm.R(overflowed))
		m.Accumulate(m.sum, masm.R(t1), masm.Operand{})
		m.Accumulate(m.sum, masm.M(masm.At(m.p, 0)), masm.Operand{})
		m.storeWord(m.out, m.sum)
		m.advance(word, m.p)
		m.advance(-word, m.q)
		m.add(m.n, m.n, masm.K(-1))
	})
}
