// Side tables with a bit for each word of the heap. They leave headers alone, so lock bits and hashes need no saving.

package gc

import (
	"math/bits"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/mmap"
)

// A block is the words of the heap whose bits make up one uint64. It is also a card.
const (
	blockShift = cardShift
	blockWords = 1 << blockShift
)

// A bitmap has an entry for each block, which starts with the block's bits. It is all zero at first.
type bitmap struct {
	memory mmap.Range
	stride mmap.Addr // the size of an entry
}

// newBitmap returns a bitmap whose entries have the type T. It asks for huge pages
// for all but the start of the heap, since marking jumps about in the bitmap.
func newBitmap[T any](heapBytes uintptr) (bitmap, error) {
	stride := mmap.SizeOf[T]()
	memory, err := mmap.Allocate((meta.HeapStart + heapBytes) >> heap.CardShift * stride)
	if small := meta.HeapStart>>heap.CardShift*stride + mmap.HugePage; memory.Size > small {
		memory.Sub(small, memory.Size-small).PreferHugePages()
	}
	return bitmap{memory, mmap.Addr(stride)}, err
}

func (m bitmap) entry(o heap.Ref) mmap.Addr {
	return m.memory.Start + mmap.Addr(o>>blockShift)*m.stride
}

// bits returns those of the block that holds o.
func (m bitmap) bits(o heap.Ref) *uint64 { return mmap.At[uint64](m.entry(o)) }

func bitOf(o heap.Ref) uint64 { return 1 << (o % blockWords) }

// bitsOf returns the bits of an object in the block where it starts.
func bitsOf(o heap.Ref, words int) uint64 {
	return ^uint64(0) >> (uint(blockWords-min(words, blockWords)) % blockWords) << (o % blockWords)
}

func (m bitmap) isMarked(o heap.Ref) bool { return *m.bits(o)&bitOf(o) != 0 }

func (m bitmap) mark(o heap.Ref) { *m.bits(o) |= bitOf(o) }

// last returns the last marked word of the region that comes before the block at end, or null.
func (m bitmap) last(end heap.Ref) heap.Ref {
	for at := end; at%regionWords != 0; {
		if at -= blockWords; *m.bits(at) != 0 {
			return at + heap.Ref(bits.Len64(*m.bits(at))-1)
		}
	}
	return heap.Null
}

func (m bitmap) clearRegion(r regionID) {
	clear(mmap.Slice[byte](m.entry(r.start()), regionWords/blockWords*int(m.stride)))
}

// reset clears the bitmap and frees its memory.
func (m bitmap) reset() {
	if m.memory.Discard() != nil {
		clear(m.memory.Bytes()) // the pages are locked
	}
}

func (m bitmap) close() error {
	if m.memory.Size == 0 {
		return nil
	}
	return m.memory.Release()
}
