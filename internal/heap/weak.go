// Weak roots: cells that follow their objects, but that a full collection clears if nothing else keeps the object.

package heap

import "github.com/lungo-vm/lungo/internal/meta"

// A cellSet has a bit for each root cell, as far as any has been added.
type cellSet []uint64

func (root Root) cell() int { return int(root-meta.RootsStart) / 4 }

func (s cellSet) has(cell int) bool { return cell/64 < len(s) && s[cell/64]>>(cell%64)&1 != 0 }

func (s *cellSet) add(cell int) {
	for cell/64 >= len(*s) {
		*s = append(*s, 0)
	}
	(*s)[cell/64] |= 1 << (cell % 64)
}

func (s cellSet) remove(cell int) {
	if s.has(cell) {
		s[cell/64] &^= 1 << (cell % 64)
	}
}

// Weaken makes root weak. To a young collection it is still strong.
func (h *Heap) Weaken(root Root) {
	h.roots.mu.Lock()
	defer h.roots.mu.Unlock()
	h.roots.weak.add(root.cell())
}

// Strengthen is the inverse of Weaken.
func (h *Heap) Strengthen(root Root) {
	h.roots.mu.Lock()
	defer h.roots.mu.Unlock()
	h.roots.weak.remove(root.cell())
}

// IsWeak reports whether root is weak, to a thread that has stopped the world.
func (h *Heap) IsWeak(root Root) bool { return h.roots.weak.has(root.cell()) }

// StrongRoots yields what the roots that are not weak hold, null or not. The world must be stopped.
func (h *Heap) StrongRoots(yield func(Ref) bool) {
	for cell, o := range h.Roots() {
		if !h.roots.weak.has(cell) && !yield(o) {
			return
		}
	}
}

// ClearWeakRoots is for a collector that has marked all that is alive, and has moved nothing yet.
func (h *Heap) ClearWeakRoots(isAlive func(Ref) bool) {
	cells := h.Roots()
	for cell, o := range cells {
		if h.roots.weak.has(cell) && !isAlive(o) {
			cells[cell] = Null
		}
	}
}
