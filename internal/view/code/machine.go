// Package code supplies the two listings that a recording does not hold as text: source and machine code.
package code

import (
	"fmt"
	"strings"

	"golang.org/x/arch/arm64/arm64asm"
	"golang.org/x/arch/x86/x86asm"

	"github.com/lungo-vm/lungo/internal/event"
)

// An Instruction is one of machine code. Its jumps are to offsets, like its own.
type Instruction struct {
	Offset int
	Text   string
}

// A Piece is the machine code that comes from one place. Method is zero if it comes from none.
type Piece struct {
	event.Place
	Instructions []Instruction
}

// Disassemble lists machine code in the order of its addresses. What is no instruction shows as bytes.
func Disassemble(arch string, code event.MachineCode) (pieces []Piece) {
	decode := decodeAMD64
	if arch == "arm64" {
		decode = decodeARM64
	}
	// Decoding starts afresh at each mark, so that data among the code misleads it no further.
	offset, place := 0, event.Place{Caller: event.NoCaller}
	until := func(end int) {
		piece := Piece{Place: place}
		for end = min(end, len(code.Bytes)); offset < end; {
			text, length := decode(code.Bytes[offset:end], offset, code)
			piece.Instructions = append(piece.Instructions, Instruction{offset, text})
			offset += length
		}
		if piece.Instructions != nil {
			pieces = append(pieces, piece)
		}
	}
	for _, mark := range code.Marks {
		until(int(mark.Offset))
		place = mark.Place
	}
	until(len(code.Bytes))
	return pieces
}

func decodeAMD64(bytes []byte, offset int, code event.MachineCode) (string, int) {
	in, err := x86asm.Decode(bytes, 64)
	if err != nil || in.Op == 0 {
		return data(bytes[:1])
	}
	if jump, ok := in.Args[0].(x86asm.Rel); ok {
		return strings.ToLower(in.Op.String()) + " " + target(offset+in.Len+int(jump), code), in.Len
	}
	return x86asm.IntelSyntax(in, 0, nil), in.Len
}

func decodeARM64(bytes []byte, offset int, code event.MachineCode) (string, int) {
	const length = 4
	in, err := arm64asm.Decode(bytes)
	if err != nil {
		return data(bytes[:min(length, len(bytes))])
	}
	text := strings.TrimSpace(arm64asm.GNUSyntax(in))
	for _, arg := range in.Args {
		if jump, ok := arg.(arm64asm.PCRel); ok && in.Op != arm64asm.ADRP {
			text = strings.Replace(text, strings.ToLower(jump.String()), target(offset+int(jump), code), 1)
		}
	}
	return text, length
}

func data(bytes []byte) (string, int) { return fmt.Sprintf(".byte % #x", bytes), len(bytes) }

// target shows where a jump goes: an offset within the code, or else an address.
func target(offset int, code event.MachineCode) string {
	if offset >= 0 && offset < len(code.Bytes) {
		return fmt.Sprintf("→%x", offset)
	}
	return fmt.Sprintf("%#x", code.Address+uint64(offset))
}

// Outermost returns the place in the compiled method itself that holds p: p, or a call that was inlined.
func Outermost(p event.Place, code event.MachineCode) event.Place {
	for range code.Calls { // a chain has no more links than that, unless the file is damaged
		if p.Caller < 0 || int(p.Caller) >= len(code.Calls) {
			break
		}
		p = code.Calls[p.Caller]
	}
	return p
}
