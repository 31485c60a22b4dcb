// Package operand names the numbers in disassembled machine code, by the links of its compilation.
//
// It reads the text of each instruction, so it knows nothing of the compilers and costs them nothing.
// ARM64 builds a large number over several instructions, and the name goes to each one that has it whole.
package operand

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lungo-vm/lungo/internal/event"
)

// leastValue keeps a folded constant from lending its name to every small number that equals it.
const leastValue = 1 << 10

// A Namer follows one piece of code, in the order of its addresses.
type Namer struct {
	exact  map[uint32][]event.Link // by the low half of their values
	ranges []event.Link
	known  map[string]int64 // what ARM64's registers hold, by their numbers, leaving out the VM's base
}

// NewNamer returns a Namer for the code that has the given links.
func NewNamer(links []event.Link) *Namer {
	n := &Namer{exact: map[uint32][]event.Link{}, known: map[string]int64{}}
	for _, l := range links {
		switch {
		case l.Size > 0:
			n.ranges = append(n.ranges, l)
		case l.IsAssumption() || l.Kind == event.Target || l.Kind == event.Value && l.Value > -leastValue && l.Value < leastValue:
		default:
			n.exact[uint32(l.Value)] = append(n.exact[uint32(l.Value)], l)
		}
	}
	return n
}

// An operand is an immediate, or a displacement in an address that is not in the frame or the thread.
type operand struct {
	value     int64
	inAddress bool
}

// Name returns what the numbers in the next instruction stand for, or nothing. It comes from the given place.
func (n *Namer) Name(instruction string, at event.Place) string {
	var names []string
	operands := appendAMD64(make([]operand, 0, 4), instruction)
	for _, o := range append(operands, n.ofARM64(instruction)...) {
		if name := n.nameOf(o, at); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

func (n *Namer) nameOf(o operand, at event.Place) string {
	for _, l := range n.exact[uint32(o.value)] {
		here := l.Method == 0 || o.inAddress && l.Method == at.Method && l.Index == at.Index
		if here && (o.value == l.Value || o.value == int64(int32(l.Value)) || o.value == int64(uint32(l.Value))) {
			return l.String()
		}
	}
	for _, l := range n.ranges {
		switch offset := o.value - l.Value; {
		case offset < 0 || offset >= int64(l.Size):
		case l.Kind == event.MethodRecord && offset > 0:
			return "entry of " + l.Name
		default:
			return l.String()
		}
	}
	return ""
}

func parse(number string) int64 {
	digits, negative := strings.CutPrefix(strings.TrimPrefix(number, "#"), "-")
	value, _ := strconv.ParseUint(digits, 0, 64) // what is no number is zero, which has no name
	if negative {
		return -int64(value)
	}
	return int64(value)
}

func appendAMD64(operands []operand, instruction string) []operand {
	if !strings.Contains(instruction, "0x") || strings.Contains(instruction, "#") {
		return operands
	}
	for part := range strings.SplitSeq(instruction, ",") {
		_, address, inAddress := strings.Cut(part, "[")
		start := strings.Index(part, "0x")
		if start < 1 || slices.Contains([]string{"rbp", "rsp", "r14"}, address[:min(len(address), 3)]) {
			continue
		}
		operands = append(operands, operand{parse(strings.Trim(part[start-1:], " +[]")), inAddress})
	}
	return operands
}

// ofARM64 does not follow jumps: the assembler builds each number just before its use.
func (n *Namer) ofARM64(instruction string) []operand {
	_, rest, _ := strings.Cut(instruction, " ")
	if rest = strings.TrimLeft(rest, " "); rest == "" || !strings.ContainsAny(rest[:1], "wxbhsdq") || strings.Contains(rest, "ptr") {
		return nil
	}
	words := strings.FieldsFunc(instruction, func(r rune) bool { return strings.ContainsRune(" ,[]!", r) })
	if len(words) < 3 {
		return nil
	}
	op, dst, sources := words[0], words[1][1:], words[2:]
	var sum int64
	shift, hasNumber := 0, false
	if i := slices.Index(sources, "lsl"); i >= 0 && i+1 < len(sources) {
		sources, shift = sources[:i], int(parse(sources[i+1])&63)
	}
	for _, word := range sources {
		switch value, known := n.known[word[1:]]; {
		case word[0] == '#':
			sum, hasNumber = sum+parse(word)<<shift, true
		case known:
			sum += value
		}
	}
	if strings.Contains(instruction, "[") {
		if !strings.HasPrefix(op, "st") {
			delete(n.known, dst)
		}
		if slices.Contains([]string{"x23", "x25", "x26"}, sources[0]) {
			return nil
		}
		return []operand{{sum, true}}
	}
	switch {
	case op == "movk":
		sum |= n.known[dst] &^ (0xffff << shift)
	case op == "cmp" || op == "cmn":
		return []operand{{sum, false}}
	case op == "add" && sum != 0 && sources[0] == "x24":
	case op == "add" && hasNumber: // perhaps the high part of a displacement
		n.known[dst] = sum
		return nil
	case !strings.HasPrefix(op, "mov") || !hasNumber:
		delete(n.known, dst)
		return nil
	}
	n.known[dst] = sum
	return []operand{{sum, false}}
}
