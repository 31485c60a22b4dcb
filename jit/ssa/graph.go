// Graphs and blocks, and how they are made and edited.

package ssa

import (
	"iter"
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/stack"
)

// A Graph is one compilation: a method, or the rest of one from a loop on, with all that it inlines.
// No edge is critical: a block with several successors is the only predecessor of each.
type Graph struct {
	Method  *class.Method
	Entry   int      // the instruction at which it starts
	Blocks  []*Block // after Analyze, each comes after its predecessors, back edges aside
	Loops   []*Loop  // after Analyze, inner ones first
	Places  []stack.Place
	Aliases int
	// ElementAliases are those that a Routine may write.
	ElementAliases []Alias

	values    arena[Value]
	blocks    arena[Block]
	pointers  arena[*Value]
	states    arena[State]
	points    arena[Point]
	constants map[constantKey]*Value
	visits    int32
}

type constantKey struct {
	op   Op
	kind Kind
	bits int64
}

// A Block is a run of values that is entered only at its start.
type Block struct {
	ID           int32
	Phis, Values []*Value
	End          *Value
	Preds, Succs []*Block
	Cases        []Case  // of a Switch, in order; its first successor is the default
	Frequency    float64 // how often it runs for each entry to the graph
	// Narrows says that it takes a branch to have shown the class of an object. It is set once the values no longer say so.
	Narrows bool

	Dominator *Block
	Loop      *Loop // the innermost that it is in
	Index     int   // in Graph.Blocks
	depth     int32 // in the dominator tree
}

// A Case sends a key to a successor.
type Case struct {
	Key  int32
	Succ int
}

// Reset empties g for another compilation, and keeps its memory.
func (g *Graph) Reset(m *class.Method, entry int) {
	g.Method, g.Entry, g.Aliases = m, entry, 0
	g.Blocks, g.Loops, g.Places, g.ElementAliases = g.Blocks[:0], g.Loops[:0], g.Places[:0], g.ElementAliases[:0]
	g.values.reset()
	g.blocks.reset()
	g.pointers.reset()
	g.states.reset()
	g.points.reset()
	if clear(g.constants); g.constants == nil {
		g.constants = map[constantKey]*Value{}
	}
}

// ValueCount bounds the IDs of values.
func (g *Graph) ValueCount() int { return g.values.count }

// BlockCount bounds the IDs of blocks.
func (g *Graph) BlockCount() int { return g.blocks.count }

// ValueAt returns the value with the given ID.
func (g *Graph) ValueAt(id int) *Value { return g.values.at(id) }

// NewValue returns a value like v, in no block.
func (g *Graph) NewValue(v Value, args ...*Value) *Value {
	v.ID, v.Args, v.replacement = int32(g.values.count), g.List(args), nil
	made := &g.values.take(1)[0]
	*made = v
	return made
}

// List returns a copy of values that lasts as long as g.
func (g *Graph) List(values []*Value) []*Value {
	list := g.pointers.take(len(values))
	copy(list, values)
	return list
}

// NewState returns a copy of s.
func (g *Graph) NewState(s State) *State {
	made := &g.states.take(1)[0]
	*made = s
	made.Slots, made.visit = g.List(s.Slots), 0
	return made
}

// NewPoint returns a point without snapshots.
func (g *Graph) NewPoint(s *State) *Point {
	made := &g.points.take(1)[0]
	*made = Point{State: s}
	return made
}

func (g *Graph) constant(v Value) *Value {
	key := constantKey{v.Op, v.Kind, v.Int}
	known := g.constants[key]
	if known == nil {
		known = g.NewValue(v)
		g.constants[key] = known
	}
	return known
}

// Const returns the number of the given kind with the given bits. The Ref with none is null.
func (g *Graph) Const(kind Kind, bits int64) *Value {
	if kind.Slots() == 1 {
		bits = int64(int32(bits))
	}
	return g.constant(Value{Op: Const, Kind: kind, Int: bits})
}

// Object returns the constant in root, which is an instance of exactly the given class.
func (g *Graph) Object(root heap.Root, exact *class.Class) *Value {
	return g.constant(Value{Op: Object, Kind: Ref, Int: int64(root), Class: exact, Flags: NonNull | Exact})
}

// NewBlock adds a block that has no edges yet.
func (g *Graph) NewBlock(frequency float64) *Block {
	id := int32(g.blocks.count)
	b := &g.blocks.take(1)[0]
	*b = Block{ID: id, Frequency: frequency, Phis: b.Phis[:0], Values: b.Values[:0], Preds: b.Preds[:0], Succs: b.Succs[:0]}
	g.Blocks = append(g.Blocks, b)
	return b
}

// NewPhi adds a phi to b.
func (g *Graph) NewPhi(b *Block, kind Kind, args ...*Value) *Value {
	phi := g.NewValue(Value{Op: Phi, Kind: kind, Block: b}, args...)
	b.Phis = append(b.Phis, phi)
	return phi
}

// NewPhiLike adds a phi to b, of which all is known that is known of the phi old.
func (g *Graph) NewPhiLike(b *Block, old *Value, args ...*Value) *Value {
	phi := g.NewPhi(b, old.Kind, args...)
	phi.Flags, phi.Class = old.Flags, old.Class
	return phi
}

// Append adds v to the end of b, as it is.
func (b *Block) Append(v *Value) *Value {
	v.Block, b.Values = b, append(b.Values, v)
	return v
}

// Finish ends b with end, and adds edges to succs.
func (b *Block) Finish(end *Value, succs ...*Block) {
	b.End, end.Block = end, b
	for _, succ := range succs {
		b.AddEdge(succ)
	}
}

// AddEdge makes succ the last successor of b, and b its last predecessor.
func (b *Block) AddEdge(succ *Block) {
	b.Succs, succ.Preds = append(b.Succs, succ), append(succ.Preds, b)
}

// RemovePred takes away the edge from pred, at this end.
func (b *Block) RemovePred(pred *Block) {
	i := slices.Index(b.Preds, pred)
	b.Preds = slices.Delete(b.Preds, i, i+1)
	for _, phi := range b.Phis {
		phi.Args = slices.Delete(phi.Args, i, i+1)
	}
}

// JumpOnlyTo replaces the end of b with a jump to one of its successors.
func (g *Graph) JumpOnlyTo(b, kept *Block) {
	for _, succ := range b.Succs {
		if succ != kept {
			succ.RemovePred(b)
		}
	}
	b.Succs, b.Cases = append(b.Succs[:0], kept), nil
	b.Finish(g.NewJump(b.End.Place))
}

// NewJump returns a Jump, in no block.
func (g *Graph) NewJump(place stack.Place) *Value {
	return g.NewValue(Value{Op: Jump, Kind: Void, Place: place})
}

// All yields the phis, the values and the end of b.
func (b *Block) All() iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		for _, list := range [...][]*Value{b.Phis, b.Values} {
			for _, v := range list {
				if !yield(v) {
					return
				}
			}
		}
		yield(b.End)
	}
}

// Resolve makes every replacement take effect.
func (g *Graph) Resolve() {
	visit := g.NewVisit()
	resolve := func(v **Value) { *v = (*v).Unguarded() } // the interpreter needs no guards
	for _, b := range g.Blocks {
		for v := range b.All() {
			v.ResolveArgs()
			visit.Values(v.Deopt, resolve)
			visit.Values(v.Before, resolve)
		}
	}
}
