// Fitting the VM into a limited address space (ulimit -v). docs/limits.md has the sums.

package vm

import (
	"cmp"

	"github.com/lungo-vm/lungo/internal/gc"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/options"
	"github.com/lungo-vm/lungo/jit"
	"github.com/lungo-vm/lungo/mmap"
)

// scarceAddresses is the room below which stacks, the code cache and the collector's crew are made smaller.
const scarceAddresses = 16 << 30

// fitAddresses lowers the sizes in o to suit the room that the process has, and returns the largest default heap.
func fitAddresses(o *options.Options, room int64) (heapLimit int64) {
	const codeShare, smallStack = 32, 256 << 10
	free := room - (meta.HeapStart - meta.CodeSize) - mmap.Spare
	if room < scarceAddresses {
		o.StackSize = cmp.Or(o.StackSize, smallStack)
		o.CodeCacheSize = min(o.CodeCacheSize, max(free/codeShare, mmap.HugePage)&^(mmap.HugePage-1))
		o.ParallelGCThreads, o.ConcGCThreads = cmp.Or(o.ParallelGCThreads, 1), cmp.Or(o.ConcGCThreads, 1)
	}
	// The heap and its mark stacks, each of which is twice its size, get half of what is free.
	stacks := int64(1)
	if o.Collector.IsConcurrent() {
		stacks++
	}
	return max(free/2/(1+2*stacks), gc.MinHeap)
}

// freeAddresses gives back the part of the code area that the cache does not reach.
func freeAddresses(o *options.Options, space *meta.Space, room int64) error {
	if room >= scarceAddresses {
		return nil
	}
	return space.ShortenCode(jit.AreaSize(int(o.CodeCacheSize)))
}
