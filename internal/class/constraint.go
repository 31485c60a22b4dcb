// Loading constraints (JVMS 5.3.4): where code of two loaders shares a field or a method,
// both must mean the same class by each name in its descriptor.

package class

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
)

// A constraint is a set of loaders that must agree on a name.
type constraint struct {
	loaders []*Loader
	class   *Class // nil until one of them has loaded it
}

type constraintKey struct {
	loader *Loader
	name   string
}

type constraintTable struct {
	mu    sync.Mutex // also held while a loader records a class, and never across a safepoint
	byKey map[constraintKey]*constraint
}

// reservedPrefix starts the names that only the JDK may define. Each can mean just one class, so
// they need no constraints, and that leaves most references into the JDK without any.
const reservedPrefix = "java/"

// constrainedNames yields the names in a descriptor on which loaders could disagree,
// each with the class or array class in which it appears.
func constrainedNames(descriptor string) iter.Seq2[string, string] {
	return func(yield func(name, within string) bool) {
		for part := range strings.SplitAfterSeq(descriptor, ";") {
			start := strings.IndexByte(part, 'L')
			if start < 0 {
				return
			}
			name, within := className(part[start:]), className(part[len(strings.TrimRight(part[:start], "[")):])
			if !strings.HasPrefix(name, reservedPrefix) && !yield(name, within) {
				return
			}
		}
	}
}

// constrain makes a and b agree on a descriptor. It returns the first type on which they cannot, or "".
func (u *Universe) constrain(a, b *Loader, descriptor string) string {
	if a != b {
		for name, within := range constrainedNames(descriptor) {
			if !u.constraints.impose(a, b, name) {
				return within
			}
		}
	}
	return ""
}

// needAgreement returns ErrTooEarly if constrain would have anything to impose.
func needAgreement(a, b *Loader, descriptor string) error {
	if a != b {
		for name := range constrainedNames(descriptor) {
			if !agree(a, b, name) {
				return ErrTooEarly
			}
		}
	}
	return nil
}

func agree(a, b *Loader, name string) bool {
	c := a.Loaded(name)
	return c != nil && c == b.Loaded(name)
}

func (table *constraintTable) impose(a, b *Loader, name string) bool {
	if agree(a, b, name) {
		return true
	}
	table.mu.Lock()
	defer table.mu.Unlock()
	large, small := table.of(a, name), table.of(b, name)
	if len(large.loaders) < len(small.loaders) {
		large, small = small, large
	}
	switch {
	case large == small:
		return true
	case large.class == nil:
		large.class = small.class
	case small.class != nil && small.class != large.class:
		return false
	}
	large.loaders = append(large.loaders, small.loaders...)
	for _, l := range small.loaders {
		table.byKey[constraintKey{l, name}] = large
	}
	return true
}

// of returns the constraint that binds l on name, which at first holds l alone.
func (table *constraintTable) of(l *Loader, name string) *constraint {
	key := constraintKey{l, name}
	if table.byKey[key] == nil {
		table.byKey[key] = &constraint{[]*Loader{l}, l.Loaded(name)}
	}
	return table.byKey[key]
}

// record notes that l initiated c, if its constraints allow. It returns the class of that name that l had first.
func (u *Universe) record(l *Loader, c *Class) (*Class, error) {
	u.constraints.mu.Lock()
	defer u.constraints.mu.Unlock()
	if bound := u.constraints.byKey[constraintKey{l, c.Name}]; bound != nil && l.Loaded(c.Name) == nil {
		if other := bound.class; other != nil && other != c {
			return nil, throw.Newf(throw.LinkageError, "loader constraint violation: loader %s wants to load %s %s. "+
				"A different %s with the same name was previously loaded by %s. (%s)",
				u.DescribeLoader(l), c.sort(), c, other.sort(), u.DescribeLoader(other.Loader), u.lineage(other))
		}
		bound.class = c
	}
	return l.record(c), nil
}

// ConstrainField imposes the constraints that follow from a reference to f in the class from.
func (u *Universe) ConstrainField(t *thread.Thread, from *Class, f *Field) error {
	if t.Tentative {
		return needAgreement(from.Loader, f.Class.Loader, f.Descriptor)
	}
	name := dotted(u.constrain(from.Loader, f.Class.Loader, f.Descriptor))
	if name == "" {
		return nil
	}
	return throw.Newf(throw.LinkageError, "loader constraint violation: when resolving field \"%s\" of type %s, "+
		"the class loader %s of the current class, %s, and the class loader %s for the field's defining %s, %s, "+
		"have different Class objects for type %s (%s; %s)",
		f.Name, name, u.DescribeLoader(from.Loader), from, u.DescribeLoader(f.Class.Loader), f.Class.sort(), f.Class,
		name, u.lineage(from), u.lineage(f.Class))
}

// ConstrainMethod imposes the constraints that follow from a reference in the class from to m, through the class named.
func (u *Universe) ConstrainMethod(t *thread.Thread, from, named *Class, m *Method) error {
	if t.Tentative {
		return needAgreement(from.Loader, m.Class.Loader, m.Descriptor)
	}
	name := u.constrain(from.Loader, m.Class.Loader, m.Descriptor)
	if name == "" {
		return nil
	}
	sort := "method"
	if named.IsInterface() {
		sort = "interface method"
	}
	return throw.Newf(throw.LinkageError, "loader constraint violation: when resolving %s '%s' "+
		"the class loader %s of the current class, %s, and the class loader %s for the method's defining class, %s, %s",
		sort, Signature(named.String()+"."+m.Name, m.Descriptor), u.DescribeLoader(from.Loader), from.Name,
		u.DescribeLoader(m.Class.Loader), m.Class.Name, u.disagreement(name, from, m.Class))
}

// prepare imposes the constraints that follow from overriding (JVMS 5.4.2).
func (u *Universe) prepare(c *Class) error {
	if c.IsInterface() {
		return nil
	}
	for i, inherited := range c.Super.vtable {
		m := c.vtable[i]
		if name := u.constrain(m.Class.Loader, inherited.Class.Loader, m.Descriptor); name != "" {
			return throw.Newf(throw.LinkageError, "loader constraint violation for class %s: when selecting overriding method '%s' "+
				"the class loader %s of the selected method's type %s, and the class loader %s for its super type %s %s",
				c, m, u.DescribeLoader(c.Loader), c, u.DescribeLoader(inherited.Class.Loader), inherited.Class,
				u.disagreement(dotted(name), c, inherited.Class))
		}
	}
	if c.spansLoaders() {
		for _, i := range c.allInterfaces {
			if err := u.constrainImplementations(c, i); err != nil {
				return err
			}
		}
	}
	return nil
}

// spansLoaders reports whether a supertype of c, other than Object, has another loader.
func (c *Class) spansLoaders() bool {
	for s := c.Super; s.Super != nil; s = s.Super {
		if s.Loader != c.Loader {
			return true
		}
	}
	return slices.ContainsFunc(c.allInterfaces, func(i *Class) bool { return i.Loader != c.Loader })
}

func (u *Universe) constrainImplementations(c, iface *Class) error {
	for i := range iface.Methods {
		declared := &iface.Methods[i]
		if !declared.isVirtual() || !hasConstrainedNames(declared.Descriptor) {
			continue
		}
		m, err := c.selectForInterface(declared)
		if err != nil {
			continue // that is for a call to report
		}
		if name := u.constrain(m.Class.Loader, iface.Loader, m.Descriptor); name != "" {
			return throw.Newf(throw.LinkageError, "loader constraint violation in interface itable initialization for class %s: "+
				"when selecting method '%s' the class loader %s for super interface %s, and the class loader %s of the selected method's %s, %s %s",
				c, declared, u.DescribeLoader(iface.Loader), iface, u.DescribeLoader(m.Class.Loader), m.Class.sort(), m.Class,
				u.disagreement(dotted(name), iface, m.Class))
		}
	}
	return nil
}

func hasConstrainedNames(descriptor string) bool {
	for range constrainedNames(descriptor) {
		return true
	}
	return false
}

// disagreement ends a message about a method.
func (u *Universe) disagreement(name string, a, b *Class) string {
	return fmt.Sprintf("have different Class objects for the type %s used in the signature (%s; %s)", name, u.lineage(a), u.lineage(b))
}

// lineage is Whereabouts, with the parent of any loader that is not one of the JDK's three.
func (u *Universe) lineage(c *Class) string {
	if u.isBuiltin(c.Loader) {
		return u.Whereabouts(c)
	}
	parent := u.Get(u.Heap.Root(c.Loader.Object), u.ClassLoader.Field("parent")).Ref()
	return u.Whereabouts(c) + ", parent loader " + u.describeLoaderObject(parent)
}
