// Package heap defines what a Java object looks like in memory, and gives typed access to it.
// Where objects go, and when they move, is the collector's business.
package heap

import (
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/mmap"
)

// A Ref is a reference: an object's offset from the base, in words of 8 bytes.
// Objects move, so a Ref in a Go variable is good only until the next safepoint:
// any allocation, call into Java, or wait. A thread.Handle or a Root outlives one.
type Ref uint32

// Null is the null reference.
const Null Ref = 0

// An Offset is the position of a field or an element within its object, in bytes.
type Offset uintptr

// The layout of every object, and of arrays.
const (
	WordShift = 3
	WordSize  = 1 << WordShift

	ClassOffset    = 0
	MarkOffset     = 4
	HeaderSize     = 8
	LengthOffset   = 8
	ElementsOffset = 16 // the JDK's byte-array views need elements aligned to 8

	// MaxLength is the length of the longest array, as on HotSpot.
	MaxLength = 1<<31 - 3
)

// The bits of the mark, the second half of the header.
const (
	MarkLocked    = 1 << 0
	MarkContended = 1 << 1 // a thread sleeps until the lock is released
	MarkAgeShift  = 2
	MarkAgeMask   = 15 << MarkAgeShift
	MarkHashShift = 6 // the rest is the identity hash, or zero before there is one
)

// A java.lang.Class starts with fields that only the VM sees. Its class's static fields
// follow its declared fields, references first.
const (
	MirrorClassOffset      = 8  // the ClassWord of the class that it stands for
	MirrorWordsOffset      = 12 // its size, static fields included
	MirrorStaticRefsOffset = 16 // how many static fields are references
	MirrorHeaderSize       = 20
)

// A java.lang.invoke.MemberName starts with two such fields as well.
const (
	MemberNameTargetOffset = 8  // the MethodWord of a method
	MemberNameFieldOffset  = 12 // the Offset of a field
	MemberNameHeaderSize   = 16
)

// A Heap gives access to the objects of one VM.
type Heap struct {
	meta.Base
	roots roots
}

// New returns the heap whose objects live in space.
func New(space *meta.Space) *Heap {
	return &Heap{Base: space.Base, roots: roots{next: meta.RootsStart}}
}

// Address returns the current address of the byte at offset in o.
func (h *Heap) Address(o Ref, offset Offset) mmap.Addr {
	return mmap.Addr(h.Base) + mmap.Addr(o)<<WordShift + mmap.Addr(offset)
}

// Primitive is the set of Go types that hold Java's primitive values.
type Primitive interface {
	~bool | ~int8 | ~uint8 | ~int16 | ~uint16 | ~int32 | ~uint32 | ~int64 | ~uint64 | ~float32 | ~float64
}

// Field returns the primitive field at offset in o, until the next safepoint.
func Field[T Primitive](h *Heap, o Ref, offset Offset) *T { return mmap.At[T](h.Address(o, offset)) }

// Elements returns the elements of an array, until the next safepoint.
// Whoever stores references through it must call MarkCards.
func Elements[T Primitive](h *Heap, array Ref) []T {
	return mmap.Slice[T](h.Address(array, ElementsOffset), h.Length(array))
}

// ClassWord returns the class of o.
func (h *Heap) ClassWord(o Ref) meta.ClassWord { return *Field[meta.ClassWord](h, o, ClassOffset) }

// ClassOf returns the record of the class of o.
func (h *Heap) ClassOf(o Ref) *meta.Class { return h.Class(h.ClassWord(o)) }

// Mark returns the mark of o.
func (h *Heap) Mark(o Ref) *atomic.Uint32 { return mmap.At[atomic.Uint32](h.Address(o, MarkOffset)) }

// Length returns the length of an array.
func (h *Heap) Length(array Ref) int { return int(*Field[int32](h, array, LengthOffset)) }

// Ref reads the reference field at offset in o.
func (h *Heap) Ref(o Ref, offset Offset) Ref { return *Field[Ref](h, o, offset) }

// SetRef writes the reference field at offset in o.
func (h *Heap) SetRef(o Ref, offset Offset, value Ref) { h.StoreRef(h.Address(o, offset), value) }

// Element reads an element of an array of references.
func (h *Heap) Element(array Ref, index int) Ref { return Elements[Ref](h, array)[index] }

// SetElement writes an element of an array of references, without a type check.
func (h *Heap) SetElement(array Ref, index int, value Ref) {
	h.StoreRef(mmap.AddrOf(&Elements[Ref](h, array)[index]), value)
}

// ArrayWords returns the size of an array whose elements take 1<<shift bytes each.
func ArrayWords(length int, shift uint8) int {
	return (ElementsOffset + length<<shift + WordSize - 1) >> WordShift
}

// Words returns the size of o, whose class is c.
func (h *Heap) Words(o Ref, c *meta.Class) int {
	switch {
	case c.Shape.IsArray():
		return ArrayWords(h.Length(o), c.ElementShift)
	case c.Shape == meta.Mirror:
		return int(*Field[uint32](h, o, MirrorWordsOffset))
	}
	return int(c.Words)
}

// StaticRefs returns the static reference fields in a mirror. c is the record of java.lang.Class.
func (h *Heap) StaticRefs(mirror Ref, c *meta.Class) []Ref {
	count := *Field[uint32](h, mirror, MirrorStaticRefsOffset)
	return mmap.Slice[Ref](h.Address(mirror, Offset(c.Words)<<WordShift), int(count))
}
