// Frames: the method being compiled and those that it inlines, and their states for deoptimization.

package build

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/throw"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
)

type frame struct {
	method   *class.Method
	code     *regcode.Code
	instrs   []regcode.Instr // a copy
	counters []regcode.Counter
	base     int

	parent, callee  *frame
	caller          int32 // the place of its call
	callIndex       int
	callerState     *ssa.State // during that call
	depth           int
	callerGuards    bool // some caller has a handler there
	returns, throws []exit

	pending  map[int][]edge // by the instruction that they lead to
	loopEnds map[int]int    // by head; the ranges nest
	peeledAt map[int]int    // by head, of a loop that is being unrolled whole: the size of the graph before its latest trip
	loops    []*loop        // those that the sweep is in, innermost last
}

// An exit is a way out of an inlined method, with its result or its exception.
type exit struct {
	from    *ssa.Block
	result  *ssa.Value
	ignored *class.Class // in place of an exception that is not made
}

// newFrame takes the memory of the last frame that parent inlined, which is done with by now.
func (b *builder) newFrame(m *class.Method, parent *frame, base int, caller int32) *frame {
	var f *frame
	if parent != nil && parent.callee != nil {
		f = parent.callee
	} else if f = new(frame); parent != nil {
		parent.callee = f
	}
	code := m.Code.Load()
	clear(f.pending)
	*f = frame{
		method: m, code: code, base: base, parent: parent, caller: caller, callee: f.callee,
		instrs: ssa.Zeroed(f.instrs, len(code.Instrs)), pending: f.pending,
	}
	b.unit.Links.Copy(m, f.instrs)
	if profile := code.Profile.Load(); profile != nil {
		f.counters = profile.Counters
	}
	f.findLoops()
	return f
}

func (f *frame) findLoops() {
	for i := range f.instrs {
		if f.instrs[i].Op != regcode.Loop {
			continue
		}
		if f.loopEnds == nil {
			f.loopEnds = map[int]int{}
		}
		head := f.code.Target(i)
		f.loopEnds[head] = i
		for outer, end := range f.loopEnds {
			if outer < head && head <= end {
				f.loopEnds[outer] = i
			}
		}
	}
}

// counter returns the profile of an instruction, which is all zero if there is none.
func (f *frame) counter(index int) regcode.Counter {
	if f.counters == nil {
		return regcode.Counter{}
	}
	return f.counters[index]
}

// assigns reports whether any instruction from first to last writes slot.
func (f *frame) assigns(first, last int, slot regcode.Slot) bool {
	if slot == f.code.StackBase && len(f.code.Handlers) > 0 {
		return true
	}
	for i := first; i <= last; i++ {
		if a, count := f.code.Defines(i); slot-a < regcode.Slot(count) {
			return true
		}
	}
	return false
}

func (f *frame) place(index int) stack.Place {
	return stack.Place{PC: f.code.PC(index), Caller: f.caller}
}

// stateAt returns the state before the instruction at index, of a frame with the given slots.
func (b *builder) stateAt(index int, slots []*ssa.Value) *ssa.State {
	for len(slots) > 0 && (slots[len(slots)-1] == nil || !b.code.Needed(index, regcode.Slot(len(slots)-1))) {
		slots = slots[:len(slots)-1]
	}
	state := b.NewState(ssa.State{Parent: b.callerState, Place: b.place(index), Base: b.base, Slots: slots})
	for s, v := range state.Slots {
		if v != nil && !b.code.Needed(index, regcode.Slot(s)) {
			state.Slots[s] = nil
		}
	}
	return state
}

// before returns a point at which the interpreter runs the current instruction from its start.
func (b *builder) before() *ssa.Point {
	if b.state == nil {
		b.state = b.stateAt(b.index, b.slots)
	}
	return b.NewPoint(b.state)
}

// during returns the state while the current call runs: its arguments are the callee's.
func (b *builder) during() *ssa.State { return b.stateAt(b.index, b.slots[:b.in.A]) }

// effect emits v, through which an object may escape.
func (b *builder) effect(v ssa.Value, args ...*ssa.Value) *ssa.Value {
	if b.allocates {
		v.Before = b.before()
	}
	return b.Emit(v, args...)
}

// check emits v, which may deoptimize to before the current instruction.
func (b *builder) check(v ssa.Value, args ...*ssa.Value) *ssa.Value {
	v.Place = b.Place
	made := b.NewValue(v, args...)
	result := b.Add(made)
	if result == made {
		made.Deopt = b.before()
	}
	return result
}

func (b *builder) guard(cond masm.Cond, x, y *ssa.Value, cause unit.Cause) *ssa.Value {
	return b.check(ssa.Value{Op: ssa.Guard, Kind: x.Kind, Cond: cond, Cause: cause, Flags: b.learned(cond, y)}, x, y)
}

// learned returns what is known of a value that compares so with y.
func (b *builder) learned(cond masm.Cond, y *ssa.Value) ssa.Flags {
	if cond == regcode.Ne && y == b.null() {
		return ssa.NonNull
	}
	return 0
}

// nonNull returns the object in a slot, behind a check that it is one.
func (b *builder) nonNull(s regcode.Slot) *ssa.Value {
	if v := b.slots[s]; v.Is(ssa.NonNull) {
		return v
	}
	return b.refine(b.require(regcode.Ne, b.slots[s], b.null(), throw.NullPointerException))
}

// finish ends the current block, after which nothing is reached.
func (b *builder) finish(end ssa.Value, args ...*ssa.Value) *ssa.Block {
	block := b.Block
	end.Kind, end.Place = ssa.Void, b.Place
	block.Finish(b.NewValue(end, args...))
	b.Block = nil
	return block
}

func (b *builder) trap(cause unit.Cause) {
	b.finish(ssa.Value{Op: ssa.Trap, Cause: cause, Deopt: b.before()})
}
