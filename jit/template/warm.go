// Getting ready for the first compilation.

package template

import (
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
)

// warmRegisters is how many registers small methods get by on.
const warmRegisters = 7

// Warm has the assembler meet the forms of instruction that every program needs, and throws the code away.
// Its first sight of a form costs as much as a hundred copies, and no Java thread need wait for these.
func (c *Compiler) Warm() {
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
		}
		field := idiom.Within(r, heap.LengthOffset)
		a.Load(idiom.Bits32, r, masm.At(masm.Base, meta.RootsStart))
		a.LoadAddress(masm.T0, idiom.Within(r, 0))
		a.Store(idiom.Bits32, field, masm.K(0))
		a.Move(masm.Int, r, masm.R(masm.T0))
		a.Branch(regcode.Ne, masm.Int, masm.M(idiom.Within(r, 0)), masm.K(meta.RecordsStart), somewhere)
		idiom.MarkCard(a, field)
		for other := masm.FirstGeneral; other < masm.FirstGeneral+warmRegisters; other++ {
			a.Move(masm.Int, other, masm.R(r))
			a.Load(idiom.Bits32, other, field)
			a.Store(idiom.Bits32, field, masm.R(other))
			a.Load(idiom.Bits32, other, masm.Mem{Base: masm.T0, Index: r, Shift: 2, Disp: heap.ElementsOffset})
			a.Branch(regcode.Lt, masm.Int, masm.R(r), masm.R(other), somewhere)
			a.Branch(masm.Above, masm.Int, masm.M(field), masm.R(other), somewhere)
		}
	}
}
