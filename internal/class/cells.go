// Where the resolutions of a constant pool are kept.

package class

import (
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/classfile"
)

// poolCells has a cell for each entry of a pool. Most entries are texts, or belong to
// code that never runs, so the cells come in groups, each made when it is first needed.
type poolCells []atomic.Pointer[[groupCells]resolutionCell]

const groupCells = 8

func newPoolCells(pool *classfile.Pool) poolCells {
	return make(poolCells, (pool.Len()+groupCells-1)/groupCells)
}

func (p poolCells) at(index classfile.Index) *resolutionCell {
	group := &p[index/groupCells]
	if group.Load() == nil {
		group.CompareAndSwap(nil, new([groupCells]resolutionCell))
	}
	return &group.Load()[index%groupCells]
}
