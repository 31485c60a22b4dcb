// Removing phis that have only one value to choose.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/jit/ssa"
)

func removeNeedlessPhis(o *Optimizer) {
	for again := true; again; {
		again = false
		for _, b := range o.Blocks {
			b.Phis = slices.DeleteFunc(b.Phis, func(phi *ssa.Value) bool {
				only := onlyChoice(phi)
				if only != nil {
					phi.ReplaceWith(only)
					again = true
				}
				return only != nil
			})
		}
	}
	o.Resolve()
}

// onlyChoice returns the one value, other than itself, that phi can have, or nil.
func onlyChoice(phi *ssa.Value) (only *ssa.Value) {
	phi.ResolveArgs()
	for _, arg := range phi.Args {
		switch {
		case arg.Unguarded() == phi || arg == only:
		case only != nil:
			return nil
		default:
			only = arg
		}
	}
	return only
}
