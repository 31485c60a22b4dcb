// The young collection: copying the live objects out of eden, the survivor regions, and any old regions that are given to it.

package gc

import (
	"fmt"
	"sync"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/mmap"
)

// Cards are scanned until they have yielded a batch of fields, which is small enough for its objects to stay in the cache until they are copied.
const cardBatch = 128

// tenuring says which survivors of a young collection stay young.
type tenuring struct {
	threshold       int // the age from which a small object is promoted
	maxThreshold    int // the same for a large one
	survivorRegions int // what does not fit in these is promoted too
}

// survival is the outcome of a young collection.
type survival struct {
	condemned, copied int             // young regions emptied, and regions filled
	wordsByAge        [maxAge + 1]int // what stayed young, by its age before the collection
	work              int             // the words copied, with cardWork for each card
	workers           int
	failed            bool // some objects found no room, and only a full collection can free eden
}

// A pin is an object that could not be copied, and so forwards to itself.
type pin struct {
	object heap.Ref
	header header
}

type scavenger struct {
	*regionTable
	discovery *discovery
	crew      *crew
	copiers   []copier // one for each worker that there may be
	scanner   cardScanner
	// scratch stands in for a reference in Go's memory. Like any field, it has a card.
	scratch mmap.Addr
	tenuring

	mu sync.Mutex // guards the region table and all that follows, among the workers
	survival
	cards    cardList // that no worker has taken yet
	holes    freeLists
	promoted []extent // all that the last collection added to the old generation
	pins     []pin
}

// collect empties the young generation and the regions of the kind evacuated. s.cards must cover all the references
// to them from elsewhere in the heap. Those cards have been cleaned, so no worker wipes out another's mark.
func (s *scavenger) collect(roots rootSet, rules tenuring) survival {
	s.tenuring, s.survival, s.promoted = rules, survival{}, s.promoted[:0]
	for _, r := range s.young {
		if s.kinds[r] == survivor {
			s.change(r, eden)
		}
	}
	condemned, wasFree := s.young, s.count[free]
	s.young, s.condemned = nil, s.count[eden]
	s.scanner = cardScanner{regionTable: s.regionTable, references: s.discovery.references, starts: s.starts, wanted: condemnedKinds}
	for i := range s.copiers {
		c := &s.copiers[i]
		*c = copier{base: s.heap.Base, kinds: &s.kinds, threshold: rules.threshold, old: c.old}
	}

	s.copiers[0].worker = s.crew.leader()
	roots(s.visitRoot)
	s.finish()
	s.discovery.process(s)

	for i := range s.copiers {
		c := &s.copiers[i]
		s.recordOld(&c.old)
		s.record(&c.survivors)
		for age, words := range c.wordsByAge {
			s.wordsByAge[age] += words
			s.work += words
		}
	}
	s.copied = wasFree - s.count[free]
	s.sweep(condemned)
	return s.survival
}

// visitRoot copies only the object itself, and leaves the rest for when there may be helpers.
func (s *scavenger) visitRoot(root *heap.Ref) {
	switch k := s.kindOf(*root); {
	case k.isCondemned():
		c, scratch := &s.copiers[0], mmap.At[heap.Ref](s.scratch)
		*scratch = *root
		for c.push(uint64(s.scratch)); !s.advance(c, 1); {
		}
		*root = *scratch
	case k <= largeTail && *root != heap.Null:
		panic(fmt.Sprintf("gc: a thread holds the stale reference %#x", *root))
	}
}

// isAlive implements tracer.
func (s *scavenger) isAlive(o heap.Ref) bool {
	switch s.kindOf(o) {
	case eden, evacuated:
		return headerOf(s.heap, o).isForwarded()
	case youngLarge:
		return s.info[regionOf(o)].reached
	}
	return true
}

// keep implements tracer.
func (s *scavenger) keep(field *heap.Ref) { s.consider(&s.copiers[0], field) }

func (s *scavenger) consider(c *copier, field *heap.Ref) {
	if s.kindOf(*field).isCondemned() {
		c.push(uint64(mmap.AddrOf(field)))
	}
}

// finish implements tracer.
func (s *scavenger) finish() {
	workers, _ := s.crew.run(job{workers: len(s.copiers), step: s.step})
	s.workers = max(s.workers, workers)
}

func (s *scavenger) step(w *worker) bool {
	c := &s.copiers[w.index]
	if c.worker = w; w.len() == 0 {
		if c.cards.isEmpty() && !s.takeCards(c) {
			return false
		}
		s.scanner.scan(w, &c.cards, cardBatch)
		c.prefetch()
	}
	s.advance(c, s.crew.stride())
	return true
}

// takeCards gives c the cards of a region. No other worker gets any of that region, so c may index it.
func (s *scavenger) takeCards(c *copier) bool {
	s.mu.Lock()
	found := s.cards.pop(&c.cards)
	s.work += cardWork * c.cards.count()
	s.mu.Unlock()
	if found && c.cards.region >= firstRegion {
		s.index(c.cards.region, c.cards.end())
	}
	return found
}

// advance copies, and does whatever copyObjects stops for. It reports false if the entry that it stopped at is still to do.
func (s *scavenger) advance(c *copier, entries int) bool {
	switch why, o := c.copyObjects(entries); why {
	case stopLarge:
		s.reachLarge(o)
	case stopRun:
		s.considerRun(c, o)
	case stopSurvivors:
		s.refillSurvivors(c)
		return false
	case stopLost:
		c.undo(o)
		return false
	case stopOld:
		return !s.refillOld(c, int(o)) && s.pin(c)
	}
	return true
}

// considerRun pushes the static fields of a mirror, or the referent of a Reference. o is the copy.
func (s *scavenger) considerRun(c *copier, o heap.Ref) {
	class := s.heap.ClassOf(o)
	_, run := s.discovery.measure(o, class)
	if class.Shape == meta.Reference && !s.isAlive(run[0]) && s.discovery.offer(o, class.Strength) {
		return
	}
	for i := range run {
		s.consider(c, &run[i])
	}
}

// refillSurvivors finds a new survivor region. Once those are used up, everything is promoted.
func (s *scavenger) refillSurvivors(c *copier) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.count[survivor] >= s.survivorRegions || !s.refill(&c.survivors, survivor) {
		c.threshold = 0
	}
}

// refillOld finds room for an object of so many words, in a hole if there is one.
func (s *scavenger) refillOld(c *copier, words int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.recordOld(&c.old)
	return s.holes.refill(&c.old, words) || s.refill(&c.old, old)
}

func (s *scavenger) recordOld(a *area) {
	if filled := s.record(a); filled.start < filled.end {
		s.promoted, s.work = append(s.promoted, filled), s.work+int(filled.end-filled.start)
	}
}

// retire gives up all the room that has been set aside for promotion.
func (s *scavenger) retire() {
	s.holes = freeLists{base: s.heap.Base}
	for i := range s.copiers {
		s.copiers[i].old = area{}
	}
}

// pin leaves the object of the top entry where it is, unless another worker has dealt with it.
// The collection carries on, so that no reference to a stale copy remains.
func (s *scavenger) pin(c *copier) bool {
	o := *mmap.At[heap.Ref](*mmap.At[mmap.Addr](c.sp - entrySize))
	head := *headerOf(s.heap, o)
	if head.isForwarded() || !headerOf(s.heap, o).replace(head, forwardingTo(o)) {
		return false
	}
	c.sp -= entrySize
	for field := range s.discovery.fields(o, s.heap.Class(head.class())) {
		s.consider(c, field)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failed, s.pins = true, append(s.pins, pin{o, head})
	return true
}

// reachLarge keeps a large object. Its references are found as if all its cards were dirty, a few at a time.
func (s *scavenger) reachLarge(o heap.Ref) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := regionOf(o)
	if s.info[r].reached {
		return
	}
	s.info[r].reached = true
	if s.heap.ClassOf(o).Shape != meta.PrimitiveArray {
		clear(s.regionTable.cards(r, s.span(r)))
		s.cards.addExtent(o, s.top(r))
	}
}

// sweep frees the condemned regions, or after a failure, makes their objects whole for the full collection.
func (s *scavenger) sweep(condemned []regionID) {
	for _, p := range s.pins {
		*headerOf(s.heap, p.object) = p.header
	}
	s.pins = nil
	for _, r := range condemned {
		if s.info[r].reached {
			s.info[r].reached = false
			s.ageLarge(r)
		} else if !s.failed {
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
		s.young = append(s.young, r)
	} else {
		s.change(r, oldLarge)
		s.promoted = append(s.promoted, extent{r.start(), s.top(r), true})
	}
}
