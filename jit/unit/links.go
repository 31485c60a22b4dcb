// Noting what a compilation takes from the running VM. A compiler comes here for each instruction, class, method
// and constant, and reads the heap in no other way. A note is a few numbers: symbol.go finds the names when asked.

package unit

import (
	"iter"
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/slowpath"
	"github.com/lungo-vm/lungo/jit/routine"
)

// Links is all that a piece of code embeds and assumes. While it grows, the calling thread must be running.
type Links struct {
	// Assumes has the methods that the code takes to have no override.
	Assumes []*class.Method

	u            *class.Universe
	instructions []meta.Offset // whose operands the code has taken over; linking is for good, so they can be read again
	notes        []note
	roots        []heap.Root                  // made for this code alone
	provisional  map[meta.Offset]*class.Class // the instructions that were linked while their class was being initialized
}

type note struct {
	kind   noteKind
	isRoot bool // value is that of an object
	word   uint32
	holder heap.Root // of what was read
	at     int32
	value  int64
}

// A noteKind says what the fields of a note mean. Unless it says otherwise, word is a class, and value is what was read.
type noteKind uint8

const (
	ofBody        noteKind = iota // of the method word, whose register code starts at value, and its profile at at
	ofMethod                      // word
	ofRoutine                     // of the method word for the arrays of the class at, which starts at value
	ofClass                       // word
	ofInitialized                 // word is
	ofMeaning                     // of the name of the class value, to the loader of word
	ofCaught                      // the class value, in the entry at of the pool of word
	ofMirror                      // of word, in holder
	ofStatic                      // at the offset at
	ofObject                      // in holder, of the class word; Conditions number them in at
	ofField                       // at the offset at
	ofElement                     // at the index at
	ofLength
	ofTarget // of a MemberName
	ofHandle // the target of the MemberName at the offset word, in the form at the offset at
)

// A Constant is a value that was read from the heap. For an object other than null, only Root counts.
type Constant struct {
	Value  heap.Value
	Root   heap.Root
	Stable bool // it is an array whose elements are constants too, once they are not zero
}

// Bodies yields the methods that were compiled or inlined.
func (l *Links) Bodies() iter.Seq[*class.Method] {
	return func(yield func(*class.Method) bool) {
		for _, n := range l.notes {
			if n.kind == ofBody && !yield(l.u.MethodAt(meta.MethodWord(n.word))) {
				return
			}
		}
	}
}

// Release frees the roots, unless Hold has taken them. No collection may be running.
func (l *Links) Release() {
	if len(l.roots) > 0 {
		(&Holdings{roots: l.roots}).Release(l.u.Heap)
		l.roots = nil
	}
}

// Assume notes that the code is right only while m has no override.
func (l *Links) Assume(m *class.Method) {
	if !slices.Contains(l.Assumes, m) {
		l.Assumes = append(l.Assumes, m)
	}
}

// Bind returns the one method that a virtual call of resolved in named can run, or nil. The receiver is null
// or an instance of known, if that is not nil, and with exact of no subclass. The code may then assume that no other comes.
func (l *Links) Bind(named *class.Class, resolved *class.Method, known *class.Class, exact bool) *class.Method {
	if known != nil && known.IsSubtypeOf(named) {
		if named = known; exact {
			if selected, err := known.Select(resolved); err == nil { // otherwise the call throws, which the general case sees to
				return selected
			}
		}
	}
	only := class.OnlyTarget(named, resolved)
	if only != nil {
		l.Assume(only)
	}
	return only
}

// Copy fills instrs with those of m, which other threads go on linking.
func (l *Links) Copy(m *class.Method, instrs []regcode.Instr) {
	code := m.Code.Load()
	for i := range instrs {
		if code.Instrs[i].CopyTo(&instrs[i]); !instrs[i].HasRunEarly() {
			continue
		}
		if c := slowpath.LinkProvisionally(l.u, m, i, &instrs[i]); c != nil {
			if l.provisional == nil {
				l.provisional = map[meta.Offset]*class.Class{}
			}
			l.provisional[code.PC(i)] = c
		}
	}
}

// Instruction notes that the compiler has come to in, which is the copy of the instruction at pc. If it returns
// a class, the code must first check that its thread is the Initializer of that. A frame always gets the same answer.
func (l *Links) Instruction(pc meta.Offset, in *regcode.Instr) (initializing *class.Class) {
	if l.provisional != nil && l.provisional[pc] != nil {
		return l.provisional[pc]
	}
	if op := in.Op; op >= regcode.GetField8 && op <= regcode.CallMemberOn || op == regcode.LoadRoot || in.IsFolded() {
		l.instructions = append(l.instructions, pc)
	}
	return nil
}

// Body notes that m is compiled or inlined, which takes in its register code and its counters.
func (l *Links) Body(m *class.Method) {
	code := m.Code.Load()
	n := note{kind: ofBody, word: uint32(m.Word), value: int64(code.Start)}
	if profile := code.Profile.Load(); profile != nil {
		n.at = int32(profile.Start)
	}
	l.notes = append(l.notes, n)
}

// Routine is Library.ForArrays.
func (l *Links) Routine(library *routine.Library, m *class.Method, array *class.Class) *routine.Routine {
	r := library.ForArrays(m, array)
	if r != nil {
		l.notes = append(l.notes, note{kind: ofRoutine, word: uint32(m.Word), at: int32(class.WordOf(array)), value: int64(r.Entry)})
	}
	return r
}

// IsReady reports whether instances of c can be made without the VM's help.
func (l *Links) IsReady(c *class.Class) bool {
	ready := c.Record.FastWords != meta.NoFastAllocation
	if ready {
		l.notes = append(l.notes, note{kind: ofInitialized, word: uint32(c.Word)})
	}
	return ready
}

// Declared returns the class that a field descriptor in owner promises, or nil. The verifier vouches for no interface.
func (l *Links) Declared(owner *class.Class, descriptor string) *class.Class {
	c := l.u.Loaded(owner.Loader, descriptor)
	if c == nil || c.IsPrimitive() || c.Element().IsInterface() {
		return nil
	}
	if owner.Loader != l.u.Boot || !l.u.IsInSnapshot(c.Word) {
		l.notes = append(l.notes, note{kind: ofMeaning, word: uint32(owner.Word), value: int64(c.Word)})
	}
	return c
}

// Caught returns the class that a handler in owner names, or nil if it has not been resolved.
func (l *Links) Caught(owner *class.Class, index classfile.Index) *class.Class {
	c := owner.ResolvedClass(index)
	if c != nil {
		l.notes = append(l.notes, note{kind: ofCaught, word: uint32(owner.Word), at: int32(index), value: int64(c.Word)})
	}
	return c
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
	var c *class.Class
	if o != heap.Null {
		if c = l.u.ClassOf(o); c == l.u.Class {
			l.notes = append(l.notes, note{kind: ofMirror, word: uint32(mirrored(l.u, o)), holder: root})
		}
	}
	l.notes = append(l.notes, note{kind: ofObject, word: uint32(class.WordOf(c)), holder: root})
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
	return l.target(note{kind: ofTarget, holder: holder}, l.u.Heap.Root(holder))
}

// HandleTarget returns the method that in, a CallBasic, runs for the method handle in holder. It is nil if there is none yet.
// A handle's form is only ever replaced by one that does the same.
func (l *Links) HandleTarget(holder heap.Root, in *regcode.Instr) *class.Method {
	n := note{kind: ofHandle, holder: holder, at: in.K, word: uint32(in.X)}
	if entry := handleEntry(l.u.Heap, l.u.Heap.Root(holder), n); entry != heap.Null {
		return l.target(n, entry)
	}
	return nil
}

func handleEntry(h *heap.Heap, handle heap.Ref, n note) heap.Ref {
	return h.Ref(h.Ref(handle, heap.Offset(n.at)), heap.Offset(n.word))
}

func (l *Links) target(n note, member heap.Ref) *class.Method {
	word := *l.u.MemberTarget(member)
	n.value = int64(word)
	l.notes = append(l.notes, n)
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
		c.Root, n.value, n.isRoot = l.roots[i], int64(l.roots[i]), true
	}
	l.notes = append(l.notes, n)
	return c, true
}
