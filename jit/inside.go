// The inside of a compilation, for a subscriber that asks.

package jit

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/jit/unit"
	"github.com/lungo-vm/lungo/mmap"
)

// An inside is an event.Inside. It has copies of whatever the next compilation or a sweep may change.
type inside struct {
	event.Installed
	j         *JIT
	bytes     []byte
	marks     unit.PackedMarks
	calls     []stack.Place
	links     unit.Links
	decisions []unit.Decision
}

func (j *JIT) newInside(e event.Installed, c *code, result *unit.Unit) *inside {
	bytes := mmap.Slice[byte](j.u.Space.Addr(c.Start), c.Size)
	return &inside{e, j, slices.Clone(bytes), c.marks, c.Places, result.Links.Notes(), slices.Clone(result.Decisions)}
}

func (in *inside) Describe(code *event.MachineCode) {
	*code = event.MachineCode{
		ID: in.ID, Method: in.Method, Tier: in.Tier, Address: in.Address, Bytes: in.bytes,
		Marks: code.Marks[:0], Calls: code.Calls[:0], Links: code.Links[:0],
	}
	for mark := range in.marks.All() {
		code.Marks = append(code.Marks, event.Mark{Offset: mark.Start, Place: in.place(mark.Place)})
	}
	for _, call := range in.calls {
		code.Calls = append(code.Calls, in.place(call))
	}
	in.j.namer.Resolve(&in.links, func(link event.Link, pc meta.Offset) {
		at := in.place(stack.Place{PC: pc})
		link.Method, link.Index = at.Method, at.Index
		code.Links = append(code.Links, link)
	})
}

func (in *inside) place(place stack.Place) event.Place {
	if place.PC == 0 {
		return event.Place{Caller: event.NoCaller}
	}
	m := in.j.u.MethodOfCode(place.PC)
	return event.Place{Method: event.MethodID(m.Word), Index: int32(m.Code.Load().Index(place.PC)), Caller: place.Caller}
}

func (in *inside) AppendDecisions(all []event.Inlining) []event.Inlining {
	for _, d := range in.decisions {
		call := in.j.Stacks.FrameAt(d.Call, 0)
		all = append(all, event.Inlining{
			ID: in.ID, Caller: event.Method{ID: event.MethodID(call.Method.Word)}, BCI: call.BCI(), Callee: event.Method{ID: event.MethodID(d.Callee.Word)},
			Depth: d.Depth, Inlined: d.Inlined, Reason: d.Reason,
		})
	}
	return all
}
