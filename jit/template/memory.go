// Templates for fields and array elements.

package template

import (
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/unit"
)

// useObject is use for a reference that must not be null.
func (c *Compiler) useObject(s regcode.Slot) masm.Reg {
	r := c.use(s, masm.Int)
	if b := c.known(s); !b.is(nonNull) {
		c.asm.Branch(regcode.Eq, masm.Int, masm.R(r), masm.K(0), c.leave(unit.SlowPath))
		c.learn(r, nonNull, nil)
	}
	return r
}

// toStore is operand for a value on its way to memory, where a constant of any kind will do.
func (c *Compiler) toStore(s regcode.Slot, kind classfile.Kind) masm.Operand {
	if b := c.known(s); b.is(isNumber) {
		return masm.K(b.bits)
	}
	return masm.R(c.use(s, kind))
}

// put stores value, keeping only the low bit of a boolean. It may overwrite T2.
func (c *Compiler) put(access regcode.Access, at masm.Mem, value masm.Operand) {
	if access.Kind() == classfile.Boolean {
		if value.Bits &= 1; value.Class == masm.Register {
			c.asm.Binary(regcode.And, masm.Int, masm.T2, value.Reg, masm.K(1))
			value = masm.R(masm.T2)
		}
	}
	c.asm.Store(access, at, value)
}

func (c *Compiler) field() {
	in, access := c.in, c.in.Access()
	form := in.Op.Info().Form
	if form.Has(regcode.DefinesA) && form.Has(regcode.UsesB) && access&regcode.Volatile == 0 && c.foldField() {
		return
	}
	var value masm.Operand
	if form.Has(regcode.UsesA) {
		value = c.toStore(in.A, access.Kind())
	}
	holder, isYoung := masm.T0, false
	if form.Has(regcode.UsesB) {
		holder, isYoung = c.useObject(in.B), c.known(in.B).facts&young != 0
	} else {
		c.asm.Load(idiom.Bits32, holder, masm.At(masm.Base, in.X))
	}
	at := idiom.Within(holder, in.K)
	if form.Has(regcode.DefinesA) {
		c.produce(func(dst masm.Reg) { c.asm.Load(access, dst, at) })
		return
	}
	c.put(access, at, value)
	if access.Kind() == classfile.Reference && value.Class != masm.Constant && !isYoung {
		idiom.MarkCard(c.asm, at)
	}
}

func (c *Compiler) array() {
	switch in := c.in; {
	case in.Op == regcode.Length:
		if array := c.constantRoot(in.B); array != 0 {
			c.defineNumber(c.Links.Length(array))
			return
		}
		array := c.useObject(in.B)
		c.produce(func(dst masm.Reg) { c.asm.Load(idiom.Bits32, dst, idiom.Within(array, heap.LengthOffset)) })
	case in.Op >= regcode.Store8:
		c.storeElement()
	case !c.foldElement():
		at := c.element(c.checkIndex())
		c.produce(func(dst masm.Reg) { c.asm.Load(masm.Plain(c.kind()), dst, at) })
	}
}

// checkIndex returns the array and the index of the current instruction. Null has a length of zero.
func (c *Compiler) checkIndex() (array masm.Reg, index masm.Operand) {
	if index = c.operand(c.in.C, masm.Int); uint64(index.Bits) > idiom.MaxFoldedIndex {
		index = masm.R(c.use(c.in.C, masm.Int))
	}
	array = c.use(c.in.B, masm.Int)
	c.asm.Branch(masm.BelowOrEqual, masm.Int, masm.M(idiom.Within(array, heap.LengthOffset)), index, c.leave(unit.SlowPath))
	c.learn(array, nonNull, nil)
	return array, index
}

// element returns the address of an element of the current instruction's kind. It may use T0.
func (c *Compiler) element(array masm.Reg, index masm.Operand) masm.Mem {
	shift := c.kind().Shift()
	if index.Class == masm.Constant {
		return idiom.Within(array, heap.ElementsOffset+int32(index.Bits)<<shift)
	}
	c.asm.LoadAddress(masm.T0, idiom.Within(array, 0))
	return masm.Mem{Base: masm.T0, Index: index.Reg, Shift: shift, Disp: heap.ElementsOffset}
}

func (c *Compiler) storeElement() {
	value := c.toStore(c.in.A, c.kind())
	storesObject := c.in.Op == regcode.StoreRef && value.Class == masm.Register
	var component masm.Reg
	if storesObject {
		component = c.temp()
	}
	array, index := c.checkIndex()
	switch {
	case storesObject && c.known(c.in.B).class != c.Universe.ObjectArray:
		c.Links.Class(c.Universe.ObjectArray.Word)
		idiom.CheckStore(c.asm, array, value.Reg, component, c.Universe.ObjectArray.Word, c.leave(unit.SlowPath))
	case c.in.Op == regcode.Store8 && (value.Class == masm.Register || value.Bits&^1 != 0):
		c.asm.Load(idiom.Bits32, masm.T1, idiom.Within(array, heap.ClassOffset))
		c.asm.Load(idiom.Bits8, masm.T1, idiom.Record(masm.T1, meta.ClassElementMask))
		c.asm.Binary(regcode.And, masm.Int, masm.T1, masm.T1, value)
		value = masm.R(masm.T1)
	}
	at := c.element(array, index)
	c.asm.Store(masm.Plain(c.kind()), at, value)
	if storesObject && c.known(c.in.B).facts&young == 0 {
		idiom.MarkCard(c.asm, at)
	}
}
