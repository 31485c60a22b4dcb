// AES, on its own, in counter mode and chained.

package routine

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
)

const aesClass = "com/sun/crypto/provider/AESCrypt"

// openBlock replaces a byte[] with the address of the block at index, and refuses unless there is one.
func (c *coder) openBlock(array, index masm.Reg) {
	c.set(t2, masm.K(block))
	c.checkRange(array, index, t2, 0)
	c.open(array, bytes, index)
}

// A schedule is the round keys of an AESCrypt, whose ints each have their first byte highest.
type schedule struct {
	first, last masm.Reg // addresses
	order, key  masm.Reg // vectors
}

// openSchedule replaces an AESCrypt, which is in first, with the address of its keys.
func (c *coder) openSchedule(first, last masm.Reg) schedule {
	const leastInts = 44
	c.load(first, c.field(first, c.u.Boot.Loaded(aesClass), "K", "[I"))
	c.length(last, first)
	c.refuseIf(last, masm.Below, masm.K(leastInts))
	c.LoadAddress(last, c.open(first, ints).at(cursor{last, -block / ints.Size()}))
	return schedule{first, last, c.blockOf(eachInt), c.vector()}
}

// cipher encrypts or decrypts some vectors. To decrypt, the JDK has the last key first. It overwrites T0 and T1.
func (w blockwise) cipher(s schedule, decrypts bool, blocks ...masm.Reg) {
	const next, end = t0, t1
	c := w.coder
	apply := func(which masm.RoundKey, key masm.Reg) {
		c.BroadcastBlock(w.whole(), s.key, masm.At(key, 0))
		c.lanewise(masm.VShuffle, w.whole(), s.key, s.key, s.order)
		for _, state := range blocks {
			c.ApplyRoundKey(w.whole(), decrypts, which, state, s.key)
		}
	}
	final := s.last
	if decrypts {
		final = s.first
		c.add(next, s.first, masm.K(block))
		c.set(end, masm.R(s.last))
	} else {
		c.set(next, masm.R(s.first))
		c.add(end, s.last, masm.K(-block))
	}
	apply(masm.FirstKey, next)
	c.advance(block, next)
	round := c.here()
	for range 2 { // every size of key has an even number of these
		apply(masm.MiddleKey, next)
		c.advance(block, next)
	}
	c.branch(next, masm.Below, masm.R(end), round)
	apply(masm.NextToLastKey, end)
	apply(masm.LastKey, final)
}

// cryptBlock takes an AESCrypt, and twice a byte[] and an index.
func cryptBlock(decrypts bool) func(*coder) {
	return func(c *coder) {
		in, out, state := c.arg(1), c.arg(3), c.vector()
		c.openBlock(in, c.arg(2))
		c.openBlock(out, c.arg(4))
		c.VectorLoad(oneBlock, state, masm.At(in, 0))
		c.singly().cipher(c.openSchedule(c.arg(0), c.arg(2)), decrypts, state)
		c.VectorStore(oneBlock, masm.At(out, 0), state)
		c.done()
	}
}

// A mode is the arguments of a FeedbackCipher's method: itself, a byte[], an index, a count, and another byte[] and index.
type mode struct {
	blockwise
	in, out, count, total masm.Reg
	keys                  schedule
}

// openBoth replaces the two arrays among those arguments with the addresses of their ranges, which frees the indexes.
func (c *coder) openBoth(mostBytes int) {
	in, count, out := c.arg(1), c.arg(3), c.arg(4)
	c.refuseIf(count, masm.Above, masm.K(mostBytes))
	c.checkRange(in, c.arg(2), count, 0)
	c.checkRange(out, c.arg(5), count, 0)
	c.open(in, bytes, c.arg(2))
	c.open(out, bytes, c.arg(5))
}

// openMode refuses unless the cipher inside is AES.
func (c *coder) openMode(mostBytes int) mode {
	m := mode{blockwise: c.singly(), in: c.arg(1), count: c.arg(3), out: c.arg(4), total: c.temp()}
	c.openBoth(mostBytes)
	c.set(m.total, masm.R(m.count))
	cipher := c.arg(2)
	c.load(cipher, c.field(c.arg(0), c.method.Class.Super, "embeddedCipher", "Lcom/sun/crypto/provider/SymmetricCipher;"))
	c.Branch(regcode.Ne, masm.Int, masm.M(idiom.Within(cipher, heap.ClassOffset)), masm.K(c.u.Boot.Loaded(aesClass).Word), c.refusal())
	m.keys = c.openSchedule(cipher, c.arg(5))
	return m
}

// inGroups has process take so many vectors at a time while it can, and then one. It stores what that leaves in the registers.
func (m mode) inGroups(blocks []masm.Reg, process func([]masm.Reg)) {
	for _, size := range slices.Compact([]int{len(blocks), 1}) {
		m.while(m.count, masm.AboveOrEqual, masm.K(size*m.size), func() {
			process(blocks[:size])
			for i, r := range blocks[:size] {
				m.VectorStore(m.whole(), m.nth(m.out, i), r)
			}
			m.consume(size*m.size, m.count, m.in, m.out)
		})
	}
}

func (m mode) input(i int) masm.Mem { return m.nth(m.in, i) }

func (m mode) xorInput(dst masm.Reg, i int) { m.xorFrom(dst, m.input(i)) }

// together is how many independent vectors keep the processor busy.
const together = 8

// chain is CBC, whose object has the last block of ciphertext.
func chain(decrypts bool) func(*coder) {
	return func(c *coder) {
		m, array, last := c.openMode(maxBytes/16), c.temp(), c.vector()
		c.refuseIf(m.count, masm.AnyBits, masm.K(block-1))
		c.load(array, c.own("r", "[B"))
		c.VectorLoad(oneBlock, last, element(array, 0))
		if decrypts {
			m.inGroups(c.vectors(together), func(blocks []masm.Reg) {
				for i, r := range blocks {
					c.VectorLoad(oneBlock, r, m.input(i))
				}
				m.cipher(m.keys, true, blocks...)
				m.xor(blocks[0], last)
				for i, r := range blocks[1:] {
					m.xorInput(r, i)
				}
				c.VectorLoad(oneBlock, last, m.input(len(blocks)-1))
			})
		} else {
			m.inGroups([]masm.Reg{last}, func([]masm.Reg) {
				m.xorInput(last, 0)
				m.cipher(m.keys, false, last)
			})
		}
		c.VectorStore(oneBlock, element(array, 0), last)
		c.finish(masm.R(m.total))
	}
}

// counterMode's object has the next counter, the pad that the last one gave, and how
// much of that is used. It refuses if the low half of the counter might overflow.
func counterMode(c *coder) {
	m, pad, used, reversal, counter := c.openMode(maxBytes), c.temp(), c.temp(), c.blockOf(wholeBlock), c.vector()
	in, out, count := m.in, m.out, m.count
	c.load(t0, c.own("counter", "[B"))
	c.loadShuffled(counter, element(t0, 0), reversal)
	c.FirstLane(masm.Long, t0, counter)
	c.add(t1, t0, masm.R(count))
	c.refuseIf(t1, masm.Below, masm.R(t0))
	c.load(pad, c.own("encryptedCounter", "[B"))
	c.open(pad, bytes)
	c.load(used, c.own("used", "I"))

	step, pads, finished := c.vector(), c.vectors(together), c.NewLabel()
	encrypt := func(m mode, pads []masm.Reg) {
		for _, r := range pads {
			c.lanewise(masm.VShuffle, m.whole(), r, counter, reversal)
			c.lanewise(masm.VAdd, shape(longs, m.size), counter, counter, step)
		}
		m.cipher(m.keys, false, pads...)
	}
	cryptVectors := func(m mode, pads []masm.Reg) {
		m.setBlocks(step, []int64{int64(m.size / block), 0})
		m.inGroups(pads, func(pads []masm.Reg) {
			encrypt(m, pads)
			for i, r := range pads {
				m.xorInput(r, i)
			}
		})
	}
	usePad := c.here()
	c.while(used, masm.Below, masm.K(block), func() {
		c.branch(count, regcode.Eq, masm.K(0), finished)
		c.Load(idiom.Bits8, t0, masm.At(in, 0))
		c.Load(idiom.Bits8, t1, at(pad, used, 0))
		c.Binary(regcode.Xor, masm.Int, t0, t0, masm.R(t1))
		c.Store(idiom.Bits8, masm.At(out, 0), masm.R(t0))
		c.consume(1, count, in, out, used)
	})
	wide := m
	if wide.blockwise = c.widely(); wide.size > block {
		c.when(count, masm.AboveOrEqual, masm.K(wide.size), func() {
			for _, r := range []masm.Reg{counter, reversal, m.keys.order} {
				wide.extend(r, r)
			}
			c.Lanewise(masm.VAdd, shape(longs, wide.size), counter, masm.R(counter), masm.M(c.constants([]int64{0, 0, 1, 0, 2, 0, 3, 0})))
			cryptVectors(wide, pads)
		})
		pads = pads[:1]
	}
	cryptVectors(m, pads)
	c.when(count, regcode.Ne, masm.K(0), func() {
		encrypt(m, pads[:1])
		c.VectorStore(oneBlock, masm.At(pad, 0), pads[0])
		c.set(used, masm.K(0))
		c.Jump(usePad)
	})

	c.Bind(finished)
	c.Store(idiom.Bits32, c.own("used", "I"), masm.R(used))
	c.load(t0, c.own("counter", "[B"))
	c.lanewise(masm.VShuffle, oneBlock, counter, counter, reversal)
	c.VectorStore(oneBlock, element(t0, 0), counter)
	wide.end()
	c.finish(masm.R(m.total))
}
