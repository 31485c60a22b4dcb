// Array classes (JVMS 5.3.3), and making arrays from Go.

package class

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/journal"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
)

// MaxDimensions is the most that an array class may have.
const MaxDimensions = 255

func arrayFlags(component *Class) classfile.Flags {
	return component.Flags&classfile.Public | classfile.Final | classfile.Abstract
}

// arrayIfMade is ArrayOf, but returns nil rather than make the class.
func (u *Universe) arrayIfMade(component *Class) *Class {
	if word := atomic.LoadUint32((*uint32)(&component.Record.Array)); word != 0 {
		return u.ClassAt(meta.ClassWord(word))
	}
	return nil
}

// ArrayOf returns the class of arrays of component.
func (u *Universe) ArrayOf(t *thread.Thread, component *Class) (*Class, error) {
	if array := u.arrayIfMade(component); array != nil {
		return array, nil
	}
	if component.Kind == classfile.Void || strings.LastIndexByte(component.Name, '[')+1 >= MaxDimensions {
		return nil, throw.New(throw.IllegalArgumentException, "")
	}
	c := &Class{
		Name: "[" + component.Descriptor(), Kind: classfile.Reference, Component: component,
		Flags:  arrayFlags(component),
		Loader: component.Loader, Module: component.Module, cohort: component.cohort,
		Super: u.Object, Interfaces: []*Class{u.Cloneable, u.Serializable}, vtable: u.Object.vtable,
		key: journal.KeyOf(journal.Class, component.Word, 0),
	}
	defer u.enroll(c)
	c.inherit()
	c.init.state.Store(initialized)
	if err := u.newRecord(c); err != nil {
		return nil, err
	}
	r := c.Record
	r.Shape, r.Component = meta.ReferenceArray, component.Word
	r.ElementShift, r.ElementMask = component.Kind.Shift(), 0xff
	if component.IsPrimitive() {
		r.Shape = meta.PrimitiveArray
	}
	if component.Kind == classfile.Boolean {
		r.ElementMask = 1
	}
	if err := u.newMirror(t, c, &Definition{}); err != nil {
		return nil, err
	}
	atomic.CompareAndSwapUint32((*uint32)(&component.Record.Array), 0, uint32(c.Word))
	return u.arrayIfMade(component), nil
}

// NewArray allocates an array of component.
func (u *Universe) NewArray(t *thread.Thread, component *Class, length int) (heap.Ref, error) {
	array, err := u.ArrayOf(t, component)
	if err != nil {
		return heap.Null, err
	}
	return t.NewArray(array.Word, length)
}

// NewArrayOf allocates an array of component whose elements come from element, which may allocate.
func (u *Universe) NewArrayOf(t *thread.Thread, component *Class, length int, element func(i int) (heap.Ref, error)) (heap.Ref, error) {
	defer t.CloseScope(t.OpenScope())
	o, err := u.NewArray(t, component, length)
	if err != nil {
		return heap.Null, err
	}
	array := t.Hold(o)
	for i := range length {
		if o, err = element(i); err != nil {
			return heap.Null, err
		}
		u.Heap.SetElement(array.Ref(), i, o)
	}
	return array.Ref(), nil
}

// NewMultiArray allocates an instance of the array class c, nested to the given lengths.
func (u *Universe) NewMultiArray(t *thread.Thread, c *Class, lengths []int) (heap.Ref, error) {
	if i := slices.IndexFunc(lengths, func(n int) bool { return n < 0 }); i >= 0 {
		return t.NewArray(c.Word, lengths[i]) // refused, even where an outer length is zero
	}
	if len(lengths) == 1 {
		return t.NewArray(c.Word, lengths[0])
	}
	return u.NewArrayOf(t, c.Component, lengths[0], func(int) (heap.Ref, error) {
		return u.NewMultiArray(t, c.Component, lengths[1:])
	})
}
