// The functions in 320 bits, from their series alone.

package elementary

import (
	"math"
	"math/big"
	"sync"
)

const precision = 320

type wide = *big.Float

func fresh() wide          { return new(big.Float).SetPrec(precision) }
func exact(x float64) wide { return fresh().SetFloat64(x) }
func add(a, b wide) wide   { return fresh().Add(a, b) }
func sub(a, b wide) wide   { return fresh().Sub(a, b) }
func mul(a, b wide) wide   { return fresh().Mul(a, b) }
func quo(a, b wide) wide   { return fresh().Quo(a, b) }

func rounded(a wide) float64 {
	x, _ := a.Float64()
	return x
}

// series sums terms, each of which is the last times ratio(n), until they no longer count.
func series(first wide, ratio func(n float64) wide) wide {
	sum, term := first, first
	for n := 1.0; term.Sign() != 0 && term.MantExp(nil) > sum.MantExp(nil)-precision/2; n++ {
		term = mul(term, ratio(n))
		sum = add(sum, term)
	}
	return sum
}

// inverseTangent is the hyperbolic one if sign is 1, and the circular one if it is -1.
func inverseTangent(x wide, sign float64) wide {
	return series(x, func(n float64) wide { return quo(mul(mul(x, x), exact(sign*(2*n-1))), exact(2*n+1)) })
}

var (
	wideLn2 = sync.OnceValue(func() wide { return mul(exact(2), inverseTangent(quo(exact(1), exact(3)), 1)) })
	widePi  = sync.OnceValue(func() wide {
		return mul(exact(4), add(inverseTangent(exact(0.5), -1), inverseTangent(quo(exact(1), exact(3)), -1)))
	})
)

func wideExp(x wide) wide {
	k := math.Round(rounded(x) / math.Ln2)
	r := sub(x, mul(exact(k), wideLn2()))
	return fresh().SetMantExp(series(exact(1), func(n float64) wide { return quo(r, exact(n)) }), int(k))
}

func wideLog(x wide) wide {
	k := mul(x, exact(math.Sqrt2)).MantExp(nil) - 1
	m := fresh().SetMantExp(x, -k)
	return add(mul(exact(float64(k)), wideLn2()), mul(exact(2), inverseTangent(quo(sub(m, exact(1)), add(m, exact(1))), 1)))
}

func wideSin(x wide) wide {
	k := math.Round(rounded(x) / math.Pi)
	r := mul(sub(x, mul(exact(k), widePi())), exact(1-2*math.Abs(math.Mod(k, 2))))
	return series(r, func(n float64) wide { return quo(mul(r, r), exact(-2*n*(2*n+1))) })
}

func wideCos(x wide) wide { return wideSin(add(x, quo(widePi(), exact(2)))) }

func widePow(x, y wide) wide { return wideExp(mul(wideLog(x), y)) }
