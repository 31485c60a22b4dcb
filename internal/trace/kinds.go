// Which kind of value each slot holds. Slots carry no tags, and most classes name no variables, so data flow finds out.

package trace

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/regcode"
)

// unusable is the kind of a slot that is unset, set differently on different paths, or the second half of a value.
const unusable classfile.Kind = 0

// findKinds returns the kinds of the slots before each instruction. It agrees with
// the collector on which of them are references, since it follows the same edges.
func findKinds(m *class.Method, code *regcode.Code) [][]classfile.Kind {
	before := make([][]classfile.Kind, len(code.Instrs))
	var work []int
	flow := func(to int, kinds []classfile.Kind) {
		changed := before[to] == nil
		if changed {
			before[to] = slices.Clone(kinds)
		}
		for slot, kind := range before[to] {
			if kind != kinds[slot] && kind != unusable {
				before[to][slot], changed = unusable, true
			}
		}
		if changed {
			work = append(work, to)
		}
	}
	flow(0, argumentKinds(m, code.FrameSlots))
	for len(work) > 0 {
		i := work[len(work)-1]
		work = work[:len(work)-1]
		for h := range code.Guards(i) {
			flow(h.Target, with(before[i], code.StackBase, classfile.Reference))
		}
		after := before[i]
		if slot, count := code.Defines(i); count > 0 {
			after = with(after, slot, code.Notes[i].Kind)
		}
		for next := range code.Successors(i) {
			flow(next, after)
		}
	}
	return before
}

func argumentKinds(m *class.Method, slots int) []classfile.Kind {
	kinds, next := make([]classfile.Kind, slots), regcode.Slot(0)
	if !m.IsStatic() {
		kinds[0], next = classfile.Reference, 1
	}
	for param := range classfile.Params(m.Descriptor) {
		kind := classfile.KindOf(param)
		kinds = with(kinds, next, kind)
		next += regcode.Slot(kind.Slots())
	}
	return kinds
}

// with returns a copy of kinds in which a value has been written to slot.
func with(kinds []classfile.Kind, slot regcode.Slot, kind classfile.Kind) []classfile.Kind {
	kinds = slices.Clone(kinds)
	if slot > 0 && kinds[slot-1] != unusable && kinds[slot-1].Slots() == 2 {
		kinds[slot-1] = unusable
	}
	clear(kinds[slot:][:kind.Slots()])
	if kinds[slot] = kind; kind.Size() < classfile.Int.Size() {
		kinds[slot] = classfile.Int
	}
	return kinds
}
