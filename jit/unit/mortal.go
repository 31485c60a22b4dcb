// Which of the things that code embeds can be unloaded.

package unit

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
)

// mortals returns the mirrors of the mortal classes that the code names.
// What an instruction or a pool names lasts as long as the class of the method that has it.
func (l *Links) mortals() (mirrors []heap.Root) {
	add := func(c *meta.Class) {
		if c != nil && c.Mortal && !slices.Contains(mirrors, heap.Root(c.Mirror)) {
			mirrors = append(mirrors, heap.Root(c.Mirror))
		}
	}
	for _, assumed := range l.Assumes {
		add(assumed.Class.Record)
	}
	for _, n := range l.notes {
		switch n.kind {
		case ofBody, ofMethod:
			add(l.u.MortalOwner(meta.MethodWord(n.word)))
		case ofTarget, ofHandle:
			add(l.u.MortalOwner(meta.MethodWord(n.value)))
		case ofClass, ofMirror, ofObject, ofField, ofStatic:
			add(l.u.Space.Class(meta.ClassWord(n.word)))
		}
	}
	return mirrors
}

// Holdings is the part of its Links that installed code still needs.
type Holdings struct {
	Assumes []*class.Method
	roots   []heap.Root
	mirrors []heap.Root // of the mortal classes that it names
}

// Hold takes over the roots. The rest of l can still be read.
func (l *Links) Hold() Holdings {
	held := Holdings{slices.Clone(l.Assumes), l.roots, l.mortals()}
	l.roots = nil
	return held
}

// Weaken makes sure that the code keeps no class loaded, and returns the roots that it cannot outlive.
// It must come before any collection could clear one of them.
func (held *Holdings) Weaken(h *heap.Heap) []heap.Root {
	needs := slices.Clip(held.mirrors)
	for _, root := range held.roots {
		if h.Root(root) == heap.Null { // as an appendix may be
			continue
		}
		if needs = append(needs, root); len(held.mirrors) > 0 {
			h.Weaken(root)
		}
	}
	return needs
}

// Release frees the roots. No collection may be running.
func (held *Holdings) Release(h *heap.Heap) {
	for _, root := range held.roots {
		h.FreeRoot(root)
	}
	held.roots = nil
}
