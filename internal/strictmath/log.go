// Logarithms. An argument is written as 2^k·(1+f) with 1+f between √½ and √2, and with
// s = f/(2+f), log(1+f) is 2s plus a short series in s².

package strictmath

import "math"

// ln2Hi has few enough bits to multiply exactly by any exponent.
const ln2Hi, ln2Lo = 0x1.62e42feep-1, 0x1.a39ef35793c76p-33

// The coefficients of the series, near 2/3, 2/5 and so on.
const (
	log3  = 0x1.5555555555593p-1
	log5  = 0x1.999999997fa04p-2
	log7  = 0x1.2492494229359p-2
	log9  = 0x1.c71c51d8e78afp-3
	log11 = 0x1.7466496cb03dep-3
	log13 = 0x1.39a09d078c69fp-3
	log15 = 0x1.2f112df3e5244p-3
)

// Log returns StrictMath.log(x).
func Log(x float64) float64 {
	if !hasFiniteLog(x) {
		return nonFiniteLog(x)
	}
	significand, exponent := decompose(x)
	place := magnitudeOf(significand).fraction()
	halvings := int((place + binade - 0x6a09c) >> 20) // 1 from √2 up, without a branch to mispredict
	f, k := scale(significand, -halvings)-1, float64(exponent+halvings)
	hi, lo := mul(k, ln2Hi), mul(k, ln2Lo)
	if (place + 2).fraction() < 3 { // |f| < 2^-20
		return hi - ((mul(f*f, 0.5-mul(1.0/3, f)) - lo) - f)
	}
	s := f / (2 + f)
	z := s * s
	w := z * z
	series := mul(z, poly4(w, log3, log7, log11, log15)) + mul(w, poly3(w, log5, log9, log13))
	if 0x6147a <= place && place <= 0x6b851 { // 1.38 to 1.42, where |f| is largest
		return sumLog(hi, lo, f, s, series)
	}
	return hi - ((mul(s, f-series) - lo) - f)
}

// Log10 returns StrictMath.log10(x).
func Log10(x float64) float64 {
	const log2Hi, log2Lo = 0x1.34413509f6p-2, 0x1.9fef311f12b36p-42
	if !hasFiniteLog(x) {
		return nonFiniteLog(x)
	}
	significand, exponent := decompose(x)
	if exponent < 0 { // Terms of one sign cannot cancel.
		significand, exponent = scale(significand, -1), exponent+1
	}
	k := float64(exponent)
	return mul(k, log2Lo) + mul(math.Log10E, Log(significand)) + mul(k, log2Hi)
}

// Log1p returns StrictMath.log1p(x).
func Log1p(x float64) float64 {
	m := magnitudeOf(x)
	switch {
	case m < magnitudeOne-54*binade:
		return x
	case m < magnitudeOne-29*binade:
		return x - mul(x*x, 0.5)
	case m <= 0x3fd2bec3 || x > 0 && m < 0x3fda827a: // 1+x is between √½ and √2 already
		return log1pReduced(0, 0, x)
	case !hasFiniteLog(1 + x):
		return nonFiniteLog(1 + x)
	}

	sum, lost := x, 0.0 // lost is the relative error of rounding 1+x
	if x < 0x1p53 {
		if sum = 1 + x; sum >= 2 {
			lost = (1 - (sum - x)) / sum
		} else {
			lost = (x - (sum - 1)) / sum
		}
	}
	significand, exponent := decompose(sum)
	place := magnitudeOf(significand).fraction()
	if place >= 0x6a09e { // √2
		significand, exponent = scale(significand, -1), exponent+1
	}
	f, k := significand-1, float64(exponent)
	if exponent == 0 {
		lost = 0
	}
	hi, lo := mul(k, ln2Hi), mul(k, ln2Lo)+lost
	if (place + 3).fraction() < 4 { // |f| < 2^-19
		return hi - ((mul(0.5*f*f, 1-mul(2.0/3, f)) - lo) - f)
	}
	return log1pReduced(hi, lo, f)
}

// log1pReduced returns hi + lo + log(1+f).
func log1pReduced(hi, lo, f float64) float64 {
	s := f / (2 + f)
	z := s * s
	return sumLog(hi, lo, f, s, mul(z, log3+mul(z, poly6(z, log5, log7, log9, log11, log13, log15))))
}

// sumLog returns hi + lo + log(1+f) from the series, adding the smallest terms first.
func sumLog(hi, lo, f, s, series float64) float64 {
	halfSquare := mul(0.5*f, f)
	return hi - ((halfSquare - (mul(s, halfSquare+series) + lo)) - f)
}

func hasFiniteLog(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

func nonFiniteLog(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case x > 0:
		return x
	}
	return invalid(x)
}

// decompose writes a positive, finite x as significand·2^exponent, with significand in [1, 2).
func decompose(x float64) (significand float64, exponent int) {
	if x < 0x1p-1022 {
		x, exponent = x*0x1p54, -54
	}
	bits := math.Float64bits(x)
	return math.Float64frombits(bits&fractionMask | exponentBias<<fractionBits), exponent + int(bits>>fractionBits) - exponentBias
}
