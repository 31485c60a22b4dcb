// Objects as the collector sees them: a size, the fields in the class's map, and one run of further references.

package gc

import (
	"iter"
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/mmap"
)

const (
	refSize = 4
	maxAge  = heap.MarkAgeMask >> heap.MarkAgeShift
)

// A header is the first word of an object: the class word in its low half, and the mark in its high half.
// Once a young collection has copied the object, it says instead where the copy is.
type header uint64

const (
	forwarded header = 1 // class words are aligned, so none has this bit
	ageShift         = 32 + heap.MarkAgeShift
	oneYear   header = 1 << ageShift
)

func forwardingTo(o heap.Ref) header { return header(o)<<32 | forwarded }

func (h header) isForwarded() bool     { return h&forwarded != 0 }
func (h header) forwardee() heap.Ref   { return heap.Ref(h >> 32) }
func (h header) class() meta.ClassWord { return meta.ClassWord(h) }
func (h header) age() int              { return int(h >> ageShift & maxAge) }

// replace changes the header, unless another worker has.
func (h *header) replace(old, new header) bool {
	return atomic.CompareAndSwapUint64((*uint64)(h), uint64(old), uint64(new))
}

func headerOf(h *heap.Heap, o heap.Ref) *header { return mmap.At[header](h.Address(o, 0)) }

// address is heap.Address for a loop that keeps the base in a register.
func address(base meta.Base, o heap.Ref) mmap.Addr {
	return mmap.Addr(base) + mmap.Addr(o)<<heap.WordShift
}

// slot returns the reference field at offset in the object at the address object.
func slot(object mmap.Addr, offset uint32) *heap.Ref {
	return mmap.At[heap.Ref](object + mmap.Addr(offset))
}

// measure returns the size of o, and the references in it that its class's map leaves out:
// the elements of an array, the static fields in a mirror, or the referent of a Reference.
// Loops that must be fast call it only for shapes other than meta.Instance.
func (r *references) measure(o heap.Ref, class *meta.Class) (words int, run []heap.Ref) {
	switch h := r.heap; class.Shape {
	case meta.ReferenceArray:
		run = heap.Elements[heap.Ref](h, o)
	case meta.Mirror:
		run = h.StaticRefs(o, class)
	case meta.Reference:
		run = mmap.Slice[heap.Ref](h.Address(o, r.Referent), 1)
	}
	return r.heap.Words(o, class), run
}

// fields yields all the references in o, for code that need not be fast.
func (r *references) fields(o heap.Ref, class *meta.Class) iter.Seq[*heap.Ref] {
	return func(yield func(*heap.Ref) bool) {
		for _, offset := range r.heap.RefMap(class) {
			if !yield(slot(r.heap.Address(o, 0), offset)) {
				return
			}
		}
		_, run := r.measure(o, class)
		for i := range run {
			if !yield(&run[i]) {
				return
			}
		}
	}
}
