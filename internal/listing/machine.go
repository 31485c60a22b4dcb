// Machine code, between the source lines, bytecode and register code that it came from.

package listing

import (
	"fmt"
	"strings"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/operand"
)

// A Disassembler returns the first instruction in code, which is at pc, and its length.
type Disassembler func(code []byte, pc uint64) (text string, length int)

// MachineCode is the listing of -XX:CompileCommand=print.
func MachineCode(u *class.Universe, e event.MachineCode, disassemble Disassembler) string {
	var text strings.Builder
	fmt.Fprintf(&text, "#%d %s%s, %s, %d bytes\n", e.ID, e.Method, e.Method.Descriptor, e.Tier, len(e.Bytes))
	for _, link := range e.Links {
		if link.IsAssumption() {
			fmt.Fprintf(&text, "  assumes that %s\n", link)
		}
	}
	marks, heading, namer := e.Marks, "", operand.NewNamer(e.Links)
	var place event.Place
	for offset := 0; offset < len(e.Bytes); {
		for ; len(marks) > 0 && int(marks[0].Offset) <= offset; marks = marks[1:] {
			place = marks[0].Place
			line, instruction := origin(u, place, e.Calls)
			if line != heading {
				heading = line
				fmt.Fprintf(&text, "  %s\n", line)
			}
			text.WriteString(instruction)
		}
		end := len(e.Bytes)
		if len(marks) > 0 {
			end = int(marks[0].Offset) // so that a table of data cannot swallow the next instruction
		}
		address := e.Address + uint64(offset)
		instruction, length := disassemble(e.Bytes[offset:end], address)
		if name := namer.Name(instruction, place); name != "" {
			instruction = fmt.Sprintf("%-44s ; %s", instruction, name)
		}
		fmt.Fprintf(&text, "      %#x  %s\n", address, instruction)
		offset += length
	}
	return text.String()
}

func origin(u *class.Universe, place event.Place, calls []event.Place) (line, instruction string) {
	if place.Method == 0 {
		return "entries and exits", ""
	}
	m := u.MethodOfEvent(place.Method)
	code := m.Code.Load()
	bci := int(code.Notes[place.Index].BCI)
	line = m.Event().String()
	if number := m.Line(bci); number > 0 {
		line += fmt.Sprintf(", line %d", number)
	}
	if place.Caller != event.NoCaller {
		line += ", inlined in " + u.MethodOfEvent(calls[place.Caller].Method).Event().String()
	}
	source := ""
	if body, ok := m.Member.Code(); ok && place.Index > 0 {
		source, _, _ = strings.Cut(Instruction(m.Class.File, body.Bytes, bci), "\n")
		source = fmt.Sprintf("; %d: %s", bci, source)
	}
	return line, strings.TrimRight(fmt.Sprintf("    %-36s %s", code.Format(int(place.Index)), source), " ") + "\n"
}
