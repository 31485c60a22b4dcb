// Shaping addresses and tests to what the machine does in one instruction.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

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

func isElement(v *ssa.Value) bool { return v.Op == ssa.LoadElement || v.Op == ssa.StoreElement }

// isIndexed reports whether v is an unsafe access whose address is made as an element's is.
func isIndexed(v *ssa.Value) bool {
	return (v.Op == ssa.UnsafeLoad || v.Op == ssa.UnsafeStore) && v.Is(ssa.InHeap) && v.Lanes == 0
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
