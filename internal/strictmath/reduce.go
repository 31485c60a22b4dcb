// Argument reduction for the trigonometric functions: taking out the nearest multiple of π/2.

package strictmath

import (
	"math"
	"slices"
)

// Each halfPiPart has the next 33 bits of π/2, few enough to multiply exactly by a number of
// quadrants up to 2^20. Each halfPiRest is what remains after that part.
const (
	halfPiPart1, halfPiRest1 = 0x1.921fb544p0, 0x1.0b4611a626331p-34
	halfPiPart2, halfPiRest2 = 0x1.0b4611a6p-34, 0x1.3198a2e037073p-69
	halfPiPart3, halfPiRest3 = 0x1.3198a2ep-69, 0x1.b839a252049c1p-104
)

const (
	magnitudeQuarterPi magnitude = 0x3fe921fb
	magnitudeHalfPi              = magnitudeQuarterPi + binade
)

// reduce writes a finite x above π/4 as quadrant·π/2 + hi + lo, with hi within about π/4 of zero.
// Only the low two bits of quadrant are meaningful.
func reduce(x float64) (quadrant int, hi, lo float64) {
	m := magnitudeOf(x)
	if m < 0x4002d97c { // 3π/4
		r, rest := x-halfPiPart1, halfPiRest1
		if m == magnitudeHalfPi {
			r, rest = r-halfPiPart2, halfPiRest2
		}
		hi = r - rest
		return 1, hi, (r - hi) - rest
	}
	if m > magnitudeHalfPi+20*binade {
		return reduceHuge(x)
	}

	quadrant = int(mul(x, 2/math.Pi) + 0.5)
	n := float64(quadrant)
	multiple := mul(n, halfPiPart1)
	r, rest := x-multiple, mul(n, halfPiRest1)
	hi = r - rest
	// The more leading bits cancel, the more parts of π/2 it takes to replace them.
	if cancelled(m, hi) > 16 && (quadrant >= 32 || m == magnitudeOf(multiple)) {
		r, rest = subtractPart(r, mul(n, halfPiPart2), mul(n, halfPiRest2))
		if hi = r - rest; cancelled(m, hi) > 49 {
			r, rest = subtractPart(r, mul(n, halfPiPart3), mul(n, halfPiRest3))
			hi = r - rest
		}
	}
	return quadrant, hi, (r - hi) - rest
}

// cancelled returns the number of leading bits lost between a number of magnitude m and r.
func cancelled(m magnitude, r float64) int {
	return m.exponent() - magnitudeOf(r).exponent()
}

// subtractPart takes part from r, and moves the rounding error into the rest still to be taken.
func subtractPart(r, part, rest float64) (float64, float64) {
	difference := r - part
	return difference, rest - ((r - difference) - part)
}

// Huge arguments are reduced with long multiplication in base 2^24. The base, and the number of
// digits used, decide the last bits of the result.
const (
	digitBits = 24
	digitMask = 1<<digitBits - 1
	maxDigits = 12
)

// twoOverPi has the digits of 2/π, as many as the largest float64 can need.
var twoOverPi = [...]int64{
	0xa2f983, 0x6e4e44, 0x1529fc, 0x2757d1, 0xf534dd, 0xc0db62, 0x95993c, 0x439041, 0xfe5163,
	0xabdebb, 0xc561b7, 0x246e3a, 0x424dd2, 0xe00649, 0x2eea09, 0xd1921c, 0xfe1deb, 0x1cb129,
	0xa73ee8, 0x8235f5, 0x2ebb44, 0x84e99c, 0x7026b4, 0x5f7e41, 0x3991d6, 0x398353, 0x39f49c,
	0x845f8b, 0xbdf928, 0x3b1ff8, 0x97ffde, 0x05980f, 0xef2f11, 0x8b5a0a, 0x6d1f6d, 0x367ecf,
	0x27cb09, 0xb74f46, 0x3f669e, 0x5fea2d, 0x7527ba, 0xc7ebe5, 0xf17b3d, 0x0739f7, 0x8a5292,
	0xea6bfb, 0x5fb11f, 0x8d5d08, 0x560330, 0x46fc7b, 0x6babf0, 0xcfbc20, 0x9af436, 0x1da9e3,
}

// halfPiDigits sum to the first 120 bits of π/2.
var halfPiDigits = [...]float64{0x1.921fb4p0, 0x1.4442dp-24, 0x1.846988p-48, 0x1.8cc516p-72, 0x1.01b838p-96}

// reduceHuge is reduce for any size of x. It takes the fraction of x·2/π, times π/2.
func reduceHuge(x float64) (quadrant int, hi, lo float64) {
	significand := int64(math.Float64bits(x)&fractionMask | 1<<fractionBits)
	xDigits := [...]int64{significand >> 29, significand >> 5 & digitMask, significand << 19 & digitMask}
	xWeight := magnitudeOf(x).exponent() - (digitBits - 1) // xDigits[0] counts units of 2^xWeight

	// The leading digits of 2/π only add whole turns, and are skipped.
	skipped := max(0, (xWeight-3)/digitBits)
	weight := xWeight - digitBits*skipped // digits[0] counts units of 2^weight

	// Five significant digits are enough, but each leading zero calls for one more.
	var buffer [maxDigits]int64
	for size := 6; ; {
		digits := buffer[:size]
		clear(digits)
		for i := range digits[1:] {
			for j, digit := range xDigits[:min(len(xDigits), skipped+i+1)] {
				digits[1+i] += digit * twoOverPi[skipped+i-j]
			}
		}
		quadrant, sign := splitNearest(digits, 2*digitBits-weight)
		zeros := slices.IndexFunc(digits, func(digit int64) bool { return digit != 0 })
		if size >= zeros+5 {
			hi, lo = timesHalfPi(digits[zeros:], weight-digitBits*zeros)
			return quadrant, mul(sign, hi), mul(sign, lo)
		}
		size = zeros + 5
	}
}

// splitNearest returns the low bits of the integer nearest to a long number, and the sign of what
// is left over. It replaces the digits with the absolute value of that. The binary point is
// the given number of bits from the right of the first three digits.
func splitNearest(digits []int64, point int) (nearest int, sign float64) {
	top := propagateCarries(digits)
	nearest, sign = int(top>>point), 1
	if top>>(point-1)&1 != 0 {
		for i := range digits {
			digits[i] = -digits[i]
		}
		top, nearest, sign = propagateCarries(digits), nearest+1, -1
	}
	top &= 1<<point - 1
	digits[0], digits[1], digits[2] = top>>(2*digitBits), top>>digitBits&digitMask, top&digitMask
	return nearest, sign
}

// propagateCarries brings all digits but the first into range, and returns the low 64 bits of the
// first three together.
func propagateCarries(digits []int64) int64 {
	for i := len(digits) - 1; i > 0; i-- {
		digits[i-1] += digits[i] >> digitBits
		digits[i] &= digitMask
	}
	return digits[0]<<(2*digitBits) | digits[1]<<digitBits | digits[2]
}

// timesHalfPi multiplies by π/2 the long number whose first digit counts units of 2^weight.
func timesHalfPi(digits []int64, weight int) (hi, lo float64) {
	var values, columns [maxDigits]float64
	for i, digit := range digits {
		values[i] = mul(float64(digit), scale(1, weight-digitBits*i))
		for j, factor := range halfPiDigits[:min(len(halfPiDigits), i+1)] {
			columns[i] += mul(factor, values[i-j])
		}
	}
	for i := len(digits) - 1; i >= 0; i-- {
		hi += columns[i]
	}
	lo = columns[0] - hi
	for _, column := range columns[1:len(digits)] {
		lo += column
	}
	return hi, lo
}
