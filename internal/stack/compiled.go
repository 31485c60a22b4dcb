// What the walker knows of machine code.

package stack

import (
	"iter"
	"sort"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/mmap"
)

// Compiled describes the machine code of one method.
type Compiled struct {
	ID     uint32
	Method *class.Method
	Tier   event.Tier
	Start  meta.Offset
	Size   int
	Sites  []Site  // in order of Return
	Places []Place // the calls that were inlined
	Maps   []byte  // encoded FrameMaps, of optimized code
	Spills int     // how many spill slots its frame has
	Owner  any     // belongs to package jit
}

// A Place is an instruction, in the method itself or in one that it inlines.
type Place struct {
	PC     meta.Offset
	Caller int32 // the index of the inlined call in Compiled.Places, or NoCaller
}

// NoCaller is the Caller of a place in the compiled method itself.
const NoCaller = -1

// A Site is a call in machine code.
type Site struct {
	Place
	Return uint32      // from Start
	Map    uint32      // 1 + where its map starts in Compiled.Maps, or zero if the slots are up to date and there are no spills
	Origin meta.Offset // with Cause, for the compiler's own use
	Cause  uint8
	// Catches says that the call returns even if it throws, with the exception in Context.Caught.
	Catches bool
}

func (c *Compiled) spills(site *Site) int {
	if site.Map == 0 {
		return 0
	}
	return c.Spills
}

func (c *Compiled) frameMap(site *Site) mapReader { return c.Maps[site.Map-1:] }

// PCs yields where each frame stands at site, innermost first.
func (c *Compiled) PCs(site *Site) iter.Seq[meta.Offset] {
	return func(yield func(meta.Offset) bool) {
		for place := site.Place; yield(place.PC) && place.Caller != NoCaller; {
			place = c.Places[place.Caller]
		}
	}
}

// SiteOf returns the site whose return address is word.
func (w *Walker) SiteOf(word Word) (*Compiled, *Site) {
	c, pc := w.CompiledAt(mmap.Addr(word)-1), w.Universe.Space.OffsetOf(mmap.Addr(word))
	hint := &w.siteHints[int(pc)%len(w.siteHints)]
	i := int(hint.Load())
	if i >= len(c.Sites) || c.Sites[i].Return != uint32(pc-c.Start) {
		i = c.siteIndex(pc)
		hint.Store(uint32(i))
	}
	return c, &c.Sites[i]
}

// SiteFrom returns the first site that returns at or after pc, or else the last.
func (c *Compiled) SiteFrom(pc meta.Offset) *Site { return &c.Sites[c.siteIndex(pc)] }

func (c *Compiled) siteIndex(pc meta.Offset) int {
	return sort.Search(len(c.Sites)-1, func(i int) bool { return c.Sites[i].Return >= uint32(pc-c.Start) })
}

// ArgumentOffset returns how far the call at pc moves the frame.
func (w *Walker) ArgumentOffset(pc meta.Offset) mmap.Addr {
	return mmap.Addr(mmap.At[regcode.Instr](w.Universe.Space.Addr(pc)).A) * thread.SlotSize
}

// InlinedOffset returns how far the innermost frame at site lies above the outermost.
func (w *Walker) InlinedOffset(c *Compiled, site *Site) (offset mmap.Addr) {
	for caller := site.Caller; caller != NoCaller; caller = c.Places[caller].Caller {
		offset += w.ArgumentOffset(c.Places[caller].PC)
	}
	return offset
}
