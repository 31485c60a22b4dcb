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

// maxComparedPhis keeps a block with very many from taking quadratic time.
const maxComparedPhis = 32

// mergeEqualPhis leaves one of those that make the same choices, as when a field that was removed holds what a local does.
func mergeEqualPhis(b *ssa.Block) {
	kept := b.Phis[:0]
	for _, phi := range b.Phis {
		phi.ResolveArgs()
		i := slices.IndexFunc(kept[:min(len(kept), maxComparedPhis)], func(other *ssa.Value) bool {
			return slices.Equal(other.Args, phi.Args)
		})
		if i < 0 {
			kept = append(kept, phi)
		} else {
			phi.ReplaceWith(kept[i])
		}
	}
	b.Phis = kept
}
