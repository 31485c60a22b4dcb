// Sharing a limited address space (ulimit -v) with Go's runtime, which dies if it is refused any.

package mmap

import (
	"fmt"
	"math"
	"os"

	"golang.org/x/sys/unix"
)

// Spare is the part of the address space that Allocate leaves to Go's heap, which grows by 64 MiB at a time.
const Spare = 144 << 20

// Room returns how many more bytes the process may map, or math.MaxInt64 if no limit is known.
func Room() int64 {
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_AS, &limit) != nil || limit.Cur > math.MaxInt64 {
		return math.MaxInt64
	}
	var pages int64
	sizes, _ := os.ReadFile("/proc/self/statm")
	if _, err := fmt.Sscan(string(sizes), &pages); err != nil {
		return math.MaxInt64
	}
	return int64(limit.Cur) - pages*int64(os.Getpagesize())
}
