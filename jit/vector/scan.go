// Scans: variables that each trip changes and the body reads, such as running sums and the rows of dynamic programming.
// The steps of the lanes are composed by doubling, so that only one operation a register waits for the one before.

package vector

import (
	"cmp"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// A step that adds and then takes a minimum composes only while no int wraps. With at most maxAddends addends
// of addendBits, and other values of valueBits, a register's worth of steps stays well short of far, and a sum of fars fits.
const (
	maxAddends            = 4
	addendBits, valueBits = 14, 24
	far                   = 1 << 26
)

// findLeastOfSum looks for the minimum, or the maximum, of self plus an operand, and a term.
func (p *plan) findLeastOfSum(x *variable, operator regcode.Operator) bool {
	type step struct{ addend, term *ssa.Value } // either is nil where it plays no part
	var addends, values []*ssa.Value
	budget, absent := 32, p.number(far)
	if operator == regcode.Max {
		absent = p.number(-far)
	}
	either := func(a, b *ssa.Value, both func() *ssa.Value) *ssa.Value {
		if a == nil {
			return b
		} else if b == nil {
			return a
		}
		return both()
	}
	var stepOf func(v *ssa.Value) step
	stepOf = func(v *ssa.Value) (s step) {
		switch budget--; {
		case v == x.self:
			return step{addend: p.number(0)}
		case !p.reads(x, nil, v):
			values = append(values, v)
			return step{term: v}
		case budget < 0:
		case v.Applies(operator):
			a, b := stepOf(v.Args[0]), stepOf(v.Args[1])
			s.addend = either(a.addend, b.addend, func() *ssa.Value { return p.binary(operator, a.addend, b.addend) })
			s.term = either(a.term, b.term, func() *ssa.Value { return p.binary(operator, a.term, b.term) })
			return s
		case v.Op == ssa.Select && !p.reads(x, nil, v.Args[:2]...):
			a, b := stepOf(v.Args[2]), stepOf(v.Args[3])
			choose := func(a, b *ssa.Value) *ssa.Value {
				return p.choose(v.Cond, v.Args[0], v.Args[1], cmp.Or(a, absent), cmp.Or(b, absent))
			}
			return step{choose(a.addend, b.addend), choose(a.term, b.term)}
		case v.Applies(regcode.Add) || v.Applies(regcode.Sub) && p.reads(x, nil, v.Args[0]):
			chain, addend := p.linkBy(x, v.Operator, v)
			if s, addends = stepOf(chain), append(addends, addend); s.term != nil {
				s.term = p.binary(v.Operator, s.term, addend)
			}
			if s.addend != nil && !p.reads(x, nil, addend) {
				return step{p.binary(v.Operator, s.addend, addend), s.term}
			}
		}
		budget = -1
		return step{}
	}
	s := stepOf(x.next)
	if budget < 0 || len(addends) > maxAddends || s.term == nil || s.addend == nil {
		return false
	}
	x.role, x.operator, x.operand, x.terms = scanning, operator, s.addend, []*ssa.Value{s.term}
	x.small = append(p.smallTests(addendBits, addends), p.smallTests(valueBits, append(values, x.next))...)
	p.starts = append(p.starts, p.smallTests(valueBits, []*ssa.Value{x.self})...)
	return true
}

// smallTests returns the test, if one is needed, that each of values is within so many bits of zero.
func (p *plan) smallTests(bits int64, values []*ssa.Value) []test {
	all := p.number(0)
	for _, v := range values {
		if !v.Bounds().Within(ssa.Bounds{Low: -1 << bits, High: 1<<bits - 1}) {
			all = p.binary(regcode.Or, all, p.binary(regcode.Add, v, p.number(1<<bits)))
		}
	}
	if all.IsNumber(0) {
		return nil
	}
	return []test{{cond: regcode.Eq, a: p.binary(regcode.Ushr, all, p.number(bits+1)), b: p.number(0), when: p.number(1)}}
}

// scanOf returns the scan whose next value v is, or nil.
func (p *plan) scanOf(v *ssa.Value) *variable {
	for _, x := range p.variables {
		if x.role == scanning && x.next == v {
			return x
		}
	}
	return nil
}

func (s *stage) slide(shape masm.Shape, before, v *ssa.Value, lanes int) *ssa.Value {
	if shape.Lanes == lanes {
		return before
	}
	return s.op(masm.VSlide, shape, before, v, s.Const(ssa.Int, int64(lanes*shape.Lane.Size())))
}

// running returns in each lane what op makes of it and all the lanes before.
func (s *stage) running(op masm.VectorOp, shape masm.Shape, neutral, v *ssa.Value) *ssa.Value {
	for lanes := 1; lanes < shape.Lanes; lanes *= 2 {
		v = s.op(op, shape, v, s.slide(shape, neutral, v, lanes))
	}
	return v
}

// scan keeps the variable in every lane, and returns what it is before each trip.
func (s *stage) scan(x *variable) (before vec) {
	kind, all := x.self.Kind, ssa.BoundsOf(x.self.Kind)
	shape, terms, op := s.shape(kind), s.whole(x.terms[0]), vectorOp(x.operator, kind.Size(), all)
	after := vec{size: kind.Size()}
	phi := s.goRound(s.broadcast(kind, s.initial(x)), func(carry *ssa.Value) *ssa.Value {
		before = s.fill(kind.Size(), func(i int) *ssa.Value {
			moved, movedAll, term, first := carry, carry, terms.parts[i], carry
			if op == masm.VAdd || x.operand == nil {
				term = s.running(op, shape, s.splat(kind, neutral(x.operator, all)), term)
			} else {
				addend, absent := s.whole(x.operand).parts[i], s.splat(kind, neutral(x.operator, ssa.Bounds{Low: -far, High: far}))
				for lanes := 1; lanes < shape.Lanes; lanes *= 2 {
					term = s.op(op, shape, term, s.op(masm.VAdd, shape, s.slide(shape, absent, term, lanes), addend))
					addend = s.op(masm.VAdd, shape, addend, s.slide(shape, s.splat(kind, 0), addend, lanes))
				}
				moved, movedAll = s.op(masm.VAdd, shape, carry, addend), s.op(masm.VAdd, shape, carry, s.op(masm.VLast, shape, addend))
			}
			after.parts, carry = append(after.parts, s.op(op, shape, moved, term)), s.op(op, shape, movedAll, s.op(masm.VLast, shape, term))
			if op == masm.VAdd {
				return s.op(masm.VSub, shape, after.parts[i], terms.parts[i])
			}
			return s.slide(shape, first, after.parts[i], 1)
		})
		return carry
	})
	s.vectors[sized{x.next, kind.Size()}] = after
	s.finishers[x] = func() *ssa.Value { return s.firstLane(kind, phi) }
	return before
}
