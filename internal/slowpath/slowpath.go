// Package slowpath finishes what the fast paths cannot, for all tiers alike.
//
// A tier runs the common case of an instruction, and hands every other case over whole: a symbolic
// reference to link, a full allocation buffer, a contended lock, a null, a native method.
package slowpath

import (
	"sync"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/order"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
	"github.com/lungo-vm/lungo/internal/trace"
	"github.com/lungo-vm/lungo/mmap"
	"github.com/lungo-vm/lungo/profiler"
)

// Paths holds the slow paths of one VM.
type Paths struct {
	Tracer *trace.Tracer // nil unless some method is traced
	// Left hears that machine code, whose return address is the top word, has no path for the exception of its call.
	Left func(*thread.Thread)
	// Watcher is nil unless a snapshot is being made.
	Watcher Watcher

	u        *class.Universe
	stacks   *stack.Walker
	natives  *native.Registry
	profiler *profiler.Profiler

	rewriting sync.Mutex // held while register code is published or changed
}

// New returns the slow paths of a VM.
func New(stacks *stack.Walker, natives *native.Registry, p *profiler.Profiler) *Paths {
	return &Paths{u: stacks.Universe, stacks: stacks, natives: natives, profiler: p}
}

// An Outcome says how a tier goes on. The zero Outcome means with the next instruction.
type Outcome struct {
	Retry  bool          // run the instruction again: its fast path can now succeed
	Callee *class.Method // call this, with the instruction's arguments
}

var retry = Outcome{Retry: true}

// A step is one instruction in the innermost frame of a thread.
type step struct {
	*Paths
	t     *thread.Thread
	pc    meta.Offset
	in    regcode.Instr
	slots stack.Slots // zero if it is only being linked
}

func (s *step) ref(slot regcode.Slot) heap.Ref { return s.slots.At(slot).Ref() }
func (s *step) frame() stack.Frame             { return s.stacks.FrameAt(s.pc, mmap.Addr(s.slots)) }

// define ends an instruction by writing its result, unless it failed.
func (s *step) define(v heap.Value, err error) (Outcome, error) {
	if err == nil {
		*s.slots.At(s.in.A) = v
	}
	return Outcome{}, err
}

func (s *step) defineRef(o heap.Ref, err error) (Outcome, error) {
	return s.define(heap.RefValue(o), err)
}

// Execute takes over the instruction at pc, where the innermost frame of t stands.
//
// Go reads volatile fields as plain ones, and makes objects that Java may publish with a plain store.
// A barrier on each side makes both right, so no native needs to think of the processor.
func (p *Paths) Execute(t *thread.Thread, pc meta.Offset) (outcome Outcome, err error) {
	in, scope := mmap.At[regcode.Instr](t.Base.Addr(pc)), t.OpenScope()
	order.All()
	if in.Op >= regcode.UnsafeGet && in.Op <= regcode.UnsafeCompareAndExchange {
		err = offHeap(t, in)
	} else if in.Op >= regcode.Native && in.Op <= regcode.Fence { // by far the most common, and never rewritten
		err = p.natives.Invoke(t, p.u.MethodOfCode(pc))
	} else {
		s := step{p, t, pc, in.Read(), stack.Slots(t.FP)}
		outcome, err = s.execute()
	}
	t.CloseScope(scope)
	order.All()
	return outcome, err
}

// execute may meet an instruction that another thread has just linked, so
// no case takes it for granted that the fast path had cause to give up.
func (s *step) execute() (Outcome, error) {
	switch op := s.in.Op; {
	case op >= regcode.LinkConstant:
		return s.link()
	case op == regcode.Trace:
		s.Tracer.Step(s.t, s.frame())
		return Outcome{}, nil
	case op >= regcode.Call:
		return s.call()
	case op >= regcode.New:
		return s.object()
	case op >= regcode.GetStatic32:
		return retry, nil
	case op >= regcode.LoadByte:
		return s.access()
	case op == regcode.Throw:
		if s.ref(s.in.B) == heap.Null {
			return Outcome{}, throw.NullPointer()
		}
		return Outcome{}, s.t.Throw(s.ref(s.in.B))
	case op >= regcode.AddI:
		return s.define(s.arithmetic())
	}
	return retry, nil
}

// access finds out what stopped an access to an array or a field.
func (s *step) access() (Outcome, error) {
	o := s.ref(s.in.B)
	if o == heap.Null {
		return Outcome{}, throw.NullPointer()
	}
	if s.in.Op >= regcode.Length {
		return retry, nil
	}
	if index, length := s.slots.At(s.in.C).Int(), s.t.Heap.Length(o); index < 0 || int(index) >= length {
		return Outcome{}, throw.Newf(throw.ArrayIndexOutOfBoundsException, "Index %d out of bounds for length %d", index, length)
	}
	stored := s.u.ClassOf(s.ref(s.in.A))
	fits, err := s.u.CheckSubtype(stored, s.u.ClassOf(o).Component)
	if err == nil && !fits {
		err = throw.New(throw.ArrayStoreException, stored.String())
	}
	return retry, err
}

func (s *step) object() (Outcome, error) {
	in, t := &s.in, s.t
	switch word := meta.ClassWord(in.K); in.Op {
	case regcode.New:
		return s.defineRef(s.u.NewInstance(t, s.u.ClassAt(word)))
	case regcode.NewArray:
		return s.defineRef(t.NewArray(word, int(s.slots.At(in.B).Int())))
	case regcode.NewMultiArray:
		lengths := make([]int, in.B)
		for i := range lengths {
			lengths[i] = int(s.slots.At(in.A + regcode.Slot(i)).Int())
		}
		return s.defineRef(s.u.NewMultiArray(t, s.u.ClassAt(word), lengths))
	case regcode.CheckCast, regcode.InstanceOf:
		return s.checkType(s.u.ClassAt(word))
	case regcode.MarkLocks, regcode.CheckedExit, regcode.CheckLocks, regcode.ReleaseLocks:
		return s.checkedLocking()
	}
	switch o := s.ref(in.B); {
	case o == heap.Null:
		return Outcome{}, throw.NullPointer()
	case in.Op == regcode.MonitorEnter:
		return Outcome{}, t.Lock(o)
	default:
		return Outcome{}, t.Unlock(o)
	}
}

func (s *step) checkType(want *class.Class) (Outcome, error) {
	if s.ref(s.in.B) == heap.Null {
		return retry, nil
	}
	have := s.u.ClassOf(s.ref(s.in.B))
	is, err := s.u.CheckSubtype(have, want)
	if err == nil && !is && s.in.Op == regcode.CheckCast {
		err = throw.Newf(throw.ClassCastException, "class %s cannot be cast to class %s (%s)", have, want, s.u.Whereabouts(have, want))
	}
	return retry, err
}

// rewrite replaces the instruction with linked, unless another thread got there first.
func (s *step) rewrite(linked regcode.Instr) {
	s.rewriting.Lock()
	defer s.rewriting.Unlock()
	if f := s.frame(); f.Code.Instrs[f.Index].Op == s.in.Op {
		f.Code.Rewrite(f.Index, linked)
	}
}

func kindAccess(kind classfile.Kind, ordering regcode.Access) regcode.Slot {
	return regcode.Slot(regcode.Access(kind) | ordering)
}
