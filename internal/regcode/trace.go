// The translation of a method whose frames are traced. Nothing is folded: between
// any two bytecodes, each operand is in its own slot, where a Trace can show it.

package regcode

import (
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/classfile/bytecode"
)

// TraceEntry is the K of the Trace that comes before the first bytecode.
const TraceEntry = -1

// TracedBefore reports whether the Trace of a bytecode comes before it, since it need not go on to the next.
func TracedBefore(op bytecode.Opcode) bool {
	return op >= bytecode.Ifeq && op <= bytecode.Return || op == bytecode.Athrow || op == bytecode.Ifnull || op == bytecode.Ifnonnull
}

// HasBytecode reports whether an instruction comes from the bytecode, and not from the locking around it.
func (c *Code) HasBytecode(index int) bool {
	return c.Notes[index].Context != unguarded || c.Instrs[index].Op == Trace
}

// step is instruction, with a Trace if the method needs one.
func (t *translator) step(in *bytecode.Instruction) (next int, goesOn bool) {
	if t.Traced && TracedBefore(in.Op) {
		t.trace(int32(t.note.BCI))
	}
	next, goesOn = t.instruction(in)
	if t.Traced && !TracedBefore(in.Op) {
		t.trace(int32(t.note.BCI))
	}
	return next, goesOn
}

func (t *translator) trace(bci int32) {
	t.settleFrom(0)
	note, base := t.note, t.code.StackBase
	t.note.Context = unguarded // no handler may see the locals as they are after the last bytecode in its range
	t.emit(classfile.Void, Instr{Op: Trace, A: base, B: t.top() - base, K: bci})
	t.note = note
}
