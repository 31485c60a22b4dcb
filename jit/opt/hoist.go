// Moving out of a loop whatever is the same on every trip.
//
// A check goes too, on the guess that it will pass. If it fails there, the interpreter
// takes over at the head of the loop, and the next compilation leaves that check where it was.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
)

func hoistInvariants(o *Optimizer) {
	for _, l := range o.Loops {
		w, preheader := o.writesOf(l), l.Preheader()
		for _, b := range l.Blocks {
			if b.Loop != l || b.Frequency < preheader.Frequency && !l.RunsEveryTrip(b) {
				continue
			}
			b.Values = slices.DeleteFunc(b.Values, func(v *ssa.Value) bool {
				if !isInvariant(l, v, w) || v.Deopt != nil && !o.moveCheck(l, v) {
					return false
				}
				preheader.Append(v)
				return true
			})
		}
	}
}

func isInvariant(l *ssa.Loop, v *ssa.Value, w writes) bool {
	// A Pinned that names the guard that it repeats may go wherever that has gone.
	movable := v.Op.Has(ssa.Repeatable) || v.Op.Has(ssa.Reads) && !v.IsOrdered() && !w.changes(v) || v.Op == ssa.Pinned && len(v.Args) > 1
	return movable && !slices.ContainsFunc(v.Args, func(arg *ssa.Value) bool { return l.Contains(arg.Block) })
}

// mayGuess reports whether the check v is worth making ahead of l.
func (o *Optimizer) mayGuess(l *ssa.Loop, v *ssa.Value) bool {
	entry := l.Preheader().End
	return entry.Before != nil && (l.RunsEveryTrip(v.Block) || v.Block.Frequency >= l.Header.Frequency/4) &&
		!o.HoistFailed(entry.Place.PC, v.Place.PC)
}

// moveCheck readies v for the preheader of l, if it may go there.
func (o *Optimizer) moveCheck(l *ssa.Loop, v *ssa.Value) bool {
	if !o.mayGuess(l, v) {
		return false
	}
	v.Deopt, v.Cause = l.Preheader().End.Before.Copy(), unit.Hoisted
	return true
}
