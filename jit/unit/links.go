// Noting what a compilation takes from the running VM. A compiler comes here for each instruction, class, method
// and constant, and reads the heap in no other way. A note is a few numbers: symbol.go finds the names when asked.

package unit

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
)

// Links is all that a piece of code embeds and assumes. While it grows, the calling thread must be running.
type Links struct {
	// Assumes has the methods that the code takes to have no override.
	Assumes []*class.Method

	u            *class.Universe
	instructions []meta.Offset // whose operands the code has taken over; linking is for good, so they can be read again
	notes        []note
	roots        []heap.Root // made for this code alone
}

type note struct {
	kind   noteKind
	word   uint32    // a class, or for the first two kinds a method
	holder heap.Root // of what was read
	at     int32     // the offset or the index there
	value  int64     // what was read; for an object, its root
}

type noteKind uint8

const (
	ofBody noteKind = iota
	ofMethod
	ofClass
	ofMirror
	ofField
	ofStatic
	ofElement
	ofLength
	ofTarget
)

// A Constant is a value that was read from the heap. For an object other than null, only Root counts.
type Constant struct {
	Value  heap.Value
	Root   heap.Root
	Stable bool // it is an array whose elements are constants too, once they are not zero
}

// Clone returns a copy that outlasts the next compilation, and takes over the roots.
func (l *Links) Clone() Links {
	copied := Links{slices.Clone(l.Assumes), l.u, slices.Clone(l.instructions), slices.Clone(l.notes), l.roots}
	l.roots = nil
	return copied
}

// Release frees the roots, once no code needs them. No collection may be running.
func (l *Links) Release() {
	for _, root := range l.roots {
		l.u.Heap.FreeRoot(root)
	}
	l.roots = nil
}

// Assume notes that the code is right only while m has no override.
func (l *Links) Assume(m *class.Method) {
	if !slices.Contains(l.Assumes, m) {
		l.Assumes = append(l.Assumes, m)
	}
}

// Instruction notes that the compiler has come to in, which is a copy of the instruction at pc.
func (l *Links) Instruction(pc meta.Offset, in *regcode.Instr) {
	if op := in.Op; op >= regcode.GetField8 && op <= regcode.CallMemberOn || op == regcode.LoadRoot || in.IsFolded() {
		l.instructions = append(l.instructions, pc)
	}
}

// Body notes that m is compiled or inlined, which takes in its register code and its counters.
func (l *Links) Body(m *class.Method) {
	l.notes = append(l.notes, note{kind: ofBody, word: uint32(m.Word)})
}

// Method notes that a call was bound to the method.
func (l *Links) Method(word meta.MethodWord) {
	l.notes = append(l.notes, note{kind: ofMethod, word: uint32(word)})
}

// Class notes that the code tests for the class, allocates it, or knows an object to have it.
func (l *Links) Class(word meta.ClassWord) {
	l.notes = append(l.notes, note{kind: ofClass, word: uint32(word)})
}

// Object returns the class of the object in root, or nil for null. The root is an instruction's, a mirror's or a Constant's.
func (l *Links) Object(root heap.Root) *class.Class {
	o := l.u.Heap.Root(root)
	if o == heap.Null {
		return nil
	}
	c := l.u.ClassOf(o)
	if l.Class(c.Word); c == l.u.Class {
		l.notes = append(l.notes, note{kind: ofMirror, word: uint32(l.u.Reflected(o).Word), value: int64(root)})
	}
	return c
}

// Field reads the field at offset of the object in holder, if it will keep its value.
func (l *Links) Field(holder heap.Root, offset heap.Offset, kind classfile.Kind) (Constant, bool) {
	o := l.u.Heap.Root(holder)
	v, stable, constant := l.u.ConstantField(o, offset)
	if !constant {
		return Constant{}, false
	}
	return l.read(note{kind: ofField, word: uint32(l.u.Heap.ClassWord(o)), holder: holder, at: int32(offset)}, kind, v, stable)
}

// Static reads a static field that is final, in a class that is initialized. Those that instructions name are folded already.
func (l *Links) Static(f *class.Field) (Constant, bool) {
	return l.read(note{kind: ofStatic, word: uint32(f.Class.Word), at: int32(f.Offset)}, f.Kind, l.u.Get(heap.Null, f), false)
}

// Element reads an element of the stable array of references in holder, if it has been set.
func (l *Links) Element(holder heap.Root, index int64) (Constant, bool) {
	elements := heap.Elements[heap.Ref](l.u.Heap, l.u.Heap.Root(holder))
	if uint64(index) >= uint64(len(elements)) || elements[index] == heap.Null {
		return Constant{}, false
	}
	return l.read(note{kind: ofElement, holder: holder, at: int32(index)}, classfile.Reference, heap.RefValue(elements[index]), true)
}

// Length returns that of the array in holder.
func (l *Links) Length(holder heap.Root) int64 {
	length := int64(l.u.Heap.Length(l.u.Heap.Root(holder)))
	l.notes = append(l.notes, note{kind: ofLength, holder: holder, value: length})
	return length
}

// Target returns the method that the MemberName in holder names.
func (l *Links) Target(holder heap.Root) *class.Method {
	return l.target(holder, l.u.Heap.Root(holder))
}

// HandleTarget returns the method that in, a CallBasic, runs for the method handle in holder. It is nil if there is none yet.
// A handle's form is only ever replaced by one that does the same.
func (l *Links) HandleTarget(holder heap.Root, in *regcode.Instr) *class.Method {
	h := l.u.Heap
	if entry := h.Ref(h.Ref(h.Root(holder), heap.Offset(in.K)), heap.Offset(in.X)); entry != heap.Null {
		return l.target(holder, entry)
	}
	return nil
}

func (l *Links) target(holder heap.Root, member heap.Ref) *class.Method {
	word := *l.u.MemberTarget(member)
	l.notes = append(l.notes, note{kind: ofTarget, holder: holder, value: int64(word)})
	return l.u.MethodAt(word)
}

// read reports false if it has no root for an object.
func (l *Links) read(n note, kind classfile.Kind, v heap.Value, stable bool) (Constant, bool) {
	h, c := l.u.Heap, Constant{Value: v, Stable: stable}
	if n.value = v.Long(); kind == classfile.Reference && v.Ref() != heap.Null {
		i := slices.IndexFunc(l.roots, func(root heap.Root) bool { return h.Root(root) == v.Ref() })
		if i < 0 {
			root, err := h.NewRoot(v.Ref())
			if err != nil {
				return Constant{}, false
			}
			i, l.roots = len(l.roots), append(l.roots, root)
		}
		c.Root, n.value = l.roots[i], int64(l.roots[i])
	}
	l.notes = append(l.notes, n)
	return c, true
}
