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
	// Scanning a card takes about as long as copying so many words.
	cardWork = 24
)

// A rememberedSet lists the cards outside a region that may refer to it, by their first words.
type rememberedSet struct {
	cards     []heap.Ref
	candidate bool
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
		e.sets[r].candidate = true
	}
	e.candidates = regions
	return e
}

// remember adds the references on some cards to the sets.
func (e *evacuation) remember(w *worker, cards *cardSet) {
	base := address(e.heap.Base, heap.Null)
	for _, field := range e.fields(w, cards) {
		r, card := regionOf(*slot(field, 0)), heap.Ref((field-base)>>heap.WordShift)&^(cardWords-1)
		set := &e.sets[r]
		if n := len(set.cards); !set.candidate || r == cards.region || n > 0 && set.cards[n-1] == card {
			continue
		}
		if set.cards = append(set.cards, card); len(set.cards) > maxRemembered {
			*set = rememberedSet{}
		}
	}
}

// condemn gives the coming young collection the next candidates: at least one, and more while the work stays within budget
// and the survivors within room. Both are in words. It returns the regions, and the work.
func (e *evacuation) condemn(budget, room int) (chosen []regionID, work int) {
	for ; len(e.candidates) > 0; e.candidates = e.candidates[1:] {
		r := e.candidates[0]
		if !e.sets[r].candidate {
			continue
		}
		live := int(e.info[r].used)
		more := live + cardWork*len(e.sets[r].cards)
		if room -= live; len(chosen) > 0 && (work+more > budget || room < 0) {
			break
		}
		e.change(r, evacuated)
		chosen, work = append(chosen, r), work+more
	}
	e.young = append(e.young, chosen...)
	return chosen, work
}

// takeCards moves the remembered sets of the chosen regions to l. A card may be in a region that has been freed since.
func (e *evacuation) takeCards(chosen []regionID, l *cardList) {
	for _, r := range chosen {
		for _, card := range e.sets[r].cards {
			if from := regionOf(card); from < firstRegion {
				l.of(from, (from + 1).start()).add(card)
			} else if e.holdsOld(from) {
				l.of(from, e.limit(from)).add(card)
			}
		}
		e.sets[r] = rememberedSet{}
	}
}
