// Roots: the references that the VM itself holds.

package heap

import (
	"sync"

	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/throw"
	"github.com/lungo-vm/lungo/mmap"
)

// A Root is a cell that keeps an object alive and follows it when it moves. Code reaches
// mirrors, literals and other constant objects through roots. The zero Root is none.
type Root meta.Offset

type roots struct {
	mu   sync.Mutex
	next Root
	free []Root
	weak cellSet
	// The cells from reserved on, as many as shares has, are those of a journal. It counts the users of each.
	reserved Root
	shares   []uint32
}

// NewRoot returns a root that holds o.
func (h *Heap) NewRoot(o Ref) (Root, error) {
	r := &h.roots
	r.mu.Lock()
	defer r.mu.Unlock()
	root := r.next
	switch n := len(r.free); {
	case n > 0:
		root, r.free = r.free[n-1], r.free[:n-1]
	case root == meta.HeapStart:
		return 0, throw.New(throw.OutOfMemoryError, "Metaspace")
	default:
		r.next += 4
	}
	h.SetRoot(root, o)
	return root, nil
}

// FreeRoot lets go of the root and its object.
func (h *Heap) FreeRoot(root Root) {
	r := &h.roots
	r.mu.Lock()
	defer r.mu.Unlock()
	switch shares := r.sharesOf(root); {
	case shares != nil:
		if *shares--; *shares > 0 {
			return
		}
	case root >= r.reserved: // a cell of the snapshot gets no other use, since nothing counts who reads it
		r.free = append(r.free, root)
	}
	r.weak.remove(root.cell())
	h.SetRoot(root, Null)
}

func (r *roots) sharesOf(root Root) *uint32 {
	if i := (root - r.reserved) / 4; int(i) < len(r.shares) {
		return &r.shares[i]
	}
	return nil
}

// ReserveRoots sets aside the cells up to end for ShareRoot.
func (h *Heap) ReserveRoots(end Root) {
	r := &h.roots
	r.reserved, r.next = r.next, max(r.next, end)
	r.shares = make([]uint32, (r.next-r.reserved)/4)
}

// ShareRoot is for the machine code of an earlier run, which expects o in root. It reports whether o is there now,
// and whether the caller has got a share that it must free: it has none in a root of the snapshot, which stays.
func (h *Heap) ShareRoot(root Root, o Ref) (holds, shared bool) {
	h.roots.mu.Lock()
	defer h.roots.mu.Unlock()
	shares := h.roots.sharesOf(root)
	if shares != nil && *shares == 0 {
		h.SetRoot(root, o)
	}
	if holds = h.Root(root) == o; holds && shares != nil {
		*shares++
	}
	return holds, holds && shares != nil
}

// Root returns the object that root holds, or null for the zero Root.
func (h *Heap) Root(root Root) Ref {
	if root == 0 {
		return Null
	}
	return *mmap.At[Ref](h.Addr(meta.Offset(root)))
}

// SetRoot makes root hold o.
func (h *Heap) SetRoot(root Root, o Ref) { h.StoreRef(h.Addr(meta.Offset(root)), o) }

// Roots returns the root cells so far, to a collector. They are covered by cards, as fields are.
func (h *Heap) Roots() []Ref {
	h.roots.mu.Lock()
	defer h.roots.mu.Unlock()
	return mmap.Slice[Ref](h.Addr(meta.RootsStart), int(h.roots.next-meta.RootsStart)/4)
}

// AdoptRoots is for a new heap whose first n root cells come from a file.
func (h *Heap) AdoptRoots(n int) { h.roots.next = Root(meta.RootsStart + 4*n) }
