// Allocation from Go. The interpreter and native code bump the same buffer inline.

package thread

import (
	"math"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/throw"
)

// An Allocator finds room when a thread's buffer has none.
type Allocator interface {
	// Allocate returns zeroed memory for one object, and may give t a new buffer. It may collect.
	// It need zero only the first cleared words of the object.
	Allocate(t *Thread, words, cleared int) (heap.Ref, error)
}

// NewObject allocates a zeroed object of the given class and size.
func (t *Thread) NewObject(class meta.ClassWord, words int) (heap.Ref, error) {
	return t.allocate(class, words, words)
}

func (t *Thread) allocate(class meta.ClassWord, words, cleared int) (o heap.Ref, err error) {
	if top := t.BufferTop + uint64(words); top <= t.BufferEnd {
		o, t.BufferTop = heap.Ref(t.BufferTop), top
	} else if o, err = t.Group.Allocator.Allocate(t, words, cleared); err != nil {
		return heap.Null, err
	}
	*heap.Field[meta.ClassWord](t.Heap, o, heap.ClassOffset) = class
	return o, nil
}

// NewArray allocates a zeroed array of the given array class.
func (t *Thread) NewArray(class meta.ClassWord, length int) (heap.Ref, error) {
	return t.newArray(class, length, math.MaxInt)
}

// NewArrayToFill is NewArray for an array of primitives whose every element the caller will set before Java code sees it.
func (t *Thread) NewArrayToFill(class meta.ClassWord, length int) (heap.Ref, error) {
	return t.newArray(class, length, heap.ElementsOffset/heap.WordSize)
}

func (t *Thread) newArray(class meta.ClassWord, length, cleared int) (heap.Ref, error) {
	switch {
	case length < 0:
		return heap.Null, throw.Newf(throw.NegativeArraySizeException, "%d", length)
	case length > heap.MaxLength:
		return heap.Null, throw.New(throw.OutOfMemoryError, "Requested array size exceeds VM limit")
	}
	array, err := t.allocate(class, heap.ArrayWords(length, t.Heap.Class(class).ElementShift), cleared)
	if err == nil {
		*heap.Field[int32](t.Heap, array, heap.LengthOffset) = int32(length)
	}
	return array, err
}

// NewOf is NewArray for an array class, and NewObject for any other.
func (t *Thread) NewOf(class meta.ClassWord, length int) (heap.Ref, error) {
	if c := t.Heap.Class(class); !c.Shape.IsArray() {
		return t.NewObject(class, int(c.Words))
	}
	return t.NewArray(class, length)
}
