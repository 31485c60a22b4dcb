// The code for loads and stores.

package codegen

import (
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

func isSmall(v *ssa.Value) bool { return v.Op == ssa.Const && uint64(v.Int) < idiom.MaxFoldedIndex }

func (c *Generator) access(v *ssa.Value) {
	switch v.Op {
	case ssa.Fence:
		idiom.Fence(c.asm, v.Access)
	case ssa.UnsafeSwap:
		c.swap(v)
	case ssa.Load, ssa.LoadElement, ssa.UnsafeLoad:
		at := c.address(v)
		c.asm.Load(v.Access, c.result(v), at)
	default:
		stored := v.LastArg()
		value := masm.K(stored.Int)
		if stored.Op != ssa.Const || stored.Int != int64(int32(stored.Int)) {
			value = masm.R(c.use(stored))
		}
		at := c.address(v)
		if c.asm.Store(v.Access, at, value); stored.Kind == ssa.Ref && !v.Is(ssa.NoCardMark) && !v.IsOffHeap() {
			c.markCard(v, at)
		}
	}
}

func (c *Generator) markCard(v *ssa.Value, at masm.Mem) {
	if v.Op >= ssa.UnsafeLoad && !v.Is(ssa.InHeap) {
		idiom.MarkUnsafeCard(c.asm, c.values[v.Args[0].ID].reg, at)
	} else {
		idiom.MarkCard(c.asm, at)
	}
}

// address returns the place that v accesses. It may be in terms of T0.
func (c *Generator) address(v *ssa.Value) masm.Mem {
	if v.Op <= ssa.Store {
		return idiom.Within(c.use(v.Args[0]), int32(v.Int))
	}
	if v.IsOffHeap() {
		return masm.At(c.use(v.Args[1]), 0)
	}
	c.lockIfLoaded(v.Args[1])
	o, index := c.use(v.Args[0]), v.Args[1]
	at := masm.Mem{Base: o}
	if v.Op < ssa.UnsafeLoad {
		at.Shift, at.Disp = v.Access.Kind().Shift(), heap.ElementsOffset+int32(v.Int)
	} else if !v.Is(ssa.InHeap) || v.Op == ssa.UnsafeSwap {
		return idiom.UnsafeAddress(c.asm, o, !v.Is(ssa.InHeap), c.operand(index))
	} else if at.Disp = int32(v.Int); v.Is(ssa.Scaled) {
		at.Shift = v.Access.Kind().Shift()
	}
	switch isAddress := v.Args[0].Kind == ssa.Address; {
	case isSmall(index) && isAddress:
		return masm.At(o, at.Disp+int32(index.Int)<<at.Shift)
	case isSmall(index):
		return idiom.Within(o, at.Disp+int32(index.Int)<<at.Shift)
	case isAddress:
		at.Index = c.use(index)
	default:
		at.Base, at.Index = masm.T0, c.use(index)
		c.asm.LoadAddress(masm.T0, idiom.Within(o, 0))
	}
	return at
}

func (c *Generator) swap(v *ssa.Value) {
	kind := machineKind(v.Kind)
	expected, replacement, found := c.use(v.Args[2]), c.use(v.Args[3]), c.separateResult(v)
	at := c.address(v)
	c.asm.CompareAndSwap(kind, at, expected, replacement)
	if c.asm.Move(kind, found, masm.R(masm.T0)); v.Kind == ssa.Ref {
		c.markCard(v, at)
	}
}
