// Format checking (JVMS 4.8) of the declarations of a class, its fields and its methods.

package classfile

import (
	"math/bits"
	"slices"
)

func (p *parser) checkClass() {
	c := p.class
	switch {
	case isArray(c.Name):
		p.fail("Bad class name")
	case isArray(c.Super):
		p.fail("Bad superclass name")
	case c.Flags.Is(Interface) && c.Super != objectName:
		p.fail("Interfaces must have java.lang.Object as superclass")
	}
	for _, name := range c.Interfaces {
		if isArray(name) {
			p.fail("Bad interface name")
		}
	}
	if name, ok := duplicate(c.Interfaces, func(name string) string { return name }); ok {
		p.fail(`Duplicate interface name "%s"`, name)
	}
	for i := range c.Fields {
		p.checkField(&c.Fields[i])
	}
	p.checkDistinct("field", c.Fields)
	for i := range c.Methods {
		p.checkMethod(&c.Methods[i])
	}
	p.checkDistinct("method", c.Methods)
	p.checkClassAttributes()
}

// duplicate returns the first item whose key an earlier item has.
func duplicate[T any, K comparable](items []T, key func(T) K) (item T, found bool) {
	const few = 32 // which it is quicker to compare in pairs than to make a map for
	if len(items) <= few {
		keys := make([]K, 0, few)
		for _, it := range items {
			if slices.Contains(keys, key(it)) {
				return it, true
			}
			keys = append(keys, key(it))
		}
		return item, false
	}
	seen := make(map[K]struct{}, len(items))
	for i, it := range items {
		if seen[key(it)] = struct{}{}; len(seen) <= i {
			return it, true
		}
	}
	return item, false
}

func (p *parser) checkDistinct(what string, members []Member) {
	if _, m := IndexMembers(members); m != nil {
		p.fail(`Duplicate %s name "%s" with signature "%s"`, what, m.Name, m.Descriptor)
	}
}

func (f Flags) all(of Flags) bool { return f&of == of }

func (f Flags) conflictingVisibility() bool { return bits.OnesCount16(uint16(f&visibility)) > 1 }

func (p *parser) checkClassFlags(f Flags) {
	modern := p.class.Major >= Java5
	switch {
	case f.all(Abstract | Final),
		f.Is(Interface) && (!f.Is(Abstract) || modern && f.Is(Super|Enum)),
		!f.Is(Interface) && modern && f.Is(Annotation):
		p.refuse("Illegal class modifiers in class %s: 0x%X", p.name, f)
	}
}

func (p *parser) checkField(m *Member) {
	f := m.Flags
	illegal := f.conflictingVisibility() || f.all(Final|Volatile)
	if p.class.Flags.Is(Interface) {
		illegal = illegal || !f.all(Public|Static|Final) || f.Is(Transient) || p.class.Major >= Java5 && f.Is(Enum)
	}
	if illegal {
		p.refuse("Illegal field modifiers in class %s: 0x%X", p.name, f)
	}
	p.checkFieldSignature(m.Name, m.Descriptor)
	p.checkFieldAttributes(m)
}

func (p *parser) checkMethod(m *Member) {
	p.checkMethodSignature(m.Name, m.Descriptor)
	switch {
	case m.Name == initializerName:
		if !m.Flags.Is(Static) {
			p.fail("Method <clinit> is not static")
		}
	case m.Name == constructorName && p.class.Flags.Is(Interface):
		p.fail("Interface cannot have a method named <init>")
	case !p.legalMethodFlags(m):
		p.refuse("Method %s in class %s has illegal modifiers: 0x%X", m.Name, p.name, m.Flags)
	}
	slots := ParamSlots(m.Descriptor)
	if !m.Flags.Is(Static) {
		slots++
	}
	if slots > maxParamSlots {
		p.fail("Too many arguments in method signature")
	}
	p.checkMethodAttributes(m, slots)
}

// legalMethodFlags applies JVMS 4.6, with the leniency towards compilers before Java 5 that old libraries need.
func (p *parser) legalMethodFlags(m *Member) bool {
	f, major, inInterface := m.Flags, p.class.Major, p.class.Flags.Is(Interface)
	notAbstract := Final | Native | Static | Private
	if major >= Java5 {
		notAbstract |= Synchronized
		if major < Java17 {
			notAbstract |= Strict
		}
	}
	switch {
	case inInterface && major < Java5:
		return f.all(Public|Abstract) && !f.Is(Final|Native|Static)
	case f.conflictingVisibility(), f.Is(Abstract) && f.Is(notAbstract):
		return false
	case inInterface && major < Java8:
		return f.all(Public | Abstract)
	case inInterface:
		return f.Is(Public|Private) && !f.Is(Final|Native|Synchronized)
	case m.Name == constructorName:
		return !f.Is(Static|Final|Synchronized|Native|Abstract) && (major < Java5 || !f.Is(Bridge))
	}
	return true
}
