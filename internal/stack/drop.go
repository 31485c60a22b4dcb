// Dropping frames without deoptimizing them, for an exception or for a thread that is being stopped.

package stack

import (
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/mmap"
)

// DropToEntry removes the words of all frames above the innermost entry mark.
func (w *Walker) DropToEntry(t *thread.Thread) {
	for Top(t) != EntryMark {
		if word := Pop(t); !word.IsInterpreted() && word != w.interpreterReturn() {
			c, site := w.SiteOf(word)
			t.SP += mmap.Addr(c.spills(site)) * WordSize
		}
	}
}

// Catches reports whether the innermost frame of t is to go on in machine code even if its call throws.
func (w *Walker) Catches(t *thread.Thread) bool {
	if !w.ResumesCompiled(t) {
		return false
	}
	_, site := w.SiteOf(Top(t))
	return site.Catches
}

// DropUnguarded discards compiled frames, innermost first, until one has a handler where it stands, and counts
// the exception in each. gone says that it comes from a callee, whose FP t still has. The result says the same afterwards.
func (w *Walker) DropUnguarded(t *thread.Thread, gone bool) bool {
	for w.ResumesCompiled(t) {
		word := Top(t)
		c, site := w.SiteOf(word)
		if site.Catches || w.isGuarded(c, site) {
			break
		}
		var slots mmap.Addr
		for pc := range c.PCs(site) {
			f := w.FrameAt(pc, 0)
			if f.Code.Counter(f.Index).AddException(gone); gone {
				slots += w.ArgumentOffset(pc)
			}
			gone = true
		}
		words := mmap.Addr(1+c.spills(site)) * WordSize
		t.FP, t.SP = t.FP-slots, t.SP+words
		if Top(t) == word { // a recursion, which may have filled the stack
			slots = w.InlinedOffset(c, site) + w.ArgumentOffset(site.PC)
			for Top(t) == word {
				t.FP, t.SP = t.FP-slots, t.SP+words
			}
		}
	}
	return gone
}

func (w *Walker) isGuarded(c *Compiled, site *Site) bool {
	for pc := range c.PCs(site) {
		if f := w.FrameAt(pc, 0); f.Code.IsGuarded(f.Index) {
			return true
		}
	}
	return false
}
