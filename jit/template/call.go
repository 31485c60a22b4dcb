// Templates for calls. Each is bound as early as it can be: by what is known of the
// receiver, by the class hierarchy, by the inline cache, and last by vtable or table.

package template

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/unit"
)

func (c *Compiler) call() {
	in := c.in
	if in.Op == regcode.CallOn || in.Op == regcode.CallLinkedOn || in.Op == regcode.CallMemberSpecial {
		c.checkReceiver()
	}
	switch in.Op {
	case regcode.Call, regcode.CallOn:
		c.callExactly(meta.MethodWord(in.K))
	case regcode.CallLinked, regcode.CallLinkedOn:
		appendix := c.rootBinding(heap.Root(in.X))
		appendix.slot, appendix.dirty = c.slotOf(in.A+in.B), true
		c.bind(appendix)
		c.callExactly(meta.MethodWord(in.K))
	case regcode.CallBasic:
		c.callHandle()
	case regcode.CallMember, regcode.CallMemberSpecial, regcode.CallMemberOn:
		c.callMember()
	default:
		c.callVirtual()
	}
}

func (c *Compiler) checkReceiver() {
	if b := c.known(c.in.A); !b.is(nonNull) {
		c.useObject(c.in.A)
	}
}

func (c *Compiler) callExactly(word meta.MethodWord) {
	c.Links.Method(word)
	if m := c.Universe.MethodAt(word); !c.callRoutine(m) && !c.inline(m) {
		c.emitCall(masm.K(word))
	}
}

// callSelected calls the method in T0.
func (c *Compiler) callSelected() { c.emitCall(masm.R(masm.T0)) }

func (c *Compiler) emitCall(method masm.Operand) {
	c.flushAndForget()
	c.callMethod(method)
	c.takeResult()
}

func (c *Compiler) callMethod(method masm.Operand) {
	idiom.Call(c.asm, method, meta.InSlots, int(c.slotOf(c.in.A)), func() { c.addSite(c.place(c.index), unit.SlowPath) })
}

func (c *Compiler) takeResult() {
	if c.forgetFrom(c.slotOf(c.in.A)); c.kind() != classfile.Void {
		kind := masm.KindOf(c.kind())
		c.produce(func(dst masm.Reg) { c.asm.Move(kind, dst, masm.R(idiom.Result(kind))) })
	}
}

// emitRegisterEntry is the way in for optimized callers.
func (c *Compiler) emitRegisterEntry(start masm.Label) {
	c.Entries[meta.InRegisters] = meta.Offset(c.asm.Size())
	idiom.StoreArguments(c.asm, c.method)
	c.asm.Jump(start)
}

// bindEarly returns the one method that a virtual call of resolved can run, or nil.
func (c *Compiler) bindEarly(named *class.Class, resolved *class.Method) *class.Method {
	m := c.Links.Bind(named, resolved, c.known(c.in.A).class, true)
	if m != nil {
		c.checkReceiver()
	}
	return m
}

func (c *Compiler) callVirtual() {
	u, in := c.Universe, c.in
	cache := u.Space.InlineCache(meta.Offset(in.K))
	if m := c.bindEarly(u.ClassAt(cache.Named), u.MethodAt(cache.Resolved)); m != nil {
		c.callExactly(m.Word)
		return
	}
	if in.Op == regcode.CallCached {
		c.callCached(cache)
		return
	}
	c.explain(u.MethodAt(cache.Resolved), false, unit.Megamorphic)
	c.asm.Load(idiom.Bits32, masm.T0, idiom.Within(c.useObject(in.A), heap.ClassOffset))
	if c.countReceiver(cache, masm.T0); in.Op == regcode.CallVirtual {
		c.asm.Load(idiom.Bits32, masm.T0, idiom.Record(masm.T0, in.X))
	} else {
		idiom.LookUp(c.asm, masm.K(in.X), c.leave(unit.SlowPath))
	}
	c.callSelected()
}

// callCached compares the receiver with the classes that the cache has met. Null matches none.
func (c *Compiler) callCached(cache *meta.InlineCache) {
	seen := cache.Known(new([meta.CacheSize]meta.Pair))
	if len(seen) == 0 {
		c.leaveNow(unit.NewReceiver)
		return
	}
	for _, pair := range seen {
		c.Links.Class(meta.ClassWord(pair.Key()))
		c.Links.Method(meta.MethodWord(pair.Value()))
	}
	a, receiver := c.asm, c.use(c.in.A, masm.Int)
	class, first := masm.M(idiom.Within(receiver, heap.ClassOffset)), seen[0]
	if len(seen) == 1 {
		a.Branch(regcode.Ne, masm.Int, class, masm.K(first.Key()), c.leave(unit.NewReceiver))
		c.learn(receiver, nonNull, c.Universe.ClassAt(meta.ClassWord(first.Key())))
		c.callExactly(meta.MethodWord(first.Value()))
		return
	}
	found, last := a.NewLabel(), seen[len(seen)-1]
	oneTarget := !slices.ContainsFunc(seen, func(p meta.Pair) bool { return p.Value() != first.Value() })
	a.Move(masm.Int, masm.T1, class)
	c.countReceiver(cache, masm.T1)
	for _, pair := range seen {
		if !oneTarget {
			a.Move(masm.Int, masm.T0, masm.K(pair.Value()))
		}
		if pair != last {
			a.Branch(regcode.Eq, masm.Int, masm.R(masm.T1), masm.K(pair.Key()), found)
		}
	}
	a.Branch(regcode.Ne, masm.Int, masm.R(masm.T1), masm.K(last.Key()), c.leave(unit.NewReceiver))
	a.Bind(found)
	if c.learn(receiver, nonNull, nil); oneTarget {
		c.callExactly(meta.MethodWord(first.Value()))
	} else {
		c.explain(c.Universe.MethodAt(cache.Resolved), false, unit.Polymorphic)
		c.callSelected()
	}
}

// callHandle is invokeBasic.
func (c *Compiler) callHandle() {
	in := c.in
	if handle := c.constantRoot(in.A); handle != 0 {
		if m := c.Links.HandleTarget(handle, in); m != nil {
			c.callExactly(m.Word)
			return
		}
	}
	c.asm.Load(idiom.Bits32, masm.T0, idiom.Within(c.useObject(in.A), in.K))
	c.asm.Load(idiom.Bits32, masm.T0, idiom.Within(masm.T0, in.X))
	c.asm.Load(idiom.Bits32, masm.T0, idiom.Within(masm.T0, heap.MemberNameTargetOffset))
	c.callSelected()
}

// callMember is the linkTo methods.
func (c *Compiler) callMember() {
	in := c.in
	selects, member := in.Op == regcode.CallMemberOn, in.A+in.B-1
	if name := c.constantRoot(member); name != 0 {
		m := c.Links.Target(name)
		if selects {
			m = c.bindEarly(m.Class, m)
		}
		if m != nil {
			c.callExactly(m.Word)
			return
		}
	}
	target := idiom.Within(c.use(member, masm.Int), heap.MemberNameTargetOffset)
	if selects {
		key := c.temp()
		c.asm.Load(idiom.Bits32, masm.T0, idiom.Within(c.useObject(in.A), heap.ClassOffset))
		c.asm.Load(idiom.Bits32, key, target)
		idiom.LookUp(c.asm, masm.R(key), c.leave(unit.SlowPath))
	} else {
		c.asm.Load(idiom.Bits32, masm.T0, target)
	}
	c.callSelected()
}
