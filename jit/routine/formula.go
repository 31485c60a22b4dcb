// The code for a formula of Math.

package routine

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/lungo-vm/lungo/internal/elementary"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
)

// An evaluation gives each step a register from when it is first needed until its last use.
type evaluation struct {
	*coder
	steps   []elementary.Step
	lastUse []int
	regs    []masm.Reg
	free    masm.RegSet
	pool    map[uint64]int // where each constant is, in words from T1
	table   int            // likewise
}

func evaluate(formula func() *elementary.Formula) func(*coder) {
	return func(c *coder) {
		f, rare := formula(), c.NewLabel()
		e := evaluation{coder: c, steps: f.Steps, lastUse: make([]int, len(f.Steps)), regs: make([]masm.Reg, len(f.Steps)), pool: map[uint64]int{}}
		var numbers []float64
		for i, s := range f.Steps {
			for _, arg := range s.Args {
				e.lastUse[arg] = i
			}
			if _, known := e.pool[s.Bits]; s.Op == elementary.Constant && s.Kind == masm.Double && !known {
				e.pool[s.Bits], numbers = len(numbers), append(numbers, math.Float64frombits(s.Bits))
			}
		}
		for i := range c.args {
			c.arg(i)
		}
		e.table = len(numbers)
		c.LoadAddress(t1, c.constants(append(numbers, f.Table...)))
		for i := range f.Steps {
			e.emit(i, rare)
		}
		c.Move(masm.Double, masm.FloatTemp, masm.R(e.regs[len(f.Steps)-1]))
		c.Return()
		c.Bind(rare)
		c.endRarelyInGo(f.Rare)
	}
}

func (e *evaluation) emit(i int, rare masm.Label) {
	switch s := e.steps[i]; {
	case s.Op == elementary.Constant:
	case s.Op == elementary.Argument:
		e.regs[i] = e.arg(int(s.Bits))
	case s.Op == elementary.Below:
		e.branch(e.register(s.Args[0]), masm.AboveOrEqual, e.operand(s.Args[1]), rare)
		e.release(i)
	case s.Op == elementary.Entry:
		entry := cursor{e.register(s.Args[0]), e.table + int(s.Bits)}.in(t1, masm.Double)
		e.Load(masm.Plain(masm.Double), e.result(i), entry)
	case s.Op == elementary.Bitcast:
		from := e.register(s.Args[0])
		e.Move(masm.Double, e.result(i), masm.R(from))
	case s.Operator == regcode.Convert:
		from := e.register(s.Args[0])
		e.Convert(masm.Long, masm.Double, e.result(i), from)
	case s.Operator == regcode.MultiplyAdd:
		x, y, z := e.register(s.Args[0]), e.register(s.Args[1]), e.register(s.Args[2])
		e.MultiplyAdd(masm.Double, e.result(i), x, y, z)
	default:
		x, y := e.register(s.Args[0]), e.operand(s.Args[1])
		if s.Operator == regcode.Mul && y.Class == masm.Constant && y.Bits&(y.Bits-1) == 0 {
			s.Operator, y.Bits = regcode.Shl, int64(bits.TrailingZeros64(uint64(y.Bits)))
		}
		e.Binary(s.Operator, s.Kind, e.result(i), x, y)
	}
}

func (e *evaluation) operand(i int) masm.Operand {
	switch s := e.steps[i]; {
	case e.regs[i] != masm.NoReg:
		return masm.R(e.regs[i])
	case s.Kind == masm.Double:
		return masm.M(cursor{more: e.pool[s.Bits]}.in(t1, masm.Double))
	default:
		return masm.K(int64(s.Bits))
	}
}

func (e *evaluation) register(i int) masm.Reg {
	if constant := e.operand(i); constant.Class != masm.Register {
		e.Move(e.steps[i].Kind, e.assign(i, masm.NoReg), constant)
	}
	return e.regs[i]
}

// release frees the registers that step i is the last to use, and returns the first. The rare path still needs the arguments.
func (e *evaluation) release(i int) (first masm.Reg) {
	for _, arg := range e.steps[i].Args {
		if r := e.regs[arg]; r != masm.NoReg && e.lastUse[arg] == i && e.steps[arg].Op != elementary.Argument {
			e.free, first = e.free.With(r), cmp.Or(first, r)
		}
	}
	return first
}

func (e *evaluation) result(i int) masm.Reg { return e.assign(i, e.release(i)) }

func (e *evaluation) assign(i int, preferred masm.Reg) masm.Reg {
	general, float := masm.Files(e)
	choices, fresh := e.free&general, e.temp
	if e.steps[i].Kind == masm.Double {
		choices, fresh = e.free&float, e.vector
	}
	switch {
	case choices.Has(preferred):
		e.regs[i] = preferred
	case choices != 0:
		e.regs[i] = choices.First()
	default:
		e.regs[i] = fresh()
	}
	e.free = e.free.Without(e.regs[i])
	return e.regs[i]
}
