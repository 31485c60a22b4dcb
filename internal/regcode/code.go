// Package regcode defines register code, the one form of a method that every tier reads,
// and translates bytecode to it.
//
// Register code is three-address code over the slots of a frame: the local variables, then the
// positions of the operand stack. A long or double takes two slots, and lives in the first.
package regcode

import (
	"iter"
	"sync/atomic"
	"unsafe"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/mmap"
)

// A Slot is a position in a frame.
type Slot uint16

// An Instr is one instruction. The meaning of its operands depends on Op.
type Instr struct {
	_       [0]uint64 // for the alignment that CopyTo needs
	Run     Op        // what the interpreter dispatches on: Op, or a sequence that starts with it
	Op      Op
	A, B, C Slot
	K, X    int32
}

// InstrSize is the distance between instructions.
const InstrSize = 16

// Wide returns the 64-bit immediate that K and X hold together.
func (in *Instr) Wide() int64 { return int64(uint32(in.K)) | int64(in.X)<<32 }

// SetWide is the inverse of Wide.
func (in *Instr) SetWide(k int64) { in.K, in.X = int32(k), int32(k>>32) }

// Folded is operand C of a Const32 or a Const64 that linking has made of a static field or a dynamic constant.
const Folded Slot = 1

// IsFolded reports whether in is such a constant.
func (in *Instr) IsFolded() bool { return (in.Op == Const32 || in.Op == Const64) && in.C == Folded }

// HasRunEarly reports whether in is unlinked although it has run, because its class was being initialized.
// A copy that is made while another thread links it may say so too.
func (in *Instr) HasRunEarly() bool {
	return in.X != 0 && (in.Op >= LinkGetStatic && in.Op <= LinkNew || in.Op == LinkStatic)
}

// SetRunEarly is for the thread that initializes the class, so no other is linking the instruction.
func (in *Instr) SetRunEarly() { in.X = 1 }

// Access returns operand C of a field instruction.
func (in *Instr) Access() Access { return Access(in.C) }

func (in *Instr) head() *atomic.Uint32 { return (*atomic.Uint32)(unsafe.Pointer(in)) }

// CopyTo makes a consistent copy of an instruction that another thread may be linking: its opcode is read first.
func (in *Instr) CopyTo(to *Instr) {
	from, words := (*[2]uint64)(unsafe.Pointer(in)), (*[2]uint64)(unsafe.Pointer(to))
	words[0] = atomic.LoadUint64(&from[0])
	words[1] = from[1]
}

// Read returns such a copy.
func (in *Instr) Read() (copied Instr) {
	in.CopyTo(&copied)
	return copied
}

// An Access is the kind of a field, and whether it is read or written as a volatile.
type Access uint16

// The orderings of an Access, beyond plain.
const (
	Volatile Access = 1 << 8
	Release  Access = 1 << 9 // a store that earlier accesses do not pass, and nothing more
)

// Kind returns the kind of the field.
func (a Access) Kind() classfile.Kind { return classfile.Kind(a) }

// The slots of the arguments of Unsafe's accessors. A compare-and-set has its new value after the expected one.
const (
	UnsafeBase   Slot = 1
	UnsafeOffset Slot = 2
	UnsafeValue  Slot = 4
)

// A Note is what the fast paths need not know about an instruction.
type Note struct {
	BCI  uint16
	Pool classfile.Index // its symbolic reference; the atype of newarray
	// Context tells apart the copies of a jsr subroutine, which have handlers of their own.
	Context uint16
	Kind    classfile.Kind // of the value that it defines, stores or returns
}

// unguarded is the Context of instructions that no handler covers.
const unguarded = 1<<16 - 1

// A Handler is an entry of the exception table. The exception is put in the slot StackBase.
type Handler struct {
	Start, End uint32 // bytecode indexes
	Context    uint16
	CatchType  classfile.Index // zero catches everything
	Target     int             // an instruction
}

// Covers reports whether h guards the instruction that has the given note.
func (h *Handler) Covers(n Note) bool {
	return n.Context == h.Context && uint32(n.BCI)-h.Start < h.End-h.Start
}

// Guards yields the handlers that cover the instruction at index, in the order in which they are tried.
func (c *Code) Guards(index int) iter.Seq[*Handler] {
	return func(yield func(*Handler) bool) {
		for _, i := range c.handlersNear(index) {
			if h := &c.Handlers[i]; h.Covers(c.Notes[index]) && !yield(h) {
				return
			}
		}
	}
}

func (c *Code) handlersNear(index int) []int32 {
	if len(c.Handlers) == 0 {
		return nil
	}
	if c.handlerIndex.Load() == nil { // threads that race make the same
		c.handlerIndex.Store(new(classfile.IndexHandlers(c.Handlers, func(h *Handler) (start, end int) { return int(h.Start), int(h.End) })))
	}
	return c.handlerIndex.Load().Near(int(c.Notes[index].BCI))
}

// IsGuarded reports whether any handler covers the instruction at index.
func (c *Code) IsGuarded(index int) bool {
	for range c.Guards(index) {
		return true
	}
	return false
}

// Code is the register code of a method.
type Code struct {
	Start      meta.Offset
	StackBase  Slot // the first slot after the locals; never zero, so that every call moves the frame
	Traced     bool
	Instrs     []Instr // in metaspace, from Start on
	Notes      []Note
	Handlers   []Handler
	FrameSlots int
	ArgSlots   int
	Bytecodes  int // the length of what it was translated from

	// Profile is nil until the method has been compiled with counters.
	Profile atomic.Pointer[Profile]

	argRefs            []Slot
	needed, live, refs lazySets
	handlerIndex       atomic.Pointer[classfile.HandlerIndex]
	lastLine           atomic.Uint64 // a key for a bytecode index, above its line
}

// Line returns find's answer for a bytecode index, and remembers the last: a method mostly appears in traces at one call.
func (c *Code) Line(bci int, find func() int) int {
	known, key := c.lastLine.Load(), uint32(bci)^1<<31 // never zero
	if uint32(known>>32) != key {
		known = uint64(key)<<32 | uint64(uint32(find()))
		c.lastLine.Store(known)
	}
	return int(int32(known))
}

// PC returns the position in metaspace of the instruction at index.
func (c *Code) PC(index int) meta.Offset { return c.Start + meta.Offset(index*InstrSize) }

// Index is the inverse of PC.
func (c *Code) Index(pc meta.Offset) int { return int(pc-c.Start) / InstrSize }

// Target returns where the instruction at index jumps to; for a switch, by default.
func (c *Code) Target(index int) int { return index + int(c.Instrs[index].X)/InstrSize }

// A Case is one entry of a switch's table. The table starts with a Case whose Key is the
// number of the others, which follow in order of their keys.
type Case struct {
	Key  int32
	Jump int32 // in bytes from the switch
}

// Cases returns the table of the switch at index.
func (c *Code) Cases(index int) []Case {
	in := &c.Instrs[index]
	table := mmap.AddrOf(in) + mmap.Addr(in.K)
	return mmap.Slice[Case](table, int(mmap.At[Case](table).Key)+1)[1:]
}

// Successors yields the instructions that may run after the one at index, exceptions aside.
func (c *Code) Successors(index int) iter.Seq[int] {
	return func(yield func(int) bool) {
		op := c.Instrs[index].Op
		form := op.Info().Form
		if !form.Has(Ends) && !yield(index+1) || form.Has(Jumps) && !yield(c.Target(index)) {
			return
		}
		if op == TableSwitch || op == LookupSwitch {
			for _, entry := range c.Cases(index) {
				if !yield(index + int(entry.Jump)/InstrSize) {
					return
				}
			}
		}
	}
}

// Uses yields the slots that in reads.
func (in *Instr) Uses() iter.Seq[Slot] {
	return func(yield func(Slot) bool) {
		form := in.Op.Info().Form
		if form.Has(UsesArgs) {
			for s := in.A; s < in.A+in.B && yield(s); s++ {
			}
			return
		}
		_ = (!form.Has(UsesA) || yield(in.A)) && (!form.Has(UsesB) || yield(in.B)) && (!form.Has(UsesC) || yield(in.C))
	}
}

// Defines returns the slots that the instruction at index writes: the first, and how many.
func (c *Code) Defines(index int) (Slot, int) {
	in := &c.Instrs[index]
	if !in.Op.Info().Form.Has(DefinesA) {
		return 0, 0
	}
	return in.A, c.Notes[index].Kind.Slots()
}
