// Finding the objects in a region.
//
// The bitmap regionTable.starts marks where the objects of an old region start. It is filled only as far as someone asks,
// so neither promotion nor compaction need pay for it, and the objects beyond follow each other without gaps.
// Concurrent marking puts its marks in the bitmap's place, and so makes all dead objects vanish at once.

package gc

import (
	"iter"
	"math/bits"

	"github.com/lungo-vm/lungo/internal/heap"
)

// next returns the end of o.
func (t *regionTable) next(o heap.Ref) heap.Ref {
	return o + heap.Ref(t.heap.Words(o, t.heap.ClassOf(o)))
}

// index makes the bitmap cover the objects that start in r below end.
func (t *regionTable) index(r regionID, end heap.Ref) {
	info := &t.info[r]
	if t.kinds[info.head].isLarge() {
		t.starts.mark(info.head.start())
		return
	}
	if info.indexed == 0 {
		t.starts.clearRegion(r)
	}
	info.indexed = uint16(t.markStarts(r.start()+heap.Ref(info.indexed), end) - r.start())
}

// markStarts marks o and the objects that follow it, as far as they start below end. It returns where the last one ends.
func (t *regionTable) markStarts(o, end heap.Ref) heap.Ref {
	for ; o < end; o = t.next(o) {
		t.starts.mark(o)
	}
	return o
}

// indexFilled adds objects that are new to an old region, at its top or in a hole.
func (t *regionTable) indexFilled(e extent) {
	if r := regionOf(e.start); e.large || e.end > r.start()+heap.Ref(t.info[r].indexed) {
		t.index(r, e.end)
	} else {
		t.markStarts(e.start, e.end)
	}
}

// objects yields the objects of r. The loop must stop at one whose header is bad.
func (t *regionTable) objects(r regionID) iter.Seq[heap.Ref] {
	return func(yield func(heap.Ref) bool) {
		o := r.start()
		if t.kinds[r] == old {
			o += heap.Ref(t.info[r].indexed)
		}
		for at := r.start(); at < o; at += blockWords {
			for starts := *t.starts.bits(at); starts != 0; starts &= starts - 1 {
				if !yield(at + heap.Ref(bits.TrailingZeros64(starts))) {
					return
				}
			}
		}
		for top := t.top(r); o < top; {
			if t.kinds[r] == eden && *headerOf(t.heap, o) == 0 {
				o++ // the rest of a buffer
				continue
			}
			if !yield(o) {
				return
			}
			o = t.next(o)
		}
	}
}
