// Leaving to an access what it does for nothing: adding a constant to its index, scaling that, and narrowing.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// foldIndexes moves the constant part of each index to the displacement. The rest is used as an unsigned
// number, which it is if it is no less than the whole, or is known to be, as when it has been an index itself.
func foldIndexes(o *Optimizer) {
	foldMasks(o)
	indexIn := make([]*ssa.Block, o.ValueCount())
	for _, b := range o.Blocks {
		wasIndex := func(v *ssa.Value) bool { return indexIn[v.ID] != nil && indexIn[v.ID].Dominates(b) }
		for _, v := range b.Values {
			if stored := v.LastArg(); v.Op.Has(ssa.Writes) && stored.Op == ssa.Convert && stored.Access == v.Access && stored.Kind == ssa.Int && !ssa.IsFloat(stored.Args[0].Kind) {
				v.Args[len(v.Args)-1] = stored.Args[0] // the store narrows it anyway
			}
			if isIndexed(v) {
				foldOffset(v)
			}
			if !isElement(v) {
				continue
			}
			index := v.Args[1]
			if rest, k := splitIndex(index); rest != nil && k != 0 && max(k, -k) < idiom.MaxFoldedIndex && (k < 0 || wasIndex(rest) || rest.Bounds().Low >= 0) {
				v.Args[1], v.Int = rest, v.Int+k<<v.Access.Kind().Shift()
			}
			if !wasIndex(index) {
				indexIn[index.ID] = b
			}
		}
	}
}

// foldMasks loads without its sign an element that is only wanted so.
func foldMasks(o *Optimizer) {
	uses := o.needCounts()
	for _, b := range o.Blocks {
		b.Values = slices.DeleteFunc(b.Values, func(v *ssa.Value) bool {
			if !v.Applies(regcode.And) || v.Args[0].Op != ssa.LoadElement || uses[v.Args[0].ID] > 1 {
				return false
			}
			load := v.Args[0]
			size := load.Access.Kind().Size()
			if size > 2 || !v.Args[1].IsNumber(1<<(8*size)-1) {
				return false
			}
			load.Access = masm.Plain([...]ssa.Kind{1: classfile.Boolean, 2: classfile.Char}[size])
			v.ReplaceWith(load)
			return true
		})
	}
	o.Resolve()
}

// foldOffset leaves to the address of an unsafe access the constant part of its offset, and a multiplication by its size.
func foldOffset(v *ssa.Value) {
	if offset := v.Args[1]; offset.Applies(regcode.Add) && offset.Args[1].Op == ssa.Const && uint64(offset.Args[1].Int) < idiom.MaxFoldedIndex {
		v.Args[1], v.Int = offset.Args[0], offset.Args[1].Int
	}
	if offset := v.Args[1]; offset.Applies(regcode.Shl) && offset.Args[1].IsNumber(int64(v.Access.Kind().Shift())) {
		v.Args[1], v.Flags = offset.Args[0], v.Flags|ssa.Scaled
	}
}
