// The young collection: copying the live objects out of eden and the survivor regions.

package gc

import (
	"fmt"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/mmap"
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
	scratch    mmap.Addr
	prefetched header // keeps the loads of prefetch from being optimized away

	carded []regionID // the regions whose cards are still to be scanned
	pins   []pin
	pinned heap.Ref // the last of them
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
	for s.drain(); len(s.carded) > 0; s.drain() {
		for i := 0; i < len(s.carded); i++ { // the list grows meanwhile
			s.scanRegion(s.carded[i])
		}
		s.carded = s.carded[:0]
	}
}

// drain empties the work stack. It does whatever copyObjects stops for.
func (s *scavenger) drain() {
	for s.sp != s.bottom {
		switch why, o := s.copyObjects(); why {
		case stopLarge:
			s.reachLarge(o)
		case stopRun:
			s.considerRun(o)
		case stopRoom:
			if !s.makeRoom(headerOf(s.heap, o).age()) {
				s.pin(o)
			}
		}
	}
}

// considerRun pushes the static fields of a mirror, or the referent of a Reference. o is the copy.
func (s *scavenger) considerRun(o heap.Ref) {
	head := headerOf(s.heap, o)
	if o == s.pinned {
		head = &s.pins[len(s.pins)-1].header
	}
	class := s.heap.Class(head.class())
	_, run := s.references.measure(o, class)
	if class.Shape == meta.Reference && !s.isAlive(run[0]) && s.references.discover(o, class.Strength) {
		return
	}
	for i := range run {
		s.consider(&run[i])
	}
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
func (s *scavenger) pin(o heap.Ref) {
	s.failed, s.pinned = true, o
	s.pins = append(s.pins, pin{o, *headerOf(s.heap, o)})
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
	s.pins, s.pinned = nil, heap.Null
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
