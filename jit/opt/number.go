// Value numbering: what has been computed, loaded or checked on every path here is not done again.
// It also folds constants, forwards stores to loads, and takes out branches whose outcome is known.

package opt

import (
	"math/bits"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// A key is equal for values that are.
type key struct {
	op      ssa.Op
	kind    ssa.Kind
	how     uint8 // the operator or the condition
	access  uint8
	version int32
	args    [4]int32
	aux     int64
}

func keyOf(v *ssa.Value, args ...*ssa.Value) key {
	k := key{op: v.Op, kind: v.Kind, how: uint8(v.Operator) | uint8(v.Cond), access: uint8(v.Access), aux: v.Int}
	if v.Op == ssa.InstanceOf || v.Op == ssa.ClassGuard || v.Op == ssa.CastGuard {
		k.aux = int64(v.Class.Word)
	}
	for i, arg := range args {
		k.args[i] = arg.Unguarded().ID
	}
	if v.Op == ssa.Binary && ssa.Commutes(v.Operator) && k.args[0] > k.args[1] {
		k.args[0], k.args[1] = k.args[1], k.args[0]
	}
	return k
}

func testKey(cond masm.Cond, a, b *ssa.Value) key {
	return keyOf(&ssa.Value{Op: ssa.Guard, Kind: a.Kind, Cond: cond}, a, b)
}

// A fact is a value that is available from a block on. That of a guard is nil if only a branch vouches for it.
type fact struct {
	value *ssa.Value
	key   key
	from  *ssa.Block
	older int32 // 1 + the index of the one before in its bucket
}

type numbering struct {
	*Optimizer
	latest []int32 // by the hash of a key
	facts  []fact
	clock  clock
	memory versions
	debts  []debt
}

func (n *numbering) bucket(k *key) *int32 {
	hash := uint64(k.op) + uint64(k.how)<<8 + uint64(k.version)<<16 + uint64(k.args[0])<<28 + uint64(k.args[1])<<44 + uint64(k.aux)*0x9e3779b1
	return &n.latest[hash*0x9e3779b97f4a7c15>>32%uint64(len(n.latest))]
}

func (n *numbering) learn(k key, v *ssa.Value) {
	latest := n.bucket(&k)
	n.facts = append(n.facts, fact{v, k, n.Block, *latest})
	*latest = int32(len(n.facts))
}

// maxTries bounds the search among equal values in other branches.
const maxTries = 12

func (n *numbering) recall(k key) (*ssa.Value, bool) { return n.recallIn(n.Block, k) }

func (n *numbering) recallIn(b *ssa.Block, k key) (*ssa.Value, bool) {
	for i, tries := *n.bucket(&k), 0; i != 0 && tries < maxTries; i, tries = n.facts[i-1].older, tries+1 {
		if f := &n.facts[i-1]; f.key == k && f.from.Dominates(b) {
			return f.value, true
		}
	}
	return nil, false
}

func numberValues(o *Optimizer) {
	n := &o.numbering
	n.Optimizer, n.latest, n.facts = o, ssa.Zeroed(n.latest, 2*o.ValueCount()), n.facts[:0]
	n.clock.reset(o)
	type outcome struct{ from, to *ssa.Block }
	var decided []outcome
	for _, b := range o.Blocks {
		o.Block, n.memory = b, n.clock.enter(o, b)
		if len(b.Preds) == 1 && b.Preds[0].End.Op == ssa.If {
			n.enterBranch(b.Preds[0].End, b == b.Preds[0].Succs[0])
		}
		mergeEqualPhis(b)
		o.rewrite(b, n.number)
		if end := b.End; end.Op == ssa.If {
			o.SimplifyTest(end)
			if n.holds(end.Cond, end.Args[0], end.Args[1]) {
				decided = append(decided, outcome{b, b.Succs[0]})
			} else if n.holds(masm.Not(end.Cond, end.Args[0].Kind), end.Args[0], end.Args[1]) {
				decided = append(decided, outcome{b, b.Succs[1]})
			}
		}
	}
	n.payDebts()
	for _, d := range decided {
		o.JumpOnlyTo(d.from, d.to)
	}
	if len(decided) > 0 {
		o.Analyze()
	}
	removeNeedlessPhis(o)
}

func (n *numbering) number(v *ssa.Value) {
	n.shiftIfExact(v)
	if simpler := n.Add(v); simpler != v {
		v.ReplaceWith(simpler)
		return
	}
	if same := n.findSame(v); same != nil {
		if v.Op == ssa.Guard && v.Cond == masm.Below {
			n.remark(v, "range check", true, "an earlier test covers it")
		}
		if same != v {
			n.Block.Values = n.Block.Values[:len(n.Block.Values)-1]
			v.ReplaceWith(same)
		}
		return
	}
	switch {
	case v.ClobbersMemory():
		n.memory[len(n.memory)-1] = n.clock.tick()
		fallthrough
	case v.Op == ssa.Routine:
		n.forEachWritten(v, func(alias ssa.Alias) { n.memory[alias] = n.clock.tick() })
	case v.Op.Has(ssa.Writes):
		before, now := n.memory.seenBy(v), n.clock.tick()
		n.memory[v.Alias], n.clock.stores[now] = now, storeOver{v, before}
		n.learn(placeKey(v, now), v.LastArg())
	case v.Op.Has(ssa.Reads):
		n.learn(placeKey(v, n.memory.seenBy(v)), v)
	case v.Op == ssa.Guard:
		n.learnTest(v.Cond, v.Args[0], v.Args[1], v)
	case v.Op.Has(ssa.Repeatable):
		if n.learn(keyOf(v, v.Args...), v); v.Op == ssa.ClassGuard {
			n.learn(testKey(regcode.Ne, v, n.Const(ssa.Ref, 0)), v)
		}
	}
}

// findSame returns an earlier value that makes v needless, or v itself if it has become one that needs no more thought.
func (n *numbering) findSame(v *ssa.Value) *ssa.Value {
	switch {
	case v.IsOrdered():
		return nil
	case v.Op.Has(ssa.Reads):
		if same := n.knownAfter(v, n.Block); same != nil {
			return same
		}
		return n.loadByPhi(v)
	case !v.Op.Has(ssa.Repeatable):
		return nil
	}
	same, known := n.recall(keyOf(v, v.Args...))
	if !v.Op.Has(ssa.PassesOn) {
		return same
	}
	if !known && (v.Op != ssa.Guard || !n.holds(v.Cond, v.Args[0], v.Args[1])) {
		return nil
	}
	// The earlier guard does for this one if it rests on the same guards. If not, this one's users must stay behind both.
	if same != nil && same.Op == v.Op && same.Guards(v.Args[0]) {
		return same
	}
	if same != nil && v.Args[0].Guards(same) || n.unguarded {
		return v.Args[0]
	}
	v.Op, v.Args, v.Deopt = ssa.Pinned, v.Args[:1], nil
	if same != nil {
		v.Args = append(v.Args, same)
	}
	return v
}

// shiftIfExact turns a division by a power of two into a shift, if a test has shown that it leaves no remainder.
func (n *numbering) shiftIfExact(v *ssa.Value) {
	if !v.Applies(regcode.Div) || ssa.IsFloat(v.Kind) || v.Args[1].Op != ssa.Const || v.Args[1].Int < 2 || bits.OnesCount64(uint64(v.Args[1].Int)) != 1 {
		return
	}
	divisor := v.Args[1].Int
	low, _ := n.recall(keyOf(&ssa.Value{Op: ssa.Binary, Kind: v.Kind, Operator: regcode.And}, v.Args[0], n.Const(v.Kind, divisor-1)))
	if low != nil && n.holds(regcode.Eq, low, n.Const(v.Kind, 0)) {
		v.Operator, v.Args[1] = regcode.Shr, n.Const(ssa.Int, int64(bits.TrailingZeros64(uint64(divisor))))
	}
}

// placeKey returns the key of a load of what v loads or stores, in a version of its alias.
func placeKey(v *ssa.Value, version int32) key {
	k := key{op: ssa.Load, aux: v.Int<<32 | int64(v.Alias), version: version}
	if k.args[0] = v.Args[0].Unguarded().ID; v.Op >= ssa.LoadElement {
		k.args[1] = v.Args[1].Unguarded().ID
	}
	return k
}

func (n *numbering) enterBranch(test *ssa.Value, taken bool) {
	cond, a, b := test.Cond, test.Args[0], test.Args[1]
	if !taken {
		cond = masm.Not(cond, a.Kind)
	}
	n.learnTest(cond, a, b, nil)
}

// learnTest notes that a compares so with b, because of guard or else of a branch, and what follows from that.
func (n *numbering) learnTest(cond masm.Cond, a, b, guard *ssa.Value) {
	n.learn(testKey(cond, a, b), guard)
	if length := b.Unguarded(); cond == masm.Below && length.Op == ssa.Length { // null has no elements
		n.learn(testKey(regcode.Ne, length.Args[0], n.Const(ssa.Ref, 0)), guard)
	}
	if a = a.Unguarded(); a.Op == ssa.InstanceOf && cond == regcode.Ne && b.IsNumber(0) {
		o := a.Args[0]
		n.learn(keyOf(&ssa.Value{Op: ssa.CastGuard, Kind: ssa.Ref, Class: a.Class}, o), nil)
		n.learn(testKey(regcode.Ne, o, n.Const(ssa.Ref, 0)), nil)
	}
}

// holds reports whether a is known to compare so with b.
func (n *numbering) holds(cond masm.Cond, a, b *ssa.Value) bool {
	if holds, decided := ssa.Decide(cond, a, b); decided {
		return holds
	}
	known := func(cond masm.Cond) bool {
		_, is := n.recall(testKey(cond, a, b))
		if !is && !ssa.IsFloat(a.Kind) && !b.IsConstant() {
			_, is = n.recall(testKey(ssa.Mirror(cond), b, a))
		}
		return is
	}
	switch {
	case known(cond):
		return true
	case a.Kind != ssa.Int && a.Kind != ssa.Long:
		return false
	case cond == regcode.Le:
		return known(regcode.Lt)
	case cond == regcode.Ge:
		return known(regcode.Gt)
	case cond == regcode.Lt:
		return b.Bounds().Low >= 0 && known(masm.Below)
	case cond == masm.Below:
		return known(regcode.Lt) && n.holds(regcode.Ge, a, n.Const(a.Kind, 0))
	}
	return false
}
