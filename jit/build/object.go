// Allocation, type checks, monitors and the intrinsics.

package build

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
)

func (b *builder) object() {
	in := b.in
	if in.Op > regcode.InstanceOf && in.Op < regcode.MonitorEnter { // unbalanced locking needs the interpreter's frame
		b.trap(unit.SlowPath)
		return
	}
	if in.Op >= regcode.MonitorEnter {
		b.check(ssa.Value{Op: ssa.MonitorEnter + ssa.Op(in.Op-regcode.MonitorEnter), Kind: ssa.Void}, b.nonNull(in.B))
		b.forgetStores()
		return
	}
	switch c := b.Universe.ClassAt(meta.ClassWord(in.K)); {
	case in.Op == regcode.New && in.X != meta.NoFastAllocation:
		b.allocate(ssa.New, c)
	case in.Op == regcode.NewArray:
		b.allocate(ssa.NewArray, c, b.guard(regcode.Ge, b.slots[in.B], b.Const(ssa.Int, 0), unit.SlowPath))
	case in.Op == regcode.CheckCast && b.slots[in.B].Is(ssa.Exact|ssa.NonNull) && !b.slots[in.B].Class.IsSubtypeOf(c):
		b.trap(unit.SlowPath) // what follows would fold the fields of a constant by the wrong class
	case in.Op == regcode.CheckCast:
		b.slots[in.B] = b.refine(b.check(typed(ssa.Value{Op: ssa.CastGuard, Kind: ssa.Ref}, c), b.slots[in.B]))
	case in.Op == regcode.InstanceOf && !idiom.NeedsTable(c):
		b.define(b.Emit(ssa.Value{Op: ssa.InstanceOf, Kind: ssa.Int, Class: c}, b.slots[in.B]))
	case in.Op == regcode.InstanceOf:
		b.define(b.check(ssa.Value{Op: ssa.InstanceOf, Kind: ssa.Int, Class: c}, b.slots[in.B]))
	default:
		b.execute()
	}
}

func (b *builder) allocate(op ssa.Op, c *class.Class, length ...*ssa.Value) {
	b.allocates = true
	b.define(b.check(ssa.Value{Op: op, Kind: ssa.Ref, Class: c, Flags: ssa.NonNull | ssa.Exact}, length...))
}

// runsInGo reports whether the body of m must be left to the native that it falls back on, for these arguments.
func (b *builder) runsInGo(m *class.Method, args []*ssa.Value) bool {
	for i := range m.Code.Load().Instrs {
		switch m.Code.Load().Instrs[i].Op {
		case regcode.Native, regcode.IdentityHash, regcode.Routine:
			return true
		case regcode.AllocateInstance:
			mirror := b.objectOf(args[1])
			return mirror == heap.Null || b.Universe.Reflected(mirror).Record.FastWords == meta.NoFastAllocation
		}
	}
	return false
}

// intrinsic emits the body of an inlined method. Its operands are the method's arguments.
func (b *builder) intrinsic() {
	switch b.in.Op {
	case regcode.GetClass:
		if o := b.slots[0]; o.Is(ssa.Exact) {
			b.define(b.root(o.Class.Mirror))
		} else {
			mirror := ssa.Value{Op: ssa.RootAt, Kind: ssa.Ref, Flags: ssa.NonNull}
			b.define(b.Emit(typed(mirror, b.Universe.Class), b.record(b.classOf(o), ssa.Int, meta.ClassMirror)))
		}
	case regcode.CurrentThread:
		b.define(b.Emit(ssa.Value{Op: ssa.CurrentThread, Kind: ssa.Ref, Flags: ssa.NonNull}))
	case regcode.AllocateInstance:
		b.allocate(ssa.New, b.Universe.Reflected(b.objectOf(b.slots[1])))
	case regcode.Fence:
		b.Emit(ssa.Value{Op: ssa.Fence, Kind: ssa.Void, Access: b.in.Access()})
	default:
		b.unsafe()
	}
}

func (b *builder) unsafe() {
	access := b.in.Access()
	kind, base, offset := access.Kind(), b.slots[regcode.UnsafeBase], b.slots[regcode.UnsafeOffset]
	v := ssa.Value{Op: ssa.UnsafeLoad, Kind: ssa.KindOf(kind), Access: access}
	var result *ssa.Value
	switch b.in.Op {
	case regcode.UnsafeGet:
		if result = b.effect(v, base, offset); kind == classfile.Boolean {
			result = b.test(regcode.Ne, result, b.Const(ssa.Int, 0))
		}
	case regcode.UnsafePut:
		v.Op, v.Kind = ssa.UnsafeStore, ssa.Void
		b.effect(v, base, offset, b.narrow(kind, b.slots[regcode.UnsafeValue]))
	default:
		v.Op = ssa.UnsafeSwap
		expected := b.slots[regcode.UnsafeValue]
		result = b.effect(v, base, offset, expected, b.slots[regcode.UnsafeValue+regcode.Slot(kind.Slots())])
		if b.in.Op == regcode.UnsafeCompareAndSet {
			result = b.test(regcode.Eq, result, expected)
		}
	}
	if result != nil {
		b.define(result)
	}
	if v.ClobbersMemory() {
		b.forgetStores()
	}
}

// test returns the boolean that says whether x compares so with y.
func (b *builder) test(cond regcode.Cond, x, y *ssa.Value) *ssa.Value {
	return b.Emit(ssa.Value{Op: ssa.Select, Kind: ssa.Int, Cond: cond}, x, y, b.Const(ssa.Int, 1), b.Const(ssa.Int, 0))
}

// foldRoutine reports whether the arguments let it do without the call v. If not, it says what it can of the result.
func (b *builder) foldRoutine(routine int32, args []*ssa.Value, v *ssa.Value) bool {
	u := b.Universe
	switch first := b.objectOf(args[0]); {
	case routine == regcode.Clone:
		v.Class, v.Flags = args[0].Class, ssa.NonNull|args[0].Flags&ssa.Exact
	case routine == regcode.NewArrayOf && first != heap.Null && u.Reflected(first).Record.Array != 0:
		b.allocate(ssa.NewArray, u.ClassAt(u.Reflected(first).Record.Array), b.guard(regcode.Ge, args[1], b.Const(ssa.Int, 0), unit.SlowPath))
		return true
	case routine == regcode.IsAssignable && first != heap.Null && b.objectOf(args[1]) != heap.Null:
		return b.defineConstant(heap.BoolValue(u.Reflected(b.objectOf(args[1])).IsSubtypeOf(u.Reflected(first))), false)
	}
	return false
}
