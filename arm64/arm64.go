// Package arm64 is the macro assembler for ARM64.
//
// Machine code has no native frames, only return words. So the return stack has an ordinary register,
// and the processor's stack pointer stays where Go left it, aligned to 16 bytes.
package arm64

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/arch/arm64/arm64asm"
	"golang.org/x/sys/cpu"

	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/jit/masm"
)

// Features are the extensions beyond ARMv8.0 that the assembler may use.
type Features struct {
	LSE             bool // atomic instructions
	AES, SHA, CRC32 bool // the first with PMULL, and the second for both SHA-1 and SHA-256
}

// HostFeatures returns those of the processor that the VM runs on.
func HostFeatures() Features {
	has := &cpu.ARM64
	return Features{LSE: has.HasATOMICS, AES: has.HasAES && has.HasPMULL, SHA: has.HasSHA1 && has.HasSHA2, CRC32: has.HasCRC32}
}

// An Assembler is a masm.Assembler for ARM64.
type Assembler struct {
	masm.Buffer
	encoder
	pending
	features Features
}

// New returns an assembler that uses the given features.
func New(features Features) *Assembler {
	a := &Assembler{features: features}
	a.init()
	return a
}

// Begin implements masm.Assembler.
func (a *Assembler) Begin(origin meta.Offset) {
	a.Reset(origin)
	a.pending, a.err = pending{fixups: a.fixups[:0], nextIsland: islandInterval}, nil
}

// End implements masm.Assembler.
func (a *Assembler) End() ([]byte, error) { return a.Code, errors.Join(a.err, a.resolve()) }

// Registers implements masm.Assembler.
func (a *Assembler) Registers() (general, float int) {
	return len(hardware) - int(masm.FirstGeneral), int(floatScratch - firstFloat - 1)
}

// Disassemble implements masm.Assembler.
func (a *Assembler) Disassemble(code []byte, pc uint64) (string, int) {
	if len(code) < instructionSize {
		return "?", len(code)
	}
	if word := binary.LittleEndian.Uint32(code); word&^(1<<30|fields(31, 31, 31)) == handMade[casal] { // the decoder predates LSE
		width := "wx"[word>>30&1]
		return fmt.Sprintf("casal %c%d, %c%d, [x%d]", width, word>>16&31, width, word&31, word>>5&31), instructionSize
	}
	in, err := arm64asm.Decode(code)
	if err != nil {
		return "?", instructionSize
	}
	text := strings.TrimSpace(arm64asm.GNUSyntax(in))
	for _, arg := range in.Args {
		if distance, ok := arg.(arm64asm.PCRel); ok {
			text = fmt.Sprintf("%s%#x", text[:strings.LastIndex(text, ".+")], pc+uint64(distance))
		}
	}
	return text, instructionSize
}

// A register is the number that an instruction has for one, plus firstFloat if it is floating-point.
type register uint8

// The registers that masm does not name. Go keeps R18, R28 (its goroutine) and R29.
const (
	// No scratch register holds anything between two operations.
	addressScratch  register = 16
	constantScratch register = 17 // free again once an access is made
	valueScratch    register = 27

	returnStack register = 23
	link        register = 30
	zero        register = 31 // the stack pointer, as the base of an address or beside an immediate to add

	firstFloat   register = 32
	floatScratch          = firstFloat + 31
)

// hardware maps the portable registers to the processor's. The trampolines rely on Base, Context, FP and returnStack.
var hardware = [...]register{
	masm.NoReg: zero, masm.T0: 0, masm.T1: 1, masm.T2: 2,
	masm.Base: 24, masm.Context: 25, masm.FP: 26,
	masm.FirstGeneral: 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 19, 20, 21, 22,
}

func reg(r masm.Reg) register {
	if r.IsFloat() {
		return firstFloat + register(r-masm.FloatTemp)
	}
	if r == masm.SP {
		return returnStack
	}
	return hardware[r]
}

func (r register) isFloat() bool { return r >= firstFloat }
