// Package amd64 is the macro assembler for x86-64.
package amd64

import (
	"bytes"
	"errors"

	"golang.org/x/arch/x86/x86asm"
	"golang.org/x/sys/cpu"

	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/jit/masm"
)

// Features are the extensions beyond SSE2 that the assembler may use.
type Features struct {
	SSE41, POPCNT, AVX2 bool
	FMA                 bool
	BMI                 bool // BMI1, BMI2 and LZCNT, which a processor without it would run as BSR
	AVX512              bool // F, CD, BW, DQ and VL
	VectorCounts        bool // VPOPCNTDQ and BITALG
	VBMI                bool // used only with AVX512
	AES, SHA            bool // the first with PCLMULQDQ; the second only if the kernel agrees, which is asked at first need
	VAES                bool // with VPCLMULQDQ
}

// HostFeatures returns those of the processor that the VM runs on.
func HostFeatures() Features {
	has := &cpu.X86
	return Features{
		SSE41: has.HasSSE41, POPCNT: has.HasPOPCNT, AVX2: has.HasAVX2,
		FMA:          has.HasFMA && has.HasAVX, // a kernel or a hypervisor that turns AVX off may leave this flag on
		BMI:          has.HasBMI1 && has.HasBMI2 && has.HasLZCNT,
		AVX512:       has.HasAVX512F && has.HasAVX512CD && has.HasAVX512BW && has.HasAVX512DQ && has.HasAVX512VL,
		VectorCounts: has.HasAVX512VPOPCNTDQ && has.HasAVX512BITALG,
		VBMI:         has.HasAVX512VBMI,
		AES:          has.HasAES && has.HasPCLMULQDQ,
		SHA:          has.HasADX && has.HasRDSEED, // it came after these, and an emulator of an older processor shows its host's flags in /proc
		VAES:         has.HasAVX512VAES && has.HasAVX512VPCLMULQDQ,
	}
}

// UpToAVX returns f without what lies above a level of -XX:UseAVX.
func (f Features) UpToAVX(level int) Features {
	f.AVX2, f.AVX512 = f.AVX2 && level >= 2, f.AVX512 && level >= 3
	return f
}

// An Assembler is a masm.Assembler for x86-64.
type Assembler struct {
	encoder
	pool
	features  Features
	fixups    []fixup
	later     []func() // emit what is out of line, after all the rest
	lastTable table
}

// New returns an assembler that uses the given features.
func New(features Features) *Assembler {
	a := &Assembler{features: features, pool: pool{labelOf: map[literal]masm.Label{}}}
	a.init()
	return a
}

// Begin implements masm.Assembler.
func (a *Assembler) Begin(origin meta.Offset) {
	a.Reset(origin)
	a.fixups, a.later, a.lastTable, a.err = a.fixups[:0], a.later[:0], table{}, nil
	a.forgetLiterals()
}

// End implements masm.Assembler.
func (a *Assembler) End() ([]byte, error) {
	for _, emit := range a.later {
		emit()
	}
	a.later = a.later[:0]
	a.emitLiterals()
	return a.Code, errors.Join(a.err, a.resolve())
}

// Registers implements masm.Assembler.
func (a *Assembler) Registers() (general, float int) {
	return len(hardware) - int(masm.FirstGeneral), floatRegisters
}

// Disassemble implements masm.Assembler.
func (a *Assembler) Disassemble(code []byte, pc uint64) (string, int) {
	if vzeroupper := []byte{0xc5, 0xf8, 0x77}; bytes.HasPrefix(code, vzeroupper) { // the decoder gives it an operand
		return "vzeroupper", len(vzeroupper)
	}
	in, err := decode(code)
	if err != nil {
		return "?", 1
	}
	return x86asm.IntelSyntax(in, pc, nil), in.Len
}

// decode mends an address that is relative to the next instruction, which x86asm takes for an absolute one after VEX or EVEX.
func decode(code []byte) (x86asm.Inst, error) {
	in, err := x86asm.Decode(code, 64)
	for i, arg := range in.Args {
		if m, isMem := arg.(x86asm.Mem); isMem && m.Base == 0 && m.Scale == 0 { // an absolute one has SIB, and so a scale
			m.Base = x86asm.RIP
			in.Args[i] = m
		}
	}
	return in, err
}
