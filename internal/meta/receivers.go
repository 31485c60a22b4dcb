// The profile of a call that has met several classes.

package meta

import (
	"unsafe"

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
func (r *Receivers) CountOf(class ClassWord) uint32 {
	return r[uint32(class)*HashMultiplier>>ReceiverShift].Count
}

// Receivers returns the profile of a call, which is all zero if it has none.
func (b Base) Receivers(c *InlineCache) *Receivers { return mmap.At[Receivers](b.Addr(c.Receivers)) }

// CountReceivers gives a call a profile, if it has none and there is room. Only one thread may do so at a time.
func (s *Space) CountReceivers(c *InlineCache) bool {
	if c.Receivers == 0 {
		c.Receivers, _ = s.Allocate(int(unsafe.Sizeof(Receivers{})))
	}
	return c.Receivers != 0
}
