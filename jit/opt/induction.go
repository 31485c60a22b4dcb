// Recognizing counted loops, and what is linear in their counters.

package opt

import (
	"math"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// A counted loop adds step to counter on every trip, and runs body only while counter compares so with limit.
type counted struct {
	*ssa.Loop
	counter, step, limit *ssa.Value
	cond                 masm.Cond // Lt or Le if it counts up, and otherwise Gt or Ge
	body                 *ssa.Block
	untilEqual           bool // its test is really Ne, which comes to the same if it starts on the right side of the limit
}

func (c counted) countsUp() bool { return c.cond == regcode.Lt || c.cond == regcode.Le }

// isOutside reports whether v is the same on every trip.
func isOutside(l *ssa.Loop, v *ssa.Value) bool { return !l.Contains(v.Unguarded().Block) }

// findCounter looks among the exits of l for a test of an integer that goes up, or down, in equal steps.
func findCounter(l *ssa.Loop) (counted, bool) {
	for _, b := range l.Blocks {
		if b.Loop != l || b.End.Op != ssa.If || l.Contains(b.Succs[0]) == l.Contains(b.Succs[1]) || !l.RunsEveryTrip(b) {
			continue
		}
		c := counted{Loop: l, counter: b.End.Args[0].Unguarded(), limit: b.End.Args[1].Unguarded(), cond: b.End.Cond, body: b.Succs[0]}
		if c.counter.Kind != ssa.Int && c.counter.Kind != ssa.Long {
			continue
		}
		if !l.Contains(c.body) {
			c.cond, c.body = masm.Not(c.cond, ssa.Int), b.Succs[1]
		}
		if isOutside(l, c.counter) {
			c.counter, c.limit, c.cond = c.limit, c.counter, ssa.Mirror(c.cond)
		}
		if c.step = stepOf(l, c.counter); c.step == nil || !isOutside(l, c.limit) {
			continue
		}
		if c.untilEqual = c.cond == regcode.Ne; c.untilEqual && c.step.IsNumber(1) {
			c.cond = regcode.Lt
		} else if c.untilEqual && c.step.IsNumber(-1) {
			c.cond = regcode.Gt
		}
		if c.cond >= regcode.Lt && c.cond <= regcode.Le && (c.step.Op == ssa.Const && c.step.Int > 0 == c.countsUp() || c.step.Op != ssa.Const && c.countsUp()) {
			return c, true
		}
	}
	return counted{}, false
}

// stepOf returns what every trip round l adds to v, or nil.
func stepOf(l *ssa.Loop, v *ssa.Value) (step *ssa.Value) {
	if v.Op != ssa.Phi || v.Block != l.Header {
		return nil
	}
	for _, next := range v.Args[1:] {
		if next = next.Unguarded(); !next.Applies(regcode.Add) {
			return nil
		}
		a, b := next.Args[0].Unguarded(), next.Args[1].Unguarded()
		if b == v {
			a, b = b, a
		}
		if a != v || !isOutside(l, b) || step != nil && step != b {
			return nil
		}
		step = b
	}
	return step
}

// maxScale keeps a linear function of an int far from overflowing a long.
const maxScale = 1 << 16

func isSmallStep(step *ssa.Value) bool {
	return step.Op == ssa.Const && step.Int != 0 && step.Int > -maxScale && step.Int < maxScale
}

// scaleOf returns the factor by which v depends on the counter, if v is linear in it.
// So is another variable that goes in constant steps, though its factor may be a fraction.
func (c counted) scaleOf(v *ssa.Value, depth int) (float64, bool) {
	switch v = v.Unguarded(); {
	case v == c.counter:
		return 1, true
	case isOutside(c.Loop, v):
		return 0, true
	case v.Op == ssa.Phi && v.Kind == ssa.Int:
		if step := stepOf(c.Loop, v); step != nil && isSmallStep(step) && isSmallStep(c.step) {
			return float64(step.Int) / float64(c.step.Int), true
		}
		return 0, false
	case depth > 0 && v.Op == ssa.Convert && v.Access.Kind() == ssa.Int && v.Args[0].Kind == ssa.Long:
		return c.scaleOf(v.Args[0], depth-1)
	case v.Op != ssa.Binary || ssa.IsFloat(v.Kind) || depth == 0:
		return 0, false
	}
	a, linearA := c.scaleOf(v.Args[0], depth-1)
	b, linearB := c.scaleOf(v.Args[1], depth-1)
	switch k := v.Args[1]; {
	case !linearA || !linearB:
		return 0, false
	case v.Operator == regcode.Add:
		a += b
	case v.Operator == regcode.Sub:
		a -= b
	case v.Operator == regcode.Mul && k.Op == ssa.Const:
		a *= float64(k.Int)
	case v.Operator == regcode.Shl && k.Op == ssa.Const:
		a = math.Ldexp(a, int(k.Int))
	default:
		return 0, false
	}
	return a, a > -maxScale && a < maxScale
}
