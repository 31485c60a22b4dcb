// Fewer polls for a counted loop that is not unrolled, such as a search. One that is sure to be short has none.
// In another, the test stops at the end of each strip, and only there is the real limit looked at.
//
//	end of strip? ─ no ─ trip
//	  ↑    └─ end of loop? ─ no ─ poll ─┐
//	  └─────────────────────────────────┘

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// minStripTrips is the length of loop that makes up for working out where a strip ends.
const minStripTrips = 8

// thinPolls reports whether it has added blocks.
func (o *Optimizer) thinPolls(l *ssa.Loop) bool {
	c, isCounted := findCounter(l)
	if !isCounted || !l.IsLeaf || len(l.Header.Preds) != 2 || !c.goesByOneToItsLimit() || !pollCanWait(c) {
		return false
	}
	latch := l.Header.Preds[1]
	last := len(latch.Values) - 1
	if c.fitsOneStrip() {
		latch.Values = latch.Values[:last]
		return false
	}
	hasEffect := func(v *ssa.Value) bool {
		return !v.Op.Has(ssa.Repeatable) && !v.IsRemovable() || v.Op.Has(ssa.Safepoint)
	}
	if l.Header.Frequency < minStripTrips*l.Preheader().Frequency || c.body.Dominator != l.Header || slices.ContainsFunc(l.Header.Values, hasEffect) {
		return false
	}
	poll := o.pollAtHeader(c, latch.Values[last])
	if poll != nil {
		latch.Values = latch.Values[:last]
		o.runInStrips(c, poll)
	}
	return poll != nil
}

// goesByOneToItsLimit reports whether the counter can neither wrap nor step over the limit.
func (c counted) goesByOneToItsLimit() bool {
	all, limit := ssa.BoundsOf(c.counter.Kind), c.limit.Bounds()
	return (c.step.IsNumber(1) || c.step.IsNumber(-1)) && !c.untilEqual &&
		(c.cond != regcode.Le || limit.High < all.High) && (c.cond != regcode.Ge || limit.Low > all.Low)
}

func (c counted) fitsOneStrip() bool {
	low, high := c.counter.Args[0].Bounds(), c.limit.Bounds()
	if !c.countsUp() {
		low, high = high, low
	}
	return high.High <= low.Low || uint64(high.High-low.Low) <= stripTrips
}

// pollAtHeader returns the poll that ends a trip in terms of the phis that start the next, or nil if it needs more than those.
func (o *Optimizer) pollAtHeader(c counted, poll *ssa.Value) *ssa.Value {
	k, complete := o.newCopier(), true
	for _, phi := range c.Header.Phis {
		if next := phi.Args[1]; c.Contains(next.Block) {
			k.copies[next] = phi
		}
	}
	o.NewVisit().Values(poll.Deopt, func(v **ssa.Value) { complete = complete && (k.copies[*v] != nil || !c.Contains((*v).Block)) })
	if !complete {
		return nil
	}
	return o.NewValue(ssa.Value{Op: ssa.Poll, Kind: ssa.Void, Place: poll.Place, Cause: poll.Cause, Deopt: k.point(poll.Deopt)})
}

func (o *Optimizer) runInStrips(c counted, poll *ssa.Value) {
	header, phis, test := c.Header, slices.Clone(c.Header.Phis), c.Header.End
	leaves := 1 - slices.Index(header.Succs, c.body)
	exit := header.Succs[leaves]
	o.Block, o.Place = c.Preheader(), test.Place
	end := o.NewPhi(header, c.counter.Kind, o.stripEndFrom(c, c.counter.Args[0]), nil)
	end.Args[1] = end
	for i, arg := range test.Args {
		if arg != c.counter {
			test.Args[i] = end
		}
	}

	ended, between := o.NewBlock(exit.Frequency), o.NewBlock(min(exit.Frequency/2, header.Frequency/stripTrips))
	header.Succs[leaves], ended.Preds, exit.Preds = ended, append(ended.Preds, header), exit.Preds[:0]
	ended.Finish(o.NewValue(ssa.Value{Op: ssa.If, Kind: ssa.Void, Cond: c.cond, Place: o.Place}, c.counter, c.limit), between, exit)
	o.Block = between
	between.Append(poll)
	o.jumpWith(header, append(phis, o.stripEndFrom(c, c.counter))...)
}

// stripEndFrom is like stripEnd, but never wraps, so that every strip has a trip.
func (o *Optimizer) stripEndFrom(c counted, from *ssa.Value) *ssa.Value {
	switch all, bounds := ssa.BoundsOf(from.Kind), from.Bounds(); {
	case c.countsUp() && bounds.High > all.High-stripTrips:
		from = o.BinaryK(regcode.Min, from, all.High-stripTrips)
	case !c.countsUp() && bounds.Low < all.Low+stripTrips:
		from = o.BinaryK(regcode.Max, from, all.Low+stripTrips)
	}
	return o.stripEnd(c, from, c.limit)
}
