// Making objects and boxes from Go.

package class

import (
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
)

func (c *Class) isInstantiable() bool {
	return !c.Flags.Is(classfile.Abstract|classfile.Interface) && c.Name != "java/lang/Class"
}

// CheckInstantiable returns an exception of the given class if c can have no instances of its own.
func (c *Class) CheckInstantiable(exception throw.Class) error {
	if c.isInstantiable() {
		return nil
	}
	return throw.New(exception, c.String())
}

// NewInstance initializes c and allocates an instance, on which no constructor has run.
func (u *Universe) NewInstance(t *thread.Thread, c *Class) (heap.Ref, error) {
	if err := c.CheckInstantiable(throw.InstantiationException); err != nil {
		return heap.Null, err
	}
	if err := u.Initialize(t, c); err != nil {
		return heap.Null, err
	}
	return t.NewObject(c.Word, int(c.Record.Words))
}

// BoxName returns the name of the wrapper class of a primitive kind.
func BoxName(kind classfile.Kind) string {
	return [...]string{
		classfile.Boolean: "java/lang/Boolean", classfile.Byte: "java/lang/Byte", classfile.Char: "java/lang/Character",
		classfile.Short: "java/lang/Short", classfile.Int: "java/lang/Integer", classfile.Long: "java/lang/Long",
		classfile.Float: "java/lang/Float", classfile.Double: "java/lang/Double",
	}[kind]
}

// Box returns v as an object: itself if it is a reference, null for void, and otherwise a new wrapper.
func (u *Universe) Box(t *thread.Thread, kind classfile.Kind, v heap.Value) (heap.Ref, error) {
	switch kind {
	case classfile.Reference:
		return v.Ref(), nil
	case classfile.Void:
		return heap.Null, nil
	}
	f := u.boxed[kind].Load()
	if f == nil {
		c, err := u.Load(t, u.Boot, BoxName(kind))
		if err == nil {
			err = u.Initialize(t, c)
		}
		if err != nil {
			return heap.Null, err
		}
		f = c.Field("value")
		u.boxed[kind].Store(f)
	}
	box, err := t.NewObject(f.Class.Word, int(f.Class.Record.Words))
	if err == nil {
		u.Heap.Store(box, f.Offset, kind, v)
	}
	return box, err
}

// Unbox returns the value in a wrapper. For any other object, or null, it returns o as a Reference.
func (u *Universe) Unbox(o heap.Ref) (classfile.Kind, heap.Value) {
	if o == heap.Null {
		return classfile.Reference, heap.RefValue(o)
	}
	word := u.Heap.ClassWord(o)
	for _, kind := range []classfile.Kind(PrimitiveKinds) {
		if f := u.boxed[kind].Load(); f != nil && f.Class.Word == word {
			return kind, u.Heap.Load(o, f.Offset, kind)
		}
	}
	c := u.ClassAt(word)
	if f := c.Field("value"); c.Loader == u.Boot && f != nil && f.Kind != classfile.Reference && c.Name == BoxName(f.Kind) {
		u.boxed[f.Kind].Store(f)
		return f.Kind, u.Get(o, f)
	}
	return classfile.Reference, heap.RefValue(o)
}
