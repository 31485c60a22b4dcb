// Tests: the guards and the exits of a loop, and where each is made.

package vector

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// A test must hold in each trip for which a predicate does.
type test struct {
	cond      masm.Cond
	a, b      *ssa.Value
	when      *ssa.Value
	frequency float64 // of its failing, for each trip
	ends      bool    // its inner loop, rather than the stage
	nest      *scope  // in place of all that, an inner loop that comes here
}

func (f *body) addTest(t test) { f.scope.exits = append(f.scope.exits, t) }

// noteExits adds a test for the ways from b that leave the kept blocks.
func (f *body) noteExits(b *ssa.Block, when *ssa.Value) {
	if b.End.Op == ssa.Jump {
		return
	}
	t := test{a: f.copyOf(b.End.Args[0]), when: when, ends: f.scope != f.root && b.IsHeader()}
	for _, succ := range b.Succs {
		if share := succ.Frequency / f.loop.Header.Frequency; !f.keeps(succ) && !t.ends {
			if t.frequency += share; slices.Contains(f.kept, succ) {
				refuse(unevenNest)
			} else if f.loop.Contains(succ) {
				f.detours += share
			}
		}
	}
	switch stays := f.keeps(b.Succs[0]); {
	case !slices.ContainsFunc(b.Succs, func(succ *ssa.Block) bool { return !f.keeps(succ) }):
		if t.a.Op == ssa.ClassOf { // what follows might load the fields of another class
			refuse(typeTests)
		}
		return
	case b.End.Op == ssa.If && stays:
		t.cond, t.b = b.End.Cond, f.copyOf(b.End.Args[1])
	case b.End.Op == ssa.If:
		t.cond, t.b = masm.Not(b.End.Cond, t.a.Kind), f.copyOf(b.End.Args[1])
	default:
		goesOn := f.truth(stays)
		for _, c := range b.Cases {
			goesOn = f.choose(regcode.Eq, t.a, f.number(int64(c.Key)), f.truth(f.keeps(b.Succs[c.Succ])), goesOn)
		}
		t.cond, t.a, t.b = regcode.Ne, goesOn, f.number(0)
	}
	f.addTest(t)
}

func (p *plan) sortTests() {
	p.leaves = p.number(0)
	for _, t := range p.root.exits {
		switch {
		case p.isForEntry(t):
			p.tests = append(p.tests, t)
		case len(p.loose) > 0 || len(p.nests) > 0:
			p.inOrder = append(p.inOrder, t)
		default:
			p.leaveUnless(t)
		}
	}
}

// isForEntry reports whether t can be decided for many trips at once.
func (p *plan) isForEntry(t test) bool {
	if t.nest != nil {
		return false
	}
	a, b := p.facts(t.a), p.facts(t.b)
	if a.variance == fixed && b.variance == fixed {
		return true
	}
	ordering := t.cond == regcode.Ne && a.stride != b.stride || t.cond >= regcode.Lt && t.cond <= regcode.Le
	return a.variance <= linear && b.variance <= linear && !a.nested && !b.nested && (t.cond == masm.Below || ordering && t.when.IsNumber(1))
}

// fails returns the predicate of the trips that fail t.
func (f *body) fails(t test) *ssa.Value {
	return f.provided(t.when, f.choose(t.cond, t.a, t.b, f.number(0), f.number(1)), f.number(0))
}

func (p *plan) leaveUnless(t test) { p.leaves = p.provided(p.fails(t), p.number(1), p.leaves) }

// mayLeave reports whether a stage can end before the entry's count does.
func (p *plan) mayLeave() bool {
	return !p.leaves.IsNumber(0) || len(p.inOrder) > 0 || len(p.loose) > 0
}

// stageTests returns those that the stages make, at any depth, but for the ones in leaves.
func (p *plan) stageTests() []test {
	tests := slices.Clone(p.inOrder)
	for _, n := range p.nests {
		tests = append(tests, n.exits...)
	}
	return tests
}

// exitShare returns the share of the trips that no stage can make.
func (p *plan) exitShare() (share float64) {
	for _, n := range append(slices.Clip(p.nests), p.root) {
		for _, t := range n.exits {
			if n != p.root || !p.isForEntry(t) {
				share += t.frequency
			}
		}
	}
	return min(share, 1)
}
