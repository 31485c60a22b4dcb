// Partial escape analysis. An allocation is put off until its object escapes, so paths on which
// it does not are spared it. Until then its fields are values, and nothing needs its lock.
//
// Objects are taken one at a time. One that is stored in another escapes, until that
// other has itself been taken apart, so the pass repeats while it gets anywhere.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/jit/ssa"
)

const (
	maxEscapeRounds  = 6
	maxVirtualLength = 16
	// minSaving is the share of its allocations that an object must be spared.
	minSaving = 0.1
)

func removeAllocations(o *Optimizer) {
	for range maxEscapeRounds {
		changed := o.removeSingleAllocations()
		if o.forEachMerge((*merge).settleClass) {
			numberValues(o) // which removes the checks of those phis
		}
		if !o.forEachMerge((*merge).dissolve) && !changed {
			break
		}
		removeNeedlessPhis(o)
		numberValues(o)
		removeDeadValues(o)
	}
}

// removeSingleAllocations goes on while taking objects apart sets free those that they held.
func (o *Optimizer) removeSingleAllocations() (changed bool) {
	var refused []*ssa.Value
	for freed := true; freed; {
		var held []*ssa.Value
		removed := false
		for _, c := range slices.Backward(o.surveyAllocations()) { // outer objects tend to be made last
			if slices.Contains(held, c.object) || slices.Contains(refused, c.object) {
				continue
			}
			if e, allocation := (escape{Optimizer: o, object: c.object, region: c.region}), *c.object; e.analyze() && e.isWorthIt() {
				e.transform(&allocation)
				e.retire(&allocation)
				removed, held = true, append(held, e.holds...)
			} else {
				refused = append(refused, c.object)
			}
		}
		if removed {
			o.Resolve()
		}
		changed, freed = changed || removed, slices.ContainsFunc(held, isCandidate)
		refused = slices.DeleteFunc(refused, func(v *ssa.Value) bool { return slices.Contains(held, v) })
	}
	return changed
}

// An escape is the work on one allocation, or on one phi of a merge.
type escape struct {
	*Optimizer
	contents
	object *ssa.Value
	region []*ssa.Block // from its own, as far as it may be needed
	merge  *merge       // whose phis may take the object without its escaping, or nil
	holds  []*ssa.Value // what is stored in it
	locked bool
	cost   float64 // how often it must be made after all
	// By the index of a block: whether the object is needed when it starts, and has escaped when it starts and ends.
	needed, escapedIn, escapedOut []bool
}

// contents are the fields that matter, as they start out, each with one of its accesses.
type contents struct {
	fields   []ssa.Field
	accesses []*ssa.Value
}

func (c *contents) note(g *ssa.Graph, access *ssa.Value) {
	if kind := access.Access.Kind(); fieldOf(c.fields, access) < 0 {
		c.fields = append(c.fields, ssa.Field{Offset: offsetOf(access), Kind: kind, Value: g.Const(ssa.KindOf(kind), 0)})
		c.accesses = append(c.accesses, g.NewValue(*access, access.Args...))
	}
}

// A use says what a value does with the object.
type use uint8

const (
	ignores use = iota
	mentions
	accesses
	locks
	leaks
)

func (e *escape) is(v *ssa.Value) bool { return v.Unguarded() == e.object }

func (e *escape) useBy(v *ssa.Value) use {
	switch {
	case !slices.ContainsFunc(v.Args, e.is):
		if v.Deopt.Mentions(e.object) || v.Before.Mentions(e.object) {
			return mentions
		}
		return ignores
	case v.Op == ssa.KeepAlive, v.Op == ssa.Pinned:
		return accesses
	case (e.object.Op == ssa.Phi || e.object.Op == ssa.Box) && (v.Op != ssa.Load || v.IsOrdered()): // others may have the object too
		return leaks
	case v.Op == ssa.MonitorEnter || v.Op == ssa.MonitorExit:
		return locks
	case v.Op < ssa.Load || v.Op > ssa.StoreElement || !e.is(v.Args[0]) || slices.ContainsFunc(v.Args[1:], e.is):
		return leaks
	case v.Op >= ssa.LoadElement && (v.Args[1].Op != ssa.Const || e.object.Op != ssa.NewArray || uint64(v.Args[1].Int) >= uint64(e.object.Args[0].Int)):
		return leaks
	}
	return accesses
}

func offsetOf(access *ssa.Value) heap.Offset {
	if access.Op == ssa.LoadElement || access.Op == ssa.StoreElement {
		return heap.Offset(heap.ElementsOffset + access.Args[1].Int<<access.Access.Kind().Shift())
	}
	return heap.Offset(access.Int)
}

func fieldOf(fields []ssa.Field, access *ssa.Value) int {
	return slices.IndexFunc(fields, func(f ssa.Field) bool { return f.Offset == offsetOf(access) })
}

// stateBefore returns where the object could be made, ahead of v.
func stateBefore(v *ssa.Value) *ssa.Point {
	if v.Before != nil || v.Op == ssa.Call || v.Op == ssa.Throw {
		return v.Before
	}
	return v.Deopt
}

// takers returns the phis of the block after b that take the object from b.
func (e *escape) takers(b *ssa.Block) (phis []*ssa.Value) {
	if b.End.Op == ssa.Jump {
		i := slices.Index(b.Succs[0].Preds, b)
		for _, phi := range b.Succs[0].Phis {
			if e.is(phi.Args[i]) {
				phis = append(phis, phi)
			}
		}
	}
	return phis
}

// leaksToPhi reports whether a phi takes the object from b, other than one of its merge that becomes its only name.
func (e *escape) leaksToPhi(b *ssa.Block) bool {
	phis := e.takers(b)
	return len(phis) > 1 || len(phis) == 1 && (e.merge == nil || !slices.Contains(e.merge.phis, phis[0]) || e.needed[b.Succs[0].Index])
}

// analyze reports whether putting the allocation off is possible.
func (e *escape) analyze() bool {
	home, count := e.object.Block, len(e.Blocks)
	e.needed, e.escapedIn, e.escapedOut = make([]bool, count), make([]bool, count), make([]bool, count)
	firstLeak := make([]*ssa.Value, len(e.region)) // from home on
	if e.object.Op == ssa.Box {
		e.note(e.Graph, e.object)
	}
	for _, b := range e.region {
		if home.Dominates(b) {
			firstLeak[b.Index-home.Index] = e.scan(b)
		}
	}
	for _, b := range e.region {
		if firstLeak[b.Index-home.Index] == nil && (b == home || e.needed[b.Index]) && e.leaksToPhi(b) {
			firstLeak[b.Index-home.Index] = b.End
		}
	}
	for again := true; again; {
		again = false
		for _, b := range e.region {
			in := e.needed[b.Index] && slices.ContainsFunc(b.Preds, func(pred *ssa.Block) bool { return e.escapedOut[pred.Index] })
			out := in || firstLeak[b.Index-home.Index] != nil
			again = again || out != e.escapedOut[b.Index]
			e.escapedIn[b.Index], e.escapedOut[b.Index] = in, out
		}
	}
	for _, b := range e.region {
		at := firstLeak[b.Index-home.Index]
		if at == nil && e.escapesAfter(b) {
			at = b.End
		}
		if at != nil && !e.escapedIn[b.Index] {
			if e.cost += b.Frequency; stateBefore(at) == nil || e.locked {
				return false
			}
		}
	}
	return true
}

func (e *escape) isWorthIt() bool { return e.cost <= (1-minSaving)*e.object.Block.Frequency }

// scan notes what b does with the object, and returns the first value through which it escapes.
func (e *escape) scan(b *ssa.Block) (leak *ssa.Value) {
	uses := len(e.takers(b)) > 0
	for v := range b.All() {
		if v.Op == ssa.Phi {
			continue
		}
		use := e.useBy(v)
		uses, e.locked = uses || use != ignores, e.locked || use == locks
		if use == leaks && leak == nil {
			leak = v
		}
		if use == accesses && v.Op.Has(ssa.Writes) {
			e.holds = append(e.holds, v.LastArg().Unguarded())
			e.note(e.Graph, v)
		} else if use == accesses && v.Op == ssa.Load && e.object.Op == ssa.Phi {
			e.note(e.Graph, v)
		}
	}
	if uses {
		e.markNeeded(b)
	}
	return leak
}

func (e *escape) markNeeded(b *ssa.Block) {
	if b != e.object.Block && !e.needed[b.Index] {
		e.needed[b.Index] = true
		for _, pred := range b.Preds {
			e.markNeeded(pred)
		}
	}
}

// escapesAfter reports whether b must make the object, because it goes on to meet a path that has.
func (e *escape) escapesAfter(b *ssa.Block) bool {
	return b.End.Op == ssa.Jump && e.escapedIn[b.Succs[0].Index] && !e.escapedOut[b.Index]
}
