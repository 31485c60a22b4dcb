// Constant folding and algebra: the rules that need to see only a value and its arguments.

package ssa

import (
	"math"
	"math/bits"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/regcode"
)

func isShift(operator regcode.Operator) bool {
	return operator >= regcode.Shl && operator <= regcode.Ushr || operator == regcode.RotateLeft
}

// Commutes reports whether the operands of an operator on integers may change places.
func Commutes(operator regcode.Operator) bool {
	return operator == regcode.Add || operator == regcode.Mul || operator >= regcode.And && operator <= regcode.Xor ||
		operator >= regcode.Min && operator <= regcode.MulHigh
}

// simplify returns nil if v is to stay, though it may have changed it.
func (c *Cursor) simplify(v *Value) *Value {
	if v.Op < Binary || len(v.Args) == 0 {
		return nil
	}
	switch a := v.Args[0]; v.Op {
	case Binary:
		if IsFloat(a.Kind) {
			return c.onFloats(v)
		}
		return c.onIntegers(v)
	case Unary:
		if a.Op == Const && v.Operator == regcode.Neg && !IsFloat(a.Kind) {
			return c.Const(v.Kind, -a.Int)
		}
	case Convert:
		return c.convert(v.Access.Kind(), a)
	case Bitcast:
		switch a.Op {
		case Const:
			return c.Const(v.Kind, a.Int)
		case Bitcast:
			return a.Args[0]
		}
	case Select:
		if holds, decided := Decide(v.Cond, a, v.Args[1]); decided && holds || v.Args[2] == v.Args[3] {
			return v.Args[2]
		} else if decided {
			return v.Args[3]
		}
		return c.extremum(v)
	case Length:
		if array := a.Unguarded(); array.Op == NewArray {
			return array.Args[0]
		}
	case Load:
		if box := a.Unguarded(); box.Op == Box && box.Alias == v.Alias {
			return box.Args[0]
		}
	case ClassOf:
		if a.Is(Exact | NonNull) {
			return c.Const(Int, int64(a.Class.Word))
		}
	case InstanceOf:
		if holds, decided := IsInstance(a, v.Class); a.Op == Const || decided && !holds {
			return c.Const(Int, 0)
		} else if decided && a.Is(NonNull) {
			return c.Const(Int, 1)
		}
	case Guard, ClassGuard, CastGuard, StoreGuard, Pinned:
		return c.guard(v, a)
	}
	return nil
}

// guard also hands on to v what is known of its argument.
func (c *Cursor) guard(v, a *Value) *Value {
	var holds, decided bool
	switch v.Op {
	case Guard:
		holds, decided = Decide(v.Cond, a, v.Args[1])
	case ClassGuard:
		holds, decided = a.Class == v.Class, a.Is(Exact|NonNull)
	case CastGuard:
		holds, decided = IsInstance(a, v.Class)
	case StoreGuard:
		holds, decided = fits(v, a, v.Args[1]), true
	case Pinned:
		holds, decided = true, a.Op == Object || a.Op >= New && a.Op <= Box
	}
	if holds && decided || a.Op == Const && a.Kind == Ref && v.Op > ClassGuard { // a constant index must stay pinned
		return a
	}
	if v.Flags |= a.Flags & NonNull; a.Class != nil && (v.Class == nil || v.Op == Guard) {
		v.Class, v.Flags = a.Class, v.Flags&^Exact|a.Flags&Exact
	}
	return nil
}

// fits reports whether o may be stored in array. If that only takes array to be of the class that it is declared with, it notes that in guard.
func fits(guard, o, array *Value) bool {
	if from := o.Unguarded(); from.Op == LoadElement && from.Args[0].Unguarded() == array.Unguarded() {
		return true
	} else if array.Class == nil || !array.Class.IsArray() {
		return false
	}
	if holds, decided := IsInstance(o, array.Class.Component); !holds || !decided {
		return false
	}
	guard.Int = int64(array.Class.Word)
	return array.Is(Exact)
}

// SimplifyTest puts the comparison of an If in its plainest form. A guard cannot have that, since its first argument is its result.
func (c *Cursor) SimplifyTest(v *Value) {
	a, b := v.Args[0], v.Args[1]
	if IsFloat(a.Kind) {
		return
	}
	if a.IsConstant() && !b.IsConstant() {
		v.Cond, v.Args[0], v.Args[1] = Mirror(v.Cond), b, a
	}
	if a = v.Args[0]; v.Cond <= regcode.Ne && v.Args[1].IsNumber(0) && a.Applies(regcode.Rem) {
		if divisor := a.Args[1]; divisor.Op == Const && divisor.Int > 0 && divisor.Int&(divisor.Int-1) == 0 {
			v.Args[0] = c.BinaryK(regcode.And, a.Args[0], divisor.Int-1)
		}
	}
}

func (c *Cursor) onIntegers(v *Value) *Value {
	operator, a, b := v.Operator, v.Args[0], v.Args[1]
	if operator >= regcode.CompareL {
		return nil
	}
	if a.Op == Const && b.Op == Const {
		if result, ok := fold(operator, v.Kind, a.Int, b.Int); ok {
			return c.Const(v.Kind, result)
		}
	}
	if Commutes(operator) && a.Op == Const {
		a, b = b, a
		v.Args[0], v.Args[1] = a, b
	}
	width := int64(v.Kind.Size() * 8)
	switch {
	case b.Op == Const:
		return c.withConstant(v, a, b.Int)
	case a == b && (operator == regcode.Sub || operator == regcode.Xor):
		return c.Const(v.Kind, 0)
	case isShift(operator) && b.Applies(regcode.And) && b.Args[1].Op == Const && ^b.Args[1].Int&(width-1) == 0:
		v.Args[1] = b.Args[0]
	case operator == regcode.Or || operator == regcode.Xor:
		if a.Applies(regcode.Ushr) {
			a, b = b, a
		}
		if a.Applies(regcode.Shl) && b.Applies(regcode.Ushr) && a.Args[0] == b.Args[0] &&
			a.Args[1].Op == Const && b.Args[1].IsNumber(width-a.Args[1].Int) {
			return c.Binary(regcode.RotateLeft, a.Args[0], a.Args[1])
		}
	}
	return nil
}

func (c *Cursor) withConstant(v, a *Value, k int64) *Value {
	operator, width := v.Operator, int64(v.Kind.Size()*8)
	powerOfTwo, log := k > 0 && k&(k-1) == 0, int64(bits.TrailingZeros64(uint64(k)))
	switch {
	case isShift(operator) && k&(width-1) != k:
		return c.BinaryK(operator, a, k&(width-1))
	case k == 0 && (operator == regcode.Add || operator == regcode.Or || operator == regcode.Xor || isShift(operator)),
		k == 1 && (operator == regcode.Mul || operator == regcode.Div):
		return a
	case k == 0 && (operator == regcode.Mul || operator == regcode.And):
		return v.Args[1]
	case operator == regcode.Sub:
		return c.BinaryK(regcode.Add, a, -k)
	case operator == regcode.Mul && powerOfTwo:
		return c.BinaryK(regcode.Shl, a, log)
	case operator == regcode.Div && powerOfTwo && a.Bounds().Low >= 0:
		return c.BinaryK(regcode.Shr, a, log)
	case operator == regcode.Rem && powerOfTwo && a.Bounds().Low >= 0:
		return c.BinaryK(regcode.And, a, k-1)
	case operator == regcode.And && (k == -1 || k&(k+1) == 0 && a.Bounds().Within(Bounds{0, k})):
		return a
	case operator == regcode.And && k == math.MaxUint32 && a.Op == Convert && a.Args[0].Kind == Int:
		return c.Emit(Value{Op: ZeroExtend, Kind: Long}, a.Args[0])
	case operator == regcode.Mul && a.Applies(regcode.Add) && a.Args[1].Op == Const && a.Args[0].Applies(regcode.Mul) && a.Args[0].Args[1].Op == Const:
		return c.BinaryK(regcode.Add, c.BinaryK(regcode.Mul, a.Args[0], k), a.Args[1].Int*k) // two steps of a recurrence in one
	case Commutes(operator) && operator != regcode.MulHigh && a.Applies(operator) && a.Args[1].Op == Const:
		both, _ := fold(operator, v.Kind, a.Args[1].Int, k)
		return c.BinaryK(operator, a.Args[0], both)
	}
	return nil
}

// fold computes on sign-extended integers. The caller cuts an Int down to size.
func fold(operator regcode.Operator, kind Kind, a, b int64) (int64, bool) {
	shift := b & int64(kind.Size()*8-1)
	switch operator {
	case regcode.Add:
		return a + b, true
	case regcode.Sub:
		return a - b, true
	case regcode.Mul:
		return a * b, true
	case regcode.Div, regcode.Rem:
		if b == 0 {
			return 0, false
		} else if operator == regcode.Div {
			return a / b, true
		}
		return a % b, true
	case regcode.And:
		return a & b, true
	case regcode.Or:
		return a | b, true
	case regcode.Xor:
		return a ^ b, true
	case regcode.Shl:
		return a << shift, true
	case regcode.Shr:
		return a >> shift, true
	case regcode.Ushr:
		if kind == Int {
			a = int64(uint32(a))
		}
		return int64(uint64(a) >> shift), true
	case regcode.Min:
		return min(a, b), true
	case regcode.Max:
		return max(a, b), true
	}
	return 0, false
}

// onFloats knows the little that Java lets change: doubling is adding, and dividing by a power of two is multiplying by another.
func (c *Cursor) onFloats(v *Value) *Value {
	two := int64(math.Float64bits(2))
	if v.Kind == Float {
		two = int64(math.Float32bits(2))
	}
	for i, arg := range v.Args {
		if v.Operator == regcode.Mul && arg.IsNumber(two) {
			return c.Binary(regcode.Add, v.Args[1-i], v.Args[1-i])
		}
	}
	if b := v.Args[1]; v.Operator == regcode.Div && v.Kind == Double && b.Op == Const {
		divisor := math.Float64frombits(uint64(b.Int))
		if fraction, exponent := math.Frexp(divisor); fraction == 0.5 && exponent > -1000 && exponent < 1000 {
			return c.BinaryK(regcode.Mul, v.Args[0], int64(math.Float64bits(1/divisor)))
		}
	}
	return nil
}

func (c *Cursor) convert(to classfile.Kind, a *Value) *Value {
	switch {
	case IsFloat(a.Kind):
	case a.Op == Const && to == Double:
		return c.Const(Double, int64(math.Float64bits(float64(a.Int))))
	case IsFloat(to):
	case a.Op == Const && to == classfile.Char:
		return c.Const(Int, int64(uint16(a.Int)))
	case a.Op == Const:
		unused := 64 - 8*to.Size()
		return c.Const(KindOf(to), a.Int<<unused>>unused)
	case to == Int && (a.Op == ZeroExtend || a.Op == Convert && a.Args[0].Kind == Int && a.Kind == Long):
		return a.Args[0]
	case a.Kind == KindOf(to) && a.Bounds().Within(BoundsOf(to)):
		return a
	}
	return nil
}

// extremum recognizes a Select of the lesser or the greater of two ints.
func (c *Cursor) extremum(v *Value) *Value {
	a, b := v.Args[0], v.Args[1]
	inOrder := v.Args[2] == a && v.Args[3] == b
	if v.Kind != Int || v.Cond < regcode.Lt || v.Cond > regcode.Le || !inOrder && (v.Args[2] != b || v.Args[3] != a) {
		return nil
	}
	if inOrder == (v.Cond == regcode.Lt || v.Cond == regcode.Le) {
		return c.Binary(regcode.Min, a, b)
	}
	return c.Binary(regcode.Max, a, b)
}
