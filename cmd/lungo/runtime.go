// Settings of Go's runtime, which belong to the process and not to a VM.

package main

import (
	"errors"
	"math"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/options"
)

func tuneGoRuntime() {
	// Each Java thread that blocks in the kernel takes a thread of Go's, of which 10,000 would be fatal.
	debug.SetMaxThreads(math.MaxInt32)

	// Go would die of writing a log to a standard output that nobody reads any more. To ignore the signal would pass that on to children.
	signal.Notify(make(chan os.Signal, 1), unix.SIGPIPE)

	// Nearly all that start-up allocates stays live. Go first collects at 4 MB times the percentage, so a high one puts that off until 48 MB.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(1200)
		afterGoCollection(paceGoCollections)
	}
}

// paceGoCollections keeps a small heap tight. A large one is mostly classes, which would be marked again and again for nothing.
func paceGoCollections() {
	const smallHeap, tight, usual = 80 << 20, 40, 100
	var stats runtime.MemStats
	if runtime.ReadMemStats(&stats); stats.HeapAlloc > smallHeap {
		debug.SetGCPercent(usual)
		return
	}
	debug.SetGCPercent(tight)
	afterGoCollection(paceGoCollections)
}

func afterGoCollection(f func()) { runtime.AddCleanup(new(*byte), func(f func()) { f() }, f) }

// checkDescriptors comes before the first file is opened. That starts Go's poller, which dies unless it gets two more.
func checkDescriptors() error {
	for range 3 {
		fd, err := unix.Eventfd(0, unix.EFD_CLOEXEC)
		if errors.Is(err, unix.EMFILE) {
			return options.InitError("too many open files: raise the limit with ulimit -n")
		} else if err == nil {
			defer unix.Close(fd) //nolint:errcheck // nothing was written
		}
	}
	return nil
}
