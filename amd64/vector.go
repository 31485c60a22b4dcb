// Vector operations, with AVX2.

package amd64

import (
	"github.com/twitchyliquid64/golang-asm/obj"
	"github.com/twitchyliquid64/golang-asm/obj/x86"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
)

const wideBytes = 32

// A byLane has an instruction for lanes of each size of integer, from 1 byte up, and then for Float and Double.
type byLane [6]obj.As

func (b *byLane) of(lane masm.Kind) obj.As {
	if isFloat(lane) {
		return b[2+lane.Shift()]
	}
	return b[lane.Shift()]
}

var (
	vectorInstructions = [regcode.CompareG + 1]byLane{
		regcode.Add:  {x86.AVPADDB, x86.AVPADDW, x86.AVPADDD, x86.AVPADDQ, x86.AVADDPS, x86.AVADDPD},
		regcode.Sub:  {x86.AVPSUBB, x86.AVPSUBW, x86.AVPSUBD, x86.AVPSUBQ, x86.AVSUBPS, x86.AVSUBPD},
		regcode.Mul:  {1: x86.AVPMULLW, x86.AVPMULLD, 0, x86.AVMULPS, x86.AVMULPD},
		regcode.Div:  {4: x86.AVDIVPS, x86.AVDIVPD},
		regcode.And:  {x86.AVPAND, x86.AVPAND, x86.AVPAND, x86.AVPAND, x86.AVANDPS, x86.AVANDPD},
		regcode.Or:   {x86.AVPOR, x86.AVPOR, x86.AVPOR, x86.AVPOR},
		regcode.Xor:  {x86.AVPXOR, x86.AVPXOR, x86.AVPXOR, x86.AVPXOR, x86.AVXORPS, x86.AVXORPD},
		regcode.Shl:  {2: x86.AVPSLLD, x86.AVPSLLQ},
		regcode.Shr:  {2: x86.AVPSRAD},
		regcode.Ushr: {2: x86.AVPSRLD, x86.AVPSRLQ},
		regcode.Min:  {2: x86.AVPMINSD},
		regcode.Max:  {2: x86.AVPMAXSD},
		regcode.Sqrt: {4: x86.AVSQRTPS, x86.AVSQRTPD},
	}
	broadcasts   = byLane{x86.AVPBROADCASTB, x86.AVPBROADCASTW, x86.AVPBROADCASTD, x86.AVPBROADCASTQ, x86.AVPBROADCASTD, x86.AVPBROADCASTQ}
	equalLanes   = byLane{2: x86.AVPCMPEQD, x86.AVPCMPEQQ}
	greaterLanes = byLane{2: x86.AVPCMPGTD, x86.AVPCMPGTQ}
)

// vector returns the half of r, or the whole, that s takes.
func vector(s masm.Shape, r masm.Reg) arg {
	if s.Bytes() == wideBytes {
		return wide(r)
	}
	return reg(r)
}

// VectorBytes implements masm.VectorAssembler.
func (a *Assembler) VectorBytes() int {
	if a.features.AVX2 {
		return wideBytes
	}
	return 0
}

// SupportsVector implements masm.VectorAssembler.
func (a *Assembler) SupportsVector(operator regcode.Operator, lane masm.Kind) bool {
	return vectorInstructions[operator].of(lane) != 0
}

// vectorConversion has none from floats to integers, for which the processor does not saturate.
func vectorConversion(from, to masm.Kind) obj.As {
	switch [2]masm.Kind{from, to} {
	case [2]masm.Kind{masm.Int, masm.Long}:
		return x86.AVPMOVSXDQ
	case [2]masm.Kind{masm.Int, masm.Float}:
		return x86.AVCVTDQ2PS
	case [2]masm.Kind{masm.Int, masm.Double}:
		return x86.AVCVTDQ2PD
	case [2]masm.Kind{masm.Float, masm.Double}:
		return x86.AVCVTPS2PD
	case [2]masm.Kind{masm.Double, masm.Float}:
		return x86.AVCVTPD2PSY
	}
	return 0
}

// SupportsVectorConversion implements masm.VectorAssembler.
func (a *Assembler) SupportsVectorConversion(from, to masm.Kind) bool {
	return vectorConversion(from, to) != 0
}

// VectorConvert implements masm.VectorAssembler.
func (a *Assembler) VectorConvert(from masm.Kind, to masm.Shape, dst, src masm.Reg) {
	a.emit(vectorConversion(from, to.Lane), vector(masm.Shape{Lane: from, Lanes: to.Lanes}, src), vector(to, dst))
}

// VectorLoad implements masm.VectorAssembler.
func (a *Assembler) VectorLoad(element masm.Kind, s masm.Shape, dst masm.Reg, src masm.Mem) {
	as := x86.AVMOVDQU
	switch {
	case element.Size() == s.Lane.Size():
	case element == classfile.Byte:
		as = x86.AVPMOVSXBD
	case element == classfile.Char:
		as = x86.AVPMOVZXWD
	default:
		as = x86.AVPMOVSXWD
	}
	a.emit(as, mem(src), vector(s, dst))
}

// VectorStore implements masm.VectorAssembler. Packing saturates, so the bits that do not fit are cleared first.
func (a *Assembler) VectorStore(element masm.Kind, s masm.Shape, dst masm.Mem, src, temp masm.Reg) {
	if element.Size() == s.Lane.Size() {
		a.emit(x86.AVMOVDQU, vector(s, src), mem(dst))
		return
	}
	excess := masm.K(32 - 8*element.Size())
	a.VectorBinary(regcode.Shl, s, temp, src, excess)
	a.VectorBinary(regcode.Ushr, s, temp, temp, excess)
	a.emit3(x86.AVEXTRACTI128, unsignedByte(1), wide(temp), reg(masm.FloatTemp))
	a.emit3(x86.AVPACKUSDW, reg(masm.FloatTemp), reg(temp), reg(temp))
	if element.Size() == 2 {
		a.emit(x86.AVMOVDQU, reg(temp), mem(dst))
		return
	}
	a.emit3(x86.AVPACKUSWB, reg(temp), reg(temp), reg(temp))
	a.emit(x86.AVMOVQ, reg(temp), mem(dst))
}

// Broadcast implements masm.VectorAssembler.
func (a *Assembler) Broadcast(s masm.Shape, dst, src masm.Reg) {
	if !src.IsFloat() {
		a.emit(x86.AVMOVQ, reg(src), reg(dst))
		src = dst
	}
	a.emit(broadcasts.of(s.Lane), reg(src), vector(s, dst))
}

// Iota implements masm.VectorAssembler.
func (a *Assembler) Iota(s masm.Shape, dst masm.Reg) {
	a.Move(masm.Long, masm.T0, masm.K(0x0706050403020100))
	a.emit(x86.AVMOVQ, reg(masm.T0), reg(dst))
	a.emit(x86.AVPMOVZXBD, reg(dst), vector(s, dst))
}

// VectorBinary implements masm.VectorAssembler.
func (a *Assembler) VectorBinary(operator regcode.Operator, s masm.Shape, dst, left masm.Reg, right masm.Operand) {
	source := unsignedByte(right.Bits)
	if right.Class == masm.Register {
		source = vector(s, right.Reg)
	}
	a.emit3(vectorInstructions[operator].of(s.Lane), source, vector(s, left), vector(s, dst))
}

// VectorUnary implements masm.VectorAssembler.
func (a *Assembler) VectorUnary(operator regcode.Operator, s masm.Shape, dst, src masm.Reg) {
	a.emit(vectorInstructions[operator].of(s.Lane), vector(s, src), vector(s, dst))
}

// VectorSelect implements masm.VectorAssembler. The processor tests only for equal and greater.
func (a *Assembler) VectorSelect(cond masm.Cond, s masm.Shape, dst, left, right, then, otherwise, temp masm.Reg) {
	if cond&1 != 0 {
		cond, then, otherwise = cond^1, otherwise, then
	}
	test, mask := greaterLanes.of(s.Lane), vector(s, masm.FloatTemp)
	switch cond {
	case regcode.Eq:
		test = equalLanes.of(s.Lane)
	case regcode.Lt:
		left, right = right, left
	}
	a.emit3(test, vector(s, right), vector(s, left), mask)
	a.emit3(x86.AVPAND, vector(s, then), mask, vector(s, temp))
	a.emit3(x86.AVPANDN, vector(s, otherwise), mask, mask)
	a.emit3(x86.AVPOR, vector(s, temp), mask, vector(s, dst))
}

// Reduce implements masm.VectorAssembler. It folds the upper half onto the lower until one lane is left.
func (a *Assembler) Reduce(operator regcode.Operator, s masm.Shape, dst, src, temp masm.Reg) {
	const upperHalf, upperQuarter = 0b1110, 0b01 // as VPSHUFD picks them
	half := masm.Shape{Lane: s.Lane, Lanes: wideBytes / 2 / s.Lane.Size()}
	for bytes := s.Bytes(); bytes > s.Lane.Size(); bytes, src = bytes/2, temp {
		switch bytes {
		case wideBytes:
			a.emit3(x86.AVEXTRACTI128, unsignedByte(1), wide(src), reg(masm.FloatTemp))
		case wideBytes / 2:
			a.emit3(x86.AVPSHUFD, unsignedByte(upperHalf), reg(src), reg(masm.FloatTemp))
		default:
			a.emit3(x86.AVPSHUFD, unsignedByte(upperQuarter), reg(src), reg(masm.FloatTemp))
		}
		a.VectorBinary(operator, half, temp, src, masm.R(masm.FloatTemp))
	}
	a.emit(sized(s.Lane, x86.AVMOVD, x86.AVMOVQ), reg(temp), reg(dst))
}

// EndVectors implements masm.VectorAssembler. Scalar code is SSE, which is slow while the upper halves are in use.
func (a *Assembler) EndVectors() { a.emit(x86.AVZEROUPPER, arg{}, arg{}) }
