// Removing the card marks and polls that can have no effect.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/jit/ssa"
)

func removeBarriers(o *Optimizer) {
	youngAtEnd := make([]*ssa.Value, len(o.Blocks))
	for _, b := range o.Blocks {
		// young was allocated since the last safepoint, so no old object has come to be in its place.
		var young *ssa.Value
		if len(b.Preds) > 0 { // a back edge has brought none yet
			young = youngAtEnd[b.Preds[0].Index]
		}
		if slices.ContainsFunc(b.Preds, func(pred *ssa.Block) bool { return youngAtEnd[pred.Index] != young }) {
			young = nil
		}
		b.Values = slices.DeleteFunc(b.Values, func(v *ssa.Value) bool {
			switch stored := v.LastArg(); {
			case v.Op == ssa.New || v.Op == ssa.NewArray:
				young = v
			case v.Op == ssa.Poll && followsCall(v):
				return true
			case v.Op.Has(ssa.Safepoint):
				young = nil
			case v.Op.Has(ssa.Writes) && stored.Kind == ssa.Ref && (v.Args[0] == young || stored.Op == ssa.Const):
				v.Flags |= ssa.NoCardMark
			}
			return false
		})
		youngAtEnd[b.Index] = young
	}
}

// followsCall reports whether every trip that gets to a poll has made a call, whose callee polls.
func followsCall(poll *ssa.Value) bool {
	l := poll.Block.Loop
	for b := poll.Block; l != nil && l.Contains(b); b = b.Dominator {
		if b.Loop == l && slices.ContainsFunc(b.Values, func(v *ssa.Value) bool { return v != nil && v.Op == ssa.Call }) { // nil while its block is being filtered
			return true
		}
	}
	return l == nil // the loop has turned out not to be one
}
