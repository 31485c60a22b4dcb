// The write barrier. A store of a reference dirties the card that holds the stored-to
// address, so that a young collection finds old-to-young pointers without a search.

package heap

import (
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/order"
	"github.com/lungo-vm/lungo/mmap"
)

// The card table has one byte for every CardSize bytes from the base, roots included.
const (
	CardShift = 9
	CardSize  = 1 << CardShift

	CleanCard = 0
	DirtyCard = 1
)

// Cards returns the cards that cover size bytes at a.
func (h *Heap) Cards(a mmap.Addr, size uintptr) []byte {
	if size == 0 {
		return nil
	}
	first, last := h.card(a), h.card(a+mmap.Addr(size)-1)
	return mmap.Slice[byte](first, int(last-first)+1)
}

func (h *Heap) card(a mmap.Addr) mmap.Addr {
	return h.Addr(meta.CardsStart) + (a-mmap.Addr(h.Base))>>CardShift
}

// MarkCard follows a store of a reference at a.
func (h *Heap) MarkCard(a mmap.Addr) { *mmap.At[byte](h.card(a)) = DirtyCard }

// MarkCards follows a bulk store of references to size bytes at a.
func (h *Heap) MarkCards(a mmap.Addr, size uintptr) {
	cards := h.Cards(a, size)
	for i := range cards {
		cards[i] = DirtyCard
	}
}

// StoreRef stores a reference at a, in an object or a root. Whoever reads it there also sees what was stored in its object.
func (h *Heap) StoreRef(a mmap.Addr, value Ref) {
	order.Stores()
	*mmap.At[Ref](a) = value
	h.MarkCard(a)
}
