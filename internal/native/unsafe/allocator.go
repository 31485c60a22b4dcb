// Memory outside the Java heap, for direct buffers and native structures: malloc without C.

package unsafe

import (
	"math/bits"
	"os"
	"sync"

	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/mmap"
)

// A block is a header, which holds the block's size, and then the caller's memory.
// A small block is cut from a chunk, and is kept for reuse when freed. A large one is a mapping of its own.
const (
	alignment  = 16
	headerSize = alignment

	largestShift = 18
	largestSmall = 1 << largestShift
	chunkSize    = 16 * largestSmall

	// There are 1<<stepBits size classes between powers of two, so at most a fifth of a block is wasted.
	stepBits    = 2
	sizeClasses = largestShift << stepBits
)

// An allocator is safe for concurrent use. Its zero value is ready.
type allocator struct {
	resources *native.Resources

	mu    sync.Mutex
	chunk mmap.Range             // what is left of the newest one
	freed [sizeClasses]mmap.Addr // lists, linked through the first word of each block
}

// sizeClass returns the class of a small block that needs size bytes, and the size of all in that class.
func sizeClass(size uintptr) (index int, rounded uintptr) {
	last := mmap.AlignUp(size, alignment) - 1
	shift := bits.Len(uint(last)) - 1 - stepBits
	return shift<<stepBits + int(last>>shift), (last>>shift + 1) << shift
}

func header(memory mmap.Addr) *uintptr { return mmap.At[uintptr](memory - headerSize) }

// allocate returns size bytes with any contents, or zero if the system has no more.
func (a *allocator) allocate(size uintptr) mmap.Addr {
	var block mmap.Range
	var err error
	if size += headerSize; size <= largestSmall {
		block, err = a.smallBlock(size)
	} else {
		block, err = a.newMapping(mmap.AlignUp(size, uintptr(os.Getpagesize())))
	}
	if err != nil {
		return 0
	}
	memory := block.Start + headerSize
	*header(memory) = block.Size
	return memory
}

func (a *allocator) newMapping(size uintptr) (mmap.Range, error) {
	r, err := mmap.Allocate(size)
	if err == nil {
		a.resources.OwnMapping(r)
	}
	return r, err
}

func (a *allocator) smallBlock(size uintptr) (mmap.Range, error) {
	index, size := sizeClass(size)
	a.mu.Lock()
	defer a.mu.Unlock()
	if start := a.freed[index]; start != 0 {
		a.freed[index] = *mmap.At[mmap.Addr](start)
		return mmap.Range{Start: start, Size: size}, nil
	}
	if a.chunk.Size < size {
		chunk, err := a.newMapping(chunkSize)
		if err != nil {
			return mmap.Range{}, err
		}
		a.chunk = chunk
	}
	block := a.chunk.Sub(0, size)
	a.chunk = a.chunk.Sub(size, a.chunk.Size-size)
	return block, nil
}

// free takes back what allocate returned.
func (a *allocator) free(memory mmap.Addr) error {
	block := mmap.Range{Start: memory - headerSize, Size: *header(memory)}
	if block.Size > largestSmall {
		a.resources.DisownMapping(block.Start)
		return block.Release()
	}
	index, _ := sizeClass(block.Size)
	a.mu.Lock()
	defer a.mu.Unlock()
	*mmap.At[mmap.Addr](block.Start), a.freed[index] = a.freed[index], block.Start
	return nil
}

// reallocate returns size bytes that start with the contents of memory. If it returns zero, memory is untouched.
func (a *allocator) reallocate(memory mmap.Addr, size uintptr) (mmap.Addr, error) {
	capacity := *header(memory) - headerSize
	if size <= capacity && size >= capacity/2 {
		return memory, nil
	}
	// Room to spare keeps the copying linear for a caller that grows in small steps.
	moved := a.allocate(size + size/4)
	if moved == 0 {
		return 0, nil
	}
	copy(mmap.Slice[byte](moved, int(size)), mmap.Slice[byte](memory, int(capacity)))
	return moved, a.free(memory)
}
