// Loops within the loop that is vectorized. All lanes go round one together, so it must make as many trips for each.
// That vectorizes what the inner loop alone cannot be: sums of floats, columns, and loops over a few taps.

package vector

import (
	"maps"
	"slices"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// A scope is one trip of the loop, or of one within it.
type scope struct {
	loop  *ssa.Loop
	depth int    // from 1
	exits []test // with the inner loops among them, in order
	// An inner loop has variables, among them the cells that it stores.
	carried []*carried
	stores  bool
}

// A carried is a variable of an inner loop. After the loop it stands for its last value.
type carried struct{ self, first, next *ssa.Value }

func (f *body) flattenNest(l *ssa.Loop) {
	header, outer := l.Header, f.scope
	if !f.passes(l.Preheader()).IsNumber(1) || header.End.Op != ssa.If || !f.keeps(exitOf(l)) || !slices.ContainsFunc(header.Preds[1:], f.keeps) ||
		slices.ContainsFunc(header.Values, func(v *ssa.Value) bool { return isLoad(v) || isStore(v) }) {
		refuse(unevenNest)
	}
	n := &scope{loop: l, depth: outer.depth + 1}
	carry := func(self, first *ssa.Value) {
		f.inner[self] = &carried{self: self, first: first}
		n.carried = append(n.carried, f.inner[self])
	}
	for _, phi := range header.Phis {
		carry(phi, f.copyOf(phi.Args[0]))
	}
	cells := f.cellsStoredIn(l)
	for _, c := range cells {
		self := f.scratch.NewValue(ssa.Value{Op: ssa.Phi, Kind: c.load.Kind, Block: header})
		carry(self, f.contents(c))
		c.stored, c.when, n.stores, c.loaded = self, f.number(1), true, false
	}
	f.scope = n
	f.flattenScope()
	for i, phi := range header.Phis {
		n.carried[i].next = f.chosenBy(phi)
	}
	phis, stored := n.carried[:len(header.Phis)], slices.Clone(n.carried[len(header.Phis):])
	n.carried = phis
	for i, c := range cells {
		x := stored[i]
		x.next = c.stored
		if same := slices.IndexFunc(phis, func(phi *carried) bool { return phi.next == x.next }); same >= 0 && !c.loaded {
			delete(f.inner, x.self)
			x = phis[same]
		} else {
			n.carried = append(n.carried, x)
		}
		c.stored, c.loaded = x.self, true
	}
	f.scope, f.nests, outer.exits = outer, append(f.nests, n), append(outer.exits, test{nest: n})
}

// exitOf returns where the header of l leaves it, or nil.
func exitOf(l *ssa.Loop) *ssa.Block {
	if i := slices.IndexFunc(l.Header.Succs, func(b *ssa.Block) bool { return !l.Contains(b) }); i >= 0 {
		return l.Header.Succs[i]
	}
	return nil
}

// cellsStoredIn takes only those that every trip of l stores, so that the last store can stand for all.
func (f *body) cellsStoredIn(l *ssa.Loop) (cells []*cell) {
	for _, b := range l.Blocks {
		for _, v := range b.Values {
			if !isStore(v) || !slices.Contains(f.kept, b) {
				continue
			}
			address := v.Args[:len(v.Args)-1]
			if !b.Loop.RunsEveryTrip(b) || slices.ContainsFunc(address, func(arg *ssa.Value) bool { return l.Contains(arg.Block) }) {
				refuse(nestStores)
			}
			if c := f.cellAt(v, f.copiesOf(address), f.number(0)); !slices.Contains(cells, c) {
				cells = append(cells, c)
			}
		}
	}
	return cells
}

// strideOfCarried knows the counters of inner loops, which differ between the lanes only as their first values do.
func (p *plan) strideOfCarried(x *carried) (variance, int64) {
	if i := slices.Index(x.next.Args, x.self); i >= 0 && x.next.Applies(regcode.Add) && !ssa.IsFloat(x.self.Kind) {
		if first := p.facts(x.first); first.variance <= linear && p.facts(x.next.Args[1-i]).variance <= uniform {
			return max(first.variance, uniform), first.stride
		}
	}
	return varying, 0
}

// A memo has what a stage has made so far.
type memo struct {
	vectors   map[sized]vec
	masks     map[valueKey]mask
	registers map[valueKey]*ssa.Value
	byLane    map[sized]*ssa.Value
}

func (m memo) snapshot() memo {
	return memo{maps.Clone(m.vectors), maps.Clone(m.masks), maps.Clone(m.registers), maps.Clone(m.byLane)}
}

// parts returns the registers of a value that a variable of an inner loop takes, and places them.
func (s *stage) parts(x *carried, v *ssa.Value) []*ssa.Value {
	if s.facts(x.self).variance <= linear {
		return []*ssa.Value{s.inLane(v, 0)}
	}
	parts := s.whole(v).parts
	for _, part := range parts {
		s.uses[part]++
	}
	return parts
}

func (s *stage) emitNest(n *scope) {
	trips := tripsOf(n.loop)
	header, phis := s.NewBlock(s.Block.Frequency*trips), make([][]*ssa.Value, len(n.carried))
	for i, x := range n.carried {
		for _, first := range s.parts(x, x.first) {
			phis[i] = append(phis[i], s.NewPhi(header, first.Kind, s.place(first), nil))
		}
	}
	for i, x := range n.carried {
		if size := x.self.Kind.Size(); s.facts(x.self).variance <= linear {
			s.byLane[sized{x.self, 0}] = phis[i][0]
		} else {
			s.vectors[sized{x.self, size}] = vec{size, phis[i]}
		}
	}
	ran := s.NewPhi(header, ssa.Int, s.number(0), s.number(1))
	outside, outer := s.snapshot(), s.levels[s.Block]
	s.jump(s.Block, header)
	s.ahead, s.Block, s.levels[header] = append(s.ahead, s.Block), header, level{outer.depth + 1, outer.weight * trips}

	var after *ssa.Block
	for _, t := range n.exits {
		if t.ends {
			after = s.goOn(t, 1/trips)
			s.stayIf(regcode.Gt, s.Emit(ssa.Value{Op: ssa.PollMargin, Kind: ssa.Long}), s.long(0))
		} else {
			s.check(t)
		}
	}
	for i, x := range n.carried {
		for j, next := range s.parts(x, x.next) {
			phis[i][j].Args[1] = next
		}
	}
	for _, phi := range header.Phis {
		s.place(phi.Args[1])
	}
	s.jump(s.Block, header)
	s.ahead, s.memo, s.Block, s.levels[after] = s.ahead[:len(s.ahead)-1], outside, after, outer
	if s.levels[header] = (level{outer.depth, outer.weight * trips}); n.stores { // with no trips, Java stores nothing
		s.stayIf(regcode.Ne, ran, s.number(0))
	}
}

// goOn emits the test of an inner loop, and returns the block after that loop.
func (s *stage) goOn(t test, share float64) *ssa.Block {
	a, b := s.facts(t.a), s.facts(t.b)
	if a.variance > linear || b.variance > linear || a.stride != b.stride || a.stride != 0 && (t.a.Kind != ssa.Int || t.cond >= masm.Below) {
		refuse(unevenNest)
	}
	s.keepFromWrapping(t.a)
	s.keepFromWrapping(t.b)
	return s.fork(t.cond, s.inLane(t.a, 0), s.inLane(t.b, 0), share)
}
