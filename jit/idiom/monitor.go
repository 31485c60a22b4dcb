// Locking without contention. Each sequence overwrites the temporaries and top.

package idiom

import (
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/masm"
)

// The two halves of the innermost lock record, from the top of the lock stack.
const (
	lockedObject  = -thread.LockRecordSize
	lockReentered = lockedObject + 4
)

// Lock enters the monitor of the object in o, or jumps to failed having changed nothing.
func Lock(a masm.Assembler, o, top masm.Reg, failed masm.Label) {
	push := a.NewLabel()
	a.Load(Bits64, top, Context(thread.ContextLockTop))
	a.Branch(regcode.Eq, masm.Long, masm.R(top), masm.M(Context(thread.ContextLockEnd)), failed)
	a.Binary(regcode.Add, masm.Long, masm.T0, o, masm.K(thread.Reentered))
	a.Branch(regcode.Eq, masm.Int, masm.R(o), masm.M(masm.At(top, lockedObject)), push)
	flipLock(a, o, heap.MarkLocked, failed)
	a.Move(masm.Int, masm.T0, masm.R(o))
	a.Bind(push)
	a.Store(Bits64, masm.At(top, 0), masm.R(masm.T0))
	moveLockTop(a, top, 1)
}

// returnIfHeld enters the monitor of the object in T0 again and returns, if any of the thread's lock records has it.
// Otherwise it goes on, having overwritten T1 and T2.
func returnIfHeld(a masm.Assembler) {
	const o, top, record = masm.T0, masm.T1, masm.T2
	next, missing := a.NewLabel(), a.NewLabel()
	a.Load(Bits64, top, Context(thread.ContextLockTop))
	a.Branch(regcode.Eq, masm.Long, masm.R(top), masm.M(Context(thread.ContextLockEnd)), missing)
	a.Move(masm.Long, record, masm.R(top))
	a.Bind(next)
	a.Binary(regcode.Add, masm.Long, record, record, masm.K(-thread.LockRecordSize))
	a.Branch(regcode.Eq, masm.Int, masm.M(masm.At(record, 0)), masm.K(0), missing) // the record below the first
	a.Branch(regcode.Ne, masm.Int, masm.R(o), masm.M(masm.At(record, 0)), next)
	a.Binary(regcode.Add, masm.Long, o, o, masm.K(thread.Reentered))
	a.Store(Bits64, masm.At(top, 0), masm.R(o))
	moveLockTop(a, top, 1)
	a.Return()
	a.Bind(missing)
}

// Unlock exits the monitor of the object in o, or jumps to failed having changed nothing.
func Unlock(a masm.Assembler, o, top masm.Reg, failed masm.Label) {
	pop := a.NewLabel()
	a.Load(Bits64, top, Context(thread.ContextLockTop))
	a.Branch(regcode.Ne, masm.Int, masm.R(o), masm.M(masm.At(top, lockedObject)), failed)
	a.Branch(regcode.Ne, masm.Int, masm.M(masm.At(top, lockReentered)), masm.K(0), pop)
	flipLock(a, o, heap.MarkContended, failed)
	a.Bind(pop)
	moveLockTop(a, top, -1)
}

// flipLock swaps the mark of o for one with MarkLocked flipped, provided that the bits in clear are.
func flipLock(a masm.Assembler, o masm.Reg, clear int32, failed masm.Label) {
	mark := Within(o, heap.MarkOffset)
	a.Load(Bits32, masm.T1, mark)
	a.Branch(masm.AnyBits, masm.Int, masm.R(masm.T1), masm.K(clear), failed)
	a.Binary(regcode.Xor, masm.Int, masm.T2, masm.T1, masm.K(heap.MarkLocked))
	a.CompareAndSwap(masm.Int, mark, masm.T1, masm.T2)
	a.Branch(regcode.Ne, masm.Int, masm.R(masm.T0), masm.R(masm.T1), failed)
}

func moveLockTop(a masm.Assembler, top masm.Reg, records int) {
	a.Binary(regcode.Add, masm.Long, top, top, masm.K(records*thread.LockRecordSize))
	a.Store(Bits64, Context(thread.ContextLockTop), masm.R(top))
}
