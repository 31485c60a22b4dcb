// The shape of a graph: the order of its blocks, their dominators, and its loops.

package ssa

import "slices"

// A Loop is a natural loop. Its header's first predecessor is its only way in, and ends
// with a Jump whose Before is the state there. The other predecessors are its back edges.
type Loop struct {
	Header *Block
	Parent *Loop
	Blocks []*Block // in the graph's order, with those of inner loops
	Depth  int
	IsLeaf bool
}

// SeldomRepeats reports whether l is mostly left on its first trip, so that work ahead of it saves nothing.
func (l *Loop) SeldomRepeats() bool { return l.Header.Frequency < 1.25*l.Preheader().Frequency }

// Preheader returns the block that enters l.
func (l *Loop) Preheader() *Block { return l.Header.Preds[0] }

// Contains reports whether b is in l, or in a loop within it. Constants have no block, and are in no loop.
func (l *Loop) Contains(b *Block) bool {
	if b == nil {
		return false
	}
	inner := b.Loop
	for inner != nil && inner.Depth > l.Depth {
		inner = inner.Parent
	}
	return inner == l
}

// RunsEveryTrip reports whether no trip round l can avoid b.
func (l *Loop) RunsEveryTrip(b *Block) bool {
	return !slices.ContainsFunc(l.Header.Preds[1:], func(latch *Block) bool { return !b.Dominates(latch) })
}

// IsHeader reports whether b heads a loop.
func (b *Block) IsHeader() bool { return b.Loop != nil && b.Loop.Header == b }

// Dominates reports whether every path to other passes b.
func (b *Block) Dominates(other *Block) bool {
	for other.depth > b.depth {
		other = other.Dominator
	}
	return other == b
}

// DominateFrom sets the dominator of b, given all the predecessors that do not come by a back edge.
func (b *Block) DominateFrom(preds []*Block) {
	common := preds[0]
	for _, other := range preds[1:] {
		for common != other {
			if common.depth < other.depth {
				common, other = other, common
			}
			common = common.Dominator
		}
	}
	b.Dominator, b.depth = common, common.depth+1
}

// Analyze drops the blocks that cannot be reached, and works out the rest's shape. The graph must be reducible.
func (g *Graph) Analyze() {
	g.order()
	for _, b := range g.Blocks[1:] {
		forward := b.Preds
		if slices.ContainsFunc(b.Preds, func(p *Block) bool { return p.Index >= b.Index }) {
			forward = forward[:1]
		}
		b.DominateFrom(forward)
	}
	g.findLoops()
}

const unreached = -1

func (g *Graph) order() {
	all := g.Blocks
	for _, b := range all {
		b.Index, b.Loop = unreached, nil
	}
	type step struct {
		block *Block
		next  int
	}
	order, path := make([]*Block, 0, len(all)), append(make([]step, 0, 256), step{block: all[0]})
	all[0].Index = 0
	for len(path) > 0 {
		top := &path[len(path)-1]
		if top.next == len(top.block.Succs) {
			order, path = append(order, top.block), path[:len(path)-1]
			continue
		}
		succ := top.block.Succs[top.next]
		if top.next++; succ.Index == unreached {
			succ.Index, path = 0, append(path, step{block: succ})
		}
	}
	for _, b := range all {
		if b.Index == unreached {
			for _, succ := range b.Succs {
				if succ.Index != unreached {
					succ.RemovePred(b)
				}
			}
		}
	}
	slices.Reverse(order)
	for i, b := range order {
		b.Index = i
	}
	g.Blocks = order
}

// findLoops goes backwards, so that it meets inner loops first, and can then step over each as a whole.
func (g *Graph) findLoops() {
	g.Loops = g.Loops[:0]
	var work []*Block
	for _, header := range slices.Backward(g.Blocks) {
		if len(header.Preds) < 2 || header.Preds[1].Index < header.Index {
			continue
		}
		l := &Loop{Header: header, IsLeaf: true}
		g.Loops, header.Loop = append(g.Loops, l), l
		for work = append(work, header.Preds[1:]...); len(work) > 0; {
			b := work[len(work)-1]
			work = work[:len(work)-1]
			if b.Loop == nil {
				b.Loop, work = l, append(work, b.Preds...)
				continue
			}
			outermost := b.Loop
			for outermost.Parent != nil {
				outermost = outermost.Parent
			}
			if outermost != l {
				outermost.Parent, l.IsLeaf = l, false
				work = append(work, outermost.Preheader())
			}
		}
	}
	for _, l := range slices.Backward(g.Loops) {
		if l.Depth = 1; l.Parent != nil {
			l.Depth += l.Parent.Depth
		}
	}
	for _, b := range g.Blocks {
		for l := b.Loop; l != nil; l = l.Parent {
			l.Blocks = append(l.Blocks, b)
		}
	}
}
