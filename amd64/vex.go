// The VEX and EVEX encodings of vector instructions. They are regular enough to need no cache of forms.

package amd64

import (
	"encoding/binary"

	"github.com/twitchyliquid64/golang-asm/obj/x86"

	"github.com/lungo-vm/lungo/jit/masm"
)

// A vexOp is an opcode in its low byte, with the fields that the manual lists before it. Zero is none.
type vexOp uint32

const (
	p66 vexOp = 1 << 8 // the prefixes
	pF3 vexOp = 2 << 8
	pF2 vexOp = 3 << 8

	m0F   vexOp = 1 << 10 // the maps
	m0F38 vexOp = 2 << 10
	m0F3A vexOp = 3 << 10

	w1       vexOp = 1 << 12
	evexW1   vexOp = 1 << 13 // W1 with EVEX, and W0 with VEX
	evexOnly vexOp = 1 << 14
	underK1  vexOp = 1<<15 | evexOnly

	digitShift = 16 // an opcode's extension, which stands in place of a register
)

// A place is the operand that may be in memory. Otherwise it is a register, by the processor's number.
type place struct {
	number  byte
	mem     masm.Mem
	isMem   bool
	literal masm.Label // if it is one
}

// The numbers that have a second meaning as the base of an address.
const needsSIB, needsDisplacement = 4, 5

// k1 is the one mask register in use. It holds nothing between two operations.
const k1 = 1

func number(r masm.Reg) byte {
	if r.IsFloat() {
		return byte(r - masm.FloatTemp)
	}
	return byte(register(r) - x86.REG_AX)
}

func in(r masm.Reg) place { return place{number: number(r)} }
func at(m masm.Mem) place { return place{mem: m, isMem: true} }

// placeOf returns that of an operand of so many bytes, which a constant is repeated to fill.
func (a *Assembler) placeOf(o masm.Operand, bytes int) place {
	switch o.Class {
	case masm.Memory:
		return at(o.Mem)
	case masm.Constant:
		return a.literal(o.Bits, bytes)
	}
	return in(o.Reg)
}

// widthOf returns the field that gives a general register the size of kind.
func widthOf(kind masm.Kind) vexOp { return w1 * vexOp(bit(masm.Has64Bits(kind))) }

func bit(holds bool) byte {
	if holds {
		return 1
	}
	return 0
}

// vex emits op on vectors of so many bytes. An instruction with no second register has zero for it.
func (a *Assembler) vex(op vexOp, bytes int, first, second byte, rm place, immediate ...byte) {
	base, index := rm.number, byte(0)
	if rm.isMem {
		if base = needsDisplacement; rm.mem.Base != masm.NoReg {
			base = number(rm.mem.Base)
		}
		if rm.mem.Index != masm.NoReg {
			index = number(rm.mem.Index)
		}
	}
	extensions, opcodeMap := ^(first>>3<<7|index>>3<<6|base>>3<<5)&0xe0, byte(op>>10&3)
	fields, length := ^second&15<<3|byte(op>>8&3), byte(bytes/32)
	isEVEX := bytes == zmmBytes || op&evexOnly != 0
	switch {
	case isEVEX:
		a.Code = append(a.Code, 0x62, extensions|0x10|opcodeMap, bit(op&(w1|evexW1) != 0)<<7|fields|4, length<<5|8|bit(op&underK1 == underK1))
	case opcodeMap == 1 && op&w1 == 0 && extensions&0x60 == 0x60:
		a.Code = append(a.Code, 0xc5, extensions&0x80|fields|length<<2)
	default:
		a.Code = append(a.Code, 0xc4, extensions|opcodeMap, bit(op&w1 != 0)<<7|fields|length<<2)
	}
	if a.Code = append(a.Code, byte(op)); rm.isMem {
		a.address(first&7<<3, base&7, index&7, rm.mem, isEVEX)
	} else {
		a.Code = append(a.Code, 0xc0|first&7<<3|base&7)
	}
	if rm.literal != 0 {
		a.referBesideCode(rm.literal, len(immediate))
	}
	a.Code = append(a.Code, immediate...)
}

// address emits ModRM and what follows. EVEX scales a short displacement by a size that depends on the opcode, so it gets none.
func (a *Assembler) address(modRM, base, index byte, m masm.Mem, isEVEX bool) {
	size := 4
	switch {
	case m.Base == masm.NoReg:
	case m.Disp == 0 && base != needsDisplacement:
		size = 0
	case m.Disp == int32(int8(m.Disp)) && !isEVEX:
		size, modRM = 1, modRM|0x40
	default:
		modRM |= 0x80
	}
	const noIndex = needsSIB
	switch {
	case m.Index != masm.NoReg:
		a.Code = append(a.Code, modRM|needsSIB, m.Shift<<6|index<<3|base)
	case base == needsSIB, m.Base == masm.NoReg: // without SIB, the second would be relative to the next instruction
		a.Code = append(a.Code, modRM|needsSIB, noIndex<<3|base)
	default:
		a.Code = append(a.Code, modRM|base)
	}
	a.Code = binary.LittleEndian.AppendUint32(a.Code, uint32(m.Disp))[:len(a.Code)+size]
}
