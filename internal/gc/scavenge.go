// The young collection: copying the live objects out of eden and the survivor regions.
//
// The copy is depth first, which reads a structure in about the order in which it was built
// and keeps an object next to its children. Work is a stack of the addresses of references.

package gc

import (
	"fmt"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/mmap"
)

const (
	// Small objects are copied copyWords at a time, whatever their size, so that most take no loop.
	copyWords = 4
	// Above maxInlineWords, a call to the runtime's copy pays.
	maxInlineWords = 32

	addrSize = 8
)

// tenuring says which survivors of a young collection stay young.
type tenuring struct {
	threshold       int // the age from which a small object is promoted
	maxThreshold    int // the same for a large one
	survivorRegions int // what does not fit in these is promoted too
}

// survival is the outcome of a young collection.
type survival struct {
	condemned, copied int             // regions emptied, and regions filled
	wordsByAge        [maxAge + 1]int // what stayed young, by its age before the collection
	failed            bool            // some objects found no room, and only a full collection can free eden
}

// A pin is an object that could not be copied, and so forwards to itself.
type pin struct {
	object heap.Ref
	header header
}

type scavenger struct {
	*regionTable
	references *references
	tenuring
	survival

	survivors, old area
	bottom, sp     mmap.Addr // of the work stack
	// scratch stands in for a reference in Go's memory. Like any field, it has a card.
	scratch mmap.Addr

	carded []regionID // the regions whose cards are still to be scanned
	pins   []pin
}

func (s *scavenger) collect(roots rootSet, rules tenuring) survival {
	s.tenuring, s.survival = rules, survival{}
	for r, k := range s.inUse() {
		if k == survivor {
			s.change(r, eden)
		} else if !k.isYoung() {
			s.carded = append(s.carded, r)
		}
	}
	s.condemned = s.count[eden]
	wasFree := s.count[free]

	s.scanRootCells()
	s.finish()
	roots(s.visitRoot)
	s.finish()
	s.references.process(s)

	s.record(&s.old)
	s.record(&s.survivors)
	s.survivors = area{}
	s.copied = wasFree - s.count[free]
	s.sweep()
	return s.survival
}

func (s *scavenger) visitRoot(root *heap.Ref) {
	switch k := s.kindOf(*root); {
	case k.isCondemned():
		scratch := mmap.At[heap.Ref](s.scratch)
		*scratch = *root
		s.push(scratch)
		s.drain()
		*root = *scratch
	case k <= largeTail && *root != heap.Null:
		panic(fmt.Sprintf("gc: a thread holds the stale reference %#x", *root))
	}
}

func (s *scavenger) push(field *heap.Ref) {
	*mmap.At[mmap.Addr](s.sp) = mmap.AddrOf(field)
	s.sp += addrSize
}

// isAlive implements tracer.
func (s *scavenger) isAlive(o heap.Ref) bool {
	switch s.kindOf(o) {
	case eden:
		return headerOf(s.heap, o).isForwarded()
	case youngLarge:
		return s.info[regionOf(o)].reached
	}
	return true
}

// keep implements tracer.
func (s *scavenger) keep(field *heap.Ref) {
	s.consider(field)
	s.finish()
}

// finish copies all that is reachable from the work at hand.
func (s *scavenger) finish() {
	s.drain()
	for n := len(s.carded); n > 0; n = len(s.carded) {
		r := s.carded[n-1]
		s.carded = s.carded[:n-1]
		s.scanRegion(r)
	}
}

// drain empties the work stack. Each entry refers to a condemned object: drain copies the object
// unless that has been done, pushes the references in the copy, and updates the entry's field.
// A field that still refers to a young object gets a dirty card, which is cheaper than to ask whether it is old.
func (s *scavenger) drain() {
	base, kinds, sp := s.heap.Base, &s.kinds, s.sp
	for sp != s.bottom {
		sp -= addrSize
		field := mmap.At[heap.Ref](*mmap.At[mmap.Addr](sp))
		from := address(base, *field)
		head := *mmap.At[header](from)
		if head.isForwarded() {
			if *field = head.forwardee(); kinds[regionOf(head.forwardee())].isYoung() {
				markCard(base, field)
			}
			continue
		}

		class := base.Class(head.class())
		words := int(class.Words)
		if class.Shape.IsArray() {
			words = heap.ArrayWords(int(*mmap.At[uint32](from + heap.LengthOffset)), class.ElementShift)
		} else if class.Shape == meta.Mirror {
			words = int(*mmap.At[uint32](from + heap.MirrorWordsOffset))
		}

		var copied heap.Ref
		switch age := head.age(); {
		case words > maxSmallWords:
			s.reachLarge(*field)
			markCard(base, field)
			continue
		case age < s.threshold && words <= s.survivors.room():
			copied = s.survivors.take(words)
			s.wordsByAge[age] += words
			head += oneYear
			markCard(base, field)
		case age >= s.threshold && words <= s.old.room():
			copied = s.old.take(words)
		case s.makeRoom(age):
			sp += addrSize // try again
			continue
		default:
			copied = s.pin(*field)
		}
		*field = copied

		to := address(base, copied)
		copyChunk(to, from)
		if words > maxInlineWords {
			copy(mmap.Slice[uint64](to, words), mmap.Slice[uint64](from, words))
		} else {
			for i := copyWords; i < words; i += copyWords {
				copyChunk(to+mmap.Addr(i)*heap.WordSize, from+mmap.Addr(i)*heap.WordSize)
			}
		}
		*mmap.At[header](to) = head
		*mmap.At[header](from) = forwardingTo(copied)

		// Backwards, so that the first field is followed first.
		for refMap, i := base.Addr(class.RefMap), mmap.Addr(class.RefCount); i > 0; i-- {
			offset := *mmap.At[uint32](refMap + 4*i - 4)
			if kinds[regionOf(*slot(from, offset))].isCondemned() {
				*mmap.At[mmap.Addr](sp) = to + mmap.Addr(offset)
				sp += addrSize
			}
		}
		if class.Shape != meta.Instance && class.Shape != meta.PrimitiveArray {
			sp = s.pushRun(sp, copied, class)
		}
	}
	s.sp = sp
}

func address(base meta.Base, o heap.Ref) mmap.Addr {
	return mmap.Addr(base) + mmap.Addr(o)<<heap.WordShift
}

// markCard is heap.MarkCard for a loop that keeps the base in a register.
func markCard(base meta.Base, field *heap.Ref) {
	*mmap.At[byte](base.Addr(meta.CardsStart) + (mmap.AddrOf(field)-mmap.Addr(base))>>heap.CardShift) = heap.DirtyCard
}

// copyChunk copies copyWords words, in halves that the compiler turns into one vector move each.
func copyChunk(to, from mmap.Addr) {
	type half [copyWords / 2]uint64
	destination, source := mmap.At[[2]half](to), mmap.At[[2]half](from)
	destination[0] = source[0]
	destination[1] = source[1]
}

// pushRun pushes the references in o that its class's map leaves out, and returns the new top of the stack.
func (s *scavenger) pushRun(sp mmap.Addr, o heap.Ref, class *meta.Class) mmap.Addr {
	_, run := s.references.measure(o, class)
	if class.Shape == meta.Reference && !s.isAlive(run[0]) && s.references.discover(o, class.Strength) {
		return sp
	}
	for i, kinds := len(run)-1, &s.kinds; i >= 0; i-- {
		if kinds[regionOf(run[i])].isCondemned() {
			*mmap.At[mmap.Addr](sp) = mmap.AddrOf(&run[i])
			sp += addrSize
		}
	}
	return sp
}

// makeRoom finds a new region for objects of the given age, and reports whether trying again may help.
// Once the survivor regions are used up, everything is promoted.
func (s *scavenger) makeRoom(age int) bool {
	if age >= s.threshold {
		return s.refill(&s.old, old)
	}
	if s.count[survivor] >= s.survivorRegions || !s.refill(&s.survivors, survivor) {
		s.threshold = 0
	}
	return true
}

// pin leaves o where it is. The collection carries on, so that no reference to a stale copy remains.
func (s *scavenger) pin(o heap.Ref) heap.Ref {
	s.failed = true
	s.pins = append(s.pins, pin{o, *headerOf(s.heap, o)})
	return o
}

// reachLarge keeps a large object. Its references are found through its cards, a few at a time.
func (s *scavenger) reachLarge(o heap.Ref) {
	r := regionOf(o)
	if s.info[r].reached {
		return
	}
	s.info[r].reached = true
	if s.heap.ClassOf(o).Shape != meta.PrimitiveArray {
		s.heap.MarkCards(s.heap.Address(o, 0), uintptr(s.info[r].words)*heap.WordSize)
		s.carded = append(s.carded, r)
	}
}

// sweep frees the condemned regions, or after a failure, makes their objects whole for the full collection.
func (s *scavenger) sweep() {
	for _, p := range s.pins {
		*headerOf(s.heap, p.object) = p.header
	}
	s.pins = nil
	for r, k := range s.inUse() {
		switch {
		case s.info[r].reached:
			s.info[r].reached = false
			s.ageLarge(r)
		case k.isCondemned() && !s.failed:
			s.reclaim(r)
		}
	}
}

// ageLarge counts a survival of the large object in r. An array of primitives costs nothing to keep
// young, so it stays as long as it may. Any other is read in full each time, and stays only once.
func (s *scavenger) ageLarge(r regionID) {
	head, threshold := headerOf(s.heap, r.start()), s.maxThreshold
	if s.heap.Class(head.class()).Shape != meta.PrimitiveArray {
		threshold = min(threshold, 1)
	}
	if head.age() < threshold {
		*head += oneYear
	} else {
		s.change(r, oldLarge)
	}
}
