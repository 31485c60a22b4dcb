// Register code as a snapshot holds it.

package regcode

import "github.com/lungo-vm/lungo/internal/meta"

// Saved is a Code without Go pointers. The zero Saved stands for no code.
type Saved struct {
	instrs                          meta.List[Instr]
	notes                           meta.List[Note]
	handlers                        meta.List[Handler]
	argRefs                         meta.List[Slot]
	stackBase, frameSlots, argSlots Slot
	bytecodes                       uint16
}

// Save describes c, which must be neither traced nor profiled.
func (c *Code) Save(s *meta.Saver) Saved {
	return Saved{
		meta.ListOf(s.Base, c.Instrs), meta.Save(s, c.Notes), meta.Save(s, c.Handlers), meta.Save(s, c.argRefs),
		c.StackBase, Slot(c.FrameSlots), Slot(c.ArgSlots), uint16(c.Bytecodes),
	}
}

// Revive is the inverse of Save. The result points into metaspace.
func (s *Saved) Revive(b meta.Base) *Code {
	if s.instrs.Len == 0 {
		return nil
	}
	return &Code{
		Start: s.instrs.Start, Instrs: s.instrs.In(b), Notes: s.notes.In(b), Handlers: s.handlers.In(b), argRefs: s.argRefs.In(b),
		StackBase: s.stackBase, FrameSlots: int(s.frameSlots), ArgSlots: int(s.argSlots), Bytecodes: int(s.bytecodes),
	}
}
