// Java interfaces that Go implements. Each gets a stub: a hidden class whose methods are native.

package lungo

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/thread"
)

// Implement returns a new instance of the interface with that name, whose methods are those of implementation:
//   - a function, if the interface has one abstract method. As an argument, a function needs no Implement;
//   - a map[string]any, with a function for the name of each method, as [Call] takes it;
//   - any other value, whose method Compare stands for compare.
//
// Each abstract method needs a function, and a default method may have one. They are as for [Class.Native], without the receiver.
func (vm *VM) Implement(ctx context.Context, iface string, implementation any) (o *Object, err error) {
	err = vm.do(ctx, func(s *seat) error {
		c, err := s.load(iface)
		if err != nil {
			return err
		}
		if !c.IsInterface() {
			return fmt.Errorf("%s is not an interface", c)
		}
		instance, err := s.implementWith(c, implementation)
		if err == nil {
			o, err = s.export(instance.Ref())
		}
		return err
	})
	return result(o, err)
}

func (s *seat) implementWith(iface *class.Class, implementation any) (thread.Handle, error) {
	v := reflect.ValueOf(implementation)
	byName, isMap := implementation.(map[string]any)
	switch {
	case !v.IsValid() || v.Kind() == reflect.Func && v.IsNil():
		return thread.Handle{}, fmt.Errorf("nil cannot implement %s", iface)
	case v.Kind() == reflect.Func && v.NumMethod() == 0:
		return s.implement(iface, v)
	}
	functions, unused := map[*class.Method]reflect.Value{}, maps.Clone(byName)
	methods := members(iface, func(m *class.Method) bool {
		return !m.IsStatic() && m.Flags.Is(classfile.Public) && !m.Flags.Is(classfile.Final|classfile.Bridge)
	})
	for _, m := range methods {
		name := text(m.Name)
		first, size := utf8.DecodeRuneInString(name)
		f := v.MethodByName(string(unicode.ToUpper(first)) + name[size:])
		for key, function := range byName {
			if symbolic, params := splitName(key); symbolic == m.Name && (params == paramsOf(m) || params == "" && !f.IsValid()) {
				if f, name = reflect.ValueOf(function), key; f.Kind() != reflect.Func || f.IsNil() {
					return thread.Handle{}, fmt.Errorf("the method %s needs a function, and not %v", key, function)
				}
			}
		}
		if f.IsValid() {
			if err := newCallback(f.Type()).fits(m, false); err == nil {
				functions[m] = f
				delete(unused, name)
			} else if m.IsAbstract() {
				return thread.Handle{}, err
			}
		}
	}
	if isMap && len(unused) > 0 {
		return thread.Handle{}, fmt.Errorf("%s has no method that the function for %s fits", iface, slices.Min(slices.Collect(maps.Keys(unused))))
	}
	for _, m := range abstractMethods(iface) {
		if !functions[m].IsValid() {
			return thread.Handle{}, fmt.Errorf("a %T has no function for %v", implementation, m)
		}
	}
	methods = slices.DeleteFunc(methods, func(m *class.Method) bool { return !functions[m].IsValid() })
	return s.newStub(iface, methods, func(m *class.Method) reflect.Value { return functions[m] })
}

// abstractMethods returns those of an interface that Object does not implement.
func abstractMethods(c *class.Class) []*class.Method {
	return slices.DeleteFunc(members(c, func(m *class.Method) bool { return m.Flags.Is(classfile.Public) && !m.IsStatic() }), func(m *class.Method) bool {
		ofObject := c.Super.Method(m.Name, m.Descriptor)
		return !m.IsAbstract() || ofObject != nil && ofObject.Flags.Is(classfile.Public)
	})
}

// A functionalUse says whether functions of some type can implement an interface.
type functionalUse struct {
	abstract []*class.Method
	err      error // why not
}

func (vm *VM) functionalUse(iface *class.Class, function reflect.Type) *functionalUse {
	use, known := vm.functionals.load(iface, function)
	if known {
		return use
	}
	if use = (&functionalUse{abstract: abstractMethods(iface)}); len(use.abstract) != 1 {
		use.err = fmt.Errorf("a function cannot implement %s, which has %d abstract methods", iface, len(use.abstract))
	} else {
		use.err = newCallback(function).fits(use.abstract[0], false)
	}
	vm.functionals.store(iface, function, use)
	return use
}

// implement is for a functional interface.
func (s *seat) implement(iface *class.Class, function reflect.Value) (thread.Handle, error) {
	use := s.vm.functionalUse(iface, function.Type())
	if use.err != nil {
		return thread.Handle{}, use.err
	}
	return s.newStub(iface, use.abstract, func(*class.Method) reflect.Value { return function })
}

// newStub returns an instance to which a function is attached for each of the methods.
func (s *seat) newStub(iface *class.Class, methods []*class.Method, functionOf func(*class.Method) reflect.Value) (thread.Handle, error) {
	key, functions := "", make([]reflect.Value, len(methods))
	for i, m := range methods {
		key, functions[i] = key+m.Name+m.Descriptor, functionOf(m)
	}
	stub, known := s.vm.stubs.load(iface, key)
	if !known {
		// In the package of the interface, unless that is the JDK's, since it need not be public.
		loader, name := iface.Loader, iface.Name+"$$Go"
		if iface.Privileged || loader == s.vm.u.Boot {
			loader, name = s.vm.loader, "lungo/Go"
		}
		var err error
		if stub, err = s.defineStub(loader, name, []string{iface.Name}, methods); err != nil {
			return thread.Handle{}, err
		}
		s.vm.stubs.store(iface, key, stub)
	}
	instance, err := s.hold(s.vm.u.NewInstance(s.t, stub))
	if err != nil {
		return instance, err
	}
	return instance, s.attachTo(instance, functions, 0)
}

func (s *seat) defineStub(loader *class.Loader, name string, interfaces []string, methods []*class.Method) (*class.Class, error) {
	w := classfile.NewWriter(classfile.Public|classfile.Super|classfile.Final|classfile.Synthetic, name, interfaces...)
	for _, m := range methods {
		w.Native(classfile.Public, m.Name, m.Descriptor)
	}
	c, err := s.vm.u.Define(s.t, &class.Definition{Loader: loader, Name: name, Data: w.Bytes(), Source: "Go", Hidden: true, Strong: true, Generated: true})
	for i := 0; err == nil && i < len(methods); i++ {
		err = s.bindNative(&c.Methods[i], false, func(s *seat, c *native.Call) (f reflect.Value) {
			if functions, attached := s.attachedTo(c.This()).([]reflect.Value); attached {
				f = functions[i]
			}
			return f
		})
	}
	return c, err
}
