// A frame of types, and access to its operand stack and its local variables.

package verify

import "github.com/lungo-vm/lungo/internal/classfile/bytecode"

// A frame is the state before an instruction. The locals beyond its slice are top.
type frame struct {
	locals, stack []vtype
	flags         flags
	subroutines   []subroutine // that have been called and have not returned, outermost first
}

type flags uint8

const (
	thisUninitialized flags = 1 << iota // the constructor may not have called another yet
	cannotReturn                        // that call may have failed
)

func (f *frame) local(index int) vtype {
	if index < len(f.locals) {
		return f.locals[index]
	}
	return top
}

// set copies other into the memory of f.
func (f *frame) set(other *frame) {
	*f = frame{append(f.locals[:0], other.locals...), append(f.stack[:0], other.stack...), other.flags, other.subroutines}
}

func (v *verifier) push(t vtype) {
	v.stack = appendSlots(v.stack, t)
	v.checkDepth()
}

func (v *verifier) checkDepth() {
	if len(v.stack) > v.code.MaxStack {
		v.fail(overflow)
	}
}

func (v *verifier) popAny() vtype {
	n := len(v.stack) - 1
	if n < 0 {
		v.fail(underflow)
	}
	t := v.stack[n]
	v.stack = v.stack[:n]
	return t
}

// pop removes a value that is to be used as want, and returns its own type.
func (v *verifier) pop(want vtype) vtype {
	if want.isWide() {
		if len(v.stack) < 2 && !v.inferring && v.in.Op < bytecode.Ireturn { // which fault HotSpot names first
			v.fail(underflow)
		}
		v.popSlot(want.half())
	}
	return v.popSlot(want)
}

// popSlot is pop for one slot. Inference only makes sure that a reference is one, and leaves its class to confirm.
func (v *verifier) popSlot(want vtype) vtype {
	have := v.popAny()
	switch {
	case have == want:
	case !v.inferring:
		if !v.widens(have, want) {
			v.mismatch(badOperand, have, want)
		}
	case want != anyReference && !want.isReference():
		v.fail(expecting, v.spellExpected(want))
	case !have.isReference() && !v.takesAsReference(have):
		v.fail(expecting, "object/array")
	}
	return have
}

// takesAsReference reports whether inference lets the current instruction use an unfinished object or a return address.
func (v *verifier) takesAsReference(t vtype) bool {
	switch v.in.Op {
	case bytecode.Astore:
		return t.isUninitialized() || t.is(returnAddress)
	case bytecode.Ifnull, bytecode.Ifnonnull:
		return t.isUninitialized()
	}
	return false
}

// confirm completes a pop for inference, which looks at classes once it has all the operands.
func (v *verifier) confirm(have, want vtype, broken rule) {
	if v.inferring && !v.assignable(have, want) {
		v.fail(broken)
	}
}

// popWhole removes one or two slots, which must hold whole values.
func (v *verifier) popWhole(slots int) {
	for first := true; slots > 0; slots, first = slots-1, false {
		switch t := v.popAny(); {
		case t.isHalf() && slots == 2:
			v.popAny()
			return
		case t == top && first && slots == 2:
			v.fail(badOperandIn, v.in.Op)
		case t == top || t.isHalf() || t.isWide():
			v.fail(splitsValue)
		}
	}
}

// duplicate is every form of dup: it copies the top count slots to beneath the skip slots below them.
func (v *verifier) duplicate(count, skip int) {
	all := v.stack
	v.popWhole(count)
	v.popWhole(skip)
	bottom, end := len(v.stack), len(all)
	v.stack = append(all, all[end-count:]...)
	copy(v.stack[bottom+count:], v.stack[bottom:end])
	copy(v.stack[bottom:], v.stack[end:])
	v.checkDepth()
}

// read returns the type of a local that is to be used as want.
func (v *verifier) read(index int, want vtype) vtype {
	have := v.local(index)
	if want.isWide() {
		switch {
		case index+1 >= len(v.locals):
			v.fail(unsetLocalPair, index, index+1)
		case have != want || v.locals[index+1] != want.half():
			v.mismatch(badLocalPair, have, want, index, index+1)
		}
		v.touch(index + 1)
	} else if have != want && !have.is(want) && !v.widens(have, want) {
		v.refuseLocal(index, want)
	}
	v.touch(index)
	return have
}

func (v *verifier) refuseLocal(index int, want vtype) {
	switch have := v.local(index); {
	case index >= v.code.MaxLocals:
		v.fail(badLocalIndex)
	case index >= len(v.locals):
		v.mismatch(unsetLocal, have, want, index)
	case have.is(returnAddress):
		v.fail(loadsReturnAddress, index)
	default:
		v.mismatch(badLocal, have, want, index)
	}
}

func (v *verifier) write(index int, t vtype) {
	if t.isWide() {
		v.writeSlot(index+1, t.half())
	}
	v.writeSlot(index, t)
}

// writeSlot may leave half of a long or a double behind. No read accepts that, but a stack map must not see it.
func (v *verifier) writeSlot(index int, t vtype) {
	if index >= v.code.MaxLocals {
		v.fail(badLocalIndex)
	}
	for len(v.locals) <= index {
		v.locals = append(v.locals, top)
	}
	switch old := v.locals[index]; {
	case v.inferring || old == t:
	case old.isHalf():
		v.locals[index-1] = top
	case old.isWide():
		v.locals[index+1] = top
	}
	v.locals[index] = t
	v.edits++
	v.touch(index)
}

// replace turns every slot of one type into another.
func (v *verifier) replace(from, to vtype) {
	for i, t := range v.locals {
		if t == from {
			v.writeSlot(i, to)
		}
	}
	for i, t := range v.stack {
		if t == from {
			v.stack[i] = to
		}
	}
}
