// Rolling up. Where a trip does the same to each of several neighbours, as to the channels of a pixel or in a loop
// unrolled by hand, the elements can stay in the order of memory, and need no shuffles.

package vector

import (
	"slices"

	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// A rolling makes one value of those that the members of a trip's group compute, for one vector's worth of elements.
type rolling struct {
	*stage
	first  int // the number of that vector's first element, in this round
	rolled map[[maxInterleave]*ssa.Value]*ssa.Value
}

// storeRolled reports whether the values that go to a stream's window are alike enough to be stored so.
func (s *stage) storeRolled(stream *stream, window int64, members []*ssa.Value) bool {
	for chunk := range members {
		r := rolling{s, chunk * s.lanes, map[[maxInterleave]*ssa.Value]*ssa.Value{}}
		v := r.roll(members)
		if v == nil {
			return false
		}
		parts, shape := s.at(v, stream.size).parts, s.shape(laneOf(v, stream.size))
		for i, part := range parts {
			s.stores = append(s.stores, s.transfer(ssa.VectorStore, stream, window+int64(r.first*stream.size+i*shape.Bytes()), shape, part))
			s.results = append(s.results, result{part, float64(chunk*len(parts)+i+1) / float64(len(members)*len(parts))})
			s.uses[part]++
		}
	}
	return true
}

// roll returns nil if the members differ in more than their fixed operands.
func (r rolling) roll(members []*ssa.Value) (rolled *ssa.Value) {
	var key [maxInterleave]*ssa.Value
	copy(key[:], members)
	if known, is := r.rolled[key]; is {
		return known
	}
	defer func() { r.rolled[key] = rolled }()
	v := members[0]
	switch {
	case slices.ContainsFunc(members, func(other *ssa.Value) bool { return other.Kind != v.Kind || other.Kind == ssa.Ref }):
		return nil
	case r.allFixed(members):
		return r.inTurn(members)
	case slices.ContainsFunc(members, func(other *ssa.Value) bool {
		return r.isFixed(other) || r.bySelf[other] != nil || other.Op == ssa.Phi || keyOf(other, nil) != keyOf(v, nil)
	}):
		return nil
	case isLoad(v):
		return r.neighbours(members)
	}
	args := make([]*ssa.Value, len(v.Args))
	for i := range args {
		var operands []*ssa.Value
		for _, member := range members {
			operands = append(operands, member.Args[i])
		}
		if args[i] = r.roll(operands); args[i] == nil {
			return nil
		}
	}
	return r.body.make(recipe(v), args...)
}

// leaf returns a value that stands for lanes of its natural size.
func (r rolling) leaf(kind ssa.Kind, f facts, part func(int) *ssa.Value) *ssa.Value {
	v := r.NewValue(ssa.Value{Op: ssa.Phi, Kind: kind, Block: r.loop.Header})
	r.known[v], r.vectors[sized{v, f.natural}] = &f, r.fill(f.natural, part)
	return v
}

func (r rolling) neighbours(loads []*ssa.Value) *ssa.Value {
	first := r.accesses[loads[0]]
	for i, load := range loads {
		if a := r.accesses[load]; a == nil || a.stream != first.stream || a.stream.interleave() != len(loads) || a.offset != first.offset+int64(i*a.stream.size) {
			return nil
		}
	}
	size := first.stream.size
	shape := r.shape(laneOf(loads[0], size))
	return r.leaf(loads[0].Kind, *r.facts(loads[0]), func(part int) *ssa.Value {
		return r.transfer(ssa.VectorLoad, first.stream, first.offset+int64(r.first*size+part*shape.Bytes()), shape)
	})
}

// inTurn returns the value whose lanes have each of the fixed members in turn.
func (r rolling) inTurn(members []*ssa.Value) *ssa.Value {
	v := members[0]
	if !slices.ContainsFunc(members, func(other *ssa.Value) bool { return other != v }) {
		return v
	}
	f := facts{variance: varying, bounds: r.facts(v).bounds, natural: v.Kind.Size()}
	for _, other := range members {
		if f.bounds = union(f.bounds, r.facts(other).bounds); !ssa.IsFloat(v.Kind) {
			f.natural = sizeFor(f.bounds)
		}
	}
	shape := r.shape(laneOf(v, f.natural))
	return r.leaf(v.Kind, f, func(part int) *ssa.Value {
		all := r.at(v, f.natural).parts[0]
		for m, other := range members[1:] {
			mask := make([]byte, r.fullBytes())
			for i := range mask {
				if (r.first+part*shape.Lanes+i/f.natural)%len(members) == 1+m {
					mask[i] = 0xff
				}
			}
			all = r.op(masm.VBlend, shape, r.constant(mask), r.at(other, f.natural).parts[0], all)
		}
		return all
	})
}
