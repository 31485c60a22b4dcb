// The regions of the heap: what each is used for, and how they are taken and given back.

package gc

import (
	"bytes"
	"iter"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/order"
	"github.com/lungo-vm/lungo/mmap"
)

const (
	regionShift = 15 // from a reference to its region
	regionWords = 1 << regionShift
	regionBytes = regionWords << heap.WordShift
	_           = uint(regionBytes-event.RegionBytes) + uint(event.RegionBytes-regionBytes) // they must be equal

	// A small object leaves the last words of its region alone, so that copying may overshoot it.
	usableWords = regionWords - copyWords
	// An object of more than maxSmallWords is large: it has regions to itself, and is never copied while young.
	maxSmallWords = usableWords / 2

	firstRegion regionID = meta.HeapStart / regionBytes
	noRegion    regionID = 0

	// smallPageBytes of the heap come before the huge pages, so that a short program stays small.
	smallPageBytes = 2 * mmap.HugePage
)

// A regionID numbers a region from the base, not from the start of the heap, so that null has one too.
type regionID uint32

func regionOf(o heap.Ref) regionID { return regionID(o >> regionShift) }

func (r regionID) start() heap.Ref { return heap.Ref(r) << regionShift }

// regionsFor returns how many regions a large object takes.
func regionsFor(words int) int { return (words + regionWords - 1) >> regionShift }

// A kind is the use of a region.
type kind uint8

const (
	free      kind = iota
	largeTail      // the rest of a large object that starts in an earlier region
	old
	oldLarge
	survivor
	youngLarge
	eden      // during a young collection, the survivor regions of the last one count as eden
	evacuated // an old region that the young collection under way empties as well
	kindCount
)

func (k kind) isYoung() bool { return k >= survivor }

// isCondemned reports whether the young collection under way decides the fate of the region's objects.
func (k kind) isCondemned() bool { return k >= youngLarge }

func (k kind) isLarge() bool { return k == oldLarge || k == youngLarge }

func (k kind) isOld() bool { return oldKinds.has(k) }

// A kindRange is the kinds from first on, up to span more.
type kindRange struct{ first, span kind }

var (
	oldKinds       = kindRange{old, oldLarge - old}
	condemnedKinds = kindRange{youngLarge, evacuated - youngLarge}
	objectKinds    = kindRange{old, evacuated - old}
)

func (r kindRange) has(k kind) bool { return k-r.first <= r.span }

// A kindTable has an entry for every possible reference, so that looking one up needs no test.
type kindTable [1 << (32 - regionShift)]kind

// ofShared returns the kind of the region of o, which another thread may just have occupied. That thread wrote the kind
// before the claim or the fence that let o be seen, and this load depends on o.
func (k *kindTable) ofShared(o heap.Ref) kind {
	if order.Detecting {
		order.Observe(&k[o>>regionShift])
	}
	return k[o>>regionShift]
}

type region struct {
	words   uint32   // up to the end of its last object; for a large object, its whole size
	used    uint32   // those of them that are not known to be garbage
	head    regionID // the region itself, or the one in which its large object starts
	indexed uint16   // how many of the words regionTable.starts covers
	touched bool     // its memory is resident, and may not be zero
	reached bool     // the young collection under way has found its large object
}

// An extent is some objects in a row: small ones in one region, or a large one.
type extent struct {
	start, end heap.Ref
	large      bool
}

// An area is an unused part of a region, which is filled by bumping top. The zero area has no room.
type area struct {
	top, end heap.Ref
	recorded heap.Ref // the region table knows of the objects below it
	zeroed   bool     // its memory has never been used
}

func (a *area) room() int { return int(a.end - a.top) }

func (a *area) take(words int) heap.Ref {
	o := a.top
	a.top += heap.Ref(words)
	return o
}

// A regionTable describes all the regions of a heap.
type regionTable struct {
	kinds   kindTable
	heap    *heap.Heap
	info    []region
	starts  bitmap
	summary summary
	young   []regionID // those in which young objects start

	count     [kindCount]int // regions of each kind; a large object's tail counts with its head
	wordsUsed [kindCount]int
	touched   int
	end       regionID // of the heap
	extent    regionID // no region from here on is in use or touched
	prepared  regionID // regions from extent up to here may be resident all the same
	lowest    regionID // no region below it is free
	mapped    regionID // the regions below it may be views of a file

	// When stale references must fail loudly, freed memory is poisoned and not reused at once.
	poisons  bool
	rotation regionID
}

func newRegionTable(h *heap.Heap, size uintptr, starts bitmap) (*regionTable, error) {
	t := &regionTable{heap: h, end: firstRegion + regionID(size/regionBytes), extent: firstRegion, lowest: firstRegion}
	t.info = make([]region, t.end)
	t.starts, t.summary.threshold = starts, minSummarized
	t.count[free] = t.total()
	all := t.memory(firstRegion, t.total())
	if all.Size > smallPageBytes {
		all.Sub(smallPageBytes, all.Size-smallPageBytes).PreferHugePages()
	}
	return t, all.Commit()
}

func (t *regionTable) total() int { return int(t.end - firstRegion) }

func (t *regionTable) oldRegions() int { return t.count[old] + t.count[oldLarge] }

// holdsOld reports whether r is old, or a part of an old large object.
func (t *regionTable) holdsOld(r regionID) bool {
	return t.kinds[r] != free && t.kinds[t.info[r].head].isOld()
}

func (t *regionTable) kindOf(o heap.Ref) kind { return t.kinds[o>>regionShift] }

func (t *regionTable) memory(r regionID, n int) mmap.Range {
	return mmap.Range{Start: t.heap.Address(r.start(), 0), Size: uintptr(n) * regionBytes}
}

// words returns n words of the heap, from o on.
func (t *regionTable) words(o heap.Ref, n int) []uint64 {
	return mmap.Slice[uint64](t.heap.Address(o, 0), n)
}

// top returns the end of the objects that start in r.
func (t *regionTable) top(r regionID) heap.Ref { return r.start() + heap.Ref(t.info[r].words) }

// limit returns the end of the objects that lie in r, or else that of r.
func (t *regionTable) limit(r regionID) heap.Ref { return min(t.top(t.info[r].head), (r + 1).start()) }

// span returns how many regions belong with r.
func (t *regionTable) span(r regionID) int { return max(1, regionsFor(int(t.info[r].words))) }

// inUse yields the regions in which objects start, in order of address.
func (t *regionTable) inUse() iter.Seq2[regionID, kind] {
	return func(yield func(regionID, kind) bool) {
		for r := firstRegion; r < t.extent; r++ {
			if k := t.kinds[r]; k > largeTail && !yield(r, k) {
				return
			}
		}
	}
}

// find returns the first of n free regions in a row, or noRegion. It prefers low addresses,
// where memory is already resident and likely to be in the cache.
func (t *regionTable) find(n int) regionID {
	if t.poisons {
		t.rotation = (t.rotation + 1) % rotationRegions
		if r := t.findFrom(t.lowest+t.rotation, n); r != noRegion {
			return r
		}
	}
	return t.findLowest(n)
}

func (t *regionTable) findLowest(n int) regionID {
	skip := bytes.IndexByte(mmap.BytesOf(&t.kinds)[t.lowest:t.end], byte(free))
	if skip < 0 {
		t.lowest = t.end
		return noRegion
	}
	t.lowest += regionID(skip)
	return t.findFrom(t.lowest, n)
}

func (t *regionTable) findFrom(first regionID, n int) regionID {
	for r := first; r < t.end; r++ {
		if t.kinds[r] != free {
			first = r + 1
		} else if int(r-first)+1 == n {
			return first
		}
	}
	return noRegion
}

// occupy puts the free regions from r on to use, for words of objects.
// It returns how many of those words, counted from the start, may not be zero.
func (t *regionTable) occupy(r regionID, k kind, words int) (stale int) {
	t.info[r] = region{words: uint32(words), used: uint32(words), touched: t.info[r].touched}
	n := t.span(r)
	for i := range regionID(n) {
		t.kinds[r+i], t.info[r+i].head = largeTail, r
		if info := &t.info[r+i]; info.touched {
			stale = int(i+1) * regionWords
		} else {
			info.touched = true
			t.touched++
		}
	}
	t.kinds[r] = k
	order.Publish(&t.kinds[r])
	t.count[free] -= n
	t.count[k] += n
	t.wordsUsed[k] += words
	t.extent = max(t.extent, r+regionID(n))
	if k.isYoung() {
		t.young = append(t.young, r)
	} else {
		clear(t.cards(r, n))
	}
	return stale
}

// refill moves a on to a new region of the given kind, if there is one.
func (t *regionTable) refill(a *area, k kind) bool {
	r := t.find(1)
	if r != noRegion {
		t.open(a, r, k)
	}
	return r != noRegion
}

// open moves a on to the free region r.
func (t *regionTable) open(a *area, r regionID, k kind) {
	t.record(a)
	*a = area{top: r.start(), recorded: r.start(), end: r.start() + usableWords, zeroed: t.occupy(r, k, 0) == 0}
}

// record notes how far a has been filled, and returns the objects that are new since the last time.
func (t *regionTable) record(a *area) extent {
	filled := extent{start: a.recorded, end: a.top}
	if r := regionOf(a.end); a.recorded < a.top {
		t.info[r].words = max(t.info[r].words, uint32(a.top-r.start()))
		t.setUsed(r, int(t.info[r].used)+int(a.top-a.recorded))
		a.recorded = a.top
	}
	return filled
}

func (t *regionTable) setUsed(r regionID, words int) {
	t.wordsUsed[t.kinds[r]] += words - int(t.info[r].used)
	t.info[r].used = uint32(words)
}

// change gives r, and the regions that belong with it, another use.
func (t *regionTable) change(r regionID, k kind) {
	n := t.span(r)
	t.count[t.kinds[r]] -= n
	t.count[k] += n
	t.wordsUsed[t.kinds[r]] -= int(t.info[r].used)
	t.wordsUsed[k] += int(t.info[r].used)
	t.kinds[r] = k
}

// release frees r and the regions that belong with it, and leaves their memory as it is.
func (t *regionTable) release(r regionID) {
	t.setUsed(r, 0)
	t.change(r, free)
	clear(t.kinds[r:][:t.span(r)])
	t.info[r].words = 0
	t.lowest = min(t.lowest, r)
}

// reclaim frees a region that holds nothing of value.
func (t *regionTable) reclaim(r regionID) {
	t.poison(r.start(), t.top(r))
	t.release(r)
}
