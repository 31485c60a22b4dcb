// Flattening a loop: its branches become selects, and what it does becomes tests, stores, and next values for its phis.
// The values are copies that lie in no block of the graph. Each load reads memory as it is when the trip starts.

package vector

import (
	"math"
	"slices"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// A body is one trip of a loop. A predicate is one of its Ints that is 1 or 0.
type body struct {
	asm     masm.VectorAssembler
	loop    *ssa.Loop
	kept    []*ssa.Block
	whyCut  refusal // what is in the other blocks
	detours float64 // the share of the trips that go to those

	scratch ssa.Cursor
	copies  map[*ssa.Value]*ssa.Value
	same    map[valueKey]*ssa.Value
	narrow  map[*ssa.Value]ssa.Bounds // what is known of a value beyond its definition

	exits  []test
	cells  []*cell
	byLoad map[*ssa.Value]*cell
}

// A test must hold in each trip for which a predicate does.
type test struct {
	cond      masm.Cond
	a, b      *ssa.Value
	when      *ssa.Value
	frequency float64 // of its failing, for each trip
}

// A cell is a place that the body loads or stores. It goes by its load, whether or not that is used.
type cell struct {
	load   *ssa.Value
	stored *ssa.Value   // or nil
	when   *ssa.Value   // it is stored
	blocks []*ssa.Block // that store it

	conditional bool // no access to it is made on every path
	afterExits  int  // how many tests come before its first access
	afterStore  bool // it is loaded after a store to another
}

func flatten(g *ssa.Graph, asm masm.VectorAssembler, l *ssa.Loop, share float64) *body {
	kept, whyCut := keptBlocks(l, share)
	f := &body{
		asm: asm, loop: l, kept: kept, whyCut: whyCut, scratch: ssa.Cursor{Graph: g, Block: &ssa.Block{}},
		copies: map[*ssa.Value]*ssa.Value{}, same: map[valueKey]*ssa.Value{}, narrow: map[*ssa.Value]ssa.Bounds{}, byLoad: map[*ssa.Value]*cell{},
	}
	for _, phi := range l.Header.Phis {
		if phi.Kind == ssa.Int && !slices.ContainsFunc(phi.Args[1:], func(v *ssa.Value) bool { return !isFlag(v, phi, 4) }) {
			f.assume(phi, ssa.Bounds{High: 1})
		}
	}
	for _, b := range kept {
		for _, phi := range b.Phis {
			if f.scratch.Place = phi.Place; b != l.Header {
				f.copies[phi] = f.chosenBy(phi)
			}
		}
		when := f.passes(b)
		for _, v := range b.Values {
			f.scratch.Place = v.Place
			f.flatten(v, when)
		}
		f.noteExits(b, when)
	}
	for _, c := range f.cells {
		if f.contents(c) == c.load {
			c.stored = nil
		}
	}
	return f
}

// isFlag reports whether v is 0 or 1, given that phi is.
func isFlag(v, phi *ssa.Value, depth int) bool {
	choices := v.Args
	switch {
	case v == phi || v.Bounds().Within(ssa.Bounds{High: 1}):
		return true
	case depth == 0 || v.Op != ssa.Phi && v.Op != ssa.Select:
		return false
	case v.Op == ssa.Select:
		choices = v.Args[2:]
	}
	return !slices.ContainsFunc(choices, func(v *ssa.Value) bool { return !isFlag(v, phi, depth-1) })
}

// assume has the stages run only if a variable starts within bounds that it then stays in.
func (f *body) assume(self *ssa.Value, bounds ssa.Bounds) { f.narrow[self] = bounds }

func (f *body) copyOf(v *ssa.Value) *ssa.Value {
	if copied := f.copies[v]; copied != nil {
		return copied
	}
	return v
}

func (f *body) flatten(v, when *ssa.Value) {
	args := make([]*ssa.Value, len(v.Args))
	for i, arg := range v.Args {
		args[i] = f.copyOf(arg)
	}
	switch {
	case v.Op == ssa.Poll || v.Op == ssa.KeepAlive: // the scalar loop keeps the object
	case v.Op == ssa.Guard:
		f.exits = append(f.exits, test{cond: v.Cond, a: args[0], b: args[1], when: when})
	case v.Op == ssa.ClassGuard:
		class := f.make(ssa.Value{Op: ssa.ClassOf, Kind: ssa.Int}, args[0])
		f.exits = append(f.exits, test{cond: regcode.Eq, a: class, b: f.number(int64(v.Class.Word)), when: when})
	case isLoad(v):
		c := f.cellAt(v, args, when)
		c.afterStore = c.afterStore || slices.ContainsFunc(f.cells, func(other *cell) bool { return other != c && other.stored != nil })
		f.copies[v] = f.contents(c)
	case isStore(v):
		last := len(args) - 1
		c := f.cellAt(v, args[:last], when)
		c.blocks = append(c.blocks, v.Block)
		c.stored, c.when = f.provided(when, args[last], c.stored), f.passes(c.blocks...)
		c.conditional = c.conditional && !c.when.IsNumber(1)
	case v.Op == ssa.Select:
		f.copies[v] = f.choose(v.Cond, args[0], args[1], args[2], args[3])
	default:
		f.copies[v] = f.compute(v, args)
	}
}

func (f *body) cellAt(v *ssa.Value, address []*ssa.Value, when *ssa.Value) *cell {
	like := ssa.Value{Op: v.Op, Kind: ssa.KindOf(v.Access.Kind()), Access: v.Access, Alias: v.Alias, Int: v.Int, Flags: v.Flags & ssa.InHeap}
	if isStore(v) {
		like.Op-- // each store follows its load
	}
	load := f.make(like, address...)
	c := f.byLoad[load]
	if c == nil {
		c = &cell{load: load, conditional: true, afterExits: len(f.exits)}
		f.cells, f.byLoad[load] = append(f.cells, c), c
	}
	c.conditional = c.conditional && !when.IsNumber(1)
	return c
}

// contents returns what c holds after the stores so far.
func (f *body) contents(c *cell) *ssa.Value {
	if c.stored == nil {
		return c.load
	}
	return f.provided(c.when, c.stored, c.load)
}

// noteExits adds a test for each way from b that leaves the kept blocks.
func (f *body) noteExits(b *ssa.Block, when *ssa.Value) {
	if b.End.Op == ssa.Jump {
		return
	}
	left := 0.0
	for _, succ := range b.Succs {
		if share := succ.Frequency / f.loop.Header.Frequency; !f.keeps(succ) {
			if left += share; f.loop.Contains(succ) {
				f.detours += share
			}
		}
	}
	switch a, stays := f.copyOf(b.End.Args[0]), f.keeps(b.Succs[0]); {
	case !slices.ContainsFunc(b.Succs, func(succ *ssa.Block) bool { return !f.keeps(succ) }):
		if a.Op == ssa.ClassOf { // what follows might load the fields of another class
			refuse(typeTests)
		}
	case b.End.Op == ssa.If && stays:
		f.exits = append(f.exits, test{b.End.Cond, a, f.copyOf(b.End.Args[1]), when, left})
	case b.End.Op == ssa.If:
		f.exits = append(f.exits, test{masm.Not(b.End.Cond, a.Kind), a, f.copyOf(b.End.Args[1]), when, left})
	default:
		goesOn := f.truth(stays)
		for _, c := range b.Cases {
			goesOn = f.choose(regcode.Eq, a, f.number(int64(c.Key)), f.truth(f.keeps(b.Succs[c.Succ])), goesOn)
		}
		f.exits = append(f.exits, test{regcode.Ne, goesOn, f.number(0), when, left})
	}
}

// sortTests keeps for the entry those that it can decide for many trips at once, and makes one predicate of the others.
func (p *plan) sortTests() {
	p.leaves = p.number(0)
	for _, t := range p.exits {
		if p.isForEntry(t) {
			p.tests = append(p.tests, t)
		} else {
			p.leaveUnless(t)
		}
	}
}

func (p *plan) isForEntry(t test) bool {
	a, b := p.facts(t.a), p.facts(t.b)
	if a.variance == fixed && b.variance == fixed {
		return true
	}
	ordering := t.cond == regcode.Ne && a.stride != b.stride || t.cond >= regcode.Lt && t.cond <= regcode.Le
	return a.variance <= linear && b.variance <= linear && (t.cond == masm.Below || ordering && t.when.IsNumber(1))
}

func (p *plan) leaveUnless(t test) {
	fails := p.provided(t.when, p.choose(t.cond, t.a, t.b, p.number(0), p.number(1)), p.number(0))
	p.leaves = p.provided(fails, p.number(1), p.leaves)
}

// exitShare returns the share of the trips that no stage can make.
func (p *plan) exitShare() (share float64) {
	for _, t := range p.exits {
		if !p.isForEntry(t) {
			share += t.frequency
		}
	}
	return math.Min(share, 1)
}
