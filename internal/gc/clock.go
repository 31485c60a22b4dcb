// Time as the sizing rules see it.

package gc

import (
	"time"

	"golang.org/x/sys/unix"
)

// A moment is a time, with the processor time that the process had used by then.
type moment struct {
	time.Time
	user, system time.Duration
}

func now() moment {
	var usage unix.Rusage
	_ = unix.Getrusage(unix.RUSAGE_SELF, &usage) // it fails only for bad arguments
	return moment{time.Now(), time.Duration(usage.Utime.Nano()), time.Duration(usage.Stime.Nano())}
}

func (m moment) processorSince(start moment) time.Duration {
	return m.user - start.user + m.system - start.system
}

// busySince leaves out the time in which the process did not run, so that the heap does not grow because the machine is loaded.
func (m moment) busySince(start moment) time.Duration {
	return min(m.Sub(start.Time), m.processorSince(start))
}
