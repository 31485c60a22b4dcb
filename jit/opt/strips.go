// The unrolled copy of a loop. It runs in strips and polls only between them, so its one test serves for both.
//
//	test ─ trips ─ end of strip? ─ end of loop? ─ the loop itself
//	         ↑──────────┘── poll ──────┘

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// stripTrips is how many trips there are between two polls.
const stripTrips = 1 << 12

// enterIfLong goes on if c makes at least so many trips from first, and returns the block where it does not. The counter
// compares by cond with limit as long as so many more are to come.
func (o *Optimizer) enterIfLong(c counted, first *ssa.Value, trips int) (cond masm.Cond, limit *ssa.Value, tooFew *ssa.Block) {
	slack, all, frequency := int64(trips-1)*c.step.Int, ssa.BoundsOf(c.limit.Kind), 0.99*o.Block.Frequency
	cond, clamp, extreme := regcode.Lt, regcode.Max, all.Low
	if !c.countsUp() {
		cond, clamp, extreme = regcode.Gt, regcode.Min, all.High
	}
	if first.IsNumber(0) { // then a limit that passes cannot wrap
		tooFew = o.GoOnIf(cond, o.Const(first.Kind, slack), c.limit, frequency)
		return cond, o.BinaryK(regcode.Sub, c.limit, slack), tooFew
	}
	// The limit is drawn in without wrapping; where it would wrap, no strict test passes.
	limit = c.limit
	if bounds := limit.Bounds(); c.countsUp() && bounds.Low < extreme+slack || !c.countsUp() && bounds.High > extreme+slack {
		limit = o.BinaryK(clamp, limit, extreme+slack)
	}
	limit = o.BinaryK(regcode.Sub, limit, slack)
	return cond, limit, o.GoOnIf(cond, first, limit, frequency)
}

// stripEnd returns where a strip ends that starts at from. If that wraps, the strips are only shorter.
func (o *Optimizer) stripEnd(c counted, from, limit *ssa.Value) *ssa.Value {
	nearer := regcode.Max
	if c.countsUp() {
		nearer = regcode.Min
	}
	return o.Binary(nearer, limit, o.BinaryK(regcode.Add, from, stripTrips*c.step.Int))
}

// jumpWith ends the current block with a jump that brings the given values to the phis of to.
func (o *Optimizer) jumpWith(to *ssa.Block, values ...*ssa.Value) {
	o.Block.Finish(o.NewJump(o.Place), to)
	for i, phi := range to.Phis {
		phi.Args = append(slices.Clip(phi.Args), values[i])
	}
}

// blockLikeHeader returns a new block with a phi for each of those of c, as yet without arguments.
func (o *Optimizer) blockLikeHeader(c counted, frequency float64) *ssa.Block {
	b := o.NewBlock(frequency)
	for _, old := range c.Header.Phis {
		o.NewPhiLike(b, old)
	}
	return b
}

// pollCanWait reports whether each trip of c ends with its poll, and has no routine that may take milliseconds.
func pollCanWait(c counted) bool {
	isLong := func(v *ssa.Value) bool { return v.Op == ssa.Inspect || v.Op == ssa.Routine }
	last := c.Header.Preds[1].Values
	return len(last) > 0 && last[len(last)-1].Op == ssa.Poll &&
		!slices.ContainsFunc(c.Blocks, func(b *ssa.Block) bool { return slices.ContainsFunc(b.Values, isLong) })
}

func (o *Optimizer) unroll(c counted, factor int) {
	preheader, latch, counter := c.Preheader(), c.Header.Preds[1], slices.Index(c.Header.Phis, c.counter)
	entries, rounds := preheader.Frequency, c.Header.Frequency/float64(factor)
	header, rest := o.blockLikeHeader(c, rounds), o.blockLikeHeader(c, entries)
	var first []*ssa.Value
	for i, phi := range c.Header.Phis {
		first, phi.Args[0] = append(first, phi.Args[0]), rest.Phis[i]
	}
	byOne := max(c.step.Int, -c.step.Int) == 1 // a longer step could wrap past the end of its strip, and never poll again
	inStrips := byOne && pollCanWait(c)

	o.Block, o.Place, preheader.Succs = preheader, c.Header.End.Place, preheader.Succs[:0]
	cond, limit, tooFew := o.enterIfLong(c, first[counter], factor)
	carried, end := slices.Clone(header.Phis), limit
	if inStrips {
		end = o.NewPhi(header, limit.Kind)
		o.jumpWith(header, append(first, o.stripEnd(c, first[counter], limit))...)
	} else {
		o.jumpWith(header, first...)
	}
	o.Block = header
	carried, poll := o.copyTrips(c, carried, factor, inStrips)
	ended := o.GoOnIf(cond, carried[counter], end, rounds-entries)
	o.jumpWith(header, append(carried, end)...)
	if o.Block = ended; inStrips {
		ended = o.GoOnIf(cond, carried[counter], limit, min(entries/2, rounds*float64(factor)/stripTrips))
		o.Block.Append(poll)
		o.jumpWith(header, append(carried, o.stripEnd(c, end, limit))...)
	}
	o.Block = ended
	o.jumpWith(rest, carried...)
	o.Block = tooFew
	o.jumpWith(rest, first...)
	rest.Finish(o.NewJump(o.Place))
	rest.Succs, c.Header.Preds[0] = append(rest.Succs, c.Header), rest

	for _, b := range c.Blocks {
		b.Frequency *= entries / rounds / 2
	}
	if byOne && (c.cond == regcode.Lt || c.cond == regcode.Gt) && !c.untilEqual { // the rest cannot wrap, and go on for ever
		latch.Values = slices.DeleteFunc(latch.Values, func(v *ssa.Value) bool { return v.Op == ssa.Poll })
	}
}

// constantLast turns (i + 1) + start into (i + start) + 1, so that the trips share the sum.
func (o *Optimizer) constantLast(index *ssa.Value) *ssa.Value {
	if !index.Applies(regcode.Add) {
		return index
	}
	for i, arg := range index.Args {
		if rest, k := splitIndex(arg); rest != nil && k != 0 {
			return o.BinaryK(regcode.Add, o.Binary(regcode.Add, rest, index.Args[1-i]), k)
		}
	}
	return index
}

// copyTrips emits so many trips, of which only the last polls. If that is to be put off, it is returned instead.
func (o *Optimizer) copyTrips(c counted, carried []*ssa.Value, trips int, putOff bool) (_ []*ssa.Value, poll *ssa.Value) {
	for trip := range trips {
		carried = o.copyTrip(c, carried, func(v *ssa.Value) bool {
			if v.Op == ssa.Poll {
				poll = v
			} else if isElement(v) {
				v.Args[1] = o.constantLast(v.Args[1])
			}
			return v.Op != ssa.Poll || trip == trips-1 && !putOff
		})
	}
	o.Place = c.Header.End.Place
	return carried, poll
}
