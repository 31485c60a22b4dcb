// AES-NI, carry-less multiplication, the SHA extensions and CRC32.

package amd64

import (
	"bytes"
	"io"
	"math/bits"
	"os"
	"sync"

	"github.com/twitchyliquid64/golang-asm/obj/x86"

	"github.com/lungo-vm/lungo/jit/masm"
)

// Has implements masm.CryptoAssembler. Every processor with AVX2 has CRC32.
func (a *Assembler) Has(e masm.Extension) bool {
	return a.VectorBytes() > 0 && (e == masm.CRC32C || e == masm.AES && a.features.AES || e == masm.SHA && a.features.SHA && hostHasSHA())
}

// hostHasSHA asks the kernel, since package cpu does not know. The flags are early in the file.
var hostHasSHA = sync.OnceValue(func() bool {
	file, err := os.Open("/proc/cpuinfo")
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	start, _ := io.ReadAll(io.LimitReader(file, 4096))
	return bytes.Contains(start, []byte(" sha_ni"))
})

// CryptoBytes implements masm.CryptoAssembler.
func (a *Assembler) CryptoBytes() int {
	if a.features.VAES {
		return max(a.VectorBytes(), xmmBytes)
	}
	return xmmBytes
}

// BroadcastBlock implements masm.CryptoAssembler.
func (a *Assembler) BroadcastBlock(s masm.Shape, dst masm.Reg, src masm.Mem) {
	const vbroadcasti128 = ints38 | 0x5a
	if s.Bytes() == xmmBytes {
		a.VectorLoad(s, dst, src)
		return
	}
	a.vex(vbroadcasti128, s.Bytes(), number(dst), 0, at(src))
}

// TurnBlocks implements masm.CryptoAssembler.
func (a *Assembler) TurnBlocks(s masm.Shape, dst, src masm.Reg, first int) {
	const inOrder = 0b11_10_01_00
	a.vex(vpshufd, s.Bytes(), number(dst), 0, in(src), bits.RotateLeft8(inOrder, -2*first))
}

// ApplyRoundKey implements masm.CryptoAssembler.
func (a *Assembler) ApplyRoundKey(s masm.Shape, decrypts bool, which masm.RoundKey, state, key masm.Reg) {
	const vaesenc = ints38 | 0xdc // and then the same for the last round, and both to decrypt
	if which == masm.FirstKey {
		a.Lanewise(masm.VXor, s, state, masm.R(state), masm.R(key))
		return
	}
	a.vex(vaesenc+vexOp(bit(which == masm.LastKey)+2*bit(decrypts)), s.Bytes(), number(state), number(state), in(key))
}

// MultiplyPolynomials implements masm.CryptoAssembler.
func (a *Assembler) MultiplyPolynomials(s masm.Shape, high bool, dst, left, right masm.Reg) {
	const vpclmulqdq = ints3A | 0x44
	a.vex(vpclmulqdq, s.Bytes(), number(dst), number(left), in(right), 0x11*bit(high))
}

// SHA1Reverses implements masm.CryptoAssembler.
func (a *Assembler) SHA1Reverses() bool { return true }

// SHA1Rounds implements masm.CryptoAssembler. The instruction knows the constants itself.
func (a *Assembler) SHA1Rounds(stage int, abcd, e, words, _, spare masm.Reg) {
	a.moveVector(xmmBytes, spare, e)
	a.emit(x86.ASHA1NEXTE, reg(words), reg(spare))
	a.moveVector(xmmBytes, e, abcd)
	a.withREX(0x3a, 0xcc, abcd, spare) // SHA1RNDS4: golang-asm refuses the sample for its immediate
	a.Code = append(a.Code, byte(stage))
}

// withREX emits an instruction on two registers, from one of the maps that lie two bytes deep.
func (a *Assembler) withREX(opcodeMap, opcode byte, dst, src masm.Reg) {
	d, s := number(dst), number(src)
	a.Code = append(a.Code, 0x40|d>>3<<2|s>>3, opcodeEscape, opcodeMap, opcode, 0xc0|d&7<<3|s&7)
}

// SHA1Schedule implements masm.CryptoAssembler.
func (a *Assembler) SHA1Schedule(w [4]masm.Reg) {
	a.emit(x86.ASHA1MSG1, reg(w[1]), reg(w[0]))
	a.Lanewise(masm.VXor, masm.FourInts, w[0], masm.R(w[0]), masm.R(w[2]))
	a.emit(x86.ASHA1MSG2, reg(w[3]), reg(w[0]))
}

// pickLanes takes two lanes of low and then two of high, each by two bits of picks.
func (a *Assembler) pickLanes(dst, low, high masm.Reg, picks byte) {
	a.vex(vshufps, xmmBytes, number(dst), number(low), in(high), picks)
}

// SHA256Arrange implements masm.CryptoAssembler. The rounds want f, e, b, a in one register, and h, g, d, c in the other.
func (a *Assembler) SHA256Arrange(back bool, first, second masm.Reg) {
	const lowSwapped, highSwapped = 0b00_01_00_01, 0b10_11_10_11
	if back {
		a.pickLanes(temp, first, second, highSwapped)
		a.pickLanes(second, first, second, lowSwapped)
	} else {
		a.pickLanes(temp, second, first, lowSwapped)
		a.pickLanes(second, second, first, highSwapped)
	}
	a.moveVector(xmmBytes, first, temp)
}

// SHA256Rounds implements masm.CryptoAssembler. An instruction does two, with the sums in FloatTemp.
func (a *Assembler) SHA256Rounds(first, second, sums masm.Reg) {
	a.moveVector(xmmBytes, temp, sums)
	a.emit3(x86.ASHA256RNDS2, reg(temp), reg(first), reg(second))
	a.upper(xmmBytes, temp, sums)
	a.emit3(x86.ASHA256RNDS2, reg(temp), reg(second), reg(first))
}

// SHA256Schedule implements masm.CryptoAssembler.
func (a *Assembler) SHA256Schedule(w [4]masm.Reg) {
	a.emit(x86.ASHA256MSG1, reg(w[1]), reg(w[0]))
	a.vex(vpalignr, xmmBytes, number(temp), number(w[3]), in(w[2]), byte(masm.Int.Size()))
	a.Lanewise(masm.VAdd, masm.FourInts, w[0], masm.R(w[0]), masm.R(temp))
	a.emit(x86.ASHA256MSG2, reg(w[3]), reg(w[0]))
}

// UpdateCRC32C implements masm.CryptoAssembler.
func (a *Assembler) UpdateCRC32C(kind masm.Kind, sum, data masm.Reg) {
	if masm.Has64Bits(kind) {
		a.emit(x86.ACRC32Q, reg(data), reg(sum))
		return
	}
	a.Code = append(a.Code, 0xf2)
	a.withREX(0x38, 0xf0, sum, data) // golang-asm leaves REX out, which turns SIL and DIL into DH and BH
}

// Accumulate implements masm.CryptoAssembler.
func (a *Assembler) Accumulate(sum [3]masm.Reg, left, right masm.Operand) {
	low, high := a.source(masm.Long, left), imm(0)
	if right.Class != masm.Absent {
		a.Move(masm.Long, masm.T0, left)
		a.emit(x86.AMULQ, a.source(masm.Long, right), arg{})
		low, high = reg(masm.T0), reg(masm.T2)
	}
	a.emit(x86.AADDQ, low, reg(sum[0]))
	a.emit(x86.AADCQ, high, reg(sum[1]))
	a.emit(x86.AADCQ, imm(0), reg(sum[2]))
}
