// Converting Go values to Java's.

package lungo

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/thread"
)

// maxDepth is how deeply collections may nest, so that one that contains itself is an error.
const maxDepth = 64

var errTooDeep = errors.New("it nests too deeply, or contains itself")

// A value is a Java value that a safepoint leaves valid.
type value struct {
	bits   heap.Value
	object thread.Handle
}

func (v value) get() heap.Value { return v.bits | heap.RefValue(v.object.Ref()) }

func (s *seat) toJava(o operand, want *class.Class) (v value, err error) {
	if s.costOf(o, want) >= impossible {
		return v, s.errMismatch(o, want)
	}
	if want.IsPrimitive() {
		v.bits, err = numberToJava(o.v, want.Kind)
		return v, err
	}
	if s.depth++; s.depth > maxDepth {
		err = errTooDeep
	} else {
		v.object, err = s.objectToJava(o, want)
	}
	s.depth--
	return v, err
}

func (s *seat) errMismatch(o operand, want *class.Class) error {
	have := o.String()
	if target := o.target(); target != nil {
		if ref, _ := s.refOf(target.object()); ref != heap.Null {
			have = s.vm.u.ClassOf(ref).String()
		}
	}
	return fmt.Errorf("cannot convert %s to %s", have, classfile.JavaName(want.Descriptor()))
}

func (s *seat) objectToJava(o operand, want *class.Class) (thread.Handle, error) {
	u := s.vm.u
	switch kind := o.v.Kind(); {
	case o.t == nil, kind == reflect.Func && o.v.IsNil():
		return thread.Handle{}, nil
	case isTarget(o.t):
		return s.hold(s.refOf(o.target().object()))
	case kind == reflect.String:
		return s.hold(u.NewString(s.t, o.v.String()))
	case kind == reflect.Func:
		return s.implement(want, o.v)
	case kind == reflect.Map:
		return s.newMap(o.v)
	case kind == reflect.Slice:
		return s.sliceToJava(o.v, want)
	}
	kind := s.vm.boxes.unboxed(want)
	if kind == classfile.Reference {
		kind = o.primitive()
	}
	bits, err := numberToJava(o.v, kind)
	if err != nil {
		return thread.Handle{}, err
	}
	return s.box(kind, bits)
}

func (s *seat) sliceToJava(slice reflect.Value, want *class.Class) (thread.Handle, error) {
	u, element := s.vm.u, slice.Type().Elem()
	component, kind := u.Object, primitiveOf(element)
	switch {
	case want.IsArray():
		component = want.Component
	case !s.takesArrays(want) && s.takes(want, listClass):
		return s.newList(slice)
	case !s.takesArrays(want):
		return s.newBuffer(slice.Bytes())
	case kind != classfile.Reference:
		component = u.Primitive(kind)
	case element.Kind() == reflect.String:
		component = u.String
	}
	if component.IsPrimitive() && kind != classfile.Reference {
		return s.newArrayOfNumbers(component, slice)
	}
	return s.newArray(component, slice.Len(), func(i int) operand { return operandOf(slice.Index(i)) })
}
