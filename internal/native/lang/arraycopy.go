// System.arraycopy, with HotSpot's order of checks and its messages.

package lang

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/throw"
	"github.com/lungo-vm/lungo/mmap"
)

// A span is one side of a copy.
type span struct {
	array heap.Ref
	start int
}

func (s span) address(h *heap.Heap, shift uint8) mmap.Addr {
	return h.Address(s.array, heap.ElementsOffset+heap.Offset(s.start)<<shift)
}

func arraycopy(c *native.Call) error {
	h := c.Heap
	from, to, length := span{c.Ref(0), int(c.Int(1))}, span{c.Ref(2), int(c.Int(3))}, int(c.Int(4))
	if from.array == heap.Null || to.array == heap.Null {
		return throw.NullPointer()
	}
	source, destination := h.ClassOf(from.array), h.ClassOf(to.array)
	references := source.Shape == meta.ReferenceArray && destination.Shape == meta.ReferenceArray
	if !references && (source != destination || source.Shape != meta.PrimitiveArray) {
		return errMismatch(c.U.ClassOf(from.array), c.U.ClassOf(to.array))
	}
	if from.start|to.start|length < 0 || from.start+length > h.Length(from.array) || to.start+length > h.Length(to.array) {
		return errBounds(c.U, from, to, length)
	}

	shift := source.ElementShift
	for start, count := range c.InPieces(length, from.array == to.array && from.start < to.start) {
		from, to := span{c.Ref(0), from.start + start}, span{c.Ref(2), to.start + start}
		var err error
		if source != destination {
			count, err = storable(c.U, from, c.U.ClassOf(to.array).Component, count)
		}
		if move(to.address(h, shift), from.address(h, shift), count<<shift); references {
			h.MarkCards(to.address(h, shift), uintptr(count)<<shift)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// storable returns how many of length elements, from the first on, may be stored in an array of bound.
// If that is not all of them, it also returns the exception.
func storable(u *class.Universe, from span, bound *class.Class, length int) (int, error) {
	component := u.ClassOf(from.array).Component
	if component.IsSubtypeOf(bound) {
		return length, nil
	}
	accepted := bound.Word
	for i, element := range heap.Elements[heap.Ref](u.Heap, from.array)[from.start:][:length] {
		switch {
		case element == heap.Null || u.Heap.ClassWord(element) == accepted:
		case u.IsInstance(element, bound):
			accepted = u.Heap.ClassWord(element)
		case bound.IsSubtypeOf(component):
			return i, throw.Newf(throw.ArrayStoreException,
				"arraycopy: element type mismatch: can not cast one of the elements of %s[] to the type of the destination array, %s", component, bound)
		default:
			return i, errTypes(component.String(), bound.String())
		}
	}
	return length, nil
}

func errMismatch(source, destination *class.Class) error {
	switch {
	case !source.IsArray():
		return throw.Newf(throw.ArrayStoreException, "arraycopy: source type %s is not an array", source)
	case !destination.IsArray():
		return throw.Newf(throw.ArrayStoreException, "arraycopy: destination type %s is not an array", destination)
	}
	return errTypes(elementName(source), elementName(destination))
}

func errTypes(source, destination string) error {
	return throw.Newf(throw.ArrayStoreException, "arraycopy: type mismatch: can not copy %s[] into %s[]", source, destination)
}

func elementName(array *class.Class) string {
	if array.Component.IsPrimitive() {
		return array.Component.Name
	}
	return "object array"
}

func errBounds(u *class.Universe, from, to span, length int) error {
	outside := func(what string, s span, index int) error {
		return throw.Newf(throw.ArrayIndexOutOfBoundsException, "arraycopy: %s index %d out of bounds for %s[%d]",
			what, index, elementName(u.ClassOf(s.array)), u.Heap.Length(s.array))
	}
	switch {
	case from.start < 0:
		return outside("source", from, from.start)
	case to.start < 0:
		return outside("destination", to, to.start)
	case length < 0:
		return throw.Newf(throw.ArrayIndexOutOfBoundsException, "arraycopy: length %d is negative", length)
	case from.start+length > u.Heap.Length(from.array):
		return outside("last source", from, from.start+length)
	}
	return outside("last destination", to, to.start+length)
}
