// Data flow over register code: which stack slots are live, and which slots hold references.
// Most methods are never compiled, nor on a stack during a collection, so both wait until asked for.

package regcode

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/lungo-vm/lungo/internal/classfile"
)

// Live reports whether slot may be read, before it is written, from the instruction at index on.
// Locals always count as live, so that objects stay reachable as long as on HotSpot's interpreter.
func (c *Code) Live(index int, slot Slot) bool {
	if slot < c.StackBase {
		return true
	}
	return c.live.get(c.findLive).has(index, int(slot-c.StackBase))
}

// LiveStack is Live for the first 64 stack slots at once.
func (c *Code) LiveStack(index int) (live uint64) {
	for i, eight := range c.live.get(c.findLive).at(index) {
		live |= uint64(eight) << (8 * i)
	}
	return live
}

// findLive needs no exception edges, because a throw empties the stack.
func (c *Code) findLive() *sets {
	base := int(c.StackBase)
	all := newDraft(len(c.Instrs), c.FrameSlots-base)
	live := make(set, all.words)
	for again := true; again; {
		again = false
		for i := len(c.Instrs) - 1; i >= 0; i-- {
			clear(live)
			for next := range c.Successors(i) {
				live.addAll(all.at(next))
			}
			if first, count := c.Defines(i); int(first) >= base {
				for s := range count {
					live.remove(int(first) + s - base)
				}
			}
			for s := range c.Instrs[i].Uses() {
				if int(s) >= base {
					live.add(int(s) - base)
				}
			}
			copy(all.at(i), live)
		}
		// One pass is enough unless a loop carries a value on the stack, which javac's rarely do.
		for i := range c.Instrs {
			if c.Instrs[i].Op == Loop && !slices.Equal(all.at(i), all.at(c.Target(i))) {
				again = true
			}
		}
	}
	return all.finish()
}

// Refs yields the slots that hold a live reference before the instruction at index runs.
func (c *Code) Refs(index int) iter.Seq[Slot] {
	all := c.refs.get(c.findRefs)
	return func(yield func(Slot) bool) {
		for i, eight := range all.at(index) {
			for ; eight != 0; eight &= eight - 1 {
				if s := Slot(8*i + bits.TrailingZeros8(eight)); c.Live(index, s) && !yield(s) {
					return
				}
			}
		}
	}
}

// findRefs counts a slot as a reference only if it is one on every path. Where
// paths disagree, valid code cannot read the slot.
func (c *Code) findRefs() *sets {
	all := newDraft(len(c.Instrs), c.FrameSlots)
	reached := make([]bool, len(c.Instrs))
	var work []int
	flow := func(to int, refs set) {
		known, changed := all.at(to), !reached[to]
		if changed {
			reached[to] = true
			copy(known, refs)
		}
		for w := range known {
			changed = changed || known[w]&^refs[w] != 0
			known[w] &= refs[w]
		}
		if changed {
			work = append(work, to)
		}
	}

	refs := make(set, all.words)
	for _, s := range c.argRefs {
		refs.add(int(s))
	}
	flow(0, refs)
	for len(work) > 0 {
		i := work[len(work)-1]
		work = work[:len(work)-1]
		copy(refs, all.at(i))
		refs.add(int(c.StackBase))
		for handler := range c.Guards(i) {
			flow(handler.Target, refs)
		}
		copy(refs, all.at(i))
		first, count := c.Defines(i)
		for s := range count {
			refs.remove(int(first) + s)
		}
		if count > 0 && c.Notes[i].Kind == classfile.Reference {
			refs.add(int(first))
		}
		for next := range c.Successors(i) {
			flow(next, refs)
		}
	}
	return all.finish()
}
