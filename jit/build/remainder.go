// The remainder of floating-point numbers.

package build

import (
	"math"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// remainder emits x % y. For magnitudes whose quotient is small enough to be told from its neighbours, x - ⌊x/y⌋·y is exact if it is
// fused. Go does the rest, among them the quotient that rounding has taken up to the next integer, which leaves that negative.
func (b *builder) remainder(x, y *ssa.Value) {
	index, slots, kind := b.index, b.slots, x.Kind
	unary := func(operator regcode.Operator, v *ssa.Value) *ssa.Value { return b.apply(operator, []*ssa.Value{v}) }
	var others []edge
	provided := func(cond masm.Cond, left, right *ssa.Value) {
		var other *ssa.Block
		b.Block, other = b.split(cond, left, right, 1-exceptional)
		others = append(others, edge{other, slots})
	}
	if kind == ssa.Float {
		x, y = b.Convert(ssa.Double, x), b.Convert(ssa.Double, y)
	}
	dividend, divisor := unary(regcode.Abs, x), unary(regcode.Abs, y)
	quotient := unary(regcode.Floor, b.Binary(regcode.Div, dividend, divisor))
	provided(regcode.Lt, quotient, b.Const(ssa.Double, int64(math.Float64bits(1<<52))))
	rest := b.Emit(ssa.Value{Op: ssa.MultiplyAdd, Kind: ssa.Double, Operator: regcode.MultiplyAdd}, unary(regcode.Neg, quotient), divisor, dividend)
	provided(regcode.Le, b.Const(ssa.Double, 0), rest) // and so no NaN, which an infinite y gives

	cast := func(to ssa.Kind, v *ssa.Value) *ssa.Value { return b.Emit(ssa.Value{Op: ssa.Bitcast, Kind: to}, v) }
	if rest = cast(ssa.Double, b.Binary(regcode.Or, cast(ssa.Long, rest), b.BinaryK(regcode.And, cast(ssa.Long, x), math.MinInt64))); kind == ssa.Float {
		rest = b.Convert(kind, rest)
	}
	b.slots = b.List(slots)
	b.define(rest)
	b.jump(index + 1)
	b.merge(index, others)
	b.execute()
}
