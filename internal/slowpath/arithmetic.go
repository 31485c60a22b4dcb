// The arithmetic that is too rare, or too long, for a fast path.

package slowpath

import (
	"math"
	"math/bits"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/throw"
)

func (s *step) arithmetic() (heap.Value, error) {
	b, c := *s.slots.At(s.in.B), *s.slots.At(s.in.C)
	switch s.in.Op {
	case regcode.RemF:
		return heap.FloatValue(float32(remainder(float64(b.Float()), float64(c.Float())))), nil
	case regcode.RemD:
		return heap.DoubleValue(remainder(b.Double(), c.Double())), nil
	case regcode.F2I:
		return heap.IntValue(saturate[int32](float64(b.Float()), math.MinInt32)), nil
	case regcode.D2I:
		return heap.IntValue(saturate[int32](b.Double(), math.MinInt32)), nil
	case regcode.F2J:
		return heap.LongValue(saturate[int64](float64(b.Float()), math.MinInt64)), nil
	case regcode.D2J:
		return heap.LongValue(saturate[int64](b.Double(), math.MinInt64)), nil
	case regcode.FloorD:
		return heap.DoubleValue(math.Floor(b.Double())), nil
	case regcode.CeilD:
		return heap.DoubleValue(math.Ceil(b.Double())), nil
	case regcode.BitCountI:
		return heap.Value(bits.OnesCount32(uint32(b))), nil
	case regcode.BitCountJ:
		return heap.Value(bits.OnesCount64(uint64(b))), nil
	case regcode.LeadingZerosI:
		return heap.Value(bits.LeadingZeros32(uint32(b))), nil
	case regcode.LeadingZerosJ:
		return heap.Value(bits.LeadingZeros64(uint64(b))), nil
	case regcode.TrailingZerosI:
		return heap.Value(bits.TrailingZeros32(uint32(b))), nil
	case regcode.TrailingZerosJ:
		return heap.Value(bits.TrailingZeros64(uint64(b))), nil
	}
	return 0, throw.New(throw.ArithmeticException, "/ by zero")
}

// saturate converts v to the integer type whose least value is least.
func saturate[T int32 | int64](v float64, least T) T {
	switch {
	case v <= float64(least):
		return least
	case v >= -float64(least):
		return ^least
	case math.IsNaN(v):
		return 0
	}
	return T(v)
}

// remainder is drem. It divides the significands as integers, where math.Mod takes a step for each bit.
func remainder(x, y float64) float64 {
	if y == 0 || math.IsInf(x, 0) || !(math.Abs(x) >= math.Abs(y)) {
		return math.Mod(x, y)
	}
	const precision = 53
	xFraction, xExponent := math.Frexp(math.Abs(x))
	yFraction, yExponent := math.Frexp(math.Abs(y))
	divisor := uint64(yFraction * (1 << precision))
	rest := uint64(xFraction*(1<<precision)) % divisor
	for gap := xExponent - yExponent; gap > 0; gap -= 64 {
		shift := min(gap, 64)
		_, rest = bits.Div64(rest>>(64-shift), rest<<shift, divisor)
	}
	return math.Copysign(math.Ldexp(float64(rest), yExponent-precision), x)
}
