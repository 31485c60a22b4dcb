// The size of the heap, from the options and the memory that the process may use.

package vm

import (
	"io/fs"
	"math"
	"os"
	"path"
	"runtime"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/gc"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/options"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/mmap"
)

// heapSizes takes shares of memory, up to limit, for the sizes that o does not give.
func heapSizes(o *options.Options, memory, limit int64) (maxHeap, initialHeap int64) {
	share := func(percentage float64) int64 {
		return int64(min(float64(memory)*percentage/100, float64(limit), meta.MaxHeap))
	}
	if initialHeap = o.InitialHeap; initialHeap == 0 && o.InitialRAMPercentage > 0 {
		initialHeap = share(o.InitialRAMPercentage)
	}
	if maxHeap = o.MaxHeap; maxHeap == 0 {
		maxHeap = max(share(o.MaxRAMPercentage), initialHeap)
	}
	maxHeap = int64(mmap.AlignUp(uint64(max(maxHeap, gc.MinHeap)), mmap.HugePage))
	return maxHeap, min(initialHeap, maxHeap)
}

// usableMemory returns the size of physical memory, or the limit of the process's control group if that is less.
func usableMemory() int64 {
	limit := cgroupLimit(os.DirFS("/"))
	var info unix.Sysinfo_t
	if unix.Sysinfo(&info) == nil {
		limit = min(limit, int64(info.Totalram)*int64(info.Unit))
	}
	return limit
}

// isContainerized reports whether a control group limits the memory or the processors of the process.
func isContainerized() bool {
	return cgroupLimit(os.DirFS("/")) < math.MaxInt64>>1 || runtime.GOMAXPROCS(0) < runtime.NumCPU() // "no limit" is rounded to pages
}

// onOutOfMemory returns what a thread does before it gets an OutOfMemoryError with the given message.
func (m *machine) onOutOfMemory(message string) func(*thread.Thread) {
	const status = 3
	return func(t *thread.Thread) {
		if m.Options.HeapDumpOnOutOfMemoryError {
			m.dumpHeapOnce(t, message)
		}
		if m.Options.ExitOnOutOfMemoryError {
			m.print("Terminating due to java.lang.OutOfMemoryError: " + message + "\n")
			t.Blocking(func() { m.halt(status) })
		}
	}
}

// cgroupLimit returns the least memory limit of the process's control group and those above it.
// A file that is missing, or that says "max", sets none.
func cgroupLimit(root fs.FS) int64 {
	limit := int64(math.MaxInt64)
	memberships, _ := fs.ReadFile(root, "proc/self/cgroup")
	for line := range strings.SplitSeq(string(memberships), "\n") {
		var hierarchy, file, group string
		switch fields := strings.SplitN(line, ":", 3); {
		case len(fields) == 3 && fields[1] == "":
			hierarchy, file, group = "sys/fs/cgroup", "memory.max", fields[2]
		case len(fields) == 3 && fields[1] == "memory":
			hierarchy, file, group = "sys/fs/cgroup/memory", "memory.limit_in_bytes", fields[2]
		default:
			continue
		}
		for dir := path.Join(hierarchy, group); strings.HasPrefix(dir, hierarchy); dir = path.Dir(dir) {
			text, _ := fs.ReadFile(root, path.Join(dir, file))
			if n, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64); err == nil {
				limit = min(limit, n)
			}
		}
	}
	return limit
}
