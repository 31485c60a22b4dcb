// Package unsafe implements the natives of jdk.internal.misc.Unsafe that concern layout, classes and
// bulk memory. Single loads, stores and atomic operations are intrinsics, and parking belongs to threads.
package unsafe

import (
	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/reflect"
	"github.com/lungo-vm/lungo/internal/throw"
)

// Register adds the package's natives to r. Unsafe.defineClass0 comes with package reflect.
// The boot sequence must fill in jdk.internal.misc.UnsafeConstants before Unsafe is initialized, and leave
// DATA_CACHE_LINE_FLUSH_SIZE zero, which tells the JDK not to call the writeback natives.
func Register(r *native.Registry) {
	const name = "jdk/internal/misc/Unsafe"
	r.Add(name, objectNatives)
	r.Add(name, func() native.Methods { return memoryNatives(r.Resources) })
}

// The receiver is argument 0 of all these natives, and the JDK has checked the others for null.
func objectNatives() native.Methods {
	return native.Methods{
		"objectFieldOffset0(Ljava/lang/reflect/Field;)J":                func(c *native.Call) error { return fieldOffset(c, false) },
		"staticFieldOffset0(Ljava/lang/reflect/Field;)J":                func(c *native.Call) error { return fieldOffset(c, true) },
		"objectFieldOffset1(Ljava/lang/Class;Ljava/lang/String;)J":      namedFieldOffset,
		"staticFieldBase0(Ljava/lang/reflect/Field;)Ljava/lang/Object;": staticFieldBase,

		"arrayBaseOffset0(Ljava/lang/Class;)I": arrayLayout(func(*class.Class) int { return heap.ElementsOffset }),
		"arrayIndexScale0(Ljava/lang/Class;)I": arrayLayout(func(component *class.Class) int { return component.Kind.Size() }),

		"shouldBeInitialized0(Ljava/lang/Class;)Z":    func(c *native.Call) error { return c.ReturnBool(!c.Class(1).IsInitialized()) },
		"ensureClassInitialized0(Ljava/lang/Class;)V": func(c *native.Call) error { return c.U.Initialize(c.T, c.Class(1)) },

		"allocateInstance(Ljava/lang/Class;)Ljava/lang/Object;": allocateInstance,
		"throwException(Ljava/lang/Throwable;)V":                throwException,
		"getLoadAverage0([DI)I":                                 loadAverage,
	}
}

// reflectedField returns the field in the argument, which must be static or not as the native expects.
func reflectedField(c *native.Call, static bool) (*class.Field, error) {
	if f := reflect.FieldOf(c.U, c.Ref(1)); f.IsStatic() == static {
		return f, nil
	}
	return nil, throw.New(throw.IllegalArgumentException, "")
}

func fieldOffset(c *native.Call, static bool) error {
	f, err := reflectedField(c, static)
	if err != nil {
		return err
	}
	return c.ReturnLong(int64(f.Offset))
}

func staticFieldBase(c *native.Call) error {
	f, err := reflectedField(c, true)
	if err != nil {
		return err
	}
	return c.ReturnClass(f.Class)
}

func namedFieldOffset(c *native.Call) error {
	f := c.Class(1).Field(c.U.SymbolOf(c.Ref(2)))
	if f == nil || f.Injected {
		return throw.New(throw.InternalError, c.Text(2))
	}
	return c.ReturnLong(int64(f.Offset))
}

func arrayLayout(measure func(component *class.Class) int) native.Func {
	return func(c *native.Call) error {
		k := c.Class(1)
		if !k.IsArray() {
			return throw.Newf(throw.IllegalArgumentException, "%s is not an array class", k)
		}
		return c.ReturnInt(int32(measure(k.Component)))
	}
}

func allocateInstance(c *native.Call) error {
	k := c.Class(1)
	if k == nil {
		return throw.NullPointer()
	}
	if k == c.U.Class {
		return throw.New("java/lang/IllegalAccessException", k.String())
	}
	return c.ReturnNew(c.U.NewInstance(c.T, k))
}

func throwException(c *native.Call) error {
	if err := c.NonNull(1); err != nil {
		return err
	}
	return c.T.Throw(c.Ref(1))
}

// loadAverage returns how many samples it stored, or -1.
func loadAverage(c *native.Call) error {
	var info unix.Sysinfo_t
	if unix.Sysinfo(&info) != nil {
		return c.ReturnInt(-1)
	}
	samples := heap.Elements[float64](c.Heap, c.Ref(1))[:c.Int(2)]
	for i := range samples {
		samples[i] = float64(info.Loads[i]) / (1 << unix.SI_LOAD_SHIFT)
	}
	return c.ReturnInt(int32(len(samples)))
}
