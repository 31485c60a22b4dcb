// Copies so short that loads and stores take less time than calling a routine. They also let the copy's allocation be removed.

package build

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
)

const maxCopiedElements, maxClonedFields = 6, 12

func isFew(count *ssa.Value) bool {
	return count.Op == ssa.Const && uint64(count.Int) <= maxCopiedElements
}

// copyFew is System.arraycopy, for a few primitives.
func (b *builder) copyFew(from, fromIndex, to, toIndex, count *ssa.Value) bool {
	if !isFew(count) || to.Class == nil || to.Class != from.Class || !to.Class.IsArray() || !to.Class.Component.IsPrimitive() || !b.mayGuess() {
		return false
	}
	b.copyElements(to.Class, from, b.checkedIndexes(from, fromIndex, count.Int), to, b.checkedIndexes(to, toIndex, count.Int))
	return true
}

func (b *builder) checkedIndexes(array, first *ssa.Value, count int64) (indexes []*ssa.Value) {
	if count == 0 { // no index will fail for null, or for a start past the end
		b.guard(masm.BelowOrEqual, first, b.length(b.guard(regcode.Ne, array, b.null(), unit.Unreached)), unit.Unreached)
	}
	for i := range count {
		indexes = append(indexes, b.guard(masm.Below, b.BinaryK(regcode.Add, first, i), b.length(array), unit.Unreached))
	}
	return indexes
}

// copyElements loads all before it stores any, since the two ranges may overlap.
func (b *builder) copyElements(c *class.Class, from *ssa.Value, sources []*ssa.Value, to *ssa.Value, targets []*ssa.Value) {
	var elements []*ssa.Value
	for _, index := range sources {
		elements = append(elements, b.Emit(b.element(ssa.LoadElement, c.Component.Kind), from, index))
	}
	for i, index := range targets {
		b.effect(b.element(ssa.StoreElement, c.Component.Kind), to, index, elements[i])
	}
}

// cloneSmall is Object.clone, if the class and the size of o are known or can be guessed. Otherwise it returns nil.
func (b *builder) cloneSmall(o *ssa.Value) (twin *ssa.Value) {
	switch c := o.Class; {
	case !o.Is(ssa.Exact | ssa.NonNull):
		if this := b.slots[0]; !b.method.IsStatic() && this != nil && this.Unguarded() == o.Unguarded() && b.mayGuess() {
			twin = b.cloneFields(o, b.method.Class) // super.clone() has no profile, but most of its callers have no subclass
		}
	case !c.IsArray():
		twin = b.cloneFields(o, c)
	case isFew(b.length(o)):
		var indexes []*ssa.Value
		for i := range b.length(o).Int {
			indexes = append(indexes, b.Const(ssa.Int, i))
		}
		twin = b.newObject(ssa.NewArray, c, b.length(o))
		b.copyElements(c, o, indexes, twin, indexes)
	}
	if twin != nil {
		b.Emit(ssa.Value{Op: ssa.Fence, Kind: ssa.Void}) // it may have final fields
	}
	return twin
}

// cloneFields deoptimizes unless o is of the class exact.
func (b *builder) cloneFields(o *ssa.Value, exact *class.Class) *ssa.Value {
	var fields []*class.Field
	for c := exact; c != nil; c = c.Super {
		for i := range c.Fields {
			if f := &c.Fields[i]; !f.IsStatic() {
				fields = append(fields, f)
			}
		}
	}
	if len(fields) > maxClonedFields || !b.unit.Links.IsReady(exact) || exact.Record.CloneWords == meta.NoFastAllocation || exact.HeaderSize() != heap.HeaderSize {
		return nil
	}
	if !o.Is(ssa.Exact | ssa.NonNull) {
		o = b.check(ssa.Value{Op: ssa.ClassGuard, Kind: ssa.Ref, Class: exact, Flags: ssa.NonNull | ssa.Exact, Cause: unit.Unreached}, o)
	}
	twin := b.newObject(ssa.New, exact)
	for _, f := range fields {
		b.storeField(f, regcode.Access(f.Kind), twin, b.loadField(f, regcode.Access(f.Kind), o))
	}
	return twin
}
