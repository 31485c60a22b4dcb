// java.lang.reflect.Array.

package reflect

import (
	"slices"
	"strings"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/throw"
)

func arrayNatives() native.Methods {
	methods := native.Methods{
		"newArray(Ljava/lang/Class;I)Ljava/lang/Object;":       allocateArray,
		"multiNewArray(Ljava/lang/Class;[I)Ljava/lang/Object;": allocateMultiArray,
		"getLength(Ljava/lang/Object;)I":                       arrayLength,
		"get(Ljava/lang/Object;I)Ljava/lang/Object;":           getElement,
		"set(Ljava/lang/Object;ILjava/lang/Object;)V":          setElement,
	}
	for _, kind := range []classfile.Kind(class.PrimitiveKinds) {
		name, descriptor := strings.ToUpper(kind.String()[:1])+kind.String()[1:], string(rune(kind))
		methods["get"+name+"(Ljava/lang/Object;I)"+descriptor] = func(c *native.Call) error { return getPrimitive(c, kind) }
		methods["set"+name+"(Ljava/lang/Object;I"+descriptor+")V"] = func(c *native.Call) error { return setPrimitive(c, kind) }
	}
	return methods
}

func allocateArray(c *native.Call) error {
	component := c.Class(0)
	if component == nil {
		return throw.NullPointer()
	}
	if err := checkLengths(c.Int(1)); err != nil {
		return err
	}
	return c.ReturnNew(c.U.NewArray(c.T, component, int(c.Int(1))))
}

// checkLengths comes before the check of the component type.
func checkLengths(lengths ...int32) error {
	if i := slices.IndexFunc(lengths, func(n int32) bool { return n < 0 }); i >= 0 {
		return throw.Newf(throw.NegativeArraySizeException, "%d", lengths[i])
	}
	return nil
}

func allocateMultiArray(c *native.Call) (err error) {
	if err := c.NonNull(0, 1); err != nil {
		return err
	}
	dimensions := c.Heap.Length(c.Ref(1))
	if dimensions == 0 || dimensions > class.MaxDimensions {
		return illegalArgument("")
	}
	if err := checkLengths(heap.Elements[int32](c.Heap, c.Ref(1))...); err != nil {
		return err
	}
	k, lengths := c.Class(0), make([]int, dimensions)
	for i := range lengths {
		lengths[i] = int(heap.Elements[int32](c.Heap, c.Ref(1))[i])
		if k, err = c.U.ArrayOf(c.T, k); err != nil {
			return err
		}
	}
	return c.ReturnNew(c.U.NewMultiArray(c.T, k, lengths))
}

// componentType returns the type of the elements of the first argument.
func componentType(c *native.Call) (*class.Class, error) {
	if c.Ref(0) == heap.Null {
		return nil, throw.NullPointer()
	}
	if k := c.U.ClassOf(c.Ref(0)); k.IsArray() {
		return k.Component, nil
	}
	return nil, illegalArgument("Argument is not an array")
}

func arrayLength(c *native.Call) error {
	if _, err := componentType(c); err != nil {
		return err
	}
	return c.ReturnInt(int32(c.Heap.Length(c.Ref(0))))
}

// element returns the place of the element that the first two arguments name, in an array of component.
func element(c *native.Call, component *class.Class) (heap.Offset, error) {
	index := int(c.Int(1))
	if uint(index) >= uint(c.Heap.Length(c.Ref(0))) {
		return 0, throw.New(throw.ArrayIndexOutOfBoundsException, "")
	}
	return heap.Offset(heap.ElementsOffset + index<<component.Kind.Shift()), nil
}

// primitiveElement returns the kind and the place of the element that the first two arguments name.
func primitiveElement(c *native.Call) (classfile.Kind, heap.Offset, error) {
	component, err := componentType(c)
	if err != nil {
		return 0, 0, err
	}
	if !component.IsPrimitive() {
		return 0, 0, illegalArgument("Argument is not an array of primitive type")
	}
	offset, err := element(c, component)
	return component.Kind, offset, err
}

func getElement(c *native.Call) error {
	component, err := componentType(c)
	if err != nil {
		return err
	}
	offset, err := element(c, component)
	if err != nil {
		return err
	}
	return c.ReturnNew(c.U.Box(c.T, component.Kind, c.Heap.Load(c.Ref(0), offset, component.Kind)))
}

func getPrimitive(c *native.Call, kind classfile.Kind) error {
	held, offset, err := primitiveElement(c)
	if err != nil {
		return err
	}
	v, err := widen(c.Heap.Load(c.Ref(0), offset, held), held, kind)
	if err != nil {
		return err
	}
	return c.Return(v)
}

func setElement(c *native.Call) error {
	component, err := componentType(c)
	if err != nil {
		return err
	}
	if component.IsPrimitive() && c.Ref(2) == heap.Null {
		return illegalArgument("") // whatever the index
	}
	offset, err := element(c, component)
	if err != nil {
		return err
	}
	v, err := convert(c.U, c.Ref(2), component, "array element type mismatch")
	if err == nil {
		c.Heap.Store(c.Ref(0), offset, component.Kind, v)
	}
	return err
}

func setPrimitive(c *native.Call, kind classfile.Kind) error {
	held, offset, err := primitiveElement(c)
	if err != nil {
		return err
	}
	v, err := widen(c.Arg(2), kind, held)
	if err == nil {
		c.Heap.Store(c.Ref(0), offset, held, v)
	}
	return err
}
