// Arithmetic, conversions and branches on the host's back end, against Go's own.

package masm_test

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"testing"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
)

// trials is how often each operation runs for each kind.
const trials = 400

var (
	integers = []masm.Kind{masm.Int, masm.Long}
	floats   = []masm.Kind{masm.Float, masm.Double}
	kinds    = []masm.Kind{masm.Int, masm.Long, masm.Float, masm.Double}
)

func width(kind masm.Kind) uint { return uint(kind.Size()) * 8 }

func toInt(kind masm.Kind, bits uint64) int64 {
	return int64(bits) << (64 - width(kind)) >> (64 - width(kind))
}

func toFloat(kind masm.Kind, bits uint64) float64 {
	if kind == masm.Float {
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// fromFloat rounds f to the kind. A double is precise enough that rounding twice does no harm.
func fromFloat(kind masm.Kind, f float64) uint64 {
	if kind == masm.Float {
		return uint64(math.Float32bits(float32(f)))
	}
	return math.Float64bits(f)
}

func onIntegers(operator regcode.Operator, kind masm.Kind, x, y int64) int64 {
	count, unsigned := uint(y)%width(kind), cut(kind, uint64(x))
	product := new(big.Int).Mul(big.NewInt(x), big.NewInt(y))
	return [...]int64{
		regcode.Add: x + y, regcode.Sub: x - y, regcode.Mul: x * y, regcode.Div: x / cmp.Or(y, 1), regcode.Rem: x % cmp.Or(y, 1),
		regcode.And: x & y, regcode.Or: x | y, regcode.Xor: x ^ y, regcode.Min: min(x, y), regcode.Max: max(x, y),
		regcode.Shl: x << count, regcode.Shr: x >> count, regcode.Ushr: int64(unsigned >> count),
		regcode.RotateLeft: int64(unsigned<<count | unsigned>>(width(kind)-count)),
		regcode.MulHigh:    product.Rsh(product, width(kind)).Int64(), regcode.CompareL: int64(cmp.Compare(x, y)),

		regcode.Neg:           -x,
		regcode.BitCount:      int64(bits.OnesCount64(unsigned)),
		regcode.LeadingZeros:  int64(width(kind)) - int64(bits.Len64(unsigned)),
		regcode.TrailingZeros: int64(min(bits.TrailingZeros64(unsigned), int(width(kind)))),
	}[operator]
}

// compute returns Java's result, in dst.
func compute(operator regcode.Operator, kind masm.Kind, dst masm.Reg, left, right uint64) result {
	compares := operator >= regcode.CompareL
	if !masm.IsFloat(kind) {
		bits := uint64(onIntegers(operator, kind, toInt(kind, left), toInt(kind, right)))
		if compares {
			kind = masm.Int
		}
		return result{reg: dst, kind: kind, bits: cut(kind, bits)}
	}
	x, y := toFloat(kind, left), toFloat(kind, right)
	if compares {
		order := cmp.Compare(x, y)
		if math.IsNaN(x) || math.IsNaN(y) {
			order = map[regcode.Operator]int{regcode.CompareL: -1, regcode.CompareG: 1}[operator]
		}
		return result{reg: dst, kind: masm.Int, bits: uint64(uint32(order))}
	}
	return result{dst, kind, fromFloat(kind, [...]float64{
		regcode.Add: x + y, regcode.Sub: x - y, regcode.Mul: x * y, regcode.Div: x / y,
		regcode.Neg: -x, regcode.Abs: math.Abs(x), regcode.Sqrt: math.Sqrt(x), regcode.Floor: math.Floor(x), regcode.Ceil: math.Ceil(x),
	}[operator]), true}
}

// each runs the trials of the operators that the assembler supports.
func (r *rig) each(kinds []masm.Kind, operators []regcode.Operator, trial func(regcode.Operator, masm.Kind)) {
	for _, kind := range kinds {
		for _, operator := range operators {
			for i := 0; i < trials && r.Asm.Supports(operator, kind); i++ {
				trial(operator, kind)
			}
		}
	}
}

// overwrittenBy returns the temporary that o may cost: T2, if it is a constant beyond 32 bits.
func overwrittenBy(kind masm.Kind, o masm.Operand) []masm.Reg {
	if o.Class == masm.Constant && width(kind) == 64 && o.Bits != int64(int32(o.Bits)) {
		return []masm.Reg{masm.T2}
	}
	return nil
}

// beginWith starts a trial that has a source of the class, and whose other operands it will not overwrite.
func (r *rig) beginWith(kind masm.Kind, class masm.Class) (o masm.Operand, overwritten []masm.Reg) {
	r.begin()
	o = r.operand(kind, class)
	if overwritten = overwrittenBy(kind, o); overwritten != nil {
		r.begin(overwritten...)
	}
	return o, overwritten
}

func (r *rig) binary(operator regcode.Operator, kind masm.Kind) {
	class, rightKind := pick(r, masm.Register, masm.Register, masm.Constant, masm.Memory), kind
	compares, shifts := operator >= regcode.CompareL, operator >= regcode.Shl && operator <= regcode.Ushr
	divides := !masm.IsFloat(kind) && (operator == regcode.Div || operator == regcode.Rem)
	switch {
	case operator == regcode.Min, operator == regcode.Max, masm.IsFloat(kind) && compares:
		class = masm.Register
	case operator == regcode.RotateLeft:
		class, rightKind = masm.Constant, masm.Int
	case shifts:
		rightKind = masm.Int
	}
	right, overwritten := r.beginWith(rightKind, class)
	greedy := divides || compares || operator == regcode.MulHigh || shifts && class != masm.Constant
	if greedy || masm.IsFloat(kind) {
		if overwritten = temporaries; !greedy {
			overwritten = []masm.Reg{masm.FloatTemp}
		}
		r.begin(overwritten...)
		right = r.operand(rightKind, class)
	}
	left, dst := r.input(kind, right), r.reg(kind)
	if compares {
		dst = r.reg(masm.Int)
	}
	if greedy && r.IntN(4) == 0 {
		dst = pick(r, masm.T0, masm.T1, masm.T2)
	}
	x, y := r.bits(kind, masm.R(left)), r.bits(rightKind, right)
	if divides && y == 0 {
		return
	}
	r.check(fmt.Sprintf("operator %d on %v %#x, %#x", operator, kind, x, y), compute(operator, kind, dst, x, y), overwritten,
		func() { r.Asm.Binary(operator, kind, dst, left, right) })
}

func TestBinary(t *testing.T) {
	onHost(t, func(r *rig) {
		r.each(kinds, []regcode.Operator{regcode.Add, regcode.Sub, regcode.Mul, regcode.Div, regcode.Rem, regcode.CompareL}, r.binary)
		r.each(floats, []regcode.Operator{regcode.CompareG}, r.binary)
		r.each(integers, []regcode.Operator{
			regcode.And, regcode.Or, regcode.Xor, regcode.Shl, regcode.Shr, regcode.Ushr, regcode.Min, regcode.Max, regcode.MulHigh,
			regcode.RotateLeft,
		}, r.binary)
	})
}

func TestLeastDividedByMinusOne(t *testing.T) {
	onHost(t, func(r *rig) {
		r.each(integers, []regcode.Operator{regcode.Div, regcode.Rem}, func(operator regcode.Operator, kind masm.Kind) {
			r.begin(temporaries...)
			dst, left, right := r.reg(kind), r.pool[0], pick(r, masm.R(r.pool[1]), masm.K(-1))
			r.before[left], r.before[r.pool[1]] = 1<<(width(kind)-1), cut(kind, math.MaxUint64)
			r.check("division", compute(operator, kind, dst, r.before[left], r.bits(kind, right)), temporaries,
				func() { r.Asm.Binary(operator, kind, dst, left, right) })
		})
	})
}

func TestUnary(t *testing.T) {
	onHost(t, func(r *rig) {
		unary := func(operator regcode.Operator, kind masm.Kind) {
			var overwritten []masm.Reg
			if masm.IsFloat(kind) && operator <= regcode.Abs {
				overwritten = []masm.Reg{masm.FloatTemp}
			}
			r.begin(overwritten...)
			src, dst := r.input(kind, masm.Operand{}), r.reg(kind)
			r.check(fmt.Sprintf("operator %d on %v %#x", operator, kind, r.before[src]), compute(operator, kind, dst, r.before[src], 0),
				overwritten, func() { r.Asm.Unary(operator, kind, dst, src) })
		}
		r.each(integers, []regcode.Operator{regcode.Neg, regcode.BitCount, regcode.LeadingZeros, regcode.TrailingZeros}, unary)
		r.each(floats, []regcode.Operator{regcode.Neg, regcode.Abs, regcode.Sqrt, regcode.Floor, regcode.Ceil}, unary)
	})
}

// extend returns a value of any integral kind as a register holds it.
func extend(kind masm.Kind, bits uint64) uint64 {
	if kind == classfile.Byte || kind == classfile.Short {
		return cut(kind, uint64(toInt(kind, bits)))
	}
	return bits << (64 - width(kind)) >> (64 - width(kind))
}

func convert(from, to masm.Kind, bits uint64) uint64 {
	switch f, limit := toFloat(from, bits), uint64(1)<<(width(to)-1); {
	case !masm.IsFloat(from) && to == masm.Float:
		return uint64(math.Float32bits(float32(toInt(from, bits))))
	case !masm.IsFloat(from) && to == masm.Double:
		return math.Float64bits(float64(toInt(from, bits)))
	case !masm.IsFloat(from):
		return extend(to, uint64(toInt(from, bits)))
	case masm.IsFloat(to):
		return fromFloat(to, f)
	case math.IsNaN(f):
		return 0
	case f >= float64(limit):
		return limit - 1
	case f <= -float64(limit):
		return limit
	default:
		return cut(to, uint64(int64(f)))
	}
}

func TestConvert(t *testing.T) {
	onHost(t, func(r *rig) {
		for op := regcode.I2J; op <= regcode.I2S; op++ {
			for range trials {
				r.begin(masm.FloatTemp)
				from, to := op.Info().Type, op.ConvertsTo()
				src, dst := r.input(from, masm.Operand{}), r.reg(to)
				r.check(fmt.Sprintf("%v of %#x", op, r.before[src]), result{dst, to, convert(from, to, r.before[src]), true}, []masm.Reg{masm.FloatTemp},
					func() { r.Asm.Convert(from, to, dst, src) })
			}
		}
	})
}

func holds(cond masm.Cond, kind masm.Kind, left, right uint64) bool {
	if masm.IsFloat(kind) {
		x, y := toFloat(kind, left), toFloat(kind, right)
		return [...]bool{regcode.Eq: x == y, regcode.Ne: x != y, regcode.Lt: x < y, regcode.Le: x <= y, regcode.NotLt: !(x < y), regcode.NotLe: !(x <= y)}[cond]
	}
	x, y := toInt(kind, left), toInt(kind, right)
	return [...]bool{
		regcode.Eq: x == y, regcode.Ne: x != y, regcode.Lt: x < y, regcode.Ge: x >= y, regcode.Gt: x > y, regcode.Le: x <= y,
		masm.Below: left < right, masm.AboveOrEqual: left >= right, masm.Above: left > right, masm.BelowOrEqual: left <= right,
		masm.NoBits: x&y == 0, masm.AnyBits: x&y != 0,
	}[cond]
}

func (r *rig) branch(cond masm.Cond, kind masm.Kind) {
	right, overwritten := r.beginWith(kind, masm.Register)
	left := masm.R(r.input(kind, right))
	if !masm.IsFloat(kind) {
		right, overwritten = r.beginWith(kind, pick(r, masm.Register, masm.Constant, masm.Constant, masm.Memory))
		if right.Class != masm.Memory && r.IntN(3) == 0 {
			left = r.operand(kind, masm.Memory)
		} else if left = masm.R(r.input(kind, right)); r.IntN(2) == 0 && !right.Uses(left.Reg) {
			r.before[left.Reg] = cut(kind, r.bits(kind, right)+uint64(r.IntN(3)-1))
		}
	}
	x, y := r.bits(kind, left), r.bits(kind, right)
	want := result{reg: masm.T0, kind: masm.Int}
	if holds(cond, kind, x, y) {
		want.bits = 1
	}
	if holds(masm.Not(cond, kind), kind, x, y) == (want.bits == 1) {
		r.t.Fatalf("condition %d and its opposite agree on %v %#x, %#x", cond, kind, x, y)
	}
	r.check(fmt.Sprintf("condition %d on %v %#x, %#x", cond, kind, x, y), want, overwritten, func() {
		a, taken, done := r.Asm, r.Asm.NewLabel(), r.Asm.NewLabel()
		a.Branch(cond, kind, left, right, taken)
		a.Move(masm.Int, masm.T0, masm.K(0))
		a.Jump(done)
		a.Bind(taken)
		a.Move(masm.Int, masm.T0, masm.K(1))
		a.Bind(done)
	})
}

func TestBranch(t *testing.T) {
	onHost(t, func(r *rig) {
		for range 6 * trials {
			r.branch(pick(r, regcode.Eq, regcode.Ne, regcode.Lt, regcode.Le, regcode.NotLt, regcode.NotLe), pick(r, floats...))
			r.branch(pick(r, regcode.Eq, regcode.Ne, regcode.Lt, regcode.Ge, regcode.Gt, regcode.Le), pick(r, integers...))
			r.branch(pick(r, masm.Below, masm.AboveOrEqual, masm.Above, masm.BelowOrEqual, masm.NoBits, masm.AnyBits), pick(r, integers...))
		}
	})
}

func TestSelect(t *testing.T) {
	onHost(t, func(r *rig) {
		for range 6 * trials {
			overwritten := []masm.Reg{masm.T0, masm.T2} // the second for a constant beyond 32 bits
			r.begin(overwritten...)
			compared, kind := pick(r, kinds...), pick(r, integers...)
			cond, right := pick(r, regcode.Lt, regcode.Le, regcode.NotLt, regcode.NotLe), r.operand(compared, masm.Register)
			if !masm.IsFloat(compared) {
				cond = pick(r, regcode.Eq+masm.Cond(r.IntN(6)), masm.Below+masm.Cond(r.IntN(6)))
				right = r.operand(compared, masm.Register, masm.Constant)
			}
			left, dst := r.input(compared, right), r.reg(kind)
			then, otherwise := r.operand(kind, masm.Register, masm.Constant), r.operand(kind, masm.Register, masm.Constant)
			chosen := otherwise
			if holds(cond, compared, r.bits(compared, masm.R(left)), r.bits(compared, right)) {
				chosen = then
			}
			r.check("select", result{reg: dst, kind: kind, bits: r.bits(kind, chosen)}, overwritten,
				func() { r.Asm.Select(cond, compared, left, right, kind, dst, then, otherwise) })
		}
	})
}
