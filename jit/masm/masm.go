// Package masm is the portable macro assembler: the few operations in which all of
// the compiler's templates and stubs are written, and that each back end implements.
//
// A register that holds 32 bits has zeros above them, so it can serve in an address.
package masm

import (
	"strings"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
)

// Kind is the type of an operation. References are Ints, and addresses Longs.
type Kind = classfile.Kind

// The kinds that registers hold. Loads and stores also take the narrow kinds.
const (
	Int    = classfile.Int
	Long   = classfile.Long
	Float  = classfile.Float
	Double = classfile.Double
	// Vector is 16 bytes in a floating-point register, which can only be loaded and stored.
	Vector Kind = 'X'
)

// IsFloat reports whether kind is Float or Double.
func IsFloat(kind Kind) bool { return kind == Float || kind == Double }

// Has64Bits reports whether kind is Long or Double.
func Has64Bits(kind Kind) bool { return kind == Long || kind == Double }

// KindOf returns the kind that a Java value has in a register.
func KindOf(kind classfile.Kind) Kind {
	if kind == Long || IsFloat(kind) {
		return kind
	}
	return Int
}

// An Assembler emits machine code. Only the operations that say so overwrite a temporary
// register, and any source may be the same register as the destination.
type Assembler interface {
	// Begin starts a piece of code that will run at origin.
	Begin(origin meta.Offset)
	// End returns the code, which is good until the next Begin.
	End() ([]byte, error)
	// Relocations returns the parts of that code which depend on its origin, for Relocate. They are good as long.
	Relocations() []Relocation
	// Relocate changes code in place to run at another origin, which is no farther from the stubs, or else is Near them.
	Relocate(code []byte, parts []Relocation, from, to meta.Offset)
	// Size returns the number of bytes emitted so far.
	Size() int
	// Registers returns how many registers there are from FirstGeneral on, and from FirstFloat on.
	Registers() (general, float int)
	// Disassemble returns the instruction at the start of code, which runs at pc, and its length.
	Disassemble(code []byte, pc uint64) (text string, length int)

	NewLabel() Label
	Bind(Label)
	// AlignLoop pads the code, if the processor runs a loop faster for that.
	AlignLoop()

	// Move copies bits, even between a general and a floating-point register.
	Move(kind Kind, dst Reg, src Operand)
	// Load extends a narrow value as the JVM does, and reads a Boolean as an unsigned byte.
	Load(access regcode.Access, dst Reg, src Mem)
	// Store writes a register or a constant. A constant beyond 32 bits may overwrite T2.
	Store(access regcode.Access, dst Mem, src Operand)
	LoadAddress(dst Reg, src Mem)
	// Prefetch starts to bring memory into the second cache. It never faults.
	Prefetch(at Mem)
	// CompareAndSwap leaves what it found in T0, and is a volatile load and, if it swaps, a full fence. No operand may use T0.
	CompareAndSwap(kind Kind, at Mem, expected, replacement Reg)
	// Fence keeps accesses in order: all of them if full, and otherwise all but a store and a later load.
	Fence(full bool)
	// StoreFence keeps earlier stores before later ones.
	StoreFence()

	// Supports reports whether Binary or Unary can emit an operator for the kind.
	Supports(operator regcode.Operator, kind Kind) bool
	// ShiftsByAny reports whether a shift by a register leaves the temporaries alone, after all.
	ShiftsByAny() bool
	// Binary computes as Java does, given a divisor other than zero. A constant beyond 32 bits may overwrite T2.
	// Either Div, Rem, either MulHigh, the comparisons and a shift by a register may overwrite every temporary, and read none.
	// A floating-point operation may overwrite FloatTemp. Min, Max, Compress, Expand and its comparisons take only registers.
	Binary(operator regcode.Operator, kind Kind, dst, a Reg, b Operand)
	// MultiplyAdd computes a*b + c for floats, if Supports says that it can.
	MultiplyAdd(kind Kind, dst, a, b, c Reg)
	// Select sets dst, of the integer kind, to then if a compares so with b, and to otherwise if not.
	// It does not branch. It may overwrite T0, which no operand may use, and T2 as Branch does. It cannot compare floats for equality.
	Select(cond Cond, compared Kind, a Reg, b Operand, kind Kind, dst Reg, then, otherwise Operand)
	// Increment adds one to 32 bits in memory, though not atomically.
	Increment(at Mem)
	// Unary may overwrite FloatTemp, to negate a float or take its absolute value.
	Unary(operator regcode.Operator, kind Kind, dst, a Reg)
	// Convert converts as Java does. It may overwrite FloatTemp.
	Convert(from, to Kind, dst, src Reg)

	Jump(to Label)
	// Branch jumps if a compares so with b. At most one is in memory, only b is a
	// constant, and floating-point operands are both in registers. A constant beyond 32 bits may overwrite T2.
	Branch(cond Cond, kind Kind, a, b Operand, to Label)
	// JumpTable jumps to one of the labels. It may overwrite T0.
	JumpTable(index Reg, labels []Label)
	JumpTo(address Reg)
	// Call pushes its return address on the return stack, and that address is Size.
	Call(address Reg)
	CallStub(stub meta.Offset)
	Return()
}

// A Label is a place in the code. The zero Label is none.
type Label int32

// Cond is the condition of a branch.
type Cond = regcode.Cond

// The conditions that only the compiler needs, for integers.
const (
	Below Cond = regcode.NotLe + 1 + iota // unsigned
	AboveOrEqual
	Above
	BelowOrEqual
	NoBits // a & b == 0
	AnyBits
)

// CondName returns the name of cond.
func CondName(cond Cond) string {
	return strings.Fields("Eq Ne Lt Ge Gt Le NotLt NotLe Below AboveOrEqual Above BelowOrEqual NoBits AnyBits")[cond]
}

// Not returns the condition that holds just when cond does not.
func Not(cond Cond, kind Kind) Cond {
	if !IsFloat(kind) || cond <= regcode.Ne {
		return cond ^ 1
	}
	return [...]Cond{
		regcode.Lt: regcode.NotLt, regcode.NotLt: regcode.Lt, regcode.Le: regcode.NotLe, regcode.NotLe: regcode.Le,
	}[cond]
}

// Plain returns the access of a kind with no ordering.
func Plain(kind Kind) regcode.Access { return regcode.Access(kind) }

// A Relocation is a part of some code that depends on where the code is. Only its assembler knows what the number means.
type Relocation int32

// Near is how far into the code area any call reaches any stub.
const Near = meta.CodeStart + 64<<20
