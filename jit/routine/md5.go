// MD5, for which no processor has instructions.

package routine

import (
	"math"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
)

// compressMD5 waits at each step for b, which the last has made. So it adds whatever does not depend on b first.
func compressMD5(c *coder, state, data, size, result masm.Reg) {
	words := [...]masm.Reg{c.temp(), c.temp(), c.temp(), c.temp()}
	saved := func(i int) masm.Mem { return cursor{more: i}.in(state, ints) }
	apply := func(operator regcode.Operator, dst, x, y masm.Reg) { c.Binary(operator, masm.Int, dst, x, masm.R(y)) }
	for i, r := range words {
		c.load(r, saved(i))
	}
	next := c.here()
	for step := range 64 {
		round, turn := step/16, -step&3
		a, b, x, y := words[turn], words[(turn+1)%4], words[(turn+2)%4], words[(turn+3)%4]
		index := [...]int{step, 5*step + 1, 3*step + 5, 7 * step}[round] % 16
		c.Binary(regcode.Add, masm.Int, a, a, masm.M(cursor{more: index}.in(data, ints)))
		c.onInts(regcode.Add, a, a, int(math.Abs(math.Sin(float64(step+1)))*(1<<32)))
		switch round {
		case 0: // b chooses between x and y
			apply(regcode.Xor, t0, x, y)
			apply(regcode.And, t0, t0, b)
			apply(regcode.Xor, t0, t0, y)
		case 1: // y chooses between b and x, in two parts that have no bit in common
			c.onInts(regcode.Xor, t0, y, -1)
			apply(regcode.And, t0, t0, x)
			apply(regcode.Add, a, a, t0)
			apply(regcode.And, t0, y, b)
		case 2:
			apply(regcode.Xor, t0, x, y)
			apply(regcode.Xor, t0, t0, b)
		default:
			c.onInts(regcode.Xor, t0, y, -1)
			apply(regcode.Or, t0, t0, b)
			apply(regcode.Xor, t0, t0, x)
		}
		apply(regcode.Add, a, a, t0)
		c.onInts(regcode.RotateLeft, a, a, [...][4]int{{7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}}[round][step%4])
		apply(regcode.Add, a, a, b)
	}
	for i, r := range words {
		c.Binary(regcode.Add, masm.Int, r, r, masm.M(saved(i)))
		c.Store(idiom.Bits32, saved(i), masm.R(r))
	}
	c.consume(4*block, size, data)
	c.branch(size, regcode.Ne, masm.K(0), next)
	c.finish(masm.R(result))
}
