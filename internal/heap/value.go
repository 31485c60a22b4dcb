// Java values whose type is known only at run time.

package heap

import (
	"math"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/mmap"
)

// A Value holds any Java value, as a frame's slot does. A value of 32 bits or fewer
// is in the low half, extended as the JVM extends it, and the high half means nothing.
type Value uint64

// IntValue holds an int, or a narrower integer.
func IntValue(v int32) Value { return Value(uint32(v)) }

// LongValue holds a long.
func LongValue(v int64) Value { return Value(v) }

// FloatValue holds a float.
func FloatValue(v float32) Value { return Value(math.Float32bits(v)) }

// DoubleValue holds a double.
func DoubleValue(v float64) Value { return Value(math.Float64bits(v)) }

// RefValue holds a reference.
func RefValue(v Ref) Value { return Value(v) }

// BoolValue holds a boolean.
func BoolValue(v bool) Value {
	if v {
		return 1
	}
	return 0
}

// Int returns the int in v.
func (v Value) Int() int32 { return int32(v) }

// Long returns the long in v.
func (v Value) Long() int64 { return int64(v) }

// Float returns the float in v.
func (v Value) Float() float32 { return math.Float32frombits(uint32(v)) }

// Double returns the double in v.
func (v Value) Double() float64 { return math.Float64frombits(uint64(v)) }

// Ref returns the reference in v.
func (v Value) Ref() Ref { return Ref(v) }

// Bool returns the boolean in v.
func (v Value) Bool() bool { return uint32(v) != 0 }

// Load reads the field or element of the given kind at offset in o.
func (h *Heap) Load(o Ref, offset Offset, kind classfile.Kind) Value {
	return LoadAt(h.Address(o, offset), kind)
}

// LoadAt is Load for any address.
func LoadAt(a mmap.Addr, kind classfile.Kind) Value {
	switch kind {
	case classfile.Boolean, classfile.Byte:
		return IntValue(int32(*mmap.At[int8](a)))
	case classfile.Char:
		return Value(*mmap.At[uint16](a))
	case classfile.Short:
		return IntValue(int32(*mmap.At[int16](a)))
	case classfile.Long, classfile.Double:
		return *mmap.At[Value](a)
	}
	return Value(*mmap.At[uint32](a))
}

// Store writes the field or element of the given kind at offset in o.
func (h *Heap) Store(o Ref, offset Offset, kind classfile.Kind, v Value) {
	if kind == classfile.Reference {
		h.StoreRef(h.Address(o, offset), v.Ref())
	} else {
		StoreAt(h.Address(o, offset), kind, v)
	}
}

// StoreAt is Store for a primitive at any address.
func StoreAt(a mmap.Addr, kind classfile.Kind, v Value) {
	switch kind {
	case classfile.Boolean:
		*mmap.At[uint8](a) = uint8(v & 1)
	case classfile.Byte:
		*mmap.At[uint8](a) = uint8(v)
	case classfile.Char, classfile.Short:
		*mmap.At[uint16](a) = uint16(v)
	case classfile.Long, classfile.Double:
		*mmap.At[Value](a) = v
	default:
		*mmap.At[uint32](a) = uint32(v)
	}
}
