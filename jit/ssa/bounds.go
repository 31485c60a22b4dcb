// What can be told of a value from its definition alone.

package ssa

import (
	"math"
	"math/bits"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
)

// Bounds are the least and the greatest that an integer can be.
type Bounds struct{ Low, High int64 }

// BoundsOf returns those of a Java type.
func BoundsOf(kind classfile.Kind) Bounds {
	switch kind {
	case classfile.Boolean:
		return Bounds{0, 1}
	case classfile.Byte:
		return Bounds{math.MinInt8, math.MaxInt8}
	case classfile.Char:
		return Bounds{0, math.MaxUint16}
	case classfile.Short:
		return Bounds{math.MinInt16, math.MaxInt16}
	case Long:
		return Bounds{math.MinInt64, math.MaxInt64}
	}
	return Bounds{math.MinInt32, math.MaxInt32}
}

// Within reports whether all of b lies in outer.
func (b Bounds) Within(outer Bounds) bool { return b.Low >= outer.Low && b.High <= outer.High }

// Bounds returns those of an Int or a Long. They hold wherever v is moved to, so they owe nothing to its guards.
func (v *Value) Bounds() Bounds { return v.bounds(4) }

func (v *Value) bounds(depth int) Bounds {
	v = v.Unguarded()
	all := BoundsOf(v.Kind)
	if v.Is(NonNegative) {
		all.Low = 0
	}
	switch {
	case v.Op == Const:
		return Bounds{v.Int, v.Int}
	case depth == 0:
		return all
	case v.Op == Length:
		return Bounds{0, math.MaxInt32}
	case v.Op == InstanceOf:
		return Bounds{0, 1}
	case v.Op == ZeroExtend:
		return Bounds{0, math.MaxUint32}
	case v.Op == Convert && v.Kind == Long && v.Args[0].Kind == Int:
		return v.Args[0].bounds(depth - 1)
	case v.Op == LoadElement && v.Access.Kind() == classfile.Boolean: // a byte without its sign
		return Bounds{0, math.MaxUint8}
	case v.Op == Convert, v.Op == Load, v.Op == LoadElement, v.Op == UnsafeLoad && v.Access.Kind() != classfile.Boolean:
		return BoundsOf(v.Access.Kind())
	case v.Op == Unary && v.Operator >= regcode.BitCount:
		return Bounds{0, 64}
	case v.Op == Select:
		a, b := v.Args[2].bounds(depth-1), v.Args[3].bounds(depth-1)
		return Bounds{min(a.Low, b.Low), max(a.High, b.High)}
	case v.Op == Binary && v.Operator < regcode.CompareL:
		if b, known := BinaryBounds(v.Operator, v.Kind, v.Args[0].bounds(depth-1), v.Args[1].bounds(depth-1)); known && b.Within(all) {
			return b
		}
	}
	return all
}

// BinaryBounds returns those of the result of an operator, if it can tell. They may exceed the kind, and then it may wrap.
func BinaryBounds(operator regcode.Operator, kind Kind, a, b Bounds) (Bounds, bool) {
	small := a.Within(BoundsOf(Int)) && b.Within(BoundsOf(Int)) // so that nothing here overflows
	width := int64(kind.Size() * 8)
	shift, fixedShift := b.Low&(width-1), b.Low == b.High
	switch operator {
	case regcode.Add:
		return Bounds{a.Low + b.Low, a.High + b.High}, small
	case regcode.Sub:
		return Bounds{a.Low - b.High, a.High - b.Low}, small
	case regcode.Mul:
		w, x, y, z := a.Low*b.Low, a.Low*b.High, a.High*b.Low, a.High*b.High
		return Bounds{min(w, x, y, z), max(w, x, y, z)}, small
	case regcode.Div:
		if b.Low > 0 {
			return Bounds{min(a.Low/b.Low, 0), max(a.High/b.Low, 0)}, true
		}
		return Bounds{0, a.High / max(b.Low, 1)}, a.Low >= 0 && b.Low >= 0
	case regcode.Rem:
		return Bounds{max(min(a.Low, 0), 1-b.High), b.High - 1}, b.Low >= 0 && b.High > 0
	case regcode.And:
		if a.Low < 0 || b.Low >= 0 && b.High < a.High {
			a = b
		}
		return Bounds{0, a.High}, a.Low >= 0
	case regcode.Or, regcode.Xor:
		high := int64(1)<<bits.Len64(uint64(max(a.High, b.High, ^a.Low, ^b.Low))) - 1
		if a.Low >= 0 && b.Low >= 0 {
			return Bounds{0, high}, true
		}
		return Bounds{^high, high}, true
	case regcode.Shl:
		return Bounds{a.Low << shift, a.High << shift}, fixedShift && small && shift < 32
	case regcode.Shr:
		if !fixedShift {
			return Bounds{min(a.Low, 0), max(a.High, 0)}, true
		}
		return Bounds{a.Low >> shift, a.High >> shift}, true
	case regcode.Ushr:
		if a.Low < 0 {
			return Bounds{0, 1<<(width-shift) - 1}, fixedShift && shift > 0
		}
		return Bounds{a.Low >> shift, a.High >> shift}, fixedShift
	case regcode.Min:
		return Bounds{min(a.Low, b.Low), min(a.High, b.High)}, true
	case regcode.Max:
		return Bounds{max(a.Low, b.Low), max(a.High, b.High)}, true
	}
	return Bounds{}, false
}

// Mirror returns the condition on integers that holds with the operands exchanged.
func Mirror(cond masm.Cond) masm.Cond {
	return [...]masm.Cond{
		regcode.Eq: regcode.Eq, regcode.Ne: regcode.Ne, regcode.Lt: regcode.Gt, regcode.Ge: regcode.Le, regcode.Gt: regcode.Lt, regcode.Le: regcode.Ge,
		masm.Below: masm.Above, masm.AboveOrEqual: masm.BelowOrEqual, masm.Above: masm.Below, masm.BelowOrEqual: masm.AboveOrEqual,
		masm.NoBits: masm.NoBits, masm.AnyBits: masm.AnyBits,
	}[cond]
}

// Decide works out whether a compares so with b, if enough is known of them.
func Decide(cond masm.Cond, a, b *Value) (holds, decided bool) {
	switch {
	case IsFloat(a.Kind) || cond >= masm.NoBits:
		return false, false
	case cond&1 != 0: // each odd condition is the opposite of the one before
		holds, decided = Decide(cond^1, a, b)
		return !holds, decided
	case a.Unguarded() == b.Unguarded():
		return cond == regcode.Eq, true
	case a.Kind == Ref:
		return false, differ(a, b) || differ(b, a)
	}
	x, y := a.Bounds(), b.Bounds()
	if cond >= masm.Below && (x.Low < 0 || y.Low < 0) {
		return false, false
	}
	if cond == regcode.Gt || cond == masm.Above {
		x, y = y, x
	}
	if cond == regcode.Eq {
		equal := x.Low == x.High && x == y
		return equal, equal || x.High < y.Low || y.High < x.Low
	}
	return x.High < y.Low, x.High < y.Low || x.Low >= y.High
}

// differ reports whether two references, which are not the same value, cannot be the same object.
func differ(a, b *Value) bool {
	a0, b0 := a.Unguarded(), b.Unguarded()
	fresh := func(v *Value) bool { return v.Op == New || v.Op == NewArray }
	return a.Is(NonNull) && (b.Op == Const || a.Is(Exact) && b.Is(Exact) && a.Class != b.Class) ||
		fresh(a0) && (fresh(b0) || b0.Op == Param || b0.Op == Object)
}

// IsInstance works out whether the object in v, unless it is null, is an instance of c.
func IsInstance(v *Value, c *class.Class) (holds, decided bool) {
	if v.Class == nil {
		return true, c.Super == nil // Object
	}
	holds = v.Class.IsSubtypeOf(c)
	return holds, holds || v.Is(Exact)
}
