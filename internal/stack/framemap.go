// Where optimized code keeps things. It leaves the slots alone, and has its values in registers, and in
// spill slots between its return address and its caller's. Each of its sites has a map of them.

package stack

import (
	"encoding/binary"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/mmap"
)

// Address is the kind of a location that holds the absolute address of an object, rather than a reference.
const Address classfile.Kind = 'P'

// Where says what the number of a Location means.
type Where uint8

// The places of a value.
const (
	InRegister Where = iota // as saved in Context.Registers
	InSpill
	InSlot // of the outermost frame
	IsNumber
	InRoot
	IsVirtual // by its index in FrameMap.Virtuals
)

// A Location is where one value is.
type Location struct {
	Where Where
	Kind  classfile.Kind
	N     int64
}

// An Assignment gives its value to a slot of the outermost frame, or to the field at an offset.
type Assignment struct {
	To int
	Location
}

// A Virtual is an object that the code has not allocated, but that the interpreter must find.
type Virtual struct {
	Class         meta.ClassWord
	Length, Locks int
	Fields        []Assignment
}

// The last fields of a Virtual may be at offsets in its header, and then say where the object may exist already.
const (
	Identity = 0 // the object itself, or null
	BoxCache = 1 // the array of the instances of its class whose one field is LeastCached and up

	LeastCached = -128
)

// A FrameMap describes an optimized frame at one site.
type FrameMap struct {
	Refs     []Assignment // for the collector: every location that holds an object, once
	Slots    []Assignment
	Virtuals []Virtual
}

// AppendTo encodes m. There are many maps, and few are ever read, so they are kept small.
func (m *FrameMap) AppendTo(b []byte) []byte {
	b = appendAssignments(binary.AppendVarint(appendAssignments(b, m.Refs), int64(len(m.Virtuals))), m.Slots)
	for _, v := range m.Virtuals {
		for _, n := range [...]int{int(v.Class), v.Length, v.Locks} {
			b = binary.AppendVarint(b, int64(n))
		}
		b = appendAssignments(b, v.Fields)
	}
	return b
}

func appendAssignments(b []byte, list []Assignment) []byte {
	b = binary.AppendVarint(b, int64(len(list)))
	for _, a := range list {
		b = append(binary.AppendVarint(b, int64(a.To)), byte(a.Where)<<5|byte(a.Kind-'A'))
		b = binary.AppendVarint(b, a.N)
	}
	return b
}

// A mapReader decodes a FrameMap.
type mapReader []byte

func (r *mapReader) number() int64 {
	n, size := binary.Varint(*r)
	*r = (*r)[size:]
	return n
}

func (r *mapReader) assignment() Assignment {
	to := int(r.number())
	tag := (*r)[0]
	*r = (*r)[1:]
	return Assignment{to, Location{Where(tag >> 5), classfile.Kind(tag&31) + 'A', r.number()}}
}

func (r *mapReader) skipAssignments() {
	for range r.number() {
		r.assignment()
	}
}

// An optimizedFrame is one activation of optimized code.
type optimizedFrame struct {
	t      *thread.Thread
	spills mmap.Addr
	slots  Slots
}

func (f optimizedFrame) address(l Location) mmap.Addr {
	switch l.Where {
	case InRegister:
		return mmap.AddrOf(&f.t.Registers[l.N])
	case InSpill:
		return f.spills + mmap.Addr(l.N)*WordSize
	}
	return mmap.Addr(f.slots) + mmap.Addr(l.N)*thread.SlotSize
}

func (f optimizedFrame) visitRefs(r mapReader, visit func(*heap.Ref)) {
	for range r.number() {
		l := r.assignment().Location
		if l.Kind != Address {
			visit(mmap.At[heap.Ref](f.address(l)))
			continue
		}
		address, base := mmap.At[mmap.Addr](f.address(l)), mmap.Addr(f.t.Base)
		*address = (*address - base) >> heap.WordShift
		visit(mmap.At[heap.Ref](f.address(l)))
		*address = base + *address<<heap.WordShift
	}
}

// Local returns the object in a slot of f, a frame of t. It is null where optimized code has no more
// use for the slot, or has not allocated the object.
func (w *Walker) Local(t *thread.Thread, f *Frame, slot regcode.Slot) heap.Ref {
	if f.site == nil || f.site.Map == 0 {
		return f.Slots.At(slot).Ref()
	}
	offset := w.InlinedOffset(f.Compiled, &Site{Place: Place{Caller: f.caller}})
	reader := f.Compiled.frameMap(f.site)
	reader.skipAssignments()
	reader.number() // of virtuals
	for range reader.number() {
		switch a := reader.assignment(); {
		case a.To != int(offset/thread.SlotSize)+int(slot) || a.Kind != classfile.Reference:
		case a.Where == InRoot:
			return t.Heap.Root(heap.Root(a.N))
		case a.Where <= InSlot:
			return *mmap.At[heap.Ref](optimizedFrame{t, f.spills, f.Slots - Slots(offset)}.address(a.Location))
		}
	}
	return heap.Null
}
