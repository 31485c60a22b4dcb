// Operations on single registers. What a back end lacks is made here out of what it has.

package vector

import (
	"encoding/binary"
	"math"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// shapeOf returns the shape with lanes of a kind that takes so many bytes.
func shapeOf(lane ssa.Kind, bytes int) masm.Shape {
	return masm.Shape{Lane: lane, Lanes: max(bytes/lane.Size(), 1)}
}

// shape returns that of each register of a value.
func (s *stage) shape(lane ssa.Kind) masm.Shape {
	return masm.Shape{Lane: lane, Lanes: min(s.lanes, s.asm.VectorBytes()/lane.Size())}
}

// fullBytes is as much of a register as any value of the stage takes.
func (s *stage) fullBytes() int {
	return min(s.asm.VectorBytes(), max(masm.BlockBytes, s.lanes*ssa.Long.Size()))
}

func (s *stage) broadcast(lane ssa.Kind, v *ssa.Value) *ssa.Value {
	if v.Op == ssa.Const {
		return s.splat(lane, v.Int)
	}
	return s.make(ssa.Value{Op: ssa.Broadcast}, shapeOf(lane, s.fullBytes()), v)
}

// splat repeats the bits over a whole long, so that equal registers are one value.
func (s *stage) splat(lane ssa.Kind, bits int64) *ssa.Value {
	word := uint64(bits) << (64 - 8*lane.Size())
	for width := 8 * lane.Size(); width < 64; width *= 2 {
		word |= word >> width
	}
	return s.make(ssa.Value{Op: ssa.Broadcast}, shapeOf(ssa.Long, s.fullBytes()), s.long(int64(word)))
}

func isSplat(v *ssa.Value, word int64) bool { return v.Op == ssa.Broadcast && v.Args[0].IsNumber(word) }

// constant returns a register with the given bytes, of which there are at least 8.
func (s *stage) constant(bytes []byte) *ssa.Value {
	if half := len(bytes) / 2; half >= ssa.Long.Size() {
		return s.op(masm.VJoin, shapeOf(ssa.Long, len(bytes)), s.constant(bytes[:half]), s.constant(bytes[half:]))
	}
	return s.make(ssa.Value{Op: ssa.Broadcast}, shapeOf(ssa.Long, len(bytes)), s.long(int64(binary.LittleEndian.Uint64(bytes))))
}

// table returns a register in which each block has what f gives for each byte.
func (s *stage) table(f func(i int) int) *ssa.Value {
	bytes := make([]byte, s.fullBytes())
	for i := range bytes {
		bytes[i] = byte(f(i % masm.BlockBytes))
	}
	return s.constant(bytes)
}

func (s *stage) shift(op masm.VectorOp, shape masm.Shape, v *ssa.Value, count int) *ssa.Value {
	switch width := 8 * shape.Lane.Size(); {
	case count == 0:
		return v
	case count >= width && op != masm.VShr:
		return s.splat(shape.Lane, 0)
	default:
		return s.op(op, shape, v, s.Const(ssa.Int, int64(min(count, width-1))))
	}
}

// combine applies op to all of registers, as a tree.
func (s *stage) combine(op masm.VectorOp, shape masm.Shape, registers []*ssa.Value) *ssa.Value {
	if half := len(registers) / 2; half > 0 {
		return s.op(op, shape, s.combine(op, shape, registers[:half]), s.combine(op, shape, registers[half:]))
	}
	return registers[0]
}

// op applies an operation, in whatever way the back end allows.
func (s *stage) op(op masm.VectorOp, shape masm.Shape, args ...*ssa.Value) *ssa.Value {
	if simpler := s.simplify(op, shape, args); simpler != nil {
		return simpler
	} else if s.asm.HasVector(op, shape.Lane) {
		return s.make(ssa.Value{Op: ssa.Lanewise, VectorOp: op}, shape, args...)
	} else if ssa.IsFloat(shape.Lane) {
		return s.expandFloats(op, shape, args[0], args[len(args)-1])
	}
	return s.expandIntegers(op, shape, args[0], args[len(args)-1])
}

func (s *stage) simplify(op masm.VectorOp, shape masm.Shape, args []*ssa.Value) *ssa.Value {
	a, b := args[0], args[len(args)-1]
	isInteger := !ssa.IsFloat(shape.Lane)
	switch {
	case op == masm.VAnd && isSplat(b, -1), isInteger && (op == masm.VAdd || op == masm.VOr || op == masm.VXor) && isSplat(b, 0):
		return a
	case op == masm.VAdd && isInteger && a.Op == ssa.Lanewise && a.VectorOp == masm.VSub && a.Args[1] == b && a.Shape() == shape:
		return a.Args[0]
	case op == masm.VBlend && isSplat(b, 0):
		return s.op(masm.VAnd, shape, a, args[1])
	case op == masm.VBlend && isSplat(args[1], 0):
		return s.op(masm.VAndNot, shape, b, a)
	case op == masm.VBlend && isSplat(args[1], -1):
		return s.op(masm.VOr, shape, a, b)
	case op == masm.VUpper && a.Op == ssa.Broadcast && a.Lanes > 1 && a.Lane.Size() <= shape.Bytes()/2:
		return a
	case op == masm.VUpper || op.Widening() > 1:
		return s.loadPart(op, shape, a)
	}
	return nil
}

func (s *stage) expandIntegers(op masm.VectorOp, shape masm.Shape, a, b *ssa.Value) *ssa.Value {
	do := func(op masm.VectorOp, args ...*ssa.Value) *ssa.Value { return s.op(op, shape, args...) }
	lane, half := shape.Lane, 4*shape.Lane.Size()
	sign := s.splat(lane, signBit(lane.Size()))
	switch op {
	case masm.VMul:
		if lane != ssa.Long {
			break
		}
		cross := do(masm.VMulHalvesUnsigned, s.shift(masm.VUshr, shape, a, half), b)
		if b.Op != ssa.Broadcast || b.Args[0].Op != ssa.Const || b.Args[0].Int>>half != 0 {
			cross = do(masm.VAdd, cross, do(masm.VMulHalvesUnsigned, a, s.shift(masm.VUshr, shape, b, half)))
		}
		return do(masm.VAdd, do(masm.VMulHalvesUnsigned, a, b), s.shift(masm.VShl, shape, cross, half))
	case masm.VMin, masm.VMax, masm.VMinUnsigned, masm.VMaxUnsigned:
		exceeds := do([...]masm.VectorOp{masm.VIsGreater, masm.VIsAbove}[(op-masm.VMin)/2], a, b)
		if op == masm.VMin || op == masm.VMinUnsigned {
			a, b = b, a
		}
		return do(masm.VBlend, exceeds, a, b)
	case masm.VIsAbove:
		return do(masm.VIsGreater, do(masm.VXor, a, sign), do(masm.VXor, b, sign))
	case masm.VAbs:
		negative := do(masm.VIsGreater, s.splat(lane, 0), a)
		return do(masm.VSub, do(masm.VXor, a, negative), negative)
	case masm.VShl, masm.VUshr: // of bytes
		kept := [...]int64{math.MaxUint8 << b.Int, 2: math.MaxUint8 >> b.Int}[op-masm.VShl]
		return do(masm.VAnd, s.op(op, shapeOf(classfile.Short, shape.Bytes()), a, b), s.splat(lane, kept))
	case masm.VShr, masm.VShrEach: // each is followed by the shift that brings in zeros
		moved := do(op+1, sign, b)
		return do(masm.VSub, do(masm.VXor, do(op+1, a, b), moved), moved)
	case masm.VBitCount:
		return s.bitCount(shape, a)
	}
	panic(noInstruction(op))
}

func (s *stage) bitCount(shape masm.Shape, v *ssa.Value) *ssa.Value {
	bytes := shapeOf(classfile.Byte, max(shape.Bytes(), masm.BlockBytes))
	switch shape.Lane {
	case ssa.Long:
		return s.op(masm.VSumDifferences, shape, s.op(masm.VBitCount, bytes, v), s.splat(ssa.Long, 0))
	case ssa.Int:
		return s.shift(masm.VUshr, shape, s.op(masm.VMul, shape, s.op(masm.VBitCount, bytes, v), s.splat(classfile.Byte, 1)), 24)
	}
	counts := s.table(func(i int) int { return i&1 + i>>1&1 + i>>2&1 + i>>3 })
	low, high := s.op(masm.VAnd, bytes, v, s.splat(classfile.Byte, 15)), s.shift(masm.VUshr, bytes, v, 4)
	return s.op(masm.VAdd, bytes, s.op(masm.VShuffle, bytes, counts, low), s.op(masm.VShuffle, bytes, counts, high))
}

func (s *stage) expandFloats(op masm.VectorOp, shape masm.Shape, a, b *ssa.Value) *ssa.Value {
	do := func(op masm.VectorOp, args ...*ssa.Value) *ssa.Value { return s.op(op, shape, args...) }
	lane, longs := shape.Lane, shapeOf(ssa.Long, shape.Bytes())
	number := func(f float64) *ssa.Value { return s.splat(lane, floatBits(lane, f)) }
	switch op {
	case masm.VAbs:
		return do(masm.VAnd, a, s.splat(lane, ^signBit(lane.Size())))
	case masm.VLesser:
		return do(masm.VBlend, do(masm.VIsGreater, b, a), a, b)
	case masm.VGreater:
		return do(masm.VBlend, do(masm.VIsGreater, a, b), a, b)
	case masm.VMin, masm.VMax: // taking it both ways round settles the sign of a zero
		pick, merge := masm.VLesser+op-masm.VMin, [...]masm.VectorOp{masm.VOr, masm.VAnd}[op-masm.VMin]
		ordered := do(masm.VBlend, do(masm.VIsEqual, b, b), do(merge, do(pick, a, b), do(pick, b, a)), b)
		return do(masm.VBlend, do(masm.VIsEqual, a, a), ordered, a)
	case masm.VDoubleToInt:
		return do(masm.VSmallDoubleToInt, do(masm.VLesser, do(masm.VAnd, a, do(masm.VIsEqual, a, a)), number(math.MaxInt32)))
	case masm.VToInteger:
		return s.smallToLong(shape, a)
	case masm.VFromLong:
		// Each half becomes the fraction of a double. Their difference is exact, so only the last addition rounds.
		low := do(masm.VOr, do(masm.VAnd, a, s.splat(lane, math.MaxUint32)), number(0x1p52))
		high := do(masm.VXor, s.shift(masm.VUshr, longs, a, 32), number(0x1p84+0x1p63))
		return do(masm.VAdd, do(masm.VSub, high, number(0x1p84+0x1p63+0x1p52)), low)
	}
	panic(noInstruction(op))
}

// smallToLong converts doubles whose size is below 2⁵². Adding that leaves a whole number in the fraction.
func (s *stage) smallToLong(shape masm.Shape, v *ssa.Value) *ssa.Value {
	longs, magic := shapeOf(ssa.Long, shape.Bytes()), s.splat(ssa.Double, floatBits(ssa.Double, 0x1p52))
	size := s.op(masm.VXor, longs, s.op(masm.VAdd, shape, s.op(masm.VFloor, shape, s.op(masm.VAbs, shape, v)), magic), magic)
	negative := s.op(masm.VIsGreater, longs, s.splat(ssa.Long, 0), v)
	return s.op(masm.VSub, longs, s.op(masm.VXor, longs, size, negative), negative)
}
