// Slices as arrays and arrays as slices, and copying back what a method has written to an argument.

package lungo

import (
	"bytes"
	"reflect"
	"unsafe"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/mmap"
)

// elementsOf is for a slice whose elements have the layout of T.
func elementsOf[T any](slice reflect.Value) []T {
	return unsafe.Slice((*T)(slice.UnsafePointer()), slice.Len())
}

// bytesOfSlice is for one of numbers or booleans.
func bytesOfSlice(slice reflect.Value) []byte {
	return unsafe.Slice((*byte)(slice.UnsafePointer()), slice.Len()*int(slice.Type().Elem().Size()))
}

// bytesOfArray is for one of primitives, and good until the next safepoint.
func (s *seat) bytesOfArray(array heap.Ref) []byte {
	h := s.t.Heap
	return mmap.Slice[byte](h.Address(array, heap.ElementsOffset), h.Length(array)<<h.ClassOf(array).ElementShift)
}

func (s *seat) elementAt(array heap.Ref, i int, kind classfile.Kind) mmap.Addr {
	return s.t.Heap.Address(array, heap.ElementsOffset) + mmap.Addr(i)<<kind.Shift()
}

// aboutElement leaves out the long path to an element that nests too deeply.
func aboutElement(err error, i int) error {
	if err == errTooDeep {
		return err
	}
	return about(err, "element %d", i)
}

func (s *seat) newArray(component *class.Class, length int, element func(int) operand) (thread.Handle, error) {
	array, err := s.hold(s.vm.u.NewArray(s.t, component, length))
	if err != nil {
		return array, err
	}
	for i := range length {
		scope, outputs := s.t.OpenScope(), len(s.outputs)
		v, err := s.toJava(element(i), component)
		s.outputs = s.outputs[:outputs] // only an argument itself is copied back
		switch {
		case err != nil:
			return array, aboutElement(err, i)
		case component.IsPrimitive():
			heap.StoreAt(s.elementAt(array.Ref(), i, component.Kind), component.Kind, v.bits)
		default:
			s.t.Heap.SetElement(array.Ref(), i, v.object.Ref())
		}
		s.t.CloseScope(scope)
		s.t.Poll()
	}
	return array, nil
}

// newArrayOfNumbers is for a conversion whose cost is not impossible.
func (s *seat) newArrayOfNumbers(component *class.Class, slice reflect.Value) (thread.Handle, error) {
	array, err := s.hold(s.vm.u.NewArray(s.t, component, slice.Len()))
	if err != nil {
		return array, err
	}
	switch element, kind := slice.Type().Elem(), component.Kind; {
	case hasLayoutOf(element, kind):
		copy(s.bytesOfArray(array.Ref()), bytesOfSlice(slice))
	case isWider(element, kind):
		to := heap.Elements[int32](s.t.Heap, array.Ref())
		for i, n := range elementsOf[int](slice) {
			if to[i] = int32(n); int(int32(n)) != n {
				return array, aboutElement(errRange(n, kind), i)
			}
		}
	default:
		for i := range slice.Len() {
			bits, err := numberToJava(slice.Index(i), kind)
			if err != nil {
				return array, aboutElement(err, i)
			}
			heap.StoreAt(s.elementAt(array.Ref(), i, kind), kind, bits)
			s.t.Poll()
		}
	}
	if s.depth == 1 {
		s.outputs = append(s.outputs, output{slice, array})
	}
	return array, nil
}

// makeSlice sets out, which is nil, to one of that length.
func makeSlice(out reflect.Value, length int) {
	if length == 0 {
		out.Set(reflect.MakeSlice(out.Type(), 0, 0))
		return
	}
	out.Grow(length) // which, unlike MakeSlice, allocates no header
	out.SetLen(length)
}

func (s *seat) arrayToGo(out reflect.Value, array thread.Handle) error {
	makeSlice(out, s.t.Heap.Length(array.Ref()))
	return s.elementsToGo(out, 0, array, out.Len())
}

// elementsToGo converts the first n elements of an array to those of out from start on.
func (s *seat) elementsToGo(out reflect.Value, start int, array thread.Handle, n int) error {
	switch element, kind := out.Type().Elem(), s.vm.u.ClassOf(array.Ref()).Component.Kind; {
	case hasLayoutOf(element, kind):
		copy(bytesOfSlice(out)[start<<kind.Shift():], s.bytesOfArray(array.Ref())[:n<<kind.Shift()])
	case isWider(element, kind):
		to := elementsOf[int](out)[start:]
		for i, value := range heap.Elements[int32](s.t.Heap, array.Ref())[:n] {
			to[i] = int(value)
		}
	default:
		convert := s.toGo
		if kind != classfile.Reference && holds(element, kind) {
			convert = numberToGo
		}
		for i := range n {
			scope := s.t.OpenScope()
			if err := convert(out.Index(start+i), kind, heap.LoadAt(s.elementAt(array.Ref(), i, kind), kind)); err != nil {
				return aboutElement(err, start+i)
			}
			s.t.CloseScope(scope)
			s.t.Poll()
		}
	}
	return nil
}

// An output is an argument whose array the method may write to.
type output struct {
	slice reflect.Value
	array thread.Handle
}

// copyBack writes only what has changed, since other goroutines may be reading a slice that is only an input.
// It skips an element that does not fit.
func (s *seat) copyBack() {
	for _, o := range s.outputs {
		array, element := o.array.Ref(), o.slice.Type().Elem()
		kind := s.vm.u.ClassOf(array).Component.Kind
		if hasLayoutOf(element, kind) {
			if from, to := s.bytesOfArray(array), bytesOfSlice(o.slice); !bytes.Equal(from, to) {
				copy(to, from)
			}
			continue
		}
		if isWider(element, kind) {
			to := elementsOf[int](o.slice)
			for i, n := range heap.Elements[int32](s.t.Heap, array) {
				if to[i] != int(n) {
					to[i] = int(n)
				}
			}
			continue
		}
		if !holds(element, kind) {
			continue
		}
		for i := range o.slice.Len() {
			v, now := o.slice.Index(i), heap.LoadAt(s.elementAt(array, i, kind), kind)
			if before, _ := numberToJava(v, kind); (before^now)<<(64-8*kind.Size()) != 0 {
				_ = numberToGo(v, kind, now)
			}
		}
	}
}

func (s *seat) dropOutputs() {
	clear(s.outputs)
	s.outputs = s.outputs[:0]
}
