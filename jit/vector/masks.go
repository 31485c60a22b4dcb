// Conditions as masks.

package vector

import (
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// A mask may be inverted, which costs nothing until its bits are needed as they are.
type mask struct {
	vec
	inverted bool
}

var maskBounds = ssa.Bounds{Low: -1}

func (m mask) not() mask { return mask{m.vec, !m.inverted} }

func (s *stage) plain(m mask) vec {
	if m.inverted {
		return s.eachK(masm.VXor, integerLane(m.size), m.vec, -1)
	}
	return m.vec
}

func (s *stage) and(a, b mask) mask {
	size := min(a.size, b.size)
	x, y, lane := s.resize(a.vec, size, maskBounds), s.resize(b.vec, size, maskBounds), integerLane(size)
	switch {
	case a.inverted && b.inverted:
		return mask{s.each(masm.VOr, lane, x, y), true}
	case a.inverted:
		return mask{vec: s.each(masm.VAndNot, lane, y, x)}
	case b.inverted:
		return mask{vec: s.each(masm.VAndNot, lane, x, y)}
	}
	return mask{vec: s.each(masm.VAnd, lane, x, y)}
}

func (s *stage) or(a, b mask) mask { return s.and(a.not(), b.not()).not() }

func (s *stage) blend(m mask, lane ssa.Kind, then, otherwise vec) vec {
	if m.inverted {
		then, otherwise = otherwise, then
	}
	return s.each(masm.VBlend, lane, s.resize(m.vec, lane.Size(), maskBounds), then, otherwise)
}

// isPredicate reports whether v chooses between 0 and 1, so that it has a mask without being computed.
func (p *plan) isPredicate(v *ssa.Value) bool {
	return v.Op == ssa.Select && p.facts(v).variance > uniform && p.facts(v).bounds == ssa.Bounds{High: 1} && v.Kind == ssa.Int
}

// maskOf returns the lanes in which v is not zero.
func (s *stage) maskOf(v *ssa.Value) mask { return s.compare(regcode.Eq, v, s.number(0)).not() }

func (s *stage) predicate(v *ssa.Value) mask {
	holds, then, otherwise := s.compare(v.Cond, v.Args[0], v.Args[1]), v.Args[2], v.Args[3]
	if then.Op == ssa.Const {
		holds, then, otherwise = holds.not(), otherwise, then
	}
	switch {
	case then.IsNumber(1):
		return holds
	case then.IsNumber(0):
		return holds.not()
	case otherwise.IsNumber(0):
		return s.and(holds, s.maskOf(then))
	case otherwise.IsNumber(1):
		return s.or(holds.not(), s.maskOf(then))
	}
	return s.or(s.and(holds, s.maskOf(then)), s.and(holds.not(), s.maskOf(otherwise)))
}

// comparedSize returns that of the lanes of a comparison. A fixed operand is clamped to those of the other.
func (p *plan) comparedSize(cond masm.Cond, a, b *ssa.Value) int {
	x, y := p.facts(a), p.facts(b)
	switch {
	case x.variance <= uniform && y.variance <= uniform && !ssa.IsFloat(a.Kind):
		return 0
	case ssa.IsFloat(a.Kind) || cond >= masm.Below && min(x.bounds.Low, y.bounds.Low) < 0:
		return a.Kind.Size()
	case y.variance <= uniform:
		return x.natural
	case x.variance <= uniform:
		return y.natural
	}
	return p.commonSize(a, b)
}

func (s *stage) compare(cond masm.Cond, a, b *ssa.Value) mask {
	key := valueKey{how: uint8(cond), args: [4]*ssa.Value{a, b}}
	if known, is := s.masks[key]; is {
		return known
	}
	var m mask
	switch size := s.comparedSize(cond, a, b); {
	case size == 0:
		m.vec = s.fixedMask(1, cond, s.inLane(a, 0), s.inLane(b, 0))
	case a.Kind == ssa.Ref:
		refuse(objects)
	case ssa.IsFloat(a.Kind):
		if cond == regcode.Lt || cond == regcode.Le {
			a, b, cond = b, a, ssa.Mirror(cond)
		}
		op := [...]masm.VectorOp{regcode.Eq: masm.VIsEqual, regcode.Gt: masm.VIsGreater, regcode.Ge: masm.VIsAtLeast}[cond]
		m.vec = s.each(op, a.Kind, s.whole(a), s.whole(b))
	case cond == regcode.Eq && b.IsNumber(0) && s.isPredicate(a):
		m = s.predicate(a).not()
	case s.facts(a).variance <= uniform:
		m = s.compare(ssa.Mirror(cond), b, a)
	default:
		m = s.compareIntegers(cond, a, b, size)
	}
	s.masks[key] = m
	return m
}

func (s *stage) fixedMask(size int, cond masm.Cond, a, b *ssa.Value) vec {
	return s.repeat(size, s.broadcast(integerLane(size), s.hoisted(func() *ssa.Value { return s.Pick(cond, a, b, s.long(-1), s.long(0)) }, a, b)))
}

// compareIntegers takes Eq, Lt, Gt, Below or Above.
func (s *stage) compareIntegers(cond masm.Cond, a, b *ssa.Value, size int) mask {
	lane, bounds := integerLane(size), union(s.facts(a).bounds, s.facts(b).bounds)
	if sizeFor(bounds) <= size {
		unsigned := cond >= masm.Below || !bounds.Within(signedBounds(size))
		return s.compareLanes(cond, unsigned, lane, s.at(a, size), s.at(b, size))
	}
	if cond >= masm.Below { // neither is negative
		cond = [...]masm.Cond{regcode.Lt, 2: regcode.Gt}[cond-masm.Below]
	}
	bounds = s.facts(a).bounds
	k := s.inLane(b, 0)
	clamped := s.hoisted(func() *ssa.Value { return s.BinaryK(regcode.Min, s.BinaryK(regcode.Max, k, bounds.Low), bounds.High) }, k)
	m := s.compareLanes(cond, !bounds.Within(signedBounds(size)), lane, s.at(a, size), s.repeat(size, s.broadcast(lane, clamped)))
	if cond == regcode.Eq {
		return s.and(m, mask{vec: s.fixedMask(size, cond, clamped, k)})
	}
	return s.or(m, mask{vec: s.fixedMask(size, cond, clamped, k)})
}

func (s *stage) compareLanes(cond masm.Cond, unsigned bool, lane ssa.Kind, a, b vec) mask {
	if cond == regcode.Lt || cond == masm.Below {
		a, b = b, a
	}
	switch {
	case cond == regcode.Eq:
		return mask{vec: s.each(masm.VIsEqual, lane, a, b)}
	case unsigned:
		return mask{vec: s.each(masm.VIsAbove, lane, a, b)}
	}
	return mask{vec: s.each(masm.VIsGreater, lane, a, b)}
}
