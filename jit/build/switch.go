// Switches.

package build

import (
	"cmp"
	"slices"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
)

const (
	// A key that comes this often is tested for first, since a branch is cheaper than a jump through a table.
	dominantKey = 0.45
	// maxDominantKeys bounds the tests that the other keys must get past.
	maxDominantKeys = 2
)

// An arm is an instruction that a switch goes to.
type arm struct {
	target int
	keys   []int32 // none for the default
	count  uint32
}

// arms returns those of the current switch, the default first, and how often it has run.
func (b *builder) arms() (arms []arm, total uint32) {
	places := map[int]int{}
	place := func(target int) int {
		if _, known := places[target]; !known {
			places[target], arms = len(arms), append(arms, arm{target: target, count: b.counter(target).Reached})
			total += b.counter(target).Reached
		}
		return places[target]
	}
	place(b.code.Target(b.index))
	for _, c := range b.code.Cases(b.index) {
		if i := place(b.index + int(c.Jump)/regcode.InstrSize); i > 0 {
			arms[i].keys = append(arms[i].keys, c.Key)
		}
	}
	return arms, total
}

func (b *builder) switchOn() {
	key := b.slots[b.in.B]
	arms, total := b.arms()
	if key.Op == ssa.Const {
		b.jump(arms[max(0, slices.IndexFunc(arms, func(a arm) bool { return slices.Contains(a.keys, int32(key.Int)) }))].target)
		return
	}
	profile := b.counter(b.index)
	profile.Reached = total
	share := func(a arm) float64 { return (float64(a.count) + rare) / (float64(total) + rare*float64(len(arms))) }
	threads := isChoice(key)
	for tests := 0; tests < maxDominantKeys && !threads; tests++ {
		i := slices.IndexFunc(arms, func(a arm) bool { return len(a.keys) == 1 && a.count > 0 && share(a) > dominantKey })
		if i < 0 {
			break
		}
		then, rest := b.split(regcode.Eq, key, b.Const(ssa.Int, int64(arms[i].keys[0])), min(share(arms[i]), 1-rare))
		b.Block = then
		b.jump(arms[i].target)
		b.Block, total = rest, total-arms[i].count
		arms = slices.Delete(arms, i, i+1)
	}
	from := b.Block
	if len(arms) > 1 {
		b.finish(ssa.Value{Op: ssa.Switch}, key)
	}
	for i, a := range arms {
		for _, k := range a.keys {
			from.Cases = append(from.Cases, ssa.Case{Key: k, Succ: i})
		}
		if len(arms) > 1 {
			b.Block = b.successor(from, share(a))
		}
		if !threads && b.isNeverTaken(profile, a.target, a.count) { // a trap here would need the key
			b.trap(unit.Unreached)
		} else {
			b.jump(a.target)
		}
	}
	slices.SortFunc(from.Cases, func(x, y ssa.Case) int { return cmp.Compare(x.Key, y.Key) })
}

// isChoice reports whether key only says which way the code came, as in a switch on strings. Jump threading removes such a switch.
func isChoice(key *ssa.Value) bool {
	return key.Op == ssa.Phi && len(key.Args) > 1 && !slices.ContainsFunc(key.Args, func(v *ssa.Value) bool { return v.Op != ssa.Const })
}
