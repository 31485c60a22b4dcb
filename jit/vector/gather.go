// What a stage does lane by lane: the loads that are in no stream, and the tests that they rely on.

package vector

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// maxGathered bounds the lanes that are loaded one at a time, each of which may want a register for its address.
const maxGathered = 8

// isLoose reports whether the entry cannot tell where a load will be on each trip.
func (p *plan) isLoose(load *ssa.Value) bool {
	if p.allFixed(load.Args) {
		return false
	} else if !p.isFixed(load.Args[0]) || load.Kind == ssa.Ref {
		return true
	}
	index := p.facts(load.Args[1])
	stride := index.stride
	if load.Op == ssa.UnsafeLoad {
		stride /= int64(load.Access.Kind().Size())
	}
	return index.variance != linear || index.nested || stride == 0 || stride < -1 || stride > maxInterleave
}

// isInRow reports whether the lanes of a loose load are next to each other.
func (p *plan) isInRow(load *ssa.Value) bool {
	return load.Op == ssa.LoadElement && load.Kind != ssa.Ref && p.facts(load.Args[0]).variance <= uniform &&
		p.facts(load.Args[1]).variance == linear && p.facts(load.Args[1]).stride == 1
}

func (p *plan) isUniform(values []*ssa.Value) bool {
	return !slices.ContainsFunc(values, func(v *ssa.Value) bool { return p.facts(v).variance > uniform })
}

// isGathered reports whether v is loaded, or is found from an object, for each lane on its own.
func (p *plan) isGathered(v *ssa.Value) bool {
	if isLoad(v) {
		return p.isLoose(v) && !p.isInRow(v) && !p.isUniform(v.Args)
	}
	return v.Op >= ssa.AddressOf && v.Op <= ssa.RootAt && !p.isUniform(v.Args)
}

// admitLoose adds the tests that no store of the body goes to the array of a loose load.
func (p *plan) admitLoose(c *cell) {
	base, why := c.load.Args[0], scattered
	if !p.isFixed(base) && c.load.Op == ssa.Load {
		why = objects
	} else if p.isFixed(base) && p.facts(c.load.Args[1]).variance == linear {
		why = sparse
	}
	if c.stored != nil || c.load.Op == ssa.UnsafeLoad || slices.ContainsFunc(c.load.Args, func(v *ssa.Value) bool { return !p.facts(v).byLane }) {
		refuse(why)
	}
	if p.loose = append(p.loose, c); p.isGathered(c.load) {
		p.whyGathered, p.maxLanes = why, min(p.maxLanes, maxGathered)
	} else if p.isInRow(c.load) {
		p.leastLanes = max(p.leastLanes, masm.MinVectorBytes/c.load.Access.Kind().Size())
	}
	in := p.root
	if p.facts(base).nested {
		in = c.scope
	}
	for _, other := range p.cells {
		if other.stored != nil && (other.load.Alias == c.load.Alias || other.load.Op == ssa.UnsafeLoad) {
			if other.load.Args[0] == base || other.load.Op == ssa.UnsafeLoad && !other.load.Is(ssa.InHeap) && c.load.Op == ssa.Load {
				refuse(overlaps)
			}
			in.exits = append(in.exits, test{cond: regcode.Ne, a: base, b: other.load.Args[0], when: p.number(1)})
		}
	}
}

// inLane returns what v is in one of the trips of this round.
func (s *stage) inLane(v *ssa.Value, lane int) *ssa.Value {
	f := s.facts(v)
	switch f.variance {
	case fixed:
		return s.scalar(v)
	case uniform:
		lane = 0
	}
	if known := s.byLane[sized{v, lane}]; known != nil {
		return known
	}
	var made *ssa.Value
	switch x := s.bySelf[v]; {
	case f.variance == linear && lane > 0 && v.Kind == ssa.Int, s.inner[v] != nil:
		first := s.inLane(v, 0)
		made = s.hoisted(func() *ssa.Value { return s.BinaryK(regcode.Add, first, int64(lane)*f.stride) }, first)
	case x != nil:
		made = s.hoisted(func() *ssa.Value { return s.stepped(v, s.scalar(x.step), s.BinaryK(regcode.Add, s.trip, int64(lane))) }, s.trip)
	default:
		args := s.argsInLane(v, lane)
		if made = s.NewValue(recipe(v), args...); isLoad(v) {
			s.floors[made] = s.checkLoad(v, args, 0)
		} else if v.Divides() {
			s.stayIf(regcode.Ne, args[1], s.Const(v.Kind, 0))
			s.floors[made] = len(s.ahead)
		}
		made.Place = v.Place
		s.place(made)
	}
	s.byLane[sized{v, lane}] = made
	return made
}

func (s *stage) argsInLane(v *ssa.Value, lane int) (args []*ssa.Value) {
	for _, arg := range v.Args {
		args = append(args, s.inLane(arg, lane))
	}
	return args
}

// checkLoad makes sure of a load, and of so many more elements, unless the tests so far have. It returns the depth that it belongs at.
func (s *stage) checkLoad(load *ssa.Value, args []*ssa.Value, more int) int {
	switch c := s.byLoad[load]; {
	case !c.sometimes || s.accesses[load] != nil: // the entry keeps a stream inside its array
		return min(c.scope.depth, len(s.ahead))
	case load.Op == ssa.Load:
		s.stayIf(regcode.Ne, args[0], s.Const(ssa.Ref, 0))
	default:
		length := s.hoisted(func() *ssa.Value { return s.length(args[0]) }, args[0])
		if s.stayIf(masm.Below, args[1], length); more > 0 {
			s.stayIf(masm.Below, s.BinaryK(regcode.Add, args[1], int64(more)), length)
		}
	}
	return len(s.ahead)
}

func (s *stage) addressOf(object *ssa.Value) *ssa.Value {
	return s.hoisted(func() *ssa.Value { return s.Emit(ssa.Value{Op: ssa.AddressOf, Kind: ssa.Address}, object) }, object)
}

// loadFrom returns a vector load at where a loose load is in a lane, and so many bytes on.
func (s *stage) loadFrom(load *ssa.Value, lane, lanes int) func(shape masm.Shape, offset int) *ssa.Value {
	args, like := s.argsInLane(load, lane), ssa.Value{Op: ssa.VectorLoad, Access: load.Access, Int: load.Int}
	floor := s.checkLoad(load, args, lanes-1)
	address, index := s.addressOf(args[0]), s.number(0)
	if load.Op == ssa.LoadElement {
		index, like.Int = args[1], heap.ElementsOffset
	}
	return func(shape masm.Shape, offset int) *ssa.Value {
		moved := like
		moved.Int += int64(offset)
		made := s.make(moved, shape, address, index)
		s.floors[made] = floor
		return made
	}
}

// gather returns a value that is loose, or is found from objects, in lanes of a size.
func (s *stage) gather(v *ssa.Value, size int) vec {
	shape, one := s.shape(laneOf(v, size)), masm.Shape{Lane: laneOf(v, size), Lanes: 1}
	switch {
	case isLoad(v) && s.isInRow(v):
		at := s.loadFrom(v, 0, s.lanes)
		return s.fill(size, func(part int) *ssa.Value { return at(shape, part*shape.Bytes()) })
	case s.isUniform(v.Args):
		return s.repeat(size, s.broadcast(shape.Lane, s.loadFrom(v, 0, 1)(one, 0)))
	}
	return s.fill(size, func(part int) *ssa.Value {
		return s.joinAll(shape, one, part*shape.Lanes, func(lane int) *ssa.Value {
			if isLoad(v) && v.Access.Kind() == v.Kind {
				return s.loadFrom(v, lane, 1)(one, 0)
			}
			return s.make(ssa.Value{Op: ssa.Broadcast}, one, s.inLane(v, lane))
		})
	})
}

// keepFromWrapping leaves the stage if a linear int wraps between its first lane and its last.
func (s *stage) keepFromWrapping(v *ssa.Value) {
	if span := s.facts(v).stride * int64(s.lanes-1); span > 0 {
		s.stayIf(regcode.Le, s.inLane(v, 0), s.number(signedBounds(4).High-span))
	} else if span < 0 {
		s.stayIf(regcode.Ge, s.inLane(v, 0), s.number(signedBounds(4).Low-span))
	}
}

// check leaves the stage unless t holds in every lane. A check of an access is made whether or not its trip gets that far.
func (s *stage) check(t test) {
	if t.nest != nil {
		s.emitNest(t.nest)
		return
	}
	a, b := s.facts(t.a), s.facts(t.b)
	inLanes := func(lanes ...int) {
		for _, lane := range lanes {
			s.stayIf(t.cond, s.inLane(t.a, lane), s.inLane(t.b, lane))
		}
	}
	switch isScalar := a.byLane && b.byLane && !ssa.IsFloat(t.a.Kind) && (t.when.IsNumber(1) || t.cond == masm.Below || t.a.Kind == ssa.Ref); {
	case isScalar && a.variance <= uniform && b.variance <= uniform:
		inLanes(0)
	case isScalar && t.cond == masm.Below && a.variance == linear && b.variance <= uniform && b.bounds.Low >= 0:
		inLanes(0, s.lanes-1)
	case isScalar && a.variance <= linear && b.variance <= linear && t.a.Kind == ssa.Int && t.cond >= regcode.Lt && t.cond <= regcode.Le:
		s.keepFromWrapping(t.a)
		s.keepFromWrapping(t.b)
		inLanes(0, s.lanes-1)
	case isScalar && (s.whyGathered != "" || t.a.Kind == ssa.Ref): // another thread could change an index between two loads of it
		for lane := range s.lanes {
			inLanes(lane)
		}
	default:
		if fails := s.fails(t); !fails.IsNumber(0) {
			s.stayIf(regcode.Eq, s.anyOf(s.plain(s.maskOf(fails))), s.long(0))
		}
	}
}
