// The regions of the heap: what each is used for, and how they are taken and given back.

package gc

import (
	"iter"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/mmap"
)

const (
	regionShift = 15 // from a reference to its region
	regionWords = 1 << regionShift
	regionBytes = regionWords << heap.WordShift

	// A small object leaves the last words of its region alone, so that copying may overshoot it.
	usableWords = regionWords - copyWords
	// An object of more than maxSmallWords is large: it has regions to itself, and is never copied while young.
	maxSmallWords = usableWords / 2

	firstRegion regionID = meta.HeapStart / regionBytes
	noRegion    regionID = 0

	// smallPageBytes of the heap come before the huge pages, so that a short program stays small.
	smallPageBytes = 2 * mmap.HugePage
	// trimStep regions are given back at a time, so as not to split huge pages.
	trimStep = mmap.HugePage / regionBytes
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
	eden // during a young collection, the survivor regions of the last one count as eden
	kindCount
)

func (k kind) isYoung() bool { return k >= survivor }

// isCondemned reports whether the young collection under way decides the fate of the region's objects.
func (k kind) isCondemned() bool { return k >= youngLarge }

func (k kind) isLarge() bool { return k == oldLarge || k == youngLarge }

type region struct {
	words   uint32 // in use; for a large object, its whole size
	indexed uint16 // how many of those words regionTable.starts covers
	touched bool   // its memory is resident, and may not be zero
	reached bool   // the young collection under way has found its large object
}

// An area is the unused end of a region, which is filled by bumping top. The zero area has no room.
type area struct {
	top, end heap.Ref
	zeroed   bool // its memory has never been used
}

func (a *area) room() int { return int(a.end - a.top) }

func (a *area) take(words int) heap.Ref {
	o := a.top
	a.top += heap.Ref(words)
	return o
}

// A regionTable describes all the regions of a heap.
type regionTable struct {
	// kinds has an entry for every possible reference, so that looking one up needs no test.
	kinds [1 << (32 - regionShift)]kind
	heap  *heap.Heap
	info  []region
	// starts has, for each card of an old region, the offset in the region of the object that covers its first word.
	starts []uint16

	count   [kindCount]int // regions of each kind; a large object's tail counts with its head
	touched int
	end     regionID // of the heap
	extent  regionID // no region from here on is in use or touched
	lowest  regionID // no region below it is free
	mapped  regionID // the regions below it may be views of a file

	// When stale references must fail loudly, freed memory is poisoned and not reused at once.
	poisons  bool
	rotation regionID
}

func newRegionTable(h *heap.Heap, size uintptr, starts mmap.Range) (*regionTable, error) {
	t := &regionTable{heap: h, end: firstRegion + regionID(size/regionBytes), extent: firstRegion, lowest: firstRegion}
	t.info = make([]region, t.end)
	t.starts = mmap.Slice[uint16](starts.Start, int(starts.Size/mmap.SizeOf[uint16]()))
	t.count[free] = t.total()
	all := t.memory(firstRegion, t.total())
	if all.Size > smallPageBytes {
		all.Sub(smallPageBytes, all.Size-smallPageBytes).PreferHugePages()
	}
	return t, all.Commit()
}

func (t *regionTable) total() int { return int(t.end - firstRegion) }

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
	for t.lowest < t.end && t.kinds[t.lowest] != free {
		t.lowest++
	}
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
	t.info[r] = region{words: uint32(words), touched: t.info[r].touched}
	n := t.span(r)
	for i := range regionID(n) {
		t.kinds[r+i] = largeTail
		if info := &t.info[r+i]; info.touched {
			stale = int(i+1) * regionWords
		} else {
			info.touched = true
			t.touched++
		}
	}
	t.kinds[r] = k
	t.count[free] -= n
	t.count[k] += n
	t.extent = max(t.extent, r+regionID(n))
	if !k.isYoung() {
		memory := t.memory(r, n)
		clear(t.heap.Cards(memory.Start, memory.Size))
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
	*a = area{top: r.start(), end: r.start() + usableWords, zeroed: t.occupy(r, k, 0) == 0}
}

// record notes how far a has been filled.
func (t *regionTable) record(a *area) {
	if r := regionOf(a.end); r != noRegion {
		t.info[r].words = uint32(a.top - r.start())
	}
}

// change gives r, and the regions that belong with it, another use.
func (t *regionTable) change(r regionID, k kind) {
	n := t.span(r)
	t.count[t.kinds[r]] -= n
	t.count[k] += n
	t.kinds[r] = k
}

// release frees r and the regions that belong with it, and leaves their memory as it is.
func (t *regionTable) release(r regionID) {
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

// trim gives free memory back to the kernel, from the top down, until at most keep regions are resident.
func (t *regionTable) trim(keep int) {
	for r := (t.extent - 1) &^ (trimStep - 1); r >= max(firstRegion, t.mapped) && t.touched-trimStep >= keep; r -= trimStep {
		n := min(trimStep, t.end-r)
		if !t.allFree(r, r+n) || t.memory(r, int(n)).Discard() != nil {
			continue
		}
		for i := r; i < r+n; i++ {
			if t.info[i].touched {
				t.info[i].touched = false
				t.touched--
			}
		}
		if t.extent <= r+n {
			t.extent = r
		}
	}
}

func (t *regionTable) allFree(from, to regionID) bool {
	for _, k := range t.kinds[from:to] {
		if k != free {
			return false
		}
	}
	return true
}
