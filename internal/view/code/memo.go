// Remembering the text of instructions. Most recur many times in a run, and decoding is slow.

package code

import (
	"math/bits"
	"strconv"
	"strings"
)

// A memo is a disassembler in front of another. It relies on no instruction being the start of a longer one.
type memo struct {
	disassembler
	texts   map[string]string
	lengths [1 << 16]uint16 // by the first two bytes, a bit for each length that texts has
}

func (m *memo) Disassemble(code []byte, pc uint64) (text string, length int) {
	if len(code) < 2 {
		return m.disassembler.Disassemble(code, pc)
	}
	lengths := &m.lengths[uint16(code[0])<<8|uint16(code[1])]
	for rest := *lengths; rest != 0; rest &= rest - 1 {
		if length = bits.TrailingZeros16(rest); length > len(code) {
			break
		}
		if text, known := m.texts[string(code[:length])]; known {
			return text, length
		}
	}
	// An instruction that is cut off decodes as its first prefix, or as nothing.
	if text, length = m.disassembler.Disassemble(code, pc); length > 1 && text != "?" && !mayBeRelative(text, pc) {
		m.texts[string(code[:length])] = text
		*lengths |= 1 << length
	}
	return text, length
}

// mayBeRelative reports whether text ends with an address that an instruction at pc can reach.
func mayBeRelative(text string, pc uint64) bool {
	const reach = 1 << 32
	address, _, found := lastAddress(text)
	return found && address-pc+reach <= 2*reach
}

// lastAddress returns the number that ends text, and what comes before it.
func lastAddress(text string) (address uint64, before string, found bool) {
	i := strings.LastIndex(text, " 0x")
	if i < 0 {
		return 0, text, false
	}
	address, err := strconv.ParseUint(text[i+3:], 16, 64)
	return address, text[:i], err == nil
}
