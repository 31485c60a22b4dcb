// Executable pages that perf can name.

package mmap

import (
	"fmt"

	"golang.org/x/sys/unix"
)

// NewAnonymousExecutable is NewExecutable without a file behind the pages: perf looks for the symbols of a
// file in that file, and reads /tmp/perf-PID.map only for anonymous memory. It is not the usual way,
// because emulators and sandboxes may lack what it needs, which is mremap's second view of shared pages.
func NewAnonymousExecutable(r Range) (x *Executable, err error) {
	x = &Executable{Range: r}
	const shared = unix.MAP_SHARED | unix.MAP_ANONYMOUS | unix.MAP_NORESERVE | unix.MAP_FIXED
	if _, err = mapRange(r, unix.PROT_READ|unix.PROT_EXEC, shared, -1); err != nil {
		return nil, fmt.Errorf("cannot map executable memory: %w", err)
	}
	view, err := unix.MremapPtr(r.Start.pointer(), 0, nil, r.Size, unix.MREMAP_MAYMOVE)
	if err != nil {
		return nil, fmt.Errorf("cannot map executable memory a second time: %w", err)
	}
	x.writable = Range{Addr(uintptr(view)), r.Size}
	return x, x.writable.Commit()
}
