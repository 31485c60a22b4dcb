// Getting ready for the first compilation.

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

// What most methods get by on.
const (
	warmRegisters = 9
	warmScopes    = 5
	warmInstrs    = 256
)

// Warm does ahead of time what the first compilations would do, so that no Java thread waits for it.
func (c *Compiler) Warm() {
	c.meetForms()
	for range warmScopes {
		c.spare = append(c.spare, &scope{instrs: touched[regcode.Instr](warmInstrs), targets: touched[target](warmInstrs)})
	}
	c.Marks, c.exits, c.saved = touched[unit.Mark](2*warmInstrs), touched[exit](warmInstrs), touched[binding](4*warmInstrs)
}

// touched returns an empty slice whose n elements of room have their pages.
func touched[T any](n int) []T {
	room := make([]T, n)
	clear(room)
	return room[:0]
}

// meetForms has the assembler meet the forms of instruction that every program needs, and throws the code away.
// Its first sight of a form costs as much as a hundred copies.
func (c *Compiler) meetForms() {
	a := c.asm
	a.Begin(meta.CodeStart)
	somewhere := a.NewLabel()
	a.Bind(somewhere)
	numbers := [...]int32{0, 8, 1 << 16} // one of each size
	for r := masm.FirstGeneral; r < masm.FirstGeneral+warmRegisters; r++ {
		for _, n := range numbers {
			for _, access := range [...]regcode.Access{idiom.Bits32, idiom.Bits64} {
				a.Load(access, r, masm.At(masm.FP, n))
				a.Store(access, masm.At(masm.FP, n), masm.R(r))
			}
			a.Move(masm.Int, r, masm.K(n))
			a.Branch(regcode.Eq, masm.Int, masm.R(r), masm.K(n), somewhere)
			a.Binary(regcode.Add, masm.Int, r, r, masm.K(n))
			a.Binary(regcode.And, masm.Int, r, r, masm.K(n))
			a.Binary(regcode.Shl, masm.Int, r, r, masm.K(n))
			a.Binary(regcode.Shr, masm.Int, r, r, masm.K(n))
		}
		field := idiom.Within(r, heap.LengthOffset)
		a.Load(idiom.Bits32, r, masm.At(masm.Base, meta.RootsStart))
		a.LoadAddress(masm.T0, idiom.Within(r, 0))
		a.Store(idiom.Bits32, field, masm.K(0))
		a.Move(masm.Int, r, masm.R(masm.T0))
		a.Move(masm.Int, masm.T0, masm.R(r))
		a.Store(idiom.Bits32, idiom.Within(masm.T0, heap.LengthOffset), masm.R(r))
		a.Load(idiom.Bits32, masm.T0, idiom.Within(r, 0))
		a.Load(idiom.Bits32, masm.T1, idiom.Within(r, 0))
		a.Branch(regcode.Ne, masm.Int, masm.M(idiom.Within(r, 0)), masm.K(meta.RecordsStart), somewhere)
		idiom.MarkCard(a, field)
		for other := masm.FirstGeneral; other < masm.FirstGeneral+warmRegisters; other++ {
			a.Move(masm.Int, other, masm.R(r))
			a.Load(idiom.Bits32, other, field)
			a.Load(regcode.Access(classfile.Byte), other, field)
			a.Store(idiom.Bits32, field, masm.R(other))
			a.Load(regcode.Access(classfile.Byte), other, masm.Mem{Base: masm.T0, Index: r, Disp: heap.ElementsOffset})
			a.Binary(regcode.Add, masm.Int, r, r, masm.R(other))
			a.Binary(regcode.Sub, masm.Int, r, r, masm.R(other))
			a.Binary(regcode.Add, masm.Int, other, r, masm.K(1))
			a.Load(idiom.Bits32, other, masm.Mem{Base: masm.T0, Index: r, Shift: 2, Disp: heap.ElementsOffset})
			a.Branch(regcode.Lt, masm.Int, masm.R(r), masm.R(other), somewhere)
			a.Branch(masm.Above, masm.Int, masm.M(field), masm.R(other), somewhere)
		}
	}
}
