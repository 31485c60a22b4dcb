// The logarithm, powers and the cube root.

package elementary

import (
	"math"

	"github.com/lungo-vm/lungo/internal/strictmath"
)

// The table has a row for the first logBits of a significand: a short number near its inverse, so that
// their product less 1 is exact, and minus the logarithm of that, as a multiple of 2^-32 and the rest.
const logBits = 8

func (t term) requirePositiveNormal() { t.plus(-leastNormal).requireBelow(infinity - leastNormal) }

// reduceLog splits the logarithm of a number, given by its bits, into hi + lo + log(1+r).
// Just below 1, the exponent's part and the table's cancel exactly.
func reduceLog(bits term) (hi, lo, r term) {
	row := bits.right(fractionBits-logBits).and(1<<logBits-1).table(logPoints[:], 3)
	exponent := bits.right(fractionBits).plus(-bias)
	k, significand := exponent.toDouble(), bits.minus(exponent.left(fractionBits)).fromBits()
	return k.fma(ln2Hi, row(1)), k.fma(ln2Lo, row(2)), significand.fma(row(0), -1)
}

// splitLog returns the logarithm of the argument as a sum.
func splitLog(f *Formula) (sum, rest term) {
	bits := f.argument(0).bits()
	bits.requirePositiveNormal()
	hi, lo, r := reduceLog(bits)
	sum, square := hi.plus(r), r.times(r)
	return sum, r.polynomial(square, -1./2, 1./3, -1./4, 1./5, -1./6, 1./7).fma(square, hi.minus(sum).plus(r).plus(lo))
}

func log() *Formula {
	f := &Formula{Rare: strictmath.Log}
	sum, rest := splitLog(f)
	sum.plus(rest)
	return f
}

func log10() *Formula {
	const factorHi = 0x1.bcb7b1526e50ep-2
	f := &Formula{Rare: strictmath.Log10}
	sum, rest := splitLog(f)
	sum.fma(factorHi, sum.fma(1/math.Ln10-factorHi, rest.times(factorHi)))
	return f
}

// timesLog returns y times the logarithm as a sum. The product magnifies any error in that, which therefore has about 68 bits.
func timesLog(bits, y term) (product, rest term) {
	hi, lo, r := reduceLog(bits)
	square, half := r.times(r), r.times(-0.5)
	first := hi.plus(r)
	second := half.fma(r, first)
	lo = hi.minus(first).plus(r).plus(lo).plus(half.fma(r, first.minus(second)))
	lo = r.polynomial(square, 1./3, -1./4, 1./5, -1./6, 1./7, -1./8, 1./9).fma(square.times(r), lo)
	hi = second.plus(lo)
	lo = second.minus(hi).plus(lo)
	product = hi.times(y)
	return product, lo.fma(y, hi.fma(y, product.times(-1)))
}

func pow() *Formula {
	f := &Formula{Rare: rarePow()}
	bits, y := f.argument(0).bits(), f.argument(1)
	yBits, size := y.bits(), bits.and(^signBit)
	size.requirePositiveNormal()
	yBits.requireSize(0, 0x1p50)
	for _, exact := range []float64{2, 0.5} {
		yBits.lift(0).requireBelow(yBits.xor(exact))
	}
	// A negative number has only integral powers, and the odd ones are negative.
	rounded := y.plus(rounder)
	rounded.minus(rounder).minus(y).bits().and(bits.right(63)).requireBelow(1)
	sign := rounded.bits().left(63).and(bits)

	product, rest := timesLog(size, y)
	product.bits().requireSize(0, maxPlainExp)
	value, excess, hi, lo := reduceExp(product, sign)
	finishExp(value, excess, hi, lo.plus(rest))
	return f
}

func rarePow() func(x, y float64) float64 {
	scaled := &Formula{}
	product, rest := timesLog(scaled.argument(1).bits(), scaled.argument(2))
	value, excess, hi, lo := reduceExp(product, scaled.argument(0).bits())
	finishExp(value, excess, hi, lo.plus(rest))
	return func(x, y float64) float64 {
		sign, size := 1.0, math.Abs(x)
		switch {
		case y == 2:
			return x * x
		case y == 0.5 && x > 0:
			return math.Sqrt(x)
		case y == 0 || size == 0 || math.IsInf(x, 0):
			return math.Pow(x, y)
		case x < 0 && y != math.Trunc(y):
			return math.NaN()
		case x < 0 && math.Abs(y) < 0x1p53 && int64(y)&1 != 0:
			sign = -1
		}
		exponent := y * strictmath.Log(size)
		if size < 0x1p-1022 { // as if its exponent could be negative
			size = math.Float64frombits(math.Float64bits(size*0x1p52) - 52<<fractionBits)
		}
		return sign * nearLimits(exponent, scaled, size, y)
	}
}

// The table has a row for the first cbrtBits of each of three binades: a root so short that its cube is exact, that cube, and its inverse.
const cbrtBits = 6

func cbrt() *Formula {
	f := &Formula{}
	f.Rare = func(x float64) float64 {
		if size := math.Abs(x); size > 0 && size < 1 {
			return f.Evaluate(x*0x1p54, 0) * 0x1p-18
		}
		return x
	}
	bits := f.argument(0).bits()
	size := bits.and(^signBit)
	size.requirePositiveNormal()
	third := size.right(fractionBits).times(1<<16/3 + 1).right(16).left(fractionBits) // the bias is a multiple of three too
	reduced := size.minus(third.times(3))
	row := reduced.right(fractionBits-cbrtBits).table(cbrtPoints[:], 3)
	d := reduced.plus(bias << fractionBits).fromBits().minus(row(1)).times(row(2))
	root := row(0).bits().plus(third.plus(-bias / 3 << fractionBits)).xor(bits.xor(size)).fromBits()
	d.polynomial(d.times(d), 1./3, -1./9, 5./81, -10./243, 22./729, -154./6561, 374./19683).fma(root.times(d), root)
	return f
}
