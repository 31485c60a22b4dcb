// Sorting arrays of numbers. The library's quicksort calls itself, so it cuts a long array into parts that these accept.

package routine

import (
	"github.com/lungo-vm/lungo/internal/radix"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/mmap"
)

const (
	// minSortedPerByte is how many elements, for each byte of one, make up for the counting.
	minSortedPerByte = 16
	// maxSorted is in bytes.
	maxSorted = 1 << 20
	// longRun is the mean length of run from which the library does better, by merging them.
	longRun = 64
)

func ofQuicksort() declarations {
	name := func(kind masm.Kind) string {
		return "sort(Ljava/util/DualPivotQuicksort$Sorter;[" + string(rune(kind)) + "III)V"
	}
	return declarations{
		name(masm.Int): {WritesElements, sort[uint32](masm.Int), nil}, name(masm.Float): {WritesElements, sort[uint32](masm.Float), nil},
		name(masm.Long): {WritesElements, sort[uint64](masm.Long), nil}, name(masm.Double): {WritesElements, sort[uint64](masm.Double), nil},
	}
}

// sort takes a sorter, which is null unless others share the work, an array, some flags, and the two ends of a part.
// The library has put every NaN outside that part.
func sort[W radix.Word](kind masm.Kind) func(*coder) {
	return func(c *coder) {
		array, count, low := c.arg(1), c.arg(4), c.arg(3)
		c.sub(count, count, masm.R(low))
		c.refuseIf(count, regcode.Lt, masm.K(minSortedPerByte*kind.Size()))
		c.refuseIf(count, regcode.Gt, masm.K(maxSorted/kind.Size()))
		c.checkRange(array, low, count, 0)
		c.open(array, kind, low)
		sorter := new(radix.Sorter[W])
		c.endInGo(func(start mmap.Addr, count int) outcome {
			numbers := mmap.Slice[W](start, count)
			if hasLongRuns(numbers) {
				return refused
			}
			sorter.Sort(numbers, radix.Order(masm.IsFloat(kind)))
			return 0
		})
	}
}

// hasLongRuns reports whether numbers seldom change direction. Comparing only their bits misjudges a run just where it crosses zero.
func hasLongRuns[W radix.Word](numbers []W) bool {
	turns, rising := 0, false
	for i := 1; i < len(numbers) && turns*longRun < len(numbers); i++ {
		if numbers[i] != numbers[i-1] && numbers[i] > numbers[i-1] != rising {
			turns, rising = turns+1, !rising
		}
	}
	return turns*longRun < len(numbers)
}
