// The stubs: the few routines that all compiled code shares.

package template

import (
	"github.com/lungo-vm/lungo/internal/enter"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/masm"
)

// Stubs says where each stub is. The first, at meta.InterpreterEntry, interprets the method in T0.
type Stubs struct {
	Execute           meta.Offset // has Go run the instruction in T0
	Leave             meta.Offset // leaves the caller's frame to the interpreter
	Call              meta.Offset // calls Context.Target for Go
	InterpreterReturn meta.Offset // is where that call returns to
	Return            meta.Offset // returns to the top word for Go
	ArrayCopy         meta.Offset
}

// EmitStubs returns the code for the start of the code area.
func EmitStubs(a masm.Assembler) (stubs Stubs, code []byte, err error) {
	a.Begin(meta.InterpreterEntry)
	here := func() meta.Offset { return meta.InterpreterEntry + meta.Offset(a.Size()) }
	request := func(what uint32) meta.Offset {
		start := here()
		a.Store(bits32, context(thread.ContextOperand), masm.R(masm.T0))
		a.Store(bits32, context(thread.ContextRequest), masm.K(what))
		a.Move(masm.Long, masm.T1, masm.K(enter.ExitAddress()))
		a.JumpTo(masm.T1)
		return start
	}
	request(enter.Interpret)
	stubs.Execute, stubs.Leave = request(enter.Execute), request(enter.Leave)

	stubs.Call = here()
	a.Load(bits64, masm.T1, context(thread.ContextTarget))
	a.Call(masm.T1)
	stubs.InterpreterReturn = request(enter.Returned)

	stubs.Return = here()
	a.Return()

	stubs.ArrayCopy = here()
	emitArrayCopy(a)
	code, err = a.End()
	return stubs, code, err
}

func add(a masm.Assembler, dst, left masm.Reg, right masm.Operand) {
	a.Binary(regcode.Add, masm.Long, dst, left, right)
}
