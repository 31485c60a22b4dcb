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
		if source == destination || c.U.ClassOf(from.array).IsSubtypeOf(c.U.ClassOf(to.array)) {
			move(to.address(h, shift), from.address(h, shift), count<<shift)
		} else {
			err = copyChecked(c.U, to, from, count)
		}
		if references {
			h.MarkCards(to.address(h, shift), uintptr(count)<<shift)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// copyChecked stores the very element that it has checked, since another thread may be changing the source.
func copyChecked(u *class.Universe, to, from span, length int) error {
	component, bound := u.ClassOf(from.array).Component, u.ClassOf(to.array).Component
	accepted, places := bound.Word, heap.Elements[heap.Ref](u.Heap, to.array)[to.start:]
	for i, element := range heap.Elements[heap.Ref](u.Heap, from.array)[from.start:][:length] {
		if element != heap.Null && u.Heap.ClassWord(element) != accepted {
			switch fits, err := u.CheckSubtype(u.ClassOf(element), bound); { // which also tells compiled code
			case err != nil:
				return err
			case !fits && bound.IsSubtypeOf(component):
				return throw.Newf(throw.ArrayStoreException,
					"arraycopy: element type mismatch: can not cast one of the elements of %s[] to the type of the destination array, %s", component, bound)
			case !fits:
				return errTypes(component.String(), bound.String())
			}
			accepted = u.Heap.ClassWord(element)
		}
		places[i] = element
	}
	return nil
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
