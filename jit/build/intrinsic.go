// The methods whose whole body is one instruction.

package build

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
)

// runsInGo reports whether the body of m must be left to the native that it falls back on, for these arguments.
func (b *builder) runsInGo(m *class.Method, args []*ssa.Value) bool {
	for i := range m.Code.Load().Instrs {
		switch m.Code.Load().Instrs[i].Op {
		case regcode.Native, regcode.IdentityHash:
			return true
		case regcode.AllocateInstance:
			mirror := b.objectOf(args[1])
			return mirror == heap.Null || !b.unit.Links.IsReady(b.Universe.Reflected(mirror))
		case regcode.RegisterFinalizer:
			return args[0].Class != nil && args[0].Class.HasFinalizer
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
		b.define(b.Emit(ssa.Value{Op: ssa.OfThread, Kind: ssa.Ref, Flags: ssa.NonNull, Int: int64(thread.ContextSelf)}))
	case regcode.AllocateInstance:
		b.allocate(ssa.New, b.Universe.Reflected(b.objectOf(b.slots[1])))
	case regcode.RegisterFinalizer:
		if o := b.slots[0]; !o.Is(ssa.Exact) {
			b.guard(regcode.Eq, b.record(b.classOf(o), classfile.Boolean, meta.ClassHasFinalizer), b.Const(ssa.Int, 0), unit.SlowPath)
		}
	case regcode.Fence:
		b.Emit(ssa.Value{Op: ssa.Fence, Kind: ssa.Void, Access: b.in.Access()})
	default:
		if !b.unsafeField() {
			b.unsafe()
		}
	}
}

// unsafeField emits a plain access of Unsafe as one of a field, if it is known which that is. A handle's always is.
func (b *builder) unsafeField() bool {
	access, base, offset := b.in.Access(), b.slots[regcode.UnsafeBase], b.slots[regcode.UnsafeOffset]
	if b.in.Op != regcode.UnsafeGet && b.in.Op != regcode.UnsafePut || base.Class == nil || !base.Is(ssa.NonNull) || offset.Op != ssa.Const {
		return false
	}
	switch f := base.Class.FieldAt(heap.Offset(offset.Int)); {
	case f == nil || access != regcode.Access(f.Kind):
		return false
	case b.in.Op == regcode.UnsafeGet:
		b.define(b.loadField(f, access, base))
	default:
		b.storeField(f, access, base, b.narrow(f.Kind, b.slots[regcode.UnsafeValue]))
	}
	return true
}

func (b *builder) unsafe() {
	access := b.in.Access()
	kind, base, offset := access.Kind(), b.slots[regcode.UnsafeBase], b.slots[regcode.UnsafeOffset]
	v := ssa.Value{Op: ssa.UnsafeLoad, Kind: ssa.KindOf(kind), Access: access}
	var made, result *ssa.Value
	switch b.in.Op {
	case regcode.UnsafeGet:
		made = b.effect(v, base, offset)
		if result = made; kind == classfile.Boolean {
			result = b.test(regcode.Ne, result, b.Const(ssa.Int, 0))
		}
	case regcode.UnsafePut:
		v.Op, v.Kind = ssa.UnsafeStore, ssa.Void
		made = b.effect(v, base, offset, b.narrow(kind, b.slots[regcode.UnsafeValue]))
	default:
		v.Op = ssa.UnsafeSwap
		expected := b.slots[regcode.UnsafeValue]
		made = b.effect(v, base, offset, expected, b.slots[regcode.UnsafeValue+regcode.Slot(kind.Slots())])
		if result = made; b.in.Op == regcode.UnsafeCompareAndSet {
			result = b.test(regcode.Eq, result, expected)
		}
	}
	if result != nil {
		b.define(result)
	}
	if made.ClobbersMemory() {
		b.forgetStores()
	}
}

// test returns the boolean that says whether x compares so with y.
func (b *builder) test(cond regcode.Cond, x, y *ssa.Value) *ssa.Value {
	return b.Pick(cond, x, y, b.Const(ssa.Int, 1), b.Const(ssa.Int, 0))
}
