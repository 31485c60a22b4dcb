// The static constraints (JVMS 4.9.1): what must hold of code whatever its types are.

package verify

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/classfile/bytecode"
)

// markInstructions finds where the instructions start.
func (v *verifier) markInstructions() {
	code := v.code.Bytes
	v.marks = zeroed(v.marks, len(code)+1)
	for bci := 0; bci < len(code); bci = v.in.Next {
		switch {
		case v.decode(bci):
			v.marks[bci].starts = true
		case v.in.Next > len(code) && !isSwitch(v.in.Op):
			v.fail(cutInstruction, bci)
		default:
			v.fail(badInstruction, bci)
		}
	}
	v.bci = nowhere
}

func (v *verifier) isInstruction(bci int) bool {
	return bci >= 0 && bci < len(v.marks) && v.marks[bci].starts
}

func (v *verifier) isInstructionOrEnd(bci int) bool {
	return bci == len(v.code.Bytes) || v.isInstruction(bci)
}

func (v *verifier) checkExceptionTable() {
	v.guards = v.guards[:0]
	if v.inferring && len(v.code.Handlers) > 0 && v.code.MaxStack == 0 {
		v.fail(overflow)
	}
	for _, h := range v.code.Handlers {
		switch {
		case !v.isInstruction(int(h.Start)):
			v.malformed(badGuardStart, h.Start)
		case !v.isInstructionOrEnd(int(h.End)):
			v.malformed(badGuardEnd, h.End)
		case !v.isInstruction(int(h.Target)) || v.inferring && h.Target == 0:
			v.malformed(badGuardTarget, h.Target)
		}
		caught := throwable
		if h.CatchType != 0 {
			if caught = v.classAt(h.CatchType); !v.assignable(caught, throwable) {
				v.bci = int(h.Target)
				v.mismatch(badCatchType, caught, throwable, h.Target)
			}
			if !v.inferring {
				v.load(throwable) // so that catching an OutOfMemoryError does not have to ask the loader
			}
		}
		v.guards = append(v.guards, guard{Handler: h, caught: caught})
	}
	v.guardIndex = classfile.IndexHandlers(v.guards, (*guard).Span)
}

func (v *verifier) checkLocalVariableTable() {
	const countSize, entrySize = 2, 10
	table, _ := v.code.Attributes.Find("LocalVariableTable")
	for at := countSize; at < len(table); at += entrySize {
		start, length := int(binary.BigEndian.Uint16(table[at:])), int(binary.BigEndian.Uint16(table[at+2:]))
		if !v.isInstruction(start) {
			v.malformed(badVariableStart, start)
		}
		if !v.isInstructionOrEnd(start + length) {
			v.malformed(badVariableLength, length)
		}
	}
}

// checkOperands checks those of the current instruction, other than locals and targets.
func (v *verifier) checkOperands() {
	switch in := &v.in; in.Op {
	case bytecode.Ldc, bytecode.Ldc2W:
		t := v.constantAt(v.index())
		v.checkEntry(v.index(), t != top && t.isWide() == (in.Op == bytecode.Ldc2W))
	case bytecode.Tableswitch, bytecode.Lookupswitch:
		v.checkSwitch()
	case bytecode.Getstatic, bytecode.Putstatic, bytecode.Getfield, bytecode.Putfield:
		v.checkEntry(v.index(), v.pool.Tag(v.index()) == classfile.TagFieldref)
		if in.Op >= bytecode.Getfield && !v.inferring && v.member().class.isArray() {
			v.fail(fieldOfArray, v.javaName(), in.Index)
		}
	case bytecode.Invokevirtual, bytecode.Invokespecial, bytecode.Invokestatic, bytecode.Invokeinterface, bytecode.Invokedynamic:
		v.checkCall()
	case bytecode.Newarray:
		if in.Index < firstArrayCode || in.Index >= firstArrayCode+len(arrayCodes) {
			v.fail(badArrayCode)
		}
	case bytecode.New, bytecode.Anewarray, bytecode.Multianewarray, bytecode.Checkcast, bytecode.Instanceof:
		v.checkEntry(v.index(), v.pool.Tag(v.index()) == classfile.TagClass)
		switch dimensions := v.classAt(v.index()).dimensions(); {
		case in.Op == bytecode.New && dimensions > 0:
			v.fail(newOfArray)
		case in.Op == bytecode.Anewarray && dimensions == maxDimensions:
			v.fail(tooManyDimensions)
		case in.Op == bytecode.Multianewarray && dimensions == 0:
			v.fail(multiNotArray)
		case in.Op == bytecode.Multianewarray && (in.Value == 0 || in.Value > dimensions):
			v.fail(badDimensions, in.Value)
		}
	}
}

// checkEntry refuses an entry of the constant pool, unless it suits.
func (v *verifier) checkEntry(index classfile.Index, suits bool) {
	switch {
	case suits:
	case index == 0 || int(index) >= v.pool.Len():
		v.fail(badEntryIndex, index, v.javaName())
	default:
		v.fail(badEntryType, index, v.javaName())
	}
}

// isZero reports whether the bytes of the current instruction in a range are all zero.
func (v *verifier) isZero(from, to int) bool {
	return !slices.ContainsFunc(v.code.Bytes[v.bci+from:v.bci+to], func(b byte) bool { return b != 0 })
}

func (v *verifier) checkSwitch() {
	if v.file.Major < classfile.Java7 && !v.isZero(1, 4-v.bci%4) {
		v.fail(badPadding)
	}
	previous := math.MinInt
	for key := range bytecode.Cases(v.code.Bytes, v.bci) {
		if int(key) <= previous {
			v.fail(unsortedSwitch)
		}
		previous = int(key)
	}
}

func (v *verifier) checkCall() {
	op, tag := v.in.Op, v.pool.Tag(v.index())
	switch {
	case op == bytecode.Invokedynamic && v.inferring:
		v.fail(dynamicTooEarly)
	case op == bytecode.Invokedynamic:
		v.checkEntry(v.index(), tag == classfile.TagInvokeDynamic)
		if !v.isZero(3, 5) {
			v.fail(badDynamicPadding)
		}
	case op == bytecode.Invokeinterface:
		v.checkEntry(v.index(), tag == classfile.TagInterfaceMethodref)
		if params, _ := v.methodAt(v.index(), v.member().descriptor); v.in.Value != len(params)+1 {
			v.fail(badArgumentCount)
		}
		if !v.isZero(4, 5) {
			v.fail(badInterfacePadding)
		}
	default:
		v.checkEntry(v.index(), tag == classfile.TagMethodref ||
			tag == classfile.TagInterfaceMethodref && op != bytecode.Invokevirtual && v.file.Major >= classfile.Java8)
	}
	switch m := v.member(); {
	case m.name == constructor:
		if op != bytecode.Invokespecial {
			v.fail(constructorNotSpecial)
		}
	case m.name[0] == '<':
		v.fail(callsInitializer)
	case op == bytecode.Invokespecial && m.class != v.this && !v.isDirectSuperclass(m.class):
		v.checkDistantSpecial(m.class, tag)
	}
}

// checkDistantSpecial checks the class of an invokespecial that is neither the subject nor its direct superclass.
func (v *verifier) checkDistantSpecial(class vtype, tag classfile.Tag) {
	switch {
	case v.inferring:
		if !v.isSuperclass(class) {
			v.fail(specialNotInherited)
		}
	case class.is(named) && slices.Contains(v.file.Interfaces, v.classes[class.number()].name):
	case !v.assignable(v.this, class):
		v.fail(specialNotInherited)
	case tag == classfile.TagInterfaceMethodref:
		v.fail(specialIndirect)
	}
}
