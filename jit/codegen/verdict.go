// Tests for an interface, an array type or a deep class. They read the verdict in the class's record, and leave null and the search of its table out of line.

package codegen

import (
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// verdict returns the place of the verdict that the test v needs. It overwrites T0.
func (c *Generator) verdict(v *ssa.Value, o masm.Reg) masm.Mem {
	c.asm.Load(idiom.Bits32, masm.T0, idiom.Within(o, heap.ClassOffset))
	return idiom.Record(masm.T0, meta.VerdictOffset(v.Class.Word))
}

func (c *Generator) castToInterface(v *ssa.Value, o masm.Reg) {
	trap := c.trap(v)
	slow, resume := c.detour(func(resume masm.Label) {
		c.skipIfNull(v, o, resume)
		idiom.TestSubtype(c.asm, o, v.Class, resume, trap, func() masm.Label { return trap })
	})
	c.asm.Branch(regcode.Ne, masm.Int, masm.M(c.verdict(v, o)), masm.K(v.Class.Word+1), slow)
	c.asm.Bind(resume)
}

// testVerdict leaves the result of v, an InstanceOf, in T0.
func (c *Generator) testVerdict(v *ssa.Value, o masm.Reg) {
	a, trap := c.asm, c.trap(v)
	slow, resume := c.detour(func(resume masm.Label) {
		a.Load(idiom.Bits32, masm.T0, idiom.Within(o, heap.ClassOffset))
		c.skipIfNull(v, o, resume)
		idiom.LookUp(a, masm.K(v.Class.Word), trap)
		a.Binary(regcode.And, masm.Int, masm.T0, masm.T0, masm.K(meta.IsSubtype))
	})
	a.Load(idiom.Bits32, masm.T0, c.verdict(v, o))
	a.Binary(regcode.Xor, masm.Int, masm.T0, masm.T0, masm.K(v.Class.Word))
	a.Branch(masm.Above, masm.Int, masm.R(masm.T0), masm.K(1), slow)
	a.Bind(resume)
}
