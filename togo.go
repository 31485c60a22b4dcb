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
	case kind != classfile.Void && holds(t, kind):
	case !receives(t, kind):
		return errReceiver(kind, t)
	case kind == classfile.Void || t == reflect.TypeFor[Void]():
		return nil
	case isAny(t):
		out.Set(reflect.ValueOf(natural(kind, v)))
		return nil
	case isNullable(t):
		out.Set(reflect.New(t.Elem()))
		out = out.Elem()
	}
	return numberToGo(out, kind, v)
}

// naturalTypeOf returns the type in which an object that is no box goes into an interface.
func (s *seat) naturalTypeOf(c *class.Class) reflect.Type {
	switch {
	case c == s.vm.u.String:
		return reflect.TypeFor[string]()
	case c == s.vm.u.ByteArray:
		return reflect.TypeFor[[]byte]()
	case c.IsArray() && c.Component.IsPrimitive():
		return reflect.SliceOf(reflect.TypeOf(natural(c.Component.Kind, 0)))
	}
	return reflect.TypeFor[*Object]()
}

func (s *seat) objectToGo(out reflect.Value, o thread.Handle) error {
	switch kind := out.Kind(); {
	case kind == reflect.Struct && out.Type() == reflect.TypeFor[Void]():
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
	err := s.instanceToGo(out, o)
	s.depth--
	return err
}

func (s *seat) instanceToGo(out reflect.Value, o thread.Handle) error {
	u, t := s.vm.u, out.Type()
	c := u.ClassOf(o.Ref())
	switch boxed := s.vm.boxes.unboxed(c); {
	case t == reflect.TypeFor[*Object]():
		object, err := s.export(o.Ref())
		out.Set(reflect.ValueOf(object))
		return err
	case t == reflect.TypeFor[*Class]() && c == u.Class:
		exported, err := s.exportClass(u.Reflected(o.Ref()))
		out.Set(reflect.ValueOf(exported))
		return err
	case boxed != classfile.Reference:
		return s.toGo(out, boxed, u.Get(o.Ref(), s.vm.boxes.of(boxed).value))
	case isAny(t):
		v := reflect.New(s.naturalTypeOf(c)).Elem()
		err := s.objectToGo(v, o)
		out.Set(v)
		return err
	case isNullable(t):
		out.Set(reflect.New(t.Elem()))
		return s.objectToGo(out.Elem(), o)
	case t.Kind() == reflect.String && c == u.String:
		out.SetString(u.GoString(o.Ref()))
		return nil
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
