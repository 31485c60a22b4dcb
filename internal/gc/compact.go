// The second half of a full collection: sliding the live objects towards the start of the heap.
// New addresses follow from the bitmap alone, so one pass both updates references and moves objects.

package gc

import (
	"math/bits"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/mmap"
)

// effort is what a full collection does beyond the usual.
type effort struct {
	moveLarge bool // slide large objects too, so that all free regions are in one piece
	clearSoft bool // clear soft references, however recently they were used
}

// An extent is the objects that start in one region, before or after the collection.
type extent struct {
	start, end heap.Ref
	large      bool
}

type compactor struct {
	*regionTable
	references *references
	bitmap     bitmap
	work       mmap.Range

	// No object below firstMoved moves. Long-lived objects settle there, and references to them need no look-up.
	firstMoved heap.Ref
}

// collect makes every live object old, and returns the room that is left in the last old region.
func (c *compactor) collect(roots rootSet, moveLarge bool) area {
	c.mark(roots)
	sources, rest := c.plan(moveLarge)
	roots(func(root *heap.Ref) {
		if *root != heap.Null {
			*root = c.bitmap.forward(*root)
		}
	})
	c.updateRun(c.heap.Roots())
	for _, source := range sources {
		c.slide(source)
	}
	if c.poisons {
		for _, source := range sources {
			c.poisonVacated(source)
		}
	}
	c.bitmap.reset()
	_ = c.work.Discard() // only to save memory
	return rest
}

// plan gives every block its destination, and rewrites the region table as it will be afterwards. It returns
// where objects are now, and the room in the last region that they go to. Each region is freed before room is
// found for its objects, in order of address, so no object goes to a place that a later one has yet to leave.
func (c *compactor) plan(moveLarge bool) (sources []extent, to area) {
	c.firstMoved = c.end.start()
	for r, k := range c.inUse() {
		source := extent{r.start(), c.top(r), k.isLarge()}
		sources = append(sources, source)
		c.release(r)
		if source.large {
			c.planLarge(r, moveLarge)
			continue
		}
		blocks := c.bitmap.blocks(source.start, source.end)
		for i := range blocks {
			b := &blocks[i]
			if b.live == 0 {
				continue
			}
			if int(b.words) > to.room() {
				c.open(&to, c.findLowest(1), old)
			}
			// The first object stays and there are no gaps after it, or else something in the block moves.
			at, first := source.start+heap.Ref(i)<<blockShift, bits.TrailingZeros64(b.live)
			b.destination = to.take(int(b.words))
			if packed := b.live >> first; b.destination != at+heap.Ref(first) || packed&(packed+1) != 0 {
				c.firstMoved = min(c.firstMoved, at)
			}
		}
	}
	c.record(&to)
	return sources, to
}

func (c *compactor) planLarge(r regionID, move bool) {
	b := c.bitmap.block(r.start())
	if b.live == 0 {
		return
	}
	to := r
	if move {
		to = c.findLowest(regionsFor(int(b.words)))
	}
	c.occupy(to, oldLarge, int(b.words))
	if b.destination = to.start(); to != r {
		c.firstMoved = min(c.firstMoved, r.start())
	}
}

// slide updates the references in the live objects of source, and moves them, neighbours together.
func (c *compactor) slide(source extent) {
	var from, to, end heap.Ref // the objects from from to end are updated, and wait to go to to
	flush := func() {
		if from != to {
			copy(c.words(to, int(end-from)), c.words(from, int(end-from)))
		}
	}
	blocks := c.bitmap.blocks(source.start, source.end)
	if source.large {
		blocks = blocks[:1]
	}
	base := c.heap.Base
	for i := range blocks {
		destination := blocks[i].destination
		for live := blocks[i].live; live != 0; {
			o := source.start + heap.Ref(i<<blockShift+bits.TrailingZeros64(live))
			if o != end || destination != to+(end-from) {
				flush()
				from, to = o, destination
			}
			object := address(base, o)
			class := base.Class(mmap.At[header](object).class())
			for _, offset := range base.RefMap(class) {
				if field := slot(object, offset); *field >= c.firstMoved {
					*field = c.bitmap.forward(*field)
				}
			}
			words := int(class.Words)
			if class.Shape != meta.Instance {
				var run []heap.Ref
				words, run = c.references.measure(o, class)
				c.updateRun(run)
			}
			live &^= bitsOf(o, words)
			end, destination = o+heap.Ref(words), destination+heap.Ref(words)
		}
	}
	flush()
}

func (c *compactor) updateRun(run []heap.Ref) {
	marks, firstMoved := c.bitmap, c.firstMoved
	for i, o := range run {
		if o >= firstMoved {
			run[i] = marks.forward(o)
		}
	}
}
