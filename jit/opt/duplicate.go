// Making a second copy of a loop, with phis wherever a value may come from either.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/jit/ssa"
)

// duplicate returns the copy of each block of l. The caller must give the copy of the header its first predecessor.
func (o *Optimizer) duplicate(l *ssa.Loop) map[*ssa.Block]*ssa.Block {
	outside, twins, k := o.Blocks, map[*ssa.Block]*ssa.Block{}, o.newCopier()
	for _, b := range l.Blocks {
		twin := o.NewBlock(b.Frequency)
		twin.Cases, twin.Narrows, twins[b] = b.Cases, b.Narrows, twin
		for v := range b.All() {
			k.copies[v] = o.NewValue(*v, v.Args...)
			k.copies[v].Block = twin
		}
	}
	r := rejoining{copier: k, loop: l, joins: map[join]*ssa.Value{}}
	for _, b := range l.Blocks {
		twin := twins[b]
		twin.Phis, twin.Values, twin.End = append(twin.Phis, b.Phis...), append(twin.Values, b.Values...), k.value(b.End)
		k.values(twin.Phis)
		k.values(twin.Values)
		for v := range twin.All() {
			k.values(v.Args)
			v.Deopt, v.Before = k.point(v.Deopt), k.point(v.Before)
		}
		for _, pred := range b.Preds {
			twin.Preds = append(twin.Preds, twins[pred])
		}
		for i, succ := range b.Succs {
			if l.Contains(succ) {
				twin.Succs = append(twin.Succs, twins[succ])
				continue
			}
			twin.Succs, succ.Preds = append(twin.Succs, succ), succ.Preds[:0]
			o.splitEdge(b, i, succ.Frequency/2)
			o.splitEdge(twin, i, succ.Frequency/2)
			r.exits = append(r.exits, succ)
		}
	}
	for _, b := range outside[l.Header.Index:] {
		if !l.Contains(b) && l.Header.Dominates(b) {
			r.rewriteUses(b)
		}
	}
	return twins
}

// splitEdge puts a block on the way from b to a successor, which must not list b as a predecessor.
func (o *Optimizer) splitEdge(b *ssa.Block, succ int, frequency float64) {
	between := o.NewBlock(frequency)
	between.Finish(o.NewJump(b.End.Place), b.Succs[succ])
	b.Succs[succ], between.Preds = between, append(between.Preds, b)
}

// A rejoining finds what stands for the values of a loop after it.
type rejoining struct {
	*copier
	loop  *ssa.Loop
	exits []*ssa.Block // each comes from the loop, and then from its copy
	joins map[join]*ssa.Value
}

type join struct {
	value *ssa.Value
	block *ssa.Block
}

func (r *rejoining) rewriteUses(b *ssa.Block) {
	here := r.newCopier()
	use := func(v **ssa.Value) {
		if r.loop.Contains((*v).Block) {
			here.copies[*v] = r.valueIn(*v, b)
		}
	}
	visit := r.NewVisit()
	for _, v := range append(slices.Clip(b.Values), b.End) {
		for i := range v.Args {
			use(&v.Args[i])
		}
		visit.Values(v.Deopt, use)
		visit.Values(v.Before, use)
		if here.values(v.Args); len(here.copies) > 0 { // a state may be shared with other blocks
			v.Deopt, v.Before = here.point(v.Deopt), here.point(v.Before)
		}
	}
	if b.End.Op == ssa.Jump {
		edge := slices.Index(b.Succs[0].Preds, b)
		for _, phi := range b.Succs[0].Phis {
			if arg := phi.Args[edge]; r.loop.Contains(arg.Block) {
				phi.Args[edge] = r.valueIn(arg, b)
			}
		}
	}
}

// valueIn returns what stands for v in b, which v dominated.
func (r *rejoining) valueIn(v *ssa.Value, b *ssa.Block) *ssa.Value {
	for !slices.Contains(r.exits, b) && !r.loop.Contains(b.Dominator) {
		b = b.Dominator // every way from there that comes by the loop again passes there again
	}
	if known := r.joins[join{v, b}]; known != nil {
		return known
	}
	phi := r.emptyPhi(b, v.Kind)
	phi.Class, phi.Flags, r.joins[join{v, b}] = v.Class, v.Flags&(ssa.NonNull|ssa.Exact), phi
	if slices.Contains(r.exits, b) {
		phi.Args[0], phi.Args[1] = v, r.value(v)
		return phi
	}
	for i, pred := range b.Preds {
		phi.Args[i] = r.valueIn(v, pred)
	}
	return phi
}
