// Settings of Go's runtime, which belong to the process and not to a VM.

package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
)

func tuneGoRuntime() {
	// Each Java thread that blocks in the kernel takes a thread of Go's, of which 10,000 would be fatal.
	debug.SetMaxThreads(math.MaxInt32)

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
