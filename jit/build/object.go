// Allocation, type checks and monitors.

package build

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
)

func (b *builder) object() {
	in := b.in
	// Unbalanced locking needs the interpreter's frame. So does entering: such a lock may outlive the last mention of its object.
	if in.Op > regcode.InstanceOf && (in.Op < regcode.MonitorEnter || b.code.ChecksLocks()) {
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
		array := b.newObject(ssa.NewArray, c, b.require(regcode.Ge, b.slots[in.B], b.Const(ssa.Int, 0), throw.NegativeArraySizeException))
		if b.define(array); c.Component.IsPrimitive() && b.fillsItsArrays() {
			array.Flags |= ssa.ToFill
		}
	case in.Op == regcode.NewMultiArray && in.B == 2:
		b.newMatrix(c)
	case in.Op == regcode.CheckCast:
		b.cast(c)
	case in.Op == regcode.InstanceOf:
		b.define(b.instanceOf(b.slots[in.B], c))
	default:
		b.execute()
	}
}

// trapsAtLocks reports whether the graph would deoptimize on every call or trip, which costs more than staying in template code.
func (b *builder) trapsAtLocks() bool {
	locks := func(in regcode.Instr) bool { return in.Op >= regcode.MarkLocks && in.Op <= regcode.MonitorExit }
	return b.code.ChecksLocks() && (b.Entry == 0 || slices.ContainsFunc(b.instrs[b.Entry:b.loopEnds[b.Entry]], locks))
}

// fillsItsArrays reports whether the current method is one of the library's that let nothing see an element that they have not written.
func (b *builder) fillsItsArrays() bool {
	name := b.method.Name
	switch b.method.Class.Name { // only the boot loader can define these
	case "java/lang/StringLatin1", "java/lang/StringUTF16":
		return name == "toChars" || name == "compress"
	case "java/lang/String":
		return name == "encodeUTF8_UTF16" || name == "encode8859_1"
	}
	return false
}

// maxRows is the most rows that are each allocated on their own, which lets them be removed.
const maxRows = 8

func (b *builder) newMatrix(c *class.Class) {
	size := func(s regcode.Slot) *ssa.Value {
		return b.guard(regcode.Ge, b.slots[s], b.Const(ssa.Int, 0), unit.SlowPath)
	}
	rows, columns := size(b.in.A), size(b.in.A+1)
	if b.unit.Links.Class(c.Component.Word); rows.Op != ssa.Const || uint64(rows.Int) > maxRows {
		b.newMatrixAtOnce(c, rows, columns)
		return
	}
	matrix := b.newObject(ssa.NewArray, c, rows)
	for i := range rows.Int {
		b.effect(b.element(ssa.StoreElement, ssa.Ref), matrix, b.Const(ssa.Int, i), b.newObject(ssa.NewArray, c.Component, columns))
	}
	b.define(matrix)
}

// newMatrixAtOnce leaves to Go what does not fit in the thread's buffer.
func (b *builder) newMatrixAtOnce(c *class.Class, rows, columns *ssa.Value) {
	index, slots := b.index, b.slots
	v := ssa.Value{Op: ssa.NewMatrix, Kind: ssa.Ref, Class: c, Flags: ssa.Exact}
	matrix := b.effect(v, rows, columns)
	fits, full := b.split(regcode.Ne, matrix, b.null(), 1-refusalRate)
	v.Op, v.Flags = ssa.Pinned, ssa.Exact|ssa.NonNull
	b.Block, b.slots = fits, b.List(slots)
	b.define(b.Emit(v, matrix))
	b.jump(index + 1)
	b.Block, b.slots = full, slots
	b.at(index)
	b.define(b.callGo(v))
}

func (b *builder) cast(c *class.Class) {
	o, v := b.slots[b.in.B], typed(ssa.Value{Op: ssa.CastGuard, Kind: ssa.Ref, Cause: unit.Raises}, c)
	fails, isCommon := o.Is(ssa.Exact|ssa.NonNull) && !o.Class.IsSubtypeOf(c), b.counter(b.index).Raised.IsCommon()
	switch {
	case fails && isCommon:
		b.raise(throw.ClassCastException)
	case fails:
		b.trap(unit.Raises) // what follows would fold the fields of a constant by the wrong class
	case isCommon:
		b.slots[b.in.B] = b.refine(b.requireInstance(v, o))
	default:
		b.slots[b.in.B] = b.refine(b.check(v, o))
	}
}

func (b *builder) instanceOf(o *ssa.Value, c *class.Class) *ssa.Value {
	v := ssa.Value{Op: ssa.InstanceOf, Kind: ssa.Int, Class: c}
	if idiom.NeedsTable(c) { // which may lack its answer
		return b.check(v, o)
	}
	return b.Emit(v, o)
}

func (b *builder) allocate(op ssa.Op, c *class.Class, length ...*ssa.Value) {
	b.define(b.newObject(op, c, length...))
}

func (b *builder) newObject(op ssa.Op, c *class.Class, length ...*ssa.Value) *ssa.Value {
	b.allocates = true
	return b.check(ssa.Value{Op: op, Kind: ssa.Ref, Class: c, Flags: ssa.NonNull | ssa.Exact}, length...)
}

// checkInitializer deoptimizes unless the thread is in the middle of initializing c.
func (b *builder) checkInitializer(c *class.Class) {
	initializer := b.record(b.Const(ssa.Int, int64(c.Word)), classfile.Int, meta.ClassInitializer)
	b.guard(regcode.Eq, initializer, b.Emit(ssa.Value{Op: ssa.OfThread, Kind: ssa.Int, Int: int64(thread.ContextSerial)}), unit.Unlinked)
}
