// Vector operations, for the back ends that have them.

package masm

import "github.com/lungo-vm/lungo/internal/regcode"

// Wide is the kind of a whole vector register, which Move, Load and Store take.
const Wide Kind = 'Y'

// A Shape is so many lanes of one kind, which may be narrow. It fills a vector register, or half of one.
type Shape struct {
	Lane  Kind
	Lanes int
}

// Bytes returns the size of a vector of shape s.
func (s Shape) Bytes() int { return s.Lanes * s.Lane.Size() }

// A VectorAssembler keeps vectors in the floating-point registers. Any operation may overwrite FloatTemp and
// T0, and one that takes a temp overwrites that. No safepoint or call may come before EndVectors.
type VectorAssembler interface {
	// VectorBytes returns the size of a vector register, or zero if this processor has none to use.
	VectorBytes() int
	// SupportsVector reports whether VectorBinary or VectorUnary can apply an operator to lanes of a kind.
	SupportsVector(operator regcode.Operator, lane Kind) bool
	// SupportsVectorConversion is the same for VectorConvert.
	SupportsVectorConversion(from, to Kind) bool

	// VectorLoad extends elements that are narrower than the lanes, which are then Ints.
	VectorLoad(element Kind, s Shape, dst Reg, src Mem)
	// VectorStore narrows lanes that are wider than the elements, which they can be only if s fills a register.
	VectorStore(element Kind, s Shape, dst Mem, src, temp Reg)
	Broadcast(s Shape, dst, src Reg)
	// Iota puts its own number in each Int lane.
	Iota(s Shape, dst Reg)

	// VectorBinary takes a register, or for a shift, a constant.
	VectorBinary(operator regcode.Operator, s Shape, dst, a Reg, b Operand)
	VectorUnary(operator regcode.Operator, s Shape, dst, a Reg)
	VectorConvert(from Kind, to Shape, dst, src Reg)
	// VectorSelect compares lanes of signed integers.
	VectorSelect(cond Cond, s Shape, dst, a, b, then, otherwise, temp Reg)
	// Reduce combines all the lanes, of Ints or Longs, into a general register.
	Reduce(operator regcode.Operator, s Shape, dst, src, temp Reg)
	// EndVectors follows the last use of any vector.
	EndVectors()
}
