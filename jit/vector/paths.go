// Which paths through a loop the stages take. A trip that would take another is left to the scalar loop.

package vector

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/ssa"
)

const (
	maxBodySize = 400
	maxCases    = 8
)

func hasRarePath(l *ssa.Loop) bool {
	return slices.ContainsFunc(l.Blocks, func(b *ssa.Block) bool { return b.Frequency <= rareShare*b.Loop.Header.Frequency })
}

// obstacle says what keeps v out of any stage, if anything does.
func obstacle(v *ssa.Value) refusal {
	switch op := v.Op; {
	case v.IsOrdered() || op == ssa.MonitorEnter || op == ssa.MonitorExit || op == ssa.UnsafeSwap || op == ssa.Fence:
		return orders
	case op == ssa.New || op == ssa.NewArray || op == ssa.Box:
		return allocates
	case op == ssa.InstanceOf || op == ssa.CastGuard:
		return typeTests
	case op == ssa.StoreGuard || isStore(v) && v.Access.Kind() == ssa.Ref:
		return objects
	case op == ssa.Execute && len(v.Args) == 2:
		return noInstruction("remainder of floats")
	case op == ssa.Function:
		return functions
	case op >= ssa.Binary && op <= ssa.RootAt, op == ssa.MultiplyAdd, op == ssa.Guard, op == ssa.ClassGuard, isLoad(v), isStore(v),
		op == ssa.Poll, op == ssa.KeepAlive, op == ssa.Jump, op == ssa.If:
		return ""
	case op == ssa.Switch && len(v.Block.Cases) <= maxCases:
		return ""
	case op == ssa.Switch:
		return tooLarge
	}
	return calls
}

func isLoad(v *ssa.Value) bool {
	return v.Op == ssa.Load || v.Op == ssa.LoadElement || v.Op == ssa.UnsafeLoad
}

func isStore(v *ssa.Value) bool {
	return v.Op == ssa.Store || v.Op == ssa.StoreElement || v.Op == ssa.UnsafeStore
}

// keptBlocks returns those on the ways round l that have no obstacle, and are taken by more than a share of the trips.
// It also says what is in the way in the most frequent of the others.
func keptBlocks(l *ssa.Loop, share float64) (kept []*ssa.Block, why refusal) {
	size, frequency := 0, 0.0
	why = scalarly
	for _, b := range slices.Backward(l.Blocks) {
		var found refusal
		for v := range b.All() {
			if v.Op != ssa.Phi && found == "" {
				found = obstacle(v)
			}
		}
		goesOn := slices.ContainsFunc(b.Succs, func(succ *ssa.Block) bool { return succ.Index <= b.Index || slices.Contains(kept, succ) })
		if found != "" && b.Frequency >= frequency {
			why, frequency = found, b.Frequency
		} else if found == "" && goesOn && b.Frequency > share*b.Loop.Header.Frequency {
			if kept, size = append(kept, b), size+len(b.Values)+1; size > maxBodySize {
				refuse(tooLarge)
			}
		}
	}
	var reached []*ssa.Block
	for _, b := range slices.Backward(kept) {
		if b == l.Header || slices.ContainsFunc(b.Preds, func(pred *ssa.Block) bool { return slices.Contains(reached, pred) }) {
			reached = append(reached, b)
		}
	}
	if len(reached) == 0 {
		refuse(why)
	}
	return reached, why
}

// keeps reports whether b is part of the current scope.
func (f *body) keeps(b *ssa.Block) bool {
	return slices.Contains(f.kept, b) && f.scope.loop.Contains(b)
}

// byPath returns the value that outcome gives for the first edge that it has one for, on the way from start.
// A path that gets to the block at index last without one gives otherwise, which may be nil for any value.
func (f *body) byPath(start *ssa.Block, last int, otherwise *ssa.Value, outcome func(from, to *ssa.Block) *ssa.Value) *ssa.Value {
	known := map[*ssa.Block]*ssa.Value{}
	var from func(b *ssa.Block) *ssa.Value
	along := func(b *ssa.Block, succ int) *ssa.Value {
		to := b.Succs[succ]
		if !f.keeps(to) {
			return nil
		} else if v := outcome(b, to); v != nil {
			return v
		} else if to == f.scope.loop.Header || to.Index >= last {
			return otherwise
		}
		return from(to)
	}
	from = func(b *ssa.Block) *ssa.Value {
		v, isKnown := known[b]
		if isKnown {
			return v
		} else if b.Loop != f.scope.loop {
			return along(b, slices.Index(b.Succs, exitOf(b.Loop)))
		}
		switch v = along(b, 0); b.End.Op {
		case ssa.If:
			v = f.choose(b.End.Cond, f.copyOf(b.End.Args[0]), f.copyOf(b.End.Args[1]), v, along(b, 1))
		case ssa.Switch:
			for _, c := range b.Cases {
				v = f.choose(regcode.Eq, f.copyOf(b.End.Args[0]), f.number(int64(c.Key)), along(b, c.Succ), v)
			}
		}
		known[b] = v
		return v
	}
	return from(start)
}

// passes returns the predicate of the trips that go through any of the blocks, the last of which is the latest.
func (f *body) passes(blocks ...*ssa.Block) *ssa.Value {
	header := f.scope.loop.Header
	if blocks[0] == header {
		return f.number(1)
	}
	return f.byPath(header, blocks[len(blocks)-1].Index, f.number(0), func(_, to *ssa.Block) *ssa.Value {
		if slices.Contains(blocks, to) {
			return f.number(1)
		}
		return nil
	})
}

// chosenBy returns the argument of phi that belongs to the path taken. For the header's, that is in the next trip.
func (f *body) chosenBy(phi *ssa.Value) *ssa.Value {
	start, last := phi.Block.Dominator, phi.Block.Index
	if phi.Block.IsHeader() {
		start, last = phi.Block, f.kept[len(f.kept)-1].Index+1
	}
	return f.byPath(start, last, nil, func(from, to *ssa.Block) *ssa.Value {
		if to == phi.Block {
			return f.copyOf(phi.Args[slices.Index(to.Preds, from)])
		}
		return nil
	})
}
