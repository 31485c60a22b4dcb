// The conversions that reflection applies to values: boxing, unboxing and widening (JLS 5.1.2).

package reflect

import (
	"strings"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
)

const argumentMismatch = "argument type mismatch"

// widen converts a value of one primitive kind to the same kind or a wider one.
func widen(v heap.Value, from, to classfile.Kind) (heap.Value, error) {
	if from == to {
		return v, nil
	}
	const narrowestFirst = "BSIJFD"
	if from == classfile.Char {
		from = classfile.Short // it widens to the same kinds
	}
	rank := strings.IndexByte(narrowestFirst, byte(from))
	if rank < 0 || strings.IndexByte(narrowestFirst, byte(to)) <= rank {
		return 0, illegalArgument(argumentMismatch)
	}
	integer := int64(v.Int())
	switch from {
	case classfile.Float:
		return heap.DoubleValue(float64(v.Float())), nil
	case classfile.Long:
		integer = v.Long()
	}
	switch to {
	case classfile.Float:
		return heap.FloatValue(float32(integer)), nil
	case classfile.Double:
		return heap.DoubleValue(float64(integer)), nil
	}
	return heap.LongValue(integer), nil
}

// convert returns o as a value of the given type. mismatch is the message for an object of the wrong class.
func convert(u *class.Universe, o heap.Ref, to *class.Class, mismatch string) (heap.Value, error) {
	switch {
	case to.IsPrimitive() && o == heap.Null:
		return 0, illegalArgument("")
	case to.IsPrimitive():
		kind, v := u.Unbox(o)
		return widen(v, kind, to.Kind)
	case o != heap.Null && !u.IsInstance(o, to):
		return 0, illegalArgument(mismatch)
	}
	return heap.RefValue(o), nil
}
