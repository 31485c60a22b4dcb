// Object and String. The natives of monitors are in package threads.

package lang

import (
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/throw"
	"github.com/lungo-vm/lungo/mmap"
)

func objectMethods() native.Methods {
	return native.Methods{
		"<init>()V":   func(c *native.Call) error { return registerFinalizer(c, c.This()) },
		"hashCode()I": identityHashCode, "clone()Ljava/lang/Object;": clone,
	}
}

// registerFinalizer makes o finalizable, if its class has a finalizer. That waits for the constructor
// of Object (JLS 12.6.1), so a check that fails ahead of super() keeps the object from any subclass.
func registerFinalizer(c *native.Call, o heap.Ref) (err error) {
	if c.Heap.ClassOf(o).HasFinalizer {
		_, err = c.U.CallStatic(c.T, finalizerClass, "register", "(Ljava/lang/Object;)V", o)
	}
	return err
}

func stringMethods() native.Methods {
	return native.Methods{
		"intern()Ljava/lang/String;": func(c *native.Call) error { return c.ReturnNew(c.U.InternString(c.This())) },
	}
}

// utf16Methods has what a routine that makes strings leaves to Go when the thread's buffer is full.
func utf16Methods() native.Methods {
	return native.Methods{"toBytes([CII)[B": func(c *native.Call) error {
		from, count := int(c.Int(1)), int(c.Int(2))
		if count < 0 || count > heap.MaxLength/4 { // the library has its own messages for these
			if _, err := c.U.CallStatic(c.T, c.Method.Class.Name, "newBytesFor", "(I)[B", c.Int(2)); err != nil {
				return err
			}
		}
		made, err := c.T.NewArrayToFill(c.U.ByteArray.Word, 2*count)
		if err != nil || count == 0 {
			return c.ReturnNew(made, err)
		}
		if length := c.Heap.Length(c.Ref(0)); from < 0 || from+count > length {
			return throw.Newf(throw.ArrayIndexOutOfBoundsException, "Range [%d, %d) out of bounds for length %d", from, from+count, length)
		}
		held := c.T.Hold(made)
		for start, length := range c.InPieces(count, false) {
			move(span{held.Ref(), start}.address(c.Heap, 1), span{c.Ref(0), from + start}.address(c.Heap, 1), 2*length)
		}
		return c.ReturnRef(held.Ref())
	}}
}

func identityHashCode(c *native.Call) error {
	if c.Ref(0) == heap.Null {
		return c.ReturnInt(0)
	}
	return c.ReturnInt(c.T.IdentityHash(c.Ref(0)))
}

func clone(c *native.Call) (err error) {
	h, record := c.Heap, c.Heap.ClassOf(c.This())
	words := h.Words(c.This(), record)
	var twin heap.Ref
	if record.Shape == meta.PrimitiveArray {
		twin, err = c.T.NewArrayToFill(h.ClassWord(c.This()), h.Length(c.This()))
	} else if record.Shape.IsArray() {
		twin, err = c.T.NewObject(h.ClassWord(c.This()), words)
	} else if class := c.U.ClassOf(c.This()); class.IsSubtypeOf(c.U.Cloneable) && record.Shape != meta.Reference {
		twin, err = c.U.NewInstance(c.T, class)
	} else {
		err = throw.New(throw.CloneNotSupportedException, class.String())
	}
	if err != nil {
		return err
	}
	held := c.T.Hold(twin)
	for start, count := range c.InPieces(words-heap.HeaderSize/heap.WordSize, false) { // an array's length is in the first
		offset, size := heap.Offset(heap.HeaderSize+start*heap.WordSize), count*heap.WordSize
		to := h.Address(held.Ref(), offset)
		if move(to, h.Address(c.This(), offset), size); record.Shape != meta.PrimitiveArray {
			h.MarkCards(to, uintptr(size))
		}
	}
	if err := registerFinalizer(c, held.Ref()); err != nil {
		return err
	}
	return c.ReturnRef(held.Ref())
}

func move(to, from mmap.Addr, size int) {
	copy(mmap.Slice[byte](to, size), mmap.Slice[byte](from, size))
}
