// Calls of the methods that have routines.

package build

import (
	"strings"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/routine"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
)

// refusalRate is assumed of a routine that is known to refuse now and then.
const refusalRate = 0.01

// callRoutine emits the current call, if m has a routine or the builder knows what it does.
func (b *builder) callRoutine(m *class.Method, args []*ssa.Value) bool {
	if m.Class.Loader != b.Universe.Boot || m.Has(class.DontInline) {
		return false
	}
	if b.expand(m, args) {
		b.explain(m, true, unit.IsIntrinsic)
		b.jump(b.index + 1)
		return true
	}
	r := b.unit.Links.Routine(b.Routines, m, b.arraysOf(m, args))
	if r == nil {
		return false
	}
	b.explain(m, true, unit.HasRoutine)
	if m.Name == "isAssignableFrom" {
		b.acceptSame(args[0], args[1])
	}
	result := b.emitRoutine(m, r, args)
	if r.Refuses {
		result = b.unlessRefused(m, r, args, result)
	}
	if kind := ssa.KindOf(b.kind()); kind != ssa.Void {
		b.define(b.As(kind, result))
	}
	b.jump(b.index + 1)
	return true
}

// arraysOf returns the class of the array that m clones or copies to, if that is known and all elements will fit it.
func (b *builder) arraysOf(m *class.Method, args []*ssa.Value) *class.Class {
	var from, to *ssa.Value
	switch {
	case m.Name == "clone" && m.Class.Super == nil:
		from, to = args[0], args[0]
	case m.Name == "arraycopy" && m.Class.Name == "java/lang/System":
		from, to = args[0], args[2]
	}
	if to == nil || !to.Is(ssa.Exact) || !to.Class.IsArray() || from.Class == nil || !from.Class.IsSubtypeOf(to.Class) {
		return nil
	}
	switch {
	case to.Class.Component.IsPrimitive() || to.Class == b.Universe.ObjectArray:
		return to.Class
	case m.IsStatic(): // a copy needs to know only the size of an element
		return b.Universe.ObjectArray
	}
	return nil
}

func (b *builder) emitRoutine(m *class.Method, r *routine.Routine, args []*ssa.Value) *ssa.Value {
	var used []*ssa.Value
	for _, p := range r.Params {
		used = append(used, args[p.Slot])
	}
	v := ssa.Value{Op: ssa.Inspect, Kind: r.Result, Int: int64(r.Entry)}
	switch r.Effect {
	case routine.Pure:
		v.Op = ssa.Function
		return b.Emit(v, used...)
	case routine.WritesElements:
		v.Op = ssa.Routine
	case routine.WritesFields:
		v.Op, v.Access = ssa.Routine, regcode.Volatile // so that no load is shared across it
		b.forgetStores()
	}
	return b.effect(b.resultOf(m, v, args), used...)
}

// resultOf says what it can of v, which is what m returns.
func (b *builder) resultOf(m *class.Method, v ssa.Value, args []*ssa.Value) ssa.Value {
	switch result := classfile.Result(m.Descriptor); {
	case m.Name == "clone" || strings.HasPrefix(m.Name, "copyOf"):
		v.Class, v.Flags = args[0].Class, v.Flags|args[0].Flags&ssa.Exact
	case result[0] == '[':
		v = typed(v, b.unit.Links.Declared(m.Class, result))
	}
	return v
}

// unlessRefused returns result on the path where the routine has done its work. The other path
// deoptimizes if the routine has never refused here, and otherwise calls the method itself.
func (b *builder) unlessRefused(m *class.Method, r *routine.Routine, args []*ssa.Value, result *ssa.Value) *ssa.Value {
	cond, _ := r.Success()
	if !r.Allocates && b.mayGuess() {
		return b.guard(cond, result, b.Const(result.Kind, 0), unit.Unreached)
	}
	call := ssa.Value{Op: ssa.Call}
	if result.Kind == ssa.Ref {
		call.Flags = ssa.NonNull
	}
	index, slots := b.index, b.slots
	done, refused := b.split(cond, result, b.Const(result.Kind, 0), 1-refusalRate)
	b.Block, b.slots = refused, b.List(slots)
	b.emitCall(b.resultOf(m, call, args), b.Const(ssa.Int, int64(m.Word)), args)
	b.Block, b.slots = done, slots
	if b.at(index); result.Kind == ssa.Ref {
		return b.Emit(ssa.Value{Op: ssa.Pinned, Kind: ssa.Ref, Flags: ssa.NonNull}, result)
	}
	return result
}

// mayGuess reports whether the current call may deoptimize for arguments that it has not had so far.
func (b *builder) mayGuess() bool { return !b.Cautious && !b.counter(b.index).Surprised }
