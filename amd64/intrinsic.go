// The arithmetic that only the library's intrinsics ask for.

package amd64

import (
	"github.com/twitchyliquid64/golang-asm/obj/x86"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
)

// extremum is Math.min or Math.max of floats. The processor's own is right if the two differ and neither is NaN.
func (a *Assembler) extremum(operator regcode.Operator, kind masm.Kind, dst, left, right masm.Reg) {
	ordinary, ofZeros := sized(kind, x86.AMINSS, x86.AMINSD), x86.AORPS
	if operator == regcode.Max {
		ordinary, ofZeros = sized(kind, x86.AMAXSS, x86.AMAXSD), x86.AANDPS
	}
	if dst == right {
		left, right = right, left
	}
	differ, same, done := a.NewLabel(), a.NewLabel(), a.NewLabel()
	a.Move(kind, dst, masm.R(left))
	a.compareFloats(kind, dst, right)
	a.jumpIf(notEqual, differ)
	a.jumpIf(noParity, same)
	a.emit(instruction(regcode.Add, kind), reg(right), reg(dst))
	a.Jump(done)
	a.Bind(same)
	a.emit(ofZeros, reg(right), reg(dst))
	a.Jump(done)
	a.Bind(differ)
	a.emit(ordinary, reg(right), reg(dst))
	a.Bind(done)
}

// MultiplyAdd implements masm.Assembler.
func (a *Assembler) MultiplyAdd(kind masm.Kind, dst, left, right, addend masm.Reg) {
	if dst == right {
		left, right = right, left
	}
	if dst == left {
		a.emit3(sized(kind, x86.AVFMADD213SS, x86.AVFMADD213SD), reg(addend), reg(right), reg(dst))
		return
	}
	a.Move(kind, dst, masm.R(addend))
	a.emit3(sized(kind, x86.AVFMADD231SS, x86.AVFMADD231SD), reg(right), reg(left), reg(dst))
}
