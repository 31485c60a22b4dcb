// Remainders that need no division of their own: those whose quotient is wanted too, those that are only compared with zero,
// and, with their quotients, those by a power of two.

package opt

import (
	"math/bits"
	"slices"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

func simplifyRemainders(o *Optimizer) {
	shareQuotients(o)
	shiftForPowers(o)
	var uses []int32
	for _, b := range o.Blocks {
		if !slices.ContainsFunc(b.Values, testsDivisibility) && !testsDivisibility(b.End) {
			continue
		} else if uses == nil {
			uses = o.useCounts()
		}
		lower := func(v *ssa.Value) {
			if testsDivisibility(v) && uses[v.Args[0].ID] == 1 {
				o.testByInverse(v)
			}
		}
		o.rewrite(b, func(v *ssa.Value) {
			lower(v)
			b.Append(v)
		})
		lower(b.End)
	}
}

// testsDivisibility reports whether v asks if a constant other than a power of two divides an integer.
func testsDivisibility(v *ssa.Value) bool {
	if v.Op != ssa.If && v.Op != ssa.Select || v.Cond > regcode.Ne || !v.Args[1].IsNumber(0) || !v.Args[0].Applies(regcode.Rem) {
		return false
	}
	divisor := v.Args[0].Args[1]
	return divisor.Op == ssa.Const && !ssa.IsFloat(divisor.Kind) && divisor.Int > 0 && divisor.Int&(divisor.Int-1) != 0
}

// testByInverse multiplies by the inverse of the divisor's odd part, which takes just the multiples of that part to their quotients.
// Those lie around zero, and the rotation brings any bit that rules out the even part to the top.
func (o *Optimizer) testByInverse(test *ssa.Value) {
	n, divisor := test.Args[0].Args[0], test.Args[0].Args[1].Int
	twos := bits.TrailingZeros64(uint64(divisor))
	odd := divisor >> twos
	inverse := odd // right in three bits, and each step doubles that
	for range 5 {
		inverse *= 2 - odd*inverse
	}
	reach := ssa.BoundsOf(n.Kind).High / divisor
	shifted := o.BinaryK(regcode.Add, o.BinaryK(regcode.Mul, n, inverse), reach<<twos)
	test.Args[0], test.Args[1] = o.BinaryK(regcode.RotateLeft, shifted, int64(-twos)), o.Const(n.Kind, 2*reach)
	test.Cond = [...]masm.Cond{regcode.Eq: masm.BelowOrEqual, regcode.Ne: masm.Above}[test.Cond]
}

func dividesByPower(v *ssa.Value) bool {
	return v.Divides() && v.Operator != regcode.DivUnsigned && v.Args[1].Op == ssa.Const && v.Args[1].Int > 1 && v.Args[1].Int&(v.Args[1].Int-1) == 0
}

// shiftForPowers first adds to a negative dividend what makes the shift round towards zero.
func shiftForPowers(o *Optimizer) {
	for _, b := range o.Blocks {
		if !slices.ContainsFunc(b.Values, dividesByPower) {
			continue
		}
		o.rewrite(b, func(v *ssa.Value) {
			if dividesByPower(v) {
				n, divisor := v.Args[0], v.Args[1].Int
				var raised *ssa.Value
				if divisor == 2 {
					raised = o.Binary(regcode.Add, n, o.BinaryK(regcode.Ushr, n, -1))
				} else {
					raised = o.Pick(regcode.Lt, n, o.Const(n.Kind, 0), o.BinaryK(regcode.Add, n, divisor-1), n)
				}
				if v.Operator == regcode.Div {
					v.Operator, v.Args[0], v.Args[1] = regcode.Shr, raised, o.Const(ssa.Int, int64(bits.TrailingZeros64(uint64(divisor))))
				} else {
					v.Operator, v.Args[1] = regcode.Sub, o.BinaryK(regcode.And, raised, -divisor)
				}
			}
			b.Append(v)
		})
	}
}

// shareQuotients gives a remainder a division of its own, and leaves it to numbering to make the two one.
func shareQuotients(o *Optimizer) {
	divisions := map[[2]*ssa.Value]*ssa.Block{}
	for _, b := range o.Blocks {
		for _, v := range b.Values {
			if v.Applies(regcode.Div) && !ssa.IsFloat(v.Kind) {
				divisions[[2]*ssa.Value(v.Args)] = b
			}
		}
	}
	hasQuotient := func(v *ssa.Value) bool {
		if !v.Applies(regcode.Rem) {
			return false
		}
		b := divisions[[2]*ssa.Value{v.Args[0], v.Args[1]}]
		return b != nil && (b.Dominates(v.Block) || v.Block.Dominates(b))
	}
	for _, b := range o.Blocks {
		if len(divisions) == 0 || !slices.ContainsFunc(b.Values, hasQuotient) {
			continue
		}
		o.rewrite(b, func(v *ssa.Value) {
			if hasQuotient(v) {
				v.Operator, v.Args[1] = regcode.Sub, o.Binary(regcode.Mul, o.Binary(regcode.Div, v.Args[0], v.Args[1]), v.Args[1])
			}
			b.Append(v)
		})
	}
}
