// The code for calls, of Java and of Go, and for taking the method's own arguments.

package codegen

import (
	"iter"
	"slices"

	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/mmap"
)

// emitSlotEntry is the way in for the callers that are not optimized. A loop's entry takes everything from slots anyway.
func (c *Generator) emitSlotEntry() {
	if c.g.Entry == 0 {
		c.unit.Entries[meta.InSlots] = meta.Offset(c.asm.Size())
		idiom.LoadArguments(c.asm, c.g.Method)
		c.asm.Jump(c.start)
	}
}

// keepsParameters reports whether no code writes the method's own slots, so that they can serve as homes.
func (c *Generator) keepsParameters() bool {
	stackBase := int64(c.g.Method.Code.Load().StackBase)
	for _, b := range c.order {
		if slices.ContainsFunc(b.Values, func(v *ssa.Value) bool { return v.Op.IsCall() && v.Int < stackBase }) {
			return false
		}
	}
	return true
}

func (c *Generator) parameter(v *ssa.Value) {
	if c.g.Entry == 0 {
		idiom.InRegisters(c.g.Method, func(arg idiom.Argument) {
			if arg.Slot == int(v.Int) {
				c.produced = arg.Reg
			}
		})
	}
	switch stays := c.parametersStay && v.Int < int64(c.g.Method.Code.Load().StackBase); {
	case stays:
		if c.values[v.ID].home = ^home(v.Int); c.produced == masm.NoReg {
			c.stored.add(v)
		}
	case c.produced == masm.NoReg:
		c.asm.Load(masm.Plain(machineKind(v.Kind)), c.result(v), idiom.Slot(int(v.Int)))
	}
}

// forEachArgument visits those of a Call, with their places.
func forEachArgument(call *ssa.Value, visit func(*ssa.Value, idiom.Argument)) {
	var places idiom.Arguments
	for _, arg := range call.Args[1:] {
		visit(arg, places.Next(arg.Kind))
	}
}

func (c *Generator) call(v *ssa.Value) {
	method, base, moves := c.where(v.Args[0]), int(v.Int), make([]move, 0, 16)
	pass := func(arg *ssa.Value, r masm.Reg) {
		if from := c.where(arg); !from.Is(r) {
			moves = append(moves, move{arg.Kind, masm.R(r), from})
		}
	}
	if v.Args[0].Op != ssa.Const {
		pass(v.Args[0], idiom.Callee)
		method = masm.R(idiom.Callee)
	}
	forEachArgument(v, func(arg *ssa.Value, place idiom.Argument) {
		if place.Reg != masm.NoReg {
			pass(arg, place.Reg)
		} else {
			c.store(arg.Kind, idiom.Slot(base+place.Slot), c.where(arg))
		}
	})
	c.leaveRegisters()
	c.moveAtOnce(moves)
	idiom.Call(c.asm, method, meta.InRegisters, base, func() { c.addSite(c.siteOf(v, true)) })
	c.takeResult(v, masm.R(idiom.Result(v.Kind)))
}

// leaveRegisters stores whatever outlives the arguments of the current call.
func (c *Generator) leaveRegisters() {
	c.bury(true, nil)
	for r := range c.used.All() {
		c.save(c.holds[r])
	}
	c.releaseAll()
}

func (c *Generator) takeResult(v *ssa.Value, from masm.Operand) {
	if v.Kind != ssa.Void {
		c.asm.Move(machineKind(v.Kind), c.result(v), from)
	}
}

func (c *Generator) instruction(v *ssa.Value) *regcode.Instr {
	return mmap.At[regcode.Instr](c.Universe.Space.Addr(v.Place.PC))
}

// operands returns those of an Execute, by the slots of the outermost frame in which Go reads them.
func (c *Generator) operands(v *ssa.Value) iter.Seq2[int, *ssa.Value] {
	return func(yield func(int, *ssa.Value) bool) {
		uses := slices.Collect(c.instruction(v).Uses())
		for i, s := range uses {
			if !slices.Contains(uses[:i], s) && !yield(int(v.Int)+int(s), v.Args[i]) {
				return
			}
		}
	}
}

func (c *Generator) execute(v *ssa.Value) {
	in, base := c.instruction(v), int(v.Int)
	for s, operand := range c.operands(v) {
		c.store(operand.Kind, idiom.Slot(s), c.where(operand))
	}
	c.leaveRegisters()
	c.asm.Move(masm.Int, masm.T0, masm.K(v.Place.PC))
	idiom.MoveFrame(c.asm, base)
	c.asm.CallStub(c.Stubs.Execute)
	c.addSite(c.siteOf(v, true))
	idiom.MoveFrame(c.asm, -base)
	c.takeResult(v, masm.M(idiom.Slot(base+int(in.A))))
}
