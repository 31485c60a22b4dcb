// Templates for type checks, and the search of a class's table that they share with interface calls.

package template

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
)

// lookUp replaces the class in T0 with the value that its table has for key, which is in no temporary.
func (c *Compiler) lookUp(key masm.Operand, missing masm.Label) {
	const mask, index, table = masm.T0, masm.T1, masm.T2
	a := c.asm
	if key.Class == masm.Constant {
		a.Move(masm.Int, index, masm.K(meta.Hash(meta.Offset(key.Bits))-1))
	} else {
		a.Binary(regcode.Mul, masm.Int, index, key.Reg, masm.K(meta.HashMultiplier))
		a.Binary(regcode.Ushr, masm.Int, index, index, masm.K(meta.HashShift))
		a.Binary(regcode.Add, masm.Int, index, index, masm.K(-1))
	}
	a.Load(bits64, table, record(masm.T0, meta.ClassTable))
	a.Binary(regcode.Ushr, masm.Long, mask, table, masm.K(32))
	a.Convert(masm.Long, masm.Int, table, table)
	a.Binary(regcode.Add, masm.Long, table, table, masm.R(masm.Base))

	next, entry := a.NewLabel(), masm.Mem{Base: table, Index: index, Shift: 3}
	a.Bind(next)
	a.Binary(regcode.Add, masm.Int, index, index, masm.K(1))
	a.Binary(regcode.And, masm.Int, index, index, masm.R(mask))
	a.Branch(regcode.Eq, masm.Int, masm.M(entry), masm.K(0), missing)
	a.Branch(regcode.Ne, masm.Int, masm.M(entry), key, next)
	a.Load(bits64, masm.T0, entry)
	a.Binary(regcode.Ushr, masm.Long, masm.T0, masm.T0, masm.K(32))
}

// testSubtype goes on if the object in o is an instance of want. It may also jump to yes.
func (c *Compiler) testSubtype(o masm.Reg, want *class.Class, yes, no masm.Label) {
	a, word := c.asm, masm.K(want.Word)
	if element := want.Element(); element.Flags.Is(classfile.Final) {
		a.Branch(regcode.Ne, masm.Int, masm.M(within(o, heap.ClassOffset)), word, no)
		return
	}
	a.Load(bits32, masm.T0, within(o, heap.ClassOffset))
	if display := want.Record.DisplayOffset; display != 0 {
		a.Branch(regcode.Ne, masm.Int, masm.M(record(masm.T0, int32(display))), word, no)
		return
	}
	if !want.IsInterface() {
		a.Branch(regcode.Eq, masm.Int, masm.R(masm.T0), word, yes)
	}
	c.lookUp(word, c.leave(SlowPath))
	a.Branch(regcode.Ne, masm.Int, masm.R(masm.T0), masm.K(meta.IsSubtype), no)
}

func (c *Compiler) skipIfNull(s regcode.Slot, r masm.Reg, to masm.Label) {
	if b := c.known(s); !b.is(nonNull) {
		c.asm.Branch(regcode.Eq, masm.Int, masm.R(r), masm.K(0), to)
	}
}

func (c *Compiler) checkCast() {
	want := c.classOperand()
	if b := c.known(c.in.B); b.is(isNumber) || b.class != nil && b.class.IsSubtypeOf(want) {
		return
	}
	o, done := c.use(c.in.B, masm.Int), c.asm.NewLabel()
	c.skipIfNull(c.in.B, o, done)
	c.testSubtype(o, want, done, c.leave(SlowPath))
	c.asm.Bind(done)
}

func (c *Compiler) instanceOf() {
	want := c.classOperand()
	if b := c.known(c.in.B); b.class != nil {
		c.defineConstant(heap.BoolValue(b.class.IsSubtypeOf(want)), 0)
		return
	}
	a, o, result := c.asm, c.use(c.in.B, masm.Int), c.temp()
	yes, done := a.NewLabel(), a.NewLabel()
	a.Move(masm.Int, result, masm.K(0))
	c.skipIfNull(c.in.B, o, done)
	c.testSubtype(o, want, yes, done)
	a.Bind(yes)
	a.Move(masm.Int, result, masm.K(1))
	a.Bind(done)
	c.produce(func(dst masm.Reg) { a.Move(masm.Int, dst, masm.R(result)) })
}

// testNeverLinked is a type check that has seen only null, which needs no class.
func (c *Compiler) testNeverLinked() {
	o := c.use(c.in.B, masm.Int)
	c.asm.Branch(regcode.Ne, masm.Int, masm.R(o), masm.K(0), c.leave(Unlinked))
	if c.in.Op == regcode.LinkInstanceOf {
		c.defineNumber(0)
	}
}

// checkStore leaves unless value may be stored in array. It overwrites the register component.
func (c *Compiler) checkStore(array, value, component masm.Reg) {
	if b := c.known(c.in.B); b.class == c.Universe.ObjectArray {
		return
	}
	a, done, inTable := c.asm, c.asm.NewLabel(), c.asm.NewLabel()
	c.skipIfNull(c.in.A, value, done)
	a.Load(bits32, component, within(array, heap.ClassOffset))
	a.Branch(regcode.Eq, masm.Int, masm.R(component), masm.K(c.Universe.ObjectArray.Word), done)
	a.Load(bits32, component, record(component, meta.ClassComponent))
	a.Load(bits32, masm.T0, within(value, heap.ClassOffset))
	a.Branch(regcode.Eq, masm.Int, masm.R(masm.T0), masm.R(component), done)
	a.Load(bits32, masm.T1, record(component, meta.ClassDisplayOffset))
	a.Branch(regcode.Eq, masm.Int, masm.R(masm.T1), masm.K(0), inTable)
	a.Binary(regcode.Add, masm.Int, masm.T1, masm.T1, masm.R(masm.T0))
	a.Branch(regcode.Eq, masm.Int, masm.M(record(masm.T1, 0)), masm.R(component), done)
	a.Bind(inTable) // a table has no entry for a class with a display offset, so a mismatch leaves
	c.lookUp(masm.R(component), c.leave(SlowPath))
	a.Branch(regcode.Ne, masm.Int, masm.R(masm.T0), masm.K(meta.IsSubtype), c.leave(SlowPath))
	a.Bind(done)
}
