// Base64 on a processor that permutes bytes, where an alphabet fits in a vector. None of those slows down much for the widest vectors.

package routine

import (
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
)

// A vector has so many characters, which stand for so many bytes.
const permutedChars, permutedData = masm.PermutedBytes, masm.PermutedBytes / 4 * 3

var permuted = shape(bytes, masm.PermutedBytes)

// A permuter is a coder that can permute bytes.
type permuter struct {
	*coder
	masm.BytePermuter
}

func (c *coder) permuter() (_ permuter, can bool) {
	p, is := c.CryptoAssembler.(masm.BytePermuter)
	return permuter{c, p}, is && p.PermutesBytes()
}

// loaded returns a new register with the vector at src.
func (p permuter) loaded(src masm.Mem) masm.Reg {
	r := p.vector()
	p.VectorLoad(permuted, r, src)
	return r
}

// pattern returns a new register with the bytes that byteAt gives.
func (p permuter) pattern(byteAt func(i int) int) masm.Reg {
	var all [masm.PermutedBytes]byte
	for i := range all {
		all[i] = byte(byteAt(i))
	}
	return p.loaded(p.constants(all))
}

// encode stores count characters.
func (p permuter) encode(src, dst, count masm.Reg, characters masm.Mem) {
	spread := p.pattern(func(i int) int { return i/4*3 + 2 - min(i%4, 2) })
	digits := p.pattern(func(i int) int { return i/4%2*32 + 18 - i%4*6 })
	table, x := p.loaded(characters), p.vector()
	convert := func() {
		p.VectorLoad(permuted, x, masm.At(src, 0))
		p.PermuteBytes(x, spread, x)
		p.BytesAtBits(x, digits, x)
		p.PermuteBytes(x, x, table)
	}
	p.when(count, masm.Above, masm.K(permutedChars), func() {
		next := p.loop()
		convert()
		p.VectorStore(permuted, masm.At(dst, 0), x)
		p.advance(permutedData, src)
		p.consume(permutedChars, count, dst)
		p.branch(count, masm.Above, masm.K(permutedChars), next)
	})
	convert()
	p.StoreFirstBytes(masm.At(dst, 0), x, count)
	p.EndVectors()
}

// decode moves dst past the bytes that it makes of count characters, or of the groups before one that is not in the alphabet.
func (p permuter) decode(src, dst, count masm.Reg, digits masm.Mem) {
	done := p.NewLabel()
	p.Load(idiom.Bits8, t0, masm.At(src, 0)) // the library asks again at each character of a line break
	p.Load(idiom.Bits8, t0, at(digits.Base, t0, digits.Disp))
	p.branch(t0, masm.Above, masm.K(63), done)
	low, high := p.loaded(digits), p.loaded(beyond(digits, masm.PermutedBytes))
	byteWeights, shortWeights, bad, x, asInts := p.vector(), p.vector(), p.vector(), p.vectors(4), shape(ints, masm.PermutedBytes)
	p.Broadcast(asInts, byteWeights, masm.K(0x0140_0140))
	p.Broadcast(asInts, shortWeights, masm.K(1<<16|1<<12))
	// convert leaves a group in each int of some vectors, and in T0 a bit for each place at which any of them has a bad character.
	convert := func(x []masm.Reg) {
		for i, r := range x {
			if i == 0 {
				p.VectorLoad(permuted, bad, masm.At(src, 0))
				p.Move(masm.Wide, r, masm.R(bad))
			} else {
				p.VectorLoad(permuted, r, masm.At(src, int32(i*permutedChars)))
				p.lanewise(masm.VOr, permuted, bad, bad, r)
			}
			p.PermuteBytesOfTwo(r, r, low, high)
			p.lanewise(masm.VOr, permuted, bad, bad, r)
			p.MulBytePairs(r, r, byteWeights)
			p.lanewise(masm.VMulPairs, asInts, r, r, shortWeights)
		}
		p.MaskBits(permuted, t0, bad)
	}
	// Four vectors of characters make three of bytes, each from two neighbors.
	gathering := func(n int) masm.Reg {
		return p.pattern(func(i int) int { i += n * (permutedChars - permutedData); return i/3*4 + 2 - i%3 })
	}
	gather, last := []masm.Reg{gathering(0)}, p.NewLabel()

	single := p.here()
	for range 2 { // so that a line of MIME ends before the long loop
		convert(x[:1])
		p.PermuteBytes(x[0], gather[0], x[0])
		p.branch(count, masm.BelowOrEqual, masm.K(permutedChars), last)
		p.branch(t0, regcode.Ne, masm.K(0), last)
		p.VectorStore(shape(bytes, 2*block), masm.At(dst, 0), x[0])
		p.lanewise(masm.VUpper, permuted, x[0], x[0])
		p.VectorStore(oneBlock, masm.At(dst, 2*block), x[0])
		p.advance(permutedData, dst)
		p.consume(permutedChars, count, src)
	}
	p.branch(count, masm.Below, masm.K(len(x)*permutedChars), single)

	gather = append(gather, gathering(1), gathering(2))
	next := p.loop()
	convert(x)
	p.branch(t0, regcode.Ne, masm.K(0), single)
	for i, order := range gather {
		p.PermuteBytesOfTwo(x[i], order, x[i], x[i+1])
		p.VectorStore(permuted, masm.At(dst, int32(i*masm.PermutedBytes)), x[i])
	}
	p.advance(len(x)*permutedData, dst)
	p.consume(len(x)*permutedChars, count, src)
	p.branch(count, masm.AboveOrEqual, masm.K(len(x)*permutedChars), next)
	p.Jump(single)

	p.Bind(last)
	p.Unary(regcode.TrailingZeros, masm.Long, t0, t0)
	p.and(count, count, masm.K(-4))
	// Mostly all groups are good, or all but a padded one. Branches tell the caller so before the vector is even loaded.
	p.when(t0, masm.Below, masm.R(count), func() {
		p.add(count, count, masm.K(-4))
		p.when(t0, masm.Below, masm.R(count), func() { p.set(count, masm.R(t0)) })
	})
	p.right(count, count, 2)
	p.LoadAddress(count, masm.Mem{Base: count, Index: count, Shift: 1})
	p.StoreFirstBytes(masm.At(dst, 0), x[0], count)
	p.add(dst, dst, masm.R(count))
	p.EndVectors()
	p.Bind(done)
}
