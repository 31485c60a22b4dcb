// Switches.

package idiom

import (
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
)

// A Case sends a key to a label.
type Case struct {
	Key   int32
	Label masm.Label
}

const (
	// A switch with fewer cases than this is cheaper as comparisons.
	minJumpTable = 4
	// maxSparseness is how many entries a jump table may spend on each case.
	maxSparseness = 4
)

// Switch jumps by the value in key: through tables where the cases, which are in order, lie
// close together, and by binary search between those. It overwrites T0 and T1.
func Switch(a masm.Assembler, key masm.Reg, cases []Case, otherwise masm.Label) {
	for len(cases) >= minJumpTable {
		first := cases[0].Key
		if span := int(cases[len(cases)-1].Key) - int(first) + 1; span <= maxSparseness*len(cases) {
			labels := make([]masm.Label, span)
			for i := range labels {
				labels[i] = otherwise
			}
			for _, c := range cases {
				labels[c.Key-first] = c.Label
			}
			if first != 0 {
				a.Binary(regcode.Add, masm.Int, masm.T1, key, masm.K(-first))
				key = masm.T1
			}
			a.Branch(masm.AboveOrEqual, masm.Int, masm.R(key), masm.K(span), otherwise)
			a.JumpTable(key, labels)
			return
		}
		half, upper := len(cases)/2, a.NewLabel()
		a.Branch(regcode.Ge, masm.Int, masm.R(key), masm.K(cases[half].Key), upper)
		Switch(a, key, cases[:half], otherwise)
		a.Bind(upper)
		cases = cases[half:]
	}
	for _, c := range cases {
		a.Branch(regcode.Eq, masm.Int, masm.R(key), masm.K(c.Key), c.Label)
	}
	a.Jump(otherwise)
}
