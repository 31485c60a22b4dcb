// Templates for branches, switches and returns, and how the cache follows them.

package template

import (
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
)

// edge returns the label of the instruction at index, for a jump there from the present state of the cache.
// Where paths meet, they agree on having stored everything.
func (c *Compiler) edge(index int) masm.Label {
	if index < len(c.instrs) && stops(c.instrs[index].Op) && c.targets[index].loopEnd == 0 {
		return c.leaveAt(index, Unlinked)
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
		}
		return
	}
	left := masm.R(c.use(in.B, info.Type))
	if !stops(c.instrs[other].Op) || c.targets[other].loopEnd != 0 {
		c.asm.Branch(cond, info.Type, left, right, c.edge(taken))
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
		c.leaveNow(SlowPath)
	default:
		c.ret()
	}
}

// ret leaves the result in slot 0. For an inlined method, that is only a matter of the cache.
func (c *Compiler) ret() {
	kind, hasResult := inRegister(c.kind()), c.in.Op != regcode.Return
	var result binding
	if hasResult {
		result = c.value(c.in.B, kind)
	}
	if c.parent == nil {
		if hasResult && (c.in.B != 0 || result.dirty) {
			c.storeTo(c.home(0), &result)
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

// A switch with fewer cases than this is cheaper as comparisons.
const minJumpTable = 4

func (c *Compiler) switchOn() {
	key := c.use(c.in.B, masm.Int)
	cases := c.code.Cases(c.index)
	labels := make([]masm.Label, len(cases))
	for i, entry := range cases {
		if labels[i] = labels[max(0, i-1)]; i == 0 || entry.Jump != cases[i-1].Jump {
			labels[i] = c.edge(c.index + int(entry.Jump)/regcode.InstrSize)
		}
	}
	otherwise := c.edge(c.code.Target(c.index))
	if c.in.Op == regcode.TableSwitch && len(cases) >= minJumpTable {
		c.asm.Binary(regcode.Add, masm.Int, masm.T1, key, masm.K(-cases[0].Key))
		c.asm.Branch(masm.AboveOrEqual, masm.Int, masm.R(masm.T1), masm.K(len(cases)), otherwise)
		c.asm.JumpTable(masm.T1, labels)
	} else {
		c.search(masm.R(key), cases, labels, otherwise)
	}
	c.reachable = false
}

func (c *Compiler) search(key masm.Operand, cases []regcode.Case, labels []masm.Label, otherwise masm.Label) {
	for len(cases) >= minJumpTable {
		half, upper := len(cases)/2, c.asm.NewLabel()
		c.asm.Branch(regcode.Ge, masm.Int, key, masm.K(cases[half].Key), upper)
		c.search(key, cases[:half], labels, otherwise)
		c.asm.Bind(upper)
		cases, labels = cases[half:], labels[half:]
	}
	for i, entry := range cases {
		c.asm.Branch(regcode.Eq, masm.Int, key, masm.K(entry.Key), labels[i])
	}
	c.asm.Jump(otherwise)
}
