// What the optimizer needs to know of a frame: which slots are truly live, locals too, and what they hold.

package regcode

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/classfile"
)

// Needed reports whether slot may be read, before it is written, from the instruction at index on.
func (c *Code) Needed(index int, slot Slot) bool {
	return c.needed.get(c.findNeeded).has(index, int(slot))
}

// Ignores reports whether a handler never reads its exception, but at most stores it in a local.
func (c *Code) Ignores(h *Handler) bool {
	if first := &c.Instrs[h.Target]; first.Op == Move32 && first.B == c.StackBase {
		return !c.Needed(h.Target+1, first.A) && !c.Needed(h.Target+1, c.StackBase)
	}
	return !c.Needed(h.Target, c.StackBase)
}

func (c *Code) findNeeded() *sets {
	all := newDraft(len(c.Instrs), c.FrameSlots)
	needed, caught := make(set, all.words), make(set, all.words)
	for again := true; again; {
		again = false
		for i := len(c.Instrs) - 1; i >= 0; i-- {
			clear(needed)
			for next := range c.Successors(i) {
				needed.addAll(all.at(next))
			}
			first, count := c.Defines(i)
			for s := range count {
				needed.remove(int(first) + s)
			}
			for s := range c.Instrs[i].Uses() {
				needed.add(int(s))
			}
			for handler := range c.Guards(i) {
				copy(caught, all.at(handler.Target))
				caught.remove(int(c.StackBase))
				needed.addAll(caught)
			}
			again = again || !slices.Equal(needed, all.at(i))
			copy(all.at(i), needed)
		}
	}
	return all.finish()
}

// KindsAt returns the kind of each needed slot before the instruction at index, given those of the
// arguments. In valid code all paths agree on those, so any one path tells. The rest mean nothing.
func (c *Code) KindsAt(index int, arguments []classfile.Kind) []classfile.Kind {
	type step struct {
		from          int32
		caught, known bool
	}
	steps, queue := make([]step, len(c.Instrs)), make([]int32, 1, len(c.Instrs))
	steps[0].known = true
	for ; len(queue) > 0; queue = queue[1:] {
		reach := func(next int, caught bool) {
			if !steps[next].known {
				steps[next], queue = step{queue[0], caught, true}, append(queue, int32(next))
			}
		}
		for next := range c.Successors(int(queue[0])) {
			reach(next, false)
		}
		for handler := range c.Guards(int(queue[0])) {
			reach(handler.Target, true)
		}
	}
	var path []step
	for ; index != 0; index = int(steps[index].from) {
		path = append(path, steps[index])
	}
	kinds := make([]classfile.Kind, c.FrameSlots)
	copy(kinds, arguments)
	for _, s := range slices.Backward(path) {
		if first, count := c.Defines(int(s.from)); s.caught {
			kinds[c.StackBase] = classfile.Reference
		} else if count > 0 {
			kinds[first] = c.Notes[s.from].Kind
			clear(kinds[first+1 : int(first)+count])
		}
	}
	return kinds
}
