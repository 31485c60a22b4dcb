// What a native sees of its call.

package native

import (
	"iter"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
	"github.com/lungo-vm/lungo/mmap"
)

// A Call is a call of a native method. Arguments are numbered from 0, the receiver first if there
// is one, and a long or double counts once. They are read from the frame, which the collector keeps
// up to date: after a safepoint, ask for a reference again. The native's own frame is the innermost.
type Call struct {
	T         *thread.Thread
	U         *class.Universe
	Heap      *heap.Heap
	Stacks    *stack.Walker
	Resources *Resources
	activation
}

type activation struct {
	Method  *class.Method
	binding *binding
	frame   stack.Slots
	result  heap.Value
}

// Arg returns an argument of any type.
func (c *Call) Arg(i int) heap.Value { return *c.frame.At(c.binding.slots[i]) }

// Int returns an int argument, or a narrower one.
func (c *Call) Int(i int) int32 { return c.Arg(i).Int() }

// Long returns a long argument.
func (c *Call) Long(i int) int64 { return c.Arg(i).Long() }

// Double returns a double argument.
func (c *Call) Double(i int) float64 { return c.Arg(i).Double() }

// Bool returns a boolean argument.
func (c *Call) Bool(i int) bool { return c.Arg(i).Bool() }

// Ref returns a reference argument, which may be null.
func (c *Call) Ref(i int) heap.Ref { return c.Arg(i).Ref() }

// This returns the receiver.
func (c *Call) This() heap.Ref { return c.Ref(0) }

// Text returns a String argument in UTF-8, or "" for null.
func (c *Call) Text(i int) string { return c.U.GoString(c.Ref(i)) }

// Class returns the class that a java.lang.Class argument stands for, or nil for null.
func (c *Call) Class(i int) *class.Class {
	if c.Ref(i) == heap.Null {
		return nil
	}
	return c.U.Reflected(c.Ref(i))
}

// NonNull returns a NullPointerException if any of the given arguments is null.
func (c *Call) NonNull(args ...int) error {
	for _, i := range args {
		if c.Ref(i) == heap.Null {
			return throw.NullPointer()
		}
	}
	return nil
}

// Own returns a field that the native's class declares.
func (c *Call) Own(name string) *class.Field { return c.Method.Class.Field(name) }

// Return sets the result, and returns nil. It must come after the last safepoint.
func (c *Call) Return(v heap.Value) error {
	c.result = v
	return nil
}

// ReturnInt is Return for an int.
func (c *Call) ReturnInt(v int32) error { return c.Return(heap.IntValue(v)) }

// ReturnLong is Return for a long.
func (c *Call) ReturnLong(v int64) error { return c.Return(heap.LongValue(v)) }

// ReturnDouble is Return for a double.
func (c *Call) ReturnDouble(v float64) error { return c.Return(heap.DoubleValue(v)) }

// ReturnBool is Return for a boolean.
func (c *Call) ReturnBool(v bool) error { return c.Return(heap.BoolValue(v)) }

// ReturnRef is Return for a reference.
func (c *Call) ReturnRef(o heap.Ref) error { return c.Return(heap.RefValue(o)) }

// ReturnNew is ReturnRef for the outcome of something that may fail, such as an allocation.
func (c *Call) ReturnNew(o heap.Ref, err error) error {
	c.result = heap.RefValue(o)
	return err
}

// ReturnText returns a new String.
func (c *Call) ReturnText(s string) error { return c.ReturnNew(c.U.NewString(c.T, s)) }

// ReturnClass returns the mirror of a class, or null for nil.
func (c *Call) ReturnClass(result *class.Class) error {
	if result == nil {
		return c.ReturnRef(heap.Null)
	}
	return c.ReturnRef(c.U.MirrorOf(result))
}

// NewBytes returns a new byte[] with a copy of data, which must not lie in the Java heap.
func (c *Call) NewBytes(data []byte) (heap.Ref, error) {
	array, err := c.T.NewArray(c.U.ByteArray.Word, len(data))
	if err == nil {
		copy(heap.Elements[byte](c.Heap, array), data)
	}
	return array, err
}

// NewPrimitives returns a new array of the given kind, with a copy of elements.
func NewPrimitives[T bool | int32 | int64](c *Call, kind classfile.Kind, elements []T) (heap.Ref, error) {
	array, err := c.U.NewArray(c.T, c.U.Primitive(kind), len(elements))
	if err == nil {
		copy(heap.Elements[T](c.Heap, array), elements)
	}
	return array, err
}

// NewDirectBuffer returns a ByteBuffer over size bytes at start, which it never frees.
func (c *Call) NewDirectBuffer(start mmap.Addr, size int) (heap.Ref, error) {
	buffer, err := c.U.Load(c.T, c.U.Boot, "java/nio/DirectByteBuffer")
	if err != nil {
		return heap.Null, err
	}
	descriptor := "(JJ)V"
	if buffer.Method("<init>", descriptor) == nil {
		descriptor = "(JI)V"
	}
	return c.U.Construct(c.T, buffer.Name, descriptor, int64(start), size)
}

// NewStrings returns a new String[].
func (c *Call) NewStrings(texts []string) (heap.Ref, error) {
	return c.U.NewArrayOf(c.T, c.U.String, len(texts), func(i int) (heap.Ref, error) { return c.U.NewString(c.T, texts[i]) })
}

// pieceSize is how many elements a native works on between two polls.
const pieceSize = 1 << 20

// InPieces yields the start and the length of each piece of count elements, from the last if backwards is set.
// It polls between two pieces, so that long work holds up no safepoint: objects may move there.
func (c *Call) InPieces(count int, backwards bool) iter.Seq2[int, int] {
	return func(yield func(start, length int) bool) {
		for done := 0; done < count; done += pieceSize {
			if done > 0 {
				c.T.Poll()
			}
			start, length := done, min(pieceSize, count-done)
			if backwards {
				start = count - done - length
			}
			if !yield(start, length) {
				return
			}
		}
	}
}
