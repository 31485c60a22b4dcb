// Making the JDK's descriptive objects, whose fields the VM fills without running a constructor.

package reflect

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/thread"
)

// The attributes that the JDK decodes itself.
const (
	annotations          = "RuntimeVisibleAnnotations"
	parameterAnnotations = "RuntimeVisibleParameterAnnotations"
	typeAnnotations      = "RuntimeVisibleTypeAnnotations"
	annotationDefault    = "AnnotationDefault"
)

// A builder fills the fields of a new object. After the first error it does nothing.
type builder struct {
	c      *native.Call
	class  *class.Class
	object thread.Handle
	err    error
}

// build returns an instance of a class of the boot loader, filled by fill.
func build(c *native.Call, className string, fill func(*builder)) (heap.Ref, error) {
	defer c.T.CloseScope(c.T.OpenScope())
	k, err := c.U.Load(c.T, c.U.Boot, className)
	if err != nil {
		return heap.Null, err
	}
	o, err := c.U.NewInstance(c.T, k)
	if err != nil {
		return heap.Null, err
	}
	b := builder{c: c, class: k, object: c.T.Hold(o)}
	fill(&b)
	return b.object.Ref(), b.err
}

// newArray returns an array of a class of the boot loader, with an element made from each item.
func newArray[T any](c *native.Call, className string, items []T, element func(*native.Call, T) (heap.Ref, error)) (heap.Ref, error) {
	component, err := c.U.Load(c.T, c.U.Boot, className)
	if err != nil {
		return heap.Null, err
	}
	return c.U.NewArrayOf(c.T, component, len(items), func(i int) (heap.Ref, error) { return element(c, items[i]) })
}

func (b *builder) value(field string, v heap.Value) {
	if b.err == nil {
		b.c.U.Set(b.object.Ref(), b.class.Field(field), v)
	}
}

// ref sets a field to the result of create, which may allocate.
func (b *builder) ref(field string, create func() (heap.Ref, error)) {
	if b.err == nil {
		var o heap.Ref
		o, b.err = create()
		b.value(field, heap.RefValue(o))
	}
}

func (b *builder) mirror(field string, k *class.Class) {
	b.value(field, heap.RefValue(b.c.U.MirrorOf(k)))
}

func (b *builder) symbol(field, symbol string) {
	b.ref(field, func() (heap.Ref, error) { return intern(b.c, symbol) })
}

// typeOf sets a field to the class that a descriptor means in owner.
func (b *builder) typeOf(field string, owner *class.Class, descriptor string) {
	b.ref(field, func() (heap.Ref, error) { return loadMirror(b.c, owner, descriptor) })
}

// typesOf is typeOf for a Class[].
func (b *builder) typesOf(field string, owner *class.Class, descriptors []string) {
	b.ref(field, func() (heap.Ref, error) {
		return b.c.U.NewArrayOf(b.c.T, b.c.U.Class, len(descriptors), func(i int) (heap.Ref, error) {
			return loadMirror(b.c, owner, descriptors[i])
		})
	})
}

func (b *builder) attribute(field string, attributes classfile.Attributes, name string) {
	b.ref(field, func() (heap.Ref, error) { return attributeBytes(b.c, attributes, name) })
}

// declaration sets what fields, methods, constructors and record components all have.
func (b *builder) declaration(owner *class.Class, attributes classfile.Attributes) {
	b.mirror("clazz", owner)
	b.ref("signature", func() (heap.Ref, error) { return genericSignature(b.c, attributes) })
	b.attribute("annotations", attributes, annotations)
}

func loadMirror(c *native.Call, owner *class.Class, descriptor string) (heap.Ref, error) {
	k, err := c.U.LoadType(c.T, owner.Loader, descriptor)
	if err != nil {
		return heap.Null, err
	}
	return c.U.MirrorOf(k), nil
}

// attributeBytes returns the body of an attribute as a byte[], or null if it is absent.
func attributeBytes(c *native.Call, attributes classfile.Attributes, name string) (heap.Ref, error) {
	if body, ok := attributes.Find(name); ok {
		return c.NewBytes(body)
	}
	return heap.Null, nil
}

func genericSignature(c *native.Call, attributes classfile.Attributes) (heap.Ref, error) {
	if signature, ok := attributes.Signature(); ok {
		return intern(c, signature)
	}
	return heap.Null, nil
}
