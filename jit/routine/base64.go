// Base64. A vector has a group of three bytes, or of four characters, in each int.

package routine

import (
	"encoding/binary"
	"strings"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
)

// An alphabet has its 64 characters, which ASCII has in five runs.
type alphabet string

const alphanumerics = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

// tablesFor replaces the argument isURL with the address of the tables that build makes for its alphabet.
func tablesFor[T any](c *coder, isURL masm.Reg, build func(alphabet) T) masm.Mem {
	both := []T{build(alphanumerics + "+/"), build(alphanumerics + "-_")}
	c.Binary(regcode.Mul, masm.Int, isURL, isURL, masm.K(binary.Size(both)/2))
	c.LoadAddress(t0, c.constants(both))
	c.add(isURL, isURL, masm.R(t0))
	return masm.At(isURL, 0)
}

// A lookup is a table of 16 bytes, in each block of the widest vector.
type lookup [maxWidth]byte

func (l *lookup) set(index int, b byte) { l[index], l[index+block] = b, b }

func (c *coder) loadLookup(tables masm.Mem, n int) masm.Reg {
	r := c.vector()
	c.VectorLoad(shape(bytes, c.width), r, beyond(tables, n*maxWidth))
	return r
}

// Where the tables have Characters and Digits.
const charactersAt, digitsAt = maxWidth, 4 * maxWidth

type encodingTables struct {
	Offsets    lookup // from a digit to its character: for capitals, small letters, and then each other digit
	Characters [64]byte
}

func encodingOf(a alphabet) (e encodingTables) {
	for digit := range copy(e.Characters[:], a) {
		e.Offsets.set(min(digit/26, 1)+max(digit-51, 0), a[digit]-byte(digit))
	}
	return e
}

// encodeBase64 takes, after the receiver, a byte[], a range of it, another byte[], an index and isURL.
func encodeBase64(c *coder) {
	src, from, count, dst, to := c.arg(1), c.arg(2), c.arg(3), c.arg(4), c.arg(5)
	groups := c.temp()
	c.Binary(regcode.Sub, masm.Int, count, count, masm.R(from))
	c.refuseIf(count, masm.Above, masm.K(maxBytes))
	c.checkRange(src, from, count, 0)
	c.Binary(regcode.Mul, masm.Long, groups, count, masm.K(1<<32/3+1))
	c.right(groups, groups, 32)
	c.LoadAddress(t0, masm.Mem{Base: groups, Index: groups, Shift: 1})
	c.refuseIf(t0, regcode.Ne, masm.R(count))
	c.left(count, groups, 2)
	c.checkRange(dst, to, count, 0)
	c.open(src, bytes, from)
	c.open(dst, bytes, to)
	tables := tablesFor(c, c.arg(6), encodingOf)
	if p, can := c.permuter(); can {
		p.encode(src, dst, count, beyond(tables, charactersAt))
		c.done()
		return
	}
	c.when(count, masm.AboveOrEqual, masm.K(c.width), func() { c.encodeVectors(src, dst, count, tables) })
	c.while(count, regcode.Ne, masm.K(0), func() {
		c.load(t1, masm.At(src, 0))
		c.Unary(regcode.ReverseBytes, masm.Int, t1, t1)
		for i := range 4 {
			c.right(t0, t1, uint8(26-6*i))
			c.and(t0, t0, masm.K(63))
			c.Load(idiom.Bits8, t0, at(tables.Base, t0, charactersAt))
			c.Store(idiom.Bits8, masm.At(dst, int32(i)), masm.R(t0))
		}
		c.advance(3, src)
		c.consume(4, count, dst)
	})
	c.done()
}

// encodeVectors stores as many of count characters as fill vectors.
func (c *coder) encodeVectors(src, dst, count masm.Reg, tables masm.Mem) {
	asBytes, asShorts := shape(bytes, c.width), shape(shorts, c.width)
	// After spreading, the first short has the first two digits at bits 10 and 4, and the second has the others at 6 and 0.
	// A vector is loaded from just before its groups, so that each block has four of them.
	early, order, spread := (c.width-block)/4, lookup{}, c.vector()
	for i := range c.width {
		order[i] = byte(early + i/4*3 + [...]int{1, 0, 2, 1}[i%4] - i/block*block)
	}
	c.VectorLoad(asBytes, spread, c.constants(order))
	offsets := c.loadLookup(tables, 0)
	odd, up, even := c.inEachLane(ints, 0x003f_03f0), c.inEachLane(ints, 1<<8<<16|1<<4), c.inEachLane(ints, 0x0fc0_fc00)
	shiftDown, down := masm.VMulHighUnsigned, 1<<(16-6)<<16|1<<(16-10)
	if !c.HasVector(shiftDown, shorts) {
		shiftDown, down = masm.VUshrEach, 6<<16|10
	}
	downBy, lastCapital, lastLetter, x, y := c.inEachLane(ints, down), c.inEachLane(bytes, 25), c.inEachLane(bytes, 51), c.vector(), c.vector()
	isLater := c.vector()
	next := c.loop()
	c.VectorLoad(asBytes, x, masm.At(src, int32(-early)))
	c.lanewise(masm.VShuffle, asBytes, x, x, spread)
	c.lanewise(masm.VAnd, asShorts, y, x, odd)
	c.lanewise(masm.VMul, asShorts, y, y, up)
	c.lanewise(masm.VAnd, asShorts, x, x, even)
	c.lanewise(shiftDown, asShorts, x, x, downBy)
	c.lanewise(masm.VOr, asShorts, x, x, y)

	c.lanewise(masm.VIsGreater, asBytes, isLater, x, lastCapital)
	c.lanewise(masm.VMaxUnsigned, asBytes, y, x, lastLetter)
	c.lanewise(masm.VSub, asBytes, y, y, lastLetter)
	c.lanewise(masm.VSub, asBytes, y, y, isLater)
	c.lanewise(masm.VShuffle, asBytes, y, offsets, y)
	c.lanewise(masm.VAdd, asBytes, x, x, y)
	c.VectorStore(asBytes, masm.At(dst, 0), x)
	c.advance(c.width/4*3, src)
	c.consume(c.width, count, dst)
	c.branch(count, masm.AboveOrEqual, masm.K(c.width), next)
	c.EndVectors()
}

// decodingTables know a character by its row and column, which are the two halves of its byte.
type decodingTables struct {
	Rows, Gaps lookup // a bit for each row, and for each column the rows in which it has no character
	Offsets    lookup // from a character to its digit, by row; the last character has the first entry to itself
	Last       lookup
	Digits     [256]int8
}

func decodingOf(a alphabet) (d decodingTables) {
	for char := range d.Digits {
		digit, row, column := strings.IndexByte(string(a), byte(char)), char/16, char%16
		d.Digits[char] = int8(digit)
		d.Rows.set(row, max(byte(1)<<row, 1)) // rows past ASCII are as empty as the first
		d.Last.set(column, a[63])
		if digit < 0 {
			d.Gaps.set(column, d.Gaps[column]|1<<row)
		} else if digit < 63 {
			d.Offsets.set(row, byte(digit-char))
		}
	}
	d.Offsets.set(0, 63-a[63])
	return d
}

// decodeBase64 takes what encodeBase64 does. It stops before a group with any other character, and returns how many bytes it has made.
func decodeBase64(c *coder) {
	src, from, count, dst, to, start := c.arg(1), c.arg(2), c.arg(3), c.arg(4), c.arg(5), c.temp()
	c.Binary(regcode.Sub, masm.Int, count, count, masm.R(from))
	c.refuseIf(count, masm.Above, masm.K(maxBytes))
	c.checkRange(src, from, count, 0)
	// Padding and line breaks make no bytes, so the output may have less room than count would take.
	c.length(start, c.array(4))
	c.refuseIf(to, masm.Above, masm.R(start))
	c.sub(start, start, masm.R(to))
	c.when(src, regcode.Eq, masm.R(dst), func() { c.refuseIf(to, masm.Above, masm.R(from)) })
	c.Binary(regcode.Mul, masm.Long, start, start, masm.K(1<<32/3+1))
	c.right(start, start, 32)
	c.left(start, start, 2)
	c.Binary(regcode.Min, masm.Long, count, count, masm.R(start))
	c.open(src, bytes, from)
	c.set(start, masm.R(c.open(dst, bytes, to).start))
	tables := tablesFor(c, c.arg(6), decodingOf)
	if p, can := c.permuter(); can {
		p.decode(src, dst, count, beyond(tables, digitsAt))
	} else {
		c.decodeGroups(src, dst, count, from, tables)
	}
	c.sub(t0, dst, masm.R(start))
	c.Return()
}

// decodeGroups moves dst past the bytes that it makes. It overwrites group.
func (c *coder) decodeGroups(src, dst, count, group masm.Reg, tables masm.Mem) {
	done := c.NewLabel()
	c.when(count, masm.AboveOrEqual, masm.K(c.width), func() { c.decodeVectors(src, dst, count, tables) })
	c.while(count, masm.AboveOrEqual, masm.K(4), func() {
		c.set(group, masm.K(0))
		for i := range 4 {
			c.Load(idiom.Bits8, t0, masm.At(src, int32(i)))
			c.Load(masm.Plain(classfile.Byte), t0, at(tables.Base, t0, digitsAt))
			c.Binary(regcode.Shl, masm.Int, t0, t0, masm.K(18-6*i))
			c.Binary(regcode.Or, masm.Int, group, group, masm.R(t0))
		}
		c.Branch(regcode.Lt, masm.Int, masm.R(group), masm.K(0), done)
		for i := range 3 {
			c.right(t0, group, uint8(16-8*i))
			c.Store(idiom.Bits8, masm.At(dst, int32(i)), masm.R(t0))
		}
		c.advance(3, dst)
		c.consume(4, count, src)
	})
	c.Bind(done)
}

// decodeVectors goes on while count characters fill a vector, and are all in the alphabet.
func (c *coder) decodeVectors(src, dst, count masm.Reg, tables masm.Mem) {
	asBytes, asShorts := shape(bytes, c.width), shape(shorts, c.width)
	rows, gaps, offsets, last := c.loadLookup(tables, 0), c.loadLookup(tables, 1), c.loadLookup(tables, 2), c.loadLookup(tables, 3)
	nibble, zero, twoDigits, weights := c.inEachLane(bytes, 15), c.inEachLane(bytes, 0), c.inEachLane(shorts, 0xfff), c.inEachLane(ints, 1<<16|1<<12)
	gather := c.vector()
	blockwise{c, c.width}.setBlocks(gather, [block]int8{2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, -1, -1, -1, -1})
	x, y, z, row, stop := c.vector(), c.vector(), c.vector(), c.vector(), c.NewLabel()
	next := c.loop()
	c.VectorLoad(asBytes, x, masm.At(src, 0))
	c.Lanewise(masm.VUshr, asShorts, row, masm.R(x), masm.K(4))
	c.lanewise(masm.VAnd, asBytes, row, row, nibble)
	c.lanewise(masm.VAnd, asBytes, y, x, nibble)
	c.lanewise(masm.VShuffle, asBytes, y, gaps, y)
	c.lanewise(masm.VShuffle, asBytes, z, rows, row)
	c.lanewise(masm.VAnd, asBytes, y, y, z)
	c.lanewise(masm.VIsEqual, asBytes, y, y, zero)
	c.unlessFull(asBytes, y, stop)

	c.lanewise(masm.VIsEqual, asBytes, y, x, last)
	c.lanewise(masm.VAndNot, asBytes, y, row, y)
	c.lanewise(masm.VShuffle, asBytes, y, offsets, y)
	c.lanewise(masm.VAdd, asBytes, x, x, y)
	c.Lanewise(masm.VShl, asShorts, y, masm.R(x), masm.K(6))
	c.Lanewise(masm.VUshr, asShorts, x, masm.R(x), masm.K(8))
	c.lanewise(masm.VOr, asShorts, x, x, y)
	c.lanewise(masm.VAnd, asShorts, x, x, twoDigits)
	c.lanewise(masm.VMulPairs, shape(ints, c.width), x, x, weights)
	c.lanewise(masm.VShuffle, asBytes, x, x, gather)

	// Each block has twelve bytes, and the last must store no more.
	const made = block / 4 * 3
	out := masm.At(dst, 0)
	if c.width > block {
		c.VectorStore(shape(bytes, block), out, x)
		c.lanewise(masm.VUpper, asBytes, x, x)
		out = beyond(out, made)
	}
	c.VectorStore(shape(bytes, 8), out, x)
	c.lanewise(masm.VUpper, shape(bytes, block), x, x)
	c.VectorStore(shape(bytes, made-8), beyond(out, 8), x)
	c.advance(c.width/4*3, dst)
	c.consume(c.width, count, src)
	c.branch(count, masm.AboveOrEqual, masm.K(c.width), next)
	c.Bind(stop)
	c.EndVectors()
}
