// Go values on their way to Java, as the choice of an overload and the conversions see them.

package lungo

import (
	"reflect"

	"github.com/lungo-vm/lungo/internal/classfile"
)

// An operand is a Go value, or only a type when a function is being bound. The zero operand is nil.
type operand struct {
	t reflect.Type
	v reflect.Value
}

// operandOf looks through interfaces, and through the pointers that make a value one that can be null.
func operandOf(v reflect.Value) operand {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if v.Kind() == reflect.Pointer && isNullable(v.Type()) {
		v = v.Elem()
	}
	if !v.IsValid() {
		return operand{}
	}
	return operand{v.Type(), v}
}

func operandsOf(args []any) []operand {
	operands := make([]operand, len(args))
	for i, arg := range args {
		operands[i] = operandOf(reflect.ValueOf(arg))
	}
	return operands
}

// isNullable reports whether t points to a string, a number or a boolean.
func isNullable(t reflect.Type) bool {
	return t.Kind() == reflect.Pointer && (t.Elem().Kind() == reflect.String || primitiveOf(t.Elem()) != classfile.Reference)
}

func (o operand) String() string {
	if o.t == nil {
		return "nil"
	}
	return o.t.String()
}

// target returns the object or the class, or nil if o is neither.
func (o operand) target() Target {
	if o.v.IsValid() && isTarget(o.t) {
		return o.v.Interface().(Target)
	}
	return nil
}

func isTarget(t reflect.Type) bool {
	return t == reflect.TypeFor[*Object]() || t == reflect.TypeFor[*Class]()
}

// primitive is primitiveOf, except that an int is an int where it fits, as a literal is in Java.
func (o operand) primitive() classfile.Kind {
	if o.v.Kind() == reflect.Int && fitsIn(o.v.Int(), classfile.Int) {
		return classfile.Int
	}
	return primitiveOf(o.t)
}
