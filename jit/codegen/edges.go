// Edges: deciding where a block's values are to be, and getting them there.

package codegen

import (
	"cmp"
	"slices"

	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// inherit returns the present assignment, less what b does not need.
func (c *Generator) inherit(b *ssa.Block) *assignment {
	a, live := c.newAssignment(), c.liveIn(b)
	for r := range c.used.All() {
		if v := c.holds[r]; live.has(v) || v.IsConstant() && c.keepsConstant(v, b) {
			a.put(v, r)
		}
	}
	for w := range a.stored {
		a.stored[w] = c.stored[w] & live[w]
	}
	return a
}

// keepsConstant reports whether a constant is worth its register in b. Where paths meet, the others would have to load it too.
func (c *Generator) keepsConstant(v *ssa.Value, b *ssa.Block) bool {
	return len(b.Preds) == 1 || b.Loop != nil && !b.IsHeader() && c.blocks[b.Loop.Header.ID].entry.find(v) != masm.NoReg
}

// planMerge leaves everything where it is, and gives each phi the register of its argument if that is free.
func (c *Generator) planMerge(b *ssa.Block) *assignment {
	a := c.inherit(b)
	var homeless []*ssa.Value
	forEachPhiArg(c.block, func(phi, arg *ssa.Value) {
		if c.isAtHome(phi, arg) && c.expected(phi) == masm.NoReg {
			if a.stored.add(phi); c.values[arg.ID].reg == masm.NoReg {
				return
			}
		}
		for _, r := range [...]masm.Reg{c.expected(phi), c.values[arg.ID].reg} {
			if (c.file(phi.Kind) &^ a.used).Has(r) {
				a.put(phi, r)
				return
			}
		}
		homeless = append(homeless, phi)
	})
	for _, phi := range homeless {
		if r := c.vacant(c.file(phi.Kind)&^a.used, nil); r != masm.NoReg && len(c.values[phi.ID].uses) > 0 {
			a.put(phi, r)
		} else {
			a.stored.add(phi)
		}
	}
	return a
}

// A demand is what a loop asks of the registers.
type demand struct {
	candidates     []*ssa.Value // that would like one throughout, the most used first
	general, float int          // how many the values of one trip need
	clobbered      masm.RegSet
	calls          bool // on most trips
	quiet          bool // nothing in it, however rare, takes registers away
}

func (c *Generator) demandOf(l *ssa.Loop) demand {
	d := demand{quiet: l.IsLeaf}
	weigh := func(v *ssa.Value, frequency float64) {
		if isPhi := v.Op == ssa.Phi && v.Block == l.Header; isPhi || !l.Contains(v.Block) && !fitsInstruction(v) {
			if c.values[v.ID].weight == 0 {
				d.candidates = append(d.candidates, v)
			}
			if c.values[v.ID].weight += frequency; isPhi {
				c.values[v.ID].weight += frequency // it must be stored as well as loaded
			}
		}
	}
	for _, b := range l.Blocks {
		cold := c.blocks[b.ID].cold && !c.blocks[l.Header.ID].cold
		for v := range b.All() {
			d.quiet = d.quiet && !v.Op.IsCall()
			if c.noteRoutine(&d, l, v); cold || v.Op == ssa.Phi {
				continue
			}
			d.clobbered |= c.clobbers(v)
			if v.Op.IsCall() {
				d.calls = d.calls || b.Frequency > l.Header.Frequency/2
				continue
			}
			for _, arg := range v.Args {
				weigh(arg, b.Frequency)
			}
		}
		if !cold {
			general, float := c.pressure(b)
			d.general, d.float = max(d.general, general), max(d.float, float)
			forEachPhiArg(b, func(_, arg *ssa.Value) {
				if !arg.IsConstant() {
					weigh(arg, b.Frequency/2)
				}
			})
		}
	}
	slices.SortStableFunc(d.candidates, func(x, y *ssa.Value) int { return cmp.Compare(c.values[y.ID].weight, c.values[x.ID].weight) })
	for _, v := range d.candidates {
		c.values[v.ID].weight = 0
	}
	return d
}

// pressure returns how many of the values that b computes, other than for a phi, wait for a use at once.
func (c *Generator) pressure(b *ssa.Block) (general, float int) {
	var waiting [2][]int32 // the last uses
	var most [2]int
	for _, v := range b.Values {
		info, file := &c.values[v.ID], 0
		if len(info.uses) == 0 || info.phi != nil && info.phi.Block.IsHeader() {
			continue
		}
		if isInFloatFile(v.Kind) {
			file = 1
		}
		waiting[file] = append(slices.DeleteFunc(waiting[file], func(last int32) bool { return last <= info.first }), info.uses[len(info.uses)-1])
		most[file] = max(most[file], len(waiting[file]))
	}
	return most[0], most[1]
}

// nests reports whether l spends its time in inner loops.
func (c *Generator) nests(l *ssa.Loop) bool {
	return !l.IsLeaf && slices.ContainsFunc(l.Blocks, func(b *ssa.Block) bool { return b.Frequency > 2*l.Header.Frequency })
}

// planLoop gives registers to what a loop uses most, and stores the rest, so that spills stay outside.
func (c *Generator) planLoop(l *ssa.Loop) *assignment {
	d, a := c.demandOf(l), c.newAssignment()
	general, float := c.general&^d.clobbered, c.float&^d.clobbered
	budgets := [2]int{general.Count() - min(max(d.general, 1), general.Count()/2), float.Count() - min(max(d.float, 1), float.Count()/2)}
	nests := c.nests(l)
	if nests { // the inner loops will want them all
		budgets[0] = min(budgets[0], 4)
	}
	var later []*ssa.Value
	for _, v := range d.candidates {
		budget, from := &budgets[0], v
		if isInFloatFile(v.Kind) {
			budget = &budgets[1]
		}
		if v.Op == ssa.Phi && v.Block == l.Header {
			from = v.Args[0]
		} else if d.calls || nests {
			continue
		}
		if *budget--; *budget < 0 {
			d.quiet = false
		} else if r := c.values[from.ID].reg; ((general | float) &^ a.used).Has(r) {
			a.put(v, r)
		} else {
			later = append(later, v)
		}
	}
	for _, v := range later {
		choices := c.file(v.Kind) &^ d.clobbered &^ a.used
		a.put(v, cmp.Or(choices&^temporaries, choices).First())
	}
	for r := range (c.used & general &^ a.used &^ temporaries).All() { // what only passes through stays, if there is room to spare
		if v := c.holds[r]; budgets[0] > 1 && d.quiet && c.liveIn(l.Header).has(v) && a.find(v) == masm.NoReg {
			a.put(v, r)
			budgets[0]--
		}
	}
	for v := range c.members(c.liveIn(l.Header)) {
		if !d.quiet || c.stored.has(v) || a.find(v) == masm.NoReg {
			a.stored.add(v)
		}
	}
	for _, phi := range l.Header.Phis {
		if a.find(phi) == masm.NoReg {
			a.stored.add(phi)
		}
	}
	return a
}

// A move is one of those that an edge makes all at once.
type move struct {
	kind     ssa.Kind
	to, from masm.Operand
}

// conform puts the values where the block after the current one wants them.
func (c *Generator) conform(b *ssa.Block) {
	a, edge := c.blocks[b.ID].entry, slices.Index(b.Preds, c.block)
	moves := make([]move, 0, 32) // on the stack
	add := func(v *ssa.Value, to masm.Operand) {
		if v.Op == ssa.Phi && v.Block == b {
			v = v.Args[edge]
		}
		if from := c.where(v); from != to && (to.Class != masm.Memory || !c.stored.has(v) || c.homeOf(v).address() != to.Mem) {
			moves = append(moves, move{v.Kind, to, from})
		}
	}
	for r := range a.used.All() {
		add(a.holds[r], masm.R(r))
	}
	for v := range c.members(a.stored) {
		if !isSplat(v) {
			add(v, masm.M(c.homeOf(v).address()))
		}
	}
	c.moveAtOnce(moves)
}

// moveAtOnce makes each move once nothing else needs what it overwrites, and breaks a cycle with a temporary.
func (c *Generator) moveAtOnce(moves []move) {
	for len(moves) > 0 {
		i := slices.IndexFunc(moves, func(m move) bool {
			return !slices.ContainsFunc(moves, func(other move) bool { return other.from == m.to })
		})
		if i < 0 {
			// T0 is quicker, but any other kind of move may need it.
			blocked, temp := moves[0], masm.FloatTemp
			if !slices.ContainsFunc(moves, func(m move) bool { return !isGeneral(m.from) || !isGeneral(m.to) }) {
				temp = masm.T0
			}
			c.load(blocked.kind, temp, blocked.from)
			for j := range moves {
				if moves[j].from == blocked.from {
					moves[j].from = masm.R(temp)
				}
			}
			continue
		}
		if m := moves[i]; m.to.Class == masm.Register {
			c.load(m.kind, m.to.Reg, m.from)
		} else {
			c.store(m.kind, m.to.Mem, m.from)
		}
		moves = slices.Delete(moves, i, i+1)
	}
}

func isGeneral(o masm.Operand) bool { return o.Class == masm.Register && !o.Reg.IsFloat() }
