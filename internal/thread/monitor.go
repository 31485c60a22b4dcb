// Monitors. The lock is always one bit of the object's mark, and its owner is whichever
// thread has the object on its lock stack. Threads that must sleep queue in a side table
// and set a second bit, so a monitor is never inflated, and is fast again once they leave.

package thread

import (
	"runtime"
	"slices"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/throw"
	"github.com/lungo-vm/lungo/mmap"
)

// A lockRecord is one entry of the lock stack.
type lockRecord struct {
	object    heap.Ref
	reentered uint32 // 1 if an earlier record already holds the lock
}

// The layout of a lock record as one word, for the inline fast paths.
const (
	LockRecordSize = 8
	Reentered      = 1 << 32
)

// A thread that finds a lock taken yields this often before it sleeps. Most locks are
// held briefly, and sleeping costs the owner a slow unlock.
const lockYields = 8

func (t *Thread) locks() []lockRecord {
	return mmap.Slice[lockRecord](t.lockStart, int(t.LockTop-t.lockStart)/LockRecordSize)
}

// LockDepth returns the number of records on the lock stack, which end at LockTop.
func (t *Thread) LockDepth() int { return len(t.locks()) }

// innermost returns the index of the last record of o, or -1.
func (t *Thread) innermost(o heap.Ref) int {
	for i, record := range slices.Backward(t.locks()) {
		if record.object == o {
			return i
		}
	}
	return -1
}

// Holds reports whether t owns the monitor of o.
func (t *Thread) Holds(o heap.Ref) bool { return t.innermost(o) >= 0 }

// Monitors returns the objects whose monitors t owns, innermost first. Unless t is the caller, the world must be stopped.
func (t *Thread) Monitors() (objects []heap.Ref) {
	for _, record := range slices.Backward(t.locks()) {
		if record.reentered == 0 && record.object != t.awaited {
			objects = append(objects, record.object)
		}
	}
	return objects
}

// Awaited returns the object whose monitor t waits on or waits to enter, or null. The world must be stopped.
func (t *Thread) Awaited() heap.Ref { return t.awaited }

// Lock enters the monitor of o. It may block.
func (t *Thread) Lock(o heap.Ref) error {
	if t.LockTop == t.LockEnd && !t.growLocks() {
		return throw.New(throw.StackOverflowError, "")
	}
	record := lockRecord{o, 1}
	if t.Heap.Mark(o).Load()&heap.MarkLocked == 0 || !t.Holds(o) {
		t.awaited = o
		if record = (lockRecord{t.acquire(false, t.Caller != nil), 0}); record.object == heap.Null {
			return throw.Cancelled()
		}
	}
	*mmap.At[lockRecord](t.LockTop) = record
	t.LockTop += LockRecordSize
	return nil
}

// acquire takes the lock of t.awaited and returns the object. A thread that was woken
// while others stayed asleep inherits the duty of marking the lock contended.
// If mayGiveUp, it returns null when the call that t is making for Go is cancelled.
func (t *Thread) acquire(othersSleep, mayGiveUp bool) heap.Ref {
	for yields := 0; ; {
		o := t.awaited
		mark := t.Heap.Mark(o)
		switch old := mark.Load(); {
		case t.Group.HasEnded():
			t.leaveQueues()
			t.awaited = heap.Null
			return o
		case old&heap.MarkLocked == 0:
			locked := old | heap.MarkLocked
			if othersSleep {
				locked |= heap.MarkContended
			}
			if !mark.CompareAndSwap(old, locked) {
				continue
			}
			if !t.IsSuspended() || t.IsDropping() {
				t.awaited = heap.Null
				return o
			}
			t.release(o) // which passes the turn on
			t.AwaitResume()
		case yields < lockYields:
			yields++
			t.Blocking(runtime.Gosched)
		case t.joinEntrants(o):
			t.Counts.Blocked++
			previous := t.SetStatus(BlockedOnMonitor)
			woken := true
			if mayGiveUp {
				othersSleep, woken = t.awaitTurn()
			} else {
				t.Blocking(func() { othersSleep = <-t.handoff })
			}
			if t.SetStatus(previous); !woken {
				t.awaited = heap.Null
				return heap.Null
			}
			yields = 0
		}
	}
}

// Unlock exits the monitor of o.
func (t *Thread) Unlock(o heap.Ref) error {
	i := t.innermost(o)
	if i < 0 {
		return errNotOwner()
	}
	t.dropLock(i)
	return nil
}

// UnlockInnermost takes back the last Lock, wherever its object has moved since.
func (t *Thread) UnlockInnermost() { t.dropLock(t.LockDepth() - 1) }

func (t *Thread) dropLock(i int) {
	locks := t.locks()
	record := locks[i]
	copy(locks[i:], locks[i+1:])
	t.LockTop -= LockRecordSize
	if record.reentered == 0 {
		t.release(record.object)
	}
}

func (t *Thread) release(o heap.Ref) {
	if t.Heap.Mark(o).And(^uint32(heap.MarkLocked|heap.MarkContended))&heap.MarkContended != 0 {
		t.wakeEntrant(o)
	}
}

func (t *Thread) unlockAll() {
	for _, record := range t.locks() {
		if record.reentered == 0 {
			t.release(record.object)
		}
	}
	t.LockTop = t.lockStart
}

func errNotOwner() error {
	return throw.New(throw.IllegalMonitorStateException, "current thread is not owner")
}
