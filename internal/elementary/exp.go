// The exponential, and the hyperbolic tangent.

package elementary

import "math"

const (
	expBits = 7
	// expSteps is how many rows the table has, from 1 to 2. Each is a power of two, as value·(1 + excess).
	expSteps = 1 << expBits
	// The first part of ln 2 has 32 bits.
	ln2Hi = 0x1.62e42feep-1
	ln2Lo = math.Ln2 - ln2Hi
	// Within maxPlainExp of zero, the exponential and each term of it are normal numbers.
	maxPlainExp = 650
)

// reduceExp splits e^x into value·(1 + excess)·e^(hi + lo), where hi is exact. A scale, if any, is added to the bits of value.
func reduceExp(x term, scale ...term) (value, excess, hi, lo term) {
	rounded := x.fma(expSteps/math.Ln2, rounder)
	k, steps := rounded.bits(), rounded.minus(rounder)
	row := k.and(expSteps-1).table(powers[:], 2)
	bits := row(0).bits().plus(k.right(expBits).left(fractionBits))
	for _, more := range scale {
		bits = bits.plus(more)
	}
	return bits.fromBits(), row(1), steps.fma(-ln2Hi/expSteps, x), steps.times(-ln2Lo / expSteps)
}

// finishExp returns value·(1 + excess)·e^(hi + lo).
func finishExp(value, excess, hi, lo term) term {
	r := hi.plus(lo)
	square := r.times(r)
	return r.polynomial(square, 1./2, 1./6, 1./24, 1./120).fma(square, excess.plus(r)).fma(value, value)
}

// nearLimits returns e^exponent where that may overflow or underflow, from a formula that gives it times a power of two.
// The formula's first argument has the bits to add to the result's.
func nearLimits(exponent float64, scaled *Formula, x, y float64) float64 {
	const outOfRange, shift = 750, 512
	scale := 0
	switch {
	case math.IsNaN(exponent):
		return exponent
	case exponent > outOfRange:
		return math.Inf(1)
	case exponent < -outOfRange:
		return 0
	case math.Abs(exponent) > shift/2:
		scale = int(math.Copysign(shift, -exponent))
	}
	result, _ := scaled.try(math.Float64frombits(uint64(scale)<<fractionBits), x, y)
	return math.Ldexp(result, -scale)
}

func exp() *Formula {
	scaled := &Formula{}
	finishExp(reduceExp(scaled.argument(1), scaled.argument(0).bits()))
	f := &Formula{Rare: func(x float64) float64 { return nearLimits(x, scaled, x, 0) }}
	x := f.argument(0)
	x.bits().requireSize(0, maxPlainExp)
	finishExp(reduceExp(x))
	return f
}

// tanh is n/(n + 2) for n = e^2x - 1.
func tanh() *Formula {
	const tiny, saturated = 0x1p-30, 20
	f := &Formula{Rare: func(x float64) float64 { return max(-1, min(x, 1)) }}
	bits := f.argument(0).bits()
	bits.requireSize(tiny, saturated)
	size := bits.and(^signBit).fromBits()
	value, excess, hi, lo := reduceExp(size.plus(size))
	r := hi.plus(lo)
	square := r.times(r)
	small := r.polynomial(square, 1./2, 1./6, 1./24, 1./120, 1./720).fma(square, excess.plus(lo)).times(value)
	large := hi.fma(value, value.minus(1))
	// The roundings of the sums would count in full, so the quotient q is corrected by n·(1 - q) - 2q.
	n := large.plus(small)
	inverse := n.lift(1).over(n.plus(2))
	q := n.times(inverse)
	rest := q.lift(1).minus(q)
	small.fma(rest, large.fma(rest, q.times(-2))).fma(inverse, q).bits().xor(bits.and(signBit)).fromBits()
	return f
}
