// Escape analysis through phis, for the object that a loop replaces on each trip, or that either of two paths makes.
//
// Each such phi becomes a phi for each field, and a virtual object that only reads them. Where one of the ways in
// brings an object that exists, one more phi remembers it, so that it is that very object that escapes in the end.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
)

const maxMergedPhis = 8

// A merge is some phis that take each other, and instances of one class.
type merge struct {
	*Optimizer
	phis    []*ssa.Value
	inputs  []input
	model   *ssa.Value                 // one of the inputs, which is an allocation
	members []*escape                  // the phis, and the allocations that need not be made for them
	parts   map[*ssa.Value][]ssa.Field // the phis that stand for each
}

// An input is an argument of a phi.
type input struct {
	phi  *ssa.Value
	edge int
}

func (in input) value() *ssa.Value { return in.phi.Args[in.edge] }

func isInstance(v *ssa.Value) bool { return v.Is(ssa.Exact | ssa.NonNull) }

// findMerge returns the merge that root is in, or nil if none of its inputs is an allocation.
func (o *Optimizer) findMerge(root *ssa.Value) *merge {
	if root.Kind != ssa.Ref || root.Op != ssa.Phi {
		return nil
	}
	m := &o.candidate // most come to nothing
	*m = merge{Optimizer: o, phis: append(m.phis[:0], root), inputs: m.inputs[:0]}
	for i := 0; i < len(m.phis) && i < maxMergedPhis; i++ {
		for edge, arg := range m.phis[i].Args {
			switch inner := arg.Unguarded(); {
			case slices.Contains(m.phis, inner):
			case inner.Op == ssa.Phi && (isInstance(inner) || !isInstance(arg)):
				m.phis = append(m.phis, inner)
			default:
				if m.inputs = append(m.inputs, input{m.phis[i], edge}); inner.Op == ssa.New || inner.Op == ssa.Box {
					m.model = inner
				}
			}
		}
	}
	if m.model == nil || len(m.phis) > maxMergedPhis {
		return nil
	}
	return &merge{Optimizer: o, phis: slices.Clone(m.phis), inputs: slices.Clone(m.inputs), model: m.model}
}

// forEachMerge goes backwards, so that it meets the largest merges first. It reports whether f has changed any.
func (o *Optimizer) forEachMerge(f func(*merge) bool) (changed bool) {
	for _, b := range slices.Backward(o.Blocks) {
		for _, phi := range o.List(b.Phis) {
			if m := o.findMerge(phi); m != nil && f(m) {
				changed = true
			}
		}
	}
	return changed
}

func (m *merge) isOfItsClass(v *ssa.Value) bool { return isInstance(v) && v.Class == m.model.Class }

// settleClass reports whether it has found out that the phis hold only instances of one class.
// It guesses that of what a loop starts with, as it must for a loop that is entered by on-stack replacement.
func (m *merge) settleClass() bool {
	guesses := slices.DeleteFunc(slices.Clone(m.inputs), func(in input) bool { return m.isOfItsClass(in.value()) })
	if !slices.ContainsFunc(m.phis, func(phi *ssa.Value) bool { return !isInstance(phi) }) || slices.ContainsFunc(guesses, m.cannotGuess) {
		return false
	}
	for _, in := range guesses {
		preheader := in.phi.Block.Preds[0]
		m.Block, m.Place = preheader, preheader.End.Place
		guard := ssa.Value{Op: ssa.ClassGuard, Kind: ssa.Ref, Class: m.model.Class, Flags: m.model.Flags, Cause: unit.Hoisted, Deopt: preheader.End.Before.Copy()}
		in.phi.Args[0] = m.Emit(guard, in.value())
	}
	for _, phi := range m.phis {
		phi.Class, phi.Flags = m.model.Class, ssa.Exact|ssa.NonNull
	}
	return true
}

func (m *merge) cannotGuess(in input) bool {
	v, entry := in.value(), in.phi.Block.Preds[0].End
	return !in.phi.Block.IsHeader() || in.edge > 0 || v.IsConstant() || v.Class != nil && !m.model.Class.IsSubtypeOf(v.Class) ||
		entry.Before == nil || m.HoistFailed(entry.Place.PC, entry.Place.PC) || m.isStored()
}

// isStored reports whether a phi's object is put in the heap, as the head of a list is in its next node. It will not be removed then.
func (m *merge) isStored() bool {
	return slices.ContainsFunc(m.model.Block.Values, func(v *ssa.Value) bool {
		return v.Op.Has(ssa.Writes) && (slices.Contains(m.phis, v.LastArg().Unguarded()) || v.LastArg().Unguarded() == m.model)
	})
}

// dissolve takes the phis apart, if that is possible and worth it.
func (m *merge) dissolve() bool {
	if slices.ContainsFunc(m.phis, func(phi *ssa.Value) bool { return !m.isOfItsClass(phi) }) || !m.enlist() {
		return false
	}
	var shape contents
	for _, e := range m.members {
		for _, access := range e.accesses {
			shape.note(m.Graph, access)
		}
	}
	if m.takesRealObjects() {
		loads := slices.DeleteFunc(slices.Clone(shape.accesses), func(v *ssa.Value) bool { return v.Op != ssa.Load })
		if slices.ContainsFunc(m.members, func(e *escape) bool { return e.object.Op == ssa.Phi && e.mayGoStale(loads) }) {
			return false
		}
		shape.fields = append(shape.fields, ssa.Field{Offset: ssa.Identity, Kind: ssa.Ref, Value: m.Const(ssa.Ref, 0)})
	}
	m.parts = map[*ssa.Value][]ssa.Field{}
	for _, phi := range m.phis {
		m.parts[phi] = m.newParts(phi.Block, shape.fields)
	}
	model := *m.model
	for _, e := range m.members {
		e.contents = shape
		e.transform(&model)
	}
	for _, phi := range m.phis {
		m.readRealInputs(phi, shape.accesses)
	}
	for _, e := range m.members {
		e.retire(&model)
	}
	m.Resolve()
	return true
}

// enlist finds the members, and reports whether they would save allocations.
func (m *merge) enlist() bool {
	saved, spent := 0.0, 0.0
	for _, phi := range m.phis {
		e := m.newEscape(phi)
		if !e.analyze() {
			return false
		}
		m.members, spent = append(m.members, e), spent+e.cost
	}
	for _, in := range m.inputs {
		object := in.value().Unguarded()
		if object.Op != m.model.Op || m.isMember(object) {
			continue
		}
		if e := m.newEscape(object); e.analyze() && e.isWorthIt() {
			m.members, saved = append(m.members, e), saved+e.object.Block.Frequency-e.cost
		}
	}
	// Taking one member apart must not change where another escapes.
	return spent < (1-minSaving)*saved && !slices.ContainsFunc(m.members, func(e *escape) bool { return slices.ContainsFunc(e.holds, m.isMember) })
}

func (m *merge) newEscape(object *ssa.Value) *escape {
	return &escape{Optimizer: m.Optimizer, object: object, region: m.Blocks[object.Block.Index:], merge: m}
}

func (m *merge) isMember(v *ssa.Value) bool {
	return slices.ContainsFunc(m.members, func(e *escape) bool { return e.is(v) })
}

// takesRealObjects reports whether any argument of the phis may be an object that exists.
func (m *merge) takesRealObjects() bool {
	for _, phi := range m.phis {
		for edge, arg := range phi.Args {
			i := slices.IndexFunc(m.members, func(e *escape) bool { return e.is(arg) })
			if i < 0 || m.members[i].escapedOut[phi.Block.Preds[edge].Index] {
				return true
			}
		}
	}
	return false
}

// mayGoStale reports whether, if the object of a phi exists, a field may change after the phi that this or a later one loads.
func (e *escape) mayGoStale(loads []*ssa.Value) bool {
	changes := func(v *ssa.Value) bool {
		return slices.ContainsFunc(loads, func(load *ssa.Value) bool {
			if !v.Op.Has(ssa.Writes) || v.Alias != load.Alias {
				return v.ClobbersMemory() && !load.Is(ssa.Final)
			}
			holder := v.Args[0].Unguarded()
			return holder.Op != ssa.New || !e.object.Block.Dominates(holder.Block) // or else it is newer
		})
	}
	return slices.ContainsFunc(e.region, func(b *ssa.Block) bool {
		return (e.needed[b.Index] || b == e.object.Block) && slices.ContainsFunc(b.Values, changes)
	})
}

// handOver passes the contents of a member to the phi that takes it from b.
func (m *merge) handOver(phi *ssa.Value, b *ssa.Block, fields []ssa.Field) {
	edge := slices.Index(phi.Block.Preds, b)
	for i, part := range m.parts[phi] {
		part.Value.Args[edge] = fields[i].Value
	}
}

// readRealInputs does the same for the arguments of phi that are not members, or no longer.
func (m *merge) readRealInputs(phi *ssa.Value, accesses []*ssa.Value) {
	for edge, arg := range phi.Args {
		if m.isMember(arg) {
			continue
		}
		m.Block, m.Place = phi.Block.Preds[edge], phi.Block.Preds[edge].End.Place
		for i, part := range m.parts[phi] {
			if part.Value.Args[edge] = arg; part.Offset != ssa.Identity {
				load := ssa.Value{Op: ssa.Load, Kind: part.Value.Kind, Access: masm.Plain(part.Kind), Alias: accesses[i].Alias, Int: accesses[i].Int}
				part.Value.Args[edge] = m.Emit(load, arg)
			}
		}
	}
}
