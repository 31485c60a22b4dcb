// Classes and objects, and their methods and fields.

package lungo

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"unicode"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/order"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/utf"
)

// An Object keeps a Java object alive for as long as Go can reach the Object. The nil Object is null.
// Two Objects may stand for the same one: see [Object.Is].
type Object struct {
	vm   *VM
	root heap.Root
	// To make a weak pointer, Go walks the list of all those into the same 8 KiB. Larger objects keep that short.
	_ [112]byte
}

// A Class is a Java class or interface, which it keeps loaded.
type Class struct {
	mirror *Object
	class  *class.Class
	name   string
}

// A Target is an [*Object] or a [*Class], which stands for its static members.
type Target interface {
	// object returns nil for a nil Target.
	object() *Object
}

func (o *Object) object() *Object { return o }

func (c *Class) object() *Object {
	if c == nil {
		return nil
	}
	return c.mirror
}

// ErrNull is the error of using null as an object, or as a value of a Go type that cannot be nil.
var ErrNull = errors.New("the value is null")

// Void is the type of a result that there is not, or that is not wanted.
type Void struct{}

// with runs f with the class of a target, and with the receiver if it is an Object.
func with(ctx context.Context, target Target, f func(*seat, *class.Class, thread.Handle) error) error {
	if target == nil || target.object() == nil || target.object().vm == nil {
		return fmt.Errorf("lungo: %w", ErrNull)
	}
	object := target.object()
	return object.vm.do(ctx, func(s *seat) error {
		o, err := s.hold(s.refOf(object))
		if err != nil {
			return err
		}
		if c, static := target.(*Class); static {
			return f(s, c.class, thread.Handle{})
		}
		return f(s, s.vm.u.ClassOf(o.Ref()), o)
	})
}

// symbol returns a name as class files have it.
func symbol(name string) string {
	if isPlain(name) {
		return name
	}
	return classfile.EncodeUTF(utf.Chars(name))
}

// text is the inverse of symbol. Its result does not lie in the memory of a VM.
func text(symbol string) string {
	if isPlain(symbol) {
		return strings.Clone(symbol)
	}
	return utf.String(classfile.DecodeUTF(symbol))
}

// isPlain reports whether s is ASCII without NUL, and so the same in modified UTF-8.
func isPlain(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r == 0 || r > unicode.MaxASCII })
}

// Class loads a class by the name that Class.forName takes, such as "java.util.Map$Entry". It is initialized when it is first used.
func (vm *VM) Class(ctx context.Context, name string) (c *Class, err error) {
	err = vm.do(ctx, func(s *seat) error {
		loaded, err := s.load(name)
		if err == nil {
			c, err = s.exportClass(loaded)
		}
		return err
	})
	return result(c, err)
}

// result returns the zero value with any error.
func result[T any](value T, err error) (T, error) {
	if err != nil {
		return *new(T), err
	}
	return value, nil
}

func (s *seat) load(name string) (*class.Class, error) {
	const initialize = false
	u := s.vm.u
	mirror, err := u.CallStatic(s.t, u.Class.Name, "forName", "(Ljava/lang/String;ZLjava/lang/ClassLoader;)Ljava/lang/Class;",
		name, initialize, u.Heap.Root(s.vm.loader.Object))
	if err != nil {
		return nil, err
	}
	return u.Reflected(s.t.Hold(mirror.Ref()).Ref()), nil
}

func (s *seat) exportClass(c *class.Class) (*Class, error) {
	mirror, err := s.export(s.vm.u.MirrorOf(c))
	return &Class{mirror, c, text(c.String())}, err
}

// String returns the name of c.
func (c *Class) String() string { return c.name }

// New calls the constructor that fits the arguments best.
func (c *Class) New(ctx context.Context, args ...any) (*Object, error) {
	return Call[*Object](ctx, c, constructor, args...)
}

// Call is the function [Call] for a static method, with the result in its natural type.
func (c *Class) Call(ctx context.Context, method string, args ...any) (any, error) {
	return Call[any](ctx, c, method, args...)
}

// Call is the function [Call] with the result in its natural type.
func (o *Object) Call(ctx context.Context, method string, args ...any) (any, error) {
	return Call[any](ctx, o, method, args...)
}

// Call calls the overload of a method that fits the arguments best, and converts its result to an R.
// The name of a constructor is "new". A name may list the parameters, as in "valueOf(char[], int, int)".
// What the method throws is an [*Exception].
func Call[R any](ctx context.Context, target Target, method string, args ...any) (r R, err error) {
	err = with(ctx, target, func(s *seat, c *class.Class, receiver thread.Handle) error {
		operands := operandsOf(args)
		chosen, err := s.choose(c, method, operands, useOf(receiver))
		if err != nil {
			return err
		}
		return s.invoke(chosen, receiver, operands, reflect.ValueOf(&r).Elem())
	})
	return result(r, err)
}

// As converts an object to a T, as the result of a call is.
func As[T any](ctx context.Context, o *Object) (value T, err error) {
	err = with(ctx, o, func(s *seat, _ *class.Class, o thread.Handle) error {
		return s.objectToGo(reflect.ValueOf(&value).Elem(), o)
	})
	return result(value, err)
}

// Get reads a field, and converts its value to a T.
func Get[T any](ctx context.Context, target Target, field string) (value T, err error) {
	err = with(ctx, target, func(s *seat, c *class.Class, o thread.Handle) error {
		f, err := s.field(c, field, o)
		if err != nil {
			return err
		}
		return about(s.toGo(reflect.ValueOf(&value).Elem(), f.Kind, s.vm.u.Get(o.Ref(), f)), "the field %s", field)
	})
	return result(value, err)
}

// Set writes a field that is not final.
func Set(ctx context.Context, target Target, field string, value any) error {
	return with(ctx, target, func(s *seat, c *class.Class, o thread.Handle) error {
		f, err := s.field(c, field, o)
		if err != nil {
			return err
		}
		if f.Flags.Is(classfile.Final) {
			return fmt.Errorf("the field %s of %s is final", field, c)
		}
		want, err := s.vm.u.LoadType(s.t, f.Class.Loader, f.Descriptor)
		if err != nil {
			return err
		}
		defer s.dropOutputs()
		v, err := s.toJava(operandOf(reflect.ValueOf(value)), want)
		if err == nil {
			order.All()
			s.vm.u.Set(o.Ref(), f, v.get())
			order.All()
		}
		return about(err, "the field %s", field)
	})
}

// field finds one that is not private, and initializes its class.
func (s *seat) field(c *class.Class, name string, o thread.Handle) (*class.Field, error) {
	symbolic := symbol(name)
	for _, owner := range supertypes(c) {
		if f := owner.Field(symbolic); f != nil && !f.Injected && !f.Flags.Is(classfile.Private) {
			if !f.IsStatic() && o.Ref() == heap.Null {
				return nil, fmt.Errorf("the field %s of %s is not static", name, c)
			}
			return f, s.vm.u.Initialize(s.t, owner)
		}
	}
	return nil, fmt.Errorf("%s has no field %s that is not private", c, name)
}

// Class returns the class of o.
func (o *Object) Class(ctx context.Context) (*Class, error) { return Call[*Class](ctx, o, "getClass") }

// Is reports whether o and other are the same object, as == does in Java. One that can no longer be used is only itself.
func (o *Object) Is(other *Object) (same bool) {
	return o == other || with(context.Background(), o, func(s *seat, _ *class.Class, held thread.Handle) error {
		ref, err := s.refOf(other)
		same = ref == held.Ref()
		return err
	}) == nil && same
}

// String returns what toString does, or else the error.
func (o *Object) String() string {
	if o == nil {
		return "null"
	}
	s, err := Call[string](context.Background(), o, "toString")
	if err != nil {
		return "<" + err.Error() + ">"
	}
	return s
}

// Release lets go of the Java object now, without waiting for Go's collector. Any later use of o is an error.
func (o *Object) Release() {
	_ = with(context.Background(), o, func(s *seat, _ *class.Class, _ thread.Handle) error { // it fails only if there is nothing to let go of
		s.t.Heap.SetRoot(o.root, heap.Null)
		runtime.KeepAlive(o)
		return nil
	})
}
