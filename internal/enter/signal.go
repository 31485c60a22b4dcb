// The signal handler, which runs before Go's own and looks only at signals that arrive in machine code.
//
// Go preempts a goroutine by sending SIGURG, but cannot stop one in code that it does not know. So the
// handler lowers the thread's Limit, and the next poll comes back to Go, which can. A fault becomes a request.
// SIGBUS outside the VM's own areas comes from a mapped file that has shrunk: the access is skipped, and the next poll throws.

package enter

import (
	"fmt"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/mmap"
)

// For the assembler.
const (
	codeStart     = meta.CodeStart
	codeSize      = meta.CodeSize
	baseAlignment = mmap.HugePage
	busSignal     = int(unix.SIGBUS)
	ownAreas      = meta.HeapStart
	preemptSignal = int(unix.SIGURG)
)

// sigaction is the kernel's struct of that name.
type sigaction struct {
	handler, flags, restorer uintptr
	mask                     uint64
}

// previousHandlers holds, by signal, the handler that ours passes on to. Handlers belong to the process, not to a VM.
var previousHandlers [32]uintptr

// HandleSignals installs the handler, once for the process.
var HandleSignals = sync.OnceValue(func() error {
	for _, signal := range []unix.Signal{unix.SIGURG, unix.SIGSEGV, unix.SIGBUS, unix.SIGILL, unix.SIGFPE, unix.SIGTRAP} {
		var action sigaction
		if err := setAction(signal, nil, &action); err != nil {
			return err
		}
		previousHandlers[signal], action.handler = action.handler, handlerAddress()
		if err := setAction(signal, &action, nil); err != nil {
			return err
		}
	}
	return nil
})

func setAction(signal unix.Signal, action, previous *sigaction) error {
	_, _, errno := unix.RawSyscall6(unix.SYS_RT_SIGACTION,
		uintptr(signal), uintptr(unsafe.Pointer(action)), uintptr(unsafe.Pointer(previous)), unsafe.Sizeof(sigaction{}.mask), 0, 0)
	if errno != 0 {
		return fmt.Errorf("cannot handle %s: %w", unix.SignalName(signal), errno)
	}
	return nil
}
