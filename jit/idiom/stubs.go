// The stubs: the few routines that all compiled code shares.

package idiom

import (
	"errors"

	"github.com/lungo-vm/lungo/internal/enter"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/masm"
)

// Stubs says where each stub is. The first two are meta.InterpreterEntries.
type Stubs struct {
	enter.Stubs
	Execute           meta.Offset // has Go run the instruction in T0
	Leave             meta.Offset // leaves the caller's frame to the interpreter
	Throw             meta.Offset // is jumped to, to throw Context.Caught in the caller
	InterpreterReturn meta.Offset // is where the Call stub returns to

	// These are for optimized code, and save all registers.
	Trap     meta.Offset // is Leave
	Poll     meta.Offset
	Allocate meta.Offset // T0 has a class, and above it any length; it comes back with the object
	Lock     meta.Offset // T0 has the object
	Unlock   meta.Offset
}

// EmitStubs returns the code for the start of the code area.
func EmitStubs(a masm.Assembler) (stubs Stubs, code []byte, err error) {
	first, second := meta.InterpreterEntries[meta.InSlots], meta.InterpreterEntries[meta.InRegisters]
	here := func() meta.Offset { return second + meta.Offset(a.Size()) }
	request := func(what uint32) meta.Offset {
		start := here()
		a.Store(Bits32, Context(thread.ContextOperand), masm.R(masm.T0))
		a.Store(Bits32, Context(thread.ContextRequest), masm.K(what))
		a.Move(masm.Long, masm.T1, masm.K(enter.ExitAddress()))
		a.JumpTo(masm.T1)
		return start
	}
	saving := func(what uint32) meta.Offset {
		start := here()
		forEachRegister(a, func(r masm.Reg, kind regcode.Access, saved masm.Mem) { a.Store(kind, saved, masm.R(r)) })
		request(what)
		return start
	}
	a.Begin(first)
	a.Move(masm.Int, masm.T0, masm.R(Callee))
	request(enter.Interpret)
	code, err = a.End()
	padded := make([]byte, second-first)
	copy(padded, code)

	a.Begin(second)
	a.Move(masm.Int, masm.T0, masm.R(Callee))
	saving(enter.InterpretSaved)
	stubs.Execute, stubs.Leave, stubs.Throw = request(enter.Execute), request(enter.Leave), request(enter.Throw)

	stubs.Call = here()
	a.Load(Bits64, masm.T1, Context(thread.ContextTarget))
	a.Call(masm.T1)
	stubs.InterpreterReturn = here()
	a.Store(Bits64, Slot(0), masm.R(masm.T0))
	request(enter.Returned)

	stubs.Return = here()
	SetResult(a, masm.Double, masm.M(Slot(0)))
	a.Return()

	stubs.Trap, stubs.Poll, stubs.Allocate = saving(enter.Leave), saving(enter.Poll), saving(enter.Allocate)
	stubs.Unlock, stubs.Lock = saving(enter.Unlock), here()
	returnIfHeld(a)
	saving(enter.Lock)
	stubs.Restore = here()
	forEachRegister(a, func(r masm.Reg, kind regcode.Access, saved masm.Mem) { a.Load(kind, r, saved) })
	a.Return()
	code, later := a.End()
	return stubs, append(padded, code...), errors.Join(err, later)
}

// forEachRegister visits the registers that may hold values, with their places in the Context.
func forEachRegister(a masm.Assembler, visit func(masm.Reg, regcode.Access, masm.Mem)) {
	general, float := a.Registers()
	for _, file := range []struct {
		first masm.Reg
		count int
		kind  masm.Kind
	}{{masm.T0, 3, masm.Long}, {masm.FirstGeneral, general, masm.Long}, {masm.FirstFloat, float, masm.Double}} {
		for r := file.first; r < file.first+masm.Reg(file.count); r++ {
			visit(r, masm.Plain(file.kind), Context(thread.ContextRegisters+8*int32(r)))
		}
	}
}
