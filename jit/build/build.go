// Package build makes the optimizer's graph from register code, inlining as it goes.
//
// It makes one sweep over each method, with a value for each slot. Whatever the
// profile has never seen is left out, and a guard or a trap stands in its place.
package build

import (
	"errors"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/routine"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
)

// maxValues bounds a graph. Inlining stops well before; only a huge method, or loops that peel without end, get here.
const maxValues = 60000

// ErrTooLarge says that a method is not worth the optimizer's time.
var ErrTooLarge = errors.New("its graph would be too large")

// Config is what the builder works with.
type Config struct {
	Universe *class.Universe
	Supports func(regcode.Operator, masm.Kind) bool
	Routines *routine.Library
	Inline   bool
	// Cautious keeps branches that have never been taken, for a method that has deoptimized too often.
	Cautious bool
	// Draft inlines little. Compiling costs thousands of times what running does, and most methods never make that up.
	Draft bool
	// Poll is called now and then, at a moment when objects may move.
	Poll func()
	// OptimizedSize returns the size of a method's optimized code, or zero if it has none.
	OptimizedSize func(*class.Method) int
}

type builder struct {
	Config
	ssa.Cursor // its Block is nil where the code cannot be reached
	unit       *unit.Unit

	*frame
	index int            // of the current instruction
	in    *regcode.Instr // a copy of it
	slots []*ssa.Value   // of the current frame, before that instruction
	state *ssa.State     // the same, once something has needed it

	memory
	roots     map[heap.Ref]heap.Root // of the constants folded since objects last moved
	inlined   int                    // how many instructions of other methods it has, so far
	allocates bool                   // the graph has an allocation, which a pass may want to move
}

// Build fills g, which has just been reset, and notes in u what it assumes and decides.
// It reads the heap, so the calling thread must be running.
func Build(config Config, g *ssa.Graph, u *unit.Unit) error {
	b := &builder{Config: config, Cursor: ssa.Cursor{Graph: g}, unit: u, roots: map[heap.Ref]heap.Root{}}
	b.memory = memory{aliases: map[any]ssa.Alias{}, stored: map[place]store{}, changed: map[ssa.Alias]int{}}
	b.Block = g.NewBlock(1)
	b.frame = b.newFrame(g.Method, nil, 0, stack.NoCaller)
	if b.trapsAtLocks() {
		return errors.New(string(unit.Unbalanced))
	}
	b.slots = b.parameters()
	b.jump(max(g.Entry, 1))
	if b.sweep(max(g.Entry, 1)); g.ValueCount() > maxValues {
		return ErrTooLarge
	}
	b.linkClasses()
	g.Analyze()
	return nil
}

// linkClasses notes each class that a value has, even one that was simplified away. The passes bring in no others.
func (b *builder) linkClasses() {
	seen := map[*class.Class]bool{nil: true}
	b.unit.Links.Class(b.Universe.ObjectArray.Word) // for the checks of stores
	for id := range b.ValueCount() {
		if c := b.ValueAt(id).Class; !seen[c] {
			seen[c] = true
			b.unit.Links.Class(c.Word)
		}
	}
}

// parameters returns what the slots hold where the graph starts.
func (b *builder) parameters() []*ssa.Value {
	m, slots := b.Method, make([]*ssa.Value, b.code.FrameSlots)
	var kinds []classfile.Kind
	var types []*class.Class
	if !m.IsStatic() {
		kinds, types = append(kinds, ssa.Ref), append(types, m.Class)
	}
	for param := range classfile.Params(m.Descriptor) {
		kind := classfile.KindOf(param)
		kinds, types = append(kinds, kind, 0)[:len(kinds)+kind.Slots()], append(types, b.unit.Links.Declared(m.Class, param), nil)[:len(types)+kind.Slots()]
	}
	b.Place = b.place(b.Entry)
	for s, kind := range b.code.KindsAt(b.Entry, kinds) {
		if kind == 0 || !b.code.Needed(b.Entry, regcode.Slot(s)) {
			continue
		}
		param := ssa.Value{Op: ssa.Param, Kind: ssa.KindOf(kind), Int: int64(s)}
		if s < len(types) && (b.Entry == 0 || !b.assigns(0, len(b.instrs)-1, regcode.Slot(s))) {
			if param = typed(param, types[s]); s == 0 && !m.IsStatic() && !m.Class.IsInterface() {
				param.Flags |= ssa.NonNull
			} else if s == 0 && !m.IsStatic() {
				param.Flags, param.Class = ssa.NonNull, nil
			}
		}
		slots[s] = b.Emit(param)
	}
	return slots
}

// typed says of v that it is null or an instance of c, if that is not nil.
func typed(v ssa.Value, c *class.Class) ssa.Value {
	if v.Class = c; c != nil && c.Element().Flags.Is(classfile.Final) {
		v.Flags |= ssa.Exact
	}
	return v
}

// emit adds the values of the current instruction.
func (b *builder) emit() {
	switch op := b.in.Op; {
	case op <= regcode.LoadRoot:
		b.move()
	case op <= regcode.CmpgD:
		b.arithmetic()
	case op <= regcode.IfGeJK:
		b.branch()
	case op <= regcode.Throw:
		b.transfer()
	case op <= regcode.Length:
		b.array()
	case op <= regcode.PutStaticAny:
		b.field()
	case op <= regcode.MonitorExit:
		b.object()
	case op <= regcode.CallMemberOn:
		b.call()
	case op <= regcode.Fence:
		b.intrinsic()
	case op == regcode.LinkCheckCast || op == regcode.LinkInstanceOf:
		b.guard(regcode.Eq, b.slots[b.in.B], b.null(), unit.Unlinked)
		if op == regcode.LinkInstanceOf {
			b.define(b.Const(ssa.Int, 0))
		}
	case b.counter(b.index).Surprised: // it has run and is still unlinked, since linking it throws
		b.trap(unit.SlowPath)
	default:
		b.trap(unit.Unlinked)
	}
}

// kind returns the kind of the value that the current instruction defines, stores or returns.
func (b *builder) kind() classfile.Kind { return b.code.Notes[b.index].Kind }

func (b *builder) null() *ssa.Value { return b.Const(ssa.Ref, 0) }

// define makes v the result of the current instruction.
func (b *builder) define(v *ssa.Value) {
	if b.slots[b.in.A] = v; v.Kind.Slots() == 2 {
		b.slots[b.in.A+1] = nil
	}
}

// refine puts a guard in place of what it guards, wherever the frame has that.
func (b *builder) refine(guard *ssa.Value) *ssa.Value {
	guarded := guard.Unguarded()
	for s, v := range b.slots {
		if v != nil && v.Unguarded() == guarded && (guard.Class != nil || v.Class == nil) && (guard.Is(ssa.NonNull) || !v.Is(ssa.NonNull)) {
			b.slots[s] = guard
		}
	}
	return guard
}
