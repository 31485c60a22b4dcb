// Filters: out[n++] = value, on some trips. Vectors find which trips those are, and a scalar loop then visits only them.

package vector

import (
	"math"
	"math/bits"
	"slices"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// findFilters takes their stores out of the cells, and their range checks out of the tests.
func (p *plan) findFilters() {
	p.cells = slices.DeleteFunc(p.cells, func(c *cell) bool {
		if c.stored == nil || c.load.Op != ssa.LoadElement || !p.isFixed(c.load.Args[0]) || len(p.nests) > 0 {
			return false
		}
		x := p.bySelf[c.load.Args[1]]
		if x == nil || x.isSteady() || x.output != nil || !p.findPolynomial(x) || x.role != reducing || x.terms[0] != c.when {
			return false
		}
		for i, t := range p.root.exits {
			if t.cond == masm.Below && t.a == x.self && t.b.Op == ssa.Length && t.b.Args[0] == c.load.Args[0] {
				p.root.exits[i].a, p.root.exits[i].b = p.number(0), p.number(1)
			}
		}
		x.role, x.output, p.filters = filtering, c, append(p.filters, x)
		p.maxLanes = min(p.maxLanes, p.asm.VectorBytes())
		return true
	})
}

// checkFilter refuses unless nothing else looks at the count or the output, and scalar code can compute the value.
func (p *plan) checkFilter(x *variable) {
	value := x.output.stored
	if p.isRead(x) || p.reads(x, nil, value) || len(p.loose) > 0 {
		refuse(carries)
	}
	if a := p.accesses[value]; !p.facts(value).byLane && (a == nil || a.stored != nil || value.Op != ssa.LoadElement || p.bySelf[value] != nil) {
		refuse(filtersFloats)
	}
}

// keepRoom has the stages stop before the output could be full. An input that is the same array must stay ahead of it.
func (e *emitter) keepRoom(x *variable) {
	load := x.output.load
	array, count := e.scalar(load.Args[0]), e.scalar(x.self)
	e.require(regcode.Ge, count, e.Const(ssa.Int, 0))
	e.limit(e.minus(e.As(ssa.Long, e.length(array)), e.As(ssa.Long, count), -1), 1)
	for _, other := range e.filters {
		if other != x && other.output.load.Alias == load.Alias {
			e.require(regcode.Ne, array, e.scalar(other.output.load.Args[0]))
		}
	}
	for _, s := range e.streams {
		low, _, _ := s.extent(false)
		switch _, _, writes := s.extent(true); {
		case s.key.alias != load.Alias && !s.isUnsafe():
		case writes || s.stride <= 0 || s.isUnsafe() || len(e.filters) > 1:
			e.require(regcode.Ne, array, e.scalar(s.key.base))
		default:
			lead := e.minus(e.As(ssa.Long, e.scalar(s.first().Args[1])), e.As(ssa.Long, count), low/int64(s.size))
			if slices.ContainsFunc(s.accesses, func(a *access) bool { return a.afterStore }) {
				lead = e.BinaryK(regcode.Add, lead, -1)
			}
			e.require(regcode.Ge, e.Pick(regcode.Eq, array, e.scalar(s.key.base), lead, e.long(0)), e.long(0))
		}
	}
}

// chosenTrips returns a bit for each trip of the round that stores to a filter's output.
func (s *stage) chosenTrips(x *variable) *ssa.Value {
	found := s.anyOf(s.resize(s.plain(s.maskOf(x.output.when)), classfile.Byte.Size(), maskBounds))
	return s.BinaryK(regcode.And, found, int64(math.MaxUint64/uint64(1<<s.asm.BitsPerMaskByte()-1)))
}

// filter emits the loop over the chosen trips. It stores, so no test may follow.
func (s *stage) filter(x *variable, chosen *ssa.Value) {
	c, outside, ends, trip := x.output, s.snapshot(), len(s.ends), s.trip
	rounds := 1 + s.shareOf(c)*float64(s.lanes)
	header, total := s.NewBlock(s.Block.Frequency*rounds), s.NewPhi(s.header, ssa.Int, s.initial(x), nil)
	left, count := s.NewPhi(header, ssa.Long, chosen, nil), s.NewPhi(header, ssa.Int, total, nil)
	s.jump(s.Block, header)
	s.ahead, s.Block, s.levels[header] = append(s.ahead, s.Block), header, level{2, rounds}
	after := s.fork(regcode.Ne, left, s.long(0), 1/rounds)

	lane := s.Emit(ssa.Value{Op: ssa.Unary, Kind: ssa.Int, Operator: regcode.TrailingZeros}, left)
	lane = s.BinaryK(regcode.Shr, lane, int64(bits.TrailingZeros(uint(s.asm.BitsPerMaskByte()))))
	s.trip = s.Binary(regcode.Add, trip, s.As(ssa.Long, lane))
	clear(s.byLane)
	if array := s.scalar(c.load.Args[0]); ssa.IsFloat(c.stored.Kind) {
		one := masm.Shape{Lane: c.stored.Kind, Lanes: 1}
		store := ssa.Value{Op: ssa.VectorStore, Kind: ssa.Void, Access: c.load.Access, Int: heap.ElementsOffset}
		s.place(s.make(store, one, s.addressOf(array), count, s.loadFrom(c.stored, 0, 1)(one, 0)))
	} else {
		s.Emit(storeTo(c.load), array, count, s.inLane(c.stored, 0))
	}
	if len(s.ends) != ends {
		refuse(noInstruction("division"))
	}
	left.Args[1], count.Args[1] = s.Binary(regcode.And, left, s.BinaryK(regcode.Add, left, -1)), s.BinaryK(regcode.Add, count, 1)
	s.jump(s.Block, header)
	s.ahead, s.memo, s.trip, s.Block, s.levels[after], total.Args[1] = s.ahead[:1], outside, trip, after, level{1, 1}, count
	s.finishers[x] = func() *ssa.Value { return total }
}
