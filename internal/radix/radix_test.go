package radix

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func check[W Word](t *testing.T, order Order, draw func() W, compare func(a, b W) int) {
	var s Sorter[W]
	for _, n := range []int{1, 2, 255, 256, 257, 3000, 40} {
		got := make([]W, n)
		for i := range got {
			got[i] = draw()
		}
		want := slices.SortedFunc(slices.Values(got), compare)
		if s.Sort(got, order); !slices.Equal(got, want) {
			t.Errorf("%d numbers come out as %x..., want %x...", n, got[:min(n, 4)], want[:min(n, 4)])
		}
	}
}

func TestSort(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, mask := range []uint64{0, 0xff00, 1<<63 | 1<<31 | 7, math.MaxUint64} {
		check(t, Integers, func() uint32 { return uint32(r.Uint64() & mask) }, func(a, b uint32) int { return cmp.Compare(int32(a), int32(b)) })
		check(t, Integers, func() uint64 { return r.Uint64() & mask }, func(a, b uint64) int { return cmp.Compare(int64(a), int64(b)) })
	}
	draw := func() float64 {
		return []float64{0, math.Inf(1), math.SmallestNonzeroFloat32, r.Float64(), r.ExpFloat64() * 1e9}[r.IntN(5)] * []float64{1, -1}[r.IntN(2)]
	}
	compare := func(a, b float64) int { return cmp.Or(cmp.Compare(a, b), cmp.Compare(1/a, 1/b)) } // the second tells the zeros apart
	check(t, Floats, func() uint64 { return math.Float64bits(draw()) }, func(a, b uint64) int {
		return compare(math.Float64frombits(a), math.Float64frombits(b))
	})
	check(t, Floats, func() uint32 { return math.Float32bits(float32(draw())) }, func(a, b uint32) int {
		return compare(float64(math.Float32frombits(a)), float64(math.Float32frombits(b)))
	})
}
