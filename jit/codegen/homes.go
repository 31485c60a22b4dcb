// One home for the phis that are one variable of a loop. If it lives in memory, a trip that does not change it need not copy it.

package codegen

import (
	"slices"

	"github.com/lungo-vm/lungo/jit/ssa"
)

// maxSharers keeps the comparing of each with each short.
const maxSharers = 16

func (c *Generator) shareHomes() {
	sharers := make([]*ssa.Value, 0, maxSharers)
	for _, l := range slices.Backward(c.g.Loops) {
		for _, owner := range l.Header.Phis {
			info := &c.values[owner.ID]
			if info.owner != nil {
				continue
			}
			info.owner, sharers = owner, append(sharers[:0], owner)
			for i := 0; i < len(sharers); i++ {
				for _, v := range sharers[i].Args {
					joins := &c.values[v.ID]
					if v.Op == ssa.Phi && joins.owner == nil && l.Contains(v.Block) && len(sharers) < maxSharers &&
						!slices.ContainsFunc(sharers, func(other *ssa.Value) bool { return c.interfere(v, other) }) {
						joins.owner, sharers = owner, append(sharers, v)
						info.first, info.end = min(info.first, joins.first), max(info.end, joins.end)
					}
				}
			}
		}
	}
}

// interfere reports whether two phis are ever alive at once, which they can only be where one of them starts.
func (c *Generator) interfere(a, b *ssa.Value) bool {
	return a.Block == b.Block || c.liveIn(a.Block).has(b) || c.liveIn(b.Block).has(a)
}

// isAtHome reports whether the home of phi already holds arg.
func (c *Generator) isAtHome(phi, arg *ssa.Value) bool {
	owner := c.values[phi.ID].owner
	return owner != nil && owner == c.values[arg.ID].owner && c.stored.has(arg)
}
