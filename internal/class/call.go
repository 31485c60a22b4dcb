// Calling Java from Go.

package class

import (
	"fmt"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
)

// A Symbol is an argument in modified UTF-8, to be passed as an interned String.
type Symbol string

// Call runs exactly the method m, after initializing its class if it is static.
//
// An argument is nil, a heap.Ref, a thread.Handle, a *Class (its mirror), a string, a Symbol, a bool,
// an int, an int32, an int64, or a primitive heap.Value. A heap.Ref need only be good at the time of the call.
func (u *Universe) Call(t *thread.Thread, m *Method, args ...any) (heap.Value, error) {
	defer t.CloseScope(t.OpenScope())
	args = hold(t, args)
	if m.IsStatic() {
		if err := u.Initialize(t, m.Class); err != nil {
			return 0, err
		}
	}
	for i, arg := range args {
		switch text := arg.(type) {
		case string:
			s, err := u.NewString(t, text)
			if err != nil {
				return 0, err
			}
			args[i] = t.Hold(s)
		case Symbol:
			root, err := u.Intern(t, string(text))
			if err != nil {
				return 0, err
			}
			args[i] = t.Hold(u.Heap.Root(root))
		}
	}
	values := make([]heap.Value, len(args))
	for i, arg := range args {
		values[i] = u.valueOf(arg)
	}
	return u.Runner.Run(t, m, values)
}

// hold returns a copy of args with handles for raw references.
func hold(t *thread.Thread, args []any) []any {
	held := make([]any, len(args))
	for i, arg := range args {
		if o, raw := arg.(heap.Ref); raw {
			arg = t.Hold(o)
		}
		held[i] = arg
	}
	return held
}

func (u *Universe) valueOf(arg any) heap.Value {
	switch arg := arg.(type) {
	case nil:
		return 0
	case thread.Handle:
		return heap.RefValue(arg.Ref())
	case *Class:
		return heap.RefValue(u.MirrorOf(arg))
	case bool:
		return heap.BoolValue(arg)
	case int:
		return heap.Value(arg)
	case int32:
		return heap.IntValue(arg)
	case int64:
		return heap.LongValue(arg)
	case heap.Value:
		return arg
	}
	panic(fmt.Sprintf("class: cannot pass a %T to Java", arg))
}

// CallStatic calls a static method of a class of the boot loader.
func (u *Universe) CallStatic(t *thread.Thread, className, name, descriptor string, args ...any) (heap.Value, error) {
	defer t.CloseScope(t.OpenScope())
	args = hold(t, args)
	c, err := u.Load(t, u.Boot, className)
	if err != nil {
		return 0, err
	}
	m, err := u.LookupMethod(t, nil, c, name, descriptor)
	if err != nil {
		return 0, err
	}
	return u.Call(t, m, args...)
}

// CallVirtual calls the method that the class of receiver declares or inherits.
func (u *Universe) CallVirtual(t *thread.Thread, receiver heap.Ref, name, descriptor string, args ...any) (heap.Value, error) {
	if receiver == heap.Null {
		return 0, throw.NullPointer()
	}
	m, err := u.LookupMethod(t, nil, u.ClassOf(receiver), name, descriptor)
	if err != nil {
		return 0, err
	}
	return u.Call(t, m, append([]any{receiver}, args...)...)
}

// Construct makes an instance of a class of the boot loader, with the constructor that has the descriptor.
func (u *Universe) Construct(t *thread.Thread, className, descriptor string, args ...any) (heap.Ref, error) {
	defer t.CloseScope(t.OpenScope())
	args = hold(t, args)
	c, err := u.Load(t, u.Boot, className)
	if err != nil {
		return heap.Null, err
	}
	constructor, err := u.LookupMethod(t, nil, c, "<init>", descriptor)
	if err != nil {
		return heap.Null, err
	}
	o, err := u.NewInstance(t, c)
	if err != nil {
		return heap.Null, err
	}
	instance := t.Hold(o)
	_, err = u.Call(t, constructor, append([]any{instance}, args...)...)
	return instance.Ref(), err
}
