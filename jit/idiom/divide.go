// Division by a constant.

package idiom

import (
	"math/bits"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
)

// Divide emits Div or Rem by a constant above 1, with a shift or a multiplication. It overwrites the temporaries.
func Divide(a masm.Assembler, operator regcode.Operator, kind masm.Kind, dst, n masm.Reg, divisor int64, nonNegative bool) {
	const quotient, sign = masm.T0, masm.T1
	width := kind.Size() * 8
	// With log = ⌈log₂ divisor⌉, ⌊n·m / 2^(width-1+log)⌋ is the quotient rounded down, for
	// m = ⌊2^(width-1+log) / divisor⌋ + 1 (Granlund and Montgomery, 1994). Java rounds towards zero.
	log := bits.Len64(uint64(divisor - 1))
	switch {
	case divisor == 1<<log:
		spread := n
		if log > 1 {
			spread = sign
			a.Binary(regcode.Shr, kind, spread, n, masm.K(width-1))
		}
		a.Binary(regcode.Ushr, kind, sign, spread, masm.K(width-log))
		a.Binary(regcode.Add, kind, quotient, n, masm.R(sign))
		a.Binary(regcode.Shr, kind, quotient, quotient, masm.K(log))
	case kind == masm.Int:
		wide := n
		if !nonNegative {
			wide = quotient
			a.Convert(masm.Int, masm.Long, wide, n)
		}
		a.Binary(regcode.Mul, masm.Long, quotient, wide, masm.K(1<<(31+log)/divisor+1))
		a.Binary(regcode.Shr, masm.Long, quotient, quotient, masm.K(31+log))
	default:
		if m, rest := bits.Div64(1<<(log-2), 0, uint64(divisor)); uint64(divisor)-rest <= 1<<(log-1) { // one bit less is exact enough
			a.Binary(regcode.MulHigh, kind, quotient, n, masm.K(int64(m+1)))
			a.Binary(regcode.Shr, kind, quotient, quotient, masm.K(log-2))
			break
		}
		m, _ := bits.Div64(1<<(log-1), 0, uint64(divisor))
		a.Binary(regcode.MulHigh, kind, quotient, n, masm.K(int64(m+1))) // negative: 2^64 too small
		a.Binary(regcode.Add, kind, quotient, quotient, masm.R(n))
		a.Binary(regcode.Shr, kind, quotient, quotient, masm.K(log-1))
	}
	if divisor != 1<<log && !nonNegative {
		a.Binary(regcode.Shr, kind, sign, n, masm.K(width-1))
		a.Binary(regcode.Sub, kind, quotient, quotient, masm.R(sign))
	}
	if operator == regcode.Div {
		a.Move(kind, dst, masm.R(quotient))
		return
	}
	a.Binary(regcode.Mul, kind, quotient, quotient, masm.K(divisor))
	a.Binary(regcode.Sub, kind, dst, n, masm.R(quotient))
}
