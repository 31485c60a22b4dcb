// UTF-8 to and from the strings that are not Latin-1. Runs of ASCII go by vectors, and malformed text is left to the library.

package routine

import (
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
)

// The code points at which UTF-8 takes one more byte, and UTF-16's surrogates, of which the high ones come first.
const (
	twoBytes, threeBytes, fourBytes, beyondUnicode = 0x80, 0x800, 0x10000, 0x110000
	surrogates, surrogateBits                      = 0xd800, 10
)

var leastOfLength = [...]int{2: twoBytes, threeBytes, fourBytes}

// marks returns the fixed bits of a sequence of so many bytes, with the first byte lowest, and a mask for them.
func marks(length int) (bits, mask int) {
	bits, mask = 0xff00>>length&0xff, 0xff80>>length&0xff
	for i := 1; i < length; i++ {
		bits, mask = bits|0x80<<(8*i), mask|0xc0<<(8*i)
	}
	return bits, mask
}

// skipASCII moves two runs past the lanes that a mask starts with, and jumps to next. A full mask
// has a branch of its own, so that the next vector need not wait for this one.
func (c *coder) skipASCII(s masm.Shape, mask masm.Reg, next masm.Label, runs ...run) {
	some := c.NewLabel()
	c.unlessFull(s, mask, some)
	for _, r := range runs {
		c.advance(s.Lanes*r.element.Size(), r.start)
	}
	c.Jump(next)
	c.Bind(some)
	c.invert(t0)
	c.firstLane(s.Lane, t0, t0)
	for _, r := range runs {
		c.LoadAddress(r.start, r.at(cursor{t0, 0}))
	}
	c.Jump(next)
}

// decodeUTF8 takes a byte[], a range of it, the bytes of a new string and an index, and returns the index after the last character.
// The string has room for a character for each byte, and is cut to length afterwards, so what is stored past that index does no harm.
func decodeUTF8(c *coder) {
	src, from, end, dst, to := c.arg(0), c.arg(1), c.arg(2), c.arg(3), c.arg(4)
	c.Binary(regcode.Sub, masm.Int, end, end, masm.R(from))
	c.refuseIf(end, masm.Above, masm.K(maxBytes/16))
	c.checkRange(src, from, end, 0)
	c.checkRange(dst, to, end, inBytes)
	in, out, start := c.open(src, latin1, from), run{to, utf16}, dst
	c.add(end, end, masm.R(in.start))
	c.LoadAddress(out.start, c.open(start, utf16).at(cursor{to, 0}))
	const ahead = t1
	point, wide, minusOne := from, c.vector(), c.vector()
	c.Broadcast(oneBlock, minusOne, masm.K(-1))
	put := func(char masm.Reg) {
		c.Store(masm.Plain(utf16), out.at(cursor{}), masm.R(char))
		c.advance(utf16.Size(), out.start)
	}

	next := c.here()
	c.while(in.start, masm.Below, masm.R(end), func() {
		done := c.NewLabel()
		c.load(ahead, in.at(cursor{}))
		c.when(ahead, masm.NoBits, masm.K(0x80), func() {
			single := c.NewLabel()
			c.Branch(masm.AnyBits, masm.Int, masm.R(ahead), masm.K(0x80808080), single)
			c.add(t0, in.start, masm.K(block))
			c.branch(t0, masm.Above, masm.R(end), single)
			for s, k := shape(shorts, block), (cursor{}); k.more < block; k.more += s.Lanes {
				c.loadLanes(latin1, s, wide, in.at(k))
				c.VectorStore(s, out.at(k), wide)
			}
			c.VectorLoad(oneBlock, wide, in.at(cursor{}))
			c.lanewise(masm.VIsGreater, oneBlock, wide, wide, minusOne)
			c.skipASCII(oneBlock, wide, next, in, out)
			c.Bind(single)
			c.and(point, ahead, masm.K(0x7f))
			c.advance(1, in.start)
			c.Jump(done)
		})
		for length := 2; length <= 4; length++ {
			bits, mask := marks(length)
			other := c.NewLabel()
			c.onInts(regcode.And, t0, ahead, mask)
			c.Branch(regcode.Ne, masm.Int, masm.R(t0), masm.K(bits), other)
			c.advance(length, in.start)
			c.refuseIf(in.start, masm.Above, masm.R(end))
			c.onInts(regcode.And, point, ahead, ^mask&0xff)
			for range length - 1 {
				c.right(ahead, ahead, 8)
				c.onInts(regcode.And, t0, ahead, 0x3f)
				c.left(point, point, 6)
				c.or(point, t0)
			}
			c.refuseIf(point, masm.Below, masm.K(leastOfLength[length]))
			switch length {
			case 3:
				c.ifWithin(point, surrogates, 2<<surrogateBits, c.refusal())
			case 4:
				c.refuseIf(point, masm.AboveOrEqual, masm.K(beyondUnicode))
				c.right(t0, point, surrogateBits)
				c.add(t0, t0, masm.K(surrogates-fourBytes>>surrogateBits))
				put(t0)
				c.and(point, point, masm.K(1<<surrogateBits-1))
				c.add(point, point, masm.K(surrogates+1<<surrogateBits))
			}
			c.Jump(done)
			c.Bind(other)
		}
		c.Jump(c.refusal())
		c.Bind(done)
		put(point)
	})
	c.sub(t0, out.start, masm.R(start))
	c.right(t0, t0, utf16.Shift())
	c.Return()
}

// encodeUTF8 takes the bytes of a string, and returns a new byte[]. It writes
// in the free part of the thread's buffer, and allocates once it knows how much.
func encodeUTF8(c *coder) {
	src, end, out, made, point := c.array(0), c.temp(), run{c.temp(), latin1}, c.temp(), c.temp()
	s, chars, test, limit := shape(shorts, block), c.vector(), c.vector(), c.vector()
	c.chars(end, src, utf16)
	c.LoadAddress(t0, masm.Mem{Base: end, Index: end, Shift: 1, Disp: word}) // and room for a store to run over
	idiom.ArrayWords(c, t0, t0, 0)
	c.Load(idiom.Bits64, made, idiom.Context(thread.ContextBufferTop))
	c.add(t0, t0, masm.R(made))
	c.refuseIf(t0, masm.Above, masm.M(idiom.Context(thread.ContextBufferEnd)))
	in, unpaired := c.open(src, utf16), c.NewLabel()
	c.LoadAddress(end, in.at(cursor{end, 0}))
	c.elements(out.start, made)
	c.Broadcast(s, limit, masm.K(twoBytes-1))
	put := func(length int, then masm.Label) {
		bits, _ := marks(length)
		c.right(t1, point, uint8(6*(length-1)))
		for i := 1; i < length; i++ {
			c.onInts(regcode.And, t0, point, 0x3f<<(6*(length-1-i)))
			c.onInts(regcode.RotateLeft, t0, t0, (8*i-6*(length-1-i))&31)
			c.or(t1, t0)
		}
		c.onInts(regcode.Or, t1, t1, bits)
		c.Store(idiom.Bits32, out.at(cursor{}), masm.R(t1))
		c.advance(length, out.start)
		c.Jump(then)
	}

	next := c.here()
	c.while(in.start, masm.Below, masm.R(end), func() {
		done, single, pair := c.NewLabel(), c.NewLabel(), c.NewLabel()
		c.load(t1, in.at(cursor{}))
		c.Branch(masm.AnyBits, masm.Int, masm.R(t1), masm.K(0xff80ff80), single)
		c.add(t0, in.start, masm.K(block))
		c.branch(t0, masm.Above, masm.R(end), single)
		c.VectorLoad(s, chars, in.at(cursor{}))
		c.lanewise(masm.VOr, s, test, chars, limit)
		c.lanewise(masm.VIsEqual, s, test, test, limit)
		c.lanewise(c.narrowing(), oneBlock, chars, chars, chars)
		c.VectorStore(shape(bytes, s.Lanes), out.at(cursor{}), chars)
		c.skipASCII(s, test, next, in, out)

		c.Bind(single)
		c.Convert(masm.Int, utf16, point, t1)
		c.advance(utf16.Size(), in.start)
		c.when(point, masm.AboveOrEqual, masm.K(twoBytes), func() {
			c.when(point, masm.Below, masm.K(threeBytes), func() { put(2, done) })
			c.ifWithin(point, surrogates, 2<<surrogateBits, pair)
			put(3, done)
			c.Bind(pair)
			c.branch(t0, masm.AboveOrEqual, masm.K(1<<surrogateBits), unpaired)
			c.branch(in.start, regcode.Eq, masm.R(end), unpaired)
			c.right(t1, t1, 16)
			c.add(t1, t1, masm.K(-surrogates-1<<surrogateBits))
			c.branch(t1, masm.AboveOrEqual, masm.K(1<<surrogateBits), unpaired)
			c.left(t0, t0, surrogateBits)
			c.LoadAddress(point, at(t0, t1, fourBytes))
			c.advance(utf16.Size(), in.start)
			put(4, done)
		})
		c.Store(idiom.Bits8, out.at(cursor{}), masm.R(point))
		c.advance(1, out.start)
		c.Bind(done)
	})
	c.Store(idiom.Bits64, out.at(cursor{}), masm.K(0))
	c.elements(t0, made)
	c.sub(out.start, out.start, masm.R(t0))
	c.allocateArray(made, c.u.ByteArray, out.start)
	c.finish(masm.R(made))

	c.Bind(unpaired) // the buffer must be all zeros again
	c.elements(t0, made)
	c.advance(word, out.start)
	c.while(t0, masm.Below, masm.R(out.start), func() {
		c.Store(idiom.Bits64, masm.At(t0, 0), masm.K(0))
		c.advance(word, t0)
	})
	c.Jump(c.refusal())
}
