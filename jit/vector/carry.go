// Variables in a stage: how each gets into vectors, goes round in them, and becomes a scalar again.

package vector

import (
	"encoding/binary"
	"slices"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// initial returns what x is when the stage starts.
func (s *stage) initial(x *variable) *ssa.Value { return s.state[1+slices.Index(s.variables, x)] }

// goRound returns a phi that starts as a register, and then is what next makes of it.
func (s *stage) goRound(first *ssa.Value, next func(phi *ssa.Value) *ssa.Value) *ssa.Value {
	phi := s.NewPhi(s.header, first.Kind, s.place(first), nil)
	phi.Args[1] = next(phi)
	s.need(phi.Args[1])
	return phi
}

func (s *stage) carry(x *variable) {
	switch {
	case s.finishers[x] != nil || x.role == filtering:
	case x.role == trailing:
		s.trail(x, s.facts(x.next).natural)
	case x.role == scanning:
		s.whole(x.self)
	case x.role == hashing:
		s.hash(x)
	case x.role == orderedSum:
		s.addInOrder(x)
	case x.role == assigned:
		s.assign(x)
	case x.operator == regcode.Add:
		total := s.sum(x.terms[0])
		s.finishers[x] = func() *ssa.Value { return s.Binary(regcode.Add, s.initial(x), total()) }
	case ssa.IsFloat(x.self.Kind):
		op, shape := masm.VLesser+masm.VectorOp(x.operator-regcode.Min), s.shape(x.self.Kind)
		phi := s.accumulate(op, shape, s.broadcast(shape.Lane, s.initial(x)), s.whole(x.terms[0]))
		s.finishers[x] = func() *ssa.Value { return s.firstLane(shape.Lane, s.fold(op, shape, phi)) }
	default:
		total := s.reduce(x.operator, x.terms[0])
		s.finishers[x] = func() *ssa.Value { return s.ifRan(x, s.Binary(x.operator, s.initial(x), total())) }
	}
}

// ifRan returns v, unless the stage was left on its first round.
func (s *stage) ifRan(x *variable, v *ssa.Value) *ssa.Value {
	if !s.mayLeave() {
		return v
	}
	return s.Pick(regcode.Eq, s.trip, s.state[0], s.initial(x), v)
}

// read returns what x is at the start of each trip.
func (s *stage) read(x *variable, size int) vec {
	switch x.role {
	case trailing:
		return s.trail(x, size)
	case scanning:
		return s.resize(s.scan(x), size, s.facts(x.self).bounds)
	}
	lane := 0
	if s.backwards {
		lane = s.lanes - 1
	}
	return s.ramp(s.inLane(x.self, lane), s.scalar(x.step), size)
}

// ramp returns first in the first lane, and what each later trip makes of it by adding step.
func (s *stage) ramp(first, step *ssa.Value, size int) vec {
	lane, advance := integerLane(size), masm.VAdd
	shape, numbers := s.shape(lane), make([]byte, 0, s.fullBytes()+8)
	for i := range s.fullBytes() / size {
		numbers = binary.LittleEndian.AppendUint64(numbers, uint64(int64(i)*step.Int))[:(i+1)*size]
	}
	offsets := s.constant(numbers)
	if step.Op != ssa.Const {
		offsets = s.multiples(lane, step)
	}
	if s.backwards {
		advance = masm.VSub
	}
	part, stride := s.broadcast(lane, first), s.hoisted(func() *ssa.Value { return s.BinaryK(regcode.Mul, step, int64(shape.Lanes)) })
	return s.fill(size, func(int) *ssa.Value {
		part, offsets = s.op(advance, shape, part, offsets), s.broadcast(lane, stride)
		return part
	})
}

// multiples returns a register with 0, step, twice that, and so on.
func (s *stage) multiples(lane ssa.Kind, step *ssa.Value) *ssa.Value {
	shape := s.shape(lane)
	steps := s.broadcast(lane, step)
	return s.op(masm.VSub, shape, s.running(masm.VAdd, shape, s.splat(lane, 0), steps), steps)
}

// firstLane returns a scalar of a kind from a lane of that size, or of any size with any bits above it.
func (s *stage) firstLane(kind ssa.Kind, v *ssa.Value) *ssa.Value {
	return s.place(s.make(ssa.Value{Op: ssa.FirstLane, Kind: ssa.KindOf(kind)}, masm.Shape{Lane: kind, Lanes: 1}, v))
}

// extract returns the first lane, which holds all the bits of an integer of a kind within bounds.
func (s *stage) extract(kind, lane ssa.Kind, bounds ssa.Bounds, v *ssa.Value) *ssa.Value {
	scalar := s.firstLane(lane, v)
	if lane.Size() < ssa.Int.Size() && bounds.Low < 0 {
		scalar = s.Convert(lane, scalar)
	}
	if scalar = s.As(kind, scalar); lane.Size() < kind.Size() && bounds.Low >= 0 {
		return s.BinaryK(regcode.And, scalar, unsignedBounds(lane.Size()).High)
	}
	return scalar
}

// fold applies op to the two halves of a register until one lane is left.
func (s *stage) fold(op masm.VectorOp, shape masm.Shape, v *ssa.Value) *ssa.Value {
	for shape.Lanes > 1 {
		upper := s.op(masm.VUpper, shape, v)
		shape.Lanes /= 2
		v = s.op(op, shape, v, upper)
	}
	return v
}

func (s *stage) accumulate(op masm.VectorOp, shape masm.Shape, first *ssa.Value, terms vec) *ssa.Value {
	return s.goRound(first, func(phi *ssa.Value) *ssa.Value { return s.op(op, shape, phi, s.combine(op, shape, terms.parts)) })
}

// reduce combines a term over all trips in its own lanes, and returns what emits the result.
func (s *stage) reduce(operator regcode.Operator, term *ssa.Value) func() *ssa.Value {
	bounds := s.facts(term).bounds
	size := max(s.facts(term).natural, sizeFor(bounds))
	op, shape := vectorOp(operator, size, bounds), s.shape(integerLane(size))
	phi := s.accumulate(op, shape, s.splat(shape.Lane, neutral(operator, bounds)), s.at(term, size))
	return func() *ssa.Value { return s.extract(term.Kind, shape.Lane, bounds, s.fold(op, shape, phi)) }
}

// sum is reduce for Add. Narrow terms are widened by the instructions that also add neighbours.
func (s *stage) sum(term *ssa.Value) func() *ssa.Value {
	if term.Op == ssa.Convert && term.Kind == ssa.Long && term.Args[0].Kind == ssa.Int && s.fitsStrip(term) {
		narrow := s.sum(term.Args[0])
		return func() *ssa.Value { return s.As(ssa.Long, narrow()) }
	}
	f, lane, bias := s.facts(term), term.Kind, int64(0)
	if s.fitsStrip(term) {
		lane = ssa.Int
	}
	var terms vec
	shape := s.shape(lane)
	neighbours := func(op masm.VectorOp, to ssa.Kind, a, b vec) {
		shape, terms = shapeOf(to, s.shape(integerLane(a.size)).Bytes()), vec{size: to.Size()}
		for i, part := range a.parts {
			terms.parts = append(terms.parts, s.op(op, shape, part, b.parts[i]))
		}
	}
	unbiased := func(size int, bounds ssa.Bounds) vec { // flipping the top bit, which bias undoes, moves the values into bounds
		if f.bounds.Within(bounds) {
			return s.at(term, size)
		}
		if bias = signBit(size); bounds.Low < 0 {
			bias = -bias
		}
		return s.eachK(masm.VXor, integerLane(size), s.at(term, size), signBit(size))
	}
	op := masm.VAdd
	switch {
	case s.isPredicate(term) && s.maskOf(term).size >= 4: // a mask is -1
		m := s.maskOf(term)
		if shape, terms, op = s.shape(integerLane(m.size)), m.vec, masm.VSub; m.inverted {
			op, bias = masm.VAdd, 1
		}
	case term.Op == ssa.Unary && term.Operator == regcode.BitCount && s.lanes*term.Args[0].Kind.Size() >= masm.BlockBytes:
		counted := s.whole(term.Args[0])
		shape = shapeOf(classfile.Byte, s.shape(term.Args[0].Kind).Bytes())
		counts := s.fill(counted.size, func(i int) *ssa.Value { return s.op(masm.VBitCount, shape, counted.parts[i]) })
		counts.parts = []*ssa.Value{s.combine(masm.VAdd, shape, counts.parts)}
		neighbours(masm.VSumDifferences, ssa.Long, counts, s.at(s.number(0), 1))
	case term.Op == ssa.Convert && term.Kind == ssa.Int && term.Args[0].Kind == ssa.Long && s.facts(term.Args[0]).least == 8:
		shape, terms = s.shape(ssa.Long), s.whole(term.Args[0])
	case f.natural == 1 && s.lanes >= 8:
		neighbours(masm.VSumDifferences, ssa.Long, unbiased(1, unsignedBounds(1)), s.at(s.number(0), 1))
	case s.lanes == 1 || lane == ssa.Long:
		terms = s.at(term, lane.Size())
	case term.Applies(regcode.Mul) && f.natural > 2 && s.isShort(term.Args[0]) && s.isShort(term.Args[1]):
		neighbours(masm.VMulPairs, ssa.Int, s.at(term.Args[0], 2), s.at(term.Args[1], 2))
	case f.natural == 2:
		neighbours(masm.VMulPairs, ssa.Int, unbiased(2, signedBounds(2)), s.at(s.number(1), 2))
	default:
		terms = s.at(term, lane.Size())
	}
	phi := s.goRound(s.splat(lane, 0), func(phi *ssa.Value) *ssa.Value { return s.op(op, shape, phi, s.combine(masm.VAdd, shape, terms.parts)) })
	return func() *ssa.Value {
		total := s.As(term.Kind, s.firstLane(shape.Lane, s.fold(masm.VAdd, shape, phi)))
		return s.Binary(regcode.Add, total, s.BinaryK(regcode.Mul, s.As(term.Kind, s.Binary(regcode.Sub, s.trip, s.state[0])), bias))
	}
}

// fitsStrip reports whether an int holds the sum of a term over all the trips of a stage.
func (s *stage) fitsStrip(term *ssa.Value) bool {
	return s.facts(term).bounds.Within(ssa.Bounds{Low: signBit(4) / stripTrips, High: ^signBit(4) / stripTrips})
}

func (s *stage) isShort(v *ssa.Value) bool {
	return s.facts(v).natural <= 2 && s.facts(v).bounds.Within(ssa.BoundsOf(classfile.Short))
}

func (s *stage) assign(x *variable) {
	latest := s.reduce(x.operator, x.terms[0])
	s.finishers[x] = func() *ssa.Value {
		mark := latest()
		value := s.stepped(x.operand, s.Const(x.self.Kind, s.facts(x.operand).stride), s.BinaryK(regcode.Add, mark, -1))
		return s.ifRan(x, s.Pick(regcode.Eq, mark, s.Const(ssa.Int, 0), s.initial(x), value))
	}
}

// hash gives each lane the hash of every so-manyth term, and weighs the lanes at the end.
func (s *stage) hash(x *variable) {
	kind := x.self.Kind
	shape, powers := s.shape(kind), map[int]*ssa.Value{1: s.scalar(x.operand)}
	for n := 1; n < s.lanes; n *= 2 {
		powers[2*n] = s.hoisted(func() *ssa.Value { return s.Binary(regcode.Mul, powers[n], powers[n]) })
	}
	step := func(shape masm.Shape, earlier *ssa.Value, trips int, later *ssa.Value) *ssa.Value {
		return s.op(masm.VAdd, shape, s.op(masm.VMul, shape, earlier, s.broadcast(kind, powers[trips])), later)
	}
	var phis []*ssa.Value
	for _, part := range s.whole(x.terms[0]).parts {
		phis = append(phis, s.goRound(s.splat(kind, 0), func(phi *ssa.Value) *ssa.Value { return step(shape, phi, s.lanes, part) }))
	}
	rest := s.goRound(s.initial(x), func(phi *ssa.Value) *ssa.Value { return s.Binary(regcode.Mul, phi, powers[s.lanes]) })
	s.finishers[x] = func() *ssa.Value {
		all := phis[0]
		for _, phi := range phis[1:] {
			all = step(shape, all, shape.Lanes, phi)
		}
		for shape.Lanes > 1 {
			upper := s.op(masm.VUpper, shape, all)
			shape.Lanes /= 2
			all = step(shape, all, shape.Lanes, upper)
		}
		return s.Binary(regcode.Add, rest, s.firstLane(kind, all))
	}
}

func (s *stage) addInOrder(x *variable) {
	shape, one := s.shape(x.self.Kind), masm.Shape{Lane: x.self.Kind, Lanes: 1}
	phi := s.goRound(s.broadcast(shape.Lane, s.initial(x)), func(sum *ssa.Value) *ssa.Value {
		for lane := range s.lanes {
			for _, term := range x.terms {
				sum = s.op(masm.VAdd, one, sum, s.lanesFrom(s.whole(term).parts[lane/shape.Lanes], shape, lane%shape.Lanes))
			}
		}
		return sum
	})
	s.finishers[x] = func() *ssa.Value { return s.firstLane(shape.Lane, phi) }
}

// trail keeps the last register of each round for the next, whose first lane needs its last.
func (s *stage) trail(x *variable, size int) vec {
	bounds := s.facts(x.next).bounds
	if ssa.IsFloat(x.self.Kind) {
		size = x.self.Kind.Size()
	} else if size == 0 {
		size = sizeFor(bounds)
	}
	shape, next := s.shape(laneOf(x.self, size)), s.at(x.next, size)
	phi := s.goRound(s.broadcast(shape.Lane, s.initial(x)), func(*ssa.Value) *ssa.Value { return next.parts[len(next.parts)-1] })
	s.finishers[x] = func() *ssa.Value {
		last := s.lanesFrom(phi, shape, shape.Lanes-1)
		if ssa.IsFloat(shape.Lane) {
			return s.firstLane(shape.Lane, last)
		}
		return s.ifRan(x, s.extract(x.self.Kind, shape.Lane, bounds, last))
	}
	return s.fill(size, func(i int) *ssa.Value {
		return s.slide(shape, append([]*ssa.Value{phi}, next.parts...)[i], next.parts[i], 1)
	})
}
