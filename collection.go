// Slices and maps as the library's lists, maps and buffers, and back.

package lungo

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"unsafe"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/mmap"
)

const (
	listClass   = "java/util/ArrayList"
	mapClass    = "java/util/LinkedHashMap"
	bufferClass = "java/nio/ByteBuffer"
)

func (s *seat) newList(slice reflect.Value) (thread.Handle, error) {
	u := s.vm.u
	array, err := s.newArray(u.Object, slice.Len(), func(i int) operand { return operandOf(slice.Index(i)) })
	if err != nil {
		return array, err
	}
	view, err := u.CallStatic(s.t, "java/util/Arrays", "asList", "([Ljava/lang/Object;)Ljava/util/List;", array)
	if err != nil {
		return array, err
	}
	return s.hold(u.Construct(s.t, listClass, "(Ljava/util/Collection;)V", view.Ref()))
}

func (s *seat) toArray(collection thread.Handle) (thread.Handle, error) {
	array, err := s.virtual(collection, "toArray", "()[Ljava/lang/Object;")
	if err == nil && array.Ref() == heap.Null {
		err = ErrNull
	}
	return array, err
}

func (s *seat) newMap(from reflect.Value) (thread.Handle, error) {
	u, t := s.vm.u, from.Type()
	capacity := min(from.Len()+from.Len()/3+1, math.MaxInt32) // its table grows when it is three quarters full
	to, err := s.hold(u.Construct(s.t, mapClass, "(I)V", capacity))
	if err != nil {
		return to, err
	}
	put := u.ClassOf(to.Ref()).FindMethod("put", "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;")
	goKey, goElement := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
	for entries := from.MapRange(); err == nil && entries.Next(); {
		scope := s.t.OpenScope()
		goKey.SetIterKey(entries)
		goElement.SetIterValue(entries)
		var key, element value
		if key, err = s.toJava(operandOf(goKey), u.Object); err == nil {
			element, err = s.toJava(operandOf(goElement), u.Object)
		}
		if err == nil {
			_, err = s.run(put, heap.RefValue(to.Ref()), key.get(), element.get())
		}
		s.t.CloseScope(scope)
	}
	return to, err
}

func (s *seat) mapToGo(out reflect.Value, from thread.Handle) error {
	entries, err := s.virtual(from, "entrySet", "()Ljava/util/Set;")
	if err == nil {
		entries, err = s.toArray(entries)
	}
	if err != nil {
		return err
	}
	iface, err := s.require("java/util/Map$Entry")
	if err != nil {
		return err
	}
	getKey, getValue := iface.Method("getKey", "()Ljava/lang/Object;"), iface.Method("getValue", "()Ljava/lang/Object;")
	t, length := out.Type(), s.t.Heap.Length(entries.Ref())
	out.Set(reflect.MakeMapWithSize(t, length))
	key, element := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
	for i := range length {
		scope := s.t.OpenScope()
		entry := s.t.Hold(s.t.Heap.Element(entries.Ref(), i))
		if !s.vm.u.IsInstance(entry.Ref(), iface) {
			return errors.New("the entry set of the map has something that is no entry")
		}
		if err := s.partToGo(key, entry, getKey); err != nil {
			return err
		}
		if key.Kind() == reflect.Interface && !key.IsNil() && !key.Elem().Type().Comparable() {
			return fmt.Errorf("a %T cannot be the key of a map", key.Interface())
		}
		if err := s.partToGo(element, entry, getValue); err != nil {
			return err
		}
		out.SetMapIndex(key, element)
		s.t.CloseScope(scope)
	}
	return nil
}

func (s *seat) partToGo(out reflect.Value, entry thread.Handle, getter *class.Method) error {
	selected, err := s.vm.u.Dispatch(s.vm.u.ClassOf(entry.Ref()), getter)
	if err != nil {
		return err
	}
	part, err := s.run(selected, heap.RefValue(entry.Ref()))
	if err != nil {
		return err
	}
	out.SetZero()
	return s.objectToGo(out, part)
}

// newBuffer shares the memory of data, which Go never moves once it has left the stack.
func (s *seat) newBuffer(data []byte) (thread.Handle, error) {
	if len(data) > math.MaxInt32 {
		return thread.Handle{}, errors.New("a ByteBuffer holds less than 2 GiB")
	}
	if len(data) == 0 {
		data = make([]byte, 1)[:0] // for an address
	}
	c := native.Call{T: s.t, U: s.vm.u}
	buffer, err := s.hold(c.NewDirectBuffer(mmap.AddrOf(unsafe.SliceData(data)), len(data)))
	if err != nil {
		return buffer, err
	}
	return buffer, s.attachTo(buffer, data, cap(data))
}

// bufferToGo copies what remains of a buffer, and leaves its position. It goes piece by piece, since a
// direct buffer may be larger than the heap.
func (s *seat) bufferToGo(out reflect.Value, buffer thread.Handle) error {
	const pieceSize = 64 << 10
	u := s.vm.u
	view, err := s.virtual(buffer, "slice", "()L"+bufferClass+";")
	if err != nil {
		return err
	}
	remaining, err := u.CallVirtual(s.t, view.Ref(), "remaining", "()I")
	if err != nil {
		return err
	}
	size := int(remaining.Int())
	piece, err := s.hold(s.t.NewArray(u.ByteArray.Word, min(size, pieceSize)))
	makeSlice(out, size)
	for start := 0; err == nil && start < size; start += pieceSize {
		n := min(size-start, pieceSize)
		if _, err = u.CallVirtual(s.t, view.Ref(), "get", "([BII)L"+bufferClass+";", piece, 0, n); err == nil {
			err = s.elementsToGo(out, start, piece, n)
		}
	}
	return err
}
