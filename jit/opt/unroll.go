// Unrolling. A small counted loop gets a copy ahead of it that makes several trips at a time, with one test for
// them all (strips.go). The loop itself then makes whatever trips are left. One with a few fixed trips goes altogether.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/ssa"
)

const (
	maxUnrolledSize = 64
	maxUnrollFactor = 4
	maxUnrolledStep = 1 << 16
)

// unrollable returns l and its size, if it counts in constant steps, is left only at its head, and neither calls nor allocates.
func unrollable(l *ssa.Loop) (c counted, size int, ok bool) {
	c, ok = findCounter(l)
	if !ok || !l.IsLeaf || len(l.Header.Preds) != 2 || c.body.Dominator != l.Header || c.step.Op != ssa.Const ||
		c.step.Int < -maxUnrolledStep || c.step.Int > maxUnrolledStep {
		return c, 0, false
	}
	for _, b := range l.Blocks {
		if size += len(b.Values) + len(b.Succs) - 1; b != l.Header && slices.ContainsFunc(b.Succs, func(succ *ssa.Block) bool { return !l.Contains(succ) }) ||
			slices.ContainsFunc(b.Values, func(v *ssa.Value) bool { return v.Op.Has(ssa.Safepoint) && v.Op != ssa.Poll }) {
			return c, 0, false
		}
	}
	return c, size, true
}

func unrollLoops(o *Optimizer) {
	changed := false
	for _, l := range o.Loops {
		changed = o.tryToUnroll(l) || o.thinPolls(l) || changed
	}
	if changed {
		o.Analyze()
		removeNeedlessPhis(o)
	}
}

func (o *Optimizer) tryToUnroll(l *ssa.Loop) bool {
	c, size, ok := unrollable(l)
	if !ok {
		return false
	}
	if trips := c.fixedTrips(); trips > 0 && trips*(size+1) <= 2*maxUnrolledSize {
		o.straighten(c, trips)
		return true
	}
	factor, trips := maxUnrollFactor, l.Header.Frequency/l.Preheader().Frequency
	for factor > 1 && (factor*size > maxUnrolledSize || trips < float64(4*factor)) {
		factor /= 2
	}
	if factor > 1 {
		o.unroll(c, factor)
		o.remark(l.Header.End, "loop", true, "it is unrolled")
	}
	return factor > 1
}

// fixedTrips returns how many trips c makes, or no more than zero if that is not known.
func (c counted) fixedTrips() int {
	if c.limit.Op != ssa.Const || c.counter.Args[0].Unguarded().Op != ssa.Const {
		return 0
	}
	first := c.counter.Args[0].Unguarded().Int
	if max(first, c.limit.Int) > maxUnrolledStep || min(first, c.limit.Int) < -maxUnrolledStep {
		return 0
	}
	distance, step := c.limit.Int-first, c.step.Int
	if !c.countsUp() {
		distance, step = -distance, -step
	}
	if c.cond == regcode.Le || c.cond == regcode.Ge {
		distance++
	}
	return int((distance + step - 1) / step)
}

func (o *Optimizer) straighten(c counted, trips int) {
	o.remark(c.Header.End, "loop", true, "it makes a few fixed trips, and is unrolled altogether")
	preheader := c.Preheader()
	o.Block, preheader.Succs = o.NewBlock(preheader.Frequency), preheader.Succs[:0]
	preheader.AddEdge(o.Block)
	var carried []*ssa.Value
	for _, phi := range c.Header.Phis {
		carried = append(carried, phi.Args[0])
	}
	for range trips {
		carried = o.copyTrip(c, carried, func(v *ssa.Value) bool { return v.Op != ssa.Poll })
	}
	for i, phi := range c.Header.Phis {
		phi.Args[0] = carried[i]
	}
	o.Block.Finish(o.NewJump(preheader.End.Place))
	o.Block.Succs, c.Header.Preds[0], c.Header.Frequency = append(o.Block.Succs, c.Header), o.Block, preheader.Frequency
	o.JumpOnlyTo(c.Header, c.Header.Succs[1-slices.Index(c.Header.Succs, c.body)])
}

// copyTrip emits one trip of c, without its test, and returns what its phis are after it. keep sees each copy, and may drop it.
func (o *Optimizer) copyTrip(c counted, carried []*ssa.Value, keep func(*ssa.Value) bool) []*ssa.Value {
	k, twins := o.newCopier(), map[*ssa.Block]*ssa.Block{c.Header: o.Block, c.body: o.Block}
	for i, phi := range c.Header.Phis {
		k.copies[phi] = carried[i]
	}
	for _, b := range c.Blocks {
		if twins[b] == nil {
			twins[b] = o.NewBlock(b.Frequency / c.body.Frequency * o.Block.Frequency)
		}
	}
	for _, b := range c.Blocks {
		o.Block = twins[b]
		for v := range b.All() {
			if b == c.Header && (v.Op == ssa.Phi || v == b.End) || v == c.Header.Preds[1].End {
				continue
			}
			copied := o.NewValue(*v, v.Args...)
			k.values(copied.Args)
			switch copied.Deopt, copied.Before, o.Place = k.point(v.Deopt), k.point(v.Before), v.Place; {
			case v.Op == ssa.Phi:
				copied.Block, o.Block.Phis, k.copies[v] = o.Block, append(o.Block.Phis, copied), copied
			case v == b.End:
				o.Block.Finish(copied)
				for _, succ := range b.Succs {
					o.Block.Succs = append(o.Block.Succs, twins[succ])
				}
				o.Block.Cases = b.Cases
			case keep(copied):
				k.copies[v] = o.Add(copied)
			}
		}
		for _, pred := range b.Preds {
			if b != c.Header && b != c.body {
				o.Block.Preds = append(o.Block.Preds, twins[pred])
			}
		}
	}
	next := make([]*ssa.Value, len(carried))
	for i, phi := range c.Header.Phis {
		next[i] = k.value(phi.Args[1])
	}
	return next
}
