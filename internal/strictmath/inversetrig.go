// The inverse trigonometric functions. Away from zero, arcsine and arccosine use
// asin x = π/2 - 2·asin √((1-x)/2), and arctangent uses atan x = atan c + atan((x-c)/(1+cx)).

package strictmath

import "math"

// Asin returns StrictMath.asin(x).
func Asin(x float64) float64 {
	m, a := magnitudeOf(x), math.Abs(x)
	switch {
	case m < magnitudeOne-27*binade:
		return x
	case m < magnitudeHalf:
		return x + mul(x, asinExcess(x*x))
	case !(a <= 1):
		return invalid(x)
	}
	z := mul(1-a, 0.5)
	root, excess := math.Sqrt(z), asinExcess(z)
	if m >= 0x3fef3333 { // 0.975
		return timesSign(math.Pi/2-(mul(2, root+mul(root, excess))-halfPiLo), x)
	}
	hi, lo := splitRoot(z, root)
	small := mul(2*root, excess) - (halfPiLo - mul(2, lo))
	return timesSign(math.Pi/4-(small-(math.Pi/4-mul(2, hi))), x)
}

// Acos returns StrictMath.acos(x).
func Acos(x float64) float64 {
	m, a := magnitudeOf(x), math.Abs(x)
	switch {
	case m <= magnitudeOne-57*binade:
		return math.Pi / 2
	case m < magnitudeHalf:
		return math.Pi/2 - (x - (halfPiLo - mul(x, asinExcess(x*x))))
	case x == 1:
		return 0
	case !(a <= 1):
		return invalid(x)
	}
	z := mul(1-a, 0.5)
	root := math.Sqrt(z)
	excess := mul(asinExcess(z), root)
	if x < 0 {
		return math.Pi - mul(2, root+(excess-halfPiLo))
	}
	hi, lo := splitRoot(z, root)
	return mul(2, hi+(excess+lo))
}

// asinExcess returns asin(x)/x - 1, given z = x² ≤ 1/4.
func asinExcess(z float64) float64 {
	numerator := z * poly6(z, 0x1.5555555555555p-3, -0x1.4d61203eb6f7dp-2, 0x1.9c1550e884455p-3,
		-0x1.48228b5688f3bp-5, 0x1.9efe07501b288p-11, 0x1.23de10dfdf709p-15)
	return numerator / poly5(z, 1, -0x1.33a271c8a2d4bp1, 0x1.02ae59c598ac8p1, -0x1.6066c1b8d0159p-1, 0x1.3b8c5b12e9282p-4)
}

// splitRoot returns √z as a sum that is more precise than root, its rounded value.
func splitRoot(z, root float64) (hi, lo float64) {
	hi = head(root)
	return hi, (z - mul(hi, hi)) / (root + hi)
}

// Atan returns StrictMath.atan(x).
func Atan(x float64) float64 {
	a := math.Abs(x)
	var t, hi, lo float64 // atan a = hi + lo + atan t
	switch {
	case a < 0x1p-29:
		return x
	case a < 7.0/16:
		return x - atanShortfall(x)
	case a < 11.0/16:
		t, hi, lo = (mul(2, a)-1)/(2+a), 0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56
	case a < 19.0/16:
		t, hi, lo = (a-1)/(a+1), math.Pi/4, halfPiLo/2
	case a < 39.0/16:
		t, hi, lo = (a-1.5)/(1+mul(1.5, a)), 0x1.f730bd281f69bp-1, 0x1.007887af0cbbdp-56
	case a < 0x1p66:
		t, hi, lo = -1/a, math.Pi/2, halfPiLo
	case math.IsNaN(x):
		return invalid(x)
	default:
		return timesSign(math.Pi/2, x)
	}
	return timesSign(hi-((atanShortfall(t)-lo)-t), x)
}

// atanShortfall returns x - atan x, for |x| ≤ 7/16.
func atanShortfall(x float64) float64 {
	z := x * x
	w := z * z
	odd := poly6(w, 0x1.555555555550dp-2, 0x1.24924920083ffp-3, 0x1.745cdc54c206ep-4,
		0x1.10d66a0d03d51p-4, 0x1.97b4b24760debp-5, 0x1.0ad3ae322da11p-6)
	even := poly5(w, -0x1.999999998ebc4p-3, -0x1.c71c6fe231671p-4, -0x1.3b0f2af749a6dp-4,
		-0x1.dde2d52defd9ap-5, -0x1.2b4442c6a6c2fp-5)
	return mul(x, mul(z, odd)+mul(w, even))
}

// Atan2 returns StrictMath.atan2(y, x).
func Atan2(y, x float64) float64 {
	var angle float64 // from the nearer half of the x axis
	switch steepness := (magnitudeOf(y) - magnitudeOf(x)) >> 20; {
	case math.IsNaN(x) || math.IsNaN(y):
		return x + y
	case x == 1:
		return Atan(y)
	case y == 0:
	case math.IsInf(x, 0):
		if math.IsInf(y, 0) {
			angle = math.Pi / 4
		}
	case x == 0 || math.IsInf(y, 0):
		return timesSign(math.Pi/2, y)
	case steepness > 60:
		angle = math.Pi / 2
	default:
		angle = Atan(math.Abs(y / x))
	}
	if math.Signbit(x) {
		angle = math.Pi - (angle - 2*halfPiLo)
	}
	return timesSign(angle, y)
}
