// Shorthand for vectors of one block or several, each of which is worked on by itself.

package routine

import "github.com/lungo-vm/lungo/jit/masm"

// A blockwise emits operations on vectors of so many bytes.
type blockwise struct {
	*coder
	size int
}

func (c *coder) singly() blockwise { return blockwise{c, block} }

// widely is not bound by maxWidth: the processors that the widest vectors slow down cannot use them for this.
func (c *coder) widely() blockwise { return blockwise{c, c.CryptoBytes()} }

func (w blockwise) whole() masm.Shape { return shape(bytes, w.size) }

// nth returns the address of a vector among those that start at data.
func (w blockwise) nth(data masm.Reg, i int) masm.Mem { return masm.At(data, int32(i*w.size)) }

func (w blockwise) xor(dst, src masm.Reg) { w.lanewise(masm.VXor, w.whole(), dst, dst, src) }

func (w blockwise) xorFrom(dst masm.Reg, src masm.Mem) {
	w.Lanewise(masm.VXor, w.whole(), dst, masm.R(dst), masm.M(src))
}

func (w blockwise) swapHalves(dst, src masm.Reg) { w.SwapHalves(w.whole(), dst, src) }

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

// end follows the last use of the vectors.
func (w blockwise) end() {
	if w.size > block {
		w.EndVectors()
	}
}
