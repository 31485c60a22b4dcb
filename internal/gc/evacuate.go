// Garbage first: after marking, young collections also empty the old regions that hold the least.
//
// A young collection must know the references to such a region. One pass over the old generation, while the program runs,
// notes their cards in the region's remembered set. Later references are on the cards that the cycle gets from each collection.

package gc

import (
	"cmp"
	"slices"

	"github.com/lungo-vm/lungo/internal/heap"
)

const (
	// A region is a candidate if less than this is live in it.
	maxLiveWords = usableWords * 85 / 100
	// The fullest candidates are left alone, as long as their garbage is less than one part in wasteDivisor of the old generation.
	wasteDivisor = 20
	// A region with more cards than this in its set would take a pause to itself, and is left alone too.
	maxRemembered = 1 << 14
	firstPlaces   = 16
	// Scanning a card takes about as long as copying so many words.
	cardWork = 24
)

// A rememberedSet has the cards outside a region that may refer to it. A busy card is added again after each
// young collection, so the set is a hash table. A card stands there as its first word, and null is a free place.
type rememberedSet struct {
	places []heap.Ref // none unless the region is a candidate
	size   int
}

func (s *rememberedSet) isCandidate() bool { return s.places != nil }

func (s *rememberedSet) add(card heap.Ref) {
	const golden = 0x9e3779b9
	mask := uint32(len(s.places) - 1)
	at := uint32(card>>cardShift) * golden >> 16 & mask
	for ; s.places[at] != heap.Null; at = (at + 1) & mask {
		if s.places[at] == card {
			return
		}
	}
	s.places[at] = card
	if s.size++; s.size > maxRemembered {
		*s = rememberedSet{}
	} else if 2*s.size > len(s.places) {
		full := *s
		*s = rememberedSet{places: make([]heap.Ref, 2*len(full.places))}
		for card := range full.cards {
			s.add(card)
		}
	}
}

func (s *rememberedSet) cards(yield func(heap.Ref) bool) {
	for _, card := range s.places {
		if card != heap.Null && !yield(card) {
			return
		}
	}
}

type evacuation struct {
	cardScanner
	candidates []regionID      // emptiest first
	sets       []rememberedSet // for every region
}

// newEvacuation chooses among the old regions, just after marking.
func newEvacuation(t *regionTable, references *references, regions []regionID) *evacuation {
	e := &evacuation{
		cardScanner: cardScanner{regionTable: t, references: references, starts: t.starts, wanted: kindRange{first: old}},
		sets:        make([]rememberedSet, t.end),
	}
	waste := len(regions) * usableWords / wasteDivisor
	regions = slices.DeleteFunc(regions, func(r regionID) bool { return t.info[r].used >= maxLiveWords })
	slices.SortFunc(regions, func(a, b regionID) int { return cmp.Compare(t.info[a].used, t.info[b].used) })
	for ; len(regions) > 0; regions = regions[:len(regions)-1] {
		if waste -= usableWords - int(t.info[regions[len(regions)-1]].used); waste < 0 {
			break
		}
	}
	for _, r := range regions {
		e.sets[r].places = make([]heap.Ref, firstPlaces)
	}
	e.candidates = regions
	return e
}

// remember adds the references on some cards to the sets.
func (e *evacuation) remember(w *worker, cards *cardSet) {
	base := address(e.heap.Base, heap.Null)
	for _, field := range e.fields(w, cards) {
		r, card := regionOf(*slot(field, 0)), heap.Ref((field-base)>>heap.WordShift)&^(cardWords-1)
		if set := &e.sets[r]; set.isCandidate() && r != cards.region {
			set.add(card)
		}
	}
}

// condemn gives the coming young collection the next candidates, at least one. It returns them, and the work that they will take.
func (e *evacuation) condemn(b budget) (chosen []regionID, work int) {
	for ; len(e.candidates) > 0; e.candidates = e.candidates[1:] {
		r := e.candidates[0]
		if !e.sets[r].isCandidate() {
			continue
		}
		live := int(e.info[r].used)
		more := live + cardWork*e.sets[r].size
		if b.room -= live; len(chosen) > 0 && (work+more > b.work && b.garbage <= 0 || b.room < 0) {
			break
		}
		b.garbage -= usableWords - live
		e.change(r, evacuated)
		chosen, work = append(chosen, r), work+more
	}
	e.young = append(e.young, chosen...)
	return chosen, work
}

// takeCards moves the remembered sets of the chosen regions to l. A card may be in a region that has been freed since.
func (e *evacuation) takeCards(chosen []regionID, l *cardList) {
	for _, r := range chosen {
		for card := range e.sets[r].cards {
			if from := regionOf(card); from < firstRegion {
				l.of(from, (from + 1).start()).add(card)
			} else if e.holdsOld(from) {
				l.of(from, e.limit(from)).add(card)
			}
		}
		e.sets[r] = rememberedSet{}
	}
}
