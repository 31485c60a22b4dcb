// Sizing the heap.

package vm

import (
	"math"
	"testing"
	"testing/fstest"

	"github.com/lungo-vm/lungo/internal/gc"
	"github.com/lungo-vm/lungo/internal/options"
)

func TestCgroupLimit(t *testing.T) {
	const self = "proc/self/cgroup"
	for name, c := range map[string]struct {
		files map[string]string
		want  int64
	}{
		"no cgroups": {nil, math.MaxInt64},
		"unlimited":  {map[string]string{self: "0::/\n", "sys/fs/cgroup/memory.max": "max\n"}, math.MaxInt64},
		"container":  {map[string]string{self: "0::/\n", "sys/fs/cgroup/memory.max": "4096\n"}, 4096},
		"parent is tighter": {map[string]string{
			self: "0::/a/b\n", "sys/fs/cgroup/a/b/memory.max": "900\n", "sys/fs/cgroup/a/memory.max": "500\n", "sys/fs/cgroup/c/memory.max": "1\n",
		}, 500},
		"version 1, mounted at the group": {map[string]string{
			self: "5:cpu:/x\n4:memory:/docker/1f\n0::/\n", "sys/fs/cgroup/memory/memory.limit_in_bytes": "700\n",
		}, 700},
	} {
		root := fstest.MapFS{}
		for path, text := range c.files {
			root[path] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := cgroupLimit(root); got != c.want {
			t.Errorf("%s: the limit is %d, want %d", name, got, c.want)
		}
	}
}

func TestHeapSizes(t *testing.T) {
	const memory = 1 << 30
	for name, c := range map[string]struct {
		options              options.Options
		maxHeap, initialHeap int64
	}{
		"a share of memory":    {options.Options{MaxRAMPercentage: 25, InitialRAMPercentage: 12.5}, 256 << 20, 128 << 20},
		"-Xmx wins":            {options.Options{MaxRAMPercentage: 25, InitialRAMPercentage: 50, MaxHeap: 64 << 20}, 64 << 20, 64 << 20},
		"-Xms raises the most": {options.Options{MaxRAMPercentage: 25, InitialHeap: 512 << 20}, 512 << 20, 512 << 20},
		"the least":            {options.Options{MaxHeap: 1}, gc.MinHeap, 0},
	} {
		if maxHeap, initialHeap := heapSizes(&c.options, memory, memory); maxHeap != c.maxHeap || initialHeap != c.initialHeap {
			t.Errorf("%s: the sizes are %d and %d, want %d and %d", name, maxHeap, initialHeap, c.maxHeap, c.initialHeap)
		}
	}
}
