// Java methods as typed Go functions. The overload is chosen once, and a static method
// of numbers and booleans is then called without reflection, and without allocating.

package lungo

import (
	"context"
	"reflect"
	"runtime"
	"unsafe"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
)

// Bind0 returns a method without parameters as a function. The name is as for [Call].
//
// The overload is the one that fits the types best. If the target is a [*Class] and
// the method is not static, the first parameter of the function is the receiver.
func Bind0[R any](ctx context.Context, target Target, name string) (func(context.Context) (R, error), error) {
	m, err := bind[R](ctx, target, name)
	return result(func(ctx context.Context) (R, error) {
		if m.isDirect {
			return fromBits[R](m.callDirect(ctx))
		}
		return callBound[R](ctx, m)
	}, err)
}

// Bind1 is [Bind0] for a function of one parameter.
func Bind1[A, R any](ctx context.Context, target Target, name string) (func(context.Context, A) (R, error), error) {
	m, err := bind[R](ctx, target, name, reflect.TypeFor[A]())
	return result(func(ctx context.Context, a A) (R, error) {
		if m.isDirect {
			return fromBits[R](m.callDirect(ctx, bitsOf(a)))
		}
		return callBound[R](ctx, m, a)
	}, err)
}

// Bind2 is [Bind0] for a function of two parameters.
func Bind2[A, B, R any](ctx context.Context, target Target, name string) (func(context.Context, A, B) (R, error), error) {
	m, err := bind[R](ctx, target, name, reflect.TypeFor[A](), reflect.TypeFor[B]())
	return result(func(ctx context.Context, a A, b B) (R, error) {
		if m.isDirect {
			return fromBits[R](m.callDirect(ctx, bitsOf(a), bitsOf(b)))
		}
		return callBound[R](ctx, m, a, b)
	}, err)
}

// Bind3 is [Bind0] for a function of three parameters.
func Bind3[A, B, C, R any](ctx context.Context, target Target, name string) (func(context.Context, A, B, C) (R, error), error) {
	m, err := bind[R](ctx, target, name, reflect.TypeFor[A](), reflect.TypeFor[B](), reflect.TypeFor[C]())
	return result(func(ctx context.Context, a A, b B, c C) (R, error) {
		if m.isDirect {
			return fromBits[R](m.callDirect(ctx, bitsOf(a), bitsOf(b), bitsOf(c)))
		}
		return callBound[R](ctx, m, a, b, c)
	}, err)
}

// Bind4 is [Bind0] for a function of four parameters.
func Bind4[A, B, C, D, R any](ctx context.Context, target Target, name string) (func(context.Context, A, B, C, D) (R, error), error) {
	m, err := bind[R](ctx, target, name, reflect.TypeFor[A](), reflect.TypeFor[B](), reflect.TypeFor[C](), reflect.TypeFor[D]())
	return result(func(ctx context.Context, a A, b B, c C, d D) (R, error) {
		if m.isDirect {
			return fromBits[R](m.callDirect(ctx, bitsOf(a), bitsOf(b), bitsOf(c), bitsOf(d)))
		}
		return callBound[R](ctx, m, a, b, c, d)
	}, err)
}

// Bind5 is [Bind0] for a function of five parameters.
func Bind5[A, B, C, D, E, R any](ctx context.Context, target Target, name string) (func(context.Context, A, B, C, D, E) (R, error), error) {
	m, err := bind[R](ctx, target, name, reflect.TypeFor[A](), reflect.TypeFor[B](), reflect.TypeFor[C](), reflect.TypeFor[D](), reflect.TypeFor[E]())
	return result(func(ctx context.Context, a A, b B, c C, d D, e E) (R, error) {
		if m.isDirect {
			return fromBits[R](m.callDirect(ctx, bitsOf(a), bitsOf(b), bitsOf(c), bitsOf(d), bitsOf(e)))
		}
		return callBound[R](ctx, m, a, b, c, d, e)
	}, err)
}

// Bind6 is [Bind0] for a function of six parameters.
func Bind6[A, B, C, D, E, F, R any](ctx context.Context, target Target, name string) (func(context.Context, A, B, C, D, E, F) (R, error), error) {
	m, err := bind[R](ctx, target, name, reflect.TypeFor[A](), reflect.TypeFor[B](), reflect.TypeFor[C](), reflect.TypeFor[D](), reflect.TypeFor[E](), reflect.TypeFor[F]())
	return result(func(ctx context.Context, a A, b B, c C, d D, e E, f F) (R, error) {
		if m.isDirect {
			return fromBits[R](m.callDirect(ctx, bitsOf(a), bitsOf(b), bitsOf(c), bitsOf(d), bitsOf(e), bitsOf(f)))
		}
		return callBound[R](ctx, m, a, b, c, d, e, f)
	}, err)
}

// A binding is a method that has been chosen for a function.
type binding struct {
	choice
	vm       *VM
	target   Target
	isDirect bool
	params   []directParam
}

type directParam struct {
	slot regcode.Slot
	// mask takes back the sign that bitsOf has given to a char.
	mask heap.Value
	// narrows says that Go's int is passed as Java's.
	narrows bool
}

func bind[R any](ctx context.Context, target Target, name string, params ...reflect.Type) (*binding, error) {
	b := &binding{target: target}
	return b, with(ctx, target, func(s *seat, c *class.Class, receiver thread.Handle) (err error) {
		operands, how, result := make([]operand, len(params)), unbound, reflect.TypeFor[R]()
		for i, t := range params {
			operands[i].t = t
		}
		if receiver.Ref() != heap.Null {
			how = onObject
		}
		if b.choice, err = s.choose(c, name, operands, how); err != nil {
			return err
		}
		if kind := b.Result.Kind; !b.isConstructor() && !receives(result, kind) {
			return about(errReceiver(classfile.JavaName(b.Result.Descriptor()), result), "the result of %s", b.goName())
		}
		if b.vm = s.vm; !b.IsStatic() {
			return nil
		}
		err = s.vm.u.Initialize(s.t, b.Class)
		b.isDirect = b.Class.IsInitialized() && !b.spreads && b.planDirect(params, result)
		return err
	})
}

// planDirect reports whether the values need no more than to be copied.
func (b *binding) planDirect(params []reflect.Type, result reflect.Type) bool {
	var slot regcode.Slot
	for i, t := range params {
		kind := b.Params[i].Kind
		p := directParam{slot, ^heap.Value(0), isWider(t, kind)}
		if !hasLayoutOf(t, kind) && !p.narrows {
			return false
		} else if kind == classfile.Char {
			p.mask = 0xffff
		}
		b.params, slot = append(b.params, p), slot+regcode.Slot(kind.Slots())
	}
	return result == reflect.TypeFor[Void]() || hasLayoutOf(result, b.Result.Kind) || isWider(result, b.Result.Kind)
}

func (b *binding) callDirect(ctx context.Context, args ...heap.Value) (result heap.Value, err error) {
	s, err := b.vm.enter(ctx)
	if err != nil {
		return 0, err
	}
	defer s.leave(&err)
	interpreter := b.vm.guest.Interpreter
	slots, err := interpreter.NewFrame(s.t)
	if err != nil {
		return 0, err
	}
	for i, arg := range args {
		p := &b.params[i]
		if *slots.At(p.slot) = arg & p.mask; p.narrows && arg.Long() != int64(arg.Int()) {
			return 0, about(errRange(arg.Long(), classfile.Int), "argument %d of %s", i+1, b.goName())
		}
	}
	if result, err = interpreter.RunFrame(s.t, b.Method, slots); b.Result.Kind == classfile.Int {
		result = heap.LongValue(int64(result.Int()))
	}
	runtime.KeepAlive(b) // which keeps the class loaded
	return result, err
}

// bitsOf is for a number or a boolean. It extends the sign.
func bitsOf[T any](v T) heap.Value {
	switch p := unsafe.Pointer(&v); unsafe.Sizeof(v) {
	case 1:
		return heap.Value(*(*int8)(p))
	case 2:
		return heap.Value(*(*int16)(p))
	case 4:
		return heap.Value(*(*int32)(p))
	case 8:
		return *(*heap.Value)(p)
	}
	return 0
}

// fromBits is for a number, a boolean or Void. Both processors have the low bytes first.
func fromBits[T any](bits heap.Value, err error) (v T, _ error) {
	if err == nil && unsafe.Sizeof(v) <= unsafe.Sizeof(bits) {
		v = *(*T)(unsafe.Pointer(&bits))
	}
	return v, err
}

func callBound[R any](ctx context.Context, b *binding, args ...any) (r R, err error) {
	err = with(ctx, b.target, func(s *seat, _ *class.Class, receiver thread.Handle) error {
		return s.invoke(b.choice, receiver, operandsOf(args), reflect.ValueOf(&r).Elem())
	})
	return result(r, err)
}
