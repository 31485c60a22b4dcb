// The side table of a full collection: which objects are live, and where they go.
// It leaves headers alone, so lock bits and hashes need no saving.

package gc

import (
	"math/bits"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/mmap"
)

const (
	blockShift = cardShift
	blockWords = 1 << blockShift
)

// A block describes the live objects that start in 64 words of the heap. They move together.
type block struct {
	// live has a bit for each of their words that lies in the block. An object that runs on
	// sets no bits in later blocks, so the lowest bit is always the start of an object.
	live        uint64
	words       uint32   // their whole size
	destination heap.Ref // of the first
}

// A bitmap has a block for every part of the heap. It is all zero between uses.
type bitmap struct{ memory mmap.Range }

// newBitmap asks for huge pages for all but the start of the heap, since marking jumps about in the bitmap.
func newBitmap(memory mmap.Range) bitmap {
	if small := meta.HeapStart/heap.CardSize*mmap.SizeOf[block]() + mmap.HugePage; memory.Size > small {
		memory.Sub(small, memory.Size-small).PreferHugePages()
	}
	return bitmap{memory}
}

func (m bitmap) block(o heap.Ref) *block {
	return mmap.At[block](m.memory.Start + mmap.Addr(o>>blockShift)*mmap.Addr(mmap.SizeOf[block]()))
}

// blocks returns the blocks of the words from start, which is the first of a block, up to end.
func (m bitmap) blocks(start, end heap.Ref) []block {
	return mmap.Slice[block](mmap.AddrOf(m.block(start)), int(end-start+blockWords-1)>>blockShift)
}

func bitOf(o heap.Ref) uint64 { return 1 << (o % blockWords) }

// bitsOf returns the bits of an object in the block where it starts.
func bitsOf(o heap.Ref, words int) uint64 {
	return ^uint64(0) >> (uint(blockWords-min(words, blockWords)) % blockWords) << (o % blockWords)
}

func (m bitmap) isMarked(o heap.Ref) bool { return m.block(o).live&bitOf(o) != 0 }

// forward returns where the marked object o goes.
func (m bitmap) forward(o heap.Ref) heap.Ref {
	b := m.block(o)
	return b.destination + heap.Ref(bits.OnesCount64(b.live&(bitOf(o)-1)))
}

// reset clears the bitmap and frees its memory.
func (m bitmap) reset() {
	if m.memory.Discard() != nil {
		clear(m.memory.Bytes()) // the pages are locked
	}
}
