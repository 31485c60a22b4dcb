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

const (
	// Objects are copied copyWords at a time, whatever their size, so that most take a single step.
	copyWords = 4
	addrSize  = 8
)

// A stop is a reason for copyObjects to return.
type stop int

const (
	stopDone  stop = iota
	stopLarge      // it reached a large object
	stopRun        // it copied a mirror or a Reference, and pushed only the fields in the class's map
	stopRoom       // an object does not fit, and its field is still on the stack
)

// copyObjects works through the stack, whose entries are the addresses of fields that refer to condemned
// objects. It copies each object unless that has been done, pushes the references in the copy, and updates
// the field. A field that still refers to a young object gets a dirty card, which is cheaper than to ask
// whether the field is old.
func (s *scavenger) copyObjects() (why stop, o heap.Ref) {
	base, kinds, sp := s.heap.Base, &s.kinds, s.sp
	for sp != s.bottom {
		sp -= addrSize
		field := *mmap.At[mmap.Addr](sp)
		from := address(base, *mmap.At[heap.Ref](field))
		head := *mmap.At[header](from)
		if head.isForwarded() {
			if *mmap.At[heap.Ref](field) = head.forwardee(); kinds[regionOf(head.forwardee())].isYoung() {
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
			s.sp = sp
			return stopLarge, *mmap.At[heap.Ref](field)
		}

		var copied heap.Ref
		if age := head.age(); age < s.threshold && s.survivors.top+words <= s.survivors.end {
			copied = s.survivors.take(int(words))
			s.wordsByAge[age] += int(words)
			head += oneYear
			markCard(base, field)
		} else if age >= s.threshold && s.old.top+words <= s.old.end {
			copied = s.old.take(int(words))
		} else if copied = *mmap.At[heap.Ref](field); copied != s.pinned {
			s.sp = sp + addrSize
			return stopRoom, copied
		}
		*mmap.At[heap.Ref](field) = copied

		to := address(base, copied)
		copyChunk(to, from)
		for i := heap.Ref(copyWords); i < words; i += copyWords {
			copyChunk(to+mmap.Addr(i)*heap.WordSize, from+mmap.Addr(i)*heap.WordSize)
		}
		*mmap.At[header](to) = head
		*mmap.At[header](from) = forwardingTo(copied)

		// Backwards, so that the first field is followed first.
		for refMap, i := base.Addr(class.RefMap), mmap.Addr(class.RefCount); i > 0; i-- {
			offset := mmap.Addr(*mmap.At[uint32](refMap + 4*i - 4))
			if kinds[regionOf(*mmap.At[heap.Ref](from + offset))].isCondemned() {
				*mmap.At[mmap.Addr](sp) = to + offset
				sp += addrSize
			}
		}
		switch class.Shape {
		case meta.Instance, meta.PrimitiveArray:
		case meta.ReferenceArray:
			first := to + heap.ElementsOffset
			for at := first + mmap.Addr(*mmap.At[uint32](from + heap.LengthOffset))*refSize; at > first; {
				if at -= refSize; kinds[regionOf(*mmap.At[heap.Ref](at))].isCondemned() {
					*mmap.At[mmap.Addr](sp) = at
					sp += addrSize
				}
			}
		default:
			s.sp = sp
			return stopRun, copied
		}
	}
	s.sp = sp
	return stopDone, heap.Null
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
