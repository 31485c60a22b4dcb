// What it costs to convert a Go value to a Java type. The cheapest overload is chosen.

package lungo

import (
	"reflect"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
)

// A cost says how unlike each other two types are. Widening a number costs 1 for each step.
type cost int

const (
	exact      cost = 0
	boxing     cost = 10 // and whatever else makes an object of another sort
	narrowing  cost = 20
	spreading  cost = 1000
	impossible cost = 1 << 20
)

// takes reports whether a class of the boot loader is a subtype of want.
func (s *seat) takes(want *class.Class, name string) bool {
	c, err := s.require(name)
	return err == nil && c.IsSubtypeOf(want)
}

// takesArrays reports whether want is one of the three supertypes of all arrays.
func (s *seat) takesArrays(want *class.Class) bool {
	return !want.IsArray() && s.vm.u.ByteArray.IsSubtypeOf(want)
}

func costIf(possible bool, c cost) cost {
	if possible {
		return c
	}
	return impossible
}

// costOf leaves it to toJava to find out that a number is too large, or that an element of a collection cannot be converted.
func (s *seat) costOf(o operand, want *class.Class) cost {
	u := s.vm.u
	switch {
	case o.t == nil, o.t.Kind() == reflect.Interface && !want.IsPrimitive():
		return costIf(!want.IsPrimitive(), exact)
	case o.t.Kind() == reflect.Interface:
		return narrowing
	case isNullable(o.t):
		return costIf(!want.IsPrimitive(), s.costOf(operand{t: o.t.Elem()}, want))
	case primitiveOf(o.t) != classfile.Reference:
		return s.costOfNumber(o.primitive(), want)
	case want.IsPrimitive():
		return impossible
	case o.t == reflect.TypeFor[*Class]():
		return costIf(u.Class.IsSubtypeOf(want), exact)
	case o.t == reflect.TypeFor[*Object]():
		if o.v.IsValid() {
			if ref, _ := s.refOf(o.target().object()); ref != heap.Null { // toJava reports any error
				return costIf(u.IsInstance(ref, want), exact)
			}
		}
		return exact
	}
	switch o.t.Kind() {
	case reflect.String:
		return costIf(u.String.IsSubtypeOf(want), exact)
	case reflect.Slice:
		return s.costOfSlice(o, want)
	case reflect.Map:
		return costIf(s.takes(want, mapClass), boxing)
	case reflect.Func:
		return costIf(want.IsInterface() && s.vm.functionalUse(want, o.t).err == nil, exact)
	}
	return impossible
}

func (s *seat) costOfNumber(kind classfile.Kind, want *class.Class) cost {
	switch to := s.vm.boxes.unboxed(want); {
	case want.IsPrimitive():
		return costOfPrimitive(kind, to)
	case to != classfile.Reference:
		return boxing + costOfPrimitive(kind, to)
	}
	return costIf(s.vm.boxes.of(kind).IsSubtypeOf(want), boxing)
}

func (s *seat) costOfSlice(o operand, want *class.Class) (most cost) {
	element := o.t.Elem()
	switch {
	case !want.IsArray():
		return costIf(s.takesArrays(want) || s.takes(want, listClass) || element.Kind() == reflect.Uint8 && s.takes(want, bufferClass), boxing)
	case !o.v.IsValid() || o.v.Len() == 0 || element.Kind() != reflect.Interface && !isTarget(element):
		return s.costOf(operand{t: element}, want.Component)
	}
	for _, v := range o.v.Seq2() {
		most = max(most, s.costOf(operandOf(v), want.Component))
	}
	return most
}
