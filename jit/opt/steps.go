// Stepping a variable of a loop as late as can be. Its old and its new value are then not needed at once, and share a register.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/jit/ssa"
)

func delaySteps(o *Optimizer) {
	for _, l := range o.Loops {
		for _, phi := range l.Header.Phis {
			if next := phi.Args[1]; isAssociative(next) && next.Args[0] == phi && next.Args[1].Op == ssa.Const {
				delay(next)
			}
		}
	}
}

// delay moves v past the uses of its first argument in its block that come before any of its own.
func delay(v *ssa.Value) {
	values := v.Block.Values
	from := slices.Index(values, v)
	to := from
	for i := from + 1; i < len(values) && !slices.Contains(values[i].Args, v) && !values[i].Deopt.Mentions(v); i++ {
		if slices.Contains(values[i].Args, v.Args[0]) {
			to = i
		}
	}
	copy(values[from:to], values[from+1:])
	values[to] = v
}
