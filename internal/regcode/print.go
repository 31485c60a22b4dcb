// Register code as text.

package regcode

import (
	"fmt"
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
func (c *Code) Format(index int) string {
	in := c.Instrs[index].Read()
	info := in.Op.Info()
	var words []string
	if first, count := c.Defines(index); count > 0 {
		words = append(words, c.slotName(first), "=")
	}
	words = append(words, info.Name)
	for s := range in.Uses() {
		words = append(words, c.slotName(s))
	}
	switch {
	case info.Form.Has(Unlinked):
		words = append(words, fmt.Sprintf("#%d", c.Notes[index].Pool))
	case in.HasWideImmediate():
		words = append(words, fmt.Sprint(in.Wide()))
	case info.Form.Has(Immediate):
		words = append(words, fmt.Sprint(in.K))
	}
	if info.Form.Has(Jumps) {
		for next := range c.Successors(index) {
			if next != index+1 || info.Form.Has(Ends) {
				words = append(words, fmt.Sprintf("→%d", next))
			}
		}
	}
	return strings.Join(words, " ")
}

// HasWideImmediate reports whether the immediate of in is Wide rather than K.
func (in *Instr) HasWideImmediate() bool {
	return in.Op == Const64 || in.Op >= AddJK && in.Op <= UshrJK
}

func (c *Code) slotName(s Slot) string {
	if s < c.StackBase {
		return fmt.Sprintf("l%d", s)
	}
	return fmt.Sprintf("s%d", s-c.StackBase)
}
