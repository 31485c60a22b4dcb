// Tests against checksums of HotSpot's results, and the special cases of the specification.

package strictmath

import (
	"math"
	"testing"
)

// random is the SplitMix64 generator.
type random uint64

func (r *random) next() uint64 {
	*r += 0x9e3779b97f4a7c15
	z := uint64(*r)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

func (r *random) below(n int) int { return int(r.next() % uint64(n)) }

// near returns a number between zero and 2^36 steps from x, more often few than many.
func (r *random) near(x float64) float64 {
	steps := int64(r.next()) >> (27 + r.below(37))
	return math.Float64frombits(math.Float64bits(x) + uint64(steps))
}

// landmarks are special values, and places where a function changes its method.
var landmarks = []float64{
	0, 1, 2, 3, 0.5, 1.5, math.Inf(1), math.NaN(), math.MaxFloat64, math.SmallestNonzeroFloat64, 0x1p-1022,
	0x1p-57, 0x1p-55, 0x1p-54, 0x1p-29, 0x1p-28, 0x1p-27, 0x1p53, 0x1p61, 0x1p66, 0x1p1023,
	0.3, 0.78125, 0x1.59428p-1, 0.975, 7.0 / 16, 11.0 / 16, 19.0 / 16, 39.0 / 16, 1.38, 1.42, 10, 22, 1e22,
	math.Sqrt2, math.Sqrt2 / 2, math.Sqrt2 - 1, 1 - math.Sqrt2/2, math.Pi / 4, 3 * math.Pi / 4, math.Pi * (1 << 19),
	math.Ln2 / 2, 1.5 * math.Ln2, 19.5 * math.Ln2, 56 * math.Ln2, 56.5 * math.Ln2, 1024 * math.Ln2, 0x1.633ce8fb9f87dp9,
	6381956970095103 * 0x1p797, // the float64 closest to a multiple of π/2
}

func (r *random) argument() float64 {
	x := 1 + mul(float64(r.next()>>12), 0x1p-52)
	switch r.below(8) {
	case 0:
		x = math.Float64frombits(r.next() >> r.below(2) >> (r.below(2) * r.below(64)))
	case 1:
		x = scale(x, r.below(140)-70)
	case 2:
		x = r.near(landmarks[r.below(len(landmarks))])
	case 3:
		x = r.near(float64(1+r.next()>>(20+r.below(44))) * (math.Pi / 2))
	case 4:
		x = r.near(scale(1, r.below(60)-4)) - float64(r.below(2))
	case 5:
		x = float64(r.below(64)) / 4
	default:
		x = scale(x, r.below(14)-4)
	}
	return timesSign(x, math.Float64frombits(r.next()))
}

// forArguments calls f with every pair of landmarks of either sign, and then n seeded pairs.
func forArguments(n int, f func(x, y float64)) {
	for _, x := range landmarks {
		for _, y := range landmarks {
			f(x, y)
			f(x, -y)
			f(-x, y)
			f(-x, -y)
		}
	}
	r := random(1)
	for range n {
		f(r.argument(), r.argument())
	}
}

// canonicalBits is Double.doubleToLongBits. The sign of a new NaN depends on the processor.
func canonicalBits(x float64) uint64 {
	if math.IsNaN(x) {
		return 0x7ff8 << 48
	}
	return math.Float64bits(x)
}

func unary(f func(float64) float64) func(x, _ float64) float64 {
	return func(x, _ float64) float64 { return f(x) }
}

// The checksums are of what StrictMath returns on HotSpot 17 for the same arguments.
var functions = []struct {
	name     string
	f        func(x, y float64) float64
	checksum uint64
}{
	{"sin", unary(Sin), 0xfd6cb846c32a8df7},
	{"cos", unary(Cos), 0x4ff1585ee83877d0},
	{"tan", unary(Tan), 0x9304fb525daa46da},
	{"asin", unary(Asin), 0x9861c9ad34b962f2},
	{"acos", unary(Acos), 0x5869c2eff3f7ca82},
	{"atan", unary(Atan), 0xa0aab08e679b5f2d},
	{"sinh", unary(Sinh), 0x361ce872b96ef046},
	{"cosh", unary(Cosh), 0xf283ec618e1609f6},
	{"tanh", unary(Tanh), 0xec6cde5e11726519},
	{"log", unary(Log), 0x11c7178db6786298},
	{"log10", unary(Log10), 0x68741f4f1f70cb99},
	{"log1p", unary(Log1p), 0xe3ad21fbb3f74660},
	{"expm1", unary(Expm1), 0x349e37c09e710fd3},
	{"atan2", Atan2, 0x21e155fa34aa1549},
	{"IEEEremainder", IEEERemainder, 0x07ed8c1d6f7fb1d6},
}

func TestResultsMatchHotSpot(t *testing.T) {
	for _, function := range functions {
		var sum uint64
		forArguments(300_000, func(x, y float64) {
			mixer := random(sum ^ canonicalBits(function.f(x, y)))
			sum = mixer.next()
		})
		if sum != function.checksum {
			t.Errorf("%s: checksum %#016x, want %#016x", function.name, sum, function.checksum)
		}
	}
}

func TestSpecialCases(t *testing.T) {
	const pi = math.Pi
	nan, inf, minusZero := math.NaN(), math.Inf(1), math.Copysign(0, -1)
	cases := map[string][]struct{ x, y, want float64 }{
		"sin":   {{0, 0, 0}, {minusZero, 0, minusZero}, {inf, 0, nan}, {pi, 0, 1.2246467991473532e-16}},
		"cos":   {{0, 0, 1}, {-inf, 0, nan}, {pi, 0, -1}},
		"tan":   {{0, 0, 0}, {minusZero, 0, minusZero}, {inf, 0, nan}, {pi / 2, 0, 1.633123935319537e16}},
		"asin":  {{minusZero, 0, minusZero}, {-1, 0, -pi / 2}, {1.5, 0, nan}},
		"acos":  {{1, 0, 0}, {-1, 0, pi}, {0, 0, pi / 2}, {-1.5, 0, nan}},
		"atan":  {{minusZero, 0, minusZero}, {-inf, 0, -pi / 2}, {1, 0, pi / 4}},
		"sinh":  {{minusZero, 0, minusZero}, {-inf, 0, -inf}, {711, 0, inf}},
		"cosh":  {{minusZero, 0, 1}, {-inf, 0, inf}, {-711, 0, inf}},
		"tanh":  {{minusZero, 0, minusZero}, {inf, 0, 1}, {-inf, 0, -1}},
		"log":   {{1, 0, 0}, {0, 0, -inf}, {minusZero, 0, -inf}, {inf, 0, inf}, {-1, 0, nan}},
		"log10": {{1, 0, 0}, {0, 0, -inf}, {inf, 0, inf}, {-1, 0, nan}, {1000, 0, 3}, {1e22, 0, 22}},
		"log1p": {{minusZero, 0, minusZero}, {-1, 0, -inf}, {inf, 0, inf}, {-2, 0, nan}},
		"expm1": {{minusZero, 0, minusZero}, {inf, 0, inf}, {-inf, 0, -1}, {710, 0, inf}},
		"atan2": {
			{0, 0, 0}, {minusZero, 2, minusZero}, {0, minusZero, pi}, {minusZero, -2, -pi}, {-2, 0, -pi / 2},
			{2, inf, 0}, {-2, -inf, -pi}, {inf, -2, pi / 2}, {inf, inf, pi / 4}, {-inf, -inf, -3 * pi / 4}, {1, nan, nan},
		},
		"IEEEremainder": {
			{5, 2, 1}, {7, 2, -1}, {-4, 2, minusZero}, {3, inf, 3}, {inf, 2, nan}, {2, 0, nan}, {1, nan, nan},
		},
	}
	for _, function := range functions {
		if got := function.f(nan, 1); !math.IsNaN(got) {
			t.Errorf("%s(NaN) = %v", function.name, got)
		}
		for _, c := range cases[function.name] {
			if got := function.f(c.x, c.y); canonicalBits(got) != canonicalBits(c.want) {
				t.Errorf("%s(%v, %v) = %v, want %v", function.name, c.x, c.y, got, c.want)
			}
		}
	}
}

func BenchmarkFunctions(b *testing.B) {
	for _, function := range functions {
		b.Run(function.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				function.f(float64(i%1024)/100, 0.7)
			}
		})
	}
}
