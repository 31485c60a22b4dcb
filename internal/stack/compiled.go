// What the walker knows of machine code, and deoptimization.

package stack

import (
	"cmp"
	"iter"
	"slices"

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
	Owner  any     // belongs to package jit
}

// A Place is an instruction, in the method itself or in one that it inlines.
type Place struct {
	PC     meta.Offset
	Caller int32 // the index of the inlined call in Compiled.Places, or NoCaller
}

// NoCaller is the Caller of a place in the compiled method itself.
const NoCaller = -1

// A Site is a call in machine code, at which all the slots are up to date.
type Site struct {
	Place
	Return uint32 // from Start
	Cause  uint8  // for the compiler's own use
}

// PCs yields where each frame stands at site, innermost first.
func (c *Compiled) PCs(site *Site) iter.Seq[meta.Offset] {
	return func(yield func(meta.Offset) bool) {
		for place := site.Place; yield(place.PC) && place.Caller != NoCaller; {
			place = c.Places[place.Caller]
		}
	}
}

// Add numbers c, and makes it known before any thread runs it.
func (w *Walker) Add(c *Compiled) {
	c.ID = w.compiled.Add(c)
	w.Universe.Space.SetOwner(c.Start, c.Size, c.ID)
}

// CompiledAt returns the compiled method whose code covers the address pc, or nil if it is a stub.
func (w *Walker) CompiledAt(pc mmap.Addr) *Compiled {
	space := w.Universe.Space
	if id := space.Owner(space.OffsetOf(pc)); id != 0 {
		return w.compiled.Get(id)
	}
	return nil
}

// SiteOf returns the site whose return address is word.
func (w *Walker) SiteOf(word Word) (*Compiled, *Site) {
	c := w.CompiledAt(mmap.Addr(word) - 1)
	return c, c.SiteFrom(w.Universe.Space.OffsetOf(mmap.Addr(word)))
}

// SiteFrom returns the first site that returns at or after pc, or else the last.
func (c *Compiled) SiteFrom(pc meta.Offset) *Site {
	i, _ := slices.BinarySearchFunc(c.Sites, uint32(pc-c.Start), func(s Site, at uint32) int { return cmp.Compare(s.Return, at) })
	return &c.Sites[min(i, len(c.Sites)-1)]
}

// InterpretTop puts the innermost frames of t back in the interpreter, if they are compiled.
func (w *Walker) InterpretTop(t *thread.Thread) {
	if Top(t).IsInterpreted() {
		return
	}
	c, site := w.SiteOf(Pop(t))
	below := t.SP
	for pc := range c.PCs(site) {
		Push(t, Word(pc))
	}
	slices.Reverse(mmap.Slice[Word](t.SP, int(below-t.SP)/WordSize))
}

// ToCaller makes the caller the innermost frame, interpreted, once its callee's word is gone.
// It reports false if the caller is Go.
func (w *Walker) ToCaller(t *thread.Thread) bool {
	if Top(t) == w.InterpreterReturn {
		Pop(t)
	}
	if Top(t) == EntryMark {
		return false
	}
	w.InterpretTop(t)
	t.FP -= w.ArgumentOffset(meta.Offset(Top(t)))
	return true
}

// ArgumentOffset returns how far the call at pc moves the frame.
func (w *Walker) ArgumentOffset(pc meta.Offset) mmap.Addr {
	return mmap.Addr(mmap.At[regcode.Instr](w.Universe.Space.Addr(pc)).A) * thread.SlotSize
}

// Deoptimize puts back in the interpreter every frame of t that selects accepts. Unless t is the
// caller, the world must be stopped. The slots are already what the interpreter expects, so only the
// return stack changes, and since nothing points into that, it can simply be written anew.
func (w *Walker) Deoptimize(t *thread.Thread, selects func(*Compiled, *Site) bool) {
	old := mmap.Slice[Word](t.SP, int(t.StackBottom()-t.SP)/WordSize)
	words := make([]Word, 0, len(old))
	for i, calling := 0, false; i < len(old); i++ {
		word := old[i]
		if word == EntryMark {
			words, calling = append(words, word, old[i+1]), false
			i++
			continue
		}
		words = append(words, word)
		if !word.IsInterpreted() && word != w.InterpreterReturn {
			if c, site := w.SiteOf(word); selects(c, site) {
				if words = words[:len(words)-1]; calling {
					words = append(words, w.InterpreterReturn) // the callee may be machine code
				}
				for pc := range c.PCs(site) {
					words = append(words, Word(pc))
				}
			}
		}
		calling = true
	}
	t.SP = t.StackBottom() - mmap.Addr(len(words))*WordSize
	copy(mmap.Slice[Word](t.SP, len(words)), words)
}
