// The code for calls of routines.

package codegen

import (
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/routine"
	"github.com/lungo-vm/lungo/jit/ssa"
)

func (c *Generator) routineOf(v *ssa.Value) *routine.Routine {
	return c.Routines.At(meta.Offset(v.Int))
}

// routine moves the arguments in, and whatever lives on out of the routine's way, all at once.
func (c *Generator) routine(v *ssa.Value) {
	r := c.routineOf(v)
	var moves []move
	for i, arg := range v.Args {
		if to, from := masm.R(r.Params[i].Reg), c.where(arg); from != to {
			moves = append(moves, move{arg.Kind, to, from})
		}
	}
	c.bury(true, nil)
	for from := range (c.used & r.Overwrites).All() {
		held, spare := c.holds[from], masm.NoReg
		if !held.IsConstant() && c.nextUse(held) != never {
			spare = c.vacant(c.file(held.Kind)&^c.used&^r.Overwrites, nil)
		}
		if spare == masm.NoReg {
			c.save(held)
		}
		if c.release(held); spare != masm.NoReg {
			moves = append(moves, move{held.Kind, masm.R(spare), masm.R(from)})
			c.assign(held, spare)
		}
	}
	c.moveAtOnce(moves)
	if c.asm.CallStub(r.Entry); v.Kind != ssa.Void {
		c.asm.Move(machineKind(v.Kind), c.result(v), masm.R(r.ResultRegister()))
	}
}

// noteRoutine keeps a loop's values out of the registers that v overwrites, if it is a routine that most trips call.
func (c *Generator) noteRoutine(d *demand, l *ssa.Loop, v *ssa.Value) {
	if v.Op.IsRoutine() {
		if d.quiet = false; v.Block.Frequency > l.Header.Frequency/2 {
			d.clobbered |= c.routineOf(v).Overwrites
		}
	}
}
