// The code for calls of routines.

package codegen

import (
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// routine passes its arguments in slots, where the native finds them if the routine refuses.
func (c *Generator) routine(v *ssa.Value) {
	a, method, base, done := c.asm, meta.MethodWord(v.Args[0].Int), int(v.Int), c.asm.NewLabel()
	for i, arg := range v.Args[1:] {
		c.store(arg.Kind, slot(base+i), c.where(arg))
	}
	c.leaveRegisters()
	a.LoadAddress(masm.T0, slot(base))
	a.CallStub(c.Stubs.Routines[c.Universe.MethodAt(method).Code.Load().Instrs[1].K])
	a.Branch(regcode.Ne, masm.Int, masm.R(masm.T0), masm.K(0), done)
	a.Move(masm.Int, masm.T0, masm.K(method))
	idiom.CallEntry(a, masm.At(masm.Base, int32(method)+meta.MethodEntry), base, func() { c.addSite(c.siteOf(v, true)) })
	a.Bind(done)
	c.takeResult(v, base)
}
