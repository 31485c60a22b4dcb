// Package code supplies the two listings that a recording does not hold as text: source and machine code.
package code

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/lungo-vm/lungo/amd64"
	"github.com/lungo-vm/lungo/arm64"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/operand"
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

type disassembler interface {
	Disassemble(code []byte, pc uint64) (text string, length int)
}

// A Lister lists the machine code of one architecture. It is for one goroutine.
type Lister struct{ asm *memo }

// NewLister takes the name that Go has for the architecture.
func NewLister(arch string) Lister {
	var asm disassembler = new(amd64.Assembler)
	if arch == "arm64" {
		asm = new(arm64.Assembler)
	}
	return Lister{&memo{disassembler: asm, texts: map[string]string{}}}
}

// List returns machine code in the order of its addresses. What is no instruction shows as bytes.
func (l Lister) List(code event.MachineCode) (pieces []Piece) {
	// Decoding starts afresh at each mark, so that data among the code misleads it no further.
	namer := operand.NewNamer(code.Links)
	offset, place := 0, event.Place{Caller: event.NoCaller}
	all := make([]Instruction, 0, len(code.Bytes)/4)
	until := func(end int) {
		first := len(all)
		for end = min(end, len(code.Bytes)); offset < end; {
			text, length := decode(l.asm, code.Bytes[offset:end], offset, &code)
			if name := namer.Name(text, place); name != "" {
				text += "  ; " + name
			}
			all = append(all, Instruction{offset, text})
			offset += length
		}
		if len(all) > first {
			pieces = append(pieces, Piece{place, slices.Clip(all[first:])})
		}
	}
	for _, mark := range code.Marks {
		until(int(mark.Offset))
		place = mark.Place
	}
	until(len(code.Bytes))
	return pieces
}

// decode returns the instruction that starts bytes, and its length.
func decode(asm disassembler, bytes []byte, offset int, code *event.MachineCode) (string, int) {
	text, length := asm.Disassemble(bytes, code.Address+uint64(offset))
	if text == "?" {
		return fmt.Sprintf(".byte % #x", bytes[:length]), length
	}
	if address, before, found := lastAddress(text); found && address-code.Address < uint64(len(code.Bytes)) {
		text = before + " →" + strconv.FormatUint(address-code.Address, 16)
	}
	return text, length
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
