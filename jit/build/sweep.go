// The sweep over a method: where paths meet, and where they go round.
//
// Edges wait at the instruction that they lead to. A loop that can be entered other than at its head, as
// by on-stack replacement in an inner loop, is not taken for one: its back edges just wait at the head,
// and the sweep goes over it again from there. That peels it, and leaves the graph reducible.

package build

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// An edge is a block that lacks only its jump.
type edge struct {
	from  *ssa.Block
	slots []*ssa.Value
}

type loop struct {
	head, end int
	header    *ssa.Block // nil while the loop is being peeled
	phis      []*ssa.Value
	entered   float64 // how often
}

// defaultTrips is assumed of a loop without a profile.
const defaultTrips = 8

// jump ends the current path by going forward, or back to a loop that is being peeled.
func (b *builder) jump(index int) {
	b.wait(index, edge{b.Block, b.List(b.slots)})
	b.Block = nil
}

func (b *builder) wait(index int, e edge) {
	for _, l := range b.loops { // probabilities tell how often an exit is taken on one trip, not that it is taken once
		if index > l.end && l.header != nil {
			e.from.Frequency = min(e.from.Frequency, l.entered)
		}
	}
	if b.pending == nil {
		b.pending = map[int][]edge{}
	}
	b.pending[index] = append(b.pending[index], e)
}

// sweep emits the instructions of the current frame from index on.
func (b *builder) sweep(index int) {
	for head, end := range b.loopEnds {
		if head < index && index <= end {
			b.loops = append(b.loops, &loop{head: head, end: end})
		}
	}
	slices.SortFunc(b.loops, func(x, y *loop) int { return x.head - y.head })
	emitted := 0
	b.unit.Links.Body(b.method)
	for ; index < len(b.instrs) && b.ValueCount() <= maxValues; index = b.after(index) {
		if b.arrive(index); b.Block != nil {
			b.at(index)
			if initializing := b.unit.Links.Instruction(b.Place.PC, b.in); initializing != nil {
				b.checkInitializer(initializing)
			}
			b.emit()
			if emitted++; b.parent != nil {
				b.inlined++
			}
		}
	}
	b.unit.Instrs += emitted
	if b.parent != nil && b.method.Has(class.ForceInline) { // counted as C2 counts, so that the speeds compare
		b.unit.Bytecodes++
	} else {
		b.unit.Bytecodes += b.code.Bytecodes
	}
}

func (b *builder) at(index int) {
	b.index, b.in, b.state, b.Place = index, &b.instrs[index], nil, b.place(index)
}

// after returns the instruction to sweep next.
func (b *builder) after(index int) int {
	for n := len(b.loops); n > 0 && b.loops[n-1].end == index; n-- {
		l := b.loops[n-1]
		if b.loops = b.loops[:n-1]; len(b.pending[l.head]) > 0 {
			return l.head
		}
	}
	return index + 1
}

// arrive joins the paths that lead to the instruction at index.
func (b *builder) arrive(index int) {
	end, isHead := b.loopEnds[index]
	if len(b.pending[index]) > 0 {
		if b.Block != nil {
			b.jump(index)
		}
		edges := b.pending[index]
		delete(b.pending, index)
		if !isHead && len(edges) > 1 {
			edges = slices.DeleteFunc(edges, func(e edge) bool { return b.thread(index, e) })
		}
		b.merge(index, edges)
	}
	if isHead {
		b.beginLoop(&loop{head: index, end: end})
	}
}

// thread takes one edge through the instruction at index on its own, if that costs nothing and keeps
// what is known on it. So a boolean that an inlined method returns only to be tested is never made.
func (b *builder) thread(index int, e edge) bool {
	b.Block, b.slots = e.from, e.slots
	b.at(index)
	switch op := b.in.Op; {
	case op == regcode.Goto, op >= regcode.Return && op <= regcode.Return64:
		b.emit()
		return true
	case op >= regcode.IfEqI && op <= regcode.IfGeJK:
		if holds, decided := ssa.Decide(b.comparison()); decided {
			b.follow(holds)
			return true
		}
	}
	b.Block = nil
	return false
}

func (b *builder) merge(index int, edges []edge) {
	if len(edges) <= 1 {
		if b.Block = nil; len(edges) == 1 {
			b.Block, b.slots = edges[0].from, edges[0].slots
		}
		return
	}
	block := b.NewBlock(0)
	for _, e := range edges {
		block.Frequency += e.from.Frequency
		b.link(e, index, block, b.allocates)
	}
	block.DominateFrom(block.Preds)
	b.Block, b.slots = block, edges[0].slots
	args := make([]*ssa.Value, len(edges))
	for s := range b.slots {
		for i, e := range edges {
			args[i] = e.slots[s]
		}
		if b.slots[s] = nil; b.code.Needed(index, regcode.Slot(s)) && !slices.Contains(args, nil) {
			b.slots[s] = b.join(args)
		}
	}
}

// link gives an edge its jump to a block that starts with the instruction at index.
func (b *builder) link(e edge, index int, to *ssa.Block, withState bool) {
	jump := ssa.Value{Op: ssa.Jump, Kind: ssa.Void, Place: b.place(index)}
	if withState {
		jump.Before = b.NewPoint(b.stateAt(index, e.slots))
	}
	e.from.Finish(b.NewValue(jump), to)
}

// join returns the value that is each of args on the edge that it came by.
func (b *builder) join(args []*ssa.Value) *ssa.Value {
	for common := args[0]; ; common = common.Args[0] {
		if !slices.ContainsFunc(args, func(v *ssa.Value) bool { return !v.Guards(common) }) {
			return common
		}
		if !common.Op.Has(ssa.PassesOn) {
			break
		}
	}
	phi := b.NewPhi(b.Block, args[0].Kind, args...)
	if phi.Kind != ssa.Ref {
		return phi
	}
	phi.Flags = ssa.NonNull | ssa.Exact
	first := true
	for _, v := range args {
		switch phi.Flags &= v.Flags | ssa.Exact; {
		case v.Op == ssa.Const:
		case first:
			first, phi.Class = false, v.Class
			phi.Flags &= v.Flags
		case v.Class != phi.Class:
			phi.Class, phi.Flags = nil, phi.Flags&^ssa.Exact
		default:
			phi.Flags &= v.Flags
		}
	}
	if phi.Class == nil {
		phi.Flags &^= ssa.Exact
	}
	return phi
}

func (b *builder) beginLoop(l *loop) {
	b.loops = append(b.loops, l)
	for index := range b.pending {
		if index > l.head && index <= l.end {
			return
		}
	}
	if b.Block == nil || b.peels(l) {
		return
	}
	trips := float64(defaultTrips)
	if counter := b.counter(l.end); counter.Reached+counter.Passed > 0 {
		trips = 1 + float64(counter.Reached)/float64(max(counter.Passed, 1))
	}
	l.entered = b.Block.Frequency
	l.header, l.phis = b.NewBlock(l.entered*trips), make([]*ssa.Value, len(b.slots))
	b.link(edge{b.Block, b.slots}, l.head, l.header, true)
	l.header.DominateFrom(l.header.Preds)
	b.Block = l.header
	for s, v := range b.slots {
		if !b.code.Needed(l.head, regcode.Slot(s)) {
			b.slots[s] = nil
		} else if v != nil && b.assigns(l.head, l.end, regcode.Slot(s)) {
			l.phis[s] = b.NewPhi(l.header, v.Kind, v)
			b.slots[s] = l.phis[s]
		}
	}
	b.forgetStores()
}

func (b *builder) backEdge() {
	head := b.code.Target(b.index)
	i := slices.IndexFunc(b.loops, func(l *loop) bool { return l.head == head })
	l := b.loops[i]
	if l.header == nil {
		b.jump(head)
		return
	}
	if b.index < l.end && l.end-b.index <= regcode.MaxArm && b.code.Target(l.end) == head { // so that the arms of a last if and else meet
		b.jump(l.end)
		return
	}
	b.check(ssa.Value{Op: ssa.Poll, Kind: ssa.Void})
	for s, phi := range l.phis {
		if phi != nil {
			phi.Args = append(phi.Args, b.slots[s])
		}
	}
	b.link(edge{b.Block, b.slots}, head, l.header, b.allocates)
	b.Block = nil
}
