// How one method calls another.
//
// FP moves up to the callee's first slot. The arguments are there, or from optimized code, in registers, and a method has
// an entry for each way. The result comes back in T0 as its bits, and if it is floating-point, in FloatTemp too.

package idiom

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/masm"
)

// Callee holds the callee's MethodWord in a call, which only the interpreter's entries need.
const Callee = masm.T1

// argumentRegisters is how many of each file carry arguments. The rest of the arguments go in their slots.
const argumentRegisters = 8

// An Argument is the place of one.
type Argument struct {
	Kind masm.Kind
	Slot int
	Reg  masm.Reg // or NoReg
}

// Arguments gives out those places, in order.
type Arguments struct{ slots, general, float int }

// Next returns the place of one more argument.
func (a *Arguments) Next(kind classfile.Kind) Argument {
	next, first, taken := Argument{Kind: masm.KindOf(kind), Slot: a.slots}, masm.FirstGeneral, &a.general
	if masm.IsFloat(kind) {
		first, taken = masm.FirstFloat, &a.float
	}
	if a.slots += kind.Slots(); *taken < argumentRegisters {
		next.Reg = first + masm.Reg(*taken)
		*taken++
	}
	return next
}

// InRegisters visits the arguments of m that optimized code passes in registers.
func InRegisters(m *class.Method, visit func(Argument)) {
	var places Arguments
	if !m.IsStatic() {
		visit(places.Next(classfile.Reference))
	}
	for param := range classfile.Params(m.Descriptor) {
		if next := places.Next(classfile.KindOf(param)); next.Reg != masm.NoReg {
			visit(next)
		}
	}
}

// StoreArguments moves those of m from their registers to their slots.
func StoreArguments(a masm.Assembler, m *class.Method) {
	InRegisters(m, func(arg Argument) { a.Store(masm.Plain(arg.Kind), Slot(arg.Slot), masm.R(arg.Reg)) })
}

// LoadArguments does the reverse.
func LoadArguments(a masm.Assembler, m *class.Method) {
	InRegisters(m, func(arg Argument) { a.Load(masm.Plain(arg.Kind), arg.Reg, Slot(arg.Slot)) })
}

// Slot returns the address of a slot of the frame.
func Slot(s int) masm.Mem { return masm.At(masm.FP, int32(s)*thread.SlotSize) }

// Call calls method, a constant or the register Callee, through one of its entries, with FP moved up by so many slots.
// It calls returned where the return address is.
func Call(a masm.Assembler, method masm.Operand, entry meta.Entry, slots int, returned func()) {
	cell := Record(Callee, entry.Cell())
	if a.Move(masm.Int, Callee, method); method.Class == masm.Constant {
		cell = masm.At(masm.Base, int32(method.Bits)+entry.Cell())
	}
	a.Load(Bits32|regcode.Volatile, masm.T0, cell) // the callee may be new, and so may the roots that it reads
	a.Binary(regcode.Add, masm.Long, masm.T0, masm.T0, masm.R(masm.Base))
	MoveFrame(a, slots)
	a.Call(masm.T0)
	returned()
	MoveFrame(a, -slots)
}

// MoveFrame moves FP up by so many slots.
func MoveFrame(a masm.Assembler, slots int) {
	if slots != 0 {
		a.Binary(regcode.Add, masm.Long, masm.FP, masm.FP, masm.K(slots*thread.SlotSize))
	}
}

// Result returns the register in which a call leaves a result of the given kind.
func Result(kind masm.Kind) masm.Reg {
	if masm.IsFloat(kind) {
		return masm.FloatTemp
	}
	return masm.T0
}

// SetResult readies a value to be returned.
func SetResult(a masm.Assembler, kind masm.Kind, value masm.Operand) {
	if a.Move(kind, masm.T0, value); masm.IsFloat(kind) {
		if value.Class == masm.Constant {
			value = masm.R(masm.T0)
		}
		a.Move(kind, masm.FloatTemp, value)
	}
}
