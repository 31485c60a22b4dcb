package jit

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lungo-vm/lungo/internal/meta"
)

// The model is a flag for each granule.
func TestSpaceAgreesWithAModel(t *testing.T) {
	const granules = 500
	random, s := rand.New(rand.NewPCG(1, 2)), newSpace(extentAt(meta.CodeStart, granules*meta.Granule))
	var taken []extent
	for range 5000 {
		var busy [granules]bool
		used, longest, run := 0, 0, 0
		for _, e := range taken {
			for at := e.start; at < e.end; at += meta.Granule {
				if busy[(at-meta.CodeStart)/meta.Granule] {
					t.Fatalf("%#x was handed out twice", at)
				}
				busy[(at-meta.CodeStart)/meta.Granule], used = true, used+meta.Granule
			}
		}
		for _, b := range busy {
			if run += meta.Granule; b {
				run = 0
			}
			longest = max(longest, run)
		}
		size := 1 + random.IntN(2000)
		if s.used != used || s.largest() != longest {
			t.Fatalf("%d bytes are used and the largest hole has %d, want %d and %d", s.used, s.largest(), used, longest)
		}
		e, found := s.take(size, random.IntN(2) == 0)
		if found != (size <= longest) || found && e.size() < size {
			t.Fatalf("asking for %d bytes of %d gives %v, %v", size, longest, e, found)
		}
		if found {
			taken = append(taken, e)
			continue
		}
		taken = slices.DeleteFunc(taken, func(extent) bool { return random.IntN(3) == 0 })
		slices.SortFunc(taken, func(a, b extent) int { return cmp.Compare(a.start, b.start) })
		s.keepOnly(slices.Values(taken))
	}
}
