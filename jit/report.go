// The inside of a compilation, as events.

package jit

import (
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/jit/template"
	"github.com/lungo-vm/lungo/mmap"
)

func (j *JIT) reportInlining(thread event.ThreadID, c *stack.Compiled, decisions []template.Decision) {
	for _, d := range decisions {
		call := j.Stacks.FrameAt(d.Call, 0)
		j.u.Events.EmitFrom(thread, event.Inlining{
			ID: int(c.ID), Caller: call.Method.Event(), BCI: call.BCI(), Callee: d.Callee.Event(),
			Depth: d.Depth, Inlined: d.Inlined, Reason: d.Reason,
		})
	}
}

// reportCode lends out the installed code itself, which is never changed or freed.
func (j *JIT) reportCode(thread event.ThreadID, c *stack.Compiled, marks []template.Mark) {
	if !j.u.Events.Wants(event.OfCode) {
		return
	}
	start := j.u.Space.Addr(c.Start)
	e := event.MachineCode{
		ID: int(c.ID), Method: c.Method.Event(), Tier: c.Tier, Address: uint64(start), Bytes: mmap.Slice[byte](start, c.Size),
		Marks: make([]event.Mark, len(marks)), Calls: make([]event.Place, len(c.Places)),
	}
	for i, mark := range marks {
		e.Marks[i] = event.Mark{Offset: mark.Start, Place: j.eventPlace(mark.Place)}
	}
	for i, call := range c.Places {
		e.Calls[i] = j.eventPlace(call)
	}
	j.u.Events.EmitFrom(thread, e)
}

func (j *JIT) eventPlace(place stack.Place) event.Place {
	if place.PC == 0 {
		return event.Place{Caller: event.NoCaller}
	}
	f := j.Stacks.FrameAt(place.PC, 0)
	return event.Place{Method: event.MethodID(f.Method.Word), Index: int32(f.Index), Caller: place.Caller}
}
