// The exponential, and the hyperbolic functions built on it. An argument is written as
// k·ln 2 + r with |r| ≤ (ln 2)/2, and e^r comes from a rational approximation.

package strictmath

import "math"

const (
	magnitudeHalfLn2 magnitude = 0x3fd62e42
	magnitudeMaxExp  magnitude = 0x40862e42 // 709.78, near which e^x overflows

	// From here on, e^-x is too small to affect a hyperbolic function.
	hyperbolicLimit = 22
)

// reduceByLn2 writes an x beyond ±(ln 2)/2 as k·ln 2 + hi - lo.
func reduceByLn2(x float64) (k int, hi, lo float64) {
	n := timesSign(1, x)
	if magnitudeOf(x) >= 0x3ff0a2b2 { // 1.5·ln 2
		n = float64(int(mul(math.Log2E, x) + timesSign(0.5, x)))
	}
	return int(n), x - mul(n, ln2Hi), mul(n, ln2Lo)
}

// exp returns e^x, for x between (ln 2)/2 and overflow.
func exp(x float64) float64 {
	k, hi, lo := reduceByLn2(x)
	r := hi - lo
	z := r * r
	c := r - mul(z, poly5(z, 0x1.555555555553ep-3, -0x1.6c16c16bebd93p-9, 0x1.1566aaf25de2cp-14,
		-0x1.bbd41c5d26bf1p-20, 0x1.6376972bea4d0p-25))
	return scale(1-((lo-r*c/(2-c))-hi), k)
}

// Expm1 returns StrictMath.expm1(x).
func Expm1(x float64) float64 {
	switch m := magnitudeOf(x); {
	case m < magnitudeOne-54*binade:
		return x
	case m <= magnitudeHalfLn2:
		halfSquare, e := expm1Terms(x)
		return x - (mul(x, e) - halfSquare)
	case math.IsNaN(x):
		return invalid(x)
	case x > 0x1.62e42fefa39efp9:
		return math.Inf(1)
	case m >= 0x4043687a && x < 0: // 56·ln 2
		return -1
	}

	k, hi, lo := reduceByLn2(x)
	r := hi - lo
	lost := (hi - r) - lo
	halfSquare, e := expm1Terms(r)
	e = (mul(r, e-lost) - lost) - halfSquare

	// The result is 2^k·(1 + r - e) - 1, and k decides where the 1 can be taken with least error.
	switch {
	case k == -1:
		return mul(0.5, r-e) - 0.5
	case k == 1 && r < -0.25:
		return mul(-2, e-(r+0.5))
	case k == 1:
		return 1 + mul(2, r-e)
	case k < 0 || k > 56:
		return scale(1-(e-r), k) - 1
	case k < 20:
		return scale((1-scale(1, -k))-(e-r), k)
	}
	return scale((r-(e+scale(1, -k)))+1, k)
}

// expm1Terms returns the terms of e^r - 1 = r + halfSquare - r·e.
func expm1Terms(r float64) (halfSquare, e float64) {
	half := 0.5 * r
	halfSquare = mul(r, half)
	series := poly6(halfSquare, 1, -0x1.11111111110f4p-5, 0x1.a01a019fe5585p-10, -0x1.4ce199eaadbb7p-14,
		0x1.0cfca86e65239p-18, -0x1.afdb76e09c32dp-23)
	t := 3 - mul(series, half)
	return halfSquare, mul(halfSquare, (series-t)/(6-mul(r, t)))
}

// Sinh returns StrictMath.sinh(x).
func Sinh(x float64) float64 {
	switch a, half := math.Abs(x), timesSign(0.5, x); {
	case a < 0x1p-28:
		return x
	case a < 1:
		t := Expm1(a)
		return mul(half, mul(2, t)-t*t/(t+1))
	case a < hyperbolicLimit:
		t := Expm1(a)
		return mul(half, t+t/(t+1))
	case math.IsNaN(x):
		return invalid(x)
	default:
		return timesSign(halfExp(a), x)
	}
}

// Cosh returns StrictMath.cosh(x).
func Cosh(x float64) float64 {
	switch a := math.Abs(x); {
	case a < 0x1p-55:
		return 1
	case magnitudeOf(a) <= magnitudeHalfLn2:
		t := Expm1(a)
		return 1 + t*t/(2*(1+t))
	case a < hyperbolicLimit:
		t := exp(a)
		return mul(0.5, t) + 0.5/t
	case math.IsNaN(x):
		return invalid(x)
	default:
		return halfExp(a)
	}
}

// halfExp returns e^x/2 for a large x, which stays finite a little longer than e^x.
func halfExp(x float64) float64 {
	switch {
	case magnitudeOf(x) < magnitudeMaxExp:
		return mul(0.5, exp(x))
	case x <= 0x1.633ce8fb9f87dp9:
		root := exp(mul(0.5, x))
		return mul(0.5*root, root)
	}
	return math.Inf(1)
}

// Tanh returns StrictMath.tanh(x).
func Tanh(x float64) float64 {
	switch a := math.Abs(x); {
	case a < 0x1p-55:
		return x
	case a < 1:
		t := Expm1(mul(-2, a))
		return timesSign(-t/(t+2), x)
	case a < hyperbolicLimit:
		return timesSign(1-2/(Expm1(mul(2, a))+2), x)
	case math.IsNaN(x):
		return invalid(x)
	}
	return timesSign(1, x)
}
