// Labels, jumps and calls. golang-asm cannot call a label and ends the process if relaxing
// its branches takes long, so the three instructions with a relative target are encoded here.

package amd64

import (
	"encoding/binary"
	"slices"

	"github.com/twitchyliquid64/golang-asm/obj"
	"github.com/twitchyliquid64/golang-asm/obj/x86"

	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
)

// A condition is the low four bits of a conditional jump's opcode.
type condition byte

const (
	overflow condition = iota
	_
	below
	aboveOrEqual
	equal
	notEqual
	belowOrEqual
	above
	_
	_
	parity
	noParity
	less
	greaterOrEqual
	lessOrEqual
	greater
)

var integerConditions = [...]condition{
	regcode.Eq: equal, regcode.Ne: notEqual, regcode.Lt: less, regcode.Ge: greaterOrEqual, regcode.Gt: greater, regcode.Le: lessOrEqual,
	masm.Below: below, masm.AboveOrEqual: aboveOrEqual, masm.Above: above, masm.BelowOrEqual: belowOrEqual,
	masm.NoBits: equal, masm.AnyBits: notEqual,
}

// floatConditions is for a comparison with the operands exchanged. Equality takes two conditions.
var floatConditions = [...]condition{regcode.Lt: above, regcode.Le: aboveOrEqual, regcode.NotLt: belowOrEqual, regcode.NotLe: below}

const (
	opcodeCall   = 0xe8
	opcodeJump   = 0xe9
	opcodeEscape = 0x0f
	opcodeJumpIf = 0x80 // after the escape
	targetSize   = 4
	farAway      = 1 << 30 // a displacement that takes all four bytes
)

// A fixup is four bytes that are to hold where a label is.
type fixup struct {
	at       int32
	label    masm.Label
	fromBase bool  // rather than from the end of the instruction
	rest     uint8 // how much of the instruction follows them
}

// nops has the instruction of each length that does nothing. golang-asm has no way to ask for them.
var nops = [...]string{
	1: "\x90", "\x66\x90", "\x0f\x1f\x00", "\x0f\x1f\x40\x00", "\x0f\x1f\x44\x00\x00", "\x66\x0f\x1f\x44\x00\x00",
	"\x0f\x1f\x80\x00\x00\x00\x00", "\x0f\x1f\x84\x00\x00\x00\x00\x00",
}

// AlignLoop implements masm.Assembler.
func (a *Assembler) AlignLoop() {
	const fetchBlock = 32
	a.align(fetchBlock)
}

func (a *Assembler) align(size int) {
	for len(a.Code)%size != 0 {
		a.Code = append(a.Code, nops[min(size-len(a.Code)%size, len(nops)-1)]...)
	}
}

// refer makes the last four bytes a fixup.
func (a *Assembler) refer(l masm.Label, fromBase bool) {
	a.fixups = append(a.fixups, fixup{at: int32(len(a.Code) - targetSize), label: l, fromBase: fromBase})
}

func (a *Assembler) resolve() error {
	for _, f := range a.fixups {
		target, bound := a.Position(f.label)
		switch {
		case !bound:
			return masm.ErrUnbound
		case f.fromBase:
			target += int32(a.Origin)
			a.AddRelocation(^masm.Relocation(f.at))
		default:
			target -= f.at + targetSize + int32(f.rest)
		}
		binary.LittleEndian.PutUint32(a.Code[f.at:], uint32(target))
	}
	return nil
}

// Relocate implements masm.Assembler. Each part is where a distance to a stub is, or the complement of where an address is.
func (*Assembler) Relocate(code []byte, parts []masm.Relocation, from, to meta.Offset) {
	for _, at := range parts {
		change := from - to
		if at < 0 {
			at, change = ^at, -change
		}
		binary.LittleEndian.PutUint32(code[at:], binary.LittleEndian.Uint32(code[at:])+uint32(change))
	}
}

// Jump implements masm.Assembler.
func (a *Assembler) Jump(to masm.Label) {
	a.Code = append(a.Code, opcodeJump, 0, 0, 0, 0)
	a.refer(to, false)
}

func (a *Assembler) jumpIf(c condition, to masm.Label) {
	a.Code = append(a.Code, opcodeEscape, opcodeJumpIf|byte(c), 0, 0, 0, 0)
	a.refer(to, false)
}

// Branch implements masm.Assembler.
func (a *Assembler) Branch(cond masm.Cond, kind masm.Kind, left, right masm.Operand, to masm.Label) {
	if masm.IsFloat(kind) {
		a.branchOnFloats(cond, kind, left.Reg, right.Reg, to)
		return
	}
	a.jumpIf(a.test(cond, kind, left, right), to)
}

// test compares integers, and returns the condition that then means cond.
func (a *Assembler) test(cond masm.Cond, kind masm.Kind, left, right masm.Operand) condition {
	switch l, r := a.source(kind, left), a.source(kind, right); {
	case cond >= masm.NoBits:
		a.emit(sized(kind, x86.ATESTL, x86.ATESTQ), r, l)
	case left.Class == masm.Register && r == imm(0):
		a.emit(sized(kind, x86.ATESTL, x86.ATESTQ), l, l)
	default:
		a.emit(sized(kind, x86.ACMPL, x86.ACMPQ), l, r)
	}
	return integerConditions[cond]
}

// branchOnFloats compares right with left, because "above" is false for NaN and "below" is not.
func (a *Assembler) branchOnFloats(cond masm.Cond, kind masm.Kind, left, right masm.Reg, to masm.Label) {
	a.compareFloats(kind, right, left)
	switch cond {
	case regcode.Eq:
		unordered := a.NewLabel()
		a.jumpIf(parity, unordered)
		a.jumpIf(equal, to)
		a.Bind(unordered)
	case regcode.Ne:
		a.jumpIf(parity, to)
		a.jumpIf(notEqual, to)
	default:
		a.jumpIf(floatConditions[cond], to)
	}
}

// conditionalMoves has the narrow and the wide move for each condition that a test of integers gives.
var conditionalMoves = [...][2]obj.As{
	below: {x86.ACMOVLCS, x86.ACMOVQCS}, aboveOrEqual: {x86.ACMOVLCC, x86.ACMOVQCC},
	equal: {x86.ACMOVLEQ, x86.ACMOVQEQ}, notEqual: {x86.ACMOVLNE, x86.ACMOVQNE},
	belowOrEqual: {x86.ACMOVLLS, x86.ACMOVQLS}, above: {x86.ACMOVLHI, x86.ACMOVQHI},
	less: {x86.ACMOVLLT, x86.ACMOVQLT}, greaterOrEqual: {x86.ACMOVLGE, x86.ACMOVQGE},
	lessOrEqual: {x86.ACMOVLLE, x86.ACMOVQLE}, greater: {x86.ACMOVLGT, x86.ACMOVQGT},
}

// Select implements masm.Assembler. No move changes the flags.
func (a *Assembler) Select(cond masm.Cond, compared masm.Kind, left masm.Reg, right masm.Operand, kind masm.Kind, dst masm.Reg, then, otherwise masm.Operand) {
	var c condition
	if masm.IsFloat(compared) {
		a.compareFloats(compared, right.Reg, left)
		c = floatConditions[cond]
	} else {
		c = a.test(cond, compared, masm.R(left), right)
	}
	if then.Is(dst) {
		c, then, otherwise = c^1, otherwise, then
	}
	if then.Class != masm.Register {
		a.Move(kind, masm.T0, then)
		then = masm.R(masm.T0)
	}
	a.Move(kind, dst, otherwise)
	a.emit(sized(kind, conditionalMoves[c][0], conditionalMoves[c][1]), reg(then.Reg), reg(dst))
}

// A table is the labels that a JumpTable chooses among.
type table struct {
	start  masm.Label
	labels []masm.Label
}

// JumpTable implements masm.Assembler. Equal tables are shared.
func (a *Assembler) JumpTable(index masm.Reg, labels []masm.Label) {
	if !slices.Equal(labels, a.lastTable.labels) {
		t := table{a.NewLabel(), slices.Clone(labels)}
		a.lastTable, a.later = t, append(a.later, func() {
			a.Bind(t.start)
			for _, l := range t.labels {
				a.Code = append(a.Code, 0, 0, 0, 0)
				a.refer(l, true)
			}
		})
	}
	a.Load(masm.Plain(masm.Int), masm.T0, masm.Mem{Base: masm.Base, Index: index, Shift: 2, Disp: farAway})
	a.refer(a.lastTable.start, true)
	a.Binary(regcode.Add, masm.Long, masm.T0, masm.T0, masm.R(masm.Base))
	a.JumpTo(masm.T0)
}

// JumpTo implements masm.Assembler.
func (a *Assembler) JumpTo(address masm.Reg) { a.emit(obj.AJMP, arg{}, reg(address)) }

// Call implements masm.Assembler.
func (a *Assembler) Call(address masm.Reg) { a.emit(obj.ACALL, arg{}, reg(address)) }

// CallStub implements masm.Assembler.
func (a *Assembler) CallStub(stub meta.Offset) {
	a.Code = append(a.Code, opcodeCall)
	a.AddRelocation(masm.Relocation(len(a.Code)))
	a.Code = binary.LittleEndian.AppendUint32(a.Code, uint32(stub-a.Origin)-uint32(len(a.Code)+targetSize))
}

// Return implements masm.Assembler.
func (a *Assembler) Return() { a.emit(obj.ARET, arg{}, arg{}) }
