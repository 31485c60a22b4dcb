// What the VM keeps in a MemberName.

package invoke

import (
	"sync"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/reflect"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
)

// flags is the value of MemberName.flags: the member's modifiers, the bits below, and a reference kind.
type flags int32

const (
	isMethod        flags = 0x10000
	isConstructor   flags = 0x20000
	isField         flags = 0x40000
	callerSensitive flags = 0x100000
	trustedFinal    flags = 0x200000
	hiddenMember    flags = 0x400000

	kindShift = 24
	kindMask  = 0xf
)

func (f flags) kind() classfile.RefKind { return classfile.RefKind(f >> kindShift & kindMask) }

// fields are those of the class MemberName.
type fields struct{ clazz, name, typ, flags *class.Field }

func findFields(k *class.Class) *fields {
	return &fields{k.Field("clazz"), k.Field("name"), k.Field("type"), k.Field("flags")}
}

// memberNames makes the natives whose first argument is a MemberName.
type memberNames struct {
	found  sync.Once
	fields *fields
}

func (n *memberNames) native(f func(memberName) error) native.Func {
	return func(c *native.Call) error {
		if c.Ref(0) == heap.Null {
			return throw.New(throw.InternalError, "mname is null")
		}
		n.found.Do(func() { n.fields = findFields(c.U.ClassOf(c.Ref(0))) })
		return f(memberName{c, n.fields, c.T.Hold(c.Ref(0))})
	}
}

// A memberName is a MemberName during a native call.
type memberName struct {
	*native.Call
	field  *fields
	object thread.Handle
}

func (n memberName) get(f *class.Field) heap.Ref    { return n.U.Get(n.object.Ref(), f).Ref() }
func (n memberName) set(f *class.Field, o heap.Ref) { n.U.Set(n.object.Ref(), f, heap.RefValue(o)) }
func (n memberName) flags() flags                   { return flags(n.U.Get(n.object.Ref(), n.field.flags).Int()) }

func (n memberName) offset() *uint32 {
	return heap.Field[uint32](n.Heap, n.object.Ref(), heap.MemberNameFieldOffset)
}

func (n memberName) describe(owner *class.Class, f flags, kind classfile.RefKind) {
	n.set(n.field.clazz, n.U.MirrorOf(owner))
	n.U.Set(n.object.Ref(), n.field.flags, heap.Value(f|flags(kind)<<kindShift))
}

// dispatchKind returns the cheapest kind of call that selects what an ordinary call of m, named through named, would.
func dispatchKind(m *class.Method, named *class.Class) classfile.RefKind {
	switch {
	case m.IsStatic():
		return classfile.RefInvokeStatic
	case m.IsFinal():
		return classfile.RefInvokeSpecial
	case m.Class.IsInterface() && named.IsInterface():
		return classfile.RefInvokeInterface
	}
	return classfile.RefInvokeVirtual
}

func (n memberName) setMethod(m *class.Method, named *class.Class, kind classfile.RefKind) {
	f := flags(m.Flags&reflect.MethodModifiers) | isMethod
	if m.Name == "<init>" {
		f ^= isMethod | isConstructor
	}
	if m.Has(class.CallerSensitive) {
		f |= callerSensitive
	}
	if m.Has(class.Hidden) {
		f |= hiddenMember
	}
	owner := m.Class
	if kind == classfile.RefInvokeVirtual && owner.IsInterface() {
		owner = named // the JDK takes a virtual method for a member of a class
	}
	*n.U.MemberTarget(n.object.Ref()) = m.Word
	n.describe(owner, f, kind)
}

func (n memberName) setField(field *class.Field, setter bool) {
	f, kind := flags(field.Flags&reflect.FieldModifiers)|isField, classfile.RefGetField
	if reflect.IsTrustedFinal(field) {
		f |= trustedFinal
	}
	if field.IsStatic() {
		kind = classfile.RefGetStatic
	}
	if setter {
		kind += classfile.RefPutField - classfile.RefGetField
	}
	*n.offset() = uint32(field.Offset)
	n.describe(field.Class, f, kind)
}

// init fills n from a Field, a Method or a Constructor.
func (n memberName) init() error {
	reflected := n.Ref(1)
	if n.U.ClassOf(reflected).Name == "java/lang/reflect/Field" {
		n.setField(reflect.FieldOf(n.U, reflected), false)
	} else if m := reflect.MethodOf(n.U, reflected); !m.IsSignaturePolymorphic() { // for which the JDK makes an invoker
		n.setMethod(m, m.Class, dispatchKind(m, m.Class))
	}
	return nil
}

// expand fills in a method's name and type, where they are missing. The JDK gives a field both from the start.
func (n memberName) expand() error {
	target := *n.U.MemberTarget(n.object.Ref())
	if target == 0 {
		return throw.New(throw.InternalError, "nothing to expand")
	}
	m := n.U.MethodAt(target)
	if err := n.setIfNull(n.field.name, m.Name); err != nil {
		return err
	}
	return n.setIfNull(n.field.typ, m.Descriptor)
}

func (n memberName) setIfNull(f *class.Field, symbol string) error {
	if n.get(f) != heap.Null {
		return nil
	}
	root, err := n.U.Intern(n.T, symbol)
	n.set(f, n.Heap.Root(root))
	return err
}

func (n memberName) fieldOffset() error {
	if *n.offset() == 0 {
		return throw.New(throw.InternalError, "mname not resolved")
	}
	return n.ReturnLong(int64(*n.offset()))
}

func (n memberName) staticFieldBase() error { return n.ReturnRef(n.get(n.field.clazz)) }

// info returns an index and a target, for the JDK's assertions. They want the index negative unless it is needed at run time.
func (n memberName) info() error {
	index, target := int64(-1), n.object
	switch f := n.flags(); {
	case f&isField != 0:
		index, target = int64(*n.offset()), n.T.Hold(n.get(n.field.clazz))
	case f.kind() == classfile.RefInvokeVirtual || f.kind() == classfile.RefInvokeInterface:
		index = int64(*n.U.MemberTarget(n.object.Ref()))
	}
	return n.ReturnNew(n.U.NewArrayOf(n.T, n.U.Object, 2, func(i int) (heap.Ref, error) {
		if i == 0 {
			return n.U.Box(n.T, classfile.Long, heap.LongValue(index))
		}
		return target.Ref(), nil
	}))
}
