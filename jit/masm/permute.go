// The instructions that move bytes anywhere within a vector, which few processors have.

package masm

// PermutedBytes is the size of the vectors that a BytePermuter works on.
const PermutedBytes = 64

// A BytePermuter is a VectorAssembler for an architecture that may have those instructions.
type BytePermuter interface {
	// PermutesBytes reports whether this processor has them.
	PermutesBytes() bool

	// PermuteBytes looks up each byte of indices in table, by its low six bits.
	PermuteBytes(dst, indices, table Reg)
	// PermuteBytesOfTwo looks them up in low and then high, by seven bits. It replaces indices or low, whichever dst is.
	PermuteBytesOfTwo(dst, indices, low, high Reg)
	// BytesAtBits rotates each Long of src right by each of the bytes that offsets has there, and takes the low byte.
	BytesAtBits(dst, offsets, src Reg)
	// MulBytePairs makes Shorts, each the sum of two products of an unsigned Byte and a signed one, if that fits.
	MulBytePairs(dst, unsigned, signed Reg)
	// StoreFirstBytes writes from none to all of a vector. It overwrites T0, which no operand may be.
	StoreFirstBytes(dst Mem, src, count Reg)
}
