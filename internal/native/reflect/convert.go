// The conversions that reflection applies to values: boxing, unboxing and widening (JLS 5.1.2).

package reflect

import (
	"strings"
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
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

// boxes spares Universe.Box and Unbox their searches by name. For each kind, it keeps the field of the wrapper once it has met one.
type boxes [classfile.Boolean + 1]atomic.Pointer[class.Field] // 'Z' is the last of the kinds

func (b *boxes) meet(u *class.Universe, kind classfile.Kind, wrapper heap.Ref) {
	if wrapper != heap.Null && kind != classfile.Reference && b[kind].Load() == nil {
		b[kind].Store(u.ClassOf(wrapper).Field("value"))
	}
}

func (b *boxes) box(c *native.Call, kind classfile.Kind, v heap.Value) (heap.Ref, error) {
	f := b[kind].Load()
	if f == nil {
		o, err := c.U.Box(c.T, kind, v)
		b.meet(c.U, kind, o)
		return o, err
	}
	o, err := c.T.NewObject(f.Class.Word, int(f.Class.Record.Words))
	if err == nil {
		c.Heap.Store(o, f.Offset, kind, v)
	}
	return o, err
}

// convert returns o as a value of the given type. mismatch is the message for an object of the wrong class.
func (b *boxes) convert(u *class.Universe, o heap.Ref, to *class.Class, mismatch string) (heap.Value, error) {
	switch {
	case to.IsPrimitive() && o == heap.Null:
		return 0, illegalArgument("")
	case to.IsPrimitive():
		if f := b[to.Kind].Load(); f != nil && u.Heap.ClassWord(o) == f.Class.Word {
			return u.Heap.Load(o, f.Offset, to.Kind), nil
		}
		kind, v := u.Unbox(o)
		b.meet(u, kind, o)
		return widen(v, kind, to.Kind)
	case o != heap.Null && !u.IsInstance(o, to):
		return 0, illegalArgument(mismatch)
	}
	return heap.RefValue(o), nil
}
