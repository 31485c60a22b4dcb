// Overriding (JVMS 5.4.5) and the selection of a method by its receiver (JVMS 5.4.6).

package class

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/throw"
)

func (m *Method) isVirtual() bool {
	return !m.Flags.Is(classfile.Static|classfile.Private) && m.Name[0] != '<'
}

// buildVtable returns the methods that c is the first to override. The vtable has only the
// methods that classes declare: those of interfaces go by the class's table.
func (c *Class) buildVtable() (overridden []*Method, err error) {
	if c.IsInterface() {
		return nil, nil
	}
	vtable := make([]*Method, 0, usualVtable)
	if c.Super != nil {
		vtable = append(vtable, c.Super.vtable...)
	}
	for i, inherited := range vtable {
		m := c.Method(inherited.Name, inherited.Descriptor)
		if m == nil || !m.isVirtual() || !inherited.Flags.Is(classfile.Public|classfile.Protected) && !c.samePackage(inherited.Class) {
			continue
		}
		if inherited.Flags.Is(classfile.Final) {
			return nil, throw.Newf(throw.IncompatibleClassChangeError, "class %s overrides final method %s.%s%s",
				c, inherited.Class, m.Name, m.Descriptor)
		}
		vtable[i], m.VtableIndex = m, int32(i)
		if !inherited.is(overrideHandled) {
			overridden = append(overridden, inherited)
		}
	}
	for i := range c.Methods {
		if m := &c.Methods[i]; m.isVirtual() && m.VtableIndex < 0 {
			m.VtableIndex = int32(len(vtable))
			vtable = append(vtable, m)
		}
	}
	if c.Super != nil && slices.Equal(vtable, c.Super.vtable) {
		c.vtable = c.Super.vtable
	} else {
		c.vtable = append([]*Method(nil), vtable...) // unlike slices.Clone, this lets the buffer stay on the stack
	}
	return overridden, nil
}

// Select returns the method that a virtual or interface call of resolved runs on an instance of c.
func (c *Class) Select(resolved *Method) (*Method, error) {
	if !c.IsSubtypeOf(resolved.Class) {
		return nil, NotImplemented(c, resolved.Class)
	}
	selected := resolved
	switch {
	case resolved.VtableIndex >= 0:
		selected = c.vtable[resolved.VtableIndex]
	case resolved.isVirtual():
		var err error
		if selected, err = c.selectForInterface(resolved); err != nil {
			return nil, err
		}
	}
	if selected.IsAbstract() {
		return nil, throw.Newf(throw.AbstractMethodError,
			"Receiver class %s does not define or inherit an implementation of the resolved method 'abstract %s' of %s %s.",
			c, Signature(resolved.Name, resolved.Descriptor), resolved.Class.sort(), resolved.Class)
	}
	return selected, nil
}

// NotImplemented is the error for calling a method of an interface on an instance of c, which lacks it.
func NotImplemented(c, iface *Class) error {
	return throw.Newf(throw.IncompatibleClassChangeError, "Class %s does not implement the requested interface %s", c, iface)
}

func (c *Class) selectForInterface(resolved *Method) (*Method, error) {
	for s := c; s != nil; s = s.Super {
		if m := s.Method(resolved.Name, resolved.Descriptor); m != nil && m.isVirtual() {
			if !m.Flags.Is(classfile.Public) {
				return nil, throw.Newf(throw.IllegalAccessError, "'%s'", Signature(c.String()+"."+m.Name, m.Descriptor))
			}
			return m, nil
		}
	}
	return c.selectDefault(resolved)
}

// selectDefault returns the one default method for resolved that c inherits, or else an abstract method.
func (c *Class) selectDefault(resolved *Method) (*Method, error) {
	candidates := c.maximallySpecific(resolved.Name, resolved.Descriptor)
	switch defaults := slices.DeleteFunc(slices.Clone(candidates), (*Method).IsAbstract); len(defaults) {
	case 0:
		return append(candidates, resolved)[0], nil
	case 1:
		return defaults[0], nil
	default:
		return nil, throw.Newf(throw.IncompatibleClassChangeError, "Conflicting default methods: %s.%s %s.%s",
			defaults[0].Class.Name, resolved.Name, defaults[1].Class.Name, resolved.Name)
	}
}

// maximallySpecific returns the superinterface methods of c that no other one hides (JVMS 5.4.3.3).
func (c *Class) maximallySpecific(name, descriptor string) []*Method {
	var all []*Method
	for _, i := range c.allInterfaces {
		if m := i.Method(name, descriptor); m != nil && m.isVirtual() {
			all = append(all, m)
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(m *Method) bool {
		return slices.ContainsFunc(all, func(other *Method) bool { return other != m && other.Class.IsSubtypeOf(m.Class) })
	})
}

// SelectSpecial returns the method that invokespecial runs, in current, for a reference to resolved in named.
func SelectSpecial(current, named *Class, resolved *Method) (*Method, error) {
	selected := resolved
	if resolved.Name != "<init>" && !named.IsInterface() && named != current && current.IsSubtypeOf(named) {
		named = current.Super
		selected = named.FindMethod(resolved.Name, resolved.Descriptor)
	}
	if selected.Class.IsInterface() && selected.Class != named {
		var err error
		if selected, err = named.selectDefault(selected); err != nil {
			return nil, err
		}
	}
	if selected.IsAbstract() {
		return nil, throw.Newf(throw.AbstractMethodError, "'%s'", selected)
	}
	return selected, nil
}

// Dispatch is Select, with the answer put in the table of c for the fast paths.
func (u *Universe) Dispatch(c *Class, resolved *Method) (*Method, error) {
	if known := u.Space.Lookup(c.Record, meta.Offset(resolved.Word)); known != 0 {
		return u.MethodAt(meta.MethodWord(known)), nil
	}
	selected, err := c.Select(resolved)
	if err != nil {
		return nil, err
	}
	return selected, u.remember(c, meta.Offset(resolved.Word), meta.Offset(selected.Word))
}

func (u *Universe) remember(c *Class, key, value meta.Offset) error {
	u.tables.Lock()
	defer u.tables.Unlock()
	if u.Space.Lookup(c.Record, key) != 0 {
		return nil
	}
	c.tableSize++
	return u.SpaceOf(c).Insert(c.Record, c.tableSize-1, key, value)
}
