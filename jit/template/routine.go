// The template for a call of a method that has a routine.

package template

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/unit"
)

// callRoutine emits the current call, if m has a routine. The arguments stay in their slots, in case that refuses.
func (c *Compiler) callRoutine(m *class.Method) bool {
	r := c.Links.Routine(c.Routines, m, nil)
	if r == nil {
		return false
	}
	c.explain(m, true, unit.HasRoutine)
	a, first, refused, done := c.asm, c.slotOf(c.in.A), c.asm.NewLabel(), c.asm.NewLabel()
	c.flushAndForget()
	for _, p := range r.Params {
		a.Load(masm.Plain(masm.KindOf(p.Kind)), p.Reg, c.home(first+slot(p.Slot)))
	}
	if a.CallStub(r.Entry); r.Refuses {
		cond, kind := r.Success()
		a.Branch(masm.Not(cond, kind), kind, masm.R(masm.T0), masm.K(0), refused)
	}
	if kind := masm.KindOf(c.kind()); c.kind() != classfile.Void {
		a.Move(kind, idiom.Result(kind), masm.R(r.ResultRegister()))
	}
	if r.Refuses {
		a.Jump(done)
		a.Bind(refused)
		c.callMethod(masm.K(m.Word))
		a.Bind(done)
	}
	c.takeResult()
	return true
}
