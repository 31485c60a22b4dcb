// The exponential, and what is made of it.

package elementary

import "math"

const (
	expBits  = 7
	expSteps = 1 << expBits // for each power of two
	// The first part of ln 2 has 32 bits.
	ln2Hi = 0x1.62e42feep-1
	ln2Lo = math.Ln2 - ln2Hi
	// Within maxPlainExp of zero, the exponential and each term of it are normal numbers.
	maxPlainExp = 650
)

// reduceExp returns k and r such that x = k·ln 2/expSteps + r.
func reduceExp(x float64) (k int32, r float64) {
	nearest := x*(expSteps/math.Ln2) + rounder
	k = int32(math.Float64bits(nearest))
	nearest -= rounder
	return k, x - nearest*(ln2Hi/expSteps) - nearest*(ln2Lo/expSteps)
}

// A power is 2^(k/expSteps) = value·(1 + excess). The table has those from 1 to 2.
type power struct{ value, excess float64 }

func powerOfTwo(k int32) (value, excess float64) {
	p := &powers[k&(expSteps-1)]
	return math.Float64frombits(math.Float64bits(p.value) + uint64(k>>expBits)<<fractionBits), p.excess
}

// expSeries returns excess + e^r - 1.
func expSeries(excess, r float64) float64 {
	square := r * r
	return excess + r + square*(1./2+r*(1./6)) + square*square*(1./24+r*(1./120))
}

// Exp is Math.exp.
func Exp(x float64) float64 {
	if !(math.Abs(x) < maxPlainExp) {
		return extremeExp(x, 0)
	}
	k, r := reduceExp(x)
	value, excess := powerOfTwo(k)
	return value + value*expSeries(excess, r)
}

// extremeExp returns e^(hi+lo) where that may overflow or underflow.
func extremeExp(hi, lo float64) float64 {
	const outOfRange, shift = 750, 512
	scale, steps := 0x1p512, int32(shift*expSteps)
	switch {
	case hi > outOfRange:
		return math.Inf(1)
	case hi < -outOfRange:
		return 0
	case hi < 0:
		scale, steps = 1/scale, -steps
	case math.IsNaN(hi):
		return hi
	}
	k, r := reduceExp(hi)
	value, excess := powerOfTwo(k - steps)
	return (value + value*expSeries(excess, r+lo)) * scale
}

// Tanh is Math.tanh, which may be off by 2.5 ulps.
func Tanh(x float64) float64 {
	const saturated = 20
	size := math.Abs(x)
	if size < 1./8 {
		z := x * x
		square := z * z
		series := -1./3 + z*(2./15) + square*(-17./315+z*(62./2835)) +
			square*square*(-1382./155925+z*(21844./6081075)+square*(-929569./638512875))
		return math.Copysign(size+size*z*series, x)
	}
	if !(size < saturated) {
		return max(-1, min(x, 1))
	}
	k, r := reduceExp(2 * size)
	value, excess := powerOfTwo(k)
	rest := value * expSeries(excess, r)
	if size < 1 {
		return math.Copysign((value-1+rest)/(value+1+rest), x)
	}
	return math.Copysign(1-2/(value+1+rest), x)
}
