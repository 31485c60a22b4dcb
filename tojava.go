// Converting Go values to Java's, and what each conversion costs when an overload is chosen.

package lungo

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"reflect"
	"unsafe"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/mmap"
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

// A cost says how unlike each other two types are. Widening a number costs 1 for each step.
type cost int

const (
	exact      cost = 0
	boxing     cost = 10 // and whatever else makes an object of another sort
	narrowing  cost = 20
	spreading  cost = 1000
	impossible cost = 1 << 20
)

const (
	listClass   = "java/util/ArrayList"
	mapClass    = "java/util/LinkedHashMap"
	bufferClass = "java/nio/ByteBuffer"

	// maxDepth is how deeply collections may nest, so that one that contains itself is an error.
	maxDepth = 64
)

var errTooDeep = errors.New("it nests too deeply, or contains itself")

// takes reports whether a class of the boot loader is a subtype of want.
func (s *seat) takes(want *class.Class, name string) bool {
	c, err := s.require(name)
	return err == nil && c.IsSubtypeOf(want)
}

// takesArrays reports whether want is one of the three supertypes of all arrays.
func (s *seat) takesArrays(want *class.Class) bool {
	return !want.IsArray() && s.vm.u.ByteArray.IsSubtypeOf(want)
}

// unboxed returns the primitive type that c is or wraps, or else Reference.
func (s *seat) unboxed(c *class.Class) classfile.Kind {
	if c.Kind == classfile.Reference && c.Loader == s.vm.u.Boot {
		if f := c.Field("value"); f != nil && f.Kind != classfile.Reference && c.Name == class.BoxName(f.Kind) {
			return f.Kind
		}
	}
	return c.Kind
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
		abstract := abstractMethods(want)
		return costIf(len(abstract) == 1 && newCallback(o.t).fits(abstract[0], false) == nil, exact)
	}
	return impossible
}

func (s *seat) costOfNumber(kind classfile.Kind, want *class.Class) cost {
	switch to := s.unboxed(want); {
	case want.IsPrimitive():
		return costOfPrimitive(kind, to)
	case to != classfile.Reference:
		return boxing + costOfPrimitive(kind, to)
	}
	return costIf(s.takes(want, class.BoxName(kind)), boxing)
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

// A value is a Java value that a safepoint leaves valid.
type value struct {
	bits   heap.Value
	object thread.Handle
}

func (v value) get() heap.Value { return v.bits | heap.RefValue(v.object.Ref()) }

func (s *seat) toJava(o operand, want *class.Class) (v value, err error) {
	if s.costOf(o, want) >= impossible {
		return v, s.errMismatch(o, want)
	}
	if want.IsPrimitive() {
		v.bits, err = numberToJava(o.v, want.Kind)
		return v, err
	}
	if s.depth++; s.depth > maxDepth {
		err = errTooDeep
	} else {
		v.object, err = s.objectToJava(o, want)
	}
	s.depth--
	return v, err
}

func (s *seat) errMismatch(o operand, want *class.Class) error {
	have := o.String()
	if target := o.target(); target != nil {
		if ref, _ := s.refOf(target.object()); ref != heap.Null {
			have = s.vm.u.ClassOf(ref).String()
		}
	}
	return fmt.Errorf("cannot convert %s to %s", have, classfile.JavaName(want.Descriptor()))
}

func (s *seat) objectToJava(o operand, want *class.Class) (thread.Handle, error) {
	u := s.vm.u
	switch kind := o.v.Kind(); {
	case o.t == nil, kind == reflect.Func && o.v.IsNil():
		return thread.Handle{}, nil
	case isTarget(o.t):
		return s.hold(s.refOf(o.target().object()))
	case kind == reflect.String:
		return s.hold(u.NewString(s.t, o.v.String()))
	case kind == reflect.Func:
		return s.implement(want, o.v)
	case kind == reflect.Map:
		return s.newMap(o.v)
	case kind == reflect.Slice:
		return s.sliceToJava(o.v, want)
	}
	kind := s.unboxed(want)
	if kind == classfile.Reference {
		kind = o.primitive()
	}
	bits, err := numberToJava(o.v, kind)
	if err != nil {
		return thread.Handle{}, err
	}
	box := class.BoxName(kind)
	boxed, err := u.CallStatic(s.t, box, "valueOf", "("+string(rune(kind))+")L"+box+";", bits)
	return s.hold(boxed.Ref(), err)
}

func (s *seat) sliceToJava(slice reflect.Value, want *class.Class) (thread.Handle, error) {
	u, element := s.vm.u, slice.Type().Elem()
	component, kind := u.Object, primitiveOf(element)
	switch {
	case want.IsArray():
		component = want.Component
	case !s.takesArrays(want) && s.takes(want, listClass):
		return s.newList(slice)
	case !s.takesArrays(want):
		return s.newBuffer(slice.Bytes())
	case kind != classfile.Reference:
		component = u.Primitive(kind)
	case element.Kind() == reflect.String:
		component = u.String
	}
	var array thread.Handle
	var err error
	if !hasLayoutOf(element, component.Kind) {
		array, err = s.newArray(component, slice.Len(), func(i int) operand { return operandOf(slice.Index(i)) })
	} else if array, err = s.hold(u.NewArray(s.t, component, slice.Len())); err == nil {
		copy(s.bytesOfArray(array.Ref()), bytesOfSlice(slice))
	}
	if err == nil && component.IsPrimitive() && kind != classfile.Reference && s.depth == 1 {
		s.outputs = append(s.outputs, output{slice, array})
	}
	return array, err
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
		case err == errTooDeep:
			return array, err
		case err != nil:
			return array, about(err, "element %d", i)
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

func (s *seat) newMap(from reflect.Value) (thread.Handle, error) {
	u := s.vm.u
	to, err := s.hold(u.Construct(s.t, mapClass, "()V"))
	for entries := from.MapRange(); err == nil && entries.Next(); {
		scope := s.t.OpenScope()
		var key, element value
		if key, err = s.toJava(operandOf(entries.Key()), u.Object); err == nil {
			element, err = s.toJava(operandOf(entries.Value()), u.Object)
		}
		if err == nil {
			_, err = s.virtual(to, "put", "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;", key.object, element.object)
		}
		s.t.CloseScope(scope)
	}
	return to, err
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
		for i := 0; holds(element, kind) && i < o.slice.Len(); i++ {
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
