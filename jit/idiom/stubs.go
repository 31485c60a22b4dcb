// The stubs: the few routines that all compiled code shares.

package idiom

import (
	"errors"

	"github.com/lungo-vm/lungo/internal/enter"
	"github.com/lungo-vm/lungo/internal/meta"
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
	general, float := masm.Files(a)
	all := masm.Temporaries | general | float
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
		Save(a, all)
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
	Restore(a, all)
	a.Return()
	code, later := a.End()
	return stubs, append(padded, code...), errors.Join(err, later)
}

// Save stores registers in the Context: 64 bits of each, whichever file it is in.
func Save(a masm.Assembler, regs masm.RegSet) {
	for r := range regs.All() {
		a.Store(Bits64, savedAt(r), masm.R(r))
	}
}

// Restore does the reverse.
func Restore(a masm.Assembler, regs masm.RegSet) {
	for r := range regs.All() {
		a.Load(Bits64, r, savedAt(r))
	}
}

func savedAt(r masm.Reg) masm.Mem { return Context(thread.ContextRegisters + thread.SlotSize*int32(r)) }
