// Constant objects. Method handles are chains of small methods that read final fields, so
// once a handle is known, folding those reads lets the whole chain be inlined.

package template

import (
	"cmp"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/unit"
)

func (c *Compiler) rootBinding(root heap.Root) binding {
	exact := c.Links.Object(root)
	if exact == nil {
		return binding{kind: masm.Int, facts: isNumber}
	}
	return binding{kind: masm.Int, facts: isObject | nonNull, bits: int64(root), class: exact}
}

// constantRoot returns the root of the object that a slot is known to hold, or zero.
func (c *Compiler) constantRoot(s regcode.Slot) heap.Root {
	if b := c.known(s); b.is(isObject) {
		return heap.Root(b.bits)
	}
	return 0
}

// defineConstant makes k the result of the current instruction if it is known, and reports whether it is.
func (c *Compiler) defineConstant(k unit.Constant, known bool) bool {
	switch {
	case !known:
	case k.Root != 0:
		b := c.rootBinding(k.Root)
		if k.Stable {
			b.facts |= isStable
		}
		c.define(b)
	case c.kind().Slots() == 2:
		c.defineNumber(k.Value.Long())
	default:
		c.defineNumber(int64(k.Value.Int()))
	}
	return known
}

// foldField reads a field of a constant object now, if it will not change.
func (c *Compiler) foldField() bool {
	holder := c.constantRoot(c.in.B)
	return holder != 0 && c.defineConstant(c.Links.Field(holder, heap.Offset(c.in.K), c.kind()))
}

// foldElement reads an element of a stable array of references now, if it has been set.
func (c *Compiler) foldElement() bool {
	array, index := c.known(c.in.B), c.known(c.in.C)
	return array.is(isStable) && index.is(isNumber) && c.kind() == classfile.Reference &&
		c.defineConstant(c.Links.Element(heap.Root(array.bits), index.bits))
}

// decide works out a branch on integers or references, if enough is known of them.
func (c *Compiler) decide(cond masm.Cond, kind masm.Kind, left binding, right masm.Operand) (holds, decided bool) {
	var order int
	switch {
	case right.Class != masm.Constant || masm.IsFloat(kind):
		return false, false
	case left.is(isNumber):
		order = cmp.Compare(left.bits, right.Bits)
	case left.is(nonNull): // compared with null, the only constant reference that is a number
		order = 1
	default:
		return false, false
	}
	return [...]bool{
		regcode.Eq: order == 0, regcode.Ne: order != 0, regcode.Lt: order < 0, regcode.Ge: order >= 0, regcode.Gt: order > 0, regcode.Le: order <= 0,
	}[cond], true
}
