// A remainder whose quotient is wanted too, as when a number is taken apart into digits, is worked out from that.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// shareQuotients gives such a remainder a division of its own, and leaves it to numbering to make the two one.
func shareQuotients(o *Optimizer) {
	divisions := map[[2]*ssa.Value]*ssa.Block{}
	for _, b := range o.Blocks {
		for _, v := range b.Values {
			if v.Applies(regcode.Div) && !ssa.IsFloat(v.Kind) {
				divisions[[2]*ssa.Value(v.Args)] = b
			}
		}
	}
	hasQuotient := func(v *ssa.Value) bool {
		if !v.Applies(regcode.Rem) {
			return false
		}
		b := divisions[[2]*ssa.Value{v.Args[0], v.Args[1]}]
		return b != nil && (b.Dominates(v.Block) || v.Block.Dominates(b))
	}
	for _, b := range o.Blocks {
		if len(divisions) == 0 || !slices.ContainsFunc(b.Values, hasQuotient) {
			continue
		}
		o.rewrite(b, func(v *ssa.Value) {
			if hasQuotient(v) {
				v.Operator, v.Args[1] = regcode.Sub, o.Binary(regcode.Mul, o.Binary(regcode.Div, v.Args[0], v.Args[1]), v.Args[1])
			}
			b.Append(v)
		})
	}
}
