// CRC32, CRC32C and Adler32.

package routine

import (
	"hash/crc32"
	"slices"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/mmap"
)

// A source says how the arguments of a checksum, after the sum so far, give its bytes.
type source struct {
	direct bool // by an address, and not by an array
	ends   bool // the offset is followed by another, and not by a length
}

// checksum returns the code that leaves the sum, the address and the length in the first three registers, and goes on with update.
func checksum(from source, update func(c *coder, from source, sum, data, count masm.Reg)) func(*coder) {
	return func(c *coder) {
		sum, data, count, offset := c.arg(0), c.arg(1), c.arg(3), c.arg(2)
		if from.ends {
			c.Binary(regcode.Sub, masm.Int, count, count, masm.R(offset))
		}
		if from.direct {
			c.Convert(masm.Int, masm.Long, offset, offset)
			c.add(data, data, masm.R(offset))
		} else {
			c.checkRange(data, offset, count, 0)
			c.open(data, bytes, offset)
		}
		c.refuseIf(count, masm.Above, masm.K(maxBytes))
		update(c, from, sum, data, count)
	}
}

// An updater adds bytes to a sum, in Go.
type updater = func(sum uint32, data mmap.Addr, count int) outcome

// guard makes update refuse where a direct source faults, as a mapped file that has shrunk does. The method itself then throws.
func (from source) guard(update updater) updater {
	if !from.direct {
		return update
	}
	return func(sum uint32, data mmap.Addr, count int) (result outcome) {
		if mmap.Faults(func() { result = update(sum, data, count) }) {
			return refused
		}
		return result
	}
}

// A crc is what sets CRC32 and CRC32C apart.
type crc struct {
	polynomial  polynomial
	inverted    bool // its sum is as package crc32 has it: the complement of the remainder
	foldsBlocks bool // it has no instruction, which would be quicker than folding one block at a time
	long        int  // the length from which on Go is the quicker, unless several blocks are folded at a time
	addUnits    func()
}

func updateCRC32(c *coder, from source, sum, data, count masm.Reg) {
	long := 64
	if c.Has(masm.AES) {
		long = 320
	}
	c.updateCRC(crc{crc32.IEEE, true, true, long, func() {
		c.loadCRCTables()
		c.eachUnit(data, count, func(kind masm.Kind) { c.lookUpCRC(kind, sum) })
	}}, from, sum, data, count)
}

func updateCRC32C(c *coder, from source, sum, data, count masm.Reg) {
	long := 0
	if c.Has(masm.CRC32C) {
		long = 512 // Go interleaves three sums
	}
	c.updateCRC(crc{crc32.Castagnoli, false, false, long, func() {
		c.eachUnit(data, count, func(kind masm.Kind) { c.UpdateCRC32C(kind, sum, t1) })
	}}, from, sum, data, count)
}

func (c *coder) updateCRC(k crc, from source, sum, data, count masm.Reg) {
	invert := func() {
		if k.inverted {
			c.Binary(regcode.Xor, masm.Int, sum, sum, masm.K(-1))
		}
	}
	finish := func() {
		invert()
		c.finish(masm.R(sum))
	}
	isWide := c.Has(masm.AES) && c.CryptoBytes() > block
	inPlace := func() {
		if invert(); c.Has(masm.AES) {
			f := folder{c.widely(), k.polynomial, sum, data, count, c.vector(), c.vector(), c.vectors(unrolled)}
			if isWide {
				c.when(count, masm.AboveOrEqual, masm.K(f.size), func() { f.foldAll(unrolled); finish() })
			}
			if f.blockwise = c.singly(); k.foldsBlocks {
				c.when(count, masm.AboveOrEqual, masm.K(block), func() { f.foldAll(1); finish() })
			}
		}
		k.addUnits()
		finish()
	}
	if isWide {
		inPlace()
		return
	}
	if k.long > 0 {
		c.when(count, masm.Below, masm.K(k.long), inPlace)
	}
	table, flip := crc32.MakeTable(uint32(k.polynomial)), ^uint32(0)
	if k.inverted {
		flip = 0
	}
	c.endInGo(from.guard(func(sum uint32, data mmap.Addr, count int) outcome {
		return outcome(crc32.Update(sum^flip, table, mmap.Slice[byte](data, count)) ^ flip)
	}))
}

// updateCRC32Byte takes a sum and a byte.
func updateCRC32Byte(c *coder) {
	sum := c.arg(0)
	c.Binary(regcode.Xor, masm.Int, sum, sum, masm.K(-1))
	c.loadCRCTables()
	c.set(t1, masm.R(c.arg(1)))
	c.lookUpCRC(latin1, sum)
	c.Binary(regcode.Xor, masm.Int, t0, sum, masm.K(-1))
	c.Return()
}

// eachUnit shows visit the data in T1, in words and then in bytes.
func (c *coder) eachUnit(data, count masm.Reg, visit func(masm.Kind)) {
	for _, kind := range []masm.Kind{masm.Long, latin1} {
		c.while(count, masm.AboveOrEqual, masm.K(kind.Size()), func() {
			c.Load(masm.Plain(kind), t1, masm.At(data, 0))
			visit(kind)
			c.consume(kind.Size(), count, data)
		})
	}
}

// loadCRCTables points T2 at a table for each byte of a word, which says what that comes to after the bytes that follow it.
func (c *coder) loadCRCTables() {
	tables := slices.Clone(crc32.IEEETable[:])
	for i := range (word - 1) * len(crc32.IEEETable) {
		tables = append(tables, tables[i]>>8^tables[byte(tables[i])])
	}
	c.LoadAddress(t2, c.constants(tables))
}

// lookUpCRC adds the word or the byte in T1 to a sum.
func (c *coder) lookUpCRC(kind masm.Kind, sum masm.Reg) {
	c.Binary(regcode.Xor, masm.Long, t1, t1, masm.R(sum))
	c.right(sum, sum, uint8(min(8*kind.Size(), 32)))
	for followers := kind.Size() - 1; followers >= 0; followers-- {
		c.Convert(masm.Int, latin1, t0, t1)
		c.Binary(regcode.Xor, masm.Int, sum, sum, masm.M(cursor{t0, followers * len(crc32.IEEETable)}.in(t2, ints)))
		c.right(t1, t1, 8)
	}
}

// updateAdler32 keeps two sums: of the bytes, and of that first sum after each byte.
func updateAdler32(c *coder, _ source, first, data, count masm.Reg) {
	const chunk = 64 << 10 // no lane overflows within a chunk
	second, left := c.temp(), c.temp()
	c.right(second, first, 16)
	c.and(first, first, masm.K(0xffff))
	c.while(count, masm.AboveOrEqual, masm.K(c.width), func() {
		c.set(t0, masm.K(chunk))
		c.and(left, count, masm.K(-c.width))
		c.Binary(regcode.Min, masm.Long, left, left, masm.R(t0))
		c.sub(count, count, masm.R(left))
		c.adlerVectors(first, second, data, left)
	})
	for _, step := range []int{4, 1} {
		c.while(count, masm.AboveOrEqual, masm.K(step), func() {
			for i := range step {
				c.Load(idiom.Bits8, t0, masm.At(data, int32(i)))
				c.add(first, first, masm.R(t0))
				c.add(second, second, masm.R(first))
			}
			c.consume(step, count, data)
		})
	}
	c.finishAdler32(first, second)
}

// updateAdler32Byte takes a sum and a byte.
func updateAdler32Byte(c *coder) {
	first, b, second := c.arg(0), c.arg(1), c.temp()
	c.right(second, first, 16)
	c.and(first, first, masm.K(0xffff))
	c.and(b, b, masm.K(0xff))
	c.add(first, first, masm.R(b))
	c.add(second, second, masm.R(first))
	c.finishAdler32(first, second)
}

func (c *coder) finishAdler32(first, second masm.Reg) {
	const modulus = 65521
	for _, r := range []masm.Reg{first, second} {
		idiom.Divide(c, regcode.Rem, masm.Long, r, r, modulus, true)
	}
	c.left(second, second, 16)
	c.add(t0, second, masm.R(first))
	c.Return()
}

// adlerVectors adds whole vectors to the sums, without reducing them: 64 bits are enough for maxBytes.
func (c *coder) adlerVectors(first, second, data, count masm.Reg) {
	asShorts, asInts, asLongs := shape(shorts, c.width), shape(ints, c.width), shape(longs, c.width)
	var weights [2]masm.Reg // of the even bytes and the odd ones: how many of a vector's sums each is in
	for parity := range weights {
		table := make([]int16, asShorts.Lanes)
		for i := range table {
			table[i] = int16(c.width - 2*i - parity)
		}
		weights[parity] = c.vector()
		c.VectorLoad(asShorts, weights[parity], c.constants(table))
	}
	zero, lowBytes, x, y := c.inEachLane(longs, 0), c.inEachLane(shorts, 0xff), c.vector(), c.vector()
	sum, earlier, weighted := c.inEachLane(longs, 0), c.inEachLane(longs, 0), c.inEachLane(ints, 0)
	c.Binary(regcode.Mul, masm.Long, t0, first, masm.R(count))
	c.add(second, second, masm.R(t0))
	next := c.loop()
	c.VectorLoad(asShorts, x, masm.At(data, 0))
	c.lanewise(masm.VAdd, asLongs, earlier, earlier, sum)
	c.lanewise(masm.VSumDifferences, asLongs, y, x, zero)
	c.lanewise(masm.VAdd, asLongs, sum, sum, y)
	c.Lanewise(masm.VUshr, asShorts, y, masm.R(x), masm.K(8))
	c.lanewise(masm.VAnd, asShorts, x, x, lowBytes)
	for parity, r := range []masm.Reg{x, y} {
		c.lanewise(masm.VMulPairs, asInts, r, r, weights[parity])
		c.lanewise(masm.VAdd, asInts, weighted, weighted, r)
	}
	c.consume(c.width, count, data)
	c.branch(count, regcode.Ne, masm.K(0), next)
	c.sumLanes(asLongs, t0, sum, x)
	c.add(first, first, masm.R(t0))
	c.sumLanes(asLongs, t0, earlier, x)
	c.Binary(regcode.Mul, masm.Long, t0, t0, masm.K(c.width))
	c.add(second, second, masm.R(t0))
	c.sumLanes(asInts, t0, weighted, x)
	c.add(second, second, masm.R(t0))
	c.EndVectors()
}
