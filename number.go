// Numbers and booleans, between Go's kinds and Java's. None changes its value, but for the rounding to a float.

package lungo

import (
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
)

// primitiveOf returns the Java type that a Go type is most like, or Reference if it is no number or boolean.
func primitiveOf(t reflect.Type) classfile.Kind {
	switch t.Kind() {
	case reflect.Bool:
		return classfile.Boolean
	case reflect.Int8, reflect.Uint8:
		return classfile.Byte
	case reflect.Int16:
		return classfile.Short
	case reflect.Uint16:
		return classfile.Char
	case reflect.Int32:
		return classfile.Int
	case reflect.Int, reflect.Int64, reflect.Uint, reflect.Uint32, reflect.Uint64:
		return classfile.Long
	case reflect.Float32:
		return classfile.Float
	case reflect.Float64:
		return classfile.Double
	}
	return classfile.Reference
}

// natural returns a primitive value in the Go type that is most like its own.
func natural(kind classfile.Kind, v heap.Value) any {
	switch kind {
	case classfile.Boolean:
		return v.Bool()
	case classfile.Byte:
		return int8(v)
	case classfile.Char:
		return uint16(v)
	case classfile.Short:
		return int16(v)
	case classfile.Int:
		return v.Int()
	case classfile.Long:
		return v.Long()
	case classfile.Float:
		return v.Float()
	}
	return v.Double()
}

// isWider reports whether t is Go's int, and kind is Java's.
func isWider(t reflect.Type, kind classfile.Kind) bool {
	return t.Kind() == reflect.Int && kind == classfile.Int
}

// hasLayoutOf reports whether the values of t are those of a Java type, bit for bit. A Go byte is a Java byte.
func hasLayoutOf(t reflect.Type, kind classfile.Kind) bool {
	return primitiveOf(t) == kind && kind != classfile.Reference && (kind != classfile.Long || t.Kind() == reflect.Int || t.Kind() == reflect.Int64)
}

func isFloat(kind classfile.Kind) bool { return kind == classfile.Float || kind == classfile.Double }

// costOfPrimitive is for two of them.
func costOfPrimitive(from, to classfile.Kind) cost {
	const byWidth = "BSCIJFD"
	if from == to {
		return exact
	}
	steps := cost(strings.IndexByte(byWidth, byte(to)) - strings.IndexByte(byWidth, byte(from)))
	switch {
	case from == classfile.Boolean || to == classfile.Boolean || isFloat(from) && !isFloat(to):
		return impossible
	case steps > 0 && to != classfile.Char:
		return steps
	}
	return narrowing + max(steps, -steps)
}

// fitsIn reports whether n is in the range of an integral type.
func fitsIn(n int64, kind classfile.Kind) bool {
	switch kind {
	case classfile.Byte:
		return n == int64(int8(n))
	case classfile.Short:
		return n == int64(int16(n))
	case classfile.Char:
		return n == int64(uint16(n))
	case classfile.Int:
		return n == int64(int32(n))
	}
	return true
}

func errRange(n, in any) error { return fmt.Errorf("%v does not fit in %v", n, in) }

// numberToJava is for a conversion whose cost is not impossible.
func numberToJava(v reflect.Value, kind classfile.Kind) (heap.Value, error) {
	var n int64
	switch {
	case v.Kind() == reflect.Bool:
		return heap.BoolValue(v.Bool()), nil
	case v.CanFloat() && kind == classfile.Double:
		return heap.DoubleValue(v.Float()), nil
	case v.CanFloat():
		if f := v.Float(); math.IsInf(float64(float32(f)), 0) && !math.IsInf(f, 0) {
			return 0, errRange(v, kind)
		}
		return heap.FloatValue(float32(v.Float())), nil
	case v.CanInt():
		n = v.Int()
	case v.Kind() == reflect.Uint8 && kind == classfile.Byte:
		n = int64(int8(v.Uint()))
	default:
		if n = int64(v.Uint()); n < 0 {
			return 0, errRange(v, kind)
		}
	}
	switch {
	case kind == classfile.Float:
		return heap.FloatValue(float32(n)), nil
	case kind == classfile.Double:
		return heap.DoubleValue(float64(n)), nil
	case !fitsIn(n, kind):
		return 0, errRange(v, kind)
	}
	return heap.LongValue(n), nil
}

// holds reports whether a Go type can take values of a primitive one, if they are small enough.
func holds(t reflect.Type, kind classfile.Kind) bool {
	to := primitiveOf(t)
	return to != classfile.Reference && costOfPrimitive(kind, to) < impossible
}

// numberToGo is for a type that holds the kind.
func numberToGo(out reflect.Value, kind classfile.Kind, v heap.Value) error {
	n := int64(v.Int())
	if kind == classfile.Long {
		n = v.Long()
	}
	switch {
	case kind == classfile.Boolean:
		out.SetBool(v.Bool())
	case kind == classfile.Float:
		out.SetFloat(float64(v.Float()))
	case kind == classfile.Double && out.OverflowFloat(v.Double()):
		return errRange(v.Double(), out.Type())
	case kind == classfile.Double:
		out.SetFloat(v.Double())
	case out.CanFloat():
		out.SetFloat(float64(n))
	case out.CanInt() && !out.OverflowInt(n):
		out.SetInt(n)
	case out.CanUint() && (n >= 0 && !out.OverflowUint(uint64(n)) || out.Kind() == reflect.Uint8 && kind == classfile.Byte):
		out.SetUint(uint64(n))
	default:
		return errRange(n, out.Type())
	}
	return nil
}
