// The interpreter's accesses through Unsafe to memory outside the heap, which may fault.

package slowpath

import (
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
	"github.com/lungo-vm/lungo/mmap"
)

// offHeap has the barriers of Execute on each side. On x86-64 those are empty, and let a later load pass a store.
func offHeap(t *thread.Thread, in *regcode.Instr) error {
	slots := stack.Slots(t.FP)
	at, kind, value := mmap.Addr(*slots.At(regcode.UnsafeOffset)), in.Access().Kind(), *slots.At(regcode.UnsafeValue)
	if mmap.Faults(func() {
		switch in.Op {
		case regcode.UnsafeGet:
			if *slots.At(0) = heap.LoadAt(at, kind); kind == classfile.Boolean {
				*slots.At(0) = heap.BoolValue(*slots.At(0) != 0)
			}
		case regcode.UnsafePut:
			if heap.StoreAt(at, kind, value); in.Access()&regcode.Volatile != 0 {
				atomic.SwapUint32(&t.Scratch, 0)
			}
		default:
			found, swapped := exchange(at, kind, value, *slots.At(regcode.UnsafeValue + regcode.Slot(kind.Slots())))
			if *slots.At(0) = found; in.Op == regcode.UnsafeCompareAndSet {
				*slots.At(0) = heap.BoolValue(swapped)
			}
		}
	}) {
		return throw.UnsafeFault()
	}
	return nil
}

func exchange(at mmap.Addr, kind classfile.Kind, expected, replacement heap.Value) (found heap.Value, swapped bool) {
	for {
		if found = heap.LoadAt(at, kind); kind.Slots() == 2 {
			if found != expected || atomic.CompareAndSwapUint64(mmap.At[uint64](at), uint64(found), uint64(replacement)) {
				return found, found == expected
			}
		} else if same := found.Int() == expected.Int(); !same || atomic.CompareAndSwapUint32(mmap.At[uint32](at), uint32(found), uint32(replacement)) {
			return found, same
		}
	}
}
