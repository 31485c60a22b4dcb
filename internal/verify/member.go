// The instructions that use fields and methods, and the initialization of objects (JVMS 4.10.2.4).

package verify

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/classfile/bytecode"
)

// A member is a symbolic reference to a field or a method. That of a call site has no class.
type member struct {
	class            vtype
	name, descriptor string
}

// member returns what the current instruction refers to.
func (v *verifier) member() (m member) {
	if v.in.Op == bytecode.Invokedynamic {
		_, m.name, m.descriptor = v.pool.Dynamic(v.index())
		return m
	}
	class, name, descriptor := v.pool.Member(v.index())
	return member{v.classAt(class), name, descriptor}
}

func (v *verifier) accessField() {
	m := v.member()
	field := v.fieldAt(v.index(), m.descriptor)
	switch v.in.Op {
	case bytecode.Getstatic:
		v.push(field)
	case bytecode.Putstatic:
		v.confirm(v.pop(field), field, badFieldValue)
	case bytecode.Getfield:
		v.popHolder(&m)
		v.push(field)
	case bytecode.Putfield:
		if v.inferring && field.isReference() {
			v.admitThis(&m)
		}
		value := v.pop(field)
		v.admitThis(&m)
		v.popHolder(&m)
		v.confirm(value, field, badFieldValue)
	}
}

// admitThis lets a constructor set the fields that its class declares before it calls another.
func (v *verifier) admitThis(field *member) {
	n := len(v.stack)
	if n > 0 && v.stack[n-1] == uninitializedThis && field.class == v.this && slices.ContainsFunc(v.file.Fields,
		func(f classfile.Member) bool { return f.Name == field.name && f.Descriptor == field.descriptor }) {
		v.stack[n-1] = v.this
	}
}

// popHolder removes the object whose field is used.
func (v *verifier) popHolder(field *member) {
	if n := len(v.stack); v.in.Op == bytecode.Putfield && !v.inferring && n > 0 && !v.assignable(v.stack[n-1], field.class) {
		v.mismatch(badOperandIn, v.stack[n-1], field.class, v.in.Op)
	}
	holder := v.pop(field.class)
	v.confirm(holder, field.class, badFieldHolder)
	v.checkProtected(field, holder, protectedAccess)
}

func (v *verifier) invoke() {
	m := v.member()
	params, result := v.methodAt(v.index(), m.descriptor)
	if v.inferring && len(params) >= maxArguments {
		v.countArguments(m.descriptor)
	}
	all := v.stack
	for _, param := range slices.Backward(params) {
		v.popSlot(param)
	}
	args := all[len(v.stack):]
	switch op := v.in.Op; {
	case m.name == constructor:
		v.construct(&m)
	case op == bytecode.Invokespecial:
		receiver := v.pop(v.this)
		v.confirm(receiver, m.class, badReceiver)
		v.confirm(receiver, v.this, badSpecialReceiver)
	case op == bytecode.Invokevirtual || op == bytecode.Invokeinterface:
		receiver := v.pop(m.class)
		if v.confirm(receiver, m.class, badReceiver); op == bytecode.Invokevirtual {
			v.checkProtected(&m, receiver, protectedAccess)
		}
	}
	for i, param := range params {
		v.confirm(args[i], param, badArgument)
	}
	if result != top {
		v.push(result)
	}
}

const maxArguments = 255

// countArguments is a check that HotSpot makes only when it infers types. A long or a double counts once.
func (v *verifier) countArguments(descriptor string) {
	count := len(slices.Collect(classfile.Params(descriptor)))
	if v.in.Op != bytecode.Invokestatic {
		count++
	}
	if count > maxArguments {
		v.fail(tooManyArguments, descriptor)
	}
}

// construct calls a constructor. Its handlers must suit the object both as it was and as it will be,
// which leaves them no way to use one whose constructor has failed.
func (v *verifier) construct(m *member) {
	receiver, made := v.popAny(), m.class
	switch {
	case receiver == uninitializedThis:
		if made = v.this; m.class != v.this && !v.isDirectSuperclass(m.class) {
			v.mismatch(badSuperCall, m.class, v.this)
		}
	case receiver.is(uninitialized):
		creation, _ := bytecode.Decode(v.code.Bytes, receiver.number())
		index := classfile.Index(creation.Index) // not checked yet, if the new comes later in the code
		v.checkEntry(index, v.pool.Tag(index) == classfile.TagClass)
		if created := v.classAt(index); created != made {
			v.mismatch(wrongConstructor, made, created)
		}
		v.checkProtected(m, made, protectedConstructor)
	case v.inferring || receiver.isReference():
		v.fail(alreadyInitialized)
	default:
		v.mismatch(badOperand, receiver, anyReference)
	}
	flow, before := (*verifier).checkHandler, v.flags
	if v.inferring {
		if flow = (*verifier).mergeIntoHandler; receiver == uninitializedThis {
			v.flags |= cannotReturn
			v.edits++
		}
	}
	v.flowToHandlers(flow)
	v.replace(receiver, made)
	v.flowToHandlers(flow)
	if receiver == uninitializedThis {
		v.flags = before &^ thisUninitialized
		v.edits++
	}
}
