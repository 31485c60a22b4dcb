// Emitting values and branches at the end of a block.

package ssa

import (
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/jit/masm"
)

// A Cursor adds values to the end of a block.
type Cursor struct {
	*Graph
	Block *Block
	Place stack.Place // of the values that it makes
}

// Emit is Add for a new value like v.
func (c *Cursor) Emit(v Value, args ...*Value) *Value {
	v.Place = c.Place
	return c.Add(c.NewValue(v, args...))
}

// Add adds v, or else returns something simpler that can stand for it.
func (c *Cursor) Add(v *Value) *Value {
	if simpler := c.simplify(v); simpler != nil {
		return simpler
	}
	return c.Block.Append(v)
}

// Binary emits a op b.
func (c *Cursor) Binary(operator regcode.Operator, a, b *Value) *Value {
	return c.Emit(Value{Op: Binary, Kind: a.Kind, Operator: operator}, a, b)
}

// BinaryK emits a op k.
func (c *Cursor) BinaryK(operator regcode.Operator, a *Value, k int64) *Value {
	if isShift(operator) {
		return c.Binary(operator, a, c.Const(Int, k))
	}
	return c.Binary(operator, a, c.Const(a.Kind, k))
}

// Convert emits a conversion, which may be to a narrow kind.
func (c *Cursor) Convert(to classfile.Kind, a *Value) *Value {
	if to == classfile.Boolean {
		return c.BinaryK(regcode.And, a, 1)
	}
	return c.Emit(Value{Op: Convert, Kind: KindOf(to), Access: regcode.Access(to)}, a)
}

// As emits a conversion between Int and Long, unless v has the kind already.
func (c *Cursor) As(kind Kind, v *Value) *Value {
	if v.Kind == kind {
		return v
	}
	return c.Convert(kind, v)
}

// Pick emits a Select.
func (c *Cursor) Pick(cond masm.Cond, a, b, then, otherwise *Value) *Value {
	return c.Emit(Value{Op: Select, Kind: then.Kind, Cond: cond}, a, b, then, otherwise)
}

// GoOnIf ends the block with a test, and goes on, so often, where a compares so with b. It returns the block for the other outcome.
func (c *Cursor) GoOnIf(cond masm.Cond, a, b *Value, frequency float64) (otherwise *Block) {
	from := c.Block
	otherwise = c.NewBlock(from.Frequency - frequency)
	c.Block = c.NewBlock(frequency)
	from.Finish(c.NewValue(Value{Op: If, Kind: Void, Cond: cond, Place: c.Place}, a, b), c.Block, otherwise)
	return otherwise
}
