// Streams: the accesses of a body that go through memory together, a constant distance apart.

package vector

import (
	"cmp"
	"slices"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

const (
	// maxInterleave is the longest stride, in elements, that shuffles are used for.
	maxInterleave = 8
	maxOffset     = 1 << 20
	maxStreams    = 16
)

// A stream has one pointer, that of its first access on the first trip.
type stream struct {
	key      streamKey
	start    int64 // the constant part of that access's index
	size     int   // of an element
	stride   int64 // in bytes
	accesses []*access
}

// A streamKey is all of an address but its constant.
type streamKey struct {
	base  *ssa.Value
	op    ssa.Op
	size  int
	alias ssa.Alias
	terms [6]term
}

type term struct {
	value  *ssa.Value
	factor int64
}

// An access is a cell, so many bytes from the pointer of its stream.
type access struct {
	*cell
	stream *stream
	offset int64
}

// extent returns the bytes that one trip touches, or that it writes.
func (s *stream) extent(written bool) (low, high int64, found bool) {
	for _, a := range s.accesses {
		if written && a.stored == nil {
			continue
		} else if !found {
			low, high, found = a.offset, a.offset, true
		}
		low, high = min(low, a.offset), max(high, a.offset+int64(s.size))
	}
	return low, high, found
}

func (s *stream) first() *ssa.Value { return s.accesses[0].load }
func (s *stream) isUnsafe() bool    { return s.key.op == ssa.UnsafeLoad }

// interleave returns the stride in elements.
func (s *stream) interleave() int { return int(s.stride) / s.size }

// window returns the start of the stride's worth of bytes that a lies in.
func (a *access) window() int64 {
	low, _, _ := a.stream.extent(false)
	return a.offset - (a.offset-low)%a.stream.stride
}

// readsAhead reports whether loading whole windows reads past the last element of a trip.
func (s *stream) readsAhead() bool {
	low, high, _ := s.extent(false)
	return s.interleave() > 1 && (high-low)%s.stride != 0
}

// split adds factor times v to terms, and returns the constant that is left over.
func (p *plan) split(v *ssa.Value, factor int64, terms *[]term, depth int) int64 {
	switch {
	case v.Op == ssa.Const:
		return factor * v.Int
	case depth == 0 || v.Op != ssa.Binary:
	case v.Operator == regcode.Add:
		return p.split(v.Args[0], factor, terms, depth-1) + p.split(v.Args[1], factor, terms, depth-1)
	case v.Operator == regcode.Sub:
		return p.split(v.Args[0], factor, terms, depth-1) + p.split(v.Args[1], -factor, terms, depth-1)
	case v.Operator == regcode.Mul && v.Args[1].Op == ssa.Const:
		return p.split(v.Args[0], factor*v.Args[1].Int, terms, depth-1)
	case v.Operator == regcode.Shl && v.Args[1].Op == ssa.Const:
		return p.split(v.Args[0], factor<<v.Args[1].Int, terms, depth-1)
	}
	*terms = append(*terms, term{v, factor})
	return 0
}

func (p *plan) findStreams() {
	for _, c := range p.cells {
		if p.isLoose(c.load) {
			p.admitLoose(c)
		} else {
			p.join(c)
		}
	}
	ascending, descending := false, false
	for _, s := range p.streams {
		ascending, descending = ascending || s.stride > 0, descending || s.stride < 0
		if s.stride != 0 {
			p.checkStride(s)
			p.checkDistances(s)
		}
		if s.isUnsafe() && slices.ContainsFunc(s.accesses, p.mayNotBeReached) {
			refuse(unchecked)
		}
	}
	if !ascending && !descending && len(p.loose) == 0 {
		refuse(noArrays)
	}
	p.backwards = !ascending && len(p.loose) == 0 && len(p.nests) == 0
}

// join puts c in a stream.
func (p *plan) join(c *cell) {
	load := c.load
	key, start, stride := streamKey{base: load.Args[0], op: load.Op, size: load.Access.Kind().Size(), alias: load.Alias}, load.Int, int64(0)
	unit := int64(1)
	if load.Op != ssa.Load {
		if load.Op == ssa.LoadElement {
			unit = int64(key.size)
		}
		var terms []term
		if start = p.split(load.Args[1], 1, &terms, 5); len(terms) > len(key.terms) {
			start, terms = 0, []term{{load.Args[1], 1}}
		}
		slices.SortFunc(terms, func(a, b term) int {
			return cmp.Or(cmp.Compare(a.value.ID, b.value.ID), cmp.Compare(a.factor, b.factor))
		})
		copy(key.terms[:], terms)
		stride = p.facts(load.Args[1]).stride * unit
	}
	i := slices.IndexFunc(p.streams, func(s *stream) bool {
		return s.key == key && stride != 0 && uint64(start-s.start+maxOffset) < 2*maxOffset
	})
	if i < 0 {
		if i, p.streams = len(p.streams), append(p.streams, &stream{key: key, start: start, size: key.size, stride: stride}); i == maxStreams {
			refuse(tooLarge)
		}
	}
	s := p.streams[i]
	p.accesses[load] = &access{c, s, (start - s.start) * unit}
	s.accesses = append(s.accesses, p.accesses[load])
}

// mayNotBeReached reports whether the first trip might not make an access, although the entry's tests pass.
func (p *plan) mayNotBeReached(a *access) bool {
	if a.stream.stride == 0 {
		return true // the entry would load it before it knows that there is a trip
	}
	return a.conditional || slices.ContainsFunc(a.scope.exits[:a.afterExits], func(t test) bool { return !p.isForEntry(t) })
}

func (p *plan) checkStride(s *stream) {
	n, size := s.interleave(), int64(s.size)
	if s.stride%size != 0 || slices.ContainsFunc(s.accesses, func(a *access) bool { return a.offset%size != 0 }) {
		refuse(sparse)
	}
	if p.leastLanes = max(p.leastLanes, masm.MinVectorBytes/s.size); n <= 1 {
		return
	}
	low, high, writes := s.extent(true)
	for at := low; writes && at < max(high, low+s.stride); at += size {
		if a := s.storeAt(at); a == nil || !a.when.IsNumber(1) || high-low != s.stride {
			refuse(gappedStore)
		}
	}
}

func (s *stream) storeAt(offset int64) *access {
	if i := slices.IndexFunc(s.accesses, func(a *access) bool { return a.offset == offset && a.stored != nil }); i >= 0 {
		return s.accesses[i]
	}
	return nil
}

// checkDistances bounds the lanes, since a stage loads for all of its trips before it stores for any.
// What is loaded one trip after it is stored becomes a variable.
func (p *plan) checkDistances(s *stream) {
	for _, store := range s.accesses {
		for _, other := range s.accesses {
			distance := store.offset - other.offset
			if store.stored == nil || other == store || distance%s.stride != 0 {
				continue
			}
			switch trips := int(distance / s.stride); {
			case other.stored != nil:
				p.maxLanes = min(p.maxLanes, max(trips, -trips))
			case trips == 1 && store.when.IsNumber(1) && store.stored != other.load && len(p.loose) == 0:
				p.addVariable(other.load, store.stored)
				clear(p.known)
			case trips > 0 || trips == 0 && other.afterStore:
				p.maxLanes, p.feedback = min(p.maxLanes, trips), min(cmp.Or(p.feedback, trips), trips)
			}
		}
	}
	if p.maxLanes < 2 {
		refuse(overlaps)
	}
}

// isContiguous reports whether the lanes of s lie in memory as they do in a register.
func (p *plan) isContiguous(s *stream) bool {
	return s.interleave() == 1 || s.interleave() == -1 && p.backwards
}
