// The vector form of each operation of a body.

package vector

import (
	"math"
	"math/bits"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

var vectorOps = [regcode.CompareG + 1]masm.VectorOp{
	regcode.Add: masm.VAdd, regcode.Sub: masm.VSub, regcode.Mul: masm.VMul, regcode.Div: masm.VDiv,
	regcode.And: masm.VAnd, regcode.Or: masm.VOr, regcode.Xor: masm.VXor, regcode.Min: masm.VMin, regcode.Max: masm.VMax,
	regcode.Shl: masm.VShl, regcode.Shr: masm.VShr, regcode.Ushr: masm.VUshr,
	regcode.Abs: masm.VAbs, regcode.Sqrt: masm.VSqrt, regcode.Floor: masm.VFloor, regcode.Ceil: masm.VCeil,
	regcode.Rint: masm.VRint, regcode.BitCount: masm.VBitCount, regcode.LeadingZeros: masm.VLeadingZeros,
}

// vectorOp returns the operation on lanes of a size that hold all of the bits of values within bounds.
func vectorOp(operator regcode.Operator, size int, bounds ssa.Bounds) masm.VectorOp {
	op := vectorOps[operator]
	if op == masm.NoVectorOp {
		refuse(noInstruction(operator))
	} else if (op == masm.VMin || op == masm.VMax) && !bounds.Within(signedBounds(size)) {
		return op + masm.VMinUnsigned - masm.VMin
	}
	return op
}

// compute returns v in lanes of its working size.
func (s *stage) compute(v *ssa.Value, size int) vec {
	if x := s.bySelf[v]; x != nil {
		return s.read(x, size)
	} else if a := s.accesses[v]; a != nil {
		return s.load(a)
	}
	switch lane := laneOf(v, size); v.Op {
	case ssa.Phi: // of an inner loop
		return s.ramp(s.inLane(v, 0), s.Const(v.Kind, s.facts(v).stride), size)
	case ssa.Select:
		return s.blend(s.compare(v.Cond, v.Args[0], v.Args[1]), lane, s.at(v.Args[2], size), s.at(v.Args[3], size))
	case ssa.Bitcast, ssa.ZeroExtend:
		return s.at(v.Args[0], size)
	case ssa.Convert:
		return s.conversion(v, size)
	case ssa.MultiplyAdd:
		return s.each(masm.VMultiplyAdd, lane, s.whole(v.Args[0]), s.whole(v.Args[1]), s.whole(v.Args[2]))
	case ssa.Unary:
		return s.unaryOp(v, lane)
	case ssa.Binary:
		if ssa.IsFloat(lane) {
			return s.onFloats(v.Operator, v.Args[0], v.Args[1])
		}
		return s.binaryOp(v, lane)
	}
	return s.gather(v, size)
}

// onFloats knows that a minimum or a maximum with a constant needs no care for NaN, and little for zeros.
func (s *stage) onFloats(operator regcode.Operator, a, b *ssa.Value) vec {
	lane, op := a.Kind, vectorOp(operator, a.Kind.Size(), ssa.Bounds{})
	if op >= masm.VMin && !s.asm.HasVector(op, lane) && (a.Op == ssa.Const || b.Op == ssa.Const) {
		if b.Op == ssa.Const {
			a, b = b, a
		}
		switch sign := signBit(lane.Size()); {
		case op == masm.VMax && a.Int == 0:
			return s.each(masm.VAndNot, lane, s.whole(b), s.each(masm.VIsAtLeast, lane, s.whole(a), s.whole(b)))
		case a.Int != sign && a.Int&^sign <= floatBits(lane, math.Inf(1)):
			op += masm.VLesser - masm.VMin
		}
	}
	return s.each(op, lane, s.whole(a), s.whole(b))
}

func (s *stage) unaryOp(v *ssa.Value, lane ssa.Kind) vec {
	a := v.Args[0]
	switch {
	case v.Operator >= regcode.BitCount:
		return s.resize(s.countBits(v.Operator, a), lane.Size(), s.facts(v).bounds)
	case v.Operator == regcode.ReverseBytes:
		lanes, bytes := s.whole(a), shapeOf(classfile.Byte, max(s.shape(lane).Bytes(), masm.BlockBytes))
		reversed := s.table(func(i int) int { return i ^ (lane.Size() - 1) })
		return s.fill(lane.Size(), func(i int) *ssa.Value { return s.op(masm.VShuffle, bytes, lanes.parts[i], reversed) })
	case v.Operator != regcode.Neg:
		return s.each(vectorOp(v.Operator, lane.Size(), ssa.Bounds{}), lane, s.at(a, lane.Size()))
	case ssa.IsFloat(lane):
		return s.eachK(masm.VXor, lane, s.whole(a), signBit(lane.Size()))
	}
	return s.each(masm.VSub, lane, s.repeat(lane.Size(), s.splat(lane, 0)), s.at(a, lane.Size()))
}

// countBits returns the counts in lanes of a's own kind. The trailing zeros are the bits that subtracting one sets.
func (s *stage) countBits(operator regcode.Operator, a *ssa.Value) vec {
	counted := s.whole(a)
	if operator == regcode.TrailingZeros {
		operator, counted = regcode.BitCount, s.each(masm.VAndNot, a.Kind, s.eachK(masm.VAdd, a.Kind, counted, -1), counted)
	}
	return s.each(vectorOps[operator], a.Kind, counted)
}

func (s *stage) binaryOp(v *ssa.Value, lane ssa.Kind) vec {
	size, a, b := lane.Size(), v.Args[0], v.Args[1]
	if v.Operator == regcode.RotateLeft {
		return s.each(masm.VOr, lane, s.eachK(masm.VShl, lane, s.whole(a), b.Int), s.eachK(masm.VUshr, lane, s.whole(a), int64(8*size)-b.Int))
	}
	both := union(s.facts(a).bounds, s.facts(b).bounds)
	switch op := vectorOp(v.Operator, size, both); {
	case op >= masm.VShl && b.Op == ssa.Const:
		if op == masm.VShr && s.facts(a).bounds.Low >= 0 {
			op = masm.VUshr
		}
		return s.eachK(op, lane, s.at(a, size), b.Int)
	case op >= masm.VShl:
		return s.each(op-masm.VShl+masm.VShlEach, lane, s.at(a, size), s.eachK(masm.VAnd, lane, s.at(b, size), int64(8*size-1)))
	case op == masm.VDiv:
		return s.divide(a, b, lane)
	case op == masm.VMul && lane == ssa.Long && both.Within(ssa.BoundsOf(ssa.Int)):
		return s.each(masm.VMulHalves, lane, s.at(a, size), s.at(b, size))
	case op == masm.VMul && lane == ssa.Long && both.Within(unsignedBounds(4)):
		return s.each(masm.VMulHalvesUnsigned, lane, s.at(a, size), s.at(b, size))
	default:
		return s.each(op, lane, s.at(a, size), s.at(b, size))
	}
}

// reciprocal returns the least m and shift for which n·m >> shift is n / divisor, for each n from 0 to high.
func reciprocal(divisor, high int64, shift int) (m int64, _ int) {
	for ; ; shift++ {
		m = (1<<shift + divisor - 1) / divisor
		if excess := m*divisor - 1<<shift; excess*high < 1<<shift {
			return m, shift
		}
	}
}

func (s *stage) divide(dividend, by *ssa.Value, lane ssa.Kind) vec {
	size, bounds, divisor := lane.Size(), s.facts(dividend).bounds, by.Int
	switch {
	case by.Op == ssa.Const && divisor > 1 && divisor&(divisor-1) == 0:
		n, log := s.at(dividend, size), int64(bits.TrailingZeros64(uint64(divisor)))
		if bounds.Low >= 0 {
			return s.eachK(masm.VUshr, lane, n, log)
		}
		bias := s.eachK(masm.VUshr, lane, s.eachK(masm.VShr, lane, n, int64(8*size-1)), int64(8*size)-log)
		return s.eachK(masm.VShr, lane, s.each(masm.VAdd, lane, n, bias), log)
	case size == ssa.Long.Size():
		panic(noInstruction("division of longs"))
	case by.Op != ssa.Const || divisor <= 1 || divisor > math.MaxInt32:
		if dividend.Kind == ssa.Long {
			refuse(noInstruction("division of longs"))
		}
		// No rounding of a double reaches the next whole number. Only the least int divided by -1 does not saturate.
		n, d := s.whole(dividend), s.whole(by)
		quotient := s.halve(masm.VDoubleToInt, s.each(masm.VDiv, ssa.Double, s.widen(masm.VFromInt, ssa.Double, n), s.widen(masm.VFromInt, ssa.Double, d)))
		negated := s.each(masm.VSub, ssa.Int, s.whole(s.number(0)), n)
		return s.resize(s.each(masm.VBlend, ssa.Int, s.eachK(masm.VIsEqual, ssa.Int, d, -1), negated, quotient), size, ssa.BoundsOf(ssa.Int))
	case bounds.Low < 0:
		n := s.whole(dividend)
		negative := s.eachK(masm.VShr, ssa.Int, n, 31)
		quotient := s.divideUnsigned(s.each(masm.VAbs, ssa.Int, n), max(bounds.High, -bounds.Low), divisor)
		return s.each(masm.VSub, ssa.Int, s.each(masm.VXor, ssa.Int, quotient, negative), negative)
	case bounds.High > math.MaxInt32:
		panic(noInstruction("division of longs"))
	}
	return s.divideUnsigned(s.at(dividend, size), bounds.High, divisor)
}

// divideUnsigned takes lanes of 2 or 4 bytes, with values up to 2³¹.
func (s *stage) divideUnsigned(n vec, high, divisor int64) vec {
	lane, bounds := integerLane(n.size), ssa.Bounds{High: high}
	if m, shift := reciprocal(divisor, high, 0); sizeFor(ssa.Bounds{High: m * high}) <= n.size && m*high >= 0 {
		return s.eachK(masm.VUshr, lane, s.eachK(masm.VMul, lane, n, m), int64(shift))
	}
	m, shift := reciprocal(divisor, high, 8*n.size)
	if lane == classfile.Short && (m > math.MaxUint16 || !s.asm.HasVector(masm.VMulHighUnsigned, lane)) {
		return s.resize(s.divideUnsigned(s.resize(n, 4, bounds), high, divisor), n.size, bounds)
	} else if lane == classfile.Short {
		return s.eachK(masm.VUshr, lane, s.eachK(masm.VMulHighUnsigned, lane, n, m), int64(shift-16))
	}
	shape, factor := shapeOf(ssa.Long, s.shape(lane).Bytes()), s.splat(ssa.Long, m)
	return s.eachK(masm.VUshr, lane, s.fill(n.size, func(i int) *ssa.Value {
		even := s.op(masm.VMulHalvesUnsigned, shape, n.parts[i], factor)
		odd := s.op(masm.VMulHalvesUnsigned, shape, s.shift(masm.VUshr, shape, n.parts[i], 32), factor)
		return s.op(masm.VOr, shape, s.shift(masm.VUshr, shape, even, 32), s.op(masm.VAnd, shape, odd, s.splat(ssa.Long, -1<<32)))
	}), int64(shift-32))
}

func (s *stage) conversion(v *ssa.Value, size int) vec {
	a, to := v.Args[0], v.Access.Kind()
	from, lane := a.Kind, integerLane(size)
	if from == ssa.Long && s.facts(a).bounds.Within(ssa.BoundsOf(ssa.Int)) {
		from = ssa.Int
	}
	switch {
	case !ssa.IsFloat(from) && !ssa.IsFloat(to): // to something narrower than the lanes
		if s.facts(a).bounds.Within(ssa.BoundsOf(to)) {
			return s.at(a, size)
		} else if to == classfile.Char {
			return s.eachK(masm.VAnd, lane, s.at(a, size), math.MaxUint16)
		}
		excess := int64(8 * (size - to.Size()))
		return s.eachK(masm.VShr, lane, s.eachK(masm.VShl, lane, s.at(a, size), excess), excess)
	case from == ssa.Int && to == ssa.Float:
		return s.each(masm.VFromInt, to, s.at(a, 4))
	case from == ssa.Int:
		return s.widen(masm.VFromInt, to, s.at(a, 4))
	case from == ssa.Long && to == ssa.Double:
		return s.each(masm.VFromLong, to, s.whole(a))
	case from == ssa.Float && to == ssa.Double:
		return s.widen(masm.VWiden, to, s.whole(a))
	case from == ssa.Double && to == ssa.Float:
		return s.halve(masm.VDoubleToFloat, s.whole(a))
	case from == ssa.Double && to == ssa.Int:
		return s.halve(masm.VDoubleToInt, s.whole(a))
	case from != ssa.Long && from.Size() == to.Size():
		return s.each(masm.VToInteger, from, s.whole(a))
	}
	panic(noInstruction("conversion of longs to floats"))
}
