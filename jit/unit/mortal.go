// Which of the things that code embeds can be unloaded.

package unit

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
)

// Weaken makes sure that the code of m keeps no class loaded, and returns the roots that it cannot outlive: its own, and
// the mirrors of the mortal classes that it names. What an instruction names lasts as long as the class of its method.
func (l *Links) Weaken(m *class.Method) (needs []heap.Root) {
	need := func(c *meta.Class) {
		if c.Mortal {
			needs = append(needs, heap.Root(c.Mirror))
		}
	}
	need(m.Class.Record)
	for _, assumed := range l.Assumes {
		need(assumed.Class.Record)
	}
	for _, n := range l.notes {
		switch n.kind {
		case ofBody, ofMethod:
			need(l.u.MethodAt(meta.MethodWord(n.word)).Class.Record)
		case ofTarget, ofHandle:
			need(l.u.MethodAt(meta.MethodWord(n.value)).Class.Record)
		case ofClass, ofMirror, ofObject, ofField, ofStatic:
			need(l.u.Space.Class(meta.ClassWord(n.word)))
		}
	}
	if len(needs) > 0 {
		for _, root := range l.roots {
			l.u.Heap.Weaken(root)
		}
	}
	slices.Sort(needs)
	isNull := func(root heap.Root) bool { return l.u.Heap.Root(root) == heap.Null && !l.u.Heap.IsWeak(root) } // as an appendix may be
	return append(slices.Compact(needs), slices.DeleteFunc(slices.Clone(l.roots), isNull)...)
}
