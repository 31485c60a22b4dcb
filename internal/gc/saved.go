// Starting with objects that another process made.

package gc

import (
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/mmap"
)

// A SavedRegion describes an old region or a large object.
type SavedRegion struct {
	id    regionID
	words uint32
	kind  kind
}

// Save describes the heap just after a full collection, and returns how many of its bytes hold all the objects.
// It zeroes the dead ones among them.
func (c *Collector) Save() (regions []SavedRegion, size uintptr) {
	c.mu.Lock()
	defer c.mu.Unlock()
	t, end := c.regions, firstRegion.start()
	for r, k := range t.inUse() {
		regions = append(regions, SavedRegion{r, t.info[r].words, k})
		clear(t.words(end, int(r.start()-end)))
		end = t.top(r)
	}
	return regions, uintptr(end)*heap.WordSize - meta.HeapStart
}

// Restore takes over the objects that Save described, which a file maps in their old places. The heap must be empty.
func (c *Collector) Restore(regions []SavedRegion) {
	t := c.regions
	for _, r := range regions {
		t.occupy(r.id, r.kind, int(r.words))
	}
	for r := firstRegion; r < t.extent; r++ { // a page of the file that is given back does not read as zero
		if !t.info[r].touched {
			t.info[r].touched = true
			t.touched++
		}
	}
	t.mapped = regionID(mmap.AlignUp(uint32(t.extent), trimStep))
	c.policy.live = t.oldRegions()
	c.policy.setLimits()
}
