// Once no load will move again, values need not say which guards they rely on.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/jit/ssa"
)

// unguard also drops the states that were only there for a pass to use.
func unguard(o *Optimizer) {
	o.unguarded = true
	for _, b := range o.Blocks {
		for v := range b.All() {
			switch {
			case v.Op == ssa.Pinned:
				b.Narrows = b.Narrows || len(v.Args) == 1 && v.Class != nil && v.Class != v.Args[0].Class
			case len(v.Args) == 0 || !v.Args[0].Is(ssa.NonNull):
			case v.Op >= ssa.UnsafeLoad && v.Op <= ssa.UnsafeSwap:
				v.Flags |= ssa.InHeap
			case v.Op == ssa.InstanceOf || v.Op == ssa.CastGuard:
				v.Flags |= ssa.IgnoresNull
			}
			for i, arg := range v.Args {
				v.Args[i] = arg.Unguarded()
			}
			v.Before = nil
		}
	}
	for _, b := range o.Blocks {
		b.Values = slices.DeleteFunc(b.Values, func(v *ssa.Value) bool { return v.Op == ssa.Pinned })
	}
	removeNeedlessPhis(o)
	removeDeadValues(o)
}
