// The two ways to Go: leaving the frame to the interpreter, and having one instruction executed.

package template

import (
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/unit"
)

// An exit is out-of-line code that leaves.
type exit struct {
	label masm.Label
	place stack.Place
	cause unit.Cause
	dirty snapshot
}

// leave returns a label at which the interpreter starts the current instruction over.
// It is good until a register is next written.
func (c *Compiler) leave(cause unit.Cause) masm.Label {
	if c.exit == 0 || c.exits[len(c.exits)-1].cause != cause {
		c.exit = c.leaveAt(c.index, cause)
	}
	return c.exit
}

func (c *Compiler) leaveAt(index int, cause unit.Cause) masm.Label {
	label, dead := c.asm.NewLabel(), c.deadAt(index)
	dirty := c.save(func(b *binding) bool { return b.dirty && !dead.has(b.slot) })
	c.exits = append(c.exits, exit{label, c.place(index), cause, dirty})
	return label
}

// leaveNow leaves whatever the operands are.
func (c *Compiler) leaveNow(cause unit.Cause) {
	c.asm.Jump(c.leave(cause))
	c.reachable = false
}

func (c *Compiler) emitExits() {
	for _, e := range c.exits {
		c.asm.Bind(e.label)
		for i := range c.view(e.dirty) {
			c.store(&c.view(e.dirty)[i])
		}
		c.asm.CallStub(c.Stubs.Leave)
		c.addSite(e.place, e.cause)
	}
}

func (c *Compiler) addSite(place stack.Place, cause unit.Cause) {
	c.Sites = append(c.Sites, stack.Site{Place: place, Return: uint32(c.asm.Size()), Cause: uint8(cause)})
}

// execute has Go run the current instruction, and goes on.
func (c *Compiler) execute() {
	c.flushAndForget()
	c.asm.Move(masm.Int, masm.T0, masm.K(c.code.PC(c.index)))
	idiom.MoveFrame(c.asm, int(c.base))
	c.asm.CallStub(c.Stubs.Execute)
	c.addSite(c.place(c.index), unit.SlowPath)
	idiom.MoveFrame(c.asm, -int(c.base))
	first, count := c.code.Defines(c.index)
	c.retain(func(b *binding) bool { return uint(b.slot-c.slotOf(first)) >= uint(count) })
}
