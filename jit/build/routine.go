// Calls of routines.

package build

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
)

// callRoutine emits the current call, if m has a routine.
func (b *builder) callRoutine(m *class.Method, args []*ssa.Value) bool {
	code := m.Code.Load()
	if code == nil || code.Instrs[1].Op != regcode.Routine {
		return false
	}
	b.explain(m, false, unit.IsNative)
	if v := (ssa.Value{Op: ssa.Routine}); b.foldRoutine(code.Instrs[1].K, args, &v) {
		b.jump(b.index + 1)
	} else {
		b.emitCall(v, b.Const(ssa.Int, int64(m.Word)), args)
	}
	return true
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
