// Package idiom has the sequences of machine code that both compilers emit: whatever knows
// the layout of an object, a class record or a thread. They work in the temporary registers.
package idiom

import (
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/masm"
)

// The plain accesses that the VM's own structures need.
const (
	Bits8  = regcode.Access('Z')
	Bits32 = regcode.Access(masm.Int)
	Bits64 = regcode.Access(masm.Long)
)

// InlinedSlots is how far inlined frames may reach past the outermost, and how large
// that may be, for a method to check the stack by comparing only FP with the limit.
const InlinedSlots = thread.UncheckedFrame / thread.SlotSize / 2

// MaxFoldedIndex keeps the offset of a constant index within a displacement, with room to add to it.
const MaxFoldedIndex = 1 << 27

// CheckStack jumps if a frame of so many slots does not fit, or the thread is wanted at a safepoint. It may overwrite T0.
func CheckStack(a masm.Assembler, frameSlots int, failed masm.Label) {
	end := masm.FP
	if frameSlots > InlinedSlots {
		end = masm.T0
		a.LoadAddress(end, Slot(frameSlots))
	}
	a.Branch(masm.AboveOrEqual, masm.Long, masm.R(end), masm.M(Context(thread.ContextLimit)), failed)
}

// Poll jumps if the thread is wanted at a safepoint.
func Poll(a masm.Assembler, wanted masm.Label) { CheckStack(a, 0, wanted) }

// Context returns the address of a field of the thread's Context.
func Context(offset int32) masm.Mem { return masm.At(masm.Context, offset) }

// Record returns an address in metaspace: disp bytes into the record whose offset is in r.
func Record(r masm.Reg, disp int32) masm.Mem { return masm.Mem{Base: masm.Base, Index: r, Disp: disp} }

// Within returns the address offset bytes into the object that r refers to.
func Within(r masm.Reg, offset int32) masm.Mem {
	return masm.Mem{Base: masm.Base, Index: r, Shift: heap.WordShift, Disp: offset}
}

// MarkCard follows a store of a reference at an address in the heap. It overwrites T0.
func MarkCard(a masm.Assembler, at masm.Mem) {
	if at.Base == masm.Base {
		at.Base = masm.NoReg
		a.LoadAddress(masm.T0, at)
	} else {
		a.LoadAddress(masm.T0, at)
		a.Binary(regcode.Sub, masm.Long, masm.T0, masm.T0, masm.R(masm.Base))
	}
	a.Binary(regcode.Ushr, masm.Long, masm.T0, masm.T0, masm.K(heap.CardShift))
	a.Store(Bits8, Record(masm.T0, meta.CardsStart), masm.K(heap.DirtyCard))
}

// Bump leaves in T0 room for an object, from a buffer that is already zero. It overwrites end, which words may be.
func Bump(a masm.Assembler, words masm.Operand, end masm.Reg, full masm.Label) {
	a.Load(Bits64, masm.T0, Context(thread.ContextBufferTop))
	a.Binary(regcode.Add, masm.Long, end, masm.T0, words)
	a.Branch(masm.Above, masm.Long, masm.R(end), masm.M(Context(thread.ContextBufferEnd)), full)
	a.Store(Bits64, Context(thread.ContextBufferTop), masm.R(end))
	// Go will clear the next buffer all at once, and most likely it follows this one. Arrays fill a buffer too fast to wait for memory.
	const bufferSize, lineSize, lines = 32 << 10, 64, 4
	for line := int32(0); line < lines && words.Class != masm.Constant; line++ {
		a.Prefetch(Within(masm.T0, bufferSize+line*lineSize))
	}
}

// ArrayWords computes the size of an array. A negative length comes out too long.
func ArrayWords(a masm.Assembler, dst, length masm.Reg, shift uint8) {
	a.LoadAddress(dst, masm.Mem{Index: length, Shift: shift, Disp: heap.ElementsOffset + heap.WordSize - 1})
	a.Binary(regcode.Ushr, masm.Long, dst, dst, masm.K(heap.WordShift))
}

// UnsafeAddress puts in T1 the address that an accessor of Unsafe means. With a null base, its offset is absolute.
func UnsafeAddress(a masm.Assembler, base masm.Reg, mayBeNull bool, offset masm.Operand) masm.Mem {
	done := a.NewLabel()
	if mayBeNull {
		a.Move(masm.Long, masm.T1, masm.K(0))
		a.Branch(regcode.Eq, masm.Int, masm.R(base), masm.K(0), done)
	}
	a.LoadAddress(masm.T1, Within(base, 0))
	a.Bind(done)
	a.Binary(regcode.Add, masm.Long, masm.T1, masm.T1, offset)
	return masm.At(masm.T1, 0)
}

// MarkUnsafeCard is MarkCard for an address that is in the heap only if base is not null.
func MarkUnsafeCard(a masm.Assembler, base masm.Reg, at masm.Mem) {
	done := a.NewLabel()
	a.Branch(regcode.Eq, masm.Int, masm.R(base), masm.K(0), done)
	MarkCard(a, at)
	a.Bind(done)
}

// Fence emits the fence of a Fence instruction.
func Fence(a masm.Assembler, ordering regcode.Access) {
	if ordering == 0 {
		a.StoreFence()
	} else {
		a.Fence(ordering&regcode.Volatile != 0)
	}
}
