// Register code as a snapshot and a journal hold it.

package regcode

import (
	"github.com/lungo-vm/lungo/internal/journal"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/mmap"
)

// Saved is a Code without Go pointers. The zero Saved stands for no code.
type Saved struct {
	instrs   meta.List[Instr]
	notes    meta.List[Note]
	handlers meta.List[Handler]
	argRefs  meta.List[Slot]
	sizes
}

type sizes struct {
	stackBase, frameSlots, argSlots Slot
	bytecodes                       uint16
}

func (c *Code) sizes() sizes {
	return sizes{c.StackBase, Slot(c.FrameSlots), Slot(c.ArgSlots), uint16(c.Bytecodes)}
}

func (s sizes) newCode(start meta.Offset) *Code {
	return &Code{Start: start, StackBase: s.stackBase, FrameSlots: int(s.frameSlots), ArgSlots: int(s.argSlots), Bytecodes: int(s.bytecodes)}
}

// Save describes c, which must be neither traced nor profiled.
func (c *Code) Save(s *meta.Saver) Saved {
	return Saved{meta.ListOf(s.Base, c.Instrs), meta.Save(s, c.Notes), meta.Save(s, c.Handlers), meta.Save(s, c.argRefs), c.sizes()}
}

// Revive is the inverse of Save. The result points into metaspace.
func (s *Saved) Revive(b meta.Base) *Code {
	if s.instrs.Len == 0 {
		return nil
	}
	c := s.newCode(s.instrs.Start)
	c.Instrs, c.Notes, c.Handlers, c.argRefs = s.instrs.In(b), s.notes.In(b), s.handlers.In(b), s.argRefs.In(b)
	return c
}

// bytes returns the instructions of c, and the tables of its switches.
func (c *Code) bytes() []byte {
	end := mmap.AddrOf(&c.Instrs[len(c.Instrs)-1]) + InstrSize
	for i := range c.Instrs {
		if op := c.Instrs[i].Op; op == TableSwitch || op == LookupSwitch {
			cases := c.Cases(i)
			end = max(end, mmap.AddrOf(&c.Instrs[i])+mmap.Addr(c.Instrs[i].K)+mmap.Addr(uintptr(1+len(cases))*mmap.SizeOf[Case]()))
		}
	}
	return mmap.Slice[byte](mmap.AddrOf(&c.Instrs[0]), int(end-mmap.AddrOf(&c.Instrs[0])))
}

// Record adds c, which is the code of method and has not run, to a journal.
func (c *Code) Record(j *journal.Journal, method meta.MethodWord) {
	if !j.IsRecording() {
		return
	}
	bytes := c.bytes()
	j.Reserve(journal.Metaspace, mmap.AlignUp(uint32(c.Start)+uint32(len(bytes)), meta.Granule))
	j.Add(journal.KeyOf(journal.RegisterCode, method, 0), func(e *journal.Encoder) {
		journal.Put(e, c.sizes())
		journal.Put(e, c.Start)
		journal.PutList(e, bytes)
		journal.PutList(e, c.Notes)
		journal.PutList(e, c.Handlers)
		journal.PutList(e, c.argRefs)
	})
}

// Recall puts the code that an earlier run has recorded for method back in its place. It returns it to one caller, and nil to others.
func Recall(space *meta.Space, method meta.MethodWord) *Code {
	r, found := space.Journal.Record(journal.KeyOf(journal.RegisterCode, method, 0))
	if !found || !r.Spend() {
		return nil
	}
	c := journal.Take[sizes](&r).newCode(journal.Take[meta.Offset](&r))
	bytes := journal.TakeList[byte](&r)
	c.Notes, c.Handlers, c.argRefs = journal.TakeList[Note](&r), journal.TakeList[Handler](&r), journal.TakeList[Slot](&r)
	copy(mmap.Slice[byte](space.Addr(c.Start), len(bytes)), bytes)
	c.Instrs = mmap.Slice[Instr](space.Addr(c.Start), len(c.Notes))
	space.Adopt(c.Start, len(bytes))
	space.SetOwner(c.Start, len(bytes), space.Method(method).ID)
	return c
}
