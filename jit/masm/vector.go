// Vector operations. A back end says which it has, and encodes them; jit/vector makes the others out of those.

package masm

import (
	"strings"

	"github.com/lungo-vm/lungo/internal/classfile"
)

// Wide is the kind of a whole vector register, which Move, Load and Store take.
const Wide Kind = 'Y'

// A Shape is a power of two of lanes of one kind: Byte, Short, Int, Long, Float or Double.
// It takes the low bytes of a register, and what the rest of the register holds is undefined.
type Shape struct {
	Lane  Kind
	Lanes int
}

// Bytes returns the size of a vector of shape s.
func (s Shape) Bytes() int { return s.Lanes * s.Lane.Size() }

// LaneOf returns the kind of integer lane that holds the bits of an element.
func LaneOf(element Kind) Kind {
	return [...]Kind{classfile.Byte, classfile.Short, Int, Long}[element.Shift()]
}

const (
	// MinVectorBytes is the least that can be loaded or stored.
	MinVectorBytes = 4
	// BlockBytes is the size of the smallest vector register, and of the blocks that VShuffle works within.
	BlockBytes = 16
)

// A VectorOp is an operation on vectors. Its shape is that of its result, and of its operands, unless it says otherwise.
// A mask has all the bits of a lane set, or none.
type VectorOp uint8

// The operations.
const (
	NoVectorOp VectorOp = iota

	VAdd
	VSub
	VMul
	VDiv
	VAnd
	VOr
	VXor
	VAndNot // a &^ b
	VMin    // of floats, as Math.min has it
	VMax
	VMinUnsigned
	VMaxUnsigned
	VLesser            // a < b ? a : b, of floats
	VGreater           // a > b ? a : b
	VAverage           // (a + b + 1) / 2, unsigned
	VMulHighUnsigned   //
	VMulHalves         // of the low halves of the lanes
	VMulHalvesUnsigned //
	VMulPairs          // Ints, each the sum of two products of Shorts
	VSumDifferences    // Longs, each the sum of the distances between eight pairs of unsigned Bytes
	VShlEach           // by the lanes of b, which are less than the width of a lane
	VShrEach           //
	VUshrEach          //
	VIsEqual           // a mask
	VIsGreater         //
	VIsAtLeast         //
	VIsAbove           // unsigned
	VShuffle           // the Bytes of a that those of b name, within each block, or zero for -1

	// These make a vector of at least a block out of two of the same size, whose lanes are twice as wide.
	VTruncate
	VPack         // if the values fit
	VPackUnsigned // if they fit without a sign

	VJoin // of two vectors of half the size, and at least MinVectorBytes

	// These take a constant last.
	VShl    // by at least 1, and less than the width of a lane
	VShr    //
	VUshr   //
	VRotate // to the left, likewise
	VSlide  // (a, b, n): the last n bytes of a, and then the first of b; n is a power of two, and at most half of them

	VBlend       // (mask, then, otherwise)
	VMultiplyAdd // (a, b, c) with one rounding

	// These have one operand.
	VAbs
	VSqrt
	VFloor
	VCeil
	VRint
	VBitCount
	VLeadingZeros
	VLast             // the last lane, in every lane
	VUpper            // the upper half of a vector, which is what has the shape
	VWiden            // from lanes of half the size, which may be in memory if the result fills a block
	VWidenUnsigned    //
	VWiden4           // from lanes of a quarter of the size, likewise
	VWiden4Unsigned   //
	VFromInt          // Floats or Doubles
	VFromLong         // Doubles
	VToInteger        // of the same size, as Java converts; the operand has the shape, as for the next three
	VDoubleToFloat    //
	VDoubleToInt      // as Java converts
	VSmallDoubleToInt // if it is neither NaN nor above the greatest int

	// VStoreMasked is only for asking whether there is a VectorStoreMasked.
	VStoreMasked

	VectorOpCount
)

func (op VectorOp) String() string {
	return strings.Fields(`None Add Sub Mul Div And Or Xor AndNot Min Max MinUnsigned MaxUnsigned Lesser Greater Average
		MulHighUnsigned MulHalves MulHalvesUnsigned MulPairs SumDifferences ShlEach ShrEach UshrEach IsEqual IsGreater IsAtLeast IsAbove
		Shuffle Truncate Pack PackUnsigned Join Shl Shr Ushr Rotate Slide Blend MultiplyAdd Abs Sqrt Floor Ceil Rint BitCount LeadingZeros Last Upper
		Widen WidenUnsigned Widen4 Widen4Unsigned FromInt FromLong ToInteger DoubleToFloat DoubleToInt SmallDoubleToInt StoreMasked`)[op]
}

// TakesMemory reports whether the second operand of op may be in memory, given a shape of at least a block.
// It may then also be a constant, which stands for a vector of Longs that are all the same.
func (op VectorOp) TakesMemory() bool { return op >= VAdd && op <= VShuffle && op != VAndNot }

// Widening returns how many times wider op makes its lanes.
func (op VectorOp) Widening() int {
	if op < VWiden || op > VWiden4Unsigned {
		return 1
	}
	return 2 << ((op - VWiden) / 2)
}

// A ByLane has something for lanes of each size of integer, from 1 byte up, and then for Float and Double.
type ByLane[T any] [6]T

// Of returns what there is for a kind of lane.
func (b *ByLane[T]) Of(lane Kind) T {
	if IsFloat(lane) {
		return b[2+lane.Shift()]
	}
	return b[lane.Shift()]
}

// A VectorAssembler keeps vectors in the floating-point registers. Any operation may overwrite FloatTemp, which
// no operand may be. No safepoint or call may come before EndVectors, and scalar floating point may be slow until then.
type VectorAssembler interface {
	Assembler

	// VectorBytes returns the size of a vector register, or zero if this processor has none to use.
	VectorBytes() int
	// HasVector reports whether there is an operation on lanes of a kind.
	HasVector(op VectorOp, lane Kind) bool
	// Lanewise applies an operation to registers, and to constants or memory where the operation says so.
	Lanewise(op VectorOp, s Shape, dst Reg, operands ...Operand)

	VectorLoad(s Shape, dst Reg, src Mem)
	VectorStore(s Shape, dst Mem, src Reg)
	// VectorStoreMasked writes only the lanes that mask has, of at least a block.
	VectorStoreMasked(s Shape, dst Mem, src, mask Reg)

	// Broadcast fills the lanes with the low bits of a register of either file, or of a constant.
	Broadcast(s Shape, dst Reg, src Operand)
	// FirstLane moves the first Int, Long, Float or Double of a vector to a register of its own file.
	FirstLane(kind Kind, dst, src Reg)
	// MaskBits gives a general register BitsPerMaskByte bits for each byte of a mask, and zeros above them.
	MaskBits(s Shape, dst, mask Reg)
	BitsPerMaskByte() int

	// EndVectors follows the last use of any vector.
	EndVectors()
}
