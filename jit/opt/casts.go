// Casts whose result is used at once. Null is of no class, so a cast that does not look out for it is a null check too.

package opt

import (
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
)

// fuseCasts must come after the last value numbering, which takes every cast to let null pass.
func fuseCasts(o *Optimizer) {
	for _, b := range o.Blocks {
		kept := b.Values[:0]
		for _, v := range b.Values {
			if len(kept) == 0 || !o.takesOver(kept[len(kept)-1], v) {
				kept = append(kept, v)
			}
		}
		b.Values = kept
	}
}

// takesOver makes cast fail for null, if check is the test for that.
func (o *Optimizer) takesOver(cast, check *ssa.Value) bool {
	if cast.Op != ssa.CastGuard || cast.Is(ssa.IgnoresNull) || check.Op != ssa.Guard || check.Cond != regcode.Ne ||
		check.Args[0] != cast.Args[0] || !check.Args[1].IsNumber(0) || o.HoistFailed(cast.Deopt.State.Place.PC, check.Place.PC) {
		return false
	}
	cast.Flags, cast.Cause, cast.Place = cast.Flags|ssa.IgnoresNull, unit.Hoisted, check.Place
	return true
}
