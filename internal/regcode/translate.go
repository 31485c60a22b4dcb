// Translation of a method: its frame, its prologue and epilogue, and its place in metaspace.

package regcode

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/order"
	"github.com/lungo-vm/lungo/internal/throw"
	"github.com/lungo-vm/lungo/mmap"
)

// Source is a method to translate.
type Source struct {
	Class  *classfile.Class
	Method *classfile.Member
	// Body, if it is not nil, replaces the bytecode. It computes the result in slot 0 from the arguments.
	Body *Instr
	// Trusted code returns booleans, bytes, chars and shorts that are already in range.
	Trusted bool
	Traced  bool   // it gets a Trace for each bytecode
	Owner   uint32 // for meta.Base.Owner
}

// spareSlots follow the operand stack, for the appendix of a linked call and for swap.
const spareSlots = 2

// A translator turns one method into register code. It runs the bytecode on an operand stack of
// descriptions, so loads and constants cost nothing until an instruction uses them.
type translator struct {
	Source
	code     *Code
	bytecode classfile.Code
	instrs   []Instr
	note     Note // for the next instruction
	tables   []switchTable

	renumbered []int  // the result of usedLocals, if the frame is too large without it
	spareNotes []Note // for the next method

	operands
	blocks
	locking
}

// translators keeps used ones for their buffers. At start-up, fresh memory costs more than filling it.
// The buffers start out large: the part that stays unused is never touched, where growing would leave garbage.
var translators = sync.Pool{New: func() any {
	const room = 1 << 13
	return &translator{instrs: make([]Instr, 0, room), spareNotes: make([]Note, 0, room)}
}}

func newTranslator(source Source) *translator {
	t := translators.Get().(*translator)
	*t = translator{
		Source: source, code: &Code{Notes: t.spareNotes[:0]}, instrs: t.instrs[:0],
		operands: operands{stack: t.stack[:0]},
		blocks:   blocks{marks: t.marks[:0], blockAt: t.blockAt[:0], made: t.made[:0], contexts: t.contexts[:0], jumps: t.jumps[:0], pending: t.pending[:0]},
	}
	return t
}

// invalid carries a VerifyError out of the translator.
type invalid string

func (t *translator) fail(format string, args ...any) { panic(invalid(fmt.Sprintf(format, args...))) }

// Translate returns the register code of a method. Code that it can make no sense of is a VerifyError.
func Translate(space *meta.Space, source Source) (*Code, error) {
	return translate(space, source, false)
}

func translate(space *meta.Space, source Source, checkLocking bool) (code *Code, err error) {
	t := newTranslator(source)
	t.checked = checkLocking
	defer translators.Put(t)
	defer func() {
		switch problem := recover().(type) {
		case nil:
		case invalid:
			code, err = nil, throw.Newf(throw.VerifyError, "%s in method %s.%s%s at offset %d",
				problem, source.Class.Name, source.Method.Name, source.Method.Descriptor, t.note.BCI)
		case tooDeep:
			code, err = nil, throw.Newf(throw.StackOverflowError, "Frame of more than %d slots in method %s.%s%s",
				math.MaxUint16, source.Class.Name, source.Method.Name, source.Method.Descriptor)
		default:
			panic(problem)
		}
	}()
	if t.Body == nil {
		t.bytecode, _ = t.Method.Code()
	}
	t.layOutFrame()
	t.prologue()
	if t.Body != nil {
		t.body()
	} else {
		if t.code.Traced = t.Traced; t.Traced {
			t.trace(TraceEntry)
		}
		t.translateBlocks()
	}
	t.epilogue()
	if err := t.install(space); err != nil {
		return nil, err
	}
	if t.locks && !t.checked && !t.code.isBalanced() {
		return translate(space, source, true)
	}
	return t.code, nil
}

func (t *translator) synchronized() bool {
	return t.Method.Flags.Is(classfile.Synchronized) && t.Method.Name != "<clinit>"
}

func (t *translator) layOutFrame() {
	c := t.code
	if !t.Method.Flags.Is(classfile.Static) {
		c.argRefs, c.ArgSlots = append(c.argRefs, 0), 1
	}
	for param := range classfile.Params(t.Method.Descriptor) {
		kind := classfile.KindOf(param)
		if kind == classfile.Reference {
			c.argRefs = append(c.argRefs, Slot(c.ArgSlots))
		}
		c.ArgSlots += kind.Slots()
	}
	locals := max(t.bytecode.MaxLocals, c.ArgSlots, 1)
	if t.Body != nil {
		locals = max(locals, t.resultKind().Slots())
	}
	const ownLocals = 2 // at most: the lock and the mark
	if locals+ownLocals+t.bytecode.MaxStack+spareSlots > math.MaxUint16 {
		t.renumbered, t.Traced = t.usedLocals(), false // a trace takes a local's slot for its index
		locals = len(t.renumbered)
		t.bytecode.MaxStack = min(t.bytecode.MaxStack, math.MaxUint16-locals-ownLocals-spareSlots)
	}
	if t.synchronized() {
		t.lock = Slot(locals)
		locals++
	}
	if t.checked {
		t.mark = Slot(locals)
		locals++
	}
	c.StackBase, c.FrameSlots = Slot(locals), locals+t.bytecode.MaxStack+spareSlots
}

func (t *translator) resultKind() classfile.Kind {
	return classfile.KindOf(classfile.Result(t.Method.Descriptor))
}

// emit appends in, which concerns a value of the given kind.
func (t *translator) emit(kind classfile.Kind, in Instr) {
	t.note.Kind = kind
	t.instrs, t.code.Notes = append(t.instrs, in), append(t.code.Notes, t.note)
}

// prologue spells out the locking of a synchronized method, so that no tier needs to know of it.
func (t *translator) prologue() {
	t.note.Context = unguarded
	t.emit(classfile.Void, Instr{Op: Enter})
	if t.checked {
		t.emit(classfile.Int, Instr{Op: MarkLocks, A: t.mark})
	}
	if t.synchronized() {
		if t.Method.Flags.Is(classfile.Static) {
			t.note.Pool = t.Class.This
			t.emit(classfile.Reference, Instr{Op: LinkConstant, A: t.lock})
		} else {
			t.emit(classfile.Reference, Instr{Op: Move32, A: t.lock})
		}
		t.emit(classfile.Void, Instr{Op: MonitorEnter, B: t.lock, C: t.lock})
	}
	t.note = Note{}
}

func (t *translator) body() {
	in, kind := *t.Body, t.resultKind()
	if in.Op.Info().Form.Has(UsesArgs) {
		in.B = Slot(t.code.ArgSlots)
	}
	t.emit(kind, in)
	t.leave(kind, 0)
}

// leave returns the value in result.
func (t *translator) leave(kind classfile.Kind, result Slot) {
	if order.Weak && t.freezes() {
		t.emit(classfile.Void, Instr{Op: Fence, A: t.code.StackBase})
	}
	if t.synchronized() {
		t.exitMonitor(t.lock)
	}
	if t.checked {
		t.emit(classfile.Void, Instr{Op: CheckLocks, C: t.mark})
	}
	t.emit(kind, Instr{Op: [...]Op{Return, Return32, Return64}[kind.Slots()], B: result})
}

// freezes reports whether the method may write final fields, which every thread that sees the object must see too (JLS 17.5).
func (t *translator) freezes() bool {
	return t.Method.Name == "<init>" && slices.ContainsFunc(t.Class.Fields, func(f classfile.Member) bool {
		return f.Flags.Is(classfile.Final) && !f.Flags.Is(classfile.Static)
	})
}

// epilogue adds the handler that unlocks what the method still holds.
func (t *translator) epilogue() {
	if !t.synchronized() && !t.checked {
		return
	}
	for context := range max(1, len(t.contexts)) {
		t.code.Handlers = append(t.code.Handlers, Handler{End: math.MaxUint32, Context: uint16(context), Target: len(t.instrs)})
	}
	t.note = Note{Context: unguarded}
	switch {
	case !t.checked:
		t.exitMonitor(t.lock)
	case t.synchronized():
		t.emit(classfile.Void, Instr{Op: ReleaseLocks, C: t.mark, K: 1})
	default:
		t.emit(classfile.Void, Instr{Op: ReleaseLocks, C: t.mark})
	}
	t.emit(classfile.Void, Instr{Op: Throw, B: t.code.StackBase})
}

// A switchTable is the table of the switch at index, until it is installed.
type switchTable struct {
	index int
	cases []Case
}

// install copies the instructions to metaspace, and the tables of switches after them.
func (t *translator) install(space *meta.Space) error {
	const caseSize = 8
	size := len(t.instrs) * InstrSize
	for _, table := range t.tables {
		t.instrs[table.index].K = int32(size - table.index*InstrSize)
		size += (1 + len(table.cases)) * caseSize
	}
	c := t.code
	var err error
	if c.Start, err = space.AllocateCode(size, t.Owner); err != nil {
		return err
	}
	c.Instrs = mmap.Slice[Instr](space.Addr(c.Start), len(t.instrs))
	copy(c.Instrs, t.instrs)
	for _, table := range t.tables {
		in := &c.Instrs[table.index]
		mmap.At[Case](mmap.AddrOf(in) + mmap.Addr(in.K)).Key = int32(len(table.cases))
		copy(c.Cases(table.index), table.cases)
	}
	c.Bytecodes = len(t.bytecode.Bytes)
	c.fuse()
	t.spareNotes, c.Notes = c.Notes, slices.Clone(c.Notes)
	return nil
}
