// The IEEE 754 remainder. It is always exact, so any method gives the same result; this one
// divides up to 64 bits at a time, where math.Remainder takes one.

package strictmath

import (
	"math"
	"math/bits"
)

// IEEERemainder returns StrictMath.IEEEremainder(x, y).
func IEEERemainder(x, y float64) float64 {
	switch {
	case math.IsNaN(x) || math.IsNaN(y):
		return x + y
	case y == 0 || math.IsInf(x, 0):
		return invalid(x)
	}
	// Taking out an even multiple first keeps the parity of the quotient, which breaks ties.
	r, y := math.Abs(x), math.Abs(y)
	if r >= y+y {
		r = modulo(r, y+y)
	}
	if r+r > y {
		if r -= y; r+r >= y {
			r -= y
		}
	}
	return timesSign(r, x)
}

// modulo returns x mod y, for finite x ≥ y > 0.
func modulo(x, y float64) float64 {
	r, xExponent := asInteger(x)
	divisor, yExponent := asInteger(y)
	r %= divisor
	for left := xExponent - yExponent; left > 0; left -= 64 {
		shift := min(left, 64)
		_, r = bits.Div64(r>>(64-shift), r<<shift, divisor)
	}
	return math.Ldexp(float64(r), yExponent)
}

// asInteger writes a positive, finite x as n·2^exponent.
func asInteger(x float64) (n uint64, exponent int) {
	significand, exponent := decompose(x)
	return uint64(scale(significand, fractionBits)), exponent - fractionBits
}
