// The inner loop of a young collection.
//
// The copy is depth first, which reads a structure in about the order in which it was built and
// keeps an object next to its children. The loop makes no calls, so that its variables stay in
// registers: for anything rare it stops, and says why.

package gc

import (
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/mmap"
)

// Objects are copied copyWords at a time, whatever their size, so that most take a single step.
const copyWords = 4

// A copier is a worker's share of a young collection. It has regions to itself, and so copies without synchronizing.
type copier struct {
	*worker
	shared bool // as in the worker, which saves the loop a load
	base   meta.Base
	kinds  *kindTable

	threshold      int // the age from which it promotes
	survivors, old area
	wordsByAge     [maxAge + 1]int // what stayed young, by its age before the collection
	cards          cardSet         // that it has yet to scan
	prefetched     header          // keeps the loads of prefetch from being optimized away
	_              [64]byte        // keeps the next copier out of the cache line
}

// A stop is a reason for copyObjects to return.
type stop int

const (
	stopDone  stop = iota
	stopLarge      // it reached a large object
	stopRun        // it copied a mirror or a Reference, and pushed only the fields in the class's map
	// In the rest, the field is still on the stack.
	stopSurvivors // its object does not fit there
	stopOld       // nor there
	stopLost      // another worker has claimed the object first
)

// copyObjects takes up to n entries from the stack. They are the addresses of fields that refer to condemned
// objects. It copies each object unless that has been done, pushes the references in the copy, and updates
// the field. A field that still refers to a young object gets a dirty card, which is cheaper than to ask
// whether the field is old. The second result is the object that it stopped at, or the size that did not fit.
//
// A worker claims an object by replacing its header. The others need only its new address, and
// no worker reads a copy that is not its own, except for the fields that it has stolen.
func (c *copier) copyObjects(n int) (why stop, o heap.Ref) {
	base, kinds, sp, bottom := c.base, c.kinds, c.sp, c.bottom
	for c.shared = c.worker.shared; n > 0 && sp != bottom; n-- {
		sp -= entrySize
		field := *mmap.At[mmap.Addr](sp)
		from := address(base, *mmap.At[heap.Ref](field))
		head := *mmap.At[header](from)
		if head.isForwarded() {
			if *mmap.At[heap.Ref](field) = head.forwardee(); kinds.ofShared(head.forwardee()).isYoung() {
				markCard(base, field)
			}
			continue
		}

		class := base.Class(head.class())
		words := heap.Ref(class.Words)
		if class.Shape >= meta.Mirror {
			words = *mmap.At[heap.Ref](from + heap.MirrorWordsOffset)
			if class.Shape.IsArray() {
				words = heap.Ref(heap.ArrayWords(int(*mmap.At[uint32](from + heap.LengthOffset)), class.ElementShift&3))
			}
		}
		if words > maxSmallWords {
			markCard(base, field)
			c.sp = sp
			return stopLarge, *mmap.At[heap.Ref](field)
		}

		var copied heap.Ref
		mark := head
		if age := head.age(); age >= c.threshold || kinds[regionOf(*mmap.At[heap.Ref](field))] == evacuated {
			if c.old.top+words > c.old.end {
				c.sp = sp + entrySize
				return stopOld, words
			}
			copied = c.old.take(int(words))
		} else {
			if c.survivors.top+words > c.survivors.end {
				c.sp = sp + entrySize
				return stopSurvivors, words
			}
			copied = c.survivors.take(int(words))
			c.wordsByAge[age] += int(words)
			mark += oneYear
			markCard(base, field)
		}

		to := address(base, copied)
		copyChunk(to, from)
		*mmap.At[header](to) = mark
		if !c.shared {
			*mmap.At[header](from) = forwardingTo(copied)
		} else if !mmap.At[header](from).replace(head, forwardingTo(copied)) {
			c.sp = sp + entrySize
			return stopLost, copied
		}
		*mmap.At[heap.Ref](field) = copied
		for i := heap.Ref(copyWords); i < words; i += copyWords {
			copyChunk(to+mmap.Addr(i)*heap.WordSize, from+mmap.Addr(i)*heap.WordSize)
		}

		// Backwards, so that the first field is followed first.
		for refMap, i := base.Addr(class.RefMap), mmap.Addr(class.RefCount); i > 0; i-- {
			offset := mmap.Addr(*mmap.At[uint32](refMap + 4*i - 4))
			if kinds[regionOf(*mmap.At[heap.Ref](from + offset))].isCondemned() {
				sp = push(sp, uint64(to+offset))
			}
		}
		switch class.Shape {
		case meta.Instance, meta.PrimitiveArray:
		case meta.ReferenceArray:
			first := to + heap.ElementsOffset
			for at := first + mmap.Addr(*mmap.At[uint32](from + heap.LengthOffset))*refSize; at > first; {
				if at -= refSize; kinds[regionOf(*mmap.At[heap.Ref](at))].isCondemned() {
					sp = push(sp, uint64(at))
				}
			}
		default:
			c.sp = sp
			return stopRun, copied
		}
	}
	c.sp = sp
	return stopDone, heap.Null
}

// prefetch reads the header of every object on the work stack. Go has no prefetch instruction, but the
// processor overlaps the cache misses of so short a loop, where copying would meet them one by one.
func (c *copier) prefetch() {
	var sum header
	base := c.base
	for _, field := range mmap.Slice[mmap.Addr](c.bottom, c.len()) {
		sum += *mmap.At[header](address(base, *mmap.At[heap.Ref](field)))
	}
	c.prefetched = sum
}

// markCard is heap.MarkCard for a loop that keeps the base in a register.
func markCard(base meta.Base, field mmap.Addr) {
	*mmap.At[byte](base.Addr(meta.CardsStart) + (field-mmap.Addr(base))>>heap.CardShift) = heap.DirtyCard
}

// copyChunk copies copyWords words, in halves that the compiler turns into one vector move each.
func copyChunk(to, from mmap.Addr) {
	type half [copyWords / 2]uint64
	destination, source := mmap.At[[2]half](to), mmap.At[[2]half](from)
	destination[0] = source[0]
	destination[1] = source[1]
}

// undo takes back the room for a copy that has only been begun, and is the last in its area.
func (c *copier) undo(copied heap.Ref) {
	if c.kinds[regionOf(copied)] == survivor {
		c.wordsByAge[mmap.At[header](address(c.base, copied)).age()-1] -= int(c.survivors.top - copied)
		c.survivors.top = copied
	} else {
		c.old.top = copied
	}
}
