// Access control (JVMS 5.4.4), with nests and sealed classes.

package class

import (
	"fmt"
	"slices"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
)

func (c *Class) samePackage(other *Class) bool {
	return c.Loader == other.Loader && c.Package() == other.Package()
}

// sort returns the word for c in a message.
func (c *Class) sort() string {
	switch {
	case c.IsInterface():
		return "interface"
	case c.Flags.Is(classfile.Abstract) && !c.IsArray():
		return "abstract class"
	}
	return "class"
}

// IsMagic reports whether c is an accessor that reflection generated, to which no access rule applies.
func (c *Class) IsMagic() bool {
	for s := c.Super; s != nil; s = s.Super {
		if s.Name == "jdk/internal/reflect/MagicAccessorImpl" && s.Privileged {
			return true
		}
	}
	return false
}

// CheckAccess returns an IllegalAccessError unless code in from may name c.
func (u *Universe) CheckAccess(t *thread.Thread, from, c *Class) error {
	if c = c.Element(); c.IsPrimitive() {
		return nil
	}
	if c.Flags.Is(classfile.Public) {
		if why := u.moduleRefusal(t, from, c); why != "" {
			return throw.New(throw.IllegalAccessError, why)
		}
	} else if !from.samePackage(c) && !from.IsMagic() {
		return throw.Newf(throw.IllegalAccessError, "failed to access class %s from class %s (%s)", c, from, u.Whereabouts(c, from))
	}
	return nil
}

// moduleRefusal says why the modules keep from away from the public class c, if they do.
func (u *Universe) moduleRefusal(t *thread.Thread, from, c *Class) string {
	name := func(m *Module) string {
		if o := u.ModuleObject(m); m.Name == "" && o != heap.Null {
			return fmt.Sprintf("%s @0x%x", m, t.IdentityHash(o))
		}
		return m.String()
	}
	why := u.obstacle(from.Module, c, name)
	if why == "" || from.IsMagic() {
		return ""
	}
	return fmt.Sprintf("class %s (in %s) cannot access class %s (in %s) because %s", from, name(from.Module), c, name(c.Module), why)
}

func (u *Universe) checkSupertype(t *thread.Thread, c, super *Class) error {
	relation, check := "superclass", "superclass access check"
	if super.IsInterface() {
		relation, check = "superinterface", "superinterface check"
	}
	if permitted := super.File.PermittedSubclasses(); len(permitted) > 0 {
		named := slices.ContainsFunc(permitted, func(i classfile.Index) bool { return super.File.Pool.ClassName(i) == c.Name })
		if !named || c.Module != super.Module || !c.Flags.Is(classfile.Public) && !c.samePackage(super) {
			return throw.Newf(throw.IncompatibleClassChangeError, "class %s cannot inherit from sealed %s %s", c, relation[len("super"):], super)
		}
	}
	switch {
	case u.CheckAccess(t, c, super) == nil:
		return nil
	case super.Flags.Is(classfile.Public):
		return throw.Newf(throw.IllegalAccessError, "%s failed: %s", check, u.moduleRefusal(t, c, super))
	case super.Flags.Is(classfile.Abstract) && !super.IsInterface():
		relation = "abstract " + relation
	}
	return throw.Newf(throw.IllegalAccessError, "class %s cannot access its %s %s (%s)", c, relation, super, u.Whereabouts(c, super))
}

// CanAccessMember reports whether code in from may use a member of owner that it names through the class named.
func (u *Universe) CanAccessMember(t *thread.Thread, from, named, owner *Class, flags classfile.Flags) (bool, error) {
	switch {
	case flags.Is(classfile.Public) || from == owner:
		return true, nil
	case flags.Is(classfile.Private):
		if mates, err := u.AreNestmates(t, from, owner); mates || err != nil {
			return mates, err
		}
	case from.samePackage(owner):
		return true, nil
	case flags.Is(classfile.Protected) && from.IsSubtypeOf(owner):
		if flags.Is(classfile.Static) || named.IsSubtypeOf(from) || from.IsSubtypeOf(named) {
			return true, nil
		}
	}
	return from.IsMagic(), nil
}

// AreNestmates reports whether a and b have the same nest host.
func (u *Universe) AreNestmates(t *thread.Thread, a, b *Class) (bool, error) {
	host, err := u.NestHost(t, a)
	if err != nil {
		return false, err
	}
	other, err := u.NestHost(t, b)
	return host == other, err
}

// NestHost returns the host of the nest of c. A class whose claim does not hold is its own host.
func (u *Universe) NestHost(t *thread.Thread, c *Class) (*Class, error) {
	if host := c.nestHost.Load(); host != nil {
		return host, nil
	}
	host := c
	if c.File != nil && !c.Hidden {
		if index, ok := c.File.NestHost(); ok {
			claimed, err := u.ResolveClass(t, c, index)
			if err != nil && (t.Tentative || u.Is(t, err, throw.VirtualMachineError)) {
				return nil, err
			}
			if err == nil && claimed.File != nil && claimed.samePackage(c) && slices.ContainsFunc(claimed.File.NestMembers(),
				func(i classfile.Index) bool { return claimed.File.Pool.ClassName(i) == c.Name }) {
				host = claimed
			}
		}
	}
	c.nestHost.CompareAndSwap(nil, host)
	return c.nestHost.Load(), nil
}

func accessWord(flags classfile.Flags) string {
	switch {
	case flags.Is(classfile.Private):
		return "private "
	case flags.Is(classfile.Protected):
		return "protected "
	}
	return ""
}
