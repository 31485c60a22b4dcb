// Metaspace for classes that can be unloaded. They allocate from a Space of their own, which borrows
// each block from the VM's and remembers it, so that all can be given back at once.

package meta

import (
	"cmp"
	"os"
	"slices"
	"sync"

	"github.com/lungo-vm/lungo/mmap"
)

// A block is a piece of metaspace, with the padding that aligns it.
type block struct{ start, end Offset }

func (b block) size() int64 { return int64(b.end - b.start) }

// join appends b to blocks, as part of the last if it follows on from that.
func join(blocks []block, b block) []block {
	if last := len(blocks) - 1; last >= 0 && blocks[last].end == b.start {
		blocks[last].end = b.end
		return blocks
	}
	return append(blocks, b)
}

// A loan is what a Space has borrowed. The Space of the VM has none.
type loan struct {
	lender *Space
	blocks []block // guarded by lender.ledger.mu
}

// A ledger is what the Space of the VM knows of all loans.
type ledger struct {
	mu sync.Mutex
	// What lies below floor has a meaning beyond this run, and is never handed out again. It is zero until the first loan.
	floor        Offset
	holes        []block // to be handed out again, in order of address
	idle         []block // free, but not to be handed out before the next Reuse
	lent, vacant int64
}

const (
	// A hole of less than minHole is not worth looking at for each allocation.
	minHole = 128
	// One of largeHole gives its pages back to the kernel.
	largeHole = 256 << 10
)

// Lend returns a Space whose allocations last until it is given to Free.
func (s *Space) Lend() *Space {
	s.ledger.mu.Lock()
	defer s.ledger.mu.Unlock()
	s.ledger.floor = cmp.Or(s.ledger.floor, Offset(s.next.Load()))
	return &Space{Base: s.Base, Range: s.Range, Journal: s.Journal, emptyTable: s.emptyTable, loan: loan{lender: s}}
}

// borrow is allocate for a Space that Lend has made.
func (s *Space) borrow(size int, alignment uint64) (b block, fits bool) {
	size = mmap.AlignUp(size, 8)
	if b, fits = s.lender.ledger.take(size, alignment); !fits {
		b, fits = s.lender.extend(size, alignment)
	}
	if fits {
		s.Adopt(b.start, int(b.size()))
	}
	return b, fits
}

// Adopt makes size bytes at start part of what Free gives back. The Space of the VM keeps no such account.
func (s *Space) Adopt(start Offset, size int) {
	if s.lender != nil && size > 0 {
		l := &s.lender.ledger
		l.mu.Lock()
		defer l.mu.Unlock()
		s.blocks, l.lent = join(s.blocks, block{start, start + Offset(size)}), l.lent+int64(size)
	}
}

// take cuts a block from the lowest hole that has room for it.
func (l *ledger) take(size int, alignment uint64) (block, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for len(l.holes) > 0 && l.holes[0].size() < minHole {
		l.idle, l.holes = append(l.idle, l.holes[0]), l.holes[1:]
	}
	for i, hole := range l.holes {
		if end := mmap.AlignUp(uint64(hole.start), alignment) + uint64(size); end <= uint64(hole.end) {
			taken := block{hole.start, Offset(end)}
			l.holes[i].start, l.vacant = taken.end, l.vacant-taken.size()
			return taken, true
		}
	}
	return block{}, false
}

// Free zeroes all that borrower has allocated. None of it is handed out again before the next call of Reuse.
func (s *Space) Free(borrower *Space) {
	l := &s.ledger
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, b := range borrower.blocks {
		clear(s.Sub(uintptr(b.start), uintptr(b.size())).Bytes())
		l.lent -= b.size()
		if b.start = max(b.start, l.floor); b.start < b.end {
			l.idle, l.vacant = append(l.idle, b), l.vacant+b.size()
		}
	}
	borrower.blocks = nil
}

// Reuse lets all that has been freed so far be allocated again.
func (s *Space) Reuse() {
	l := &s.ledger
	l.mu.Lock()
	defer l.mu.Unlock()
	all := slices.DeleteFunc(append(l.idle, l.holes...), func(b block) bool { return b.size() == 0 })
	slices.SortFunc(all, func(a, b block) int { return cmp.Compare(a.start, b.start) })
	l.holes, l.idle = nil, nil
	for _, b := range all {
		l.holes = join(l.holes, b)
	}
	page := Offset(os.Getpagesize())
	for _, hole := range l.holes {
		if start, end := mmap.AlignUp(hole.start, page), hole.end&^(page-1); hole.size() >= largeHole {
			_ = s.Sub(uintptr(start), uintptr(end-start)).Discard() // only to save memory: they are zero already
		}
	}
}

// Loans returns how many of the bytes that Used counts are on loan, and how many have been given back and are free.
func (s *Space) Loans() (lent, vacant int64) {
	s.ledger.mu.Lock()
	defer s.ledger.mu.Unlock()
	return s.ledger.lent, s.ledger.vacant
}
