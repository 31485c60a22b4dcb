// Frames that are declared too large for a Slot. A method may declare 65,535 locals and as deep a stack,
// but its code is too short to name more than about half of those locals.

package regcode

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/classfile/bytecode"
)

// tooDeep carries out of the translator that the operands in use do not fit either. The code is valid, but can have no frame.
type tooDeep struct{}

// usedLocals returns the indexes that the arguments and the code use, in order. A local's slot is its place in
// that list. Each comes with its successor, so that the halves of a long or a double stay together.
func (t *translator) usedLocals() []int {
	var used []int
	for index := range max(t.code.ArgSlots, 1) {
		used = append(used, index)
	}
	for bci := 0; bci < len(t.bytecode.Bytes); {
		in := t.decode(bci)
		if op := in.Op; op >= bytecode.Iload && op <= bytecode.Aload || op >= bytecode.Istore && op <= bytecode.Astore || op == bytecode.Iinc {
			used = append(used, in.Index, in.Index+1)
		}
		bci = in.Next
	}
	slices.Sort(used)
	return slices.Compact(used)
}
