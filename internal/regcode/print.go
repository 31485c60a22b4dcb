// Register code as text.

package regcode

import (
	"fmt"
	"strconv"
	"strings"
)

// String lists the instructions, one a line, with their indexes.
func (c *Code) String() string {
	var text strings.Builder
	for i := range c.Instrs {
		fmt.Fprintf(&text, "%d: %s\n", i, c.Format(i))
	}
	return text.String()
}

// Format returns the instruction at index as text. Locals are l0, l1 and so on, and stack slots s0, s1.
func (c *Code) Format(index int) string { return string(c.AppendFormat(nil, index)) }

// AppendFormat is Format without allocation, since a recording lists all compiled code.
func (c *Code) AppendFormat(text []byte, index int) []byte {
	in := c.Instrs[index].Read()
	info := in.Op.Info()
	if first, count := c.Defines(index); count > 0 {
		text = append(c.appendSlot(text, first), " = "...)
	}
	text = append(text, info.Name...)
	for s := range in.Uses() {
		text = c.appendSlot(append(text, ' '), s)
	}
	switch {
	case info.Form.Has(Unlinked):
		text = appendNumber(text, " #", int64(c.Notes[index].Pool))
	case in.HasWideImmediate():
		text = appendNumber(text, " ", in.Wide())
	case info.Form.Has(Immediate):
		text = appendNumber(text, " ", int64(in.K))
	}
	if info.Form.Has(Jumps) {
		for next := range c.Successors(index) {
			if next != index+1 || info.Form.Has(Ends) {
				text = appendNumber(text, " →", int64(next))
			}
		}
	}
	return text
}

func appendNumber(text []byte, prefix string, n int64) []byte {
	return strconv.AppendInt(append(text, prefix...), n, 10)
}

// HasWideImmediate reports whether the immediate of in is Wide rather than K.
func (in *Instr) HasWideImmediate() bool {
	return in.Op == Const64 || in.Op >= AddJK && in.Op <= UshrJK
}

func (c *Code) appendSlot(text []byte, s Slot) []byte {
	if s < c.StackBase {
		return appendNumber(text, "l", int64(s))
	}
	return appendNumber(text, "s", int64(s-c.StackBase))
}
