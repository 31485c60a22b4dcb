// Permuting bytes, with AVX-512 VBMI.

package amd64

import "github.com/lungo-vm/lungo/jit/masm"

var _ masm.BytePermuter = (*Assembler)(nil)

// PermutesBytes implements masm.BytePermuter.
func (a *Assembler) PermutesBytes() bool { return a.VectorBytes() == zmmBytes && a.features.VBMI }

// PermuteBytes implements masm.BytePermuter.
func (a *Assembler) PermuteBytes(dst, indices, table masm.Reg) {
	const vpermb = ints38 | 0x8d
	a.vex(vpermb, zmmBytes, number(dst), number(indices), in(table))
}

// PermuteBytesOfTwo implements masm.BytePermuter.
func (a *Assembler) PermuteBytesOfTwo(dst, indices, low, high masm.Reg) {
	const vpermi2b, vpermt2b = ints38 | 0x75, ints38 | 0x7d
	if dst == indices {
		a.vex(vpermi2b, zmmBytes, number(indices), number(low), in(high))
	} else {
		a.vex(vpermt2b, zmmBytes, number(low), number(indices), in(high))
	}
}

// BytesAtBits implements masm.BytePermuter.
func (a *Assembler) BytesAtBits(dst, offsets, src masm.Reg) {
	const vpmultishiftqb = ints38 | w1 | 0x83
	a.vex(vpmultishiftqb, zmmBytes, number(dst), number(offsets), in(src))
}

// MulBytePairs implements masm.BytePermuter.
func (a *Assembler) MulBytePairs(dst, unsigned, signed masm.Reg) {
	const vpmaddubsw = ints38 | 0x04
	a.vex(vpmaddubsw, zmmBytes, number(dst), number(unsigned), in(signed))
}

// StoreFirstBytes implements masm.BytePermuter.
func (a *Assembler) StoreFirstBytes(dst masm.Mem, src, count masm.Reg) {
	const bzhi, kmovqToMask = m0F38 | w1 | 0xf5, pF2 | m0F | w1 | 0x92
	a.Move(masm.Long, masm.T0, masm.K(-1))
	a.vex(bzhi, xmmBytes, number(masm.T0), number(count), in(masm.T0))
	a.vex(kmovqToMask, xmmBytes, k1, 0, in(masm.T0))
	a.vex(vmovdqu8Store|underK1, zmmBytes, number(src), 0, at(dst))
}
