// Sites: the places where optimized code calls out, and the maps that say where everything is there.

package codegen

import (
	"bytes"
	"slices"

	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
)

// An exit is out-of-line code, which calls a stub unless that is zero.
type exit struct {
	label   masm.Label
	stub    meta.Offset
	site    stack.Site
	prepare func()     // emits what comes before the call, if anything does
	resume  masm.Label // where to go if the stub returns
}

type sites struct {
	exits     []exit
	trapLabel masm.Label // of the current value, while the registers stay as they are
	frameMap  stack.FrameMap
	virtuals  []*ssa.Value
	lastMap   int
}

// trap returns a label at which v deoptimizes.
func (c *Generator) trap(v *ssa.Value) masm.Label {
	if c.trapLabel == 0 {
		c.trapLabel = c.asm.NewLabel()
		c.exits = append(c.exits, exit{label: c.trapLabel, stub: c.Stubs.Trap, site: c.siteOf(v, false)})
	}
	return c.trapLabel
}

// safepoint returns a label at which v calls a stub that keeps all registers, and the label that it comes back to.
func (c *Generator) safepoint(v *ssa.Value, stub meta.Offset, prepare func()) (slow, resume masm.Label) {
	slow, resume = c.asm.NewLabel(), c.asm.NewLabel()
	c.exits = append(c.exits, exit{slow, stub, c.siteOf(v, true), prepare, resume})
	return slow, resume
}

// detour returns the label of out-of-line code, which goes on at resume. By the time it is emitted, c knows nothing of the registers.
func (c *Generator) detour(emit func(resume masm.Label)) (slow, resume masm.Label) {
	slow, resume = c.asm.NewLabel(), c.asm.NewLabel()
	c.exits = append(c.exits, exit{label: slow, prepare: func() { emit(resume) }, resume: resume})
	return slow, resume
}

func (c *Generator) emitExits() {
	c.unit.Marks = append(c.unit.Marks, unit.Mark{Place: stack.Place{Caller: stack.NoCaller}, Start: uint32(c.asm.Size())})
	for _, e := range c.exits {
		if c.asm.Bind(e.label); e.prepare != nil {
			e.prepare()
		}
		if e.stub != 0 {
			c.asm.CallStub(e.stub)
			c.addSite(e.site)
		}
		if e.resume != 0 {
			c.asm.Jump(e.resume)
		}
	}
}

func (c *Generator) addSite(site stack.Site) {
	site.Return = uint32(c.asm.Size())
	c.unit.Sites = append(c.unit.Sites, site)
}

// siteOf describes the present place. Only code that will go on needs to tell the collector anything.
func (c *Generator) siteOf(v *ssa.Value, goesOn bool) stack.Site {
	site := stack.Site{Place: v.Deopt.State.Place, Origin: v.Place.PC, Cause: uint8(v.Cause), Catches: v.Cause == unit.Catches}
	if c.rehearsing {
		return site
	}
	m := &c.frameMap
	m.Refs, m.Slots, m.Virtuals, c.virtuals = m.Refs[:0], m.Slots[:0], m.Virtuals[:0], c.virtuals[:0]
	if goesOn {
		c.listRefs()
	}
	if v.Op == ssa.Execute {
		for s, operand := range c.operands(v) {
			if operand.Kind == ssa.Ref {
				m.Refs = append(m.Refs, stack.Assignment{Location: stack.Location{Where: stack.InSlot, Kind: ssa.Ref, N: int64(s)}})
			}
		}
	}
	for s := v.Deopt.State; s != nil; s = s.Parent {
		for i, value := range s.Slots {
			if value != nil {
				m.Slots = append(m.Slots, stack.Assignment{To: s.Base + i, Location: c.locate(value, v.Deopt)})
			}
		}
	}
	start := len(c.unit.Maps)
	if c.unit.Maps = m.AppendTo(c.unit.Maps); start > 0 && bytes.Equal(c.unit.Maps[c.lastMap:start], c.unit.Maps[start:]) {
		c.unit.Maps, start = c.unit.Maps[:start], c.lastMap
	}
	c.lastMap, site.Map = start, uint32(start+1)
	return site
}

func holdsObject(v *ssa.Value) bool {
	return (v.Kind == ssa.Ref || v.Kind == ssa.Address) && v.Op != ssa.Const
}

func (c *Generator) listRefs() {
	add := func(l stack.Location) { c.frameMap.Refs = append(c.frameMap.Refs, stack.Assignment{Location: l}) }
	for r := range c.used.All() {
		if v := c.holds[r]; holdsObject(v) {
			add(stack.Location{Where: stack.InRegister, Kind: v.Kind, N: int64(r)})
		}
	}
	for v := range c.members(c.stored) {
		if holdsObject(v) {
			add(c.inHome(v))
		}
	}
}

func (c *Generator) inHome(v *ssa.Value) stack.Location {
	if h := c.values[v.ID].home; h > 0 {
		return stack.Location{Where: stack.InSpill, Kind: v.Kind, N: int64(h - 1)}
	}
	return stack.Location{Where: stack.InSlot, Kind: v.Kind, N: int64(^c.values[v.ID].home)}
}

func (c *Generator) locate(v *ssa.Value, p *ssa.Point) stack.Location {
	switch r := c.values[v.ID].reg; {
	case v.Op == ssa.Const:
		return stack.Location{Where: stack.IsNumber, Kind: v.Kind, N: v.Int}
	case v.Op == ssa.Object:
		return stack.Location{Where: stack.InRoot, Kind: v.Kind, N: v.Int}
	case v.Op == ssa.Virtual:
		return c.locateVirtual(p.Snapshot(v), p)
	case r != masm.NoReg:
		return stack.Location{Where: stack.InRegister, Kind: v.Kind, N: int64(r)}
	}
	return c.inHome(v)
}

func (c *Generator) locateVirtual(s *ssa.Snapshot, p *ssa.Point) stack.Location {
	if s.Real != nil {
		return c.locate(s.Real, p)
	}
	i := slices.Index(c.virtuals, s.Virtual)
	if i < 0 {
		i, c.virtuals = len(c.virtuals), append(c.virtuals, s.Virtual)
		c.frameMap.Virtuals = append(c.frameMap.Virtuals, stack.Virtual{Class: s.Virtual.Class.Word, Length: int(s.Virtual.Int), Locks: s.Locks})
		var fields []stack.Assignment
		for _, f := range s.Fields {
			if !f.Value.IsNumber(0) {
				field := stack.Assignment{To: int(f.Offset), Location: c.locate(f.Value, p)}
				field.Kind = f.Kind
				fields = append(fields, field)
			}
		}
		for _, cache := range s.Virtual.Args {
			fields = append(fields, stack.Assignment{To: stack.BoxCache, Location: c.locate(cache, p)})
		}
		c.frameMap.Virtuals[i].Fields = fields
	}
	return stack.Location{Where: stack.IsVirtual, Kind: ssa.Ref, N: int64(i)}
}
