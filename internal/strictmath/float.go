// Package strictmath computes the native functions of java.lang.StrictMath, bit for bit.
//
// The specification fixes each result by naming an algorithm, so the coefficients, the bounds
// between ranges and the order of the operations that round are all prescribed. Regrouping an
// expression changes results.
//
// So does a fused multiply-add, which Go may use for x*y + z unless the product is converted
// explicitly. Every product that could reach a sum, even in a caller, is therefore written with mul.
package strictmath

// This file holds the arithmetic and the views of a float64 that all the functions use.

import "math"

// mul returns a product that is rounded whatever is done with it next.
func mul(x, y float64) float64 { return float64(x * y) }

// poly3 to poly6 evaluate c0 + c1·x + c2·x² + … by Horner's rule. There is one for each number
// of coefficients so that calls inline to straight code.

func poly3(x, c0, c1, c2 float64) float64 {
	return c0 + float64(x*(c1+float64(x*c2)))
}

func poly4(x, c0, c1, c2, c3 float64) float64 {
	return c0 + float64(x*poly3(x, c1, c2, c3))
}

func poly5(x, c0, c1, c2, c3, c4 float64) float64 {
	return c0 + float64(x*poly4(x, c1, c2, c3, c4))
}

func poly6(x, c0, c1, c2, c3, c4, c5 float64) float64 {
	return c0 + float64(x*poly5(x, c1, c2, c3, c4, c5))
}

const (
	fractionBits = 52
	fractionMask = 1<<fractionBits - 1
	exponentBias = 1023
	signBit      = 1 << 63
)

// magnitude is the exponent and the top 20 fraction bits of a number. Most ranges are bounded in
// these terms, so the numbers that comments give for the bounds are approximate.
type magnitude int32

const (
	binade magnitude = 1 << 20 // the step from a number to its double

	magnitudeOne       = exponentBias * binade
	magnitudeHalf      = magnitudeOne - binade
	magnitudeNonFinite = 0x7ff * binade
)

func magnitudeOf(x float64) magnitude {
	return magnitude(math.Float64bits(x) << 1 >> 33)
}

// exponent returns the power of two of a normal number.
func (m magnitude) exponent() int { return int(m>>20) - exponentBias }

// fraction returns the place of a number within its binade.
func (m magnitude) fraction() magnitude { return m & (binade - 1) }

// head returns x cut to 21 significant bits, so that the product of two heads is exact.
func head(x float64) float64 {
	return math.Float64frombits(math.Float64bits(x) >> 32 << 32)
}

// scale returns x·2^k, where both x and the result are normal.
func scale(x float64, k int) float64 {
	return math.Float64frombits(math.Float64bits(x) + uint64(k)<<fractionBits)
}

// timesSign returns y, negated if x is negative: the last step of an odd function.
func timesSign(y, x float64) float64 {
	return math.Float64frombits(math.Float64bits(y) ^ math.Float64bits(x)&signBit)
}

// invalid returns the NaN for an argument outside a function's domain. Java can see the bits of
// a NaN, and those of math.NaN are not the ones that the processor makes.
func invalid(x float64) float64 {
	zero := x - x
	return zero / zero
}
