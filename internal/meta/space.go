// Package meta lays out a VM's address range, and the records in it that the
// interpreter, native code and the collector all read.
//
// Records refer to each other by offset from the range's base, never by address,
// so native code needs only one base register to reach any of them.
package meta

import (
	"errors"
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/journal"
	"github.com/lungo-vm/lungo/internal/throw"
	"github.com/lungo-vm/lungo/mmap"
)

// The areas of the address range. All but the heap lie below 2 GiB, within reach
// of a 32-bit displacement. The first pages read as zero, so null looks like an empty array of no
// class, and a check of an index or a class needs no separate check for null.
const (
	RecordsStart = 64 << 10  // metaspace: classes, methods, register code, inline caches
	CodeStart    = 512 << 20 // machine code
	OwnersStart  = 768 << 20 // for each granule of the two areas above, the code that covers it
	CardsStart   = 832 << 20 // one byte per card of the whole range
	RootsStart   = 896 << 20 // references held by the VM itself
	HeapStart    = 1 << 30

	CodeSize = OwnersStart - CodeStart
	// MaxHeap is as far as a 32-bit reference reaches, less room for sizes not to wrap.
	MaxHeap = 30 << 30
	// Overread is how much can be read past the heap, and so past any array: a load of a vector need not stop at its end.
	Overread = 64 << 10
)

// Granule is the alignment of register code and machine code. No two pieces share
// a granule, so a table lookup maps any program counter to its code.
const Granule = 64

// An Offset locates a record, an instruction or machine code from the base.
type Offset uint32

// Base is the address at which a VM's range starts.
type Base mmap.Addr

// Addr returns the absolute address of o.
func (b Base) Addr(o Offset) mmap.Addr { return mmap.Addr(b) + mmap.Addr(o) }

// OffsetOf is the inverse of Addr.
func (b Base) OffsetOf(a mmap.Addr) Offset { return Offset(a - mmap.Addr(b)) }

// A Space is the address range of one VM.
type Space struct {
	Base
	mmap.Range
	// Journal, unless it is nil, gives things the places that they had in an earlier run.
	Journal    *journal.Journal
	next       atomic.Uint64
	emptyTable Offset
	loan
	ledger ledger
	hole   mmap.Range // it has been given back
}

// NewSpace reserves a range with room for a heap of maxHeap bytes.
func NewSpace(maxHeap uintptr) (*Space, error) {
	r, err := mmap.Reserve(HeapStart + maxHeap + Overread)
	if err != nil {
		return nil, err
	}
	records, tables := r.Sub(RecordsStart, CodeStart-RecordsStart), r.Sub(OwnersStart, HeapStart-OwnersStart)
	null, heap := r.Sub(0, RecordsStart), r.Sub(HeapStart, r.Size-HeapStart)
	if err := errors.Join(null.CommitReadOnly(), records.Commit(), tables.Commit(), heap.CommitReadOnly()); err != nil {
		return nil, errors.Join(err, r.Release())
	}
	s := &Space{Base: Base(r.Start), Range: r, emptyTable: RecordsStart}
	s.next.Store(RecordsStart + Granule)
	return s, nil
}

// ShortenCode gives back all of the code area but its first size bytes.
func (s *Space) ShortenCode(size uintptr) error {
	if size == CodeSize {
		return nil
	}
	s.hole = s.Sub(CodeStart+size, CodeSize-size)
	return s.hole.Release()
}

// Release gives back the whole range.
func (s *Space) Release() error {
	if s.hole.Size == 0 {
		return s.Range.Release()
	}
	return errors.Join(s.Sub(0, CodeStart+CodeSize-s.hole.Size).Release(), s.Sub(OwnersStart, s.Size-OwnersStart).Release())
}

// Allocate returns size zeroed bytes of metaspace, aligned to 8.
func (s *Space) Allocate(size int) (Offset, error) { return s.allocate(size, 8) }

// Used returns how many bytes of metaspace have been allocated.
func (s *Space) Used() int64 { return int64(s.next.Load() - RecordsStart) }

// SetUsed is for a new space whose first bytes of metaspace come from a file.
func (s *Space) SetUsed(bytes int64) { s.next.Store(uint64(RecordsStart + bytes)) }

// AllocateCode is like Allocate, for granules that Owner maps to owner.
func (s *Space) AllocateCode(size int, owner uint32) (Offset, error) {
	start, err := s.allocate(size, Granule)
	if err == nil {
		s.SetOwner(start, size, owner)
	}
	return start, err
}

func (s *Space) allocate(size int, alignment uint64) (Offset, error) {
	var b block
	var fits bool
	if s.lender != nil {
		b, fits = s.borrow(size, alignment)
	} else if b, fits = s.extend(size, alignment); !fits {
		b, fits = s.ledger.take(size, alignment)
	}
	if !fits {
		return 0, throw.New(throw.OutOfMemoryError, "Metaspace")
	}
	return mmap.AlignUp(b.start, Offset(alignment)), nil
}

// extend takes a block that has never been used.
func (s *Space) extend(size int, alignment uint64) (block, bool) {
	for {
		next := s.next.Load()
		end := mmap.AlignUp(next, alignment) + uint64(size)
		if end > CodeStart {
			return block{}, false
		}
		if s.next.CompareAndSwap(next, end) {
			return block{Offset(next), Offset(end)}, true
		}
	}
}

// SetOwner records the number by which the code at start is known.
func (b Base) SetOwner(start Offset, size int, owner uint32) {
	for at := start; at < start+Offset(size); at += Granule {
		*b.owner(at) = owner
	}
}

// Owner returns the number given to SetOwner for the code that covers pc.
func (b Base) Owner(pc Offset) uint32 { return *b.owner(pc) }

func (b Base) owner(pc Offset) *uint32 { return mmap.At[uint32](b.Addr(OwnersStart + pc/Granule*4)) }
