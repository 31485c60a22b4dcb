// OperatingSystemMXBean, and the little that the JDK's own reader of control groups asks of the VM.

package management

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
)

// unavailable is the bean's answer when the kernel has none.
const unavailable = -1

func systemMethods() native.Methods {
	loads := &loads{previous: map[string]ticks{}}
	return native.Methods{
		"initialize0()V": native.Nothing,

		"getTotalMemorySize0()J":    sysinfo(func(info *unix.Sysinfo_t) uint64 { return info.Totalram }),
		"getFreeMemorySize0()J":     sysinfo(func(info *unix.Sysinfo_t) uint64 { return info.Freeram }),
		"getTotalSwapSpaceSize0()J": sysinfo(func(info *unix.Sysinfo_t) uint64 { return info.Totalswap }),
		"getFreeSwapSpaceSize0()J":  sysinfo(func(info *unix.Sysinfo_t) uint64 { return info.Freeswap }),

		"getCommittedVirtualMemorySize0()J": long(virtualMemory),
		"getOpenFileDescriptorCount0()J":    long(openDescriptors),
		"getMaxFileDescriptorCount0()J":     long(maxDescriptors),
		"getProcessCpuTime0()J":             long(func() int64 { return int64(processTime()) }),

		"getHostOnlineCpuCount0()I": func(c *native.Call) error { return c.ReturnInt(int32(len(readTicks()) - 1)) },
		"getHostConfiguredCpuCount0()I": func(c *native.Call) error {
			processors, _ := filepath.Glob("/sys/devices/system/cpu/cpu[0-9]*") // fails only on a bad pattern
			return c.ReturnInt(int32(len(processors)))
		},
		"getHostTotalCpuTicks0()J": long(func() int64 { return int64(readTicks()["cpu"].total) }),

		"getCpuLoad0()D":        func(c *native.Call) error { return c.ReturnDouble(loads.ofHost("cpu")) },
		"getSingleCpuLoad0(I)D": func(c *native.Call) error { return c.ReturnDouble(loads.ofHost(fmt.Sprint("cpu", c.Int(1)))) },
		"getProcessCpuLoad0()D": func(c *native.Call) error {
			return c.ReturnDouble(loads.since("process", ticks{processTime(), readTicks()["cpu"].total}))
		},
	}
}

func (config *Config) cgroupMethods() native.Methods {
	system := systemMethods()
	return native.Methods{
		"isUseContainerSupport()Z": posix.Answer(true),
		"isContainerized0()Z":      posix.Answer(config.Containerized()),
		"getTotalMemorySize0()J":   system["getTotalMemorySize0()J"],
		"getTotalSwapSize0()J":     system["getTotalSwapSpaceSize0()J"],
	}
}

func sysinfo(field func(*unix.Sysinfo_t) uint64) native.Func {
	return long(func() int64 {
		var info unix.Sysinfo_t
		if unix.Sysinfo(&info) != nil {
			return unavailable
		}
		return int64(field(&info) * uint64(info.Unit))
	})
}

func virtualMemory() int64 {
	var pages int64
	text, _ := os.ReadFile("/proc/self/statm") // if this fails, so does the scan
	if _, err := fmt.Sscan(string(text), &pages); err != nil {
		return unavailable
	}
	return pages * int64(os.Getpagesize())
}

func openDescriptors() int64 {
	entries, err := os.ReadDir("/proc/self/fd")
	if err != nil {
		return unavailable
	}
	return int64(len(entries) - 1) // one was for reading the folder
}

func maxDescriptors() int64 {
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_NOFILE, &limit) != nil {
		return unavailable
	}
	return int64(limit.Cur)
}

func processTime() time.Duration {
	var now unix.Timespec
	if unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &now) != nil {
		return unavailable
	}
	return time.Duration(now.Nano())
}

// ticks is the time that something has been busy, out of a total.
type ticks struct{ busy, total time.Duration }

// readTicks returns the times of each processor ("cpu0") and of all together ("cpu").
func readTicks() map[string]ticks {
	const idle, ioWait, columns = 3, 4, 8 // later columns repeat parts of earlier ones
	all := map[string]ticks{}
	text, _ := os.ReadFile("/proc/stat") // without it there are no times
	for line := range strings.Lines(string(text)) {
		if fields := strings.Fields(line); strings.HasPrefix(line, "cpu") && len(fields) > columns {
			var t ticks
			for i, field := range fields[1 : 1+columns] {
				n, _ := strconv.ParseInt(field, 10, 64) // the kernel writes only numbers
				if t.total += time.Duration(n) * posix.Tick; i != idle && i != ioWait {
					t.busy += time.Duration(n) * posix.Tick
				}
			}
			all[fields[0]] = t
		}
	}
	return all
}

// loads gives each load over the time since it was last asked for.
type loads struct {
	mu       sync.Mutex
	previous map[string]ticks
}

func (l *loads) ofHost(name string) float64 { return l.since(name, readTicks()[name]) }

func (l *loads) since(name string, now ticks) float64 {
	if now.total == 0 {
		return unavailable
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	before := l.previous[name]
	if now.total == before.total {
		return 0
	}
	l.previous[name] = now
	return min(1, max(0, float64(now.busy-before.busy)/float64(now.total-before.total)))
}
