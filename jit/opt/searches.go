// Branches that choose where in an array the next trip looks, as in a binary search or a heap. While the array is in the
// caches, a select is quickest. Beyond that, a branch is, since a processor that guesses starts on the next element early.
// So the code guesses that the array is small, and once that has failed, it keeps the branch.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
)

const (
	cachedBytes = 16 << 20
	// maxIndexDepth bounds the operations between a phi and an index.
	maxIndexDepth = 3
)

func sizeUpSearches(o *Optimizer) {
	for _, b := range o.Blocks {
		l := b.Loop
		if l == nil || b.End.Op != ssa.If || !isDiamond(b) || !isBalanced(b) || l.Preheader().End.Before == nil {
			continue
		}
		i := slices.IndexFunc(b.End.Args, func(v *ssa.Value) bool {
			v = v.Unguarded()
			return v.Op == ssa.LoadElement && isOutside(l, v.Args[0]) && jumpsBy(b.Succs[0].Succs[0], v.Args[1], maxIndexDepth)
		})
		if entry := l.Preheader().End; i >= 0 && o.HoistFailed(entry.Place.PC, b.End.Place.PC) {
			b.End.Flags = ssa.StaysBranch
			o.remark(b.End, "branch", false, "it chooses the next element of an array that is too large for the caches")
		} else if i >= 0 {
			load := b.End.Args[i].Unguarded()
			o.Block, o.Place = l.Preheader(), b.End.Place
			o.Emit(ssa.Value{Op: ssa.Guard, Kind: ssa.Int, Cond: regcode.Le, Cause: unit.Hoisted, Deopt: entry.Before.Copy()},
				o.Emit(ssa.Value{Op: ssa.Length, Kind: ssa.Int}, load.Args[0].Unguarded()), o.Const(ssa.Int, cachedBytes>>load.Access.Kind().Shift()))
		}
	}
}

// jumpsBy reports whether index comes from a variable of the loop that join sets, other than by a constant step as in a merge.
func jumpsBy(join *ssa.Block, index *ssa.Value, depth int) bool {
	if index = index.Unguarded(); index.Op == ssa.Binary {
		return depth > 0 && (jumpsBy(join, index.Args[0], depth-1) || jumpsBy(join, index.Args[1], depth-1))
	} else if index.Op != ssa.Phi || join.Loop == nil || index.Block != join.Loop.Header {
		return false
	}
	next := index.Args[1].Unguarded()
	return next.Op == ssa.Phi && next.Block == join && slices.ContainsFunc(next.Args, func(v *ssa.Value) bool {
		base, _ := splitIndex(v)
		return base != index && base != nil
	})
}
