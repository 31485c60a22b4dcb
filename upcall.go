// A call from Java to a Go function.

package lungo

import (
	"context"
	"reflect"
	"runtime/debug"
	"sync"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/throw"
)

// bindNative makes m call the function that find returns.
func (s *seat) bindNative(m *class.Method, withReceiver bool, find func(*seat, *native.Call) reflect.Value) error {
	result, err := s.vm.u.LoadType(s.t, m.Class.Loader, classfile.Result(m.Descriptor))
	if err != nil {
		return err
	}
	b := &boundNative{vm: s.vm, find: find, kinds: kindsOf(m, withReceiver), result: result}
	if !m.IsStatic() && !withReceiver {
		b.first = 1
	}
	native.Bind(m, b.serve)
	return nil
}

// A boundNative is a native method whose code is a Go function.
type boundNative struct {
	vm     *VM
	find   func(*seat, *native.Call) reflect.Value
	kinds  []classfile.Kind // of the arguments that the function gets
	first  int              // the index of the first of those
	result *class.Class
	spare  sync.Pool // of *upcall
}

// An upcall is what one call of a function needs. The next reuses it, if that has the same type.
type upcall struct {
	*seat
	shape callback
	args  []reflect.Value // the first is for the context
}

func (b *boundNative) serve(c *native.Call) error {
	up, _ := b.spare.Get().(*upcall)
	if up == nil {
		up = new(upcall)
	}
	if up.seat == nil {
		up.seat = &seat{vm: b.vm, kind: lent}
	}
	up.t = c.T
	err := b.call(up, c)
	for _, arg := range up.args {
		arg.SetZero()
	}
	if up.dropOutputs(); up.shape.takesContext { // which may outlive the call, and must then find its seat retired
		up.seat = nil
	}
	b.spare.Put(up)
	return err
}

func (b *boundNative) call(up *upcall, c *native.Call) error {
	f := b.find(up.seat, c)
	if !f.IsValid() {
		return throw.New(throw.IllegalStateException, "the object stands for nothing in Go")
	}
	if f.Type() != up.shape.Type {
		up.shape, up.args = newCallback(f.Type()), []reflect.Value{reflect.New(reflect.TypeFor[context.Context]()).Elem()}
		for i := range b.kinds {
			up.args = append(up.args, reflect.New(up.shape.param(i)).Elem())
		}
	}
	for i, kind := range b.kinds {
		if err := up.toGo(up.args[1+i], kind, c.Arg(b.first+i)); err != nil {
			return asClassCast(about(err, "argument %d of the Go function", i+1))
		}
	}
	out, failed := up.callOut(f)
	if failed != nil {
		return up.throw(failed)
	}
	if up.shape.results == 0 {
		return nil
	}
	v, err := up.toJava(operandOf(out), b.result)
	if err != nil {
		return asClassCast(about(err, "the result of the Go function"))
	}
	return c.Return(v.get())
}

func asClassCast(err error) error {
	if isThrown(err) {
		return err
	}
	return throw.New(throw.ClassCastException, err.Error())
}

// callOut runs f with the thread blocked, and lends the thread to the calls that f makes with its context.
func (up *upcall) callOut(f reflect.Value) (result reflect.Value, failed *failure) {
	t, lends, returned := up.t, up.shape.takesContext, false
	outer, _ := t.Caller.(*seat)
	if lends {
		up.free()
	} else {
		t.Block()
	}
	defer func() {
		if lends {
			up.retire()
		}
		if t.Caller = outer; returned {
			t.Unblock()
		} else { // runtime.Goexit is taking down the VM's own frames
			t.SP = t.StackBottom()
			up.vm.guest.Halt(1)
		}
	}()
	args := up.args[1:]
	if lends {
		ctx, end := up.contextFor(outer)
		defer end()
		args = up.args
		args[0].Set(reflect.ValueOf(ctx))
	}
	result, failed = call(f, up.shape, args)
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
