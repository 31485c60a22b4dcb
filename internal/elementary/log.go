// The logarithm, and powers.

package elementary

import "math"

const logBits = 8

// A logPoint serves the significands m that start with its index. Its inverse is an integer
// near 512/m, so that their product is exact, and log is that of 512/inverse.
type logPoint struct {
	inverse int64
	log     pair // the first part is a multiple of 2^-32, as ln2Hi is
}

// reduceLog splits the logarithm of a positive normal number into hi + lo + log(1+r).
// Just below 1, the exponent's part and the table's cancel exactly.
func reduceLog(bits uint64) (hi, lo, r float64) {
	p, k := &logPoints[uint8(bits>>(fractionBits-logBits))], float64(int64(bits)>>fractionBits-bias)
	return k*ln2Hi + p.log.hi, k*ln2Lo + p.log.lo, float64(int64(bits&fractionMask|leastNormal)*p.inverse-1<<61) * 0x1p-61
}

// logSeries returns log(1+r) - r.
func logSeries(r float64) float64 {
	square := r * r
	return square * (-1./2 + r*(1./3) + square*(-1./4+r*(1./5)+square*(-1./6+r*(1./7))))
}

// normalized returns the bits of a subnormal number as if its exponent could be negative.
func normalized(x float64) uint64 { return math.Float64bits(x*0x1p52) - 52<<fractionBits }

func isPositiveFinite(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

// Log is Math.log.
func Log(x float64) float64 {
	bits := math.Float64bits(x)
	if !isPositiveNormal(bits) {
		if !isPositiveFinite(x) {
			return math.Log(x)
		}
		bits = normalized(x)
	}
	hi, lo, r := reduceLog(bits)
	sum := hi + r
	return sum + (hi - sum + r + lo + logSeries(r))
}

// Log10 is Math.log10.
func Log10(x float64) float64 {
	const factorHi = 0x1.bcb7b15p-2
	const factorLo = 1/math.Ln10 - factorHi
	bits := math.Float64bits(x)
	if !isPositiveNormal(bits) {
		if !isPositiveFinite(x) {
			return math.Log(x)
		}
		bits = normalized(x)
	}
	hi, lo, r := reduceLog(bits)
	sum := math.Float64frombits(math.Float64bits(hi+r) &^ (1<<30 - 1)) // short enough for an exact product
	return sum*factorHi + (sum*factorLo + (hi-sum+r+lo+logSeries(r))*(1/math.Ln10))
}

// Pow is Math.pow. The product with y magnifies any error in the logarithm, which therefore has about 68 bits.
func Pow(x, y float64) float64 {
	bits := math.Float64bits(x)
	switch {
	case y == 2:
		return x * x
	case isPositiveNormal(bits):
		if y == 0.5 {
			return math.Sqrt(x)
		}
	case isPositiveFinite(x):
		bits = normalized(x)
	default:
		return powOfUnusual(x, y)
	}
	hi, lo, r := reduceLog(bits)
	square, half := float64(r*r), -0.5*r
	second, sum := -0.5*square, hi+r
	log := sum + second
	lo += hi - sum + r + math.FMA(half, r, -second) + (sum - log + second)
	lo += square * r * (1./3 + r*(-1./4) + square*(1./5+r*(-1./6)+square*(1./7+r*(-1./8)+square*(1./9))))
	hi = log + lo
	lo += log - hi

	product := float64(y * hi)
	rest := math.FMA(y, hi, -product) + y*lo
	if !(math.Abs(product) < maxPlainExp) {
		return extremeExp(product, rest)
	}
	k, r := reduceExp(product)
	value, excess := powerOfTwo(k)
	return value + value*expSeries(excess, r+rest)
}

// powOfUnusual takes an x that is not both positive and finite.
func powOfUnusual(x, y float64) float64 {
	switch {
	case !isPositiveFinite(-x):
		return math.Pow(x, y)
	case y != math.Trunc(y):
		return math.NaN()
	case math.Abs(y) < 0x1p53 && int64(y)&1 != 0:
		return -Pow(-x, y)
	}
	return Pow(-x, y)
}

const cbrtBits = 6

// A cbrtPoint is a root with few enough bits for its cube to be exact, and the inverse of that cube.
type cbrtPoint struct{ root, inverseCube float64 }

// Cbrt is Math.cbrt.
func Cbrt(x float64) float64 {
	bits := math.Float64bits(math.Abs(x))
	if !isPositiveNormal(bits) {
		if !isPositiveFinite(math.Abs(x)) {
			return x
		}
		return Cbrt(x*0x1p54) * 0x1p-18
	}
	third := uint64(uint32(bits>>fractionBits) / 3) // the bias is a multiple of three too
	bits -= 3 * third << fractionBits
	p, reduced := &cbrtPoints[bits>>(fractionBits-cbrtBits)], math.Float64frombits(bits+bias<<fractionBits)
	d := (reduced - p.root*p.root*p.root) * p.inverseCube
	square := d * d
	series := 1./3 + d*(-1./9) + square*(5./81+d*(-10./243)) + square*square*(22./729+d*(-154./6561)+square*(374./19683))
	scale := math.Float64frombits((third+bias-bias/3)<<fractionBits | math.Float64bits(x)&(1<<63))
	return (p.root + p.root*d*series) * scale
}
