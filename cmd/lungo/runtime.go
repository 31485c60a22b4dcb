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

	// Nearly all that start-up allocates stays live. Go first collects at 4 MB times the percentage,
	// so a high one puts that off until 48 MB. That collection finds the sentinel, and lowers the percentage.
	// Later garbage is mostly the optimizer's, and little beside what is live, so collecting it early costs little.
	usual := debug.SetGCPercent(1200)
	if os.Getenv("GOGC") == "" {
		usual = 40
	}
	sentinel := new(*byte)
	runtime.AddCleanup(sentinel, func(percent int) { debug.SetGCPercent(percent) }, usual)
}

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
