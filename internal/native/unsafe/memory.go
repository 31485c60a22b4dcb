// Allocating, filling and copying memory in bulk.

package unsafe

import (
	"encoding/binary"
	"math/bits"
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

func copyMemory(c *native.Call) { copyPieces(c, 1) }

func copySwapMemory(c *native.Call) { copyPieces(c, int(c.Long(6))) }

// copyPieces copies elements of the given size, and reverses the bytes of each. It does that after copying, which is right however the two overlap.
func copyPieces(c *native.Call, elementSize int) {
	size := c.Long(5)
	for start, length := range c.InPieces(int(size), c.Ref(1) == c.Ref(3) && c.Long(2) < c.Long(4)) {
		piece := span(c, 3, size)[start:][:length]
		if copy(piece, span(c, 1, size)[start:]); elementSize > 1 {
			reverseEach(piece, elementSize)
		}
	}
}

// reverseEach reverses the bytes of each element, whose size is 2, 4 or 8. It takes a word at a time.
func reverseEach(bytes []byte, size int) {
	little, big, i := binary.LittleEndian, binary.BigEndian, 0
	switch size {
	case 2:
		for ; i < len(bytes)-7; i += 8 {
			const low = 0x00ff00ff00ff00ff
			w := little.Uint64(bytes[i : i+8])
			little.PutUint64(bytes[i:i+8], w&low<<8|w>>8&low)
		}
	case 4:
		for ; i < len(bytes)-7; i += 8 {
			little.PutUint64(bytes[i:i+8], bits.RotateLeft64(big.Uint64(bytes[i:i+8]), 32))
		}
	default:
		for ; i < len(bytes)-7; i += 8 {
			little.PutUint64(bytes[i:i+8], big.Uint64(bytes[i:i+8]))
		}
	}
	for element := range slices.Chunk(bytes[i:], size) {
		slices.Reverse(element)
	}
}
