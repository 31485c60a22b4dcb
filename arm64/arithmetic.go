// Arithmetic and conversions. The processor's results are Java's: a division never traps, a shift takes
// its count modulo the width, and a conversion saturates and takes NaN to zero. Only MultiplyAdd is fused.

package arm64

import (
	"math/bits"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
)

// The instruction for each operator that needs only one.
var (
	onIntegers = [regcode.CompareG + 1]opcode{
		regcode.Add: add, regcode.Sub: sub, regcode.Mul: mul, regcode.Div: sdiv, regcode.And: and, regcode.Or: orr, regcode.Xor: eor,
		regcode.Shl: lslv, regcode.Shr: asrv, regcode.Ushr: lsrv, regcode.MulHigh: smulh, regcode.LeadingZeros: clz,
		regcode.MulHighUnsigned: umulh, regcode.DivUnsigned: udiv, regcode.ReverseBits: rbit,
	}
	onFloats = [regcode.CompareG + 1]opcode{
		regcode.Add: fadd, regcode.Sub: fsub, regcode.Mul: fmul, regcode.Div: fdiv,
		regcode.Neg: fneg, regcode.Abs: fabs, regcode.Sqrt: fsqrt, regcode.Floor: frintm, regcode.Ceil: frintp,
		regcode.Rint: frintn, regcode.Min: fmin, regcode.Max: fmax,
	}
)

// Supports implements masm.Assembler.
func (a *Assembler) Supports(operator regcode.Operator, kind masm.Kind) bool {
	return (operator != regcode.Rem || !masm.IsFloat(kind)) && operator != regcode.Compress && operator != regcode.Expand
}

// MultiplyAdd implements masm.Assembler.
func (a *Assembler) MultiplyAdd(kind masm.Kind, dst, left, right, addend masm.Reg) {
	a.emit(fmadd, ftype(kind)|uint32(reg(addend)&31)<<10|fields(reg(dst), reg(left), reg(right)))
}

// ShiftsByAny implements masm.Assembler.
func (a *Assembler) ShiftsByAny() bool { return true }

// Binary implements masm.Assembler.
func (a *Assembler) Binary(operator regcode.Operator, kind masm.Kind, dst, left masm.Reg, right masm.Operand) {
	d, n, op := reg(dst), reg(left), onIntegers[operator]
	constant := right.Class == masm.Constant
	switch k := signed(kind, right.Bits); {
	case operator == regcode.CompareL || operator == regcode.CompareG:
		a.threeWay(operator, kind, d, n, right)
	case masm.IsFloat(kind):
		a.emit(onFloats[operator], ftype(kind)|fields(d, n, a.source(kind, right, floatScratch)))
	case operator == regcode.RotateLeft:
		a.emit(extr, sf(kind)|sf(kind)>>9|uint32(-k)&(width(kind)-1)<<10|fields(d, n, n))
	case op >= lslv && op <= lsrv && constant:
		a.shift(op, kind, d, n, uint32(k))
	case op >= lslv && op <= lsrv:
		a.emit(op, sf(kind)|fields(d, n, a.source(masm.Int, right, valueScratch)))
	case op >= add && op <= eor:
		a.withOperand(op, kind, d, n, right)
	case op == mul && constant && k > 0 && k&(k-1) == 0:
		a.shift(lslv, kind, d, n, uint32(bits.TrailingZeros64(uint64(k))))
	default:
		a.onRegisters(operator, kind, d, n, a.source(kind, right, valueScratch))
	}
}

// withOperand emits one of the instructions from add to eor.
func (a *Assembler) withOperand(op opcode, kind masm.Kind, dst, left register, right masm.Operand) {
	if right.Class == masm.Constant {
		a.withConstant(op, kind, dst, left, right.Bits)
	} else {
		a.emit(op, sf(kind)|fields(dst, left, a.source(kind, right, valueScratch)))
	}
}

func (a *Assembler) onRegisters(operator regcode.Operator, kind masm.Kind, dst, left, right register) {
	switch {
	case operator == regcode.Rem:
		const quotient = constantScratch
		a.emit(sdiv, sf(kind)|fields(quotient, left, right))
		a.emit(msub, sf(kind)|uint32(left)<<10|fields(dst, quotient, right))
	case operator == regcode.Min || operator == regcode.Max:
		keepsLeft := less
		if operator == regcode.Max {
			keepsLeft = greater
		}
		a.emit(subs, sf(kind)|fields(zero, left, right))
		a.emit(csel, sf(kind)|keepsLeft.field()|fields(dst, left, right))
	case (operator == regcode.MulHigh || operator == regcode.MulHighUnsigned) && !masm.Has64Bits(kind):
		a.emit(onIntegers[operator]-smulh+smull, fields(dst, left, right))
		a.shift(lsrv, masm.Long, dst, dst, 32)
	default:
		a.emit(onIntegers[operator], sf(kind)|fields(dst, left, right))
	}
}

// shift emits a shift by a constant, which is a move of a bit field.
func (a *Assembler) shift(op opcode, kind masm.Kind, dst, src register, count uint32) {
	top := width(kind) - 1
	switch count &= top; op {
	case lslv:
		a.bitField(ubfm, kind, dst, src, -count&top, top-count)
	case asrv:
		a.bitField(sbfm, kind, dst, src, count, top)
	default:
		a.bitField(ubfm, kind, dst, src, count, top)
	}
}

// bitField takes the bits of src up to the one at highest, and rotates them right.
func (a *Assembler) bitField(op opcode, kind masm.Kind, dst, src register, rotation, highest uint32) {
	n := sf(kind) >> 9
	a.emit(op, sf(kind)|n|rotation<<16|highest<<10|fields(dst, src, 0))
}

// compare sets the flags. An unordered pair is less and unequal, but not negative.
func (a *Assembler) compare(kind masm.Kind, left register, right masm.Operand) {
	if masm.IsFloat(kind) {
		a.emit(fcmp, ftype(kind)|fields(0, left, a.source(kind, right, floatScratch)))
	} else {
		a.withOperand(subs, kind, zero, left, right)
	}
}

// Select implements masm.Assembler.
func (a *Assembler) Select(cond masm.Cond, compared masm.Kind, left masm.Reg, right masm.Operand, kind masm.Kind, dst masm.Reg, then, otherwise masm.Operand) {
	c := a.test(cond, compared, reg(left), right)
	a.emit(csel, sf(kind)|c.field()|fields(reg(dst), a.source(kind, then, reg(masm.T0)), a.source(kind, otherwise, valueScratch)))
}

// Increment implements masm.Assembler.
func (a *Assembler) Increment(at masm.Mem) {
	a.load(masm.Int, valueScratch, at)
	a.withConstant(add, masm.Int, valueScratch, valueScratch, 1)
	a.access(0, masm.Int, valueScratch, at)
}

// threeWay computes whether left and right differ, and negates that if left is less.
func (a *Assembler) threeWay(operator regcode.Operator, kind masm.Kind, dst, left register, right masm.Operand) {
	notLess := greaterOrEqual
	if operator == regcode.CompareG && masm.IsFloat(kind) {
		notLess = notNegative
	}
	a.compare(kind, left, right)
	a.emit(csinc, equal.field()|fields(dst, zero, zero))
	a.emit(csneg, notLess.field()|fields(dst, dst, dst))
}

// Unary implements masm.Assembler.
func (a *Assembler) Unary(operator regcode.Operator, kind masm.Kind, dst, src masm.Reg) {
	switch d, n := reg(dst), reg(src); {
	case masm.IsFloat(kind):
		a.emit(onFloats[operator], ftype(kind)|fields(d, n, 0))
	case operator == regcode.Neg:
		a.emit(sub, sf(kind)|fields(d, zero, n))
	case operator == regcode.ReverseBytes:
		a.emit(rev, sf(kind)|sf(kind)>>21|fields(d, n, 0))
	case operator == regcode.TrailingZeros:
		a.emit(rbit, sf(kind)|fields(d, n, 0))
		a.emit(clz, sf(kind)|fields(d, d, 0))
	case operator == regcode.BitCount: // only the vector unit counts, and a byte at a time
		a.move(kind, floatScratch, n)
		a.emit(cnt, fields(floatScratch, floatScratch, 0))
		a.emit(uaddlv, fields(floatScratch, floatScratch, 0))
		a.move(masm.Int, d, floatScratch)
	default:
		a.emit(onIntegers[operator], sf(kind)|fields(d, n, 0))
	}
}

// Convert implements masm.Assembler.
func (a *Assembler) Convert(from, to masm.Kind, dst, src masm.Reg) {
	switch d, n := reg(dst), reg(src); {
	case from == masm.Float && to == masm.Double:
		a.emit(fcvtToDouble, fields(d, n, 0))
	case from == masm.Double && to == masm.Float:
		a.emit(fcvtToSingle, fields(d, n, 0))
	case masm.IsFloat(from):
		a.emit(fcvtzs, sf(to)|ftype(from)|fields(d, n, 0))
	case masm.IsFloat(to):
		a.emit(scvtf, sf(from)|ftype(to)|fields(d, n, 0))
	case to == masm.Long:
		a.bitField(sbfm, to, d, n, 0, 31)
	case to == classfile.Char || to == classfile.Boolean:
		a.bitField(ubfm, to, d, n, 0, 8<<to.Shift()-1)
	case isSigned(to):
		a.bitField(sbfm, to, d, n, 0, 8<<to.Shift()-1)
	default:
		a.emit(orr, fields(d, zero, n))
	}
}
