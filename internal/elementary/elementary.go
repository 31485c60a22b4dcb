// Package elementary has the functions of java.lang.Math that need not give StrictMath's results, and so can be quicker.
//
// Each looks up a nearby point in a table, and goes on from there with a short Taylor series. The large terms of the
// sum are exact, so the error is little more than that of the last rounding. Every tier takes the same steps.
package elementary

import (
	"math"
	"runtime"
	"sync"

	"golang.org/x/sys/cpu"

	"github.com/lungo-vm/lungo/internal/strictmath"
)

// OfMath returns what stands in for methods of Math, by name and descriptor: a Go function, or a function that gives a
// Formula. Those lean on fused multiplication, so a processor without it is left with StrictMath.
func OfMath() map[string]any {
	all := map[string]any{"fma(DDD)D": math.FMA, "fma(FFF)F": FMA32}
	if runtime.GOARCH != "amd64" || cpu.X86.HasFMA && cpu.X86.HasAVX {
		for name, formula := range map[string]func() *Formula{
			"sin(D)D": sin, "cos(D)D": cos, "tan(D)D": tan, "exp(D)D": exp, "log(D)D": log, "log10(D)D": log10,
			"pow(DD)D": pow, "tanh(D)D": tanh, "cbrt(D)D": cbrt,
		} {
			all[name] = sync.OnceValue(formula)
		}
	}
	return all
}

// OfStrictMath is OfMath for the methods of StrictMath that some JDK leaves to the VM.
func OfStrictMath() map[string]any {
	return map[string]any{
		"sin(D)D": strictmath.Sin, "cos(D)D": strictmath.Cos, "tan(D)D": strictmath.Tan,
		"asin(D)D": strictmath.Asin, "acos(D)D": strictmath.Acos, "atan(D)D": strictmath.Atan,
		"sinh(D)D": strictmath.Sinh, "cosh(D)D": strictmath.Cosh, "tanh(D)D": strictmath.Tanh,
		"log(D)D": strictmath.Log, "log10(D)D": strictmath.Log10, "log1p(D)D": strictmath.Log1p,
		"expm1(D)D": strictmath.Expm1, "sqrt(D)D": math.Sqrt,
		"atan2(DD)D": strictmath.Atan2, "IEEEremainder(DD)D": strictmath.IEEERemainder,
	}
}

// The layout of a float64.
const (
	fractionBits = 52
	fractionMask = 1<<fractionBits - 1
	bias         = 1023
	leastNormal  = 1 << fractionBits
	infinity     = 0x7ff << fractionBits
	signBit      = -1 << 63
)

// Adding rounder to a small number rounds it to an integer, which the low bits of the sum then hold.
const rounder = 0x1.8p52

// FMA32 is Math.fma for floats. The product is exact as a float64, and an inexact
// sum is made odd, so that rounding it a second time gives what rounding once would.
func FMA32(a, b, c float32) float32 {
	product, addend := float64(a)*float64(b), float64(c)
	sum := product + addend
	part := sum - product
	lost := (product - (sum - part)) + (addend - part)
	if bits := math.Float64bits(sum); bits&1 == 0 && math.Abs(lost) > 0 {
		sum = math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
	}
	return float32(sum)
}
