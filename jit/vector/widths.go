// Values in lanes of any size. One takes several registers if its lanes are wide, and part of one if they are narrow.

package vector

import (
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// A vec has a lane of some size for each trip of a stage.
type vec struct {
	size  int
	parts []*ssa.Value
}

type sized struct {
	value *ssa.Value
	size  int
}

// fill returns the vec whose registers f makes.
func (s *stage) fill(size int, f func(part int) *ssa.Value) vec {
	v := vec{size, make([]*ssa.Value, max(1, s.lanes*size/s.asm.VectorBytes()))}
	for i := range v.parts {
		v.parts[i] = f(i)
	}
	s.widest = max(s.widest, size)
	return v
}

func (s *stage) repeat(size int, register *ssa.Value) vec {
	return s.fill(size, func(int) *ssa.Value { return register })
}

// each applies op to each register of its operands.
func (s *stage) each(op masm.VectorOp, lane ssa.Kind, operands ...vec) vec {
	return s.fill(lane.Size(), func(i int) *ssa.Value {
		args := make([]*ssa.Value, len(operands))
		for j, operand := range operands {
			args[j] = operand.parts[i]
		}
		return s.op(op, s.shape(lane), args...)
	})
}

func (s *stage) eachK(op masm.VectorOp, lane ssa.Kind, a vec, bits int64) vec {
	if op >= masm.VShl && op <= masm.VUshr {
		return s.fill(a.size, func(i int) *ssa.Value { return s.shift(op, s.shape(lane), a.parts[i], int(bits)) })
	}
	return s.each(op, lane, a, s.repeat(a.size, s.splat(lane, bits)))
}

// laneOf returns the kind of lane of the given size that holds v.
func laneOf(v *ssa.Value, size int) ssa.Kind {
	if ssa.IsFloat(v.Kind) {
		return v.Kind
	}
	return integerLane(size)
}

// whole returns v in lanes of its own kind.
func (s *stage) whole(v *ssa.Value) vec { return s.at(v, v.Kind.Size()) }

// at returns v in lanes of a size: its low bits if they are too narrow for it, and extended if they are wider than its kind.
func (s *stage) at(v *ssa.Value, size int) vec {
	if known, is := s.vectors[sized{v, size}]; is {
		return known
	}
	if x := s.scanOf(v); x != nil && s.finishers[x] == nil {
		s.whole(x.self)
		return s.at(v, size)
	}
	f, made := s.facts(v), vec{}
	switch work := s.workingSize(v, size); {
	case f.variance <= uniform:
		scalar := s.inLane(v, 0)
		if size > v.Kind.Size() {
			scalar = s.hoisted(func() *ssa.Value { return s.As(ssa.Long, scalar) }, scalar)
		}
		made = s.repeat(size, s.broadcast(laneOf(v, size), scalar))
	case s.dropsOnlyHighBits(v, size):
		made = s.at(v.Args[0], size)
	case work != size:
		made = s.resize(s.at(v, work), size, f.bounds)
	default:
		outer := s.Place
		if v.Place.PC != 0 {
			s.Place = v.Place
		}
		made, s.Place = s.compute(v, size), outer
	}
	s.vectors[sized{v, size}] = made
	return made
}

func (s *stage) dropsOnlyHighBits(v *ssa.Value, size int) bool {
	switch {
	case v.Op == ssa.Convert && !ssa.IsFloat(v.Kind) && keepsLowBits(v):
		return size <= v.Access.Kind().Size()
	case v.Applies(regcode.And) && v.Args[1].Op == ssa.Const:
		return size < v.Kind.Size() && ^v.Args[1].Int&unsignedBounds(size).High == 0
	}
	return false
}

// workingSize returns that of the lanes in which to compute v, given that of those in which it is wanted.
func (s *stage) workingSize(v *ssa.Value, wanted int) int {
	f := s.facts(v)
	if s.scanOf(v) != nil {
		return v.Kind.Size()
	} else if x := s.bySelf[v]; f.variance <= uniform || (x == nil || x.step == nil) && (x != nil || !keepsLowBits(v)) {
		return f.natural
	}
	size := max(min(wanted, f.natural), f.least)
	if v.Applies(regcode.Mul) && size == 1 && !s.asm.HasVector(masm.VMul, integerLane(size)) {
		return 2
	}
	return size
}

// resize changes the size of lanes that hold the low bits of values within bounds. To widen, those must be all the bits.
func (s *stage) resize(v vec, size int, bounds ssa.Bounds) vec {
	for v.size < size {
		op, wider := masm.VWiden, 2*v.size
		if v.size*4 <= size {
			op, wider = masm.VWiden4, 4*v.size
		}
		if bounds.Low >= 0 {
			op++
		}
		v = s.widen(op, integerLane(wider), v)
	}
	for v.size > size {
		lane := integerLane(v.size / 2)
		op := masm.VTruncate
		switch {
		case s.asm.HasVector(op, lane):
		case bounds.Within(signedBounds(lane.Size())):
			op = masm.VPack
		default:
			if op = masm.VPackUnsigned; !bounds.Within(unsignedBounds(lane.Size())) {
				bounds = unsignedBounds(size)
				v = s.eachK(masm.VAnd, integerLane(v.size), v, bounds.High)
			}
		}
		wide, shape := v, shapeOf(lane, max(s.shape(integerLane(v.size)).Bytes(), masm.BlockBytes))
		v = s.fill(lane.Size(), func(i int) *ssa.Value {
			return s.op(op, shape, wide.parts[2*i], wide.parts[min(2*i+1, len(wide.parts)-1)])
		})
	}
	return v
}

// widen applies an operation whose result has wider lanes than v.
func (s *stage) widen(op masm.VectorOp, lane ssa.Kind, v vec) vec {
	from, to := s.shape(integerLane(v.size)), s.shape(lane)
	return s.fill(lane.Size(), func(i int) *ssa.Value {
		first := i * to.Lanes
		return s.op(op, to, s.lanesFrom(v.parts[first/from.Lanes], from, first%from.Lanes))
	})
}

// lanesFrom returns a register that starts with a lane of another.
func (s *stage) lanesFrom(register *ssa.Value, shape masm.Shape, first int) *ssa.Value {
	for ; first > 0; shape.Lanes /= 2 {
		if half := shape.Lanes / 2; first >= half {
			register, first = s.op(masm.VUpper, shape, register), first-half
		}
	}
	return register
}

// halve applies an operation that turns doubles into lanes of 4 bytes.
func (s *stage) halve(op masm.VectorOp, v vec) vec {
	from := s.shape(ssa.Double)
	return s.fill(ssa.Int.Size(), func(i int) *ssa.Value {
		if len(v.parts) == 1 {
			return s.op(op, from, v.parts[0])
		}
		return s.op(masm.VJoin, s.shape(ssa.Int), s.op(op, from, v.parts[2*i]), s.op(op, from, v.parts[2*i+1]))
	})
}
