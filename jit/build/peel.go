// Unrolling a loop whole. If it makes a few trips that are known, each is peeled in turn, and sees its counter as a constant.

package build

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/ssa"
)

const (
	maxPeeledTrips = 8
	// maxPeeledSize bounds all the trips together: in instructions beforehand, and in values once one has been made.
	maxPeeledSize = 800
	// maxPeelingGraph is the size, in values, from which a graph gains no more copies.
	maxPeelingGraph = 4000
	// typicalCallee is the size that is assumed for a method that may be inlined.
	typicalCallee = 20
)

// peels reports whether the trip of l that starts here is to be peeled.
func (b *builder) peels(l *loop) bool {
	trips, known := b.tripsLeft(l)
	size := 0
	if started, peeling := b.peeledAt[l.head]; peeling {
		size = b.ValueCount() - started
	} else if b.Block.Frequency < frequent || b.ValueCount() > maxPeelingGraph {
		known = false
	} else {
		for _, in := range b.instrs[l.head : l.end+1] {
			if size++; in.Op >= regcode.Call && in.Op <= regcode.CallMemberOn {
				size += typicalCallee
			}
		}
	}
	delete(b.peeledAt, l.head)
	peels := known && trips*size <= maxPeeledSize
	if peels && trips > 0 {
		if b.peeledAt == nil {
			b.peeledAt = map[int]int{}
		}
		b.peeledAt[l.head] = b.ValueCount()
	}
	return peels
}

// tripsLeft knows the loop that starts by comparing two constants, and then adds a constant to one of them on every trip.
func (b *builder) tripsLeft(l *loop) (trips int, known bool) {
	at, slots := b.skipToTest(l.head)
	test := &b.instrs[at]
	if test.Op < regcode.IfEqI || test.Op > regcode.IfGeJK || test.Op.Info().Type != ssa.Int || b.code.Target(at) <= l.end {
		return 0, false
	}
	operands := [2]*ssa.Value{slots[test.B], b.Const(ssa.Int, int64(test.K))}
	if test.Op.Info().Form.Has(regcode.UsesC) {
		operands[1] = slots[test.C]
	}
	step, which := &b.instrs[l.end-1], 0
	if step.A != test.B {
		which = 1
	}
	if step.Op != regcode.AddIK || step.A != step.B || which == 1 && step.A != test.C ||
		slices.ContainsFunc(operands[:], func(v *ssa.Value) bool { return v == nil || v.Op != ssa.Const || v.Kind != ssa.Int }) {
		return 0, false
	}
	for ; trips <= maxPeeledTrips; trips++ {
		if leaves, _ := ssa.Decide(test.Op.Info().Cond, operands[0], operands[1]); leaves {
			return trips, b.countsPlainly(l, at, step.A, [...]regcode.Slot{test.C, test.B}[which])
		}
		operands[which] = b.Const(ssa.Int, operands[which].Int+int64(step.K))
	}
	return 0, false
}

// countsPlainly reports whether only the last instruction of l changes its counter, and only those before its test its limit.
func (b *builder) countsPlainly(l *loop, test int, counter, limit regcode.Slot) bool {
	keepsLimit := !b.instrs[test].Op.Info().Form.Has(regcode.UsesC) || limit >= b.code.StackBase && test > l.head || !b.assigns(l.head, l.end, limit)
	for i := l.head; i < l.end; i++ {
		if b.instrs[i].Op == regcode.Loop && b.code.Target(i) <= l.head { // a way round that does not count
			return false
		}
	}
	return keepsLimit && !b.assigns(l.head, l.end-2, counter)
}

// skipToTest looks past the instructions that find the length of an array, and returns the slots as they would leave them.
func (b *builder) skipToTest(at int) (int, []*ssa.Value) {
	slots := b.List(b.slots)
	if in := &b.instrs[at]; in.Op == regcode.LoadRoot {
		slots[in.A], at = b.root(heap.Root(in.K)), at+1
	}
	if in := &b.instrs[at]; in.Op == regcode.Length && slots[in.B] != nil {
		array := slots[in.B].Unguarded()
		if slots[in.A], at = nil, at+1; array.Op == ssa.Object || array.Op == ssa.NewArray {
			slots[in.A] = b.length(array)
		}
	}
	return at, slots
}
