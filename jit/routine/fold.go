// A CRC by carry-less multiplication.
//
// A word of the data adds to the sum its product with a power of x, which depends on how many bytes follow it. A product
// with the remainder of such a power fits in a block, so it can be added to later data, which is folding. All bits are in reverse order.

package routine

import (
	"math/bits"
	"slices"

	"github.com/lungo-vm/lungo/jit/masm"
)

// A polynomial lacks its highest term, as in package crc32.
type polynomial uint64

// factors returns that of a word for each count of following bytes, up to most. They are shifted, since a product is one bit short.
func (p polynomial) factors(most int) []uint64 {
	all, remainder := make([]uint64, most+1), uint64(p)
	for i := range all {
		all[i] = remainder << 1
		for range 8 {
			remainder = remainder>>1 ^ remainder&1*uint64(p)
		}
	}
	return all
}

// withInverse returns the whole polynomial, and the word whose product with that has a low word of 1.
func (p polynomial) withInverse() (whole, inverse uint64) {
	whole = uint64(p)<<1 | 1
	for i, rest := 0, uint64(1); i < 8*word; i++ {
		inverse |= rest & 1 << i
		rest = (rest ^ rest&1*whole) >> 1
	}
	return whole, inverse
}

// A folder has the registers for that, which vectors of each size share.
type folder struct {
	blockwise
	polynomial
	sum, data, count masm.Reg
	by, spare        masm.Reg
	folded           []masm.Reg // one for each chain of products that the longest inputs have; there are at least two
}

// multiply replaces each block of r with the sum of its words' products.
func (f folder) multiply(r masm.Reg) {
	f.MultiplyPolynomials(f.whole(), false, f.spare, r, f.by)
	f.MultiplyPolynomials(f.whole(), true, r, r, f.by)
	f.xor(r, f.spare)
}

// foldAll adds all the data, which is at least a vector, to the sum. So many chains run side by side while there is enough.
func (f folder) foldAll(chains int) {
	first, factors := f.folded[0], f.factors(max(chains, 2)*f.size)
	aim := func(distance int) { f.setBlocks(f.by, []uint64{factors[distance], factors[distance-word]}) }
	foldOnto := func(regs []masm.Reg) {
		f.while(f.count, masm.AboveOrEqual, masm.K(len(regs)*f.size), func() {
			for i, r := range regs {
				f.multiply(r)
				f.xorFrom(r, f.nth(f.data, i))
			}
			f.consume(len(regs)*f.size, f.count, f.data)
		})
	}
	firstInt := make([]int32, f.size/ints.Size())
	firstInt[0] = -1
	f.Broadcast(shape(ints, f.size), first, masm.R(f.sum))
	f.Lanewise(masm.VAnd, f.whole(), first, masm.R(first), masm.M(f.constants(firstInt)))
	f.xorFrom(first, f.nth(f.data, 0))
	f.consume(f.size, f.count, f.data)
	if others := f.folded[1:chains]; len(others) > 0 {
		f.when(f.count, masm.AboveOrEqual, masm.K((len(others)+chains)*f.size), func() {
			for i, r := range others {
				f.VectorLoad(f.whole(), r, f.nth(f.data, i))
			}
			f.consume(len(others)*f.size, f.count, f.data)
			aim(chains * f.size)
			foldOnto(f.folded[:chains])
			aim(f.size)
			for _, r := range others {
				f.multiply(first)
				f.xor(first, r)
			}
		})
	}
	aim(f.size)
	foldOnto(f.folded[:1])
	f.foldRest(factors)
	f.reduce(first)
	f.end()
}

// foldRest leaves a block to reduce. Less than a vector remains, so it loads the last whole one, and clears what has been folded.
func (f folder) foldRest(factors []uint64) {
	var rows []uint64 // the factors of a vector's words, for each count of bytes after it
	for rest := range f.size {
		for after := f.size - word; after >= 0; after -= word {
			rows = append(rows, factors[after+rest])
		}
	}
	first, last, table := f.folded[0], f.folded[1], f.constants(rows)
	masks := f.constants(append(make([]int8, f.size), slices.Repeat([]int8{-1}, f.size)...))
	f.VectorLoad(f.whole(), last, at(f.data, f.count, int32(-f.size)))
	f.Lanewise(masm.VAnd, f.whole(), last, masm.R(last), masm.M(at(masks.Base, f.count, masks.Disp)))
	f.VectorLoad(f.whole(), f.by, table)
	f.multiply(last)
	f.left(t0, f.count, uint8(bits.TrailingZeros(uint(f.size))))
	f.VectorLoad(f.whole(), f.by, at(table.Base, t0, table.Disp))
	f.multiply(first)
	f.xor(first, last)
	f.xorBlocks(first, f.spare)
}

// reduce adds the multiple of the polynomial that clears the low word of a block. The sum is what is left in the high one.
func (f folder) reduce(r masm.Reg) {
	whole, inverse := f.withInverse()
	multiple := r
	for _, n := range []uint64{inverse, whole} {
		f.Broadcast(shape(longs, block), f.by, masm.K(int64(n)))
		f.MultiplyPolynomials(oneBlock, false, f.spare, multiple, f.by)
		multiple = f.spare
	}
	f.singly().xor(r, multiple)
	f.lanewise(masm.VUpper, oneBlock, r, r)
	f.FirstLane(masm.Int, f.sum, r)
}
