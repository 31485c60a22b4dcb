// Removing stores that nothing can see: those that are overwritten first, and those of zero in a new object.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/jit/ssa"
)

// maxPendingStores keeps a long run of stores from taking quadratic time.
const maxPendingStores = 16

func removeDeadStores(o *Optimizer) {
	var pending []*ssa.Value // stores that nothing has seen yet
	for _, b := range o.Blocks {
		var dead []*ssa.Value
		var blank *ssa.Value // a new object, whose fields are zero but for those pending
		pending = pending[:0]
		for _, v := range b.Values {
			overlaps := func(store *ssa.Value) bool { return store.Alias == v.Alias && !areApart(store, v) }
			switch {
			case v.Op.Has(ssa.Repeatable|ssa.Removable) && !v.Op.Has(ssa.Reads) && v.Deopt == nil && v.Op != ssa.VectorLoad:
			case v.Op == ssa.New:
				pending, blank = pending[:0], v
			case !v.Op.Has(ssa.Reads|ssa.Writes) || v.IsOrdered() || len(pending) == maxPendingStores:
				pending, blank = pending[:0], nil
			case v.Op.Has(ssa.Reads):
				pending, blank = slices.DeleteFunc(pending, overlaps), nil
			default:
				i := slices.IndexFunc(pending, func(store *ssa.Value) bool { return placeKey(store, 0) == placeKey(v, 0) })
				switch {
				case i >= 0:
					dead, pending[i] = append(dead, pending[i]), v
				case v.Args[0] == blank && v.LastArg().IsNumber(0) && !slices.ContainsFunc(pending, overlaps):
					dead = append(dead, v)
				default:
					pending = append(pending, v)
				}
				if v.LastArg().Kind == ssa.Ref && v.Args[0] != blank { // it may publish an object, whose final fields promise what has been stored so far
					pending, blank = append(pending[:0], v), nil
				}
			}
		}
		b.Values = slices.DeleteFunc(b.Values, func(v *ssa.Value) bool { return slices.Contains(dead, v) })
	}
}
