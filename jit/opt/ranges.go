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
	steps       *ssa.Value // from the one to the other, if their size is a constant
	// At first the tests are made even if the loop makes no trips, which makes them simple, and lets them
	// leave outer loops. Once one has failed, they are careful, and entered is negative if the body runs at all.
	careful bool
	entered *ssa.Value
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
	case x.Unguarded() == p.counter && p.counter.Is(ssa.NonNegative) && p.cond == regcode.Lt && (cond == regcode.Lt || cond == masm.Below) && bound.Unguarded() == p.limit:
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

func (p *predicator) long(v *ssa.Value) *ssa.Value { return p.As(ssa.Long, v) }

func (p *predicator) testEnds(v *ssa.Value, cond masm.Cond, x, bound *ssa.Value, scale float64) {
	p.Block, p.Place = p.Preheader(), v.Place
	if p.careful = p.HoistFailed(p.Block.End.Place.PC, p.body.Dominator.End.Place.PC); !p.careful {
		p.Place = p.body.Dominator.End.Place // so that a failure counts against the loop's test, rather than this check
	}
	if p.first == nil {
		p.findEnds()
	}
	low, high := p.valueAt(x, p.first, p.Const(ssa.Long, 0)), p.valueAt(x, p.last, p.steps)
	if scale > 0 != p.countsUp() {
		low, high = high, low
	}
	least, beyond := p.Const(ssa.Long, math.MinInt32), p.Const(ssa.Long, math.MaxInt32+1)
	switch bound = p.long(bound); cond {
	case masm.Below:
		least = p.Const(ssa.Long, 0)
		fallthrough
	case regcode.Lt:
		beyond = bound
	case regcode.Le:
		beyond = p.BinaryK(regcode.Add, bound, 1)
	case regcode.Gt:
		least = p.BinaryK(regcode.Add, bound, 1)
	case regcode.Ge:
		least = bound
	}
	p.require(low, least)
	p.require(beyond, p.BinaryK(regcode.Add, high, 1))
	if !p.careful && cond == masm.Below && x.Unguarded() == p.counter && p.countsUp() {
		p.counter.Flags |= ssa.NonNegative
	}
}

// valueAt emits what the linear v would be, without wrapping, when so many steps have brought the counter to at.
func (p *predicator) valueAt(v, at, steps *ssa.Value) *ssa.Value {
	switch v = v.Unguarded(); {
	case v == p.counter:
		return at
	case isOutside(p.Loop, v): // only the low half of a long reaches the index, and the high half could make the sum wrap
		return p.long(p.As(ssa.Int, v))
	case v.Op == ssa.Phi:
		return p.Binary(regcode.Add, p.long(v.Args[0].Unguarded()), p.BinaryK(regcode.Mul, steps, stepOf(p.Loop, v).Int))
	case v.Op == ssa.Convert:
		return p.valueAt(v.Args[0], at, steps)
	case v.Operator == regcode.Shl:
		return p.Binary(v.Operator, p.valueAt(v.Args[0], at, steps), v.Args[1])
	}
	return p.Binary(v.Operator, p.valueAt(v.Args[0], at, steps), p.valueAt(v.Args[1], at, steps))
}

// findEnds also makes sure that the counter moves the right way, and gets past the limit without wrapping.
func (p *predicator) findEnds() {
	step, least, greatest := p.long(p.step), p.Const(ssa.Long, math.MinInt32), p.Const(ssa.Long, math.MaxInt32)
	p.first, p.last, p.entered = p.long(p.counter.Args[0]), p.long(p.limit), p.Const(ssa.Long, -1)
	for _, v := range [...]*ssa.Value{p.first, p.last, step} { // a long that is used as an index is an int in all but name
		if !v.Bounds().Within(ssa.BoundsOf(ssa.Int)) {
			p.guard(regcode.Eq, p.long(p.Convert(ssa.Int, v)), v)
		}
	}
	if p.untilEqual {
		p.require(p.Binary(regcode.Mul, p.last, step), p.Binary(regcode.Mul, p.first, step))
	}
	switch p.cond {
	case regcode.Lt:
		p.last = p.BinaryK(regcode.Add, p.last, -1)
	case regcode.Gt:
		p.last = p.BinaryK(regcode.Add, p.last, 1)
	}
	distance, beyond := p.Binary(regcode.Sub, p.last, p.first), p.Binary(regcode.Add, p.last, step)
	if !p.countsUp() {
		distance = p.Binary(regcode.Sub, p.first, p.last)
	}
	if p.careful {
		p.entered = p.BinaryK(regcode.Xor, distance, -1)
	}
	if p.countsUp() {
		p.require(greatest, beyond)
	} else {
		p.require(beyond, least)
	}
	if size := max(step.Int, -step.Int); step.Op != ssa.Const {
		p.require(step, p.Const(ssa.Long, 1))
	} else if p.steps = p.BinaryK(regcode.Div, distance, size); size > 1 {
		p.last = p.Binary(regcode.Add, p.first, p.BinaryK(regcode.Mul, p.steps, step.Int))
	}
	if p.countsUp() && p.counter.Args[0].Bounds().Low >= 0 {
		p.counter.Flags |= ssa.NonNegative
	}
}

// require deoptimizes if a is less than b. If it is careful, it does not when the loop makes no trips.
func (p *predicator) require(a, b *ssa.Value) {
	if holds, decided := ssa.Decide(regcode.Ge, a, b); holds && decided {
		return
	} else if !p.entered.IsNumber(-1) {
		a, b = p.Binary(regcode.And, p.Binary(regcode.Sub, a, b), p.entered), p.Const(ssa.Long, 0)
	}
	p.guard(regcode.Ge, a, b)
}

func (p *predicator) guard(cond masm.Cond, a, b *ssa.Value) {
	p.Emit(ssa.Value{Op: ssa.Guard, Kind: ssa.Long, Cond: cond, Cause: unit.Hoisted, Deopt: p.Preheader().End.Before.Copy()}, a, b)
}
