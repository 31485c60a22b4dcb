// Which compiled method covers an address.

package stack

import "github.com/lungo-vm/lungo/mmap"

// Add numbers c, and makes it known before any thread runs it. Its callers exclude each other, and those of Remove.
func (w *Walker) Add(c *Compiled) {
	w.added++
	c.ID = w.added
	w.Universe.Space.SetOwner(c.Start, c.Size, w.compiled.Put(c))
}

// Remove forgets c, in which no thread is. Its ID is not used again.
func (w *Walker) Remove(c *Compiled) {
	space := w.Universe.Space
	w.compiled.Remove(space.Owner(c.Start))
	space.SetOwner(c.Start, c.Size, 0)
}

// CompiledAt returns the compiled method whose code covers the address pc, or nil if it is a stub.
func (w *Walker) CompiledAt(pc mmap.Addr) *Compiled {
	space := w.Universe.Space
	if id := space.Owner(space.OffsetOf(pc)); id != 0 {
		return w.compiled.Get(id)
	}
	return nil
}
