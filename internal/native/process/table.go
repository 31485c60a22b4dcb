// The kernel's table of processes, as proc(5) shows it.

package process

import (
	"bytes"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/native/posix"
)

// A status is what Java wants to know of every process.
type status struct {
	pid, parent int64
	started     int64 // in milliseconds since 1970; tells apart the processes that have had one pid
	cpu         time.Duration
}

type table struct {
	// bootTime is read once, since setting the clock changes it and start times must not change.
	bootTime func() int64
}

func newTable() table { return table{sync.OnceValue(readBootTime)} }

// readBootTime returns milliseconds since 1970, or zero without /proc.
func readBootTime() int64 {
	text, _ := os.ReadFile("/proc/stat")
	_, rest, _ := strings.Cut(string(text), "\nbtime ")
	seconds, _, _ := strings.Cut(rest, "\n")
	return number(seconds) * 1000
}

// number returns zero for anything but a number.
func number(text string) int64 {
	n, _ := strconv.ParseInt(text, 10, 64)
	return n
}

func procPath(pid int64, name string) string {
	return "/proc/" + strconv.FormatInt(pid, 10) + "/" + name
}

// status fails if there is no such process.
func (t table) status(pid int64) (status, error) {
	text, err := os.ReadFile(procPath(pid, "stat"))
	if err != nil {
		return status{}, err
	}
	// These are the manual's field numbers. The second field, a name in parentheses, may hold anything.
	const afterName, parent, userTime, systemTime, startTime = 3, 4, 14, 15, 22
	fields := strings.Fields(string(text[bytes.LastIndexByte(text, ')')+1:]))
	if len(fields) <= startTime-afterName {
		return status{}, unix.ESRCH
	}
	field := func(n int) int64 { return number(fields[n-afterName]) }
	return status{
		pid: pid, parent: field(parent),
		started: t.bootTime() + field(startTime)*posix.Tick.Milliseconds(),
		cpu:     time.Duration(field(userTime)+field(systemTime)) * posix.Tick,
	}, nil
}

// children returns the processes whose parent is given, or all processes for zero.
func (t table) children(parent int64) (found []status, err error) {
	names, err := posix.List("/proc")
	for _, name := range names {
		if pid := number(name); pid > 0 {
			if s, err := t.status(pid); err == nil && (parent == 0 || s.parent == parent) {
				found = append(found, s)
			}
		}
	}
	return found, err
}

// An identity is who runs what in a process. Whatever the VM may not see is empty.
type identity struct {
	user, executable string
	args             []string
}

func identify(pid int64) (id identity) {
	if directory, err := posix.Stat(procPath(pid, "")); err == nil {
		id.user, _ = posix.Users.Name(directory.Uid)
	}
	id.executable, _ = os.Readlink(procPath(pid, "exe"))
	if text, _ := os.ReadFile(procPath(pid, "cmdline")); len(text) > 0 {
		id.args = strings.Split(strings.TrimSuffix(string(text), "\x00"), "\x00")
	}
	return id
}
