// Calls, and finding out what they run.

package build

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/ssa"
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
	b.unit.Links.Method(m.Word)
	if b.callRoutine(m, args) || b.box(m, args) || b.inline(m, args) {
		return
	}
	v := ssa.Value{Op: ssa.Call}
	if b.kind() == ssa.Ref {
		v = typed(v, b.unit.Links.Declared(m.Class, classfile.Result(m.Descriptor)))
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

// callHandle is invokeBasic.
func (b *builder) callHandle() {
	in := b.in
	if handle := rootOf(b.slots[in.A]); handle != 0 {
		if m := b.unit.Links.HandleTarget(handle, in); m != nil {
			b.callExactly(m, b.args())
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
	in := b.in
	selects, member := in.Op == regcode.CallMemberOn, b.slots[in.A+in.B-1]
	if name := rootOf(member); name != 0 {
		m := b.unit.Links.Target(name)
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
