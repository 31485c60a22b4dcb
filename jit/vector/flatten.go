// Flattening a loop: its branches become selects, and what it does becomes tests, stores, and next values for its phis.
// The values are copies that lie in no block of the graph. Each load reads memory as it is when the trip starts.

package vector

import (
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

	root, scope *scope // the latter is being flattened
	nests       []*scope
	inner       map[*ssa.Value]*carried // by self

	cells  []*cell
	byLoad map[*ssa.Value]*cell
}

// A cell is a place that the body loads or stores. It goes by its load, whether or not that is used.
type cell struct {
	load   *ssa.Value
	stored *ssa.Value   // or nil
	when   *ssa.Value   // it is stored
	blocks []*ssa.Block // that store it

	loaded      bool   // the body does
	conditional bool   // no access to it is made on every path
	sometimes   bool   // some access is not
	scope       *scope // of its first access
	afterExits  int    // how many tests of that come before it
	afterStore  bool   // it is loaded after a store to another
}

func flatten(g *ssa.Graph, asm masm.VectorAssembler, l *ssa.Loop, share float64) *body {
	kept, whyCut := keptBlocks(l, share)
	f := &body{
		asm: asm, loop: l, kept: kept, whyCut: whyCut, scratch: ssa.Cursor{Graph: g, Block: &ssa.Block{}},
		copies: map[*ssa.Value]*ssa.Value{}, same: map[valueKey]*ssa.Value{}, narrow: map[*ssa.Value]ssa.Bounds{},
		byLoad: map[*ssa.Value]*cell{}, inner: map[*ssa.Value]*carried{},
	}
	for _, phi := range l.Header.Phis {
		if phi.Kind == ssa.Int && !slices.ContainsFunc(phi.Args[1:], func(v *ssa.Value) bool { return !isFlag(v, phi, 4) }) {
			f.assume(phi, ssa.Bounds{High: 1})
		}
	}
	f.root = &scope{loop: l, depth: 1}
	f.scope = f.root
	f.flattenScope()
	for _, c := range f.cells {
		if f.contents(c) == c.load {
			c.stored = nil
		}
	}
	return f
}

func (f *body) flattenScope() {
	l := f.scope.loop
	for _, b := range f.kept {
		if b.IsHeader() && b.Loop.Parent == l {
			f.flattenNest(b.Loop)
		} else if b.Loop == l {
			f.flattenBlock(b)
		}
	}
}

func (f *body) flattenBlock(b *ssa.Block) {
	for _, phi := range b.Phis {
		if f.scratch.Place = phi.Place; !b.IsHeader() {
			f.copies[phi] = f.chosenBy(phi)
		}
	}
	when := f.passes(b)
	if b.Narrows {
		f.needTypeTestFirst(when)
	}
	for _, v := range b.Values {
		f.scratch.Place = v.Place
		f.flatten(v, when)
	}
	f.noteExits(b, when)
}

// needTypeTestFirst refuses a test of a class that not every trip makes. A field is loaded whichever way a trip
// goes, or once for all of them at the entry, and in an object of another class it may hold anything.
func (f *body) needTypeTestFirst(when *ssa.Value) {
	if f.scope != f.root || !when.IsNumber(1) {
		refuse(typeTests)
	}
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

func (f *body) copiesOf(values []*ssa.Value) []*ssa.Value {
	copies := make([]*ssa.Value, len(values))
	for i, v := range values {
		copies[i] = f.copyOf(v)
	}
	return copies
}

func (f *body) flatten(v, when *ssa.Value) {
	args := f.copiesOf(v.Args)
	switch {
	case v.Op == ssa.Poll || v.Op == ssa.KeepAlive: // the scalar loop keeps the object
	case v.Op == ssa.Guard:
		f.addTest(test{cond: v.Cond, a: args[0], b: args[1], when: when})
	case v.Op == ssa.ClassGuard:
		if f.scope != f.root || f.loop.Contains(v.Args[0].Block) { // otherwise the entry makes it, whichever way a trip goes
			f.needTypeTestFirst(when)
		}
		class := f.make(ssa.Value{Op: ssa.ClassOf, Kind: ssa.Int}, args[0])
		f.addTest(test{cond: regcode.Eq, a: class, b: f.number(int64(v.Class.Word)), when: when})
	case isLoad(v):
		c := f.cellAt(v, args, when)
		c.afterStore = c.afterStore || slices.ContainsFunc(f.cells, func(other *cell) bool { return other != c && other.stored != nil })
		f.copies[v], c.loaded = f.contents(c), true
	case isStore(v):
		last := len(args) - 1
		c := f.cellAt(v, args[:last], when)
		if c.stored = f.provided(when, args[last], c.stored); c.when == nil || !c.when.IsNumber(1) {
			c.blocks = append(c.blocks, v.Block)
			c.when = f.passes(c.blocks...)
			c.conditional = c.conditional && !c.when.IsNumber(1)
		}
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
		c = &cell{load: load, conditional: true, scope: f.scope, afterExits: len(f.scope.exits)}
		f.cells, f.byLoad[load] = append(f.cells, c), c
	}
	c.conditional, c.sometimes = c.conditional && (!when.IsNumber(1) || f.scope != f.root), c.sometimes || !when.IsNumber(1)
	return c
}

// contents returns what c holds after the stores so far.
func (f *body) contents(c *cell) *ssa.Value {
	if c.stored == nil {
		return c.load
	}
	return f.provided(c.when, c.stored, c.load)
}
