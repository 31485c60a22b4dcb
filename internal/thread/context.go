// The part of a thread that native code reads and writes, and the stacks that lie behind it.

package thread

import (
	"sync/atomic"
	"unsafe"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/mmap"
)

// SlotSize is the size of a local variable or operand in a frame.
const SlotSize = 8

// Context is the state of a thread that all tiers share. It lives outside Go's heap, in
// the mapping that also holds the thread's lock stack, slots and return words.
type Context struct {
	// Limit is the address that no frame may pass. It drops to zero to make the thread
	// poll, so one comparison finds stack overflow, a safepoint and Go's own preemption.
	Limit atomic.Uintptr
	FP    mmap.Addr // the innermost frame's slots; frames grow upwards
	SP    mmap.Addr // the innermost return word; they grow downwards

	// The allocation buffer, in words from the base. Its memory is already zero.
	BufferTop, BufferEnd uint64

	// The lock stack lists the monitors that the thread holds, innermost last.
	LockTop, LockEnd mmap.Addr

	Self    heap.Ref // the java.lang.Thread
	Scratch uint32   // the target of an atomic instruction that serves as a fence
	Base    meta.Base

	// ReturnLimit is how far SP may fall. Only optimized code with a large frame needs to look.
	ReturnLimit mmap.Addr

	// Caught is an exception on its way into optimized code, or out of it. No safepoint sees one there.
	Caught heap.Ref

	Serial    uint32 // tells the thread from the others of its group
	hashState uint32 // of the generator of identity hashes

	// KernelThread is the ID of the kernel's thread between EnterKernel and LeaveKernel, and otherwise zero.
	KernelThread atomic.Int32

	// The rest belongs to the trampolines.
	Request, Operand      uint32    // what native code wants of Go
	Resume                mmap.Addr // where native code goes on, or zero to return to Go
	Target                mmap.Addr // what the stub at Resume calls, if it is the one that calls
	FaultPC, FaultAddress mmap.Addr
	// Faulted says that machine code has skipped an access to a mapped file, and that the error is still to be thrown.
	Faulted    bool
	GoSP, GoFP uintptr        // on x86-64
	GoLink     uintptr        // on ARM64
	Registers  [64]heap.Value // of optimized code that has called Go, by their portable numbers
}

// Offsets into a Context, for native code.
const (
	ContextLimit       = int32(unsafe.Offsetof(Context{}.Limit))
	ContextFP          = int32(unsafe.Offsetof(Context{}.FP))
	ContextSP          = int32(unsafe.Offsetof(Context{}.SP))
	ContextBufferTop   = int32(unsafe.Offsetof(Context{}.BufferTop))
	ContextBufferEnd   = int32(unsafe.Offsetof(Context{}.BufferEnd))
	ContextLockTop     = int32(unsafe.Offsetof(Context{}.LockTop))
	ContextLockEnd     = int32(unsafe.Offsetof(Context{}.LockEnd))
	ContextSelf        = int32(unsafe.Offsetof(Context{}.Self))
	ContextScratch     = int32(unsafe.Offsetof(Context{}.Scratch))
	ContextReturnLimit = int32(unsafe.Offsetof(Context{}.ReturnLimit))
	ContextCaught      = int32(unsafe.Offsetof(Context{}.Caught))
	ContextSerial      = int32(unsafe.Offsetof(Context{}.Serial))
	ContextHashState   = int32(unsafe.Offsetof(Context{}.hashState))
	ContextRegisters   = int32(unsafe.Offsetof(Context{}.Registers))
	ContextRequest     = int32(unsafe.Offsetof(Context{}.Request))
	ContextOperand     = int32(unsafe.Offsetof(Context{}.Operand))
	ContextTarget      = int32(unsafe.Offsetof(Context{}.Target))
)

const (
	// UncheckedFrame is the size up to which a frame may lie past Limit, so that most methods compare only FP.
	UncheckedFrame = 4 << 10
	// overflowReserve is the room in which a StackOverflowError is built.
	overflowReserve = 64 << 10
	// returnBytesPerSlot bounds the return words of a frame, which is at least one slot long,
	// so that Limit guards the return stack too.
	returnBytesPerSlot = 64
	// spillBytesPerSlot is the room that larger frames share, above ReturnLimit.
	spillBytesPerSlot = 32
	contextSize       = 768
)

// UncheckedSpills returns how many spill slots Limit guards for a frame of so many slots.
func UncheckedSpills(slots int) int { return slots*returnBytesPerSlot/8 - 2 }

// StackBottom returns the value of SP when the thread has no frames.
func (t *Thread) StackBottom() mmap.Addr { return t.returnStart }

// Fits reports whether a frame may end at end.
func (t *Thread) Fits(end mmap.Addr) bool { return end < t.slotLimit && t.SP > t.ReturnLimit }

// maxEntries keeps Go's own stack, which takes some KiB for each, under the 1 GB at which the process dies.
const maxEntries = 100_000

// MayEnter reports whether Go may call Java once more.
func (t *Thread) MayEnter() bool { return t.Entries < maxEntries || t.inReserve }

// WithReserve runs f with extra stack, so that it can build a StackOverflowError.
// It reports false, and does not run f, if the reserve is already in use.
func (t *Thread) WithReserve(f func()) bool {
	if t.inReserve {
		return false
	}
	t.inReserve = true
	t.moveLimit(t.slotLimit + overflowReserve)
	f()
	t.moveLimit(t.slotLimit - overflowReserve)
	t.inReserve = false
	return true
}

// moveLimit leaves it to the next poll to publish the limit, so that no request to poll is lost.
func (t *Thread) moveLimit(limit mmap.Addr) {
	t.ReturnLimit += (t.slotLimit - limit) * (spillBytesPerSlot / SlotSize)
	t.slotLimit = limit
	t.Limit.Store(0)
}
