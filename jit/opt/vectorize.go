// Vectorizing, which is the work of jit/vector.

package opt

import "github.com/lungo-vm/lungo/jit/vector"

func vectorizeLoops(o *Optimizer) {
	changed := false
	for _, l := range o.Loops {
		switch {
		case !l.IsLeaf:
		case o.Vectors == nil:
			o.remark(l.Header.End, "loop", false, "it is not vectorized: this processor has no AVX2, or an option turns vectors off")
		default:
			vectorized, remark := vector.Loop(o.Graph, o.Vectors, l)
			o.remark(l.Header.End, "loop", vectorized, remark)
			changed = changed || vectorized
		}
	}
	if changed {
		o.Analyze()
		mergeBlocks(o)
	}
}
