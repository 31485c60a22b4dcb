// Go functions that Java calls: which types can implement a method.

package lungo

import (
	"context"
	"fmt"
	"reflect"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/thread"
)

// A callback is the type of such a function. Its params and results leave out the context and the error.
type callback struct {
	reflect.Type
	takesContext, returnsError bool
	params, results            int
}

func newCallback(t reflect.Type) callback {
	c := callback{Type: t, params: t.NumIn(), results: t.NumOut()}
	if c.takesContext = c.params > 0 && t.In(0) == reflect.TypeFor[context.Context](); c.takesContext {
		c.params--
	}
	if c.returnsError = c.results > 0 && t.Out(c.results-1) == reflect.TypeFor[error](); c.returnsError {
		c.results--
	}
	return c
}

// param returns the type that takes argument i of Java's.
func (c callback) param(i int) reflect.Type {
	if c.IsVariadic() && i >= c.params-1 {
		return c.In(c.NumIn() - 1).Elem()
	}
	return c.In(i + c.NumIn() - c.params)
}

// kindsOf returns those of the arguments that a callback gets.
func kindsOf(m *class.Method, withReceiver bool) (kinds []classfile.Kind) {
	if withReceiver {
		kinds = append(kinds, classfile.Reference)
	}
	for param := range classfile.Params(m.Descriptor) {
		kinds = append(kinds, classfile.KindOf(param))
	}
	return kinds
}

// fits returns why c cannot implement m, as far as that can be known before a call.
func (c callback) fits(m *class.Method, withReceiver bool) error {
	kinds, result := kindsOf(m, withReceiver), classfile.KindOf(classfile.Result(m.Descriptor))
	fits := len(kinds) == c.params || c.IsVariadic() && len(kinds) >= c.params-1
	for i, kind := range kinds {
		fits = fits && receives(c.param(i), kind)
	}
	switch {
	case !fits:
	case result == classfile.Void && c.results == 0, result == classfile.Reference && c.results == 1:
		return nil
	case result != classfile.Void && c.results == 1:
		if kind := primitiveOf(c.Out(0)); isAny(c.Out(0)) || kind != classfile.Reference && costOfPrimitive(kind, result) < impossible {
			return nil
		}
	}
	return fmt.Errorf("a %v cannot implement %v", c.Type, m)
}

// Native makes function the code of a native method that c declares. The name is as for [Call].
//
// The function takes a context.Context if it likes, then the receiver unless the method is static, and then the arguments.
// It returns the result unless that is void, and then an error if it likes. An error or a panic is thrown: see [Exception].
// Calls that are made with its context run on the Java thread that has called it.
func (c *Class) Native(ctx context.Context, name string, function any) error {
	return with(ctx, c, func(s *seat, c *class.Class, _ thread.Handle) error {
		f := reflect.ValueOf(function)
		if f.Kind() != reflect.Func || f.IsNil() {
			return fmt.Errorf("the native method %s needs a function, and not %v", name, function)
		}
		symbolic, params := splitName(name)
		var chosen *class.Method
		err := fmt.Errorf("%s declares no native method %s", c, name)
		for i := range c.Methods {
			m := &c.Methods[i]
			if !m.IsNative() || m.Name != symbolic || params != "" && paramsOf(m) != params {
				continue
			}
			if err = newCallback(f.Type()).fits(m, !m.IsStatic()); err == nil && chosen != nil {
				return fmt.Errorf("%s of %s is ambiguous for a %T. Name it with its parameters", name, c, function)
			} else if err == nil {
				chosen = m
			}
		}
		if chosen == nil {
			return err
		}
		if c.Privileged {
			return fmt.Errorf("the native methods of %s are the VM's own", c)
		}
		return s.bindNative(chosen, !chosen.IsStatic(), func(*seat, *native.Call) reflect.Value { return f })
	})
}
