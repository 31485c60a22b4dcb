// Virtual and interface calls: a test and a direct call for the receivers that are common, and dispatch for the rest.

package build

import (
	"cmp"
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
)

const (
	// A method is worth a test if it takes this share of a site's calls.
	minShare = 0.08
	// A site that has many must send this share to the first few, or the tests would mostly be in vain.
	maxTargets, minCoverage = 5, 0.6
)

// A target is a method that a call site runs, and the receivers that select it.
type target struct {
	method  *class.Method
	classes []*class.Class
	count   float64
}

// bindEarly returns the one method that a virtual call of resolved can run, or nil.
func (b *builder) bindEarly(named *class.Class, resolved *class.Method) *class.Method {
	receiver := b.slots[b.in.A]
	m := b.unit.Links.Bind(named, resolved, receiver.Class, receiver.Is(ssa.Exact))
	if m != nil {
		b.slots[b.in.A] = b.nonNull(b.in.A)
	}
	return m
}

func (b *builder) callVirtual() {
	u := b.Universe
	cache := u.Space.InlineCache(meta.Offset(b.in.K))
	resolved := u.MethodAt(cache.Resolved)
	if m := b.bindEarly(u.ClassAt(cache.Named), resolved); m != nil {
		b.callExactly(m, b.args())
		return
	}
	targets, total := b.targets(cache)
	common, covered := targets[:0], 0.0
	for _, t := range targets {
		if t.count >= minShare*total && len(common) < maxTargets && len(t.classes) <= meta.CacheSize {
			common, covered = append(common, t), covered+t.count
		}
	}
	if covered < minCoverage*total {
		common = nil
	}
	isComplete := b.in.Op == regcode.CallCached && len(common) == len(targets)
	if b.counter(b.index).Surprised { // perhaps by null, which is no reason to compile again
		b.slots[b.in.A] = b.nonNull(b.in.A)
	}
	index, slots := b.index, b.slots
	for i, t := range common {
		b.slots = b.List(slots)
		var rest *ssa.Block
		if isComplete && i == len(common)-1 && len(t.classes) == 1 {
			b.expect(t.classes[0], i == 0)
		} else {
			rest = b.testFor(t, min(t.count/total, 1-rare))
		}
		b.callExactly(t.method, b.args())
		b.Block, b.slots, total = rest, slots, total-t.count
		b.at(index)
	}
	switch {
	case b.Block == nil:
	case isComplete:
		b.trap(unit.NewReceiver)
	default:
		b.dispatch(resolved)
	}
}

// targets returns those that the site has met and that its receiver can select here, the commonest first, and the sum of their counts.
func (b *builder) targets(cache *meta.InlineCache) (targets []target, total float64) {
	u, known := b.Universe, b.slots[b.in.A].Class
	profile := *u.Space.Receivers(cache)
	seen := profile[:]
	if b.in.Op == regcode.CallCached {
		seen = nil
		for _, pair := range cache.Known(new([meta.CacheSize]meta.Pair)) {
			word := meta.ClassWord(pair.Key())
			seen = append(seen, meta.Receiver{Class: word, Count: profile.CountOf(word) + 1})
		}
		if len(seen) > 0 && profile == (meta.Receivers{}) { // the others are so rare that its template has only met the first
			seen[0].Count = 1 / rare
		}
	}
	for _, r := range seen {
		if r.Class == 0 {
			continue
		}
		c := u.ClassAt(r.Class)
		m, err := c.Select(u.MethodAt(cache.Resolved))
		if err != nil || !c.IsSubtypeOf(u.ClassAt(cache.Named)) || known != nil && !c.IsSubtypeOf(known) {
			continue
		}
		i := slices.IndexFunc(targets, func(t target) bool { return t.method == m })
		if i < 0 {
			i, targets = len(targets), append(targets, target{method: m})
		}
		targets[i].classes, targets[i].count, total = append(targets[i].classes, c), targets[i].count+float64(r.Count), total+float64(r.Count)
	}
	slices.SortStableFunc(targets, func(x, y target) int { return cmp.Compare(y.count, x.count) })
	return targets, max(total, 1)
}

// expect deoptimizes unless the receiver is of the given class.
func (b *builder) expect(c *class.Class, isOnly bool) {
	exact := ssa.Value{Op: ssa.ClassGuard, Kind: ssa.Ref, Class: c, Flags: ssa.NonNull | ssa.Exact, Cause: unit.NewReceiver}
	receiver := b.slots[b.in.A]
	if isOnly && receiver.Op == ssa.CastGuard && receiver.Block == b.Block && !b.counter(b.index).Surprised {
		// The cast that the receiver has just passed may as well do the stricter test.
		receiver.Op, receiver.Class, receiver.Flags, receiver.Cause, receiver.Place = exact.Op, exact.Class, exact.Flags, exact.Cause, b.Place
	} else {
		b.slots[b.in.A] = b.check(exact, receiver)
	}
	b.refine(b.slots[b.in.A])
}

// testFor goes on where the receiver is of one of the classes of t, and returns the block where it is not.
func (b *builder) testFor(t target, probability float64) (rest *ssa.Block) {
	receiver, slots := b.slots[b.in.A], b.slots
	var matches []edge
	for i, c := range t.classes {
		share := probability / float64(len(t.classes))
		b.unit.Links.Class(c.Word)
		b.Block, rest = b.split(regcode.Eq, b.classOf(receiver), b.Const(ssa.Int, int64(c.Word)), share/(1-share*float64(i)))
		matches, b.Block = append(matches, edge{b.Block, slots}), rest
	}
	b.merge(b.index, matches)
	pinned := ssa.Value{Op: ssa.Pinned, Kind: ssa.Ref, Flags: ssa.NonNull}
	if len(t.classes) == 1 {
		pinned.Class, pinned.Flags = t.classes[0], ssa.NonNull|ssa.Exact
	} else if !t.method.Class.IsInterface() && (receiver.Class == nil || t.method.Class.IsSubtypeOf(receiver.Class)) {
		pinned.Class = t.method.Class
	}
	b.slots[b.in.A] = b.refine(b.Emit(pinned, receiver))
	return rest
}

// dispatch calls through the vtable, or through the class's table.
func (b *builder) dispatch(resolved *class.Method) {
	b.explain(resolved, false, unit.Megamorphic)
	receiver := b.classOf(b.nonNull(b.in.A))
	if resolved.VtableIndex >= 0 {
		b.callSelected(b.record(receiver, ssa.Int, meta.VtableOffset(int(resolved.VtableIndex))), b.args())
	} else {
		b.callSelected(b.check(ssa.Value{Op: ssa.LookUp, Kind: ssa.Int}, receiver, b.Const(ssa.Int, int64(resolved.Word))), b.args())
	}
}
