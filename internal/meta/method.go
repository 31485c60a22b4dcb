// The method record and the inline cache: what a call reads.

package meta

import (
	"sync/atomic"
	"unsafe"

	"github.com/lungo-vm/lungo/mmap"
)

// A MethodWord is the offset of a method record.
type MethodWord Offset

// Method is the record of a method.
type Method struct {
	// Budget counts down the calls that the interpreter may make before it must ask
	// the profiler. It is not positive while the method is untranslated or compiled, so
	// one test covers all three cases. Threads may lose each other's updates.
	Budget     int32
	Code       Offset // register code
	FrameBytes uint32
	ID         uint32 // finds the method's Go side
	// entries has the machine code that native callers jump to, or InterpreterEntries while the method has none.
	entries Entries
}

// An Entry is a way into a method.
type Entry int32

// The entries, by where the caller has put the arguments.
const (
	InSlots Entry = iota
	InRegisters
)

// Cell returns the offset in a method record of the code for e.
func (e Entry) Cell() int32 { return int32(unsafe.Offsetof(Method{}.entries)) + 4*int32(e) }

// Entries has the code for each Entry.
type Entries [2]Offset

// InterpreterEntries are the first stubs in the code area, which take a native caller to the interpreter.
var InterpreterEntries = Entries{CodeStart, CodeStart + Granule}

// MethodSize is the distance between consecutive method records.
const MethodSize = int(unsafe.Sizeof(Method{}))

// Method returns the record that w names.
func (b Base) Method(w MethodWord) *Method { return mmap.At[Method](b.Addr(Offset(w))) }

// Entry returns the code for arguments in slots, to a thread that may be about to run it.
func (m *Method) Entry() Offset { return Offset(atomic.LoadUint32((*uint32)(&m.entries[InSlots]))) }

// InitEntries is SetEntries for a record that no other thread knows yet.
func (m *Method) InitEntries() { m.entries = InterpreterEntries }

// SetEntries redirects all native callers of m.
func (m *Method) SetEntries(entries Entries) {
	for i, entry := range entries {
		atomic.StoreUint32((*uint32)(&m.entries[i]), uint32(entry))
	}
}

// CacheSize is the number of receiver classes that a call site remembers before it is megamorphic.
const CacheSize = 4

// An InlineCache remembers which method a virtual or interface call chose for each receiver class.
type InlineCache struct {
	Entries   [CacheSize]atomic.Uint64 // Pairs of class and method, filled in order
	Resolved  MethodWord               // the method that the call names
	Named     ClassWord                // the class or interface in which it names it
	Receivers Offset                   // zero until template code counts them
}

// InlineCache returns the cache at o.
func (b Base) InlineCache(o Offset) *InlineCache { return mmap.At[InlineCache](b.Addr(o)) }

// NewInlineCache allocates an empty cache for a call of resolved.
func (s *Space) NewInlineCache(named ClassWord, resolved MethodWord) (Offset, error) {
	at, err := s.Allocate(int(unsafe.Sizeof(InlineCache{})))
	if err == nil {
		c := s.InlineCache(at)
		c.Named, c.Resolved = named, resolved
	}
	return at, err
}

// Add remembers target for receiver. It returns the number of classes now known, or 0 if there was no room.
func (c *InlineCache) Add(receiver ClassWord, target MethodWord) int {
	entry := uint64(NewPair(Offset(receiver), Offset(target)))
	for i := range c.Entries {
		if c.Entries[i].CompareAndSwap(0, entry) || c.Entries[i].Load() == entry {
			return i + 1
		}
	}
	return 0
}

// Known returns the pairs of receiver class and method seen so far.
func (c *InlineCache) Known(into *[CacheSize]Pair) []Pair {
	for i := range c.Entries {
		if into[i] = Pair(c.Entries[i].Load()); into[i] == 0 {
			return into[:i]
		}
	}
	return into[:]
}
