// The loop's access to frames, instructions and objects. Go inlines only the very
// smallest functions into one as long as the loop, so each of these is a single expression.

package interp

import (
	"sync/atomic"
	"unsafe"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
)

// A frame is the address of a frame's slots.
type frame uintptr

func (f frame) i(s regcode.Slot) *int32    { return (*int32)(unsafe.Add(nil, f+frame(s)*8)) }
func (f frame) u(s regcode.Slot) *uint32   { return (*uint32)(unsafe.Add(nil, f+frame(s)*8)) }
func (f frame) j(s regcode.Slot) *int64    { return (*int64)(unsafe.Add(nil, f+frame(s)*8)) }
func (f frame) uj(s regcode.Slot) *uint64  { return (*uint64)(unsafe.Add(nil, f+frame(s)*8)) }
func (f frame) f(s regcode.Slot) *float32  { return (*float32)(unsafe.Add(nil, f+frame(s)*8)) }
func (f frame) d(s regcode.Slot) *float64  { return (*float64)(unsafe.Add(nil, f+frame(s)*8)) }
func (f frame) a(s regcode.Slot) *heap.Ref { return (*heap.Ref)(unsafe.Add(nil, f+frame(s)*8)) }

// An address is any other absolute address: the base, an object, a record.
type address uintptr

func (p address) i8(at address) *int8      { return (*int8)(unsafe.Add(nil, p+at)) }
func (p address) i16(at address) *int16    { return (*int16)(unsafe.Add(nil, p+at)) }
func (p address) u16(at address) *uint16   { return (*uint16)(unsafe.Add(nil, p+at)) }
func (p address) u32(at address) *uint32   { return (*uint32)(unsafe.Add(nil, p+at)) }
func (p address) u64(at address) *uint64   { return (*uint64)(unsafe.Add(nil, p+at)) }
func (p address) ref(at address) *heap.Ref { return (*heap.Ref)(unsafe.Add(nil, p+at)) }

func (p address) class() address { return address(*(*uint32)(unsafe.Add(nil, p))) }
func (p address) length() uint32 { return *(*uint32)(unsafe.Add(nil, p+heap.LengthOffset)) }

func (base address) object(o heap.Ref) address { return base + address(o)<<heap.WordShift }

func (base address) markCard(at address) {
	*(*uint8)(unsafe.Add(nil, base+meta.CardsStart+(at-base)>>heap.CardShift)) = heap.DirtyCard
}

func (base address) record(class address) *meta.Class {
	return (*meta.Class)(unsafe.Add(nil, base+class))
}
func (base address) method(m address) *meta.Method { return (*meta.Method)(unsafe.Add(nil, base+m)) }
func (base address) instr(pc address) *regcode.Instr {
	return (*regcode.Instr)(unsafe.Add(nil, base+pc))
}

func (base address) offset(in *regcode.Instr) address {
	return address(uintptr(unsafe.Pointer(in))) - base
}

func skip(in *regcode.Instr, bytes int32) *regcode.Instr {
	return (*regcode.Instr)(unsafe.Add(unsafe.Pointer(in), bytes))
}

func wide(in *regcode.Instr) int64 { return *(*int64)(unsafe.Pointer(&in.K)) }

func caseAt(in *regcode.Instr, index uint32) *regcode.Case {
	return (*regcode.Case)(unsafe.Add(unsafe.Pointer(in), uintptr(in.K)+uintptr(index)*8))
}

// acquireOp reads the opcode before the operands that linking wrote with it, and before what those lead to.
func acquireOp(in *regcode.Instr) regcode.Op {
	return regcode.Op(atomic.LoadUint32((*uint32)(unsafe.Pointer(in))))
}

// fence orders all earlier accesses before all later ones. On ARM64 it takes both
// halves: a store-release, and a load-acquire, which may not pass it.
func fence(scratch *uint32) {
	atomic.StoreUint32(scratch, 0)
	atomic.LoadUint32(scratch)
}
