// The entry: scalar code that works out how many trips the stages may make, and how many of them at a time.

package vector

import (
	"math"
	"math/bits"
	"slices"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

const (
	// stripTrips bounds the trips between two polls. So many shorts also sum to no more than an int holds.
	stripTrips = 1 << 15
	// A long that moves must be this near zero, so that no margin overflows.
	tameLong = 1 << 60
	// minPageSize is the least unit in which memory is mapped.
	minPageSize = 4096
)

// scalar returns what v is on the first trip. Only what is fixed or linear, and variables, have an answer.
func (e *emitter) scalar(v *ssa.Value) *ssa.Value {
	if !e.isInner(v) {
		return v
	} else if known := e.scalars[v]; known != nil {
		return known
	}
	args := make([]*ssa.Value, len(v.Args))
	for i, arg := range v.Args {
		args[i] = e.scalar(arg)
	}
	switch { // the loop might not have got this far
	case v.Op == ssa.Load:
		e.require(regcode.Ne, args[0], e.Const(ssa.Ref, 0))
	case v.Op == ssa.LoadElement:
		e.require(masm.Below, args[1], e.length(args[0]))
	case v.Op == ssa.UnsafeLoad:
		refuse(overlaps)
	case v.Divides():
		e.require(regcode.Ne, args[1], e.Const(v.Kind, 0))
	}
	e.scalars[v] = e.Emit(recipe(v), args...)
	return e.scalars[v]
}

func (e *emitter) length(array *ssa.Value) *ssa.Value {
	return e.Emit(ssa.Value{Op: ssa.Length, Kind: ssa.Int}, array)
}

func (e *emitter) long(n int64) *ssa.Value { return e.Const(ssa.Long, n) }

func (e *emitter) minus(a, b *ssa.Value, k int64) *ssa.Value {
	return e.BinaryK(regcode.Add, e.Binary(regcode.Sub, a, b), k)
}

// tripsWithin returns for how many trips a margin, of which each takes rate, is not negative. None is zero or less.
func (e *emitter) tripsWithin(margin *ssa.Value, rate int64) *ssa.Value {
	switch {
	case rate <= 0:
		return e.Pick(regcode.Lt, margin, e.long(0), e.long(0), e.long(stripTrips))
	case rate&(rate-1) == 0:
		return e.BinaryK(regcode.Shr, e.BinaryK(regcode.Add, margin, rate), int64(bits.TrailingZeros64(uint64(rate))))
	}
	return e.BinaryK(regcode.Div, e.BinaryK(regcode.Add, margin, rate), rate)
}

// limit has the stages stop before a margin turns negative.
func (e *emitter) limit(margin *ssa.Value, rate int64) {
	if rate <= 0 {
		e.require(regcode.Ge, margin, e.long(0))
	} else {
		e.count = e.Binary(regcode.Min, e.count, e.tripsWithin(margin, rate))
	}
}

// keepWithin has them stop before v, which moves by stride, leaves bounds.
func (e *emitter) keepWithin(v *ssa.Value, stride int64, bounds ssa.Bounds) {
	if stride > 0 {
		e.limit(e.Binary(regcode.Sub, e.long(bounds.High), v), stride)
	} else if stride < 0 {
		e.limit(e.BinaryK(regcode.Sub, v, bounds.Low), -stride)
	}
}

func (e *emitter) requireWithin(v *ssa.Value, bounds ssa.Bounds) {
	if !v.Bounds().Within(bounds) {
		e.require(masm.BelowOrEqual, e.BinaryK(regcode.Sub, v, bounds.Low), e.Const(v.Kind, bounds.High-bounds.Low))
	}
}

// side returns an operand of a comparison as a tame long. Unless the comparison stops it, it must not wrap.
func (e *emitter) side(v *ssa.Value, stopped bool) *ssa.Value {
	first, stride := e.As(ssa.Long, e.scalar(v)), e.facts(v).stride
	switch {
	case v.Kind == ssa.Long && stride == 0 && !first.Bounds().Within(ssa.Bounds{Low: -tameLong, High: tameLong}):
		return e.BinaryK(regcode.Max, e.BinaryK(regcode.Min, first, 2*tameLong), -2*tameLong)
	case v.Kind == ssa.Long:
		e.requireWithin(first, ssa.Bounds{Low: -tameLong, High: tameLong})
	case !stopped:
		e.keepWithin(first, stride, ssa.BoundsOf(ssa.Int))
	}
	return first
}

// pass has the stages make only trips on which t holds.
func (e *emitter) pass(t test) {
	a, b := e.facts(t.a).stride, e.facts(t.b).stride
	switch {
	case a == 0 && b == 0:
		e.require(t.cond, e.scalar(t.a), e.scalar(t.b))
	case t.cond == masm.Below && a > 0 && b == 0: // it cannot wrap, so it stays above zero
		e.require(regcode.Ge, e.scalar(t.a), e.Const(t.a.Kind, 0))
		e.pass(test{cond: regcode.Lt, a: t.a, b: t.b})
	case t.cond == masm.Below:
		e.pass(test{cond: regcode.Le, a: e.Const(t.a.Kind, 0), b: t.a})
		e.pass(test{cond: regcode.Lt, a: t.a, b: t.b})
	case t.cond == regcode.Gt || t.cond == regcode.Ge || t.cond == regcode.Ne && a < b:
		e.pass(test{cond: ssa.Mirror(t.cond), a: t.b, b: t.a})
	case t.cond == regcode.Ne: // once past, it holds until one wraps
		gap := e.minus(e.side(t.b, false), e.side(t.a, false), 0)
		e.limit(e.Pick(regcode.Lt, gap, e.long(0), e.long(stripTrips*(a-b)), e.BinaryK(regcode.Add, gap, -1)), a-b)
	default:
		gap := int64(-1)
		if t.cond == regcode.Le {
			gap = 0
		}
		closing := a >= 0 && b <= 0
		e.limit(e.minus(e.side(t.b, closing), e.side(t.a, closing), gap), a-b)
	}
}

func (e *emitter) emitEntry() {
	e.count, e.reach = e.long(stripTrips), e.long(stripTrips)
	for _, t := range e.tests {
		e.pass(t)
	}
	least := e.long(int64(e.stages[len(e.stages)-1]))
	e.require(regcode.Ge, e.count, least)
	early := e.count
	for _, v := range e.scratch.Block.Values {
		if e.isFixed(v) {
			e.scalar(v)
		} else if widens := v.Kind == ssa.Long && (v.Op == ssa.Convert || v.Op == ssa.ZeroExtend); widens && e.facts(v).variance == linear && !e.facts(v).nested {
			e.keepWithin(e.scalar(v), e.facts(v).stride, v.Bounds())
		}
	}
	for _, x := range e.variables {
		first := e.scalar(x.self)
		if x.role == assigned {
			e.scalar(x.operand)
		}
		if bounds, assumed := e.narrow[x.self]; assumed {
			e.requireWithin(first, bounds)
		}
	}
	for _, t := range e.starts {
		e.require(t.cond, e.scalar(t.a), e.scalar(t.b))
	}
	for _, s := range e.streams {
		e.pointers[s] = e.pointer(s)
		e.keepInside(s)
	}
	e.keepAllApart()
	for _, x := range e.filters {
		e.keepRoom(x)
	}
	if slices.ContainsFunc(e.streams, (*stream).readsAhead) {
		e.count = e.BinaryK(regcode.Add, e.count, -1)
	}
	if e.count != early {
		e.require(regcode.Ge, e.count, least)
	}
}

func (e *emitter) pointer(s *stream) *ssa.Value {
	load := s.first()
	offset, flags := e.long(load.Int), ssa.InHeap
	switch load.Op {
	case ssa.LoadElement:
		offset = e.BinaryK(regcode.Add, e.BinaryK(regcode.Mul, e.As(ssa.Long, e.scalar(load.Args[1])), int64(s.size)), heap.ElementsOffset)
	case ssa.UnsafeLoad:
		offset, flags = e.scalar(load.Args[1]), load.Flags
	}
	return e.Emit(ssa.Value{Op: ssa.Pointer, Kind: ssa.Long, Flags: flags}, e.scalar(load.Args[0]), offset)
}

// keepInside bounds a stream that the stages read further than the loop might: to its array, or else to one page.
func (e *emitter) keepInside(s *stream) {
	if s.stride == 0 || !e.mayLeave() && !slices.ContainsFunc(s.accesses, func(a *access) bool { return a.conditional }) {
		return
	}
	low, high, _ := s.extent(false)
	var before, after *ssa.Value // how many bytes there are on either side of the first trip's
	if s.isUnsafe() {
		before = e.BinaryK(regcode.And, e.BinaryK(regcode.Add, e.pointers[s], low), minPageSize-1)
		after = e.minus(e.long(minPageSize), before, low-high)
	} else {
		index, length, size := e.As(ssa.Long, e.scalar(s.first().Args[1])), e.As(ssa.Long, e.length(e.scalar(s.key.base))), int64(s.size)
		before, after = e.BinaryK(regcode.Add, index, low/size), e.minus(length, index, -high/size)
		e.limit(before, -s.stride/size)
		e.limit(after, s.stride/size)
		return
	}
	e.limit(before, -s.stride)
	e.limit(after, s.stride)
}

// keepAllApart measures the distance between streams in two objects only if those turn out to be one.
func (e *emitter) keepAllApart() {
	var doubtful [][2]*stream
	var aliased []way
	for i, s := range e.streams {
		for _, t := range e.streams[:i] {
			a, b := e.scalar(s.first().Args[0]), e.scalar(t.first().Args[0])
			switch differ, decided := ssa.Decide(regcode.Ne, a, b); {
			case !mayConflict(s, t):
			case s.isUnsafe() || t.isUnsafe() || decided && !differ:
				e.keepApart(s, t)
			case !decided:
				doubtful = append(doubtful, [2]*stream{s, t})
			}
		}
	}
	for _, pair := range doubtful {
		aliased = append(aliased, way{from: e.branch(regcode.Ne, e.scalar(pair[0].first().Args[0]), e.scalar(pair[1].first().Args[0]), unlikely)})
	}
	if aliased == nil {
		return
	}
	distinct := way{e.Block, []*ssa.Value{e.count, e.reach}}
	e.merge(aliased...)
	for _, pair := range doubtful {
		e.keepApart(pair[0], pair[1])
	}
	limits := e.merge(distinct, way{e.Block, []*ssa.Value{e.count, e.reach}})
	e.count, e.reach = limits[0], limits[1]
}

// mayConflict reports whether one of two streams may write what the other accesses.
func mayConflict(s, t *stream) bool {
	_, _, writesS := s.extent(true)
	_, _, writesT := t.extent(true)
	return (writesS || writesT) && (s.key.alias == t.key.alias || s.isUnsafe() || t.isUnsafe())
}

// keepApart sees to it that no trip's access to one stream must follow the store of another trip of the same stage.
func (e *emitter) keepApart(s, t *stream) {
	_, _, writesS := s.extent(true)
	_, _, writesT := t.extent(true)
	if !writesS {
		s, t = t, s
	}
	both := writesS && writesT
	sLow, sHigh, _ := s.extent(!both)
	tLow, tHigh, _ := t.extent(false)
	ahead := e.minus(e.pointers[s], e.pointers[t], sLow-tHigh)  // the gap if s lies above t
	behind := e.minus(e.pointers[t], e.pointers[s], tLow-sHigh) // and if it lies below
	if s.stride != t.stride || s.stride == 0 {
		apart := e.Binary(regcode.Max, e.tripsWithin(ahead, max(t.stride, 0)-min(s.stride, 0)), e.tripsWithin(behind, max(s.stride, 0)-min(t.stride, 0)))
		e.count = e.Binary(regcode.Min, e.count, apart)
		return
	}
	speed := s.stride
	if speed < 0 {
		speed, ahead, behind = -speed, behind, ahead
	}
	// A store that follows the loads never harms a later trip, and harms its own only if it comes first.
	slack := -speed
	if slices.ContainsFunc(t.accesses, func(a *access) bool { return a.afterStore }) {
		slack = 0
	}
	reach := e.Pick(regcode.Ge, behind, e.long(slack), e.long(math.MaxInt32), e.tripsWithin(ahead, speed))
	if both {
		reach = e.tripsWithin(e.Binary(regcode.Max, ahead, behind), speed)
	}
	e.reach = e.Binary(regcode.Min, e.reach, reach)
}
