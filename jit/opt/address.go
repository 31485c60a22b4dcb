// Shaping values to what the machine does in one instruction.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// maxFoldedIndex keeps the offset of a constant index within a displacement.
const maxFoldedIndex = 1 << 27

func lowerAddresses(o *Optimizer) {
	uses := o.useCounts()
	for _, b := range o.Blocks {
		for v := range b.All() {
			if v.Op == ssa.Guard || v.Op == ssa.If || v.Op == ssa.Select {
				lowerTest(v, uses)
			}
		}
	}
	for _, b := range o.Blocks {
		for _, v := range slices.Clone(b.Values) {
			if isElement(v) || isIndexed(v) {
				o.hoistAddress(v)
			}
		}
	}
}

// hoistAddress has a loop keep the address of an array that it indexes, rather than work it out each time.
func (o *Optimizer) hoistAddress(access *ssa.Value) {
	array, l := access.Args[0], access.Block.Loop
	if l == nil || l.Contains(array.Block) || access.Args[1].IsConstant() {
		return
	}
	for l.Parent != nil && !l.Parent.Contains(array.Block) && !l.Parent.SeldomRepeats() {
		l = l.Parent
	}
	o.Block, o.Place = l.Preheader(), access.Place
	access.Args[0] = o.Emit(ssa.Value{Op: ssa.AddressOf, Kind: ssa.Address}, array)
}

// foldIndexes moves the constant part of each index to the displacement. The rest is
// used as an unsigned number, which it is if it is no less than the whole, or is known to be.
func foldIndexes(o *Optimizer) {
	foldMasks(o)
	for _, b := range o.Blocks {
		for _, v := range b.Values {
			if stored := lastArg(v); v.Op.Has(ssa.Writes) && stored.Op == ssa.Convert && stored.Access == v.Access && stored.Args[0].Kind == ssa.Int && stored.Kind == ssa.Int {
				v.Args[len(v.Args)-1] = stored.Args[0] // the store narrows it anyway
			}
			if isIndexed(v) {
				foldOffset(v)
			}
			if !isElement(v) || !v.Args[1].Applies(regcode.Add) {
				continue
			}
			rest, k := v.Args[1].Args[0], v.Args[1].Args[1]
			if k.Op == ssa.Const && max(k.Int, -k.Int) < maxFoldedIndex && (k.Int < 0 || rest.Bounds().Low >= 0 || v.Is(ssa.Unrolled)) {
				v.Args[1], v.Int = rest, v.Int+k.Int<<v.Access.Kind().Shift()
			}
		}
	}
}

// foldMasks loads without its sign an element that is only wanted so.
func foldMasks(o *Optimizer) {
	uses, visit := o.useCounts(), o.NewVisit()
	for _, b := range o.Blocks {
		for v := range b.All() {
			visit.Values(v.Deopt, func(mentioned **ssa.Value) { uses[(*mentioned).ID]++ })
		}
	}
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

// isIndexed reports whether v is an unsafe access whose address is made as an element's is.
func isIndexed(v *ssa.Value) bool {
	return (v.Op == ssa.UnsafeLoad || v.Op == ssa.UnsafeStore) && v.Is(ssa.InHeap) && v.Lanes == 0
}

// foldOffset leaves to the address of an unsafe access the constant part of its offset, and a multiplication by its size.
func foldOffset(v *ssa.Value) {
	if offset := v.Args[1]; offset.Applies(regcode.Add) && offset.Args[1].Op == ssa.Const && uint64(offset.Args[1].Int) < maxFoldedIndex {
		v.Args[1], v.Int = offset.Args[0], offset.Args[1].Int
	}
	if offset := v.Args[1]; offset.Applies(regcode.Shl) && offset.Args[1].IsNumber(int64(v.Access.Kind().Shift())) {
		v.Args[1], v.Flags = offset.Args[0], v.Flags|ssa.Scaled
	}
}

// lowerTest looks through what only serves to be compared with zero.
func lowerTest(v *ssa.Value, uses []int32) {
	x := v.Args[0]
	if v.Cond > regcode.Ne || !v.Args[1].IsNumber(0) || ssa.IsFloat(x.Kind) || uses[x.ID] > 1 {
		return
	}
	switch {
	case x.Applies(regcode.And):
		v.Cond, v.Args[0], v.Args[1] = masm.NoBits+v.Cond, x.Args[0], x.Args[1]
	case x.Op == ssa.Select && x.Args[2].IsNumber(1) && x.Args[3].IsNumber(0):
		cond := x.Cond
		if v.Cond == regcode.Eq {
			cond = masm.Not(cond, x.Args[0].Kind)
		}
		v.Cond, v.Args[0], v.Args[1] = cond, x.Args[0], x.Args[1]
	}
	if v.Op == ssa.Guard {
		v.Kind = v.Args[0].Kind
	}
}
