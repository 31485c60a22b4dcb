// Loads where paths meet. If the ways in know what is in the place, a phi does for the load. So a field that a
// loop reads and writes stays in a register, and the next trip need not wait for the store to reach memory.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/jit/ssa"
)

const (
	maxMergeDepth, maxWaysIn = 3, 16
	// maxPassedStores also bounds how long a value is kept, where loading it again would spare a register.
	maxPassedStores = 8
	// maxReloaded is how often the ways in that do not know may have to load, beside the load that goes.
	maxReloaded = 0.4
)

// A debt is a phi of a loop's header that stands for load, and still lacks what the back edges bring.
type debt struct{ phi, load *ssa.Value }

// loadByPhi returns what can stand for load, or nil.
func (n *numbering) loadByPhi(load *ssa.Value) *ssa.Value {
	here := load.Block
	if n.unguarded || n.costAfter(load, here, maxMergeDepth) >= maxReloaded*here.Frequency { // without its guards it may not move
		return nil
	}
	defer func() { n.Block = here }()
	return n.valueAfter(load, here, maxMergeDepth)
}

// mergeBefore returns the block since whose start the place of load has not changed at the end of b,
// if the ways into it differ in that, and load could be made on each.
func (n *numbering) mergeBefore(load *ssa.Value, b *ssa.Block) *ssa.Block {
	m := n.clock.merges[n.clock.of(b).seenBy(load)]
	if m == nil || len(m.Preds) > maxWaysIn || slices.ContainsFunc(load.Args, func(v *ssa.Value) bool { return v.Block != nil && !v.Block.Dominates(m.Dominator) }) ||
		m.IsHeader() && (!m.Loop.Contains(load.Block) || !n.clock.loops[m.Loop].onlyStores(load)) {
		return nil
	}
	return m
}

// knownAfter returns what load would give at the end of b, or nil. It looks past the stores that are to other places.
func (n *numbering) knownAfter(load *ssa.Value, b *ssa.Block) *ssa.Value {
	for version, passed := n.clock.of(b).seenBy(load), 0; ; passed++ {
		known, _ := n.recallIn(b, placeKey(load, version))
		latest := n.clock.stores[version]
		if known != nil || latest.store == nil || passed == maxPassedStores || !areApart(latest.store, load) {
			return known
		}
		version = latest.before
	}
}

// costAfter returns how often valueAfter would have a load run.
func (n *numbering) costAfter(load *ssa.Value, b *ssa.Block, depth int) (cost float64) {
	if n.knownAfter(load, b) != nil {
		return 0
	}
	m := n.mergeBefore(load, b)
	if m == nil || depth == 0 {
		return b.Frequency
	}
	for _, pred := range m.Preds {
		if pred.Index < m.Index {
			cost += n.costAfter(load, pred, depth-1)
		}
	}
	return min(cost, b.Frequency)
}

// valueAfter returns what load would give at the end of b, as far as that has been numbered.
func (n *numbering) valueAfter(load *ssa.Value, b *ssa.Block, depth int) *ssa.Value {
	if known := n.knownAfter(load, b); known != nil {
		return known
	}
	k := placeKey(load, n.clock.of(b).seenBy(load))
	if n.costAfter(load, b, depth) >= b.Frequency {
		n.Block = b
		again := b.Append(n.NewValue(*load, load.Args...))
		n.learn(k, again)
		return again
	}
	m := n.mergeBefore(load, b)
	phi := n.emptyPhi(m, load.Kind)
	phi.Class, phi.Flags, n.Block = load.Class, load.Flags&ssa.Exact, m
	if n.learn(k, phi); m.IsHeader() {
		n.debts = append(n.debts, debt{phi, load})
	}
	for i, pred := range m.Preds {
		if pred.Index < m.Index {
			phi.Args[i] = n.valueAfter(load, pred, depth-1)
		}
	}
	return phi
}

func (n *numbering) payDebts() {
	for i := 0; i < len(n.debts); i++ {
		d := n.debts[i]
		for edge, latch := range d.phi.Block.Preds {
			if edge > 0 {
				d.phi.Args[edge] = n.valueAfter(d.load, latch, maxMergeDepth)
			}
		}
	}
	n.debts = n.debts[:0]
}
