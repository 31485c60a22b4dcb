// Sine, cosine and tangent: polynomials on [-π/4, π/4], where the argument is a sum hi + lo.

package strictmath

import "math"

// halfPiLo is the part of π/2 that a float64 cannot hold.
const halfPiLo = 0x1.1a62633145c07p-54

// Sin returns StrictMath.sin(x).
func Sin(x float64) float64 {
	switch m := magnitudeOf(x); {
	case m < magnitudeOne-27*binade:
		return x
	case m <= magnitudeQuarterPi:
		z := mul(x, x)
		return x + mul(z*x, sinCubic+mul(z, sinSeries(z)))
	case m >= magnitudeNonFinite:
		return invalid(x)
	}
	return timesSign(sinInQuadrant(reduce(math.Abs(x))), x)
}

// Cos returns StrictMath.cos(x).
func Cos(x float64) float64 {
	switch m := magnitudeOf(x); {
	case m < magnitudeOne-27*binade:
		return 1
	case m <= magnitudeQuarterPi:
		return cosReduced(x, 0)
	case m >= magnitudeNonFinite:
		return invalid(x)
	}
	quadrant, hi, lo := reduce(math.Abs(x))
	return sinInQuadrant(quadrant+1, hi, lo)
}

// Tan returns StrictMath.tan(x).
func Tan(x float64) float64 {
	switch m := magnitudeOf(x); {
	case m <= magnitudeQuarterPi:
		return tanInQuadrant(0, x, 0)
	case m >= magnitudeNonFinite:
		return invalid(x)
	}
	return timesSign(tanInQuadrant(reduce(math.Abs(x))), x)
}

// sinInQuadrant returns the sine of quadrant·π/2 + hi + lo.
func sinInQuadrant(quadrant int, hi, lo float64) float64 {
	y := hi
	if quadrant&1 != 0 {
		y = cosReduced(hi, lo)
	} else if magnitudeOf(hi) >= magnitudeOne-27*binade {
		z := mul(hi, hi)
		cube := z * hi
		y -= (mul(z, mul(0.5, lo)-mul(cube, sinSeries(z))) - lo) - mul(cube, sinCubic)
	}
	return math.Float64frombits(math.Float64bits(y) ^ uint64(quadrant&2)<<62)
}

// sin x ≈ x + sinCubic·x³ + sinSeries(x²)·x⁵
const sinCubic = -0x1.5555555555549p-3

func sinSeries(z float64) float64 {
	return poly5(z, 0x1.111111110f8a6p-7, -0x1.a01a019c161d5p-13, 0x1.71de357b1fe7dp-19,
		-0x1.ae5e68a2b9cebp-26, 0x1.5d93a5acfd57cp-33)
}

func cosReduced(hi, lo float64) float64 {
	z := mul(hi, hi)
	series := z * poly6(z, 0x1.555555555554cp-5, -0x1.6c16c16c15177p-10, 0x1.a01a019cb159p-16,
		-0x1.27e4f809c52adp-22, 0x1.1ee9ebdb4b1c4p-29, -0x1.8fae9be8838d4p-37)

	// Taking the same short number from both 1 and z/2 is exact, and leaves less to round.
	var shift float64
	if m := magnitudeOf(hi); m > 0x3fe90000 { // 0.78125
		shift = 0.28125
	} else if m >= 0x3fd33333 { // 0.3
		shift = mul(head(math.Abs(hi)), 0.25)
	}
	return (1 - shift) - ((mul(0.5, z) - shift) - (mul(z, series) - mul(hi, lo)))
}

// tanInQuadrant returns the tangent of quadrant·π/2 + hi + lo.
func tanInQuadrant(quadrant int, hi, lo float64) float64 {
	odd := quadrant&1 != 0
	switch m := magnitudeOf(hi); {
	case m >= 0x3fe59428: // 0.6744
		// The series converges too slowly here, so it is applied to the distance from π/4.
		x := (math.Pi/4 - math.Abs(hi)) + (halfPiLo/2 - timesSign(lo, hi))
		excess := tanExcess(x, 0)
		t, one := x+excess, float64(1-quadrant&1*2)
		return timesSign(one-mul(2, x-(t*t/(t+one)-excess)), hi)
	case m >= magnitudeOne-28*binade:
		if lo = tanExcess(hi, lo); !odd {
			return hi + lo
		}
	case !odd:
		return hi
	}
	return negativeReciprocal(hi, lo)
}

// tanExcess returns tan(hi + lo) - hi.
func tanExcess(hi, lo float64) float64 {
	z := mul(hi, hi)
	w, cube := z*z, z*hi
	even := poly6(w, 0x1.111111110fe7ap-3, 0x1.664f48406d637p-6, 0x1.d6d22c9560328p-9,
		0x1.344d8f2f26501p-11, 0x1.47e88a03792a6p-14, -0x1.375cbdb605373p-16)
	odd := poly6(w, 0x1.ba1ba1bb341fep-5, 0x1.226e3e96e8493p-7, 0x1.7dbc8fee08315p-10,
		0x1.026f71a8d1068p-12, 0x1.2b80f32f0a7e9p-14, 0x1.b2a7074bf7ad4p-16)
	return lo + mul(z, mul(cube, even+mul(z, odd))+lo) + mul(0x1.5555555555563p-2, cube)
}

// negativeReciprocal returns -1/(hi + lo), refined with one step of Newton's method.
func negativeReciprocal(hi, lo float64) float64 {
	sum := hi + lo
	estimate := -1 / sum
	sumHead, estimateHead := head(sum), head(estimate)
	residual := 1 + mul(estimateHead, sumHead) + mul(estimateHead, lo-(sumHead-hi))
	return estimateHead + mul(estimate, residual)
}
