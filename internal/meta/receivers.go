// The profile of a call that has met several classes.

package meta

import (
	"unsafe"

	"github.com/lungo-vm/lungo/internal/journal"
	"github.com/lungo-vm/lungo/mmap"
)

// A Receiver is a class, and how often a call has met it.
type Receiver struct {
	Class ClassWord
	Count uint32
}

// Receivers counts by a hash of the class, which takes no branch and never fills up.
// Classes that collide share a count, under the name of the latest, which is likely to be the commonest.
type Receivers [1 << receiverBits]Receiver

// The layout of Receivers, for native code. An index is a ClassWord times HashMultiplier, shifted right.
const (
	receiverBits  = 4
	ReceiverShift = 32 - receiverBits
	ReceiverCount = int32(unsafe.Offsetof(Receiver{}.Count))
)

// CountOf returns the count that includes class.
func (r *Receivers) CountOf(class ClassWord) uint32 { return r.of(class).Count }

// Add counts more calls with a class.
func (r *Receivers) Add(more Receiver) {
	*r.of(more.Class) = Receiver{more.Class, r.CountOf(more.Class) + more.Count}
}

func (r *Receivers) of(class ClassWord) *Receiver {
	return &r[uint32(class)*HashMultiplier>>ReceiverShift]
}

// Receivers returns the profile of a call, which is all zero if it has none.
func (b Base) Receivers(c *InlineCache) *Receivers { return mmap.At[Receivers](b.Addr(c.Receivers)) }

// CountReceivers gives the call at pc a profile, if it has none and there is room. Only one thread may do so at a time.
func (s *Space) CountReceivers(c *InlineCache, pc Offset) bool {
	if c.Receivers == 0 {
		c.Receivers, _ = s.AllocateFor(journal.KeyOf(journal.Receivers, pc, 0), int(unsafe.Sizeof(Receivers{})))
	}
	return c.Receivers != 0
}
