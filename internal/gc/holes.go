// Sweeping: the gaps between the live objects of old regions go on free lists, and promotion fills them.

package gc

import (
	"math/bits"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/mmap"
)

// A smaller gap is not worth a cache miss. It stays unused until a neighbour dies.
const minHoleWords = 16

// A hole is the first word of a gap.
type hole struct {
	next  heap.Ref
	words uint32
}

// freeLists has a list of holes for each power of two.
type freeLists struct {
	base  meta.Base
	heads [regionShift + 1]heap.Ref
}

func (f *freeLists) hole(at heap.Ref) *hole { return mmap.At[hole](address(f.base, at)) }

// sweep adds the holes of an old region that has not been filled since marking.
func (f *freeLists) sweep(t *regionTable, r regionID) {
	last := heap.Null
	addBefore := func(end heap.Ref) {
		start := r.start()
		if last != heap.Null && end-last >= minHoleWords { // or else its size does not matter
			start = t.next(last)
		} else if last != heap.Null {
			return
		}
		if words := uint32(end - start); words >= minHoleWords {
			t.poison(start, end)
			head := &f.heads[bits.Len32(words)]
			*f.hole(start), *head = hole{*head, words}, start
		}
	}
	for o := range t.objects(r) {
		addBefore(o)
		last = o
	}
	addBefore(t.top(r))
}

// refill moves a on to a hole with room for words. It takes one of the largest, since
// objects are packed into it as tightly as into any, and the next refill comes later.
func (f *freeLists) refill(a *area, words int) bool {
	for i := len(f.heads) - 1; i >= 0; i-- {
		start := f.heads[i]
		if start == heap.Null {
			continue
		}
		room := int(f.hole(start).words) - (copyWords - 1) // copying overshoots
		if room < words {
			return false
		}
		f.heads[i], *a = f.hole(start).next, area{top: start, recorded: start, end: start + heap.Ref(room)}
		return true
	}
	return false
}
