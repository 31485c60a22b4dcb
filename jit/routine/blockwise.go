// Shorthand for vectors of one block or several, each of which is worked on by itself.

package routine

import "github.com/lungo-vm/lungo/jit/masm"

var (
	oneBlock = masm.Shape{Lane: bytes, Lanes: block}
	// The shuffles that reverse the bytes of each int, and of the whole block.
	eachInt    = [block]int8{3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12}
	wholeBlock = [block]int8{15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0}
)

// A blockwise emits operations on vectors of so many bytes.
type blockwise struct {
	*coder
	size int
}

func (c *coder) singly() blockwise { return blockwise{c, block} }

// widely is not bound by maxWidth: the processors that the widest vectors slow down cannot use them for this.
func (c *coder) widely() blockwise { return blockwise{c, c.CryptoBytes()} }

// broadly is widely for what needs no extension, and so has at least the usual vectors.
func (c *coder) broadly() blockwise { return blockwise{c, max(c.width, c.CryptoBytes())} }

func (w blockwise) whole() masm.Shape { return shape(bytes, w.size) }

// nth returns the address of a vector among those that start at data.
func (w blockwise) nth(data masm.Reg, i int) masm.Mem { return masm.At(data, int32(i*w.size)) }

func (w blockwise) xor(dst, src masm.Reg) { w.lanewise(masm.VXor, w.whole(), dst, dst, src) }

func (w blockwise) xorFrom(dst masm.Reg, src masm.Mem) {
	w.Lanewise(masm.VXor, w.whole(), dst, masm.R(dst), masm.M(src))
}

func (w blockwise) swapHalves(dst, src masm.Reg) { w.TurnBlocks(w.whole(), dst, src, 2) }

// loadShuffled loads blocks in the order that a shuffle gives.
func (w blockwise) loadShuffled(dst masm.Reg, src masm.Mem, order masm.Reg) {
	w.VectorLoad(w.whole(), dst, src)
	w.lanewise(masm.VShuffle, w.whole(), dst, dst, order)
}

// setBlocks gives each block the same 16 bytes of numbers.
func (w blockwise) setBlocks(dst masm.Reg, numbers any) {
	w.BroadcastBlock(w.whole(), dst, w.constants(numbers))
}

// extend fills r, past its first block, from filler. If that is r itself, the first block is repeated.
func (w blockwise) extend(r, filler masm.Reg) {
	for size := 2 * block; size <= w.size; size *= 2 {
		w.lanewise(masm.VJoin, shape(longs, size), r, r, filler)
	}
}

// xorBlocks leaves the sum of r's blocks in the first.
func (w blockwise) xorBlocks(r, spare masm.Reg) {
	for w.size > block {
		w.lanewise(masm.VUpper, w.whole(), spare, r)
		w.size /= 2
		w.xor(r, spare)
	}
}

// scatter stores the blocks of r so many bytes apart. It overwrites both registers.
func (w blockwise) scatter(dst masm.Mem, distance int, r, spare masm.Reg) {
	for i := range w.size / block {
		from := r
		switch {
		case i%2 == 1:
			from = spare
			w.lanewise(masm.VUpper, shape(bytes, 2*block), spare, r)
		case i > 0:
			w.lanewise(masm.VUpper, w.whole(), r, r)
		}
		w.VectorStore(oneBlock, beyond(dst, i*distance), from)
	}
}

// end follows the last use of the vectors.
func (w blockwise) end() {
	if w.size > block {
		w.EndVectors()
	}
}

// blockOf returns a new register with 16 bytes of numbers.
func (c *coder) blockOf(numbers any) masm.Reg {
	r := c.vector()
	c.VectorLoad(oneBlock, r, c.constants(numbers))
	return r
}

// loadShuffled loads a block in the order that a shuffle gives.
func (c *coder) loadShuffled(dst masm.Reg, src masm.Mem, order masm.Reg) {
	c.singly().loadShuffled(dst, src, order)
}
