// Putting new code where other code has run.

package mmap

import (
	"errors"
	"os"
	"runtime"

	"golang.org/x/sys/unix"
)

// The commands of membarrier(2) that have each core of the process run a serializing instruction.
const (
	synchronizeCores         = 1 << 5
	registerSynchronizeCores = 1 << 6
)

// PrepareReuse must come before Erase. The first call takes milliseconds, while other threads run on.
func PrepareReuse() { membarrier(registerSynchronizeCores) }

// Erase fills parts of x with instructions that trap, so that Write may use them again. No thread may be running any of x.
func (x *Executable) Erase(parts []Range) {
	var trap byte // zeros are UDF on ARM64
	if runtime.GOARCH == "amd64" {
		trap = 0xcc
	}
	for _, part := range parts {
		bytes := x.toWrite(part).Bytes()
		for i := range bytes {
			bytes[i] = trap
		}
		synchronizeCaches(part.Start, part.End())
	}
	// An emulator does not see writes to the other view, and drops its translations when pages stop being executable.
	if mayBecomeExecutable() && x.protect(unix.PROT_READ) == nil {
		if err := x.protect(unix.PROT_READ | unix.PROT_EXEC); err != nil {
			panic(err)
		}
	}
	x.reused.Store(true)
}

// mayBecomeExecutable tries it on a page of its own. Under PR_SET_MDWE a page may be born executable, but never turn so.
func mayBecomeExecutable() bool {
	page, err := mapRange(Range{Size: uintptr(os.Getpagesize())}, unix.PROT_READ, anonymous, -1)
	return err == nil && errors.Join(page.protect(unix.PROT_READ|unix.PROT_EXEC), page.Release()) == nil
}

// membarrier is refused by kernels before 4.16. There, the traps and the change of protection leave the pages as new.
func membarrier(command uintptr) { _, _, _ = unix.Syscall(unix.SYS_MEMBARRIER, command, 0, 0) }
