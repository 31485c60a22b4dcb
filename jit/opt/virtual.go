// Taking an allocation apart, once escape analysis has found where its object must exist.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// transform follows the object's contents through the blocks that need it.
// Where the object is made after all, it is by a copy of allocation.
func (e *escape) transform(allocation *ssa.Value) {
	home := e.object.Block
	snapshots := make([]ssa.Snapshot, len(e.region))
	atEnd := func(b *ssa.Block) *ssa.Snapshot { return &snapshots[b.Index-home.Index] }
	phis := map[*ssa.Block]ssa.Snapshot{}
	for _, b := range e.region {
		var now ssa.Snapshot
		switch {
		case b == home:
			now = e.newborn()
		case !e.needed[b.Index]:
			continue
		case len(b.Preds) == 1:
			now = *atEnd(b.Preds[0])
		default:
			now = e.newPhis(b, atEnd(b.Preds[0]).Locks)
			phis[b] = now
		}
		e.rewrite(b, func(v *ssa.Value) {
			if v != e.object && e.follow(v, &now, allocation) {
				b.Append(v)
			}
		})
		if now.Real == nil && (e.leaksToPhi(b) || e.escapesAfter(b)) {
			e.materialize(b.End, &now, allocation)
		}
		e.follow(b.End, &now, allocation)
		*atEnd(b) = now
		for _, phi := range e.takers(b) {
			if now.Real != nil {
				phi.Args[slices.Index(phi.Block.Preds, b)] = now.Real
			} else {
				e.merge.handOver(phi, b, now.Fields)
			}
		}
	}
	for b, joined := range phis {
		for i, pred := range b.Preds {
			if joined.Real != nil {
				joined.Real.Args[i] = atEnd(pred).Real
			}
			for j, f := range joined.Fields {
				f.Value.Args[i] = atEnd(pred).Fields[j].Value
			}
		}
	}
}

// newborn returns the object's contents where it is defined.
func (e *escape) newborn() ssa.Snapshot {
	s := own(ssa.Snapshot{Virtual: e.object, Fields: e.fields})
	switch e.object.Op {
	case ssa.Phi:
		s.Fields = e.merge.parts[e.object]
	case ssa.Box:
		s.Fields[0].Value = e.object.Args[0]
	}
	return s
}

// retire leaves the object only a name in the points that mention it.
func (e *escape) retire(allocation *ssa.Value) {
	v := e.object
	switch {
	case v.Op == ssa.Phi:
		v.Block.Phis = slices.DeleteFunc(v.Block.Phis, func(phi *ssa.Value) bool { return phi == v })
	case e.cost == 0:
		e.remark(v, "allocation", true, "the object does not escape")
	default:
		e.remark(v, "allocation", true, "it is put off until the object escapes")
	}
	v.Op, v.Block, v.Deopt, v.Int, v.Args = ssa.Virtual, nil, nil, 0, nil
	switch allocation.Op {
	case ssa.NewArray:
		v.Int = allocation.Args[0].Int
	case ssa.Box:
		v.Args = allocation.Args[1:2]
	}
}

// newPhis returns the object's contents where paths meet. Their arguments come later.
func (e *escape) newPhis(b *ssa.Block, locks int) ssa.Snapshot {
	if !e.escapedIn[b.Index] {
		return ssa.Snapshot{Virtual: e.object, Locks: locks, Fields: e.newParts(b, e.fields)}
	}
	real := e.emptyPhi(b, ssa.Ref)
	real.Class, real.Flags = e.object.Class, e.object.Flags
	return ssa.Snapshot{Virtual: e.object, Real: real}
}

// newParts returns fields with a new phi of b for each.
func (o *Optimizer) newParts(b *ssa.Block, fields []ssa.Field) []ssa.Field {
	fields = slices.Clone(fields)
	for i := range fields {
		fields[i].Value = o.emptyPhi(b, fields[i].Value.Kind)
	}
	return fields
}

func (o *Optimizer) emptyPhi(b *ssa.Block, kind ssa.Kind) *ssa.Value {
	return o.NewPhi(b, kind, slices.Repeat([]*ssa.Value{o.Const(kind, 0)}, len(b.Preds))...)
}

// follow takes the object's contents past v, and reports whether v is to stay.
func (e *escape) follow(v *ssa.Value, now *ssa.Snapshot, allocation *ssa.Value) bool {
	use := e.useBy(v)
	if use == leaks && now.Real == nil {
		e.materialize(v, now, allocation)
	}
	switch {
	case use == ignores:
		return true
	case now.Real != nil:
		for i, arg := range v.Args {
			if e.is(arg) {
				v.Args[i] = now.Real
			}
		}
	case use != mentions:
		e.simulate(v, now)
		return false
	}
	for _, p := range [...]*ssa.Point{v.Deopt, v.Before} {
		if p.Mentions(e.object) {
			p.Objects = append(p.Objects, own(*now))
		}
	}
	return true
}

// own returns a copy of s whose fields a later pass can change.
func own(s ssa.Snapshot) ssa.Snapshot {
	s.Fields = slices.Clone(s.Fields)
	return s
}

// simulate does to the contents what v would have done to the object.
func (e *escape) simulate(v *ssa.Value, now *ssa.Snapshot) {
	switch {
	case v.Op == ssa.MonitorEnter:
		now.Locks++
		e.remark(v, "lock", true, "no other thread can see the object")
	case v.Op == ssa.MonitorExit:
		now.Locks--
	case v.Op == ssa.Pinned:
		v.ReplaceWith(e.object)
	case v.Op.Has(ssa.Writes):
		*now = own(*now)
		now.Fields[fieldOf(now.Fields, v)].Value = v.LastArg()
	case v.Op.Has(ssa.Reads):
		if i := fieldOf(now.Fields, v); i >= 0 {
			v.ReplaceWith(now.Fields[i].Value)
		} else {
			v.ReplaceWith(e.Const(v.Kind, 0))
		}
	}
}

// materialize makes the object, ahead of user.
func (e *escape) materialize(user *ssa.Value, now *ssa.Snapshot, allocation *ssa.Value) {
	point := func() *ssa.Point {
		p := stateBefore(user).Copy()
		if p.Mentions(e.object) {
			p.Objects = append(p.Objects, own(*now))
		}
		return p
	}
	real := e.Block.Append(e.NewValue(*allocation, allocation.Args...))
	if real.Deopt = point(); real.Op == ssa.Box {
		real.Args[0] = now.Fields[0].Value
	} else {
		for i, access := range e.accesses {
			if value := now.Fields[i].Value.Resolved(); !value.IsNumber(0) {
				e.initialize(real, access, value).Before = point()
			}
		}
		e.Emit(ssa.Value{Op: ssa.Fence, Kind: ssa.Void}) // as at the end of its constructor
	}
	if len(now.Fields) > len(e.accesses) {
		identity, either := now.Fields[len(e.accesses)].Value.Resolved(), ssa.Value{Op: ssa.Select, Kind: ssa.Ref, Cond: regcode.Eq, Class: real.Class, Flags: real.Flags}
		either.Before = point()
		real = e.Emit(either, identity, e.Const(ssa.Ref, 0), real, identity)
	}
	*now = ssa.Snapshot{Virtual: e.object, Real: real}
}

// initialize stores value where access goes. No other thread sees the object yet, so the store needs no order.
func (e *escape) initialize(o, access, value *ssa.Value) *ssa.Value {
	store := ssa.Value{Op: ssa.Store, Kind: ssa.Void, Access: masm.Plain(access.Access.Kind()), Alias: access.Alias, Int: access.Int}
	if access.Op != ssa.StoreElement {
		return e.Emit(store, o, value)
	}
	store.Op = ssa.StoreElement
	return e.Emit(store, o, access.Args[1], value)
}
