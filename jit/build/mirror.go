// The methods of a Class that is a constant. Method handles make all their casts and type tests by these.

package build

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
)

// classIn returns the class whose mirror v is known to be, or nil.
func (b *builder) classIn(v *ssa.Value) *class.Class {
	if mirror := b.objectOf(v); mirror != heap.Null {
		return b.Universe.Reflected(mirror)
	}
	return nil
}

func (b *builder) expandClass(name string, args []*ssa.Value) *ssa.Value {
	c := b.classIn(args[0])
	switch {
	case c == nil:
	case name == "isPrimitive":
		return b.truth(c.IsPrimitive())
	case name == "isAssignableFrom" && b.classIn(args[1]) != nil:
		return b.truth(b.classIn(args[1]).IsSubtypeOf(c))
	case c.IsPrimitive():
	case name == "isInstance":
		return b.instanceOf(args[1], c)
	case name == "cast" && b.mayGuess():
		if holds, decided := ssa.IsInstance(args[1], c); holds || !decided {
			return b.refine(b.check(typed(ssa.Value{Op: ssa.CastGuard, Kind: ssa.Ref, Cause: unit.Unreached}, c), args[1]))
		}
	}
	return nil
}

// acceptSame ends a call of isAssignableFrom where the two classes are one, as they mostly are when reflection checks a receiver.
func (b *builder) acceptSame(to, from *ssa.Value) {
	index, slots := b.index, b.slots
	same, other := b.split(regcode.Eq, to, from, 0.5)
	b.Block, b.slots = same, b.List(slots)
	b.define(b.truth(true))
	b.jump(index + 1)
	b.Block, b.slots = other, slots
	b.at(index)
}

func (b *builder) truth(holds bool) *ssa.Value { return b.Const(ssa.Int, heap.BoolValue(holds).Long()) }

// newArrayOf returns nil unless the class of the array exists.
func (b *builder) newArrayOf(component *class.Class, length *ssa.Value) *ssa.Value {
	if component == nil || component.Record.Array == 0 {
		return nil
	}
	return b.newObject(ssa.NewArray, b.Universe.ClassAt(component.Record.Array), b.guard(regcode.Ge, length, b.Const(ssa.Int, 0), unit.SlowPath))
}
