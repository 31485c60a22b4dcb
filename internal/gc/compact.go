// The full collection: marking, and sliding the live objects towards the start of the heap.
// New addresses follow from the bitmap alone, so each region can be updated by itself.

package gc

import (
	"math/bits"
	"runtime"
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/mmap"
)

// effort is what a full collection does beyond the usual.
type effort struct {
	moveLarge bool // slide large objects too, so that all free regions are in one piece
	clearSoft bool // clear soft references, however recently they were used
}

// A block is an entry of the compactor's bitmap. It describes the live objects that start in 64 words of the heap, which move together.
type block struct {
	// live has a bit for each of their words that lies in the block. An object that runs on
	// sets no bits in later blocks, so the lowest bit is always the start of an object.
	live        uint64
	spill       uint32   // how many words the last one runs on
	destination heap.Ref // of the first
}

func blockOf(m bitmap, o heap.Ref) *block {
	return mmap.At[block](m.memory.Start + mmap.Addr(o>>blockShift)*mmap.Addr(mmap.SizeOf[block]()))
}

func (b *block) words() int { return bits.OnesCount64(b.live) + int(b.spill) }

// forward returns where the marked object o goes.
func forward(m bitmap, o heap.Ref) heap.Ref {
	b := blockOf(m, o)
	return b.destination + heap.Ref(bits.OnesCount64(b.live&(bitOf(o)-1)))
}

type compactor struct {
	marker

	// No object below firstMoved moves. Long-lived objects settle there, and references to them need no look-up.
	firstMoved heap.Ref
	sources    []extent      // where the objects are, a region or a large object at a time
	taken      atomic.Int64  // how many of the sources workers have started on
	occupied   []atomic.Bool // for each region, whether objects have yet to leave it
}

// collect makes every live object old, and returns the room that is left in the last old region.
func (c *compactor) collect(roots rootSet, moveLarge bool) area {
	c.used = 0
	roots(c.visitRoot)
	for o := range c.heap.StrongRoots {
		c.visitRoot(&o)
	}
	c.finish()
	c.discovery.process(c)
	c.heap.ClearWeakRoots(c.isAlive)

	rest := c.plan(moveLarge)
	roots(func(root *heap.Ref) {
		if *root != heap.Null {
			*root = forward(c.marks, *root)
		}
	})
	c.updateRun(c.heap.Roots())
	c.taken.Store(0)
	c.run(job{workers: c.workers, step: c.slide})
	for _, source := range c.sources {
		c.poisonVacated(source)
	}
	c.sources, c.occupied = nil, nil
	c.marks.reset()
	c.starts.reset()
	c.crew.forget()
	return rest
}

// blocks returns those in which the objects of source start.
func (c *compactor) blocks(source extent) []block {
	if source.large {
		return mmap.Slice[block](c.marks.entry(source.start), 1)
	}
	return mmap.Slice[block](c.marks.entry(source.start), int(source.end-source.start+blockWords-1)>>blockShift)
}

// plan gives every block its destination, and rewrites the region table as it will be afterwards. It returns
// the room in the last region that objects go to. Each region is freed before room is found for its
// objects, in order of address, so no object goes to a place that a later one has yet to leave.
func (c *compactor) plan(moveLarge bool) (to area) {
	c.firstMoved, c.occupied, c.young = c.end.start(), make([]atomic.Bool, c.extent), nil
	for r, k := range c.inUse() {
		source := extent{r.start(), c.top(r), k.isLarge()}
		c.sources = append(c.sources, source)
		c.setOccupied(source, true)
		c.release(r)
		if source.large {
			c.planLarge(r, moveLarge)
			continue
		}
		blocks := c.blocks(source)
		for i := range blocks {
			b := &blocks[i]
			if b.live == 0 {
				continue
			}
			if b.words() > to.room() {
				c.open(&to, c.findLowest(1), old)
			}
			// The first object stays and there are no gaps after it, or else something in the block moves.
			at, first := source.start+heap.Ref(i)<<blockShift, bits.TrailingZeros64(b.live)
			b.destination = to.take(b.words())
			if packed := b.live >> first; b.destination != at+heap.Ref(first) || packed&(packed+1) != 0 {
				c.firstMoved = min(c.firstMoved, at)
			}
		}
	}
	c.record(&to)
	return to
}

func (c *compactor) planLarge(r regionID, move bool) {
	b := blockOf(c.marks, r.start())
	if b.live == 0 {
		return
	}
	to := r
	if move {
		to = c.findLowest(regionsFor(b.words()))
	}
	c.occupy(to, oldLarge, b.words())
	if b.destination = to.start(); to != r {
		c.firstMoved = min(c.firstMoved, r.start())
	}
}

func (c *compactor) setOccupied(source extent, occupied bool) {
	for r := regionOf(source.start); r.start() < source.end; r++ {
		c.occupied[r].Store(occupied)
	}
}

// slide does the next source. Only moving must wait for earlier sources, and that is quick once updating has filled the cache.
func (c *compactor) slide(*worker) bool {
	i := int(c.taken.Add(1) - 1)
	if i >= len(c.sources) {
		return false
	}
	source := c.sources[i]
	if c.update(source); source.end > c.firstMoved {
		c.move(source)
	}
	c.setOccupied(source, false)
	return true
}

// update updates the references in the live objects of source.
func (c *compactor) update(source extent) {
	base, marks, firstMoved := c.heap.Base, c.marks, c.firstMoved
	for i, b := range c.blocks(source) {
		for live := b.live; live != 0; {
			o := source.start + heap.Ref(i<<blockShift+bits.TrailingZeros64(live))
			object := address(base, o)
			class := base.Class(mmap.At[header](object).class())
			for refMap, i := base.Addr(class.RefMap), mmap.Addr(class.RefCount); i > 0; i-- {
				if field := slot(object, *mmap.At[uint32](refMap + 4*i - 4)); *field >= firstMoved {
					*field = forward(marks, *field)
				}
			}
			words := int(class.Words)
			if class.Shape != meta.Instance {
				var run []heap.Ref
				words, run = c.discovery.measure(o, class)
				c.updateRun(run)
			}
			live &^= bitsOf(o, words)
		}
	}
}

func (c *compactor) updateRun(run []heap.Ref) {
	marks, firstMoved := c.marks, c.firstMoved
	for i, o := range run {
		if o >= firstMoved {
			run[i] = forward(marks, o)
		}
	}
}

// move moves the live objects of source, neighbours together.
func (c *compactor) move(source extent) {
	var from, to, end heap.Ref // the objects from from to end wait to go to to
	vacant := noRegion         // the last region that was found to have been left
	flush := func() {
		if from == to {
			return
		}
		for r := regionOf(to); r.start() < min(to+(end-from), source.start); r++ {
			for ; r != vacant && c.occupied[r].Load(); runtime.Gosched() {
			}
			vacant = r
		}
		copy(c.words(to, int(end-from)), c.words(from, int(end-from)))
	}
	for i, b := range c.blocks(source) {
		for b.live != 0 {
			first := bits.TrailingZeros64(b.live)
			o, words := source.start+heap.Ref(i<<blockShift+first), bits.TrailingZeros64(^(b.live >> first))
			if b.live &^= bitsOf(o, words); b.live == 0 {
				words += int(b.spill)
			}
			if o != end || b.destination != to+(end-from) {
				flush()
				from, to = o, b.destination
			}
			end, b.destination = o+heap.Ref(words), b.destination+heap.Ref(words)
		}
	}
	flush()
}
