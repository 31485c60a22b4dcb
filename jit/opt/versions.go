// Versions of memory. Two loads of one place give the same value if they see the same version of its alias.

package opt

import (
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// writes is what a stretch of code may change.
type writes struct {
	aliases    []bool
	everything bool
	sole       []*ssa.Value // by alias: one of its stores, if they are all to one place; not of a constant, unless all are
}

// writesOf includes what l waits for other threads to write.
func (o *Optimizer) writesOf(l *ssa.Loop) writes {
	w := writes{aliases: make([]bool, o.Aliases), sole: make([]*ssa.Value, o.Aliases)}
	for _, b := range l.Blocks {
		for _, v := range b.Values {
			w.everything = w.everything || v.ClobbersMemory()
			o.forEachWritten(v, func(alias ssa.Alias) {
				if first := w.sole[alias]; !v.Op.Has(ssa.Writes) || w.aliases[alias] && (first == nil || placeKey(first, 0) != placeKey(v, 0)) {
					w.sole[alias] = nil
				} else if first == nil || first.LastArg().IsConstant() {
					w.sole[alias] = v
				}
				w.aliases[alias] = true
			})
		}
	}
	if !w.everything {
		for _, load := range awaitedBy(l, w) {
			w.aliases[load.Alias] = true
		}
	}
	return w
}

func (o *Optimizer) forEachWritten(v *ssa.Value, f func(ssa.Alias)) {
	if v.Op.Has(ssa.Writes) {
		f(v.Alias)
	} else if v.Op == ssa.Routine {
		for _, alias := range o.ElementAliases {
			f(alias)
		}
	}
}

// changes reports whether the result of load may be among w.
func (w writes) changes(load *ssa.Value) bool {
	return w.aliases[load.Alias] || w.everything && !load.Is(ssa.Immutable)
}

// onlyStores reports whether w has stores to the place of load, and nothing else that may change it.
// Constants alone do not count: no trip waits for such a store, and the place may be a flag that other threads set too.
func (w writes) onlyStores(load *ssa.Value) bool {
	store := w.sole[load.Alias]
	return store != nil && !w.everything && placeKey(store, 0) == placeKey(load, 0) && !store.LastArg().IsConstant()
}

// versions has, for each alias, when it was last written, and in a last entry when everything was.
type versions []int32

// A clock follows the versions through the blocks of a graph, in order.
type clock struct {
	size int
	all  versions // those of each block in turn
	// merges has, for each version, the block at whose start it came about, or nil if a write made it.
	merges []*ssa.Block
	// stores has, for each version that one plain store made, that store and the version before.
	stores []storeOver
	loops  map[*ssa.Loop]writes
}

type storeOver struct {
	store  *ssa.Value
	before int32
}

// areApart reports whether two accesses with one alias cannot be to the same place.
func areApart(a, b *ssa.Value) bool {
	if isElement(a) && a.Int == b.Int {
		base, offset := splitIndex(a.Args[1])
		if other, otherOffset := splitIndex(b.Args[1]); base == other && offset != otherOffset {
			return true
		}
	}
	same, decided := ssa.Decide(regcode.Eq, a.Args[0], b.Args[0])
	return a.Args[0].Kind == ssa.Ref && b.Args[0].Kind == ssa.Ref && decided && !same
}

func (c *clock) reset(o *Optimizer) {
	c.size, c.merges, c.loops = o.Aliases+1, append(c.merges[:0], nil), map[*ssa.Loop]writes{}
	c.stores = append(c.stores[:0], storeOver{})
	c.all = ssa.Zeroed(c.all, c.size*len(o.Blocks))
}

func (c *clock) of(b *ssa.Block) versions { return c.all[b.Index*c.size : (b.Index+1)*c.size] }

func (c *clock) tick() int32 {
	c.merges, c.stores = append(c.merges, nil), append(c.stores, storeOver{})
	return int32(len(c.merges) - 1)
}

// seenBy returns the version that a load sees.
func (m versions) seenBy(load *ssa.Value) int32 {
	if load.Is(ssa.Immutable) {
		return m[load.Alias]
	}
	return max(m[load.Alias], m[len(m)-1])
}

// enter returns the versions at the start of b, which the caller keeps up to date until its end.
func (c *clock) enter(o *Optimizer, b *ssa.Block) versions {
	m := c.of(b)
	if len(b.Preds) == 0 {
		return m
	}
	copy(m, c.of(b.Preds[0]))
	now := c.tick()
	if c.merges[now] = b; b.IsHeader() {
		w := o.writesOf(b.Loop)
		c.loops[b.Loop] = w
		for alias, written := range append(w.aliases, w.everything) {
			if written {
				m[alias] = now
			}
		}
		return m
	}
	for _, pred := range b.Preds[1:] {
		for alias, version := range c.of(pred) {
			if version != m[alias] {
				m[alias] = now
			}
		}
	}
	return m
}
