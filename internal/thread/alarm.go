// Timeouts of less than a millisecond. An idle Go runtime waits in epoll, which counts in whole
// milliseconds, so a timer of 50 µs takes twenty times that unless something wakes the poller.

package thread

import (
	"os"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// Beyond maxPrecise, a millisecond more does not matter.
const maxPrecise = 20 * time.Millisecond

// An alarm is a timer of the kernel's that Go's poller watches. Nobody reads it: the runtime looks at its timers whenever it wakes.
type alarm struct {
	mu   sync.Mutex
	file *os.File
	fd   int
	due  time.Time
}

// processAlarm belongs to the process, as the poller does. It is nil if there was no descriptor for it.
var processAlarm = sync.OnceValue(func() *alarm {
	fd, err := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_NONBLOCK|unix.TFD_CLOEXEC)
	if err != nil {
		return nil
	}
	return &alarm{file: os.NewFile(uintptr(fd), "alarm"), fd: fd}
})

// newTimer returns a timer that is on time, unless an earlier one has the alarm.
func newTimer(timeout time.Duration) *time.Timer {
	timer := time.NewTimer(timeout)
	if timeout > 0 && timeout < maxPrecise && timeout%time.Millisecond != 0 {
		if a := processAlarm(); a != nil {
			a.ringWithin(timeout)
		}
	}
	return timer
}

func (a *alarm) ringWithin(timeout time.Duration) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if now := time.Now(); !a.due.After(now) || a.due.Sub(now) > timeout {
		a.due = now.Add(timeout)
		_ = unix.TimerfdSettime(a.fd, 0, &unix.ItimerSpec{Value: unix.NsecToTimespec(int64(timeout))}, nil) // the timer is only late without it
	}
}
