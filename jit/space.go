// The room in the code cache.

package jit

import (
	"cmp"
	"iter"
	"slices"

	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/mmap"
)

// An extent is a whole number of granules.
type extent struct{ start, end meta.Offset }

func extentAt(start meta.Offset, size int) extent {
	return extent{start, start + mmap.AlignUp(meta.Offset(size), meta.Granule)}
}

func (e extent) size() int { return int(e.end - e.start) }

func bySize(a, b extent) int { return cmp.Or(a.size()-b.size(), cmp.Compare(a.start, b.start)) }

// A space hands out the best fit. Code is only ever freed in bulk, so its holes are found anew each time, and need no merging.
type space struct {
	extent
	holes []extent // bySize
	used  int
}

func newSpace(whole extent) space { return space{extent: whole, holes: []extent{whole}} }

func (s *space) free() int { return s.size() - s.used }

// largest returns the size of the largest piece that take would find.
func (s *space) largest() int {
	if len(s.holes) == 0 {
		return 0
	}
	return s.holes[len(s.holes)-1].size()
}

// take cuts size bytes off one end of a hole. With an end each, the tiers keep their code together.
func (s *space) take(size int, fromTop bool) (taken extent, found bool) {
	taken = extentAt(0, size)
	i, _ := slices.BinarySearchFunc(s.holes, taken, bySize)
	if i == len(s.holes) {
		return extent{}, false
	}
	rest := s.holes[i]
	if fromTop {
		rest.end -= taken.end
		taken = extentAt(rest.end, size)
	} else {
		taken = extentAt(rest.start, size)
		rest.start = taken.end
	}
	if s.used += taken.size(); rest.size() == 0 {
		s.holes = slices.Delete(s.holes, i, i+1)
		return taken, true
	}
	j, _ := slices.BinarySearchFunc(s.holes[:i], rest, bySize)
	copy(s.holes[j+1:], s.holes[j:i])
	s.holes[j] = rest
	return taken, true
}

// keepOnly frees all but the given extents, which come in order of address.
func (s *space) keepOnly(kept iter.Seq[extent]) {
	s.holes, s.used = s.holes[:0], 0
	from := s.start
	gap := func(to meta.Offset) {
		if from < to {
			s.holes = append(s.holes, extent{from, to})
		}
	}
	for e := range kept {
		gap(e.start)
		from, s.used = e.end, s.used+e.size()
	}
	gap(s.end)
	slices.SortFunc(s.holes, bySize)
}
