// Vectorizing, which is the work of jit/vector.

package opt

import (
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/vector"
)

func vectorizeLoops(o *Optimizer) {
	report := func(l *ssa.Loop, vectorized bool, remark event.Reason) {
		o.remark(l.Preheader().End, "loop", vectorized, remark)
	}
	if o.Vectors == nil {
		for _, l := range o.Loops {
			if l.IsLeaf {
				report(l, false, "it is not vectorized: this processor has no AVX2, or an option turns vectors off")
			}
		}
	} else if vector.Vectorize(o.Graph, o.Vectors, report) {
		o.Analyze()
		mergeBlocks(o)
	}
}
