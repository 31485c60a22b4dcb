// Card scanning: how a young collection finds the references from old objects and root cells to young ones.

package gc

import (
	"bytes"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/mmap"
)

const (
	cardShift = heap.CardShift - heap.WordShift // from a reference to its card
	cardWords = 1 << cardShift
	// Cards are scanned a few at a time, until they have yielded a batch of fields.
	// A batch is small enough for its objects to stay in the cache until they are copied.
	maxCardRun = 4
	cardBatch  = 128
)

// scanCards cleans the dirty cards of memory, and has scan push the references in each run of them.
// The last card may reach past the end of memory. Some work may be left on the stack.
func (s *scavenger) scanCards(memory mmap.Range, scan func(dirty mmap.Range)) {
	cards := s.heap.Cards(memory.Start, memory.Size)
	for next := 0; ; {
		skip := bytes.IndexByte(cards[next:], heap.DirtyCard)
		if skip < 0 {
			return
		}
		first := next + skip
		for next = first; next < min(len(cards), first+maxCardRun) && cards[next] == heap.DirtyCard; next++ {
			cards[next] = heap.CleanCard
		}
		scan(memory.Sub(uintptr(first)*heap.CardSize, uintptr(next-first)*heap.CardSize))
		if s.sp-s.bottom >= cardBatch*addrSize {
			s.prefetch()
			s.drain()
		}
	}
}

// prefetch reads the header of every object on the work stack. Go has no prefetch instruction, but the
// processor overlaps the cache misses of so short a loop, where copying would meet them one by one.
func (s *scavenger) prefetch() {
	var sum header
	base := s.heap.Base
	for _, field := range mmap.Slice[mmap.Addr](s.bottom, int(s.sp-s.bottom)/addrSize) {
		sum += *mmap.At[header](address(base, *mmap.At[heap.Ref](field)))
	}
	s.prefetched = sum
}

func (s *scavenger) scanRootCells() {
	cells := s.heap.Roots()
	memory := mmap.Range{Start: s.heap.Addr(meta.RootsStart), Size: uintptr(len(cells)) * refSize}
	s.scanCards(memory, func(dirty mmap.Range) { s.scanRun(cells, dirty) })
}

// scanRegion scans the dirty cards of an old region or a large object.
// The referent of a Reference that is found this way counts as strong.
func (s *scavenger) scanRegion(r regionID) {
	h := s.heap
	memory := mmap.Range{Start: h.Address(r.start(), 0), Size: uintptr(s.info[r].words) * heap.WordSize}
	s.scanCards(memory, func(dirty mmap.Range) {
		// Objects promoted since the scan began may share the last card.
		s.record(&s.old)
		dirty.Size = min(dirty.Size, uintptr(h.Address(s.top(r), 0)-dirty.Start))
		s.scanObjects(s.objectAt(r, int(dirty.Start-memory.Start)/heap.WordSize), dirty)
	})
}

// scanObjects considers the references that lie in dirty, in o and the objects after it.
func (s *scavenger) scanObjects(o heap.Ref, dirty mmap.Range) {
	h := s.heap
	for object := h.Address(o, 0); object < dirty.End(); object = h.Address(o, 0) {
		class := h.ClassOf(o)
		for _, offset := range h.RefMap(class) {
			if field := slot(object, offset); s.kindOf(*field).isYoung() && dirty.Contains(mmap.AddrOf(field)) {
				s.consider(field)
			}
		}
		words := int(class.Words)
		if class.Shape != meta.Instance {
			var run []heap.Ref
			words, run = s.references.measure(o, class)
			s.scanRun(run, dirty)
		}
		o += heap.Ref(words)
	}
}

// scanRun considers the part of run that lies in dirty.
func (s *scavenger) scanRun(run []heap.Ref, dirty mmap.Range) {
	if len(run) == 0 {
		return
	}
	start := mmap.AddrOf(&run[0])
	first := max(start, dirty.Start)
	for at, kinds := min(start+mmap.Addr(len(run))*refSize, dirty.End()), &s.kinds; at > first; at -= refSize {
		if field := mmap.At[heap.Ref](at - refSize); kinds[regionOf(*field)].isYoung() {
			s.consider(field)
		}
	}
}

// consider pushes a field that refers to a condemned object, and keeps the card of one that is already updated.
func (s *scavenger) consider(field *heap.Ref) {
	if k := s.kindOf(*field); k.isCondemned() {
		s.push(field)
	} else if k == survivor {
		s.heap.MarkCard(mmap.AddrOf(field))
	}
}

// objectAt returns the object that covers the given word of r, which is the first of a card.
// The table of starts is filled only as far as it is asked, so neither promotion
// nor compaction pays for it, and a region that is never stored to never has one.
func (t *regionTable) objectAt(r regionID, word int) heap.Ref {
	if t.kinds[r].isLarge() {
		return r.start()
	}
	starts := t.starts[r.start()>>cardShift:]
	at := int(t.info[r].indexed)
	for at <= word {
		o := r.start() + heap.Ref(at)
		end := at + t.heap.Words(o, t.heap.ClassOf(o))
		for card := (at + cardWords - 1) >> cardShift; card<<cardShift < end; card++ {
			starts[card] = uint16(at)
		}
		at = end
	}
	t.info[r].indexed = uint16(at)
	return r.start() + heap.Ref(starts[word>>cardShift])
}
