// What Math's specification asks: the error bounds, monotonicity, exact results and the special cases.

package elementary

import (
	"flag"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

var trials = flag.Int("trials", 1500, "arguments for each function")

func unary(f *Formula) func(float64) float64 {
	return func(x float64) float64 { return f.Evaluate(x, 0) }
}

var (
	Sin, Cos, Tan, Exp, Tanh = unary(sin()), unary(cos()), unary(tan()), unary(exp()), unary(tanh())
	Log, Log10, Cbrt, Pow    = unary(log()), unary(log10()), unary(cbrt()), pow().Evaluate
)

// ulps returns the error of have, in units of the last place of want.
func ulps(have float64, want wide) float64 {
	if have == rounded(want) && math.IsInf(have, 0) {
		return 0
	} else if math.IsNaN(have) || math.IsInf(have, 0) {
		return math.Inf(1)
	}
	return math.Abs(rounded(fresh().SetMantExp(sub(exact(have), want), -max(want.MantExp(nil)-53, -1074))))
}

// The ways to draw an argument.
func anyPositive(r *rand.Rand) float64 { return math.Float64frombits(1 + r.Uint64N(infinity-1)) }
func upTo(r *rand.Rand, exponent int) float64 {
	return math.Ldexp(2*r.Float64()-1, exponent-r.IntN(1+r.IntN(40)))
}

func logArgument(r *rand.Rand) float64 {
	return [...]float64{anyPositive(r), 1 + upTo(r, -1), 4 * r.Float64(), anyPositive(r)*0x1p-1060 + 0x1p-1074}[r.IntN(4)]
}

func anyAngle(r *rand.Rand) float64 {
	return [...]float64{upTo(r, 42), upTo(r, 3), float64(r.IntN(1<<r.IntN(42)))*math.Pi/2 + upTo(r, -5)}[r.IntN(3)]
}

var unaries = []struct {
	name      string
	f         func(float64) float64
	reference func(wide) wide
	draw      func(*rand.Rand) float64
	bound     float64
	rises     bool
}{
	{"exp", Exp, wideExp, func(r *rand.Rand) float64 { return upTo(r, 9) }, 0.52, true},
	{"exp, extreme", Exp, wideExp, func(r *rand.Rand) float64 { return math.Copysign(640+110*r.Float64(), upTo(r, 0)) }, 0.76, true},
	{"log", Log, wideLog, logArgument, 0.53, true},
	{"log10", Log10, func(x wide) wide { return quo(wideLog(x), wideLog(exact(10))) }, logArgument, 0.53, true},
	{"cbrt", Cbrt, func(x wide) wide { return widePow(x, quo(exact(1), exact(3))) }, logArgument, 0.53, true},
	{"sin", Sin, wideSin, anyAngle, 0.8, false},
	{"cos", Cos, wideCos, anyAngle, 0.8, false},
	{"tan", Tan, func(x wide) wide { return quo(wideSin(x), wideCos(x)) }, anyAngle, 0.8, false},
	{"tanh", Tanh, func(x wide) wide {
		e := wideExp(add(x, x))
		return quo(sub(e, exact(1)), add(e, exact(1)))
	}, func(r *rand.Rand) float64 { return upTo(r, 5) }, 2.2, false},
}

func TestErrorBounds(t *testing.T) {
	for _, u := range unaries {
		r, worst := rand.New(rand.NewPCG(1, 2)), 0.0
		for range *trials {
			x := u.draw(r)
			e := ulps(u.f(x), u.reference(exact(x)))
			if worst = max(worst, e); e > u.bound {
				t.Fatalf("%s(%x) is off by %.3f ulps", u.name, x, e)
			}
			if next := math.Nextafter(x, math.Inf(1)); u.rises && u.f(next) < u.f(x) {
				t.Fatalf("%s falls after %x", u.name, x)
			}
		}
		t.Logf("%s: %.3f ulps", u.name, worst)
	}
}

// Where one entry of a table takes over from another is where a function could step backwards.
func TestMonotonicAcrossEntries(t *testing.T) {
	rises := func(name string, f func(float64) float64, around float64) {
		x := math.Float64frombits(math.Float64bits(around) - 40)
		for range 80 {
			next := math.Float64frombits(math.Float64bits(x) + 1)
			if (f(next)-f(x))*math.Copysign(1, around) < 0 {
				t.Errorf("%s falls at %x", name, x)
			}
			x = next
		}
	}
	rises("log", Log, 0x1p-1022)
	rises("log10", Log10, 0x1p-1022)
	rises("cbrt", Cbrt, 0x1p-1022)
	for _, edge := range []float64{-minSine, minSine - 0x1p-27, minSine, maxPlainExp} {
		rises("exp", Exp, edge)
		rises("sin", Sin, min(edge, 1))
		rises("tan", Tan, edge)
	}
	for i := range 1024 {
		rises("exp", Exp, (float64(i-512)+0.5)*math.Ln2/expSteps)
		for _, scale := range []int{-900, -2, 0, 40} {
			edge := math.Ldexp(1+float64(i)/256, scale)
			rises("log", Log, edge)
			rises("log10", Log10, edge)
			rises("cbrt", Cbrt, edge)
		}
		edge := (float64(i%128-64) + 0.5) * 2 * math.Pi / angles
		rises("sin", Sin, edge)
		rises("tan", Tan, edge)
		rises("cos", Cos, edge-math.Pi/2)
	}
}

func TestPowErrorBound(t *testing.T) {
	r, worst := rand.New(rand.NewPCG(3, 4)), 0.0
	for range 2 * *trials {
		x := logArgument(r)
		if x == 1 {
			continue
		}
		y := max(upTo(r, 10), -700) / Log(x)
		e := ulps(Pow(x, y), widePow(exact(x), exact(y)))
		if worst = max(worst, e); e > 0.6 {
			t.Fatalf("pow(%x, %x) is off by %.3f ulps", x, y, e)
		}
	}
	t.Logf("%.3f ulps", worst)
}

func TestExactResults(t *testing.T) {
	for base := -40.0; base <= 40; base++ {
		for n, want := 0.0, 1.0; n < 1100 && base != 0; n, want = n+1, want*base {
			if have := Pow(base, n); have != want && (math.Abs(want) <= 0x1p53 || math.Abs(base) == 2) {
				t.Errorf("pow(%v, %v) = %v", base, n, have)
			}
		}
		if have := Cbrt(base * base * base); have != base {
			t.Errorf("the cube root of %v³ is %v", base, have)
		}
	}
	for n := range 23 {
		if have := Log10(math.Pow10(n)); have != float64(n) {
			t.Errorf("log10(1e%d) = %v", n, have)
		}
	}
}

func TestSpecialCases(t *testing.T) {
	inf, nan, minusZero := math.Inf(1), math.NaN(), math.Copysign(0, -1)
	for i, c := range [][2]float64{
		{Exp(nan), nan}, {Exp(inf), inf}, {Exp(-inf), 0}, {Exp(minusZero), 1}, {Exp(710), inf}, {Exp(-746), 0},
		{Log(nan), nan}, {Log(-1), nan}, {Log(inf), inf}, {Log(minusZero), -inf}, {Log(1), 0},
		{Log10(-inf), nan}, {Log10(inf), inf}, {Log10(0), -inf}, {Log10(1), 0},
		{Sin(inf), nan}, {Sin(minusZero), minusZero}, {Cos(nan), nan}, {Cos(0), 1}, {Tan(-inf), nan}, {Tan(minusZero), minusZero},
		{Tanh(nan), nan}, {Tanh(minusZero), minusZero}, {Tanh(-inf), -1}, {Tanh(19.9), 1},
		{Cbrt(nan), nan}, {Cbrt(-inf), -inf}, {Cbrt(minusZero), minusZero},
		{Pow(nan, 0), 1}, {Pow(1, nan), nan}, {Pow(1, inf), nan}, {Pow(-1, -inf), nan}, {Pow(0.1, 1), 0.1}, {Pow(-2, 0.5), nan},
		{Pow(2, inf), inf}, {Pow(-0.5, inf), 0}, {Pow(0.5, -inf), inf}, {Pow(minusZero, 3), minusZero}, {Pow(minusZero, -3), -inf},
		{Pow(minusZero, 0.5), 0}, {Pow(-inf, 0.5), inf}, {Pow(-inf, -3), minusZero}, {Pow(-1, 1e300), 1}, {Pow(-3, nan), nan},
		{Pow(2, -1074), 0x1p-1074}, {Pow(2, 1e308), inf}, {Pow(-2, -1077), minusZero},
	} {
		if have, want := c[0], c[1]; math.Float64bits(have) != math.Float64bits(want) && !(math.IsNaN(have) && math.IsNaN(want)) {
			t.Errorf("case %d gives %v, not %v", i, have, want)
		}
	}
}

func TestFMA32RoundsOnce(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 10 * *trials {
		// Factors of 13 bits often have a product halfway between two floats.
		a, b, c := float32(r.IntN(1<<13)), float32(r.IntN(1<<13)), float32(upTo(r, 8-r.IntN(60)))
		sum := new(big.Float).SetPrec(1000).Add(mul(exact(float64(a)), exact(float64(b))), exact(float64(c)))
		if want, _ := sum.Float32(); FMA32(a, b, c) != want {
			t.Fatalf("fma(%x, %x, %x) = %x, not %x", a, b, c, FMA32(a, b, c), want)
		}
	}
}
