// The memory behind threads. A thread costs the pages that it touches and their page tables,
// so everything starts from one point, and a shallow thread lives in a single page:
//
//	| deep locks →    | ← return words | Context | first locks | slots →    |
//
// There are no guard pages and nothing is unmapped while the VM runs, so the kernel's limit on mappings does not limit threads.

package thread

import (
	"github.com/lungo-vm/lungo/mmap"
)

const (
	// These share a page with the Context, and leave the rest of it to slots.
	firstReturnBytes = 768
	firstLockBytes   = 256

	// mappingAlignment keeps the sizes of mappings few.
	mappingAlignment = 1 << 20
)

// stacks locates the parts of a thread's mapping.
type stacks struct {
	mapping     mmap.Range
	deepLocks   mmap.Range
	lockStart   mmap.Addr // the record below it stays zero, and matches no object
	returnStart mmap.Addr
	slotLimit   mmap.Addr
}

// newStacks makes room for frames of slotBytes in all.
func (p *stackPool) newStacks(slotBytes uintptr) (stacks, *Context, error) {
	slotBytes = mmap.AlignUp(slotBytes, SlotSize)
	slots := slotBytes + overflowReserve + 2*UncheckedFrame
	locks := slots // no frame holds more locks than it has slots, if it keeps them in locals
	returns := slots / SlotSize * (returnBytesPerSlot + spillBytesPerSlot)
	below := mmap.AlignUp(locks+returns, mappingAlignment) + firstReturnBytes
	mapping, err := p.take(mmap.AlignUp(below+contextSize+firstLockBytes+slots, mappingAlignment))
	if err != nil {
		return stacks{}, nil, err
	}
	middle := mapping.Sub(below, contextSize+firstLockBytes)
	clear(middle.Bytes())
	s := stacks{
		mapping: mapping, deepLocks: mapping.Sub(0, locks), returnStart: middle.Start,
		lockStart: middle.Start + contextSize + LockRecordSize, slotLimit: middle.End() + mmap.Addr(slotBytes),
	}
	c := mmap.At[Context](middle.Start)
	c.LockTop, c.LockEnd = s.lockStart, middle.End()
	c.FP, c.SP = middle.End(), s.returnStart
	c.ReturnLimit = c.SP - mmap.Addr(slotBytes/SlotSize*spillBytesPerSlot)
	c.Limit.Store(uintptr(s.slotLimit))
	return s, c, nil
}

// growLocks moves the lock stack to where it has room. It reports false if it is there already.
func (t *Thread) growLocks() bool {
	if t.LockEnd == t.deepLocks.End() {
		return false
	}
	records := t.locks()
	*mmap.At[lockRecord](t.deepLocks.Start) = lockRecord{}
	t.lockStart = t.deepLocks.Start + LockRecordSize
	t.LockTop, t.LockEnd = t.lockStart+mmap.Addr(len(records)*LockRecordSize), t.deepLocks.End()
	copy(t.locks(), records)
	return true
}
