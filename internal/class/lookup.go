// Finding the field or method that a name and descriptor mean in a class (JVMS 5.4.3.2 to 5.4.3.4).

package class

import (
	"slices"
	"strings"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
)

// FindField returns the field that c declares or inherits, or nil.
func (c *Class) FindField(name, descriptor string) *Field {
	for i := range c.Fields {
		if f := &c.Fields[i]; f.Name == name && f.Descriptor == descriptor && (!f.Injected || f.Flags.Is(classfile.Private)) { // stand-ins read the private ones
			return f
		}
	}
	for _, i := range c.Interfaces {
		if f := i.FindField(name, descriptor); f != nil {
			return f
		}
	}
	if c.Super == nil {
		return nil
	}
	return c.Super.FindField(name, descriptor)
}

// FindMethod returns the method that c declares or inherits, or nil.
// A signature polymorphic method matches any descriptor.
func (c *Class) FindMethod(name, descriptor string) *Method {
	for s := c; s != nil; s = s.Super {
		if s.declaresPolymorphic() {
			if m := s.MethodNamed(name); m != nil && m.IsSignaturePolymorphic() {
				return m
			}
		}
		if m := s.Method(name, descriptor); m != nil && (s == c || !c.IsInterface() || m.Flags.Is(classfile.Public) && !m.IsStatic()) {
			return m
		}
	}
	candidates := c.maximallySpecific(name, descriptor)
	if len(candidates) == 0 {
		return nil
	}
	return candidates[max(0, slices.IndexFunc(candidates, func(m *Method) bool { return !m.IsAbstract() }))]
}

func (c *Class) declaresPolymorphic() bool {
	return c.Name == methodHandleClass || c.Name == "java/lang/invoke/VarHandle"
}

// IsSignaturePolymorphic reports whether m takes whatever its caller passes (JVMS 2.9.3).
func (m *Method) IsSignaturePolymorphic() bool {
	return m.IsNative() && m.Flags.Is(classfile.Varargs) && m.Class.declaresPolymorphic() &&
		strings.HasPrefix(m.Descriptor, "([Ljava/lang/Object;)")
}

// LookupField is FindField with errors, and with access checked for code in from, unless that is nil.
func (u *Universe) LookupField(t *thread.Thread, from, named *Class, name, descriptor string) (*Field, error) {
	f := named.FindField(name, descriptor)
	if f == nil {
		return nil, throw.New(throw.NoSuchFieldError, name)
	}
	return f, u.checkMember(t, from, named, f.Class, f.Flags, func() string { return "field " + f.String() })
}

// LookupMethod is FindMethod with errors, and with access checked for code in from, unless that is nil.
func (u *Universe) LookupMethod(t *thread.Thread, from, named *Class, name, descriptor string) (*Method, error) {
	m := named.FindMethod(name, descriptor)
	if m == nil || name == "<init>" && m.Class != named {
		return nil, throw.Newf(throw.NoSuchMethodError, "'%s'", Signature(named.String()+"."+name, descriptor))
	}
	if named.IsArray() && name == "clone" { // public, in arrays
		return m, nil
	}
	return m, u.checkMember(t, from, named, m.Class, m.Flags, func() string { return "method '" + m.String() + "'" })
}

func (u *Universe) checkMember(t *thread.Thread, from, named, owner *Class, flags classfile.Flags, describe func() string) error {
	if from == nil {
		return nil
	}
	if ok, err := u.CanAccessMember(t, from, named, owner, flags); ok || err != nil {
		return err
	}
	return throw.Newf(throw.IllegalAccessError, "class %s tried to access %s%s (%s)", from, accessWord(flags), describe(), u.Whereabouts(from, owner))
}
