// Calls, and finding out what they run.

package build

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
)

// args returns the slots that the current call passes.
func (b *builder) args() []*ssa.Value { return b.List(b.slots[b.in.A : b.in.A+b.in.B]) }

func (b *builder) call() {
	in, u := b.in, b.Universe
	if in.Op == regcode.CallOn || in.Op == regcode.CallLinkedOn || in.Op == regcode.CallMemberSpecial || in.Op == regcode.CallBasic {
		b.slots[in.A] = b.nonNull(in.A)
	}
	switch in.Op {
	case regcode.Call, regcode.CallOn:
		b.callExactly(u.MethodAt(meta.MethodWord(in.K)), b.args())
	case regcode.CallLinked, regcode.CallLinkedOn:
		b.callExactly(u.MethodAt(meta.MethodWord(in.K)), append(b.args(), b.root(heap.Root(in.X))))
	case regcode.CallBasic:
		b.callHandle()
	case regcode.CallMember, regcode.CallMemberSpecial, regcode.CallMemberOn:
		b.callMember()
	default:
		b.callVirtual()
	}
}

func (b *builder) callExactly(m *class.Method, args []*ssa.Value) {
	if b.callRoutine(m, args) || b.inline(m, args) {
		return
	}
	v := ssa.Value{Op: ssa.Call}
	if b.kind() == ssa.Ref {
		v = typed(v, b.declared(m.Class, classfile.Result(m.Descriptor)))
	}
	b.emitCall(v, b.Const(ssa.Int, int64(m.Word)), args)
}

// callSelected calls the method whose word is computed.
func (b *builder) callSelected(word *ssa.Value, args []*ssa.Value) {
	b.emitCall(ssa.Value{Op: ssa.Call}, word, args)
}

func (b *builder) emitCall(v ssa.Value, word *ssa.Value, slots []*ssa.Value) {
	args := []*ssa.Value{word}
	for s := 0; s < len(slots); s += slots[s].Kind.Slots() {
		args = append(args, slots[s])
	}
	v.Kind, v.Int, v.Deopt = ssa.KindOf(b.kind()), int64(b.base+int(b.in.A)), b.NewPoint(b.during())
	result := b.effect(v, args...)
	b.forgetStores()
	if b.catch(result); result.Kind != ssa.Void {
		b.define(result)
	}
	b.jump(b.index + 1)
}

// bindEarly returns the one method that a virtual call of resolved can run, or nil.
func (b *builder) bindEarly(named *class.Class, resolved *class.Method) *class.Method {
	receiver := b.slots[b.in.A]
	var m *class.Method
	if receiver.Class != nil && receiver.Class.IsSubtypeOf(named) {
		if named = receiver.Class; receiver.Is(ssa.Exact) {
			m, _ = named.Select(resolved) // nil if the call throws, which the general case sees to
		}
	}
	if m == nil {
		if m = class.OnlyTarget(named, resolved); m == nil {
			return nil
		}
		b.unit.Assume(m)
	}
	b.slots[b.in.A] = b.nonNull(b.in.A)
	return m
}

func (b *builder) callVirtual() {
	in, u := b.in, b.Universe
	cache := u.Space.InlineCache(meta.Offset(in.K))
	resolved := u.MethodAt(cache.Resolved)
	if m := b.bindEarly(u.ClassAt(cache.Named), resolved); m != nil {
		b.callExactly(m, b.args())
		return
	}
	if in.Op == regcode.CallCached {
		b.callCached(cache.Known(new([meta.CacheSize]meta.Pair)))
		return
	}
	b.explain(resolved, false, unit.Megamorphic)
	receiver := b.classOf(b.nonNull(in.A))
	if in.Op == regcode.CallVirtual {
		b.callSelected(b.record(receiver, ssa.Int, in.X), b.args())
	} else {
		b.callSelected(b.check(ssa.Value{Op: ssa.LookUp, Kind: ssa.Int}, receiver, b.Const(ssa.Int, int64(in.X))), b.args())
	}
}

// callCached makes a call of its own for each class that the site has met, and that the receiver can have here.
func (b *builder) callCached(seen []meta.Pair) {
	u, receiver := b.Universe, b.slots[b.in.A]
	seen = slices.DeleteFunc(seen, func(p meta.Pair) bool {
		return receiver.Class != nil && !u.ClassAt(meta.ClassWord(p.Key())).IsSubtypeOf(receiver.Class)
	})
	if len(seen) == 0 {
		b.trap(unit.NewReceiver)
		return
	}
	if b.counter(b.index).Surprised { // perhaps by null, which is no reason to compile again
		receiver = b.nonNull(b.in.A)
	}
	index, slots := b.index, b.slots
	for i, pair := range seen {
		b.slots = b.List(slots)
		b.at(index)
		exact := ssa.Value{Op: ssa.ClassGuard, Kind: ssa.Ref, Class: u.ClassAt(meta.ClassWord(pair.Key())), Flags: ssa.NonNull | ssa.Exact, Cause: unit.NewReceiver}
		var rest *ssa.Block
		switch left := len(seen) - i; {
		case left > 1:
			b.Block, rest = b.split(regcode.Eq, b.classOf(receiver), b.Const(ssa.Int, int64(pair.Key())), 1/float64(left))
			exact.Op = ssa.Pinned
			b.slots[b.in.A] = b.Emit(exact, receiver)
		case i == 0 && receiver.Op == ssa.CastGuard && receiver.Block == b.Block && !b.counter(index).Surprised:
			// The cast that the receiver has just passed may as well do the stricter test.
			receiver.Op, receiver.Class, receiver.Flags, receiver.Cause, receiver.Place = exact.Op, exact.Class, exact.Flags, exact.Cause, b.Place
		default:
			b.slots[b.in.A] = b.check(exact, receiver)
		}
		b.refine(b.slots[b.in.A])
		b.callExactly(u.MethodAt(meta.MethodWord(pair.Value())), b.args())
		b.Block = rest
	}
}

// callHandle is invokeBasic. A handle's form is only ever replaced by one that does the same.
func (b *builder) callHandle() {
	u, in := b.Universe, b.in
	if handle := b.objectOf(b.slots[in.A]); handle != heap.Null {
		if entry := u.Heap.Ref(u.Heap.Ref(handle, heap.Offset(in.K)), heap.Offset(in.X)); entry != heap.Null {
			b.callExactly(u.MethodAt(*u.MemberTarget(entry)), b.args())
			return
		}
	}
	entry := b.peek(b.peek(b.slots[in.A], ssa.Ref, in.K), ssa.Ref, in.X)
	b.callSelected(b.peek(entry, ssa.Int, heap.MemberNameTargetOffset), b.args())
}

// peek reads a field that only the VM knows by its offset.
func (b *builder) peek(o *ssa.Value, kind ssa.Kind, offset int32) *ssa.Value {
	return b.effect(ssa.Value{Op: ssa.UnsafeLoad, Kind: kind, Access: regcode.Access(kind)}, o, b.Const(ssa.Long, int64(offset)))
}

// callMember is the linkTo methods.
func (b *builder) callMember() {
	u, in := b.Universe, b.in
	selects, member := in.Op == regcode.CallMemberOn, b.slots[in.A+in.B-1]
	if name := b.objectOf(member); name != heap.Null {
		m := u.MethodAt(*u.MemberTarget(name))
		if selects {
			m = b.bindEarly(m.Class, m)
		}
		if m != nil {
			b.callExactly(m, b.args()[:in.B-1])
			return
		}
	}
	target := b.peek(member, ssa.Int, heap.MemberNameTargetOffset)
	if selects {
		target = b.check(ssa.Value{Op: ssa.LookUp, Kind: ssa.Int}, b.classOf(b.nonNull(in.A)), target)
	}
	b.callSelected(target, b.args()[:in.B-1])
}
