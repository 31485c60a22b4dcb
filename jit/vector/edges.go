// Indexes that are linear but at the edges, where they are clamped or wrap round. The stages keep to the part between.

package vector

import (
	"maps"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// minPeriod is the shortest run between two wraps that repays an entry.
const minPeriod = 128

func (p *plan) avoidEdges() {
	for _, c := range p.cells {
		if c.load.Op == ssa.LoadElement && c.stored == nil && p.straighten(c.load.Args[1], c.scope, 6) {
			c.conditional, c.sometimes = true, true // it may have had no check, because it was clamped
		}
	}
}

// straighten turns the clamps and the remainders in an index into sums, and adds the tests under which that is the same.
func (p *plan) straighten(v *ssa.Value, in *scope, depth int) (changed bool) {
	if p.straightened[v] || depth == 0 || v.Block != p.scratch.Block || v.Op != ssa.Binary || p.isFixed(v) {
		return p.straightened[v]
	}
	for _, arg := range v.Args {
		changed = p.straighten(arg, in, depth-1) || changed
	}
	x, k := v.Args[0], v.Args[1]
	if ssa.Commutes(v.Operator) && p.facts(k).variance == linear {
		x, k = k, x
	}
	if p.facts(x).variance != linear || p.facts(k).variance > uniform {
		return changed
	} else if !p.facts(v).nested {
		in = p.root
	}
	require := func(cond masm.Cond, a, b *ssa.Value) {
		in.exits = append(in.exits, test{cond: cond, a: a, b: b, when: p.number(1)})
	}
	stride := p.facts(x).stride
	wraps := !p.facts(v).nested && (k.Op != ssa.Const || k.Int >= minPeriod*max(stride, -stride))
	switch zero := p.scratch.Const(v.Kind, 0); {
	case v.Operator == regcode.Min || v.Operator == regcode.Max:
		require([...]masm.Cond{regcode.Le, regcode.Ge}[v.Operator-regcode.Min], x, k)
		v.Operator, v.Args[0], v.Args[1] = regcode.Add, x, zero
	case v.Operator == regcode.Div && wraps: // it stays what it is on the first trip
		p.fixed[v] = true
		require(regcode.Ge, x, zero)
		require(masm.Below, p.binary(regcode.Sub, x, p.binary(regcode.Mul, v, k)), k)
	case v.Operator == regcode.And && wraps:
		period, laps := p.scratch.BinaryK(regcode.Add, k, 1), p.scratch.Binary(regcode.And, x, p.scratch.BinaryK(regcode.Xor, k, -1))
		p.fixed[laps], v.Operator, v.Args[0], v.Args[1] = true, regcode.Sub, x, laps
		require(regcode.Eq, p.binary(regcode.And, k, period), zero)
		require(masm.Below, v, period)
	default:
		return changed
	}
	p.straightened[v] = true
	clear(p.known)
	maps.DeleteFunc(p.fixed, func(_ *ssa.Value, is bool) bool { return !is })
	return true
}
