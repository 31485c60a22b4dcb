// Package native binds the JDK's native methods to Go functions. Its
// sub-packages implement them, one for each area of the class library.
package native

import (
	"slices"
	"sync"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
	"github.com/lungo-vm/lungo/mmap"
)

// A Func implements a native method. It returns nil, having set any result, or an exception:
// see package throw. It runs in a handle scope of its own.
type Func func(c *Call) error

// Methods holds the natives of one class, by name and descriptor: "hashCode()I".
type Methods map[string]Func

// Nothing is the native that has nothing to do in this VM.
func Nothing(*Call) error { return nil }

// Returns gives the native whose answer is always the same in this VM.
func Returns(result heap.Value) Func { return func(c *Call) error { return c.Return(result) } }

// Guarded is for a native that touches memory outside the heap. It turns
// a fault, such as that of a mapped file that has shrunk, into HotSpot's exception.
func Guarded(f Func) Func {
	return func(c *Call) (err error) {
		if mmap.Faults(func() { err = f(c) }) {
			return throw.UnsafeFault()
		}
		return err
	}
}

// A Registry holds the natives of one VM.
type Registry struct {
	// Before, if it is set before any native is bound, hears of each call.
	Before func(*Call)
	// Resources is set, before the VM starts, if it is a guest in its process.
	Resources *Resources

	universe *class.Universe
	stacks   *stack.Walker
	classes  map[string][]func() Methods
}

// NewRegistry returns a registry without natives.
func NewRegistry(stacks *stack.Walker) *Registry {
	return &Registry{universe: stacks.Universe, stacks: stacks, classes: map[string][]func() Methods{}}
}

// Add registers natives of the class with the given internal name, before the VM starts.
// To keep start-up short, methods is not called until one of them is needed.
func (r *Registry) Add(className string, methods func() Methods) {
	r.classes[className] = append(r.classes[className], sync.OnceValue(methods))
}

// Lookup returns the native with the given name and descriptor, or nil.
func (r *Registry) Lookup(className, name, descriptor string) Func {
	for _, methods := range r.classes[className] {
		if f := methods()[name+descriptor]; f != nil {
			return f
		}
	}
	// These only bind JNI functions, and look up the members that those use.
	if descriptor == "()V" && (name == "registerNatives" || name == "initIDs") {
		return Nothing
	}
	return nil
}

// Replaces reports whether a native stands in for the bytecode of m, as it may for speed in the JDK's own classes.
func (r *Registry) Replaces(m *class.Method) bool {
	return m.Class.Loader == r.universe.Boot && slices.ContainsFunc(r.classes[m.Class.Name], func(methods func() Methods) bool {
		return IsReplaceable(m) && methods()[m.Name+m.Descriptor] != nil
	})
}

// IsReplaceable reports whether the JDK expects a VM to have code of its own for m.
func IsReplaceable(m *class.Method) bool {
	return m.HasAnnotation("Ljdk/internal/vm/annotation/IntrinsicCandidate;")
}

// A binding is a native that has been looked up.
type binding struct {
	run   Func
	slots []regcode.Slot // of each argument
}

func (r *Registry) bind(m *class.Method) (*binding, error) {
	var run Func
	if m.Class.Module.Name != "" || m.Class.Privileged { // an application's classes cannot claim the JDK's natives
		run = r.Lookup(m.Class.Name, m.Name, m.Descriptor)
	}
	switch {
	case run == nil:
		return nil, throw.Newf(throw.UnsatisfiedLinkError, "'%s'", m)
	case r.Before == nil:
		return bind(m, run), nil
	}
	return bind(m, func(c *Call) error {
		r.Before(c)
		return run(c)
	}), nil
}

// Bind makes run the code of a native method, in place of any that it has.
func Bind(m *class.Method, run Func) { bind(m, run) }

func bind(m *class.Method, run Func) *binding {
	b := &binding{run: run}
	var next regcode.Slot
	if !m.IsStatic() {
		b.slots, next = append(b.slots, 0), 1
	}
	for param := range classfile.Params(m.Descriptor) {
		b.slots = append(b.slots, next)
		next += regcode.Slot(classfile.KindOf(param).Slots())
	}
	m.Attach().Native.Store(b)
	return b
}

// Invoke runs the native of m, whose frame is the innermost of t, and leaves its result in slot 0.
func (r *Registry) Invoke(t *thread.Thread, m *class.Method) (err error) {
	b, bound := m.Attached().Native.Load().(*binding)
	if !bound {
		if b, err = r.bind(m); err != nil {
			return err
		}
	}
	// Each thread reuses one Call, since passing it to a Func would move it to Go's heap.
	c, _ := t.NativeCall.(*Call)
	if c == nil {
		c = &Call{T: t, U: r.universe, Heap: t.Heap, Stacks: r.stacks, Resources: r.Resources}
		t.NativeCall = c
	}
	outer := c.activation
	c.activation = activation{Method: m, binding: b, frame: stack.Slots(t.FP)}
	if err = b.run(c); err == nil {
		*c.frame.At(0) = c.result
	}
	c.activation = outer
	return err
}
