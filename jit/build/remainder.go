// The remainder of floating-point numbers, which scripting languages take of what are really integers.

package build

import (
	"math"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// remainder emits x % y. Where both are positive and finite, and the quotient is small enough to be told from its neighbours,
// x - ⌊x/y⌋·y is exact if it is fused. Rounding may have taken the quotient up to the next integer, which leaves that negative.
func (b *builder) remainder(x, y *ssa.Value) {
	index, slots := b.index, b.slots
	number := func(f float64) *ssa.Value { return b.Const(ssa.Double, int64(math.Float64bits(f))) }
	var others []edge
	provided := func(cond masm.Cond, left, right *ssa.Value) {
		var other *ssa.Block
		b.Block, other = b.split(cond, left, right, 1-exceptional)
		others = append(others, edge{other, slots})
	}
	provided(regcode.Lt, number(0), x)
	provided(regcode.Lt, number(0), y)
	quotient := b.apply(regcode.Floor, []*ssa.Value{b.Binary(regcode.Div, x, y)})
	provided(regcode.Lt, quotient, number(1<<52))
	rest := b.Emit(ssa.Value{Op: ssa.MultiplyAdd, Kind: ssa.Double, Operator: regcode.MultiplyAdd}, b.apply(regcode.Neg, []*ssa.Value{quotient}), y, x)
	provided(regcode.Le, number(0), rest) // and so no NaN, which an infinite y gives

	b.slots = b.List(slots)
	b.define(rest)
	b.jump(index + 1)
	b.merge(index, others)
	b.execute()
}
