// Merging the range checks of a[i], a[i+1], a[i+2] and so on. The first gives way to checks of the two ends, on the
// guess that the rest will pass too. If an end fails, the next compilation leaves those checks as they were.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
)

// maxSpan keeps the ends from wrapping past each other.
const maxSpan = 1 << 16

// A span is the checks, in one block, of indexes that differ by constants against one length.
type span struct {
	base, length *ssa.Value // base is nil if the indexes are constants
	checks       []*ssa.Value
	low, high    int64
}

func splitIndex(index *ssa.Value) (base *ssa.Value, offset int64) {
	switch index = index.Unguarded(); {
	case index.Op == ssa.Const:
		return nil, index.Int
	case index.Applies(regcode.Add) && index.Args[1].Op == ssa.Const:
		return index.Args[0].Unguarded(), index.Args[1].Int
	}
	return index, 0
}

func mergeRangeChecks(o *Optimizer) {
	for _, b := range o.Blocks {
		spans := slices.DeleteFunc(spansOf(b), func(s span) bool {
			first := s.checks[0]
			return len(s.checks) < 2 || len(s.checks) < 3 && s.base != nil || s.low < 0 && s.base == nil || s.high-s.low > maxSpan ||
				o.HoistFailed(first.Deopt.State.Place.PC, first.Place.PC)
		})
		if len(spans) == 0 {
			continue
		}
		o.rewrite(b, func(v *ssa.Value) {
			for _, s := range spans {
				if v == s.checks[0] {
					o.checkEnds(s)
				}
			}
			b.Append(v)
		})
	}
}

func spansOf(b *ssa.Block) (spans []span) {
	for _, v := range b.Values {
		if v.Op != ssa.Guard || v.Cond != masm.Below || v.Kind != ssa.Int || v.Args[1].Bounds().Low < 0 {
			continue
		}
		base, offset := splitIndex(v.Args[0])
		i := slices.IndexFunc(spans, func(s span) bool { return s.base == base && s.length == v.Args[1].Unguarded() })
		if i < 0 {
			i, spans = len(spans), append(spans, span{base: base, length: v.Args[1].Unguarded(), low: offset, high: offset})
		}
		s := &spans[i]
		s.checks, s.low, s.high = append(s.checks, v), min(s.low, offset), max(s.high, offset)
	}
	return spans
}

func (o *Optimizer) checkEnds(s span) {
	check := func(index *ssa.Value) {
		o.Emit(ssa.Value{Op: ssa.Guard, Kind: ssa.Int, Cond: masm.Below, Cause: unit.Hoisted, Deopt: s.checks[0].Deopt.Copy()}, index, s.length)
	}
	if s.base == nil {
		check(o.Const(ssa.Int, s.high))
	} else {
		check(o.BinaryK(regcode.Add, s.base, s.low))
		check(o.BinaryK(regcode.Add, s.base, s.high))
	}
	for _, v := range s.checks {
		o.remark(v, "range check", true, "it is merged with those of the elements beside it")
		v.Op, v.Args, v.Deopt = ssa.Pinned, v.Args[:1], nil
	}
}
