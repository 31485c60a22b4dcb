// Emptying the arms of a branch that the processor cannot predict, so that selects can replace it.
// Their checks and loads move ahead of it, on the guess that the checks will pass, and a store that both make moves after it.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
)

func speculateArms(o *Optimizer) {
	for _, b := range o.Blocks {
		if !b.End.Is(ssa.Erratic) || b.End.Before == nil || !isDiamond(b) || len(b.Succs[0].Succs[0].Preds) != 2 {
			continue
		}
		then, otherwise := b.Succs[0], b.Succs[1]
		stores := [2][]*ssa.Value{storesOf(then), storesOf(otherwise)}
		selects, canSelect := selectsFor(b)
		if !canSelect || len(then.Values)+len(otherwise.Values)+selects > maxSpeculated || !slices.EqualFunc(stores[0], stores[1], areAlike) ||
			!o.canSpeculate(b, then) || !o.canSpeculate(b, otherwise) {
			continue
		}
		for _, arm := range b.Succs {
			for _, v := range arm.Values {
				if v.Op.Has(ssa.Writes) {
					continue
				} else if v.Deopt != nil {
					v.Deopt, v.Cause = b.End.Before.Copy(), unit.Hoisted
				}
				b.Append(v)
			}
			arm.Values = nil
		}
		o.joinStores(then, stores)
	}
}

func storesOf(b *ssa.Block) []*ssa.Value {
	return slices.DeleteFunc(slices.Clone(b.Values), func(v *ssa.Value) bool { return !v.Op.Has(ssa.Writes) })
}

// areAlike reports whether two stores differ only in what integer selects can choose.
func areAlike(a, b *ssa.Value) bool {
	return a.Alias == b.Alias && a.Args[0].Unguarded() == b.Args[0].Unguarded() && !a.IsOrdered() && !ssa.IsFloat(a.LastArg().Kind)
}

// canSpeculate reports whether all of arm, other than its stores, may run before the end of b.
func (o *Optimizer) canSpeculate(b, arm *ssa.Block) bool {
	var stored []ssa.Alias
	for _, v := range arm.Values {
		switch {
		case v.Op.Has(ssa.Writes):
			stored = append(stored, v.Alias)
		case v.Op.Has(ssa.Reads):
			if v.IsOrdered() || slices.Contains(stored, v.Alias) {
				return false
			}
		case v.Op == ssa.Pinned: // unless it names the guard that it repeats, it may rest on this very branch
			if len(v.Args) == 1 {
				return false
			}
		case v.Op.Has(ssa.PassesOn):
			if o.HoistFailed(b.End.Before.State.Place.PC, v.Place.PC) {
				return false
			}
		case !isCheap(v) && v.Op != ssa.Length:
			return false
		}
	}
	return true
}

// joinStores makes one store of each pair, where the arms meet.
func (o *Optimizer) joinStores(then *ssa.Block, stores [2][]*ssa.Value) {
	join := then.Succs[0]
	first := slices.Index(join.Preds, then)
	for i, store := range stores[0] {
		for j := 1; j < len(store.Args); j++ {
			if mine, other := store.Args[j], stores[1][i].Args[j]; mine.Unguarded() != other.Unguarded() {
				store.Args[j] = o.emptyPhi(join, mine.Kind)
				store.Args[j].Args[first], store.Args[j].Args[1-first] = mine, other
			}
		}
		store.Block, store.Before = join, nil
	}
	join.Values = slices.Insert(join.Values, 0, stores[0]...)
}
