// Which fields a compiler may take for constants.

package class

import (
	"strings"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
)

// FieldAt returns the instance field of c that lies at offset, or nil.
func (c *Class) FieldAt(offset heap.Offset) *Field {
	for ; c != nil; c = c.Super {
		for i := range c.Fields {
			if f := &c.Fields[i]; f.Offset == offset && !f.IsStatic() {
				return f
			}
		}
	}
	return nil
}

// ResolvedField returns the field that a Fieldref of the pool of c has already been resolved to.
func (c *Class) ResolvedField(index classfile.Index) *Field { return c.cell(index).Load().field() }

// ResolvedMethod is the same for a Methodref or an InterfaceMethodref.
func (u *Universe) ResolvedMethod(c *Class, index classfile.Index) *Method {
	return c.cell(index).Load().method(u)
}

// ResolvedClass returns the class that an entry of the pool of c has been resolved to, or nil if it has not.
func (c *Class) ResolvedClass(index classfile.Index) *Class {
	if r := c.cell(index).Load(); r != nil {
		return r.class
	}
	return nil
}

// IsStable reports whether the JDK promises that f, and the elements of an array in it, change only from zero.
func (f *Field) IsStable() bool {
	return f.Class.Privileged && f.Attributes().HasAnnotation("Ljdk/internal/vm/annotation/Stable;")
}

// IsReferent reports whether f is the field of a Reference that the collector clears.
func (f *Field) IsReferent() bool { return f.Name == "referent" && f.Class.Name == referenceClass }

// NeverChanges reports whether f is an instance field that is final beyond the
// reach of reflection and deserialization. A call site's target is set by the VM.
func (f *Field) NeverChanges() bool {
	owner := f.Class
	switch {
	case !f.Flags.Is(classfile.Final) || f.IsStatic():
		return false
	case owner.Hidden, owner.Name == "java/lang/String", owner.Super.Name == "java/lang/Record":
		return true
	}
	return owner.Privileged && owner.Package() == "java/lang/invoke" && owner.Name != "java/lang/invoke/CallSite"
}

// ConstantField returns the value of the field at offset in o, if it will keep it.
// stable says that it is an array whose elements will too, once they are not zero.
func (u *Universe) ConstantField(o heap.Ref, offset heap.Offset) (v heap.Value, stable, constant bool) {
	f := u.ClassOf(o).FieldAt(offset)
	if f == nil {
		return 0, false, false
	}
	v = u.Get(o, f)
	stable = v != 0 && f.IsStable()
	return v, stable, stable || f.NeverChanges()
}

// OnlyTarget returns the method that a virtual call of resolved, named in the class named, runs on every
// class loaded so far, or nil. Code that relies on that must be invalidated when it is overridden.
func OnlyTarget(named *Class, resolved *Method) *Method {
	if named.IsInterface() || !named.IsSubtypeOf(resolved.Class) {
		return nil
	}
	if m, err := named.Select(resolved); err == nil && m.VtableIndex >= 0 && !m.IsOverridden() {
		return m
	}
	return nil
}

// Loaded returns the class that a field descriptor already means to l, or nil. It loads nothing.
func (u *Universe) Loaded(l *Loader, descriptor string) *Class {
	switch descriptor[0] {
	case 'L':
		if strings.HasPrefix(descriptor, "Ljava/lang/") { // no other loader may define these
			l = u.Boot
		}
		return l.Loaded(className(descriptor))
	case '[':
		if component := u.Loaded(l, descriptor[1:]); component != nil {
			return u.arrayIfMade(component)
		}
		return nil
	}
	return u.Primitive(classfile.KindOf(descriptor))
}
