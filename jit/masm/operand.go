// Registers and operands.

package masm

// A Reg is a register, by a number that each back end maps to its own.
type Reg uint8

// The registers. No register survives a call, except for the three that hold the VM's state.
const (
	NoReg Reg = iota
	T0        // temporaries
	T1
	T2
	Base    // the VM's base address
	Context // the thread's Context
	FP      // the frame's slots
	FirstGeneral

	SP         Reg = 31 // the return stack; only the base of an address, compared, or added to
	FloatTemp  Reg = 32
	FirstFloat Reg = 33
)

// IsFloat reports whether r is a floating-point register.
func (r Reg) IsFloat() bool { return r >= FloatTemp }

// A Mem is the address Base + Index<<Shift + Disp. Index may be NoReg, and Shift is at most 3.
type Mem struct {
	Base, Index Reg
	Shift       uint8
	Disp        int32
}

// At returns the address disp bytes from base.
func At(base Reg, disp int32) Mem { return Mem{Base: base, Disp: disp} }

// A Class says what an Operand is.
type Class uint8

// The classes of operands.
const (
	Absent Class = iota
	Register
	Constant
	Memory
)

// An Operand is a register, a constant, or a value in memory.
type Operand struct {
	Class Class
	Reg   Reg
	Mem   Mem
	Bits  int64
}

// R returns the operand that is a register.
func R(r Reg) Operand { return Operand{Class: Register, Reg: r} }

// K returns the operand that is a constant. For a 32-bit kind, only the low half counts.
func K[T ~int | ~int32 | ~uint32 | ~int64 | ~uintptr](bits T) Operand {
	return Operand{Class: Constant, Bits: int64(bits)}
}

// M returns the operand that is in memory.
func M(m Mem) Operand { return Operand{Class: Memory, Mem: m} }

// Is reports whether o is the register r.
func (o Operand) Is(r Reg) bool { return o.Class == Register && o.Reg == r }

// Uses reports whether o is the register r, or has it in its address.
func (o Operand) Uses(r Reg) bool {
	return o.Is(r) || o.Class == Memory && (o.Mem.Base == r || o.Mem.Index == r)
}
