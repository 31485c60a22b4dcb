// Constant objects. Method handles are chains of small methods that read final fields, so
// once a handle is known, folding those reads lets the whole chain be inlined.

package template

import (
	"cmp"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
)

// An object is a constant for which the compiler has made a root.
type object struct {
	ref  heap.Ref // nothing moves during a compilation
	root heap.Root
}

func (c *Compiler) rootBinding(root heap.Root) binding {
	o := c.Universe.Heap.Root(root)
	if o == heap.Null {
		return binding{kind: masm.Int, facts: isNumber}
	}
	return binding{kind: masm.Int, facts: isObject | nonNull, bits: int64(root), class: c.Universe.ClassOf(o)}
}

// constantObject returns the object that a slot is known to hold, or null.
func (c *Compiler) constantObject(s regcode.Slot) heap.Ref {
	if b := c.known(s); b.is(isObject) {
		return c.Universe.Heap.Root(heap.Root(b.bits))
	}
	return heap.Null
}

// defineConstant makes v the result of the current instruction. It reports false if it has no root for it.
func (c *Compiler) defineConstant(v heap.Value, extra facts) bool {
	switch kind := c.kind(); {
	case kind.Slots() == 2:
		c.defineNumber(v.Long())
		return true
	case kind != classfile.Reference || v.Ref() == heap.Null:
		c.defineNumber(int64(v.Int()))
		return true
	}
	var root heap.Root
	for _, o := range c.constants {
		if o.ref == v.Ref() {
			root = o.root
		}
	}
	if root == 0 {
		var err error
		if root, err = c.Universe.Heap.NewRoot(v.Ref()); err != nil {
			return false
		}
		c.constants = append(c.constants, object{v.Ref(), root})
	}
	b := c.rootBinding(root)
	b.facts |= extra
	c.define(b)
	return true
}

// foldField reads a field of a constant object now, if it will not change.
func (c *Compiler) foldField() bool {
	o := c.constantObject(c.in.B)
	if o == heap.Null {
		return false
	}
	v, stable, constant := c.Universe.ConstantField(o, heap.Offset(c.in.K))
	if stable {
		return c.defineConstant(v, isStable)
	}
	return constant && c.defineConstant(v, 0)
}

// foldElement reads an element of a stable array of references now, if it has been set.
func (c *Compiler) foldElement() bool {
	array, index := c.known(c.in.B), c.known(c.in.C)
	if !array.is(isStable) || !index.is(isNumber) || c.kind() != classfile.Reference {
		return false
	}
	elements := heap.Elements[heap.Ref](c.Universe.Heap, c.constantObject(c.in.B))
	return uint64(index.bits) < uint64(len(elements)) && elements[index.bits] != heap.Null &&
		c.defineConstant(heap.RefValue(elements[index.bits]), isStable)
}

// decide works out a branch on integers or references, if enough is known of them.
func (c *Compiler) decide(cond masm.Cond, kind masm.Kind, left binding, right masm.Operand) (holds, decided bool) {
	var order int
	switch {
	case right.Class != masm.Constant || c.file(kind) == c.float:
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
