// Vectorizing. A counted loop over arrays gets a copy ahead of it that does a vector's worth of trips at a time,
// and itself makes the trips that are left. Each lane does just what one trip would, so floats are not reordered.
//
// The copy has no checks, or it would not be made, and no poll: its arrays bound how long it runs.

package opt

import (
	"cmp"
	"fmt"
	"math"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

func vectorizeLoops(o *Optimizer) {
	if o.Vectors == nil {
		return
	}
	changed := false
	for _, l := range o.Loops {
		if !l.IsLeaf {
			continue
		}
		p, refusal := o.planVectors(l)
		if refusal == "" {
			refusal = o.vectorize(p)
		}
		if refusal != "" {
			o.remark(l.Header.End, "loop", false, "it is not vectorized: "+refusal)
		} else {
			o.remark(l.Header.End, "loop", true, event.Reason(fmt.Sprintf("it is vectorized, %d elements at a time", p.lanes)))
			changed = true
		}
	}
	if changed {
		o.Analyze()
	}
}

// A vectorizer emits the vector loop.
type vectorizer struct {
	*Optimizer
	*vectorPlan
	preheader *ssa.Block
	vectors   map[*ssa.Value]*ssa.Value
	index     *ssa.Value // the counter of the first lane
}

func (o *Optimizer) vectorize(p *vectorPlan) (refusal event.Reason) {
	z := vectorizer{Optimizer: o, vectorPlan: p, preheader: p.Preheader(), vectors: map[*ssa.Value]*ssa.Value{}}
	o.Block, o.Place = z.preheader, p.Header.End.Place
	if !z.limitForOverlap() {
		return overlaps
	}
	phis := o.precede(p.counted, p.lanes)
	body, rest := o.Block, p.Header.Preds[0]
	for i, old := range p.Header.Phis {
		if old == p.counter {
			z.index = phis[i]
		} else {
			z.vectors[old] = phis[i]
		}
	}
	for _, v := range p.body.Values {
		if o.Place = v.Place; p.wanted[v] {
			z.vectors[v] = z.widen(v)
		}
	}
	for i, old := range p.Header.Phis {
		if o.Block = body; old == p.counter {
			phis[i].Args[1] = o.BinaryK(regcode.Add, z.index, int64(p.lanes))
		} else {
			z.reduce(old, phis[i], rest)
		}
	}
	o.Block = rest
	o.Emit(ssa.Value{Op: ssa.EndVectors, Kind: ssa.Void})
	return ""
}

// limitForOverlap makes the vector loop run no trips if its arrays turn out to overlap harmfully: if an access
// is a little ahead of an earlier one in the same array, whose next trips would then be made too soon.
// It reports false if they are known to.
func (z *vectorizer) limitForOverlap() bool {
	start := z.counter.Args[0]
	for i, first := range z.accesses {
		for _, second := range z.accesses[i+1:] {
			if first.Alias != second.Alias || first.Op == ssa.LoadElement && second.Op == ssa.LoadElement || first.Args[1] == second.Args[1] {
				continue
			}
			zero := z.Const(ssa.Int, 0) // the distance is the same on every trip
			ahead := z.Binary(regcode.Sub, z.valueAt(z.Optimizer, second.Args[1], zero), z.valueAt(z.Optimizer, first.Args[1], zero))
			harm := z.choose(regcode.Eq, first.Args[0], second.Args[0], z.BinaryK(regcode.Add, ahead, -1), z.Const(ssa.Int, -1))
			if harm.Op == ssa.Const && uint32(harm.Int) < uint32(z.lanes-1) {
				return false
			} else if ahead.Op != ssa.Const || uint32(ahead.Int-1) < uint32(z.lanes-1) {
				z.limit = z.choose(masm.Below, harm, z.Const(ssa.Int, int64(z.lanes-1)), start, z.limit)
			}
		}
	}
	return true
}

func (z *vectorizer) choose(cond masm.Cond, a, b, then, otherwise *ssa.Value) *ssa.Value {
	return z.Emit(ssa.Value{Op: ssa.Select, Kind: then.Kind, Cond: cond}, a, b, then, otherwise)
}

// emit adds a vector operation on lanes of the given kind.
func (z *vectorizer) emit(v ssa.Value, lane ssa.Kind, args ...*ssa.Value) *ssa.Value {
	v.Lane, v.Lanes, v.Place = cmp.Or(z.narrow, lane), uint8(z.lanes), z.Place
	v.Kind = cmp.Or(v.Kind, ssa.Vector)
	return z.Block.Append(z.NewValue(v, args...))
}

func (z *vectorizer) apply(operator regcode.Operator, lane ssa.Kind, a, b *ssa.Value) *ssa.Value {
	return z.emit(ssa.Value{Op: ssa.VectorBinary, Operator: operator}, lane, a, b)
}

// ahead runs f with the cursor before the loop.
func (z *vectorizer) ahead(f func() *ssa.Value) *ssa.Value {
	defer func(b *ssa.Block) { z.Block = b }(z.Block)
	z.Block = z.preheader
	return f()
}

// vector returns v with a lane for each trip.
func (z *vectorizer) vector(v *ssa.Value) *ssa.Value {
	broadcast := func(v *ssa.Value) *ssa.Value { return z.emit(ssa.Value{Op: ssa.Broadcast}, v.Kind, v) }
	switch {
	case z.vectors[v] != nil:
	case v == z.counter:
		z.vectors[v] = z.apply(regcode.Add, ssa.Int, broadcast(z.index), z.ahead(func() *ssa.Value { return z.emit(ssa.Value{Op: ssa.Iota}, ssa.Int) }))
	default:
		z.vectors[v] = z.ahead(func() *ssa.Value { return broadcast(v) })
	}
	return z.vectors[v]
}

func (z *vectorizer) widen(v *ssa.Value) *ssa.Value {
	if v.Op == ssa.LoadElement || v.Op == ssa.StoreElement {
		access, index := ssa.Value{Op: v.Op, Access: v.Access, Alias: v.Alias}, z.valueAt(z.Optimizer, v.Args[1], z.index)
		if v.Op == ssa.LoadElement {
			return z.emit(access, v.Kind, v.Args[0], index)
		}
		access.Kind = ssa.Void
		return z.emit(access, v.Args[2].Kind, v.Args[0], index, z.vector(v.Args[2]))
	}
	a, width := z.vector(v.Args[0]), int64(8*v.Kind.Size())
	count := func(n int64) *ssa.Value { return z.Const(ssa.Int, n) }
	switch {
	case v.Applies(regcode.RotateLeft):
		return z.apply(regcode.Or, v.Kind, z.apply(regcode.Shl, v.Kind, a, v.Args[1]), z.apply(regcode.Ushr, v.Kind, a, count(width-v.Args[1].Int)))
	case v.Op == ssa.Binary && v.Operator >= regcode.Shl && v.Operator <= regcode.Ushr:
		return z.apply(v.Operator, v.Kind, a, v.Args[1])
	case v.Op == ssa.Binary:
		return z.apply(v.Operator, v.Kind, a, z.vector(v.Args[1]))
	case v.Op == ssa.Select:
		return z.emit(ssa.Value{Op: ssa.VectorSelect, Cond: v.Cond}, v.Kind, a, z.vector(v.Args[1]), z.vector(v.Args[2]), z.vector(v.Args[3]))
	case v.Op == ssa.Unary:
		return z.unary(v, a)
	case v.Op == ssa.Bitcast || z.narrow != 0:
		return a
	case v.Kind == ssa.Int && v.Access.Kind() == classfile.Char:
		return z.apply(regcode.And, ssa.Int, a, z.vector(count(math.MaxUint16)))
	case v.Kind == ssa.Int:
		excess := count(width - int64(8*v.Access.Kind().Size()))
		return z.apply(regcode.Shr, ssa.Int, z.apply(regcode.Shl, ssa.Int, a, excess), excess)
	}
	converted := z.emit(ssa.Value{Op: ssa.VectorConvert, Access: regcode.Access(v.Args[0].Kind)}, v.Kind, a)
	if v.Op == ssa.ZeroExtend {
		return z.apply(regcode.And, ssa.Long, converted, z.vector(z.Const(ssa.Long, math.MaxUint32)))
	}
	return converted
}

func (z *vectorizer) unary(v, a *ssa.Value) *ssa.Value {
	switch sign := int64(-1) << (8*v.Kind.Size() - 1); {
	case v.Operator == regcode.Abs:
		return z.apply(regcode.And, v.Kind, a, z.vector(z.Const(v.Kind, ^sign)))
	case v.Operator != regcode.Neg:
		return z.emit(ssa.Value{Op: ssa.VectorUnary, Operator: v.Operator}, v.Kind, a)
	case ssa.IsFloat(v.Kind):
		return z.apply(regcode.Xor, v.Kind, a, z.vector(z.Const(v.Kind, sign)))
	}
	return z.apply(regcode.Sub, v.Kind, z.vector(z.Const(v.Kind, 0)), a)
}

// reduce gives each lane a result of its own, and combines them after the loop.
func (z *vectorizer) reduce(old, phi *ssa.Value, after *ssa.Block) {
	operator, initial := z.reductions[old], phi.Args[0]
	neutral := initial // for the operators that do not mind seeing it again
	if operator == regcode.Add || operator == regcode.Xor {
		neutral = z.Const(old.Kind, 0)
	}
	phi.Kind, phi.Flags = ssa.Vector, 0
	phi.Args[0] = z.ahead(func() *ssa.Value { return z.emit(ssa.Value{Op: ssa.Broadcast}, old.Kind, neutral) })
	phi.Args[1] = z.vectors[old.Args[1]]
	z.Block = after
	old.Args[0] = z.Binary(operator, initial, z.emit(ssa.Value{Op: ssa.Reduce, Kind: old.Kind, Operator: operator}, old.Kind, phi))
}
