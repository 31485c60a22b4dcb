// The first half of a full collection: marking every live object.

package gc

import (
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/mmap"
)

// A heldRoot remembers a thread's reference, so that stacks are walked only once.
type heldRoot struct {
	at     *heap.Ref
	object heap.Ref
}

// mark marks all that is reachable, and returns the references that threads hold.
func (c *compactor) mark(roots rootSet) (held []heldRoot) {
	sp := c.work.Start
	roots(func(root *heap.Ref) {
		if *root != heap.Null {
			held = append(held, heldRoot{root, *root})
			sp = c.bitmap.reach(sp, *root)
		}
	})
	for _, o := range c.heap.Roots() {
		sp = c.bitmap.reach(sp, o)
	}
	c.drain(sp)
	c.references.process(c)
	return held
}

// isAlive implements tracer.
func (c *compactor) isAlive(o heap.Ref) bool { return o == heap.Null || c.bitmap.isMarked(o) }

// keep implements tracer.
func (c *compactor) keep(field *heap.Ref) { c.drain(c.bitmap.reach(c.work.Start, *field)) }

// reach marks the first word of o and pushes it at sp, unless it is null or marked. It returns the new top of the stack.
func (m bitmap) reach(sp mmap.Addr, o heap.Ref) mmap.Addr {
	if o == heap.Null {
		return sp
	}
	b := m.block(o)
	if b.live&bitOf(o) != 0 {
		return sp
	}
	b.live |= bitOf(o)
	*mmap.At[heap.Ref](sp) = o
	return sp + refSize
}

// drain empties the work stack: it accounts for the size of each object, and reaches what that refers to.
func (c *compactor) drain(sp mmap.Addr) {
	base, marks := c.heap.Base, c.bitmap
	for sp != c.work.Start {
		sp -= refSize
		o := *mmap.At[heap.Ref](sp)
		object := address(base, o)
		class := base.Class(mmap.At[header](object).class())
		words := int(class.Words)
		if class.Shape != meta.Instance {
			words, sp = c.reachRun(sp, o, class)
		}
		b := marks.block(o)
		b.live |= bitsOf(o, words)
		b.words += uint32(words)
		for refMap, i := base.Addr(class.RefMap), mmap.Addr(class.RefCount); i > 0; i-- {
			sp = marks.reach(sp, *slot(object, *mmap.At[uint32](refMap + 4*i - 4)))
		}
	}
}

// reachRun reaches the references in o that its class's map leaves out. It returns the size of o and the new top of the stack.
func (c *compactor) reachRun(sp mmap.Addr, o heap.Ref, class *meta.Class) (int, mmap.Addr) {
	words, run := c.references.measure(o, class)
	if class.Shape == meta.Reference && !c.isAlive(run[0]) && c.references.discover(o, class.Strength) {
		return words, sp
	}
	for i, marks := len(run)-1, c.bitmap; i >= 0; i-- {
		sp = marks.reach(sp, run[i])
	}
	return words, sp
}
