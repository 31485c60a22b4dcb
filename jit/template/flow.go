// Templates for branches, switches and returns, and how the cache follows them.

package template

import (
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/unit"
)

// edge returns the label of the instruction at index, for a jump there from the present state of the cache.
// Where paths meet, they agree on having stored everything.
func (c *Compiler) edge(index int) masm.Label {
	if index < len(c.instrs) && unit.StopsAt(c.instrs[index].Op) && c.targets[index].loopEnd == 0 {
		return c.leaveAt(index, unit.Unlinked)
	}
	t, dead := &c.targets[index], c.deadAt(index)
	live := func(b *binding) bool { return !dead.has(b.slot) }
	if t.edges > 1 {
		for i := range c.bindings {
			if b := &c.bindings[i]; live(b) {
				c.store(b)
			}
		}
	}
	if t.label == 0 {
		t.label, t.state = c.asm.NewLabel(), c.save(live)
	} else {
		c.intersect(t.state)
	}
	return t.label
}

// jump ends the present path by going forward to index.
func (c *Compiler) jump(index int) {
	next := c.index + 1
	for next < index && c.targets[next].label == 0 && !c.targets[next].hasRun {
		next++
	}
	if next < index {
		c.asm.Jump(c.edge(index))
		c.reachable = false
	} else {
		c.next = index // nothing lies between, so fall through
	}
}

// arrive joins the paths that lead to the current instruction.
func (c *Compiler) arrive() {
	t := &c.targets[c.index]
	if t.label != 0 {
		if c.reachable {
			c.flush()
			c.intersect(t.state)
		}
		c.asm.Bind(t.label)
		c.bindings, c.reachable = append(c.bindings[:0], c.view(t.state)...), true
		c.retain(func(*binding) bool { return true })
	}
	if c.parent == nil {
		c.followLoops(t)
	}
}

func (c *Compiler) branch() {
	in, info := c.in, c.in.Op.Info()
	taken, other, cond := c.code.Target(c.index), c.index+1, info.Cond
	right := masm.K(in.K)
	if info.Form.Has(regcode.UsesC) {
		right = c.operand(in.C, info.Type)
	}
	if holds, decided := c.decide(cond, info.Type, c.known(in.B), right); decided {
		if holds {
			c.jump(taken)
		} else {
			c.countPassing()
		}
		return
	}
	left := masm.R(c.use(in.B, info.Type))
	if !unit.StopsAt(c.instrs[other].Op) || c.targets[other].loopEnd != 0 {
		c.asm.Branch(cond, info.Type, left, right, c.edge(taken))
		c.countPassing()
		return
	}
	// The path that has never run goes out of line.
	c.asm.Branch(masm.Not(cond, info.Type), info.Type, left, right, c.edge(other))
	c.jump(taken)
}

func (c *Compiler) transfer() {
	switch c.in.Op {
	case regcode.Goto:
		c.jump(c.code.Target(c.index))
	case regcode.Loop:
		c.backEdge()
	case regcode.TableSwitch, regcode.LookupSwitch:
		c.switchOn()
	case regcode.Throw:
		c.leaveNow(unit.SlowPath)
	default:
		c.ret()
	}
}

// ret has an inlined method leave its result in slot 0, which is only a matter of the cache.
func (c *Compiler) ret() {
	kind, hasResult := masm.KindOf(c.kind()), c.in.Op != regcode.Return
	var result binding
	if hasResult {
		result = c.value(c.in.B, kind)
	}
	if c.parent == nil {
		if hasResult {
			idiom.SetResult(c.asm, kind, c.where(&result))
		}
		c.asm.Return()
		c.reachable = false
		return
	}
	c.forgetFrom(c.base)
	if hasResult {
		result.dirty = result.dirty || result.slot != c.base
		result.slot = c.base
		c.bind(result)
	}
	c.jump(len(c.instrs))
}

func (c *Compiler) switchOn() {
	key, table := c.use(c.in.B, masm.Int), c.code.Cases(c.index)
	cases := make([]idiom.Case, len(table))
	for i, entry := range table {
		if cases[i] = (idiom.Case{Key: entry.Key, Label: cases[max(0, i-1)].Label}); i == 0 || entry.Jump != table[i-1].Jump {
			cases[i].Label = c.edge(c.index + int(entry.Jump)/regcode.InstrSize)
		}
	}
	idiom.Switch(c.asm, key, cases, c.edge(c.code.Target(c.index)))
	c.reachable = false
}
