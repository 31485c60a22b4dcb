// Choosing among the overloads of a method. The rules are those of JLS 15.12.2, as far as Go's types allow.

package lungo

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
)

// constructor is the name that Go has for one.
const constructor = "new"

// A method is one whose parameters have been loaded.
type method struct {
	*class.Method
	class.MethodType
	named *class.Class // in which it was looked for
}

func (m *method) isConstructor() bool { return m.Name == "<init>" }

func (m *method) hasReceiver() bool { return !m.IsStatic() && !m.isConstructor() }

// paramsOf returns the list of parameters as Java source has it, with parentheses and without spaces.
func paramsOf(m *class.Method) string {
	signature := strings.ReplaceAll(class.Signature("", m.Descriptor), " ", "")
	return text(signature[strings.IndexByte(signature, '('):])
}

// splitName parts a name from its list of parameters, which is empty if it has none.
func splitName(name string) (symbolic, params string) {
	if i := strings.IndexByte(name, '('); i >= 0 {
		name, params = name[:i], strings.NewReplacer(" ", "", "...", "[]").Replace(name[i:])
	}
	if name == constructor {
		return "<init>", params
	}
	return symbol(name), params
}

// supertypes returns c, its superclasses, and then all their interfaces.
func supertypes(c *class.Class) []*class.Class {
	all := make([]*class.Class, 0, 8)
	for ; c != nil; c = c.Super {
		all = append(all, c)
	}
	for i := 0; i < len(all); i++ {
		for _, next := range all[i].Interfaces {
			if !slices.Contains(all, next) {
				all = append(all, next)
			}
		}
	}
	return all
}

// members returns the methods that c declares or inherits, without those that are overridden.
func members(c *class.Class, wanted func(*class.Method) bool) (found []*class.Method) {
	for _, owner := range supertypes(c) {
		for i := range owner.Methods {
			m := &owner.Methods[i]
			inherited := m.Name != "<init>" && (!owner.IsInterface() || !m.IsStatic())
			if m.Flags.Is(classfile.Private) || m.Name == "<clinit>" || owner != c && !inherited || !wanted(m) {
				continue
			}
			if !slices.ContainsFunc(found, func(other *class.Method) bool { return other.Name == m.Name && other.Descriptor == m.Descriptor }) {
				found = append(found, m)
			}
		}
	}
	return found
}

// overloadsOf returns the public methods with a name, or if there are none, those that are not private.
func (s *seat) overloadsOf(c *class.Class, name string) ([]*method, error) {
	if overloads, known := s.vm.overloads.load(c, name); known {
		return overloads, nil
	}
	symbolic, params := splitName(name)
	found := members(c, func(m *class.Method) bool {
		return m.Name == symbolic && (params == "" || paramsOf(m) == params) && !m.IsSignaturePolymorphic() && (m.Name != "<init>" || name[0] != '<')
	})
	if isPublic := func(m *class.Method) bool { return m.Flags.Is(classfile.Public) }; slices.ContainsFunc(found, isPublic) {
		found = slices.DeleteFunc(found, func(m *class.Method) bool { return !isPublic(m) })
	}
	var overloads []*method
	for i, m := range found {
		types, err := s.vm.u.LoadMethodType(s.t, m.Class, m.Descriptor)
		if err != nil { // an overload may be for a library that is optional
			if !s.vm.u.Is(s.t, err, throw.NoClassDefFoundError) || i == len(found)-1 && overloads == nil {
				return nil, err
			}
			s.t.Pending = heap.Null
		} else if !slices.ContainsFunc(overloads, func(other *method) bool { return slices.Equal(other.Params, types.Params) }) {
			overloads = append(overloads, &method{m, types, c})
		}
	}
	if overloads == nil {
		return nil, fmt.Errorf("%s has no method %s that is not private", c, name)
	}
	s.vm.overloads.store(c, name, overloads)
	return overloads, nil
}

// A use says where the receiver of an instance method comes from.
type use uint8

const (
	onClass  use = iota // there is none
	onObject            // it is apart from the operands
	unbound             // it is the first operand
)

func useOf(receiver thread.Handle) use {
	if receiver.Ref() == heap.Null {
		return onClass
	}
	return onObject
}

// A choice is a method, and how operands are passed to it.
type choice struct {
	*method
	takesReceiver bool // from the operands
	spreads       bool // the last operands are the elements of its last parameter
}

// param returns the type that operand i must have.
func (c choice) param(i int) *class.Class {
	if c.takesReceiver {
		if i--; i < 0 {
			return c.named
		}
	}
	if last := len(c.Params) - 1; c.spreads && i >= last {
		return c.Params[last].Component
	}
	return c.Params[i]
}

// arity returns the number of operands, if none are spread.
func (c choice) arity() int {
	if c.takesReceiver {
		return len(c.Params) + 1
	}
	return len(c.Params)
}

func (s *seat) costOfCall(c choice, operands []operand) (total cost) {
	if c.spreads {
		total = spreading
	}
	if n := len(operands); n != c.arity() && (!c.spreads || n < c.arity()-1) {
		return impossible
	}
	for i, o := range operands {
		total += s.costOf(o, c.param(i))
	}
	return min(total, impossible)
}

// choose returns the cheapest overload, and of those that cost the same, the most specific.
func (s *seat) choose(c *class.Class, name string, operands []operand, how use) (choice, error) {
	overloads, err := s.overloadsOf(c, name)
	if err != nil {
		return choice{}, err
	}
	least, best := impossible, make([]choice, 0, 4)
	for _, m := range overloads {
		if how == onClass && m.hasReceiver() || how == onObject && m.isConstructor() {
			continue
		}
		candidate := choice{method: m, takesReceiver: how == unbound && m.hasReceiver()}
		total := s.costOfCall(candidate, operands)
		if candidate.spreads = total == impossible && m.Flags.Is(classfile.Varargs) && len(m.Params) > 0 && m.Params[len(m.Params)-1].IsArray(); candidate.spreads {
			total = s.costOfCall(candidate, operands)
		}
		if total < least {
			least, best = total, best[:0]
		}
		if total == least && total < impossible {
			best = append(best, candidate)
		}
	}
	for _, candidate := range best {
		if !slices.ContainsFunc(best, func(other choice) bool { return other != candidate && !candidate.isMoreSpecific(other, len(operands)) }) {
			return candidate, nil
		}
	}
	if len(best) == 0 {
		return choice{}, fmt.Errorf("no %s of %s takes %s. There is:%s", name, c, describe(operands), list(overloads))
	}
	overloads = nil
	for _, candidate := range best {
		overloads = append(overloads, candidate.method)
	}
	return choice{}, fmt.Errorf("%s of %s is ambiguous for %s. Name it with its parameters:%s", name, c, describe(operands), list(overloads))
}

func (c choice) isMoreSpecific(other choice, operands int) bool {
	if c.spreads && other.spreads { // also when nothing is spread
		operands = max(operands, c.arity(), other.arity())
	}
	differs := false
	for i := range operands {
		if !c.param(i).IsSubtypeOf(other.param(i)) {
			return false
		}
		differs = differs || c.param(i) != other.param(i)
	}
	return differs
}

func describe(operands []operand) string {
	var types []string
	for _, o := range operands {
		types = append(types, o.String())
	}
	return "(" + strings.Join(types, ", ") + ")"
}

func list(methods []*method) (lines string) {
	for _, m := range methods {
		if lines += "\n\t"; m.IsStatic() {
			lines += "static "
		}
		lines += m.goName()
	}
	return lines
}

// goName returns the name by which Go asks for exactly m.
func (m *method) goName() string {
	if m.isConstructor() {
		return constructor + paramsOf(m.Method)
	}
	return text(m.Name) + paramsOf(m.Method)
}
