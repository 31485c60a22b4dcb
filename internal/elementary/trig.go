// The sine, the cosine and the tangent.

package elementary

import (
	"math"

	"github.com/lungo-vm/lungo/internal/strictmath"
)

const (
	// The table has the sines of so many angles round the circle and half round again, each as a multiple of 2^-26 and the rest.
	angles  = 256
	stepHi  = 0x1.921fb54442d18p-6
	stepMid = 0x1.1a62633145c07p-60
	stepLo  = 2*math.Pi/angles - stepHi - stepMid
	// The reduction is too coarse for an argument beyond maxAngle, or a result below minSine.
	maxAngle = 0x1p41
	minSine  = 0x1p-20
)

// An angle is that of a row of the table + hi + lo, where hi is a multiple of 2^-26. With r for hi + lo, sin r is hi + sine.
type angle struct {
	row                   func(column int) term
	hi, sine, cosineLess1 term
}

// reduceAngle takes the argument, turned on by so many steps.
func reduceAngle(f *Formula, turn int) angle {
	const shortRounder = rounder * 0x1p-26
	x := f.argument(0)
	x.bits().requireSize(0, maxAngle)
	turned := rounder + float64(turn)
	rounded := x.fma(angles/(2*math.Pi), turned)
	steps := rounded.minus(turned)
	exact := steps.fma(-stepHi, x)
	r := steps.fma(-stepMid, exact)
	hi := r.plus(shortRounder).minus(shortRounder)
	lo := steps.fma(-stepLo, steps.fma(-stepMid, exact.minus(hi)))
	z := r.times(r)
	square := z.times(z)
	return angle{
		row: rounded.bits().and(angles-1).table(sines[:], 2), hi: hi,
		sine:        z.polynomial(square, -1./6, 1./120, -1./5040).fma(r.times(z), lo),
		cosineLess1: z.polynomial(square, -1./2, 1./24, -1./720).times(z),
	}
}

// sin returns the sine of a, turned on by so many quarters, as an exact part and the rest.
func (a angle) sin(quarters int) (exact, rest term) {
	sHi, sLo := a.row(quarters*angles/2), a.row(quarters*angles/2+1)
	cHi, cLo := a.row((quarters+1)*angles/2), a.row((quarters+1)*angles/2+1)
	exact = cHi.fma(a.hi, sHi)
	exact.bits().requireSize(minSine, 2)
	return exact, sHi.plus(sLo).fma(a.cosineLess1, cHi.plus(cLo).fma(a.sine, cLo.fma(a.hi, sLo)))
}

func sin() *Formula { return turnedSine(0, strictmath.Sin) }
func cos() *Formula { return turnedSine(angles/4, strictmath.Cos) }

func turnedSine(turn int, rare func(float64) float64) *Formula {
	f := &Formula{Rare: rare}
	exact, rest := reduceAngle(f, turn).sin(0)
	exact.plus(rest)
	return f
}

func tan() *Formula {
	f := &Formula{Rare: strictmath.Tan}
	a := reduceAngle(f, 0)
	sHi, sLo := a.sin(0)
	cHi, cLo := a.sin(1)
	inverse := cHi.lift(1).over(cHi.plus(cLo))
	quotient := sHi.plus(sLo).times(inverse)
	negated := quotient.times(-1)
	negated.fma(cHi, sHi).plus(negated.fma(cLo, sLo)).fma(inverse, quotient)
	return f
}
