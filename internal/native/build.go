// Building a graph of objects without a check after each step.

package native

import (
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/thread"
)

// A Builder makes objects of the boot loader's classes, and holds them in the
// current scope. After its first error it makes only nulls, and Result reports it.
type Builder struct {
	c   *Call
	err error
}

// Build returns a new Builder.
func (c *Call) Build() *Builder { return &Builder{c: c} }

// Result returns one of the objects, or the first error.
func (b *Builder) Result(o thread.Handle) (heap.Ref, error) { return o.Ref(), b.err }

// Hold takes over the outcome of an allocation.
func (b *Builder) Hold(o heap.Ref, err error) thread.Handle {
	if b.err == nil {
		b.err = err
	}
	if b.err != nil {
		return thread.Handle{}
	}
	return b.c.T.Hold(o)
}

func (b *Builder) make(allocate func() (heap.Ref, error)) thread.Handle {
	if b.err != nil {
		return thread.Handle{}
	}
	return b.Hold(allocate())
}

// Construct calls a constructor, with arguments as for Universe.Call.
func (b *Builder) Construct(className, descriptor string, args ...any) thread.Handle {
	return b.make(func() (heap.Ref, error) { return b.c.U.Construct(b.c.T, className, descriptor, args...) })
}

// CallStatic calls a method that returns an object.
func (b *Builder) CallStatic(className, name, descriptor string, args ...any) thread.Handle {
	return b.make(func() (heap.Ref, error) {
		result, err := b.c.U.CallStatic(b.c.T, className, name, descriptor, args...)
		return result.Ref(), err
	})
}

// Fields gives values to fields by their names. Each is an int32 or a thread.Handle.
type Fields map[string]any

// Object calls the constructor without parameters, and then sets fields that the class declares.
func (b *Builder) Object(className string, fields Fields) thread.Handle {
	o, u := b.Construct(className, "()V"), b.c.U
	if b.err != nil {
		return o
	}
	for name, value := range fields {
		switch f := u.ClassOf(o.Ref()).Field(name); value := value.(type) {
		case int32:
			u.Set(o.Ref(), f, heap.IntValue(value))
		case thread.Handle:
			u.Set(o.Ref(), f, heap.RefValue(value.Ref()))
		}
	}
	return o
}

// Array makes an array of references.
func (b *Builder) Array(componentName string, elements ...thread.Handle) thread.Handle {
	return b.make(func() (heap.Ref, error) {
		component, err := b.c.U.Load(b.c.T, b.c.U.Boot, componentName)
		if err != nil {
			return heap.Null, err
		}
		return b.c.U.NewArrayOf(b.c.T, component, len(elements), func(i int) (heap.Ref, error) { return elements[i].Ref(), nil })
	})
}

// Ints makes an int[].
func (b *Builder) Ints(elements []int32) thread.Handle {
	return b.make(func() (heap.Ref, error) { return NewPrimitives(b.c, classfile.Int, elements) })
}
