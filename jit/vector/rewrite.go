// Making the values of a body, in the forms that suit vectors.

package vector

import (
	"math"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// A valueKey is equal for values that are, whether scalars of a body or vectors of a stage.
type valueKey struct {
	op         ssa.Op
	kind, lane ssa.Kind
	how, lanes uint8
	access     regcode.Access
	alias      ssa.Alias
	aux        int64
	args       [4]*ssa.Value
}

func keyOf(v *ssa.Value, args []*ssa.Value) valueKey {
	k := valueKey{v.Op, v.Kind, v.Lane, uint8(v.Operator) | uint8(v.Cond) | uint8(v.VectorOp), v.Lanes, v.Access, v.Alias, v.Int, [4]*ssa.Value{}}
	copy(k.args[:], args)
	return k
}

// recipe returns what v does, without where or to what.
func recipe(v *ssa.Value) ssa.Value {
	return ssa.Value{Op: v.Op, Kind: v.Kind, Operator: v.Operator, Cond: v.Cond, Access: v.Access, Alias: v.Alias, Int: v.Int}
}

// storeTo returns the store to the place of a load. Each such Op follows that of its load.
func storeTo(load *ssa.Value) ssa.Value {
	store := recipe(load)
	store.Op, store.Kind = load.Op+1, ssa.Void
	return store
}

func (f *body) make(like ssa.Value, args ...*ssa.Value) *ssa.Value {
	key := keyOf(&like, args)
	if f.same[key] == nil {
		f.same[key] = f.scratch.Emit(like, args...)
	}
	return f.same[key]
}

func (f *body) number(n int64) *ssa.Value { return f.scratch.Const(ssa.Int, n) }

func (f *body) truth(holds bool) *ssa.Value {
	if holds {
		return f.number(1)
	}
	return f.number(0)
}

func (f *body) binary(operator regcode.Operator, a, b *ssa.Value) *ssa.Value {
	return f.make(ssa.Value{Op: ssa.Binary, Kind: a.Kind, Operator: operator}, a, b)
}

func (f *body) unary(operator regcode.Operator, a *ssa.Value) *ssa.Value {
	return f.make(ssa.Value{Op: ssa.Unary, Kind: a.Kind, Operator: operator}, a)
}

func (f *body) convert(to ssa.Kind, a *ssa.Value) *ssa.Value {
	return f.make(ssa.Value{Op: ssa.Convert, Kind: ssa.KindOf(to), Access: regcode.Access(to)}, a)
}

// bitsOf returns the bits of v, as an integer.
func (f *body) bitsOf(v *ssa.Value) *ssa.Value {
	if !ssa.IsFloat(v.Kind) {
		return v
	}
	return f.make(ssa.Value{Op: ssa.Bitcast, Kind: integerLane(v.Kind.Size())}, v)
}

// compute returns v on other arguments, in terms of what vectors can do.
func (f *body) compute(v *ssa.Value, args []*ssa.Value) *ssa.Value {
	a, b, isInteger := args[0], args[len(args)-1], !ssa.IsFloat(v.Kind)
	switch {
	case v.Applies(regcode.Rem) && isInteger:
		rest := f.binary(regcode.Sub, a, f.binary(regcode.Mul, f.binary(regcode.Div, a, b), b))
		if !rest.IsConstant() && rest.Block == f.scratch.Block {
			f.narrow[rest] = v.Bounds()
		}
		return rest
	case v.Applies(regcode.Max) && isInteger && negates(b, a):
		return f.absolute(a)
	case v.Applies(regcode.CompareL) || v.Applies(regcode.CompareG):
		unordered := int64(-1)
		if v.Operator == regcode.CompareG {
			a, b, unordered = b, a, 1
		}
		return f.choose(regcode.Lt, b, a, f.number(-unordered), f.choose(regcode.Eq, a, b, f.number(0), f.number(unordered)))
	case v.Op == ssa.Convert && v.Kind == ssa.Long && ssa.IsFloat(a.Kind):
		if a.Kind == ssa.Float {
			a = f.convert(ssa.Double, a)
		}
		if !f.asm.HasVector(masm.VToInteger, ssa.Double) { // see smallToLong
			limit := f.scratch.Const(ssa.Double, int64(math.Float64bits(1<<52)))
			f.addTest(test{cond: regcode.Lt, a: f.unary(regcode.Abs, a), b: limit, when: f.passes(v.Block)})
		}
		return f.convert(ssa.Long, a)
	}
	return f.make(recipe(v), args...)
}

// provided returns then where a predicate holds.
func (f *body) provided(predicate, then, otherwise *ssa.Value) *ssa.Value {
	return f.choose(regcode.Ne, predicate, f.number(0), then, otherwise)
}

// spread is provided, with a Select for each of the predicate's own.
func (f *body) spread(predicate, then, otherwise *ssa.Value) *ssa.Value {
	if predicate.Op != ssa.Select || predicate.Args[2].Op != ssa.Const && predicate.Args[3].Op != ssa.Const {
		return f.provided(predicate, then, otherwise)
	}
	return f.choose(predicate.Cond, predicate.Args[0], predicate.Args[1], f.spread(predicate.Args[2], then, otherwise), f.spread(predicate.Args[3], then, otherwise))
}

// choose returns a Select, or something better. Either choice may be nil, for one that is never made.
func (f *body) choose(cond masm.Cond, a, b, then, otherwise *ssa.Value) *ssa.Value {
	switch {
	case then == nil:
		return otherwise
	case otherwise == nil || then == otherwise:
		return then
	case ssa.IsFloat(a.Kind) && cond != regcode.Ne && cond < regcode.NotLt:
	case ssa.IsFloat(a.Kind) || cond&1 != 0:
		return f.choose(masm.Not(cond, a.Kind), a, b, otherwise, then)
	case a.IsConstant() && !b.IsConstant():
		return f.choose(ssa.Mirror(cond), b, a, then, otherwise)
	default:
		if simpler := f.simplerChoice(cond, a, b, then, otherwise); simpler != nil {
			return simpler
		}
	}
	return f.make(ssa.Value{Op: ssa.Select, Kind: then.Kind, Cond: cond}, a, b, then, otherwise)
}

// simplerChoice knows the idioms of integers. The condition is Eq, Lt, Gt, Below or Above.
func (f *body) simplerChoice(cond masm.Cond, a, b, then, otherwise *ssa.Value) *ssa.Value {
	switch {
	case cond == regcode.Eq && b.Op == ssa.Const && a.Op == ssa.Select && a.Args[2].Op == ssa.Const && a.Args[3].Op == ssa.Const:
		return f.choose(a.Cond, a.Args[0], a.Args[1], f.choose(cond, a.Args[2], b, then, otherwise), f.choose(cond, a.Args[3], b, then, otherwise))
	case cond == regcode.Eq && b.IsNumber(0) && f.narrow[a] == ssa.Bounds{High: 1} && (then == a || otherwise == a):
		if then == a {
			return f.choose(cond, a, b, b, otherwise)
		}
		return f.choose(cond, a, b, then, f.number(1))
	case cond != regcode.Lt && cond != regcode.Gt || then.Kind != a.Kind:
		return nil
	case b.IsNumber(0) && (cond == regcode.Lt && otherwise == a && negates(then, a) || cond == regcode.Gt && then == a && negates(otherwise, a)):
		return f.absolute(a)
	}
	lesser, greater := regcode.Min, regcode.Max
	if cond == regcode.Gt {
		lesser, greater = greater, lesser
	}
	// A value that is already clamped from the other side stands for a.
	standsForA := func(v *ssa.Value, clamp regcode.Operator) bool {
		return v == a || v.Applies(clamp) && v.Args[0] == a && v.Args[1].Op == ssa.Const && b.Op == ssa.Const &&
			v.Args[1].Int > b.Int == (clamp == regcode.Min)
	}
	switch {
	case otherwise == b && standsForA(then, greater):
		return f.binary(lesser, then, b)
	case then == b && standsForA(otherwise, lesser):
		return f.binary(greater, otherwise, b)
	}
	return nil
}

func negates(v, a *ssa.Value) bool {
	return v.Op == ssa.Unary && v.Operator == regcode.Neg && v.Args[0] == a || v.Applies(regcode.Sub) && v.Args[0].IsNumber(0) && v.Args[1] == a
}

// absolute takes the distance between two narrow values without leaving their lanes.
func (f *body) absolute(v *ssa.Value) *ssa.Value {
	if v.Applies(regcode.Sub) {
		a, b := v.Args[0], v.Args[1]
		if both := union(a.Bounds(), b.Bounds()); sizeFor(both) <= classfile.Short.Size() {
			distance := f.binary(regcode.Sub, f.binary(regcode.Max, a, b), f.binary(regcode.Min, a, b))
			f.narrow[distance] = ssa.Bounds{High: both.High - both.Low}
			return distance
		}
	}
	return f.unary(regcode.Abs, v)
}
