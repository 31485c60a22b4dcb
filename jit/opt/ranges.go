// Range-check elimination by predication. A check on a linear function of a loop's counter holds on every trip
// if it holds on the first and the last, so those two are tested ahead of the loop, in longs, where nothing wraps.

package opt

import (
	"math"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
)

// minTrips is the length of loop below which testing ahead costs more than it saves.
const minTrips = 3

// A predicator emits into the preheader of a counted loop.
type predicator struct {
	*Optimizer
	counted
	first, last *ssa.Value // of the counter
	entered     *ssa.Value // negative if the body runs at all
}

func predicateRanges(o *Optimizer) {
	for _, l := range o.Loops {
		c, isCounted := findCounter(l)
		if !isCounted {
			continue
		}
		p := predicator{Optimizer: o, counted: c}
		if c.cond == regcode.Lt && c.step.IsNumber(1) && !c.untilEqual && c.counter.Args[0].Bounds().Low >= 0 {
			c.counter.Flags |= ssa.NonNegative
		}
		for _, b := range l.Blocks {
			if c.body.Dominates(b) && b.Loop == l {
				for _, v := range b.Values {
					p.predicate(v)
				}
			}
		}
	}
}

// predicate replaces v with tests ahead of the loop, if it can.
func (p *predicator) predicate(v *ssa.Value) {
	if v.Op != ssa.Guard || v.Kind != ssa.Int || v.Cond <= regcode.Ne || v.Cond > masm.Below {
		return
	}
	cond, x, bound := v.Cond, v.Args[0], v.Args[1]
	if isOutside(p.Loop, x) && cond != masm.Below {
		cond, x, bound = ssa.Mirror(cond), bound, x
	}
	scale, linear := p.scaleOf(x, 4)
	switch {
	case !linear || scale == 0 || !isOutside(p.Loop, bound):
		p.explain(v, false, "its index is not linear in the loop's counter, or its array changes")
		return
	case x.Unguarded() == p.counter && p.counter.Is(ssa.NonNegative) && (cond == regcode.Lt || cond == masm.Below) && bound.Unguarded() == p.limit:
		p.explain(v, true, "the loop's own test covers it")
	case p.Header.Frequency < minTrips*p.Preheader().Frequency:
		p.explain(v, false, "the loop is too short")
		return
	case !p.mayGuess(p.Loop, v):
		p.explain(v, false, "it is seldom reached, or has failed ahead of the loop")
		return
	default:
		p.testEnds(v, cond, x, bound.Unguarded(), scale)
		p.explain(v, true, "it is made once, ahead of the loop")
	}
	v.Op, v.Args, v.Deopt = ssa.Pinned, v.Args[:1], nil
}

func (p *predicator) explain(v *ssa.Value, applied bool, reason event.Reason) {
	if v.Cond == masm.Below {
		p.remark(v, "range check", applied, reason)
	}
}

func (p *predicator) long(v *ssa.Value) *ssa.Value {
	if v.Kind == ssa.Long {
		return v
	}
	return p.Convert(ssa.Long, v)
}

func (p *predicator) testEnds(v *ssa.Value, cond masm.Cond, x, bound *ssa.Value, scale int64) {
	p.Block, p.Place = p.Preheader(), v.Place
	if p.first == nil {
		p.findEnds()
	}
	// The first value is whatever the int arithmetic makes it. If the last is in range too, none between has wrapped.
	low := p.long(p.valueAt(p.Optimizer, x, p.counter.Args[0]))
	high := p.Binary(regcode.Add, low, p.BinaryK(regcode.Mul, p.Binary(regcode.Sub, p.last, p.first), scale))
	if scale > 0 != p.countsUp() {
		low, high = high, low
	}
	least, greatest := p.Const(ssa.Long, math.MinInt32), p.Const(ssa.Long, math.MaxInt32)
	switch bound = p.long(bound); cond {
	case masm.Below:
		least = p.Const(ssa.Long, 0)
		fallthrough
	case regcode.Lt:
		greatest = p.BinaryK(regcode.Add, bound, -1)
	case regcode.Le:
		greatest = bound
	case regcode.Gt:
		least = p.BinaryK(regcode.Add, bound, 1)
	case regcode.Ge:
		least = bound
	}
	p.require(p.Binary(regcode.Sub, low, least), p.Binary(regcode.Sub, greatest, high))
}

// findEnds also makes sure that the counter moves the right way, and gets past the limit without wrapping.
func (p *predicator) findEnds() {
	step := p.long(p.step)
	p.first, p.last = p.long(p.counter.Args[0]), p.long(p.limit)
	if p.entered = p.Const(ssa.Long, -1); p.counter.Kind == ssa.Long { // one that is used as an index is an int in all but name
		var margins []*ssa.Value
		for _, v := range [...]*ssa.Value{p.first, p.last, step} {
			margins = append(margins, p.BinaryK(regcode.Sub, v, math.MinInt32), p.Binary(regcode.Sub, p.Const(ssa.Long, math.MaxInt32), v))
		}
		p.require(margins...)
	}
	if p.untilEqual {
		p.require(p.Binary(regcode.Mul, p.Binary(regcode.Sub, p.last, p.first), step))
	}
	switch p.cond {
	case regcode.Lt:
		p.last = p.BinaryK(regcode.Add, p.last, -1)
	case regcode.Gt:
		p.last = p.BinaryK(regcode.Add, p.last, 1)
	}
	distance, beyond := p.Binary(regcode.Sub, p.last, p.first), p.Binary(regcode.Add, p.last, step)
	room := p.Binary(regcode.Sub, p.Const(ssa.Long, math.MaxInt32), beyond)
	if !p.countsUp() {
		distance, room = p.Binary(regcode.Sub, p.first, p.last), p.BinaryK(regcode.Sub, beyond, math.MinInt32)
	}
	p.entered = p.BinaryK(regcode.Xor, distance, -1)
	if size := max(step.Int, -step.Int); step.Op != ssa.Const {
		p.require(room, p.BinaryK(regcode.Add, step, -1))
	} else if size > 1 {
		p.require(room)
		p.last = p.Binary(regcode.Add, p.first, p.BinaryK(regcode.Mul, p.BinaryK(regcode.Div, distance, size), step.Int))
	} else if p.cond == regcode.Le || p.cond == regcode.Ge {
		p.require(room)
	}
}

// require deoptimizes if any of the margins is negative, unless the loop makes no trips.
func (p *predicator) require(margins ...*ssa.Value) {
	all := p.Const(ssa.Long, 0)
	for _, margin := range margins {
		if margin.Bounds().Low < 0 {
			all = p.Binary(regcode.Or, all, margin)
		}
	}
	guard := ssa.Value{Op: ssa.Guard, Kind: ssa.Long, Cond: regcode.Ge, Cause: unit.Hoisted, Deopt: p.Preheader().End.Before.Copy()}
	p.Emit(guard, p.Binary(regcode.And, all, p.entered), p.Const(ssa.Long, 0))
}
