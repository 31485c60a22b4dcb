// The short way into Go, for a function that needs nothing of the VM.
//
// Machine code that has been called jumps to a trampoline, which calls the function by Go's own register convention,
// on the goroutine's stack, and returns to that caller. Go may preempt the function or move its stack, but
// the thread stays in Java's eyes a running one: the function must not reach a safepoint, or run for long.

package enter

import (
	"reflect"
	"unsafe"

	"github.com/lungo-vm/lungo/internal/thread"
)

// LeafAddress returns where to jump, with a Closure in T2. Up to seven integers go in the general registers from the
// first on, and floats from FloatTemp on. The result comes back in T0 or FloatTemp, and no other register survives.
func LeafAddress() uintptr

// Closure returns what Go calls the function f through. It is good while f is reachable.
// Value.Pointer keeps f off the caller's stack, which may move.
func Closure(f any) uintptr {
	return reflect.ValueOf((*[2]unsafe.Pointer)(unsafe.Pointer(&f))[1]).Pointer()
}

func leaf()
func callLeaf(c *thread.Context, s Service)
func leafReturned()
