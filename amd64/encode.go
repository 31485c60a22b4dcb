// Encoding with golang-asm. It takes a microsecond to assemble one instruction, so each form (an
// opcode, its registers, and the sizes of its numbers) is assembled once, then copied and its holes filled.

package amd64

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"sync"

	"github.com/twitchyliquid64/golang-asm/obj"
	"github.com/twitchyliquid64/golang-asm/obj/x86"
	"github.com/twitchyliquid64/golang-asm/objabi"

	"github.com/lungo-vm/lungo/jit/masm"
)

// hardware maps the portable registers to golang-asm's. The trampolines rely on Base, Context and FP.
var hardware = [...]int16{
	masm.T0: x86.REG_AX, masm.T1: x86.REG_CX, masm.T2: x86.REG_DX,
	masm.Base: x86.REG_R15, masm.Context: x86.REG_R14, masm.FP: x86.REG_BP,
	masm.FirstGeneral: x86.REG_BX, x86.REG_SI, x86.REG_DI, x86.REG_R8, x86.REG_R9, x86.REG_R10, x86.REG_R11, x86.REG_R12, x86.REG_R13,
}

const floatRegisters = 15

func register(r masm.Reg) int16 {
	if r.IsFloat() {
		return x86.REG_X0 + int16(r-masm.FloatTemp)
	}
	if r == masm.SP {
		return x86.REG_SP
	}
	return hardware[r]
}

// A shape is all of an operand but the value of its number.
type shape uint16

// An arg is an operand, ready to encode. The zero arg is none.
type arg struct {
	shape  shape
	number int64
}

// The fields of a shape. A register is in the low bits, as is the base of an address.
const (
	indexShift = 6
	scaleShift = 10
	sizeShift  = 12
	classShift = 14
)

// The sizes of a number.
const (
	size0 shape = iota
	size8
	size32
	size64
)

func sizeOf(n int64) shape {
	switch n {
	case int64(int8(n)):
		return size8
	case int64(int32(n)):
		return size32
	}
	return size64
}

func reg(r masm.Reg) arg { return arg{shape: shape(masm.Register)<<classShift | shape(r)} }
func imm(n int64) arg    { return arg{shape(masm.Constant)<<classShift | sizeOf(n)<<sizeShift, n} }

// unsignedByte is the immediate of a shift or a rounding, which golang-asm takes only if it is positive.
func unsignedByte(n int64) arg { return arg{shape(masm.Constant) << classShift, n} }

func mem(m masm.Mem) arg {
	s := shape(masm.Memory)<<classShift | shape(m.Base) | shape(m.Index)<<indexShift | shape(m.Shift)<<scaleShift
	switch {
	case m.Base == masm.NoReg:
		s |= size32 << sizeShift
	case m.Disp != 0:
		s |= sizeOf(int64(m.Disp)) << sizeShift
	}
	return arg{s, int64(m.Disp)}
}

func (s shape) class() masm.Class { return masm.Class(s >> classShift) }
func (s shape) size() shape       { return s >> sizeShift & 3 }

// marker is the low byte of the numbers that a form is assembled with. They are
// negative, since golang-asm has shorter encodings that hold only for positive ones.
const marker = 0xd5

var samples = [...]int64{size8: -0x100 + marker, size32: -0x11223400 + marker, size64: -0x1122334455667800 + marker}

func (s shape) sample() obj.Addr {
	first := masm.Reg(s & (1<<indexShift - 1))
	switch s.class() {
	case masm.Register:
		return obj.Addr{Type: obj.TYPE_REG, Reg: register(first)}
	case masm.Constant:
		return obj.Addr{Type: obj.TYPE_CONST, Offset: cmp.Or(samples[s.size()], marker)}
	case masm.Memory:
		a := obj.Addr{Type: obj.TYPE_MEM, Reg: register(first), Offset: samples[s.size()]}
		if index := masm.Reg(s >> indexShift & 15); index != masm.NoReg {
			a.Index, a.Scale = register(index), 1<<(s>>scaleShift&3)
		}
		return a
	}
	return obj.Addr{}
}

// A form is an assembled instruction. Its displacement and its immediate, where it has them, are its last bytes.
type form struct {
	key                     uint64
	bytes                   [16]byte
	length                  uint8
	displacement, immediate uint8 // their positions
}

const formBits = 13

// An encoder appends instructions to a buffer.
type encoder struct {
	masm.Buffer
	forms  []form                // packed, since the lookup is bound by cache misses
	places [1 << formBits]uint16 // indexes into forms, by hash; a form that loses its place is assembled again
	link   *obj.Link
	prog   obj.Prog
	sym    obj.LSym
	info   obj.FuncInfo
	err    error
}

// golang-asm keeps its tables of instructions in globals.
var initTables sync.Once

func (e *encoder) init() {
	e.forms = make([]form, 1, 1<<formBits+1) // the first stands for none
	e.link = obj.Linknew(&x86.Linkamd64)
	e.link.IsAsm, e.link.Headtype = true, objabi.Hlinux
	e.link.DiagFunc = func(format string, args ...any) { e.err = fmt.Errorf("amd64: "+format, args...) }
	initTables.Do(func() { x86.Linkamd64.Init(e.link) })
}

// emit appends an instruction with operands in Go's order, the destination last.
func (e *encoder) emit(as obj.As, from, to arg) { e.emit3(as, from, arg{}, to) }

func (e *encoder) emit3(as obj.As, from, middle, to arg) {
	key := uint64(as)<<48 | uint64(from.shape)<<32 | uint64(middle.shape)<<16 | uint64(to.shape)
	place := &e.places[key*0x9e3779b97f4a7c15>>(64-formBits)]
	f := &e.forms[*place]
	if f.key != key {
		if *place == 0 {
			*place, e.forms = uint16(len(e.forms)), append(e.forms, form{})
			f = &e.forms[*place]
		}
		*f = e.assemble(as, from.shape, middle.shape, to.shape)
		f.key = key
	}
	displacement, immediate := to.number, from.number // the middle operand is only ever a register
	if from.shape.class() == masm.Memory || to.shape.class() == masm.Constant {
		displacement, immediate = immediate, displacement
	}
	// Writing too much is cheaper than counting: each write spills only past the end, or under the next.
	start := len(e.Code)
	e.Code = slices.Grow(e.Code, 32)
	room := e.Code[start : start+32]
	*(*[16]byte)(room) = f.bytes
	binary.LittleEndian.PutUint32(room[f.displacement:], uint32(displacement))
	binary.LittleEndian.PutUint64(room[f.immediate:], uint64(immediate))
	e.Code = e.Code[:start+int(f.length)]
}

func (e *encoder) assemble(as obj.As, from, middle, to shape) form {
	e.prog = obj.Prog{Ctxt: e.link, As: as, From: from.sample(), To: to.sample()}
	if middle != 0 {
		e.prog.RestArgs = []obj.Addr{middle.sample()}
	}
	e.info.Text = &e.prog
	e.sym = obj.LSym{Func: &e.info}
	e.link.Arch.Assemble(e.link, &e.sym, nil) // it would make more instructions only to pad or to relax

	var f form
	f.length = uint8(copy(f.bytes[:], e.sym.P))
	f.immediate = f.length
	if from.class() == masm.Constant || to.class() == masm.Constant {
		f.immediate = uint8(max(0, bytes.LastIndexByte(e.sym.P, marker)))
	}
	f.displacement = f.immediate
	for _, s := range [...]shape{from, middle, to} {
		if s.class() == masm.Memory {
			f.displacement -= min(f.displacement, [...]uint8{size8: 1, size32: 4}[s.size()])
		}
	}
	return f
}
