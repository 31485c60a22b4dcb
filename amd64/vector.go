// Vector operations, with AVX2 or AVX-512. A mask is a vector with either, and passes through k1 where it must.

package amd64

import (
	"github.com/twitchyliquid64/golang-asm/obj/x86"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
)

// The sizes of the registers.
const xmmBytes, ymmBytes, zmmBytes = 16, 32, 64

const temp = masm.FloatTemp

// VectorBytes implements masm.VectorAssembler.
func (a *Assembler) VectorBytes() int {
	switch {
	case !a.features.AVX2 || !a.features.BMI:
		return 0
	case a.features.AVX512:
		return zmmBytes
	}
	return ymmBytes
}

// HasVector implements masm.VectorAssembler.
func (a *Assembler) HasVector(op masm.VectorOp, lane masm.Kind) bool {
	code := vectorOps[op].Of(lane)
	return code != 0 && (code&evexOnly == 0 || a.features.AVX512) &&
		(op != masm.VMultiplyAdd || a.features.FMA) && (op != masm.VBitCount || a.features.VectorCounts)
}

// Lanewise implements masm.VectorAssembler.
func (a *Assembler) Lanewise(op masm.VectorOp, s masm.Shape, dst masm.Reg, operands ...masm.Operand) {
	code, bytes, first, last := vectorOps[op].Of(s.Lane), s.Bytes(), operands[0].Reg, operands[len(operands)-1]
	switch op {
	case masm.VAndNot:
		a.vex(code, bytes, number(dst), number(last.Reg), in(first))
	case masm.VIsEqual, masm.VIsGreater, masm.VIsAtLeast:
		a.compareLanes(op, s, dst, first, a.placeOf(last, bytes))
	case masm.VTruncate, masm.VPack, masm.VPackUnsigned:
		a.narrow(code, bytes, dst, first, last.Reg)
	case masm.VJoin:
		a.join(bytes, dst, first, last.Reg)
	case masm.VShl, masm.VShr, masm.VUshr, masm.VRotate:
		a.shiftLanes(code, bytes, dst, first, int(last.Bits))
	case masm.VSlide:
		a.slide(bytes, dst, first, operands[1].Reg, int(last.Bits))
	case masm.VBlend:
		a.blend(bytes, dst, first, operands[1].Reg, last.Reg)
	case masm.VLast:
		a.last(s, dst, first)
	case masm.VUpper:
		a.upper(bytes, dst, first)
	case masm.VFloor, masm.VCeil, masm.VRint:
		a.vex(code, bytes, number(dst), 0, in(first), roundings[op-masm.VFloor])
	case masm.VMultiplyAdd:
		a.multiplyAddLanes(code, bytes, dst, first, operands[1].Reg, last.Reg)
	case masm.VToInteger:
		a.toInteger(code, s, dst, first)
	default:
		if len(operands) == 1 {
			first = temp // whose number is zero
		} else if s.Lanes == 1 && masm.IsFloat(s.Lane) && op <= masm.VDiv { // what lies in the other lanes might be slow to compute with
			code = scalarForm(op, s.Lane)
		}
		a.vex(code, bytes, number(dst), number(first), a.placeOf(last, bytes))
	}
}

// scalarForm returns the instruction that applies op to one Float or Double.
func scalarForm(op masm.VectorOp, kind masm.Kind) vexOp {
	return vectorOps[op].Of(kind)&^pF2 | [...]vexOp{pF3, pF2}[bit(kind == masm.Double)]
}

func (a *Assembler) shiftLanes(code vexOp, bytes int, dst, src masm.Reg, count int) {
	a.vex(code, bytes, byte(code>>digitShift), number(dst), in(src), byte(count))
}

func (a *Assembler) compareLanes(op masm.VectorOp, s masm.Shape, dst, left masm.Reg, right place) {
	var predicate []byte
	if masm.IsFloat(s.Lane) { // ordered and quiet
		predicate = []byte{0x00, 0x1e, 0x1d}[op-masm.VIsEqual:][:1]
	}
	if s.Bytes() < zmmBytes {
		a.vex(vectorOps[op].Of(s.Lane), s.Bytes(), number(dst), number(left), right, predicate...)
		return
	}
	a.vex(vectorOps[op].Of(s.Lane), zmmBytes, k1, number(left), right, predicate...)
	a.vex(vpmovm2.Of(s.Lane), zmmBytes, number(dst), 0, place{number: k1})
}

// narrow has to put the quarters back in order, since AVX2 packs each block on its own.
func (a *Assembler) narrow(code vexOp, bytes int, dst, low, high masm.Reg) {
	const evenLanes, middleSwapped = 0b10_00_10_00, 0b11_01_10_00
	switch {
	case code == several && bytes < zmmBytes:
		a.vex(vshufps, bytes, number(dst), number(low), in(high), evenLanes)
	case code == several:
		a.narrow(vpmovqd, bytes, dst, low, high)
		return
	case code&evexOnly != 0:
		a.vex(code, bytes, number(high), 0, in(temp))
		a.vex(code, bytes, number(low), 0, in(dst))
		a.join(bytes, dst, dst, temp)
		return
	case bytes == zmmBytes: // what fits can as well be truncated
		toShorts := code == vectorOps[masm.VPack][1] || code == vectorOps[masm.VPackUnsigned][1]
		a.narrow(vectorOps[masm.VTruncate][bit(toShorts)], bytes, dst, low, high)
		return
	default:
		a.vex(code, bytes, number(dst), number(low), in(high))
	}
	if bytes == ymmBytes {
		a.vex(vpermq, bytes, number(dst), 0, in(dst), middleSwapped)
	}
}

func (a *Assembler) join(bytes int, dst, low, high masm.Reg) {
	switch bytes {
	case zmmBytes:
		a.vex(vinserti64x4, bytes, number(dst), number(low), in(high), 1)
	case ymmBytes:
		a.vex(vinserti128, bytes, number(dst), number(low), in(high), 1)
	case xmmBytes:
		a.vex(vpunpcklqdq, bytes, number(dst), number(low), in(high))
	default:
		a.vex(vpunpckldq, bytes, number(dst), number(low), in(high))
	}
}

func (a *Assembler) upper(bytes int, dst, src masm.Reg) {
	switch bytes {
	case zmmBytes:
		a.vex(vextracti64x4, bytes, number(src), 0, in(dst), 1)
	case ymmBytes:
		a.vex(vextracti128, bytes, number(src), 0, in(dst), 1)
	default:
		a.shiftLanes(vpsrldq, bytes, dst, src, bytes/2)
	}
}

// last spreads the last lane over its block, and then that block over the register.
func (a *Assembler) last(s masm.Shape, dst, src masm.Reg) {
	const eachQuarter, upperHalves, lastQuarters = 0b01_01_01_01, 0x11, 0xff
	word := byte(min(s.Bytes(), xmmBytes)-s.Lane.Size()) / 4
	a.vex(vpshufd, s.Bytes(), number(dst), 0, in(src), word*eachQuarter+bit(masm.Has64Bits(s.Lane))*0b01_00_01_00)
	switch s.Bytes() {
	case zmmBytes:
		a.vex(vshufi32x4, zmmBytes, number(dst), number(dst), in(dst), lastQuarters)
	case ymmBytes:
		a.vex(vperm2i128, ymmBytes, number(dst), number(dst), in(dst), upperHalves)
	}
}

// slide first slides by a whole block, which puts beside each block of b the one before it.
func (a *Assembler) slide(bytes int, dst, before, b masm.Reg, n int) {
	const highThenLow = 0x21
	slid := temp
	if n >= xmmBytes {
		slid = dst
	}
	switch bytes {
	case zmmBytes:
		a.vex(valignq, bytes, number(slid), number(b), in(before), byte(zmmBytes-max(n, xmmBytes))/8)
	case ymmBytes:
		a.vex(vperm2i128, bytes, number(slid), number(before), in(b), highThenLow)
	case xmmBytes:
		slid = before
	default:
		a.shiftLanes(vpslldq, bytes, slid, before, xmmBytes-bytes)
	}
	if n < xmmBytes {
		a.vex(vpalignr, bytes, number(dst), number(b), in(slid), byte(xmmBytes-n))
	}
}

// blend gives VPTERNLOGD the truth table that fits whichever operand it overwrites.
func (a *Assembler) blend(bytes int, dst, mask, then, otherwise masm.Reg) {
	switch {
	case !a.features.AVX512:
		a.vex(vpblendvb, bytes, number(dst), number(otherwise), in(then), number(mask)<<4)
	case dst == then:
		a.vex(vpternlogd, bytes, number(dst), number(mask), in(otherwise), 0xe2)
	case dst == otherwise:
		a.vex(vpternlogd, bytes, number(dst), number(mask), in(then), 0xb8)
	default:
		a.moveVector(bytes, dst, mask)
		a.vex(vpternlogd, bytes, number(dst), number(then), in(otherwise), 0xca)
	}
}

// multiplyAddLanes is given the form that overwrites the addend.
func (a *Assembler) multiplyAddLanes(code vexOp, bytes int, dst, x, y, addend masm.Reg) {
	const overwritingFactor = 0xa8
	if dst == y {
		x, y = y, x
	}
	if dst == x {
		a.vex(code&^0xff|overwritingFactor, bytes, number(dst), number(y), in(addend))
		return
	}
	a.moveVector(bytes, dst, addend)
	a.vex(code, bytes, number(dst), number(x), in(y))
}

func (a *Assembler) moveVector(bytes int, dst, src masm.Reg) {
	if dst != src {
		a.vex(vmovaps, bytes, number(dst), 0, in(src))
	}
}

// toInteger mends what the processor gives for NaN, and for too large a number, which is the least integer.
func (a *Assembler) toInteger(code vexOp, s masm.Shape, dst, src masm.Reg) {
	integers := masm.Shape{Lane: masm.LaneOf(s.Lane), Lanes: s.Lanes}
	a.compareLanes(masm.VIsEqual, s, temp, src, in(src))
	a.Lanewise(masm.VAnd, s, temp, masm.R(temp), masm.R(src))
	a.vex(code, s.Bytes(), number(dst), 0, in(temp))
	a.Lanewise(masm.VAndNot, integers, temp, masm.R(dst), masm.R(temp))
	a.Lanewise(masm.VShr, integers, temp, masm.R(temp), masm.K(8*s.Lane.Size()-1))
	a.Lanewise(masm.VXor, integers, dst, masm.R(dst), masm.R(temp))
}

// wholeRegister is the shape of masm.Wide.
func (a *Assembler) wholeRegister() masm.Shape {
	return masm.Shape{Lane: classfile.Byte, Lanes: a.VectorBytes()}
}

// VectorLoad implements masm.VectorAssembler.
func (a *Assembler) VectorLoad(s masm.Shape, dst masm.Reg, src masm.Mem) {
	a.vex([...]vexOp{vmovdLoad, vmovqLoad, vmovdquLoad}[min(s.Bytes()/8, 2)], s.Bytes(), number(dst), 0, at(src))
}

// VectorStore implements masm.VectorAssembler.
func (a *Assembler) VectorStore(s masm.Shape, dst masm.Mem, src masm.Reg) {
	a.vex([...]vexOp{vmovdStore, vmovqStore, vmovdquStore}[min(s.Bytes()/8, 2)], s.Bytes(), number(src), 0, at(dst))
}

// VectorStoreMasked implements masm.VectorAssembler.
func (a *Assembler) VectorStoreMasked(s masm.Shape, dst masm.Mem, src, mask masm.Reg) {
	if !a.features.AVX512 {
		a.vex(vectorOps[masm.VStoreMasked].Of(s.Lane), s.Bytes(), number(src), number(mask), at(dst))
		return
	}
	a.vex(vpmovb2m, s.Bytes(), k1, 0, in(mask))
	a.vex(vmovdqu8Store|underK1, s.Bytes(), number(src), 0, at(dst))
}

// Broadcast implements masm.VectorAssembler.
func (a *Assembler) Broadcast(s masm.Shape, dst masm.Reg, src masm.Operand) {
	if src.Class == masm.Constant {
		if src.Bits == 0 {
			a.vex(vectorOps[masm.VXor][0], xmmBytes, number(dst), number(dst), in(dst))
		} else {
			a.vex(vpbroadcast.Of(s.Lane), s.Bytes(), number(dst), 0, a.literal(src.Bits, wordBytes))
		}
		return
	}
	if !src.Reg.IsFloat() {
		a.vex(vmovdLoad|w1, xmmBytes, number(dst), 0, in(src.Reg))
		if src.Reg = dst; s.Lanes == 1 {
			return
		}
	}
	a.vex(vpbroadcast.Of(s.Lane), s.Bytes(), number(dst), 0, in(src.Reg))
}

// FirstLane implements masm.VectorAssembler.
func (a *Assembler) FirstLane(kind masm.Kind, dst, src masm.Reg) {
	if dst.IsFloat() {
		a.moveVector(xmmBytes, dst, src)
	} else {
		a.vex(vmovdStore|widthOf(kind), xmmBytes, number(src), 0, in(dst))
	}
}

// MaskBits implements masm.VectorAssembler.
func (a *Assembler) MaskBits(s masm.Shape, dst, mask masm.Reg) {
	if s.Bytes() == zmmBytes {
		a.vex(vpmovb2m, zmmBytes, k1, 0, in(mask))
		a.vex(kmovq, xmmBytes, number(dst), 0, place{number: k1})
		return
	}
	if a.vex(vpmovmskb, s.Bytes(), number(dst), 0, in(mask)); s.Bytes() < xmmBytes {
		a.Binary(regcode.And, masm.Int, dst, dst, masm.K(1<<s.Bytes()-1))
	}
}

// BitsPerMaskByte implements masm.VectorAssembler.
func (a *Assembler) BitsPerMaskByte() int { return 1 }

// EndVectors implements masm.VectorAssembler. Much scalar code is SSE, which is slow while the upper halves are in use.
func (a *Assembler) EndVectors() { a.emit(x86.AVZEROUPPER, arg{}, arg{}) }
