// Tests against math/big, on ints that are often all ones or all zeros.

package bignum

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

func draw(r *rand.Rand, length int) []uint32 {
	x, style := make([]uint32, length), r.IntN(3)
	for i := range x {
		x[i] = [...]uint32{^uint32(0), r.Uint32(), 0}[r.IntN(style+1)]
	}
	return x
}

func value(x []uint32) *big.Int {
	v := new(big.Int)
	for _, digit := range x {
		v.Lsh(v, 32).Or(v, big.NewInt(int64(digit)))
	}
	return v
}

func length(r *rand.Rand) int { return 1 + r.IntN(1<<r.IntN(10)) }

func TestMultiply(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		x := draw(r, length(r))
		y := [][]uint32{x, x[:1+r.IntN(len(x))], draw(r, length(r))}[r.IntN(3)]
		z := draw(r, len(x)+len(y))
		if Multiply(z, x, y); value(z).Cmp(new(big.Int).Mul(value(x), value(y))) != 0 {
			t.Fatalf("%x * %x gives %x", x, y, z)
		}
	}
}

func TestMulAdd(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for n := range 300 {
		x, z, k := draw(r, n%20), draw(r, n%20), draw(r, 1)
		want := new(big.Int).Mul(value(x), value(k))
		want.Add(want, value(z))
		if carry := MulAdd(z, x, k[0]); value(append([]uint32{carry}, z...)).Cmp(want) != 0 {
			t.Fatalf("adding %x * %x gives %x, %x", x, k, carry, z)
		}
	}
}

func TestMontgomery(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 500 {
		n := 2 * words(length(r))
		m, x, z := draw(r, n), draw(r, n), make([]uint32, n)
		y := [][]uint32{x, draw(r, n)}[r.IntN(2)]
		m[0], m[n-1] = m[0]|2, m[n-1]|1
		x[0], y[0] = min(x[0], m[0]-1), min(y[0], m[0]-1)
		Montgomery(z, x, y, m, -new(big.Int).ModInverse(value(m), value([]uint32{1, 0, 0})).Uint64())

		have, want := new(big.Int).Lsh(value(z), uint(32*n)), new(big.Int).Mul(value(x), value(y))
		if value(z).Cmp(value(m)) >= 0 || have.Sub(have, want).Mod(have, value(m)).Sign() != 0 {
			t.Fatalf("%x * %x modulo %x gives %x", x, y, m, z)
		}
	}
}
