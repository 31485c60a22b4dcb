// The first half of a full collection: marking every live object.

package gc

import (
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/mmap"
)

// markBatch is about as many cache misses as a processor can wait for at once.
const markBatch = 16

// mark marks all that is reachable.
func (c *compactor) mark(roots rootSet) {
	c.bitmap.block(heap.Null).live = bitOf(heap.Null) // so that it needs no test of its own
	sp := c.work.Start
	roots(func(root *heap.Ref) {
		if *root != heap.Null {
			sp = c.bitmap.reach(sp, *root)
		}
	})
	for o := range c.heap.StrongRoots {
		sp = c.bitmap.reach(sp, o)
	}
	c.drain(sp)
	c.references.process(c)
	c.heap.ClearWeakRoots(c.isAlive)
}

// isAlive implements tracer.
func (c *compactor) isAlive(o heap.Ref) bool { return c.bitmap.isMarked(o) }

// keep implements tracer.
func (c *compactor) keep(field *heap.Ref) { c.drain(c.bitmap.reach(c.work.Start, *field)) }

// reach marks the first word of o and pushes it at sp, unless it is marked. It returns the new top of the stack.
func (m bitmap) reach(sp mmap.Addr, o heap.Ref) mmap.Addr {
	b := m.block(o)
	if b.live&bitOf(o) != 0 {
		return sp
	}
	b.live |= bitOf(o)
	*mmap.At[heap.Ref](sp) = o
	return sp + refSize
}

// drain empties the work stack: it accounts for the size of each object, and reaches what that refers to.
// It reads the headers of a batch of objects first, so that their cache misses overlap.
func (c *compactor) drain(sp mmap.Addr) {
	var batch [markBatch]struct {
		object heap.Ref
		class  meta.ClassWord
	}
	base, marks := c.heap.Base, c.bitmap
	for sp != c.work.Start {
		n := 0
		for ; n < markBatch && sp != c.work.Start; n++ {
			sp -= refSize
			o := *mmap.At[heap.Ref](sp)
			batch[n].object, batch[n].class = o, mmap.At[header](address(base, o)).class()
		}
		for _, next := range batch[:n] {
			o, class := next.object, base.Class(next.class)
			words := int(class.Words)
			if class.Shape != meta.Instance {
				words, sp = c.reachRun(sp, o, class)
			}
			if class.Mortal {
				sp = marks.reach(sp, mirrorOf(base, class))
			}
			b := marks.block(o)
			b.live |= bitsOf(o, words)
			b.words += uint32(words)
			for refMap, i := base.Addr(class.RefMap), mmap.Addr(class.RefCount); i > 0; i-- {
				sp = marks.reach(sp, *slot(address(base, o), *mmap.At[uint32](refMap + 4*i - 4)))
			}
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
