// What a thread counts about itself, for the management beans.

package thread

import (
	"time"

	"github.com/lungo-vm/lungo/internal/heap"
)

// Counts may be read by the thread itself, or while the world is stopped.
type Counts struct {
	Blocked, Waited int64 // how often it slept for a monitor, and how often it waited, slept or parked
	// Claimed is the number of words that the Allocator has given it, less those of the buffers taken back.
	Claimed uint64
	// CPUOrigin holds the kernel thread's total and user time when they were first asked for.
	CPUOrigin *[2]time.Duration
}

// Allocated returns the size in bytes of all the objects that t has made.
func (t *Thread) Allocated() int64 {
	return int64(t.Counts.Claimed-(t.BufferEnd-t.BufferTop)) * heap.WordSize
}

// SetBuffer takes back what is left of the allocation buffer of t, and gives it one that lies within what it has claimed.
func (t *Thread) SetBuffer(top, end uint64) {
	t.Counts.Claimed -= t.BufferEnd - t.BufferTop
	t.BufferTop, t.BufferEnd = top, end
}
