// Converting Java values to Go's.

package lungo

import (
	"fmt"
	"reflect"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/thread"
)

func isAny(t reflect.Type) bool { return t.Kind() == reflect.Interface && t.NumMethod() == 0 }

// receives reports whether t may be able to take a Java value of the given kind.
func receives(t reflect.Type, kind classfile.Kind) bool {
	switch {
	case t == reflect.TypeFor[Void]() || isAny(t):
		return true
	case kind == classfile.Void:
		return false
	case kind != classfile.Reference:
		return holds(t, kind) || isNullable(t) && holds(t.Elem(), kind)
	}
	return isTarget(t) || isNullable(t) || primitiveOf(t) != classfile.Reference ||
		t.Kind() == reflect.String || t.Kind() == reflect.Slice || t.Kind() == reflect.Map
}

func errReceiver(have any, t reflect.Type) error {
	return fmt.Errorf("cannot convert %v to %v", have, t)
}

// toGo sets out, which is zero.
func (s *seat) toGo(out reflect.Value, kind classfile.Kind, v heap.Value) error {
	switch t := out.Type(); {
	case kind == classfile.Reference:
		return s.objectToGo(out, s.t.Hold(v.Ref()))
	case !receives(t, kind):
		return errReceiver(kind, t)
	case kind == classfile.Void || t == reflect.TypeFor[Void]():
		return nil
	case isAny(t):
		return through(out, naturalType(kind), func(out reflect.Value) error { return numberToGo(out, kind, v) })
	case isNullable(t):
		out.Set(reflect.New(t.Elem()))
		out = out.Elem()
	}
	return numberToGo(out, kind, v)
}

// through sets an interface to a value of type t.
func through(out reflect.Value, t reflect.Type, set func(reflect.Value) error) error {
	v := reflect.New(t).Elem()
	err := set(v)
	out.Set(v)
	return err
}

// naturalTypeOf returns the type in which an object goes into an interface.
func (s *seat) naturalTypeOf(c *class.Class) reflect.Type {
	switch kind := s.unboxed(c); {
	case kind != classfile.Reference:
		return naturalType(kind)
	case c == s.vm.u.String:
		return reflect.TypeFor[string]()
	case c == s.vm.u.ByteArray:
		return reflect.TypeFor[[]byte]()
	case c.IsArray() && c.Component.IsPrimitive():
		return reflect.SliceOf(naturalType(c.Component.Kind))
	}
	return reflect.TypeFor[*Object]()
}

func (s *seat) objectToGo(out reflect.Value, o thread.Handle) error {
	u, t := s.vm.u, out.Type()
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[Void]():
		return nil
	case o.Ref() != heap.Null:
	case kind == reflect.Pointer || kind == reflect.Interface || kind == reflect.Slice || kind == reflect.Map:
		return nil
	default:
		return ErrNull
	}
	if s.depth == maxDepth {
		return errTooDeep
	}
	s.depth++
	defer func() { s.depth-- }()
	switch c := u.ClassOf(o.Ref()); {
	case t == reflect.TypeFor[*Object]():
		object, err := s.export(o.Ref())
		out.Set(reflect.ValueOf(object))
		return err
	case t == reflect.TypeFor[*Class]() && c == u.Class:
		exported, err := s.exportClass(u.Reflected(o.Ref()))
		out.Set(reflect.ValueOf(exported))
		return err
	case isAny(t):
		return through(out, s.naturalTypeOf(c), func(out reflect.Value) error { return s.objectToGo(out, o) })
	case isNullable(t):
		out.Set(reflect.New(t.Elem()))
		return s.objectToGo(out.Elem(), o)
	case t.Kind() == reflect.String && c == u.String:
		out.SetString(u.GoString(o.Ref()))
		return nil
	case s.unboxed(c) != classfile.Reference:
		kind, v := u.Unbox(o.Ref())
		return s.toGo(out, kind, v)
	case t.Kind() == reflect.Slice && c.IsArray():
		return s.arrayToGo(out, o)
	case t.Kind() == reflect.Slice && s.isInstance(o, "java/util/Collection"):
		array, err := s.toArray(o)
		if err != nil {
			return err
		}
		return s.arrayToGo(out, array)
	case t.Kind() == reflect.Slice && s.isInstance(o, bufferClass):
		return s.bufferToGo(out, o)
	case t.Kind() == reflect.Map && s.isInstance(o, "java/util/Map"):
		return s.mapToGo(out, o)
	default:
		return errReceiver(classfile.JavaName(c.Descriptor()), t)
	}
}

func (s *seat) isInstance(o thread.Handle, name string) bool {
	c := s.vm.u.Boot.Loaded(name)
	return c != nil && s.vm.u.IsInstance(o.Ref(), c)
}

func (s *seat) toArray(collection thread.Handle) (thread.Handle, error) {
	array, err := s.virtual(collection, "toArray", "()[Ljava/lang/Object;")
	if err == nil && array.Ref() == heap.Null {
		err = ErrNull
	}
	return array, err
}

func (s *seat) arrayToGo(out reflect.Value, array thread.Handle) error {
	length, kind := s.t.Heap.Length(array.Ref()), s.vm.u.ClassOf(array.Ref()).Component.Kind
	if out.Set(reflect.MakeSlice(out.Type(), length, length)); hasLayoutOf(out.Type().Elem(), kind) {
		copy(bytesOfSlice(out), s.bytesOfArray(array.Ref()))
		return nil
	}
	for i := range length {
		scope := s.t.OpenScope()
		if err := s.toGo(out.Index(i), kind, heap.LoadAt(s.elementAt(array.Ref(), i, kind), kind)); err == errTooDeep {
			return err
		} else if err != nil {
			return about(err, "element %d", i)
		}
		s.t.CloseScope(scope)
		s.t.Poll()
	}
	return nil
}

// bufferToGo copies what remains of a buffer, and leaves its position.
func (s *seat) bufferToGo(out reflect.Value, buffer thread.Handle) error {
	u := s.vm.u
	view, err := s.virtual(buffer, "slice", "()L"+bufferClass+";")
	if err != nil {
		return err
	}
	size, err := u.CallVirtual(s.t, view.Ref(), "remaining", "()I")
	if err != nil {
		return err
	}
	array, err := s.hold(s.t.NewArray(u.ByteArray.Word, int(size.Int())))
	if err != nil {
		return err
	}
	if _, err := s.virtual(view, "get", "([B)L"+bufferClass+";", array); err != nil {
		return err
	}
	return s.arrayToGo(out, array)
}

func (s *seat) mapToGo(out reflect.Value, from thread.Handle) error {
	entries, err := s.virtual(from, "entrySet", "()Ljava/util/Set;")
	if err == nil {
		entries, err = s.toArray(entries)
	}
	if err != nil {
		return err
	}
	t := out.Type()
	out.Set(reflect.MakeMap(t))
	for i := range s.t.Heap.Length(entries.Ref()) {
		scope := s.t.OpenScope()
		entry := s.t.Hold(s.t.Heap.Element(entries.Ref(), i))
		key, element := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
		if err := s.partToGo(key, entry, "getKey"); err != nil {
			return err
		}
		if !key.Comparable() {
			return fmt.Errorf("a %T cannot be the key of a map", key.Interface())
		}
		if err := s.partToGo(element, entry, "getValue"); err != nil {
			return err
		}
		out.SetMapIndex(key, element)
		s.t.CloseScope(scope)
	}
	return nil
}

func (s *seat) partToGo(out reflect.Value, entry thread.Handle, getter string) error {
	part, err := s.virtual(entry, getter, "()Ljava/lang/Object;")
	if err != nil {
		return err
	}
	return s.objectToGo(out, part)
}
