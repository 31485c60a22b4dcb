// Moves, constants and arithmetic.

package build

import (
	"cmp"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/throw"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
)

func (b *builder) move() {
	switch in, kind := b.in, ssa.KindOf(b.kind()); in.Op {
	case regcode.Const32, regcode.Const64:
		b.define(b.Const(kind, in.Wide()))
	case regcode.LoadRoot:
		b.define(b.root(heap.Root(in.K)))
	default:
		v := b.slots[in.B]
		if v.Kind != kind {
			v = b.Emit(ssa.Value{Op: ssa.Bitcast, Kind: kind}, v)
		}
		b.define(v)
	}
}

// root returns the constant in a root. One object is one value, whichever of its roots names it.
func (b *builder) root(root heap.Root) *ssa.Value {
	o, exact := b.Universe.Heap.Root(root), b.unit.Links.Object(root)
	if exact == nil {
		return b.null()
	}
	if first, known := b.roots[o]; known {
		root = first
	}
	b.roots[o] = root
	return b.Object(root, exact)
}

// rootOf returns the root of the object that v is known to be, or zero.
func rootOf(v *ssa.Value) heap.Root {
	if v = v.Unguarded(); v.Op == ssa.Object {
		return heap.Root(v.Int)
	}
	return 0
}

// objectOf returns that object, or null. It is for mirrors and profiles: any other is read through unit.Links.
func (b *builder) objectOf(v *ssa.Value) heap.Ref { return b.Universe.Heap.Root(rootOf(v)) }

// constant returns the value of something that was read from the heap.
func (b *builder) constant(kind ssa.Kind, k unit.Constant) *ssa.Value {
	if k.Root == 0 {
		return b.Const(kind, k.Value.Long())
	}
	v := b.root(k.Root)
	if k.Stable {
		v.Flags |= ssa.Stable
	}
	return v
}

// poll lets a collection happen, after which the objects must be found again.
func (b *builder) poll() {
	b.Poll()
	for o, root := range b.roots {
		if b.Universe.Heap.Root(root) != o {
			moved := map[heap.Ref]heap.Root{}
			for _, root := range b.roots {
				moved[b.Universe.Heap.Root(root)] = root
			}
			b.roots = moved
			return
		}
	}
}

func (b *builder) arithmetic() {
	in, info := b.in, b.in.Op.Info()
	operator, kind, x := info.Operator, ssa.KindOf(b.kind()), b.slots[in.B]
	var y *ssa.Value
	switch {
	case info.Form.Has(regcode.UsesC):
		y = b.slots[in.C]
	case info.Form.Has(regcode.Immediate) && operator >= regcode.Shl:
		y = b.Const(ssa.Int, int64(in.K))
	case info.Form.Has(regcode.Immediate):
		y = b.Const(kind, in.Wide())
	}
	switch {
	case operator == regcode.Rem && ssa.IsFloat(kind) && b.Supports(regcode.MultiplyAdd, ssa.Double) && b.Supports(regcode.Floor, ssa.Double):
		b.remainder(x, y)
	case !b.Supports(operator, info.Type):
		b.execute()
	case operator == regcode.Convert:
		b.define(b.Convert(in.Op.ConvertsTo(), x))
	case y == nil:
		b.define(b.Emit(ssa.Value{Op: ssa.Unary, Kind: kind, Operator: operator}, x))
	default:
		if (operator == regcode.Div || operator == regcode.Rem) && !ssa.IsFloat(kind) {
			y = b.require(regcode.Ne, y, b.Const(kind, 0), throw.ArithmeticException)
		}
		b.define(b.Emit(ssa.Value{Op: ssa.Binary, Kind: kind, Operator: operator}, x, y))
	}
}

// execute has Go run the current instruction.
func (b *builder) execute() {
	v := ssa.Value{Kind: ssa.KindOf(b.kind())}
	if v.Kind == ssa.Ref {
		v.Flags = ssa.NonNull
	}
	b.define(b.callGo(v))
}

func (b *builder) callGo(v ssa.Value) *ssa.Value {
	var operands []*ssa.Value
	for s := range b.in.Uses() {
		operands = append(operands, cmp.Or(b.slots[s], b.Const(ssa.Int, 0))) // the second slot of a long is empty
	}
	v.Op, v.Int, v.Deopt = ssa.Execute, int64(b.base), b.before()
	if v.Cause != unit.Catches { // which leaves the path that goes on as it was
		b.forgetStores()
	}
	return b.Emit(v, operands...)
}
