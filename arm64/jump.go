// Jumps and calls. A call pushes its return address as x86-64's does, so that the VM can read and rewrite the
// return stack in one way. It still links, and a return still goes through the link register, for the predictor.

package arm64

import (
	"encoding/binary"

	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
)

// A condition is a test of the flags. Its lowest bit negates it.
type condition uint32

const (
	equal condition = iota
	notEqual
	aboveOrEqual
	below
	negative
	notNegative
	_
	_
	above
	belowOrEqual
	greaterOrEqual
	less
	greater
	lessOrEqual
)

// field returns c as a conditional select has it.
func (c condition) field() uint32 { return uint32(c) << 12 }

var (
	integerConditions = [...]condition{
		regcode.Eq: equal, regcode.Ne: notEqual, regcode.Lt: less, regcode.Ge: greaterOrEqual, regcode.Gt: greater, regcode.Le: lessOrEqual,
		masm.Below: below, masm.AboveOrEqual: aboveOrEqual, masm.Above: above, masm.BelowOrEqual: belowOrEqual,
		masm.NoBits: equal, masm.AnyBits: notEqual,
	}
	floatConditions = [...]condition{
		regcode.Eq: equal, regcode.Ne: notEqual, regcode.Lt: negative, regcode.Le: belowOrEqual, regcode.NotLt: notNegative, regcode.NotLe: above,
	}
)

// AlignLoop implements masm.Assembler.
func (a *Assembler) AlignLoop() {}

// Jump implements masm.Assembler.
func (a *Assembler) Jump(to masm.Label) {
	a.emit(b, 0)
	a.refer(to, false)
}

// jumpIf emits bCond, cbz or cbnz. To go back further than those reach, it emits the opposite around a jump.
func (a *Assembler) jumpIf(op opcode, bits uint32, to masm.Label) {
	a.reserve(2)
	if target, bound := a.Position(to); !bound || reaches(int(target)-len(a.Code), conditionalBits) {
		a.emit(op, bits)
		a.refer(to, true)
		return
	}
	if op == bCond {
		bits ^= 1
	} else {
		op = cbz + cbnz - op
	}
	a.emit(op, bits|2<<5)
	a.Jump(to)
}

// Branch implements masm.Assembler.
func (a *Assembler) Branch(cond masm.Cond, kind masm.Kind, left, right masm.Operand, to masm.Label) {
	l := a.source(kind, left, valueScratch)
	if !masm.IsFloat(kind) && cond <= regcode.Ne && right.Class == masm.Constant && signed(kind, right.Bits) == 0 {
		a.jumpIf(cbz+opcode(cond), sf(kind)|fields(l, 0, 0), to)
	} else {
		a.jumpIf(bCond, uint32(a.test(cond, kind, l, right)), to)
	}
}

// test compares, and returns the condition that then means cond.
func (a *Assembler) test(cond masm.Cond, kind masm.Kind, left register, right masm.Operand) condition {
	if cond >= masm.NoBits {
		a.withOperand(ands, kind, zero, left, right)
	} else if a.compare(kind, left, right); masm.IsFloat(kind) {
		return floatConditions[cond]
	}
	return integerConditions[cond]
}

// addressAhead sets addressScratch to the address so many instructions from this one.
func (a *Assembler) addressAhead(instructions uint32) {
	a.emit(adr, instructions<<5|fields(addressScratch, 0, 0))
}

// JumpTable implements masm.Assembler. The table is a row of jumps.
func (a *Assembler) JumpTable(index masm.Reg, labels []masm.Label) {
	a.reserve(3 + len(labels))
	a.addressAhead(3)
	a.emit(add, sf(masm.Long)|2<<10|fields(addressScratch, addressScratch, reg(index)))
	a.emit(br, fields(0, addressScratch, 0))
	for _, l := range labels {
		a.Jump(l)
	}
}

// JumpTo implements masm.Assembler.
func (a *Assembler) JumpTo(address masm.Reg) { a.emit(br, fields(0, reg(address), 0)) }

// callSize is the number of instructions in a call.
const callSize = 3

func (a *Assembler) call(op opcode, bits uint32) {
	a.reserve(callSize)
	a.addressAhead(callSize)
	a.emit(push, fields(addressScratch, returnStack, 0))
	a.emit(op, bits)
}

// Call implements masm.Assembler.
func (a *Assembler) Call(address masm.Reg) { a.call(blr, fields(0, reg(address), 0)) }

// CallStub implements masm.Assembler. The upper half of the code area is out of the stubs' reach.
func (a *Assembler) CallStub(stub meta.Offset) {
	a.reserve(callSize)
	if distance := int(stub) - (int(a.Origin) + len(a.Code) + (callSize-1)*instructionSize); reaches(distance, jumpBits) {
		a.call(bl, distanceField(distance, jumpBits))
		a.AddRelocation(masm.Relocation(len(a.Code) - instructionSize))
		return
	}
	a.withConstant(add, masm.Long, constantScratch, reg(masm.Base), int64(stub))
	a.call(blr, fields(0, constantScratch, 0))
}

// Relocate implements masm.Assembler. Each part is where a call is that goes to a stub by its distance.
func (*Assembler) Relocate(code []byte, calls []masm.Relocation, from, to meta.Offset) {
	const field = 1<<jumpBits - 1
	for _, at := range calls {
		word := binary.LittleEndian.Uint32(code[at:])
		binary.LittleEndian.PutUint32(code[at:], word&^field|(word+distanceField(int(from)-int(to), jumpBits))&field)
	}
}

// Return implements masm.Assembler.
func (a *Assembler) Return() {
	a.emit(pop, fields(link, returnStack, 0))
	a.emit(ret, fields(0, link, 0))
}
