// Resolving a MemberName, as the instruction that its reference kind stands for would (JVMS 5.4.3.5).

package invoke

import (
	"cmp"
	"strings"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/throw"
)

// A reference is what a MemberName asks for.
type reference struct {
	kind             classfile.RefKind
	caller           *class.Class // nil if it may access everything
	named            *class.Class
	name, descriptor string
	constrained      bool // the caller's loader must agree with the member's
}

// unconditionalMode marks the public lookup, whose class only stands in for a caller.
const unconditionalMode = 0x20

func (n memberName) resolve() error {
	if *n.U.MemberTarget(n.object.Ref()) != 0 {
		return n.ReturnRef(n.object.Ref())
	}
	if n.get(n.field.clazz) == heap.Null || n.get(n.field.name) == heap.Null || n.get(n.field.typ) == heap.Null {
		return throw.New(throw.IllegalArgumentException, "nothing to resolve")
	}
	r := reference{
		kind: n.flags().kind(), caller: n.Class(1), named: n.U.Reflected(n.get(n.field.clazz)),
		name: n.U.SymbolOf(n.get(n.field.name)), descriptor: descriptorOf(n.U, n.get(n.field.typ)),
	}
	r.constrained = r.caller != nil && n.Int(2)&unconditionalMode == 0
	if r.named.IsArray() {
		r.named = n.U.Object
	}
	resolve := n.resolveMethod
	if n.flags()&isField != 0 {
		resolve = n.resolveField
	}
	err := n.U.Link(n.T, r.named)
	if err == nil {
		err = resolve(r)
	}
	if speculative := n.Bool(3); err != nil && speculative {
		n.T.Pending = heap.Null
		return n.ReturnRef(heap.Null)
	}
	return n.ReturnNew(n.object.Ref(), err)
}

// descriptorOf spells the type of a MemberName, which is a Class, a MethodType, or a descriptor already.
func descriptorOf(u *class.Universe, typ heap.Ref) string {
	k := u.ClassOf(typ)
	switch k {
	case u.Class:
		return u.Reflected(typ).Descriptor()
	case u.String:
		return u.SymbolOf(typ)
	}
	var descriptor strings.Builder
	descriptor.WriteByte('(')
	for _, param := range heap.Elements[heap.Ref](u.Heap, u.Get(typ, k.Field("ptypes")).Ref()) {
		descriptor.WriteString(u.Reflected(param).Descriptor())
	}
	descriptor.WriteByte(')')
	descriptor.WriteString(u.Reflected(u.Get(typ, k.Field("rtype")).Ref()).Descriptor())
	return descriptor.String()
}

// resolveField leaves it to the JDK to check access, and whether the field is static.
func (n memberName) resolveField(r reference) error {
	f, err := n.U.LookupField(n.T, nil, r.named, r.name, r.descriptor)
	if err == nil && r.constrained {
		err = n.U.ConstrainField(n.T, r.caller, f)
	}
	if err == nil {
		n.setField(f, r.kind == classfile.RefPutField || r.kind == classfile.RefPutStatic)
	}
	return err
}

func (n memberName) resolveMethod(r reference) error {
	switch {
	case r.name == "<clinit>" || (r.name == "<init>") != (n.flags()&isConstructor != 0):
		return errNoMethod()
	case r.kind == classfile.RefInvokeVirtual && r.named.IsInterface():
		return throw.Newf(throw.IncompatibleClassChangeError, "Found interface %s, but class was expected", r.named)
	case r.kind == classfile.RefInvokeInterface && !r.named.IsInterface():
		return throw.Newf(throw.IncompatibleClassChangeError, "Found class %s, but interface was expected", r.named)
	}
	m, err := n.U.LookupMethod(n.T, r.caller, r.named, r.name, r.descriptor)
	if err == nil && r.constrained {
		err = n.U.ConstrainMethod(n.T, r.caller, r.named, m)
	}
	if err == nil {
		m, err = r.target(n.U, m)
	}
	if err != nil {
		return err
	}
	kind := dispatchKind(m, r.named)
	if r.kind == classfile.RefInvokeSpecial {
		kind = r.kind
	}
	n.setMethod(m, r.named, kind)
	return nil
}

func errNoMethod() error { return throw.New(throw.NoSuchMethodError, "method resolution failed") }

// target returns the method for a MemberName to hold, given the one that lookup found.
func (r reference) target(u *class.Universe, m *class.Method) (*class.Method, error) {
	switch static := r.kind == classfile.RefInvokeStatic; {
	case static && !m.IsStatic():
		return nil, throw.Newf(throw.IncompatibleClassChangeError, "Expected static method '%s'", m)
	case !static && m.IsStatic():
		return nil, throw.Newf(throw.IncompatibleClassChangeError, "Expecting non-static method '%s'", m)
	case m.IsSignaturePolymorphic() && (static || m.Name == "invokeBasic"):
		return u.Specialize(m, r.descriptor)
	case m.IsSignaturePolymorphic():
		return nil, errNoMethod() // it needs an appendix, for which a MemberName has no room
	case r.kind == classfile.RefInvokeSpecial:
		return class.SelectSpecial(cmp.Or(r.caller, r.named), r.named, m)
	}
	return m, nil
}
