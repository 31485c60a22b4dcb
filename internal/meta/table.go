// Each class's hash table of answers: its itable and its secondary supertypes in one.
//
// A key is an interface method, whose value is the method selected for this class, or a
// type, whose value says whether this class is a subtype. Entries are added when first
// asked for, so loading a class builds nothing, and a repeated "no" is as fast as a "yes".

package meta

import (
	"iter"
	"sync/atomic"

	"github.com/lungo-vm/lungo/mmap"
)

// A Pair is a key and its value, in one word so that they are published together.
type Pair uint64

// NewPair joins key and value.
func NewPair(key, value Offset) Pair { return Pair(key) | Pair(value)<<32 }

// Key returns the low half of p.
func (p Pair) Key() Offset { return Offset(p) }

// Value returns the high half of p.
func (p Pair) Value() Offset { return Offset(p >> 32) }

// The values of a key that is a type.
const (
	IsSubtype  Offset = 1
	NotSubtype Offset = 2
)

// A Table is the offset of an array of Pairs in its low half, and the mask of an index in its
// high half. It is at most half full, and probed linearly until a zero key.
type Table uint64

// The parameters of Hash, for native code.
const (
	HashMultiplier = 0x61c88647
	HashShift      = 16
)

// Hash returns the index at which the search for key starts, before masking.
func Hash(key Offset) uint32 { return uint32(key) * HashMultiplier >> HashShift }

func (b Base) entries(t Table) []atomic.Uint64 {
	return mmap.Slice[atomic.Uint64](b.Addr(Offset(t)), int(t>>32)+1)
}

// find returns the entry that holds key, or the empty one where it belongs.
func (b Base) find(t Table, key Offset) *atomic.Uint64 {
	entries, mask := b.entries(t), uint32(t>>32)
	for i := Hash(key); ; i++ {
		e := &entries[i&mask]
		if k := Pair(e.Load()).Key(); k == key || k == 0 {
			return e
		}
	}
}

// Lookup returns the value of key in the table of c, or zero.
func (b Base) Lookup(c *Class, key Offset) Offset {
	if p := Pair(b.find(Table(c.Table.Load()), key).Load()); p.Key() == key {
		return p.Value()
	}
	return 0
}

// Insert adds key to the table of c, which has count entries so far. Readers need no
// lock, but the caller must exclude other writers.
func (s *Space) Insert(c *Class, count int, key, value Offset) error {
	table := Table(c.Table.Load())
	if old := s.entries(table); 2*(count+1) > len(old) {
		size := max(8, 2*len(old))
		at, err := s.Allocate(8 * size)
		if err != nil {
			return err
		}
		table = Table(at) | Table(size-1)<<32
		for i := range old {
			if p := old[i].Load(); p != 0 {
				s.find(table, Pair(p).Key()).Store(p)
			}
		}
	}
	s.find(table, key).Store(uint64(NewPair(key, value)))
	c.Table.Store(uint64(table))
	c.noteVerdict(key, value)
	return nil
}

// Answers yields the keys in the table of c.
func (b Base) Answers(c *Class) iter.Seq[Offset] {
	return func(yield func(Offset) bool) {
		entries := b.entries(Table(c.Table.Load()))
		for i := range entries {
			if key := Pair(entries[i].Load()).Key(); key != 0 && !yield(key) {
				return
			}
		}
	}
}
