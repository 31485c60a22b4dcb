// The sine, the cosine and the tangent.

package elementary

import (
	"math"

	"github.com/lungo-vm/lungo/internal/strictmath"
)

const (
	angles = 256 // round the circle; the table has their sines, whose first parts are multiples of 2^-26
	// The first two parts of the step between them have 26 bits each.
	step1 = 0x1.921fb5p-6
	step2 = 0x1.110b46p-32
	step3 = 2*math.Pi/angles - step1 - step2
	// Those parts will not do for an argument beyond maxAngle, or a result below minSine.
	maxAngle = 3e6
	minSine  = 0x1p-20
)

// reduceAngle returns x as k steps + hi + lo, where hi is a multiple of 2^-26.
func reduceAngle(x float64) (k uint8, hi, lo float64) {
	steps := x*(angles/(2*math.Pi)) + rounder
	k = uint8(math.Float64bits(steps))
	steps -= rounder
	r := x - steps*step1 - steps*step2
	hi = r + rounder*0x1p-26 - rounder*0x1p-26
	return k, hi, r - hi - steps*step3
}

// trigSeries returns sin r - r and cos r - 1.
func trigSeries(r float64) (sin, cos float64) {
	z := r * r
	return r * z * (-1./6 + z*(1./120) + z*z*(-1./5040)), z * (-1./2 + z*(1./24) + z*z*(-1./720))
}

// advance returns sin(k steps + hi + lo), given the two series. The first part is exact.
func advance(k uint8, hi, lo, sin, cos float64) (exact, rest float64) {
	s, c := &sines[k], &sines[k+angles/4]
	return s.hi + c.hi*hi, s.lo + c.lo*hi + (c.hi+c.lo)*(lo+sin) + (s.hi+s.lo)*cos
}

// Sin is Math.sin.
func Sin(x float64) float64 {
	k, hi, lo := reduceAngle(x)
	sin, cos := trigSeries(hi + lo)
	if exact, rest := advance(k, hi, lo, sin, cos); math.Abs(x) < maxAngle && math.Abs(exact) > minSine {
		return exact + rest
	}
	return strictmath.Sin(x)
}

// Cos is Math.cos.
func Cos(x float64) float64 {
	k, hi, lo := reduceAngle(x)
	sin, cos := trigSeries(hi + lo)
	if exact, rest := advance(k+angles/4, hi, lo, sin, cos); math.Abs(x) < maxAngle && math.Abs(exact) > minSine {
		return exact + rest
	}
	return strictmath.Cos(x)
}

// Tan is Math.tan.
func Tan(x float64) float64 {
	k, hi, lo := reduceAngle(x)
	sin, cos := trigSeries(hi + lo)
	sHi, sLo := advance(k, hi, lo, sin, cos)
	cHi, cLo := advance(k+angles/4, hi, lo, sin, cos)
	if !(math.Abs(x) < maxAngle && math.Abs(sHi*cHi) > minSine) {
		return strictmath.Tan(x)
	}
	inverse := 1 / (cHi + cLo)
	quotient := float64((sHi + sLo) * inverse)
	return quotient + (math.FMA(-quotient, cHi, sHi)+(sLo-quotient*cLo))*inverse
}
