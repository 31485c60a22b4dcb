// Taking an allocation apart, once escape analysis has found where its object must exist.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/jit/ssa"
)

// transform follows the object's contents through the blocks that need it.
func (e *escape) transform() {
	home := e.object.Block
	atEnds := make([]ssa.Snapshot, len(e.Blocks))
	phis := map[*ssa.Block]ssa.Snapshot{}
	allocation := *e.object
	for _, b := range e.region() {
		now := ssa.Snapshot{Virtual: e.object, Fields: e.fields}
		switch {
		case b == home:
		case !e.needed[b.Index]:
			continue
		case len(b.Preds) == 1:
			now = atEnds[b.Preds[0].Index]
		default:
			now = e.newPhis(b, atEnds[b.Preds[0].Index].Locks)
			phis[b] = now
		}
		e.rewrite(b, func(v *ssa.Value) {
			if v != e.object && e.follow(v, &now, &allocation) {
				b.Append(v)
			}
		})
		if now.Real == nil && (e.phiTakes(b) || e.escapesAfter(b)) {
			e.materialize(b.End, &now, &allocation)
		}
		e.follow(b.End, &now, &allocation)
		if atEnds[b.Index] = now; e.phiTakes(b) {
			for _, phi := range b.Succs[0].Phis {
				if arg := &phi.Args[slices.Index(b.Succs[0].Preds, b)]; e.is(*arg) {
					*arg = now.Real
				}
			}
		}
	}
	for b, joined := range phis {
		for i, pred := range b.Preds {
			if joined.Real != nil {
				joined.Real.Args[i] = atEnds[pred.Index].Real
			}
			for j, f := range joined.Fields {
				f.Value.Args[i] = atEnds[pred.Index].Fields[j].Value
			}
		}
	}
	e.object.Op, e.object.Block, e.object.Deopt = ssa.Virtual, nil, nil
	if len(e.object.Args) > 0 {
		e.object.Int, e.object.Args = e.object.Args[0].Int, nil
	}
}

// newPhis returns the object's contents where paths meet. Their arguments come later.
func (e *escape) newPhis(b *ssa.Block, locks int) ssa.Snapshot {
	joined, args := ssa.Snapshot{Virtual: e.object, Locks: locks}, make([]*ssa.Value, len(b.Preds))
	for i := range args {
		args[i] = e.Const(ssa.Ref, 0)
	}
	if e.escapedIn[b.Index] {
		joined.Real = e.NewPhi(b, ssa.Ref, args...)
		joined.Real.Class, joined.Real.Flags = e.object.Class, e.object.Flags
		return joined
	}
	for _, f := range e.fields {
		f.Value = e.NewPhi(b, f.Value.Kind, args...)
		joined.Fields = append(joined.Fields, f)
	}
	return joined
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
		now.Fields[fieldOf(now.Fields, v)].Value = lastArg(v)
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
	real.Deopt = point()
	for i, f := range now.Fields {
		if value := f.Value.Resolved(); !value.IsNumber(0) {
			store := e.Block.Append(e.NewValue(*e.stores[i], e.stores[i].Args...))
			store.Args[0], store.Args[len(store.Args)-1], store.Before = real, value, point()
		}
	}
	e.Emit(ssa.Value{Op: ssa.Fence, Kind: ssa.Void}) // as at the end of its constructor
	*now = ssa.Snapshot{Virtual: e.object, Real: real}
}
