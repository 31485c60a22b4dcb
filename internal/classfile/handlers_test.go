package classfile

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestHandlerIndex(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, count := range []int{0, 16, 17, 300} {
		table := make([]Handler, count)
		for i := range table {
			start := random.IntN(maxCodeLength)
			table[i] = Handler{Start: uint16(start), End: uint16(min(start+1+random.IntN(600), maxCodeLength))}
		}
		x := IndexHandlers(table, (*Handler).Span)
		for i, h := range table {
			for bci := int(h.Start); bci < int(h.End); bci++ {
				if near := x.Near(bci); !slices.Contains(near, int32(i)) || !slices.IsSorted(near) || len(near) > 20 {
					t.Fatalf("entry %d of %d is %v, and those near %d are %v", i, count, h, bci, near)
				}
			}
		}
	}
}
