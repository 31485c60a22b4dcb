// Removing values that nothing needs.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/jit/ssa"
)

func removeDeadValues(o *Optimizer) {
	needed, visit := make([]bool, o.ValueCount()), o.NewVisit()
	work := o.work[:0]
	need := func(v **ssa.Value) {
		if !needed[(*v).ID] {
			needed[(*v).ID], work = true, append(work, *v)
		}
	}
	for _, b := range o.Blocks {
		for v := range b.All() {
			if !v.IsRemovable() {
				need(&v)
			}
		}
	}
	for len(work) > 0 {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		for i := range v.Args {
			need(&v.Args[i])
		}
		visit.Values(v.Deopt, need)
		visit.Values(v.Before, need)
	}
	o.work = work
	isDead := func(v *ssa.Value) bool { return !needed[v.ID] }
	for _, b := range o.Blocks {
		b.Phis, b.Values = slices.DeleteFunc(b.Phis, isDead), slices.DeleteFunc(b.Values, isDead)
	}
}
