package slowpath

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestRemainderIsMod(t *testing.T) {
	agree := func(x, y float64) {
		got, want := remainder(x, y), math.Mod(x, y)
		if math.Float64bits(got) != math.Float64bits(want) && (!math.IsNaN(got) || !math.IsNaN(want)) {
			t.Fatalf("%x %% %x = %x, want %x", x, y, got, want)
		}
	}
	const leastNormal = 0x1p-1022
	edges := []float64{
		0, math.SmallestNonzeroFloat64, 3 * math.SmallestNonzeroFloat64, math.Nextafter(leastNormal, 0), leastNormal,
		0.1, 1, math.Nextafter(1, 2), 3, 1<<53 - 1, 0x1p63, 0x1p64, 0x1p65, 0x1p128, math.MaxFloat64, math.Inf(1), math.NaN(),
	}
	for _, x := range edges {
		for _, y := range edges {
			agree(x, y)
			agree(-x, y)
			agree(x, -y)
			agree(-x, -y)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		x := math.Float64frombits(random.Uint64())
		agree(x, math.Float64frombits(random.Uint64()))
		agree(x, math.Ldexp(x*random.Float64(), -random.IntN(140)))
		agree(x, math.Float64frombits(random.Uint64()>>(12+random.IntN(52)))) // subnormal
	}
}

func TestSaturate(t *testing.T) {
	for _, c := range []struct {
		v      float64
		toInt  int32
		toLong int64
	}{
		{math.NaN(), 0, 0},
		{0.99, 0, 0},
		{-1.99, -1, -1},
		{0x1p31 - 1.5, math.MaxInt32 - 1, math.MaxInt32 - 1},
		{0x1p31 - 0.5, math.MaxInt32, math.MaxInt32},
		{0x1p31, math.MaxInt32, 1 << 31},
		{-0x1p31 + 0.5, math.MinInt32 + 1, math.MinInt32 + 1},
		{-0x1p31 - 1, math.MinInt32, math.MinInt32 - 1},
		{0x1p63 - 1024, math.MaxInt32, 1<<63 - 1024},
		{0x1p63, math.MaxInt32, math.MaxInt64},
		{-0x1p63 + 1024, math.MinInt32, math.MinInt64 + 1024},
		{-0x1p63, math.MinInt32, math.MinInt64},
		{math.Inf(1), math.MaxInt32, math.MaxInt64},
		{math.Inf(-1), math.MinInt32, math.MinInt64},
	} {
		if i, l := saturate[int32](c.v, math.MinInt32), saturate[int64](c.v, math.MinInt64); i != c.toInt || l != c.toLong {
			t.Errorf("%v: got %d and %d", c, i, l)
		}
	}
}
