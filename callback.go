// Go functions that Java calls.

package lungo

import (
	"context"
	"fmt"
	"reflect"
	"runtime/debug"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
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

// bindNative makes m call the function that find returns.
func (s *seat) bindNative(m *class.Method, withReceiver bool, find func(*seat, *native.Call) reflect.Value) error {
	result, err := s.vm.u.LoadType(s.t, m.Class.Loader, classfile.Result(m.Descriptor))
	if err != nil {
		return err
	}
	vm, kinds, first := s.vm, kindsOf(m, withReceiver), 0
	if !m.IsStatic() && !withReceiver {
		first = 1
	}
	native.Bind(m, func(c *native.Call) error {
		s := &seat{vm: vm, t: c.T, kind: lent}
		f := find(s, c)
		if !f.IsValid() {
			return throw.New(throw.IllegalStateException, "the object stands for nothing in Go")
		}
		shape := newCallback(f.Type())
		args := make([]reflect.Value, 1, 1+len(kinds)) // the first is for the context
		for i, kind := range kinds {
			args = append(args, reflect.New(shape.param(i)).Elem())
			if err := s.toGo(args[1+i], kind, c.Arg(first+i)); err != nil {
				return asClassCast(about(err, "argument %d of the Go function", i+1))
			}
		}
		out, failed := s.callOut(f, shape, args)
		if failed != nil {
			return s.throw(failed)
		}
		if shape.results == 0 {
			return nil
		}
		v, err := s.toJava(operandOf(out), result)
		if err != nil {
			return asClassCast(about(err, "the result of the Go function"))
		}
		return c.Return(v.get())
	})
	return nil
}

func asClassCast(err error) error {
	if isThrown(err) {
		return err
	}
	return throw.New(throw.ClassCastException, err.Error())
}

// callOut runs f with the thread blocked, and lends the thread to the calls that f makes with its context.
func (s *seat) callOut(f reflect.Value, shape callback, args []reflect.Value) (result reflect.Value, failed *failure) {
	t := s.t
	outer, _ := t.Caller.(*seat)
	s.free()
	returned := false
	defer func() {
		s.retire()
		if t.Caller = outer; returned {
			t.Unblock()
		} else { // runtime.Goexit is taking down the VM's own frames
			t.SP = t.StackBottom()
			s.vm.guest.Halt(1)
		}
	}()
	if shape.takesContext {
		ctx, end := s.contextFor(outer)
		defer end()
		args[0] = reflect.ValueOf(ctx)
	} else {
		args = args[1:]
	}
	result, failed = call(f, shape, args)
	returned = true
	return result, failed
}

// contextFor returns one that ends with the call from Go that outer is making, if there is one, and with the VM.
func (s *seat) contextFor(outer *seat) (_ context.Context, end func()) {
	parent := s.vm.life
	if outer != nil && outer.ctx != nil {
		parent = outer.ctx
	}
	ctx, cancel := context.WithCancelCause(context.WithValue(parent, seatKey{s.vm}, s))
	forget := context.AfterFunc(s.vm.life, func() { cancel(s.vm.Err()) })
	return ctx, func() {
		forget()
		cancel(nil)
	}
}

func call(f reflect.Value, shape callback, args []reflect.Value) (result reflect.Value, failed *failure) {
	defer func() {
		if value := recover(); value != nil {
			failed = failureOf(&PanicError{value, string(debug.Stack())})
		}
	}()
	results := f.Call(args)
	if last := len(results) - 1; shape.returnsError && !results[last].IsNil() {
		return result, failureOf(results[last].Interface().(error))
	}
	if shape.results > 0 {
		result = results[0]
	}
	return result, nil
}
