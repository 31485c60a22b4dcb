// Fields and arrays.

package build

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/throw"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// memory remembers what was stored in the objects that the graph allocates. A later pass would forward those
// stores too, but inlining cannot wait: this is how a call through a lambda's captured value finds its target.
type memory struct {
	aliases map[any]ssa.Alias // by *class.Field, or by the kind of an element
	stored  map[place]store
	clock   int
	forgot  int               // when anything might last have changed
	changed map[ssa.Alias]int // when a field of some other object last did
}

type place struct {
	object *ssa.Value
	alias  ssa.Alias
}

type store struct {
	value *ssa.Value
	block *ssa.Block
	time  int
}

func (m *memory) forgetStores() { m.forgot = m.clock }

func (b *builder) alias(key any) ssa.Alias {
	alias, known := b.aliases[key]
	if !known {
		alias, b.aliases[key] = ssa.Alias(b.Aliases), ssa.Alias(b.Aliases)
		b.Aliases++
		if _, isElement := key.(classfile.Kind); isElement {
			b.ElementAliases = append(b.ElementAliases, alias)
		}
	}
	return alias
}

// element returns a LoadElement or a StoreElement. Booleans count as bytes, since baload and bastore serve both.
func (b *builder) element(op ssa.Op, kind classfile.Kind) ssa.Value {
	if kind == classfile.Boolean {
		kind = classfile.Byte
	}
	v := ssa.Value{Op: op, Kind: ssa.Void, Access: regcode.Access(kind), Alias: b.alias(kind)}
	if op == ssa.LoadElement {
		v.Kind = ssa.KindOf(kind)
	}
	return v
}

// narrow returns v as it reads once it has been stored as the given kind.
func (b *builder) narrow(kind classfile.Kind, v *ssa.Value) *ssa.Value {
	if kind == ssa.KindOf(kind) {
		return v
	}
	return b.Convert(kind, v)
}

func (b *builder) field() {
	in, form := b.in, b.in.Op.Info().Form
	f := b.method.Class.ResolvedField(b.code.Notes[b.index].Pool)
	var holder *ssa.Value
	if f.IsStatic() {
		holder = b.root(f.Class.Mirror)
	} else {
		holder = b.nonNull(in.B)
	}
	if form.Has(regcode.UsesA) {
		b.storeField(f, in.Access(), holder, b.narrow(f.Kind, b.slots[in.A]))
	} else {
		b.define(b.loadField(f, in.Access(), holder))
	}
}

func (b *builder) storeField(f *class.Field, access regcode.Access, holder, value *ssa.Value) {
	at := place{holder.Unguarded(), b.alias(f)}
	b.effect(ssa.Value{Op: ssa.Store, Kind: ssa.Void, Access: access, Alias: at.alias, Int: int64(f.Offset)}, holder, value)
	if b.clock++; at.object.Op == ssa.New {
		b.stored[at] = store{value, b.Block, b.clock}
	} else {
		b.changed[at.alias] = b.clock
	}
}

func (b *builder) loadField(f *class.Field, access regcode.Access, holder *ssa.Value) *ssa.Value {
	if f.IsReferent() { // any safepoint may clear it, so the load must not be shared or moved
		return b.peek(holder, ssa.Ref, int32(f.Offset))
	}
	v := ssa.Value{Op: ssa.Load, Kind: ssa.KindOf(f.Kind), Access: access, Alias: b.alias(f), Int: int64(f.Offset)}
	if v.IsOrdered() {
		b.forgetStores()
	} else if known := b.foldField(f, place{holder.Unguarded(), v.Alias}); known != nil {
		return known
	}
	if f.NeverChanges() && b.method.Name != "<init>" {
		v.Flags |= ssa.Immutable
	}
	if f.Flags.Is(classfile.Final) && !f.IsStatic() {
		v.Flags |= ssa.Final
	}
	return b.Emit(typed(v, b.unit.Links.Declared(f.Class, f.Descriptor)), holder)
}

// foldField returns the value of a field if that is known without a load, and otherwise nil.
func (b *builder) foldField(f *class.Field, at place) *ssa.Value {
	if holder := rootOf(at.object); holder != 0 && !f.IsStatic() {
		if k, known := b.unit.Links.Field(holder, f.Offset, f.Kind); known {
			return b.constant(ssa.KindOf(f.Kind), k)
		}
		return nil
	}
	s, known := b.stored[at]
	keeps := f.Flags.Is(classfile.Final) && (f.Class.Privileged || f.NeverChanges())
	if known && s.block.Dominates(b.Block) && (keeps || s.time > max(b.forgot, b.changed[at.alias])) {
		return s.value
	}
	return nil
}

func (b *builder) length(array *ssa.Value) *ssa.Value {
	if root := rootOf(array); root != 0 {
		return b.Const(ssa.Int, b.unit.Links.Length(root))
	}
	return b.Emit(ssa.Value{Op: ssa.Length, Kind: ssa.Int}, array)
}

func (b *builder) array() {
	in, kind := b.in, b.kind()
	if in.Op == regcode.Length {
		b.define(b.length(b.nonNull(in.B)))
		return
	}
	array := b.slots[in.B]
	if b.counter(b.index).Raised.IsCommon() { // or else one check does for both, since null has a length of zero
		array = b.nonNull(in.B)
	}
	index := b.require(masm.Below, b.slots[in.C], b.length(array), throw.ArrayIndexOutOfBoundsException)
	if in.Op >= regcode.Store8 {
		b.effect(b.element(ssa.StoreElement, kind), array, index, b.storable(array, b.slots[in.A]))
		return
	}
	if kind == ssa.Ref && array.Is(ssa.Stable) && index.Op == ssa.Const {
		if k, known := b.unit.Links.Element(rootOf(array), index.Int); known {
			b.define(b.constant(ssa.Ref, k))
			return
		}
	}
	v := b.element(ssa.LoadElement, kind)
	if kind == ssa.Ref && array.Class != nil && array.Class.IsArray() {
		v = typed(v, array.Class.Component)
	}
	b.define(b.Emit(v, array, index))
}

// storable returns what goes in the array when value is stored.
func (b *builder) storable(array, value *ssa.Value) *ssa.Value {
	switch kind := b.kind(); {
	case kind == ssa.Ref:
		return b.check(ssa.Value{Op: ssa.StoreGuard, Kind: ssa.Ref}, value, array)
	case kind != classfile.Byte || value.Bounds().Within(ssa.BoundsOf(classfile.Boolean)):
		return b.narrow(kind, value)
	case array.Class != nil && array.Class.IsArray():
		return b.narrow(array.Class.Component.Kind, value)
	}
	mask := b.record(b.classOf(array), classfile.Boolean, meta.ClassElementMask)
	return b.narrow(classfile.Byte, b.Binary(regcode.And, value, mask))
}

func (b *builder) classOf(o *ssa.Value) *ssa.Value {
	return b.Emit(ssa.Value{Op: ssa.ClassOf, Kind: ssa.Int}, o)
}

// record reads a field of the record at an offset in metaspace.
func (b *builder) record(at *ssa.Value, kind classfile.Kind, field int32) *ssa.Value {
	return b.Emit(ssa.Value{Op: ssa.Record, Kind: ssa.Int, Access: regcode.Access(kind), Int: int64(field)}, at)
}
