// Arithmetic and conversions, with Java's results where the processor's differ.

package amd64

import (
	"math"
	"math/bits"

	"github.com/twitchyliquid64/golang-asm/obj"
	"github.com/twitchyliquid64/golang-asm/obj/x86"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
)

// instructions gives the instruction for an operator on an Int, a Long, a Float and a Double.
var instructions = [...][4]obj.As{
	regcode.Add:             {x86.AADDL, x86.AADDQ, x86.AADDSS, x86.AADDSD},
	regcode.Sub:             {x86.ASUBL, x86.ASUBQ, x86.ASUBSS, x86.ASUBSD},
	regcode.Mul:             {x86.AIMULL, x86.AIMULQ, x86.AMULSS, x86.AMULSD},
	regcode.Div:             {x86.AIDIVL, x86.AIDIVQ, x86.ADIVSS, x86.ADIVSD},
	regcode.And:             {x86.AANDL, x86.AANDQ},
	regcode.Or:              {x86.AORL, x86.AORQ},
	regcode.Xor:             {x86.AXORL, x86.AXORQ},
	regcode.Shl:             {x86.ASHLL, x86.ASHLQ},
	regcode.Shr:             {x86.ASARL, x86.ASARQ},
	regcode.Ushr:            {x86.ASHRL, x86.ASHRQ},
	regcode.RotateLeft:      {x86.AROLL, x86.AROLQ},
	regcode.Min:             {x86.ACMOVLGT, x86.ACMOVQGT},
	regcode.Max:             {x86.ACMOVLLT, x86.ACMOVQLT},
	regcode.Neg:             {x86.ANEGL, x86.ANEGQ, x86.AXORPS, x86.AXORPS},
	regcode.Abs:             {2: x86.AANDPS, x86.AANDPS},
	regcode.Sqrt:            {2: x86.ASQRTSS, x86.ASQRTSD},
	regcode.Floor:           {2: x86.AROUNDSS, x86.AROUNDSD},
	regcode.Ceil:            {2: x86.AROUNDSS, x86.AROUNDSD},
	regcode.Rint:            {2: x86.AROUNDSS, x86.AROUNDSD},
	regcode.MulHigh:         {x86.AIMULL, x86.AIMULQ},
	regcode.MulHighUnsigned: {x86.AMULL, x86.AMULQ},
	regcode.DivUnsigned:     {x86.ADIVL, x86.ADIVQ},
	regcode.Compress:        {x86.APEXTL, x86.APEXTQ},
	regcode.Expand:          {x86.APDEPL, x86.APDEPQ},
	regcode.ReverseBytes:    {x86.ABSWAPL, x86.ABSWAPQ},
	regcode.BitCount:        {x86.APOPCNTL, x86.APOPCNTQ},
	regcode.LeadingZeros:    {x86.ALZCNTL, x86.ALZCNTQ},
	regcode.TrailingZeros:   {x86.ATZCNTL, x86.ATZCNTQ},
}

// roundings has the modes for floor, ceil and rint, which do not raise the inexact exception.
var roundings = [...]byte{0x9, 0xa, 0x8}

const rorx = pF2 | m0F3A | 0xf0

func instruction(operator regcode.Operator, kind masm.Kind) obj.As {
	if masm.IsFloat(kind) {
		return sized(kind, instructions[operator][2], instructions[operator][3])
	}
	return sized(kind, instructions[operator][0], instructions[operator][1])
}

// Supports implements masm.Assembler.
func (a *Assembler) Supports(operator regcode.Operator, kind masm.Kind) bool {
	switch operator {
	case regcode.Rem:
		return !masm.IsFloat(kind)
	case regcode.ReverseBits:
		return false
	case regcode.MultiplyAdd:
		return a.features.FMA
	case regcode.Floor, regcode.Ceil, regcode.Rint:
		return a.features.SSE41
	case regcode.BitCount:
		return a.features.POPCNT
	case regcode.LeadingZeros, regcode.TrailingZeros, regcode.Compress, regcode.Expand:
		return a.features.BMI
	}
	return true
}

// ShiftsByAny implements masm.Assembler.
func (a *Assembler) ShiftsByAny() bool { return a.features.BMI }

// Binary implements masm.Assembler.
func (a *Assembler) Binary(operator regcode.Operator, kind masm.Kind, dst, left masm.Reg, right masm.Operand) {
	switch {
	case operator == regcode.CompareL || operator == regcode.CompareG:
		a.compare(operator, kind, dst, left, right)
	case masm.IsFloat(kind) && (operator == regcode.Min || operator == regcode.Max):
		a.extremum(operator, kind, dst, left, right.Reg)
	case operator == regcode.Compress || operator == regcode.Expand:
		a.emit3(instruction(operator, kind), reg(right.Reg), reg(left), reg(dst))
	case masm.IsFloat(kind) && a.features.AVX2:
		op := [...]masm.VectorOp{regcode.Add: masm.VAdd, regcode.Sub: masm.VSub, regcode.Mul: masm.VMul, regcode.Div: masm.VDiv}[operator]
		a.vex(scalarForm(op, kind), xmmBytes, number(dst), number(left), a.placeOf(right, wordBytes))
	case masm.IsFloat(kind) && right.Class == masm.Constant:
		a.Move(kind, masm.FloatTemp, right)
		a.twoAddress(operator, kind, dst, left, masm.R(masm.FloatTemp))
	case masm.IsFloat(kind):
		a.twoAddress(operator, kind, dst, left, right)
	case operator == regcode.Div || operator == regcode.Rem || operator == regcode.MulHigh || operator == regcode.MulHighUnsigned || operator == regcode.DivUnsigned:
		a.double(operator, kind, dst, left, right)
	case operator >= regcode.Shl && operator <= regcode.Ushr || operator == regcode.RotateLeft:
		a.shift(operator, kind, dst, left, right)
	case right.Class == masm.Constant && operator == regcode.Mul && (right.Bits == 3 || right.Bits == 5 || right.Bits == 9):
		a.emit(sized(kind, x86.ALEAL, x86.ALEAQ), mem(masm.Mem{Base: left, Index: left, Shift: uint8(bits.Len64(uint64(right.Bits)) - 1)}), reg(dst))
	case isImmediate(kind, right) && operator == regcode.Mul:
		a.emit3(sized(kind, x86.AIMUL3L, x86.AIMUL3Q), a.source(kind, right), reg(left), reg(dst))
	case isImmediate(kind, right) && operator == regcode.Add && dst != left:
		a.emit(sized(kind, x86.ALEAL, x86.ALEAQ), mem(masm.At(left, int32(right.Bits))), reg(dst))
	case right.Class == masm.Register && operator == regcode.Add && dst != left && dst != right.Reg:
		a.emit(sized(kind, x86.ALEAL, x86.ALEAQ), mem(masm.Mem{Base: left, Index: right.Reg}), reg(dst))
	default:
		a.twoAddress(operator, kind, dst, left, right)
	}
}

// twoAddress emits an instruction that overwrites its left operand.
func (a *Assembler) twoAddress(operator regcode.Operator, kind masm.Kind, dst, left masm.Reg, right masm.Operand) {
	if dst != left && right.Uses(dst) {
		a.Move(kind, dst, right)
		right = masm.R(dst)
	}
	switch {
	case dst == left || !right.Is(dst):
	case operator != regcode.Sub && operator != regcode.Div:
		left, right = dst, masm.R(left)
	case masm.IsFloat(kind):
		a.Move(kind, masm.FloatTemp, right)
		right = masm.R(masm.FloatTemp)
	default:
		a.Unary(regcode.Neg, kind, dst, dst)
		operator, left, right = regcode.Add, dst, masm.R(left)
	}
	a.Move(kind, dst, masm.R(left))
	if operator == regcode.Min || operator == regcode.Max {
		a.emit(sized(kind, x86.ACMPL, x86.ACMPQ), reg(dst), reg(right.Reg))
	}
	a.emit(instruction(operator, kind), a.source(kind, right), reg(dst))
}

func (a *Assembler) shift(operator regcode.Operator, kind masm.Kind, dst, value masm.Reg, count masm.Operand) {
	if operator == regcode.RotateLeft && dst != value && a.features.BMI {
		a.vex(rorx|widthOf(kind), xmmBytes, number(dst), 0, in(value), byte(-count.Bits)&byte(8*kind.Size()-1))
		return
	}
	if count.Class == masm.Constant {
		a.Move(kind, dst, masm.R(value))
		a.emit(instruction(operator, kind), unsignedByte(count.Bits), reg(dst))
		return
	}
	if a.features.BMI && count.Class == masm.Register {
		forms := [...][2]obj.As{{x86.ASHLXL, x86.ASHLXQ}, {x86.ASARXL, x86.ASARXQ}, {x86.ASHRXL, x86.ASHRXQ}}[operator-regcode.Shl]
		a.emit3(sized(kind, forms[0], forms[1]), reg(count.Reg), reg(value), reg(dst))
		return
	}
	shifted := dst
	if dst == masm.T1 {
		shifted = masm.T0
	}
	a.Move(masm.Int, masm.T1, count)
	a.Move(kind, shifted, masm.R(value))
	a.emit(instruction(operator, kind), reg(masm.T1), reg(shifted))
	a.Move(kind, dst, masm.R(shifted))
}

// double emits the instructions that work on the pair of registers T2:T0.
func (a *Assembler) double(operator regcode.Operator, kind masm.Kind, dst, left masm.Reg, right masm.Operand) {
	result := masm.T2
	if operator == regcode.DivUnsigned {
		a.Move(kind, masm.T1, right)
		a.Move(kind, masm.T0, masm.R(left))
		a.Move(kind, masm.T2, masm.K(0))
		a.emit(instruction(operator, kind), reg(masm.T1), arg{})
		a.Move(kind, dst, masm.R(masm.T0))
		return
	} else if operator >= regcode.MulHigh {
		a.Move(kind, masm.T0, right)
		a.emit(instruction(operator, kind), reg(left), arg{})
		a.Move(kind, dst, masm.R(result))
		return
	}
	// Dividing the least integer by -1 traps, so every division by -1 is done by hand.
	byHand, done := a.NewLabel(), a.NewLabel()
	a.Move(kind, masm.T1, right)
	a.Move(kind, masm.T0, masm.R(left))
	a.Branch(regcode.Eq, kind, masm.R(masm.T1), masm.K(-1), byHand)
	a.later = append(a.later, func() {
		a.Bind(byHand)
		a.Unary(regcode.Neg, kind, masm.T0, masm.T0)
		a.Move(kind, masm.T2, masm.K(0))
		a.Jump(done)
	})
	if operator == regcode.Div {
		result = masm.T0
	}
	a.emit(sized(kind, x86.ACDQ, x86.ACQO), arg{}, arg{})
	a.emit(instruction(regcode.Div, kind), reg(masm.T1), arg{})
	a.Bind(done)
	a.Move(kind, dst, masm.R(result))
}

// compare computes (left > right) - (left < right). An unordered pair sets the flags as if it were less.
func (a *Assembler) compare(operator regcode.Operator, kind masm.Kind, dst, left masm.Reg, right masm.Operand) {
	greater, less := masm.T0, masm.T1
	setGreater, setLess := x86.ASETHI, x86.ASETCS
	a.emit(x86.AXORL, reg(greater), reg(greater))
	a.emit(x86.AXORL, reg(less), reg(less))
	switch {
	case !masm.IsFloat(kind):
		setGreater, setLess = x86.ASETGT, x86.ASETLT
		a.emit(sized(kind, x86.ACMPL, x86.ACMPQ), reg(left), a.source(kind, right))
	case operator == regcode.CompareL:
		a.compareFloats(kind, left, right.Reg)
	default:
		setGreater, setLess = setLess, setGreater
		a.compareFloats(kind, right.Reg, left)
	}
	a.emit(setGreater, arg{}, reg(greater))
	a.emit(setLess, arg{}, reg(less))
	a.twoAddress(regcode.Sub, masm.Int, dst, greater, masm.R(less))
}

// compareFloats sets the flags as for unsigned left - right.
func (a *Assembler) compareFloats(kind masm.Kind, left, right masm.Reg) {
	a.emit(sized(kind, x86.AUCOMISS, x86.AUCOMISD), reg(right), reg(left))
}

// Unary implements masm.Assembler. Moving first also cuts the false dependence that several of these have on dst.
func (a *Assembler) Unary(operator regcode.Operator, kind masm.Kind, dst, src masm.Reg) {
	as := instruction(operator, kind)
	a.Move(kind, dst, masm.R(src))
	switch {
	case operator >= regcode.Floor && operator <= regcode.Rint:
		a.emit3(as, unsignedByte(int64(roundings[operator-regcode.Floor])), reg(dst), reg(dst))
	case operator == regcode.Neg && !masm.IsFloat(kind), operator == regcode.ReverseBytes:
		a.emit(as, arg{}, reg(dst))
	case operator == regcode.Neg:
		a.Move(kind, masm.FloatTemp, masm.K(least(kind)))
		a.emit(as, reg(masm.FloatTemp), reg(dst))
	case operator == regcode.Abs:
		a.Move(kind, masm.FloatTemp, masm.K(^least(kind)))
		a.emit(as, reg(masm.FloatTemp), reg(dst))
	default:
		a.emit(as, reg(dst), reg(dst))
	}
}

// least returns the value of the given width with only its sign bit set.
func least(kind masm.Kind) int64 {
	if masm.Has64Bits(kind) {
		return math.MinInt64
	}
	return math.MinInt32
}

// Convert implements masm.Assembler.
func (a *Assembler) Convert(from, to masm.Kind, dst, src masm.Reg) {
	switch {
	case masm.IsFloat(from) && masm.IsFloat(to):
		a.Move(from, dst, masm.R(src))
		a.emit(sized(from, x86.ACVTSS2SD, x86.ACVTSD2SS), reg(dst), reg(dst))
	case masm.IsFloat(from):
		a.truncate(from, to, dst, src)
	case masm.IsFloat(to):
		a.Move(to, dst, masm.K(0))
		a.emit(sized(to, sized(from, x86.ACVTSL2SS, x86.ACVTSQ2SS), sized(from, x86.ACVTSL2SD, x86.ACVTSQ2SD)), reg(src), reg(dst))
	case extension(to) != 0:
		a.emit(extension(to), reg(src), reg(dst))
	default:
		a.emit(sized(to, x86.AMOVL, x86.AMOVLQSX), reg(src), reg(dst))
	}
}

// truncate converts to an integer. The processor gives the least one for NaN and for anything out of range.
func (a *Assembler) truncate(from, to masm.Kind, dst, src masm.Reg) {
	odd, done := a.NewLabel(), a.NewLabel()
	a.emit(sized(from, sized(to, x86.ACVTTSS2SL, x86.ACVTTSS2SQ), sized(to, x86.ACVTTSD2SL, x86.ACVTTSD2SQ)), reg(src), reg(dst))
	a.emit(sized(to, x86.ACMPL, x86.ACMPQ), reg(dst), imm(1))
	a.jumpIf(overflow, odd)
	a.Bind(done)
	a.later = append(a.later, func() {
		a.Bind(odd)
		a.Move(from, masm.FloatTemp, masm.K(0))
		a.compareFloats(from, masm.FloatTemp, src)
		a.jumpIf(above, done)
		a.Move(to, dst, masm.K(^least(to))) // neither move changes the flags
		a.jumpIf(noParity, done)
		a.Move(to, dst, masm.K(0))
		a.Jump(done)
	})
}
