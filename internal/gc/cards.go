// Cards: taking the dirty ones from the table that the write barrier marks, and finding the references on them.
// Young collections, concurrent marking and the remembered sets all work from lists of cards.

package gc

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/mmap"
)

const (
	cardShift   = heap.CardShift - heap.WordShift // from a reference to its card
	cardWords   = 1 << cardShift
	regionCards = regionWords / cardWords
	// At most so many neighbouring cards are scanned in one go.
	maxCardRun = 4

	// The root cells have cards and region numbers too, although they lie below the heap.
	firstRootRegion regionID = meta.RootsStart / regionBytes
)

// A cardSet is some of the cards of a region.
type cardSet struct {
	region regionID
	top    heap.Ref // the objects from here on are newer than the set, and none of its business
	bits   [regionCards / 64]uint64
}

func (s *cardSet) isEmpty() bool { return s.bits == [len(s.bits)]uint64{} }

func (s *cardSet) count() (n int) {
	for _, word := range s.bits {
		n += bits.OnesCount64(word)
	}
	return n
}

// add adds the card that holds the given word of the heap.
func (s *cardSet) add(at heap.Ref) {
	card := at % regionWords >> cardShift
	s.bits[card/64] |= 1 << (card % 64)
}

// end returns the end of what the set covers.
func (s *cardSet) end() heap.Ref {
	for i := len(s.bits) - 1; i >= 0; i-- {
		if s.bits[i] != 0 {
			return min(s.top, s.region.start()+heap.Ref(64*i+bits.Len64(s.bits[i]))*cardWords)
		}
	}
	return s.region.start()
}

// A cardList is a set of cards from all over the heap.
type cardList struct {
	sets   []cardSet
	places []int32 // for each region, one more than the index of its set, or zero
}

// of returns the set of r, whose objects end at top. It is valid until the list changes.
func (l *cardList) of(r regionID, top heap.Ref) *cardSet {
	if missing := int(r) + 1 - len(l.places); missing > 0 {
		l.places = append(l.places, make([]int32, missing)...)
	}
	if l.places[r] == 0 {
		l.sets = append(l.sets, cardSet{region: r})
		l.places[r] = int32(len(l.sets))
	}
	s := &l.sets[l.places[r]-1]
	s.top = max(s.top, top)
	return s
}

func (l *cardList) merge(other *cardList) {
	for i := range other.sets {
		from := &other.sets[i]
		to := l.of(from.region, from.top)
		for j, word := range from.bits {
			to.bits[j] |= word
		}
	}
}

// addExtent adds the cards from start up to end, which may span regions.
func (l *cardList) addExtent(start, end heap.Ref) {
	for at := start &^ (cardWords - 1); at < end; {
		r := regionOf(at)
		top := min(end, (r + 1).start())
		for s := l.of(r, top); at < top; at += heap.Ref(bits.OnesCount64(s.addRun(at, top))) * cardWords {
		}
	}
}

// addRun adds the cards from at towards end that share a word of the set, and returns their bits.
func (s *cardSet) addRun(at, end heap.Ref) uint64 {
	card := at % regionWords >> cardShift
	run := bitsOf(card, int(end-at+cardWords-1)>>cardShift)
	s.bits[card/64] |= run
	return run
}

// pop moves a set from the list to s, if there is one.
func (l *cardList) pop(s *cardSet) bool {
	n := len(l.sets)
	if n > 0 {
		*s, l.sets = l.sets[n-1], l.sets[:n-1]
		l.places[s.region] = 0
	}
	return n > 0
}

// rootCells returns the words that the root cells take.
func (t *regionTable) rootCells() (start, end heap.Ref) {
	start = firstRootRegion.start()
	return start, start + heap.Ref((len(t.heap.Roots())*refSize+heap.WordSize-1)/heap.WordSize)
}

// takeDirty moves the dirty cards of the root cells and of the old generation to l, and cleans them in the table.
func (t *regionTable) takeDirty(l *cardList) {
	_, end := t.rootCells()
	for r := firstRootRegion; r.start() < end; r++ {
		t.takeCards(l, r, min(end, (r+1).start()))
	}
	t.summary.visit(t, func(from, to regionID) (dirty bool) {
		for r := from; r < to; r++ {
			if t.holdsOld(r) && t.takeCards(l, r, t.limit(r)) {
				dirty = true
			}
		}
		return dirty
	})
}

func (t *regionTable) cards(r regionID, n int) []byte {
	memory := t.memory(r, n)
	return t.heap.Cards(memory.Start, memory.Size)
}

func (t *regionTable) takeCards(l *cardList, r regionID, top heap.Ref) bool {
	cards := t.cards(r, 1)
	if bytes.IndexByte(cards, heap.DirtyCard) < 0 {
		return false
	}
	const gather = 0x0102040810204080 / heap.DirtyCard // multiplying moves the low bit of each byte to the top byte
	s := l.of(r, top)
	for i := 0; i < regionCards; i += 8 {
		s.bits[i/64] |= binary.LittleEndian.Uint64(cards[i:]) * gather >> 56 << (i % 64)
	}
	clear(cards)
	return true
}

// A cardScanner pushes the addresses of the fields that lie on cards and refer to certain kinds of region.
type cardScanner struct {
	*regionTable
	references *references
	starts     bitmap // of the objects that count
	wanted     kindRange
	// claims, unless it is nil, is offered each Reference, and reports whether to leave out its referent.
	claims func(o heap.Ref, class *meta.Class, referent heap.Ref) bool
}

// scan takes cards from set until there are none, or w has enough entries.
func (s *cardScanner) scan(w *worker, set *cardSet, enough int) {
	for i := range set.bits {
		for word := &set.bits[i]; *word != 0; {
			if w.len() >= enough {
				return
			}
			first := bits.TrailingZeros64(*word)
			n := min(maxCardRun, bits.TrailingZeros64(^(*word >> first)))
			*word &^= bitsOf(heap.Ref(first), n)
			from := set.region.start() + heap.Ref(64*i+first)*cardWords
			if to := min(set.top, from+heap.Ref(n)*cardWords); from < to {
				w.sp = s.scanWords(w.sp, from, to)
			}
		}
	}
}

// scanWords scans from the start of a card up to end, and returns the new top of the stack.
func (s *cardScanner) scanWords(sp mmap.Addr, from, end heap.Ref) mmap.Addr {
	r, base := regionOf(from), s.heap.Base
	window := mmap.Range{Start: address(base, from), Size: uintptr(end-from) * heap.WordSize}
	if r < firstRegion {
		return s.scanRun(sp, s.heap.Roots(), window)
	}
	if head := s.info[r].head; s.kinds[head].isLarge() {
		return s.scanObjects(sp, head.start(), *s.starts.bits(head.start())&1, window)
	}
	if !s.starts.isMarked(from) {
		if o := s.starts.last(from); o != heap.Null {
			sp = s.scanObjects(sp, o, 1, window)
		}
	}
	for at := from; at < end; at += blockWords {
		sp = s.scanObjects(sp, at, *s.starts.bits(at), window)
	}
	return sp
}

// scanObjects scans the part that lies in window of each object whose distance from at is a bit of starts.
func (s *cardScanner) scanObjects(sp mmap.Addr, at heap.Ref, starts uint64, window mmap.Range) mmap.Addr {
	base, kinds, wanted := s.heap.Base, &s.kinds, s.wanted
	for ; starts != 0; starts &= starts - 1 {
		o := at + heap.Ref(bits.TrailingZeros64(starts))
		object := address(base, o)
		class := base.Class(mmap.At[header](object).class())
		for refMap, i := base.Addr(class.RefMap), mmap.Addr(class.RefCount); i > 0; i-- {
			field := object + mmap.Addr(*mmap.At[uint32](refMap + 4*i - 4))
			if window.Contains(field) && wanted.has(kinds.ofShared(*mmap.At[heap.Ref](field))) {
				sp = push(sp, uint64(field))
			}
		}
		if class.Shape != meta.Instance && class.Shape != meta.PrimitiveArray {
			_, run := s.references.measure(o, class)
			if class.Shape != meta.Reference || s.claims == nil || !s.claims(o, class, run[0]) {
				sp = s.scanRun(sp, run, window)
			}
		}
	}
	return sp
}

// scanRun scans the part of run that lies in window.
func (s *cardScanner) scanRun(sp mmap.Addr, run []heap.Ref, window mmap.Range) mmap.Addr {
	if len(run) == 0 {
		return sp
	}
	start, kinds, wanted := mmap.AddrOf(&run[0]), &s.kinds, s.wanted
	first := max(start, window.Start)
	for at := min(start+mmap.Addr(len(run))*refSize, window.End()); at > first; {
		if at -= refSize; wanted.has(kinds.ofShared(*mmap.At[heap.Ref](at))) {
			sp = push(sp, uint64(at))
		}
	}
	return sp
}

// fields scans all of set, and returns what it found. That lies just past the top of the stack of w.
func (s *cardScanner) fields(w *worker, set *cardSet) []mmap.Addr {
	start := w.sp
	s.scan(w, set, math.MaxInt)
	n := int(w.sp-start) / entrySize
	w.sp = start
	return mmap.Slice[mmap.Addr](start, n)
}
