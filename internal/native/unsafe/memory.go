// Allocating, filling and copying memory in bulk.

package unsafe

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/mmap"
)

// The JDK has checked that sizes are positive, and that a base is null or an array of primitives.
func memoryNatives(resources *native.Resources) native.Methods {
	a := &allocator{resources: resources}
	return native.Methods{
		// Zero tells the JDK to throw an OutOfMemoryError.
		"allocateMemory0(J)J": func(c *native.Call) error { return c.ReturnLong(int64(a.allocate(uintptr(c.Long(1))))) },
		"reallocateMemory0(JJ)J": func(c *native.Call) error {
			moved, err := a.reallocate(mmap.Addr(c.Long(1)), uintptr(c.Long(2)))
			if err != nil {
				return err
			}
			return c.ReturnLong(int64(moved))
		},
		"freeMemory0(J)V": func(c *native.Call) error { return a.free(mmap.Addr(c.Long(1))) },

		"setMemory0(Ljava/lang/Object;JJB)V":                         guarded(setMemory),
		"copyMemory0(Ljava/lang/Object;JLjava/lang/Object;JJ)V":      guarded(copyMemory),
		"copySwapMemory0(Ljava/lang/Object;JLjava/lang/Object;JJJ)V": guarded(copySwapMemory),
	}
}

func guarded(access func(*native.Call)) native.Func {
	return native.Guarded(func(c *native.Call) error {
		access(c)
		return nil
	})
}

// span returns size bytes at the place that two arguments name: a base, and an offset that is absolute if that is null.
func span(c *native.Call, base int, size int64) []byte {
	at := mmap.Addr(c.Long(base + 1))
	if c.Ref(base) != heap.Null {
		at = c.Heap.Address(c.Ref(base), heap.Offset(at))
	}
	return mmap.Slice[byte](at, int(size))
}

func setMemory(c *native.Call) {
	for start, length := range c.InPieces(int(c.Long(3)), false) {
		fill(span(c, 1, c.Long(3))[start:][:length], byte(c.Int(4)))
	}
}

func fill(bytes []byte, value byte) {
	if value == 0 {
		clear(bytes)
		return
	}
	bytes[0] = value
	for filled := 1; filled < len(bytes); {
		filled += copy(bytes[filled:], bytes[:filled])
	}
}

func copyMemory(c *native.Call) {
	size := c.Long(5)
	for start, length := range c.InPieces(int(size), c.Ref(1) == c.Ref(3) && c.Long(2) < c.Long(4)) {
		copy(span(c, 3, size)[start:][:length], span(c, 1, size)[start:])
	}
}

// copySwapMemory swaps after copying, which is right however the two overlap.
func copySwapMemory(c *native.Call) {
	copyMemory(c)
	for element := range slices.Chunk(span(c, 3, c.Long(5)), int(c.Long(6))) {
		slices.Reverse(element)
	}
}
