// The cache: which slots have copies in registers, and what else is known of them.
//
// The locals of the outermost method are written through, so any register that holds one
// can be dropped at no cost. Other slots are stored only if something else must see them.

package template

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
)

// A slot is a position in the outermost frame, or past it in an inlined one.
type slot int32

// facts are what holds of a value wherever it is.
type facts uint8

const (
	isNumber facts = 1 << iota // it is bits
	isObject                   // it is the object in the root bits
	isStable                   // that object is an array whose elements change only from zero
	nonNull
	young // it was allocated since the last safepoint, so stores into it need no card mark

	isConstant = isNumber | isObject
)

// A binding is what the cache knows of one slot.
type binding struct {
	slot  slot
	reg   masm.Reg // slots with the same value may share one
	kind  masm.Kind
	dirty bool // the slot itself is out of date
	facts facts
	bits  int64
	class *class.Class // the object's exact class, if that is known
}

func (b *binding) is(f facts) bool { return b.facts&f != 0 }

// maxBindings keeps searches short.
const maxBindings = 24

// A snapshot is a copy of some bindings, in cache.saved.
type snapshot struct{ start, end int32 }

type cache struct {
	bindings       []binding
	saved          []binding
	reachable      bool
	writtenThrough slot
	general, float masm.RegSet
	locked         masm.RegSet // in use by the current instruction
	lastUse        [64]uint32
	clock          uint32
	pins           []pin      // of the innermost loop
	exit           masm.Label // where the current instruction leaves to, while the registers stay as they are
}

func (k *cache) reset() {
	k.bindings, k.saved, k.pins, k.reachable = k.bindings[:0], k.saved[:0], nil, true
}

func (k *cache) file(kind masm.Kind) masm.RegSet {
	if masm.IsFloat(kind) {
		return k.float
	}
	return k.general
}

func (k *cache) home(s slot) masm.Mem { return idiom.Slot(int(s)) }

// find returns the binding of s, until the bindings next change, or nil.
func (k *cache) find(s slot) *binding {
	for i := len(k.bindings) - 1; i >= 0; i-- {
		if k.bindings[i].slot == s {
			return &k.bindings[i]
		}
	}
	return nil
}

// known returns a copy of what the cache knows of a slot of the current scope.
func (c *Compiler) known(s regcode.Slot) binding {
	if b := c.find(c.slotOf(s)); b != nil {
		return *b
	}
	return binding{slot: c.slotOf(s)}
}

// retain keeps the bindings that keep accepts. It may change them.
func (k *cache) retain(keep func(*binding) bool) {
	n := 0
	for i := range k.bindings {
		if b := &k.bindings[i]; keep(b) && (b.reg != masm.NoReg || b.facts != 0) {
			k.bindings[n] = *b
			n++
		}
	}
	k.bindings = k.bindings[:n]
}

func (k *cache) forgetFrom(first slot) { k.retain(func(b *binding) bool { return b.slot < first }) }

// deadSlots is a set of the current scope's first 64 stack slots. It is safe to take deeper ones for live.
type deadSlots struct {
	first slot
	set   uint64
}

func (d deadSlots) has(s slot) bool { return d.set>>uint32(s-d.first)&1 != 0 }

// deadAt returns the slots that nothing reads from the instruction at index on.
func (c *Compiler) deadAt(index int) deadSlots {
	dead := deadSlots{c.base + slot(c.code.StackBase), ^uint64(0)}
	if index < len(c.instrs) {
		dead.set = ^c.code.LiveStack(index)
	}
	return dead
}

func (c *Compiler) forgetDead(index int) {
	dead := c.deadAt(index)
	for i := len(c.bindings) - 1; i >= 0; i-- {
		if dead.has(c.bindings[i].slot) {
			c.forget(i)
		}
	}
}

func (k *cache) forget(i int) {
	last := len(k.bindings) - 1
	k.bindings[i] = k.bindings[last]
	k.bindings = k.bindings[:last]
}

// store brings the slot of b up to date. It may overwrite T2.
func (c *Compiler) store(b *binding) {
	if b.dirty {
		c.storeTo(c.home(b.slot), b)
		b.dirty = false
	}
}

func (c *Compiler) storeTo(to masm.Mem, b *binding) {
	value := c.where(b)
	if value.Class == masm.Memory {
		c.asm.Move(b.kind, masm.T2, value)
		value = masm.R(masm.T2)
	}
	c.asm.Store(masm.Plain(b.kind), to, value)
}

// flush brings all slots up to date.
func (c *Compiler) flush() {
	for i := range c.bindings {
		c.store(&c.bindings[i])
	}
}

// flushAndForget prepares for code that may overwrite any register, or move objects.
func (c *Compiler) flushAndForget() {
	c.flush()
	c.retain(func(b *binding) bool {
		b.reg = masm.NoReg
		b.facts &^= young
		return true
	})
	c.locked, c.exit = 0, 0
}

// where returns the value of b as it stands.
func (k *cache) where(b *binding) masm.Operand {
	switch {
	case b.reg != masm.NoReg:
		return masm.R(b.reg)
	case b.is(isNumber):
		return masm.K(b.bits)
	case b.is(isObject):
		return masm.M(masm.At(masm.Base, int32(b.bits)))
	}
	return masm.M(k.home(b.slot))
}

// vacate takes r away from the slots that have it, for the current instruction.
func (c *Compiler) vacate(r masm.Reg) masm.Reg {
	c.retain(func(b *binding) bool {
		if b.reg == r {
			if !b.is(isConstant) {
				c.store(b)
			}
			b.reg = masm.NoReg
		}
		return true
	})
	c.exit = 0
	return c.lock(r)
}

func (k *cache) lock(r masm.Reg) masm.Reg {
	k.clock++
	k.lastUse[r] = k.clock
	k.locked |= 1 << r
	return r
}

func (k *cache) occupied() (set masm.RegSet) {
	for i := range k.bindings {
		set |= 1 << k.bindings[i].reg
	}
	return set
}

// take returns a register for s: the one that the loop has pinned it to, or
// else a free one, or else the one unused for longest. Pinned ones go last.
func (c *Compiler) take(s slot, kind masm.Kind) masm.Reg {
	choices, pinned := c.file(kind)&^c.locked, masm.RegSet(0)
	for _, p := range c.pins {
		if p.slot == s && choices.Has(p.reg) {
			return c.vacate(p.reg)
		}
		pinned |= 1 << p.reg
	}
	if choices&^pinned != 0 {
		choices &^= pinned
	}
	if free := choices &^ c.occupied(); free != 0 {
		return c.lock(free.First())
	}
	oldest := choices.First()
	for ; choices != 0; choices &= choices - 1 {
		if r := choices.First(); c.lastUse[r] < c.lastUse[oldest] {
			oldest = r
		}
	}
	return c.vacate(oldest)
}

// temp returns one more general register for the current instruction.
func (c *Compiler) temp() masm.Reg { return c.take(-1, masm.Int) }

// bind makes b what is known of its slot.
func (c *Compiler) bind(b binding) {
	if old := c.find(b.slot); old != nil {
		*old = b
		return
	}
	if len(c.bindings) == maxBindings {
		c.store(&c.bindings[0])
		c.bindings = slices.Delete(c.bindings, 0, 1)
	}
	c.bindings = append(c.bindings, b)
}

// use returns a register that holds a slot of the current scope, for the rest of the instruction. It may overwrite T2.
func (c *Compiler) use(s regcode.Slot, kind classfile.Kind) masm.Reg {
	kind = masm.KindOf(kind)
	b := c.known(s)
	if b.reg != masm.NoReg && b.kind == kind {
		return c.lock(b.reg)
	}
	if b.kind.Slots() != kind.Slots() && !b.dirty { // a loop guessed the kind of a dead slot
		b = binding{slot: b.slot}
	}
	from := c.where(&b)
	c.locked |= 1 << b.reg
	b.kind, b.reg = kind, c.take(b.slot, kind)
	c.asm.Move(kind, b.reg, from)
	c.exit = 0
	c.bind(b)
	return b.reg
}

// operand is like use, but leaves a constant integer as it is.
func (c *Compiler) operand(s regcode.Slot, kind classfile.Kind) masm.Operand {
	if b := c.known(s); b.is(isNumber) && !masm.IsFloat(kind) {
		return masm.K(b.bits)
	}
	return masm.R(c.use(s, kind))
}

// destination returns the register for the current instruction's result, which may be that of an
// operand. From here on the instruction cannot leave.
func (c *Compiler) destination(kind classfile.Kind) masm.Reg {
	a, operands := c.slotOf(c.in.A), c.locked
	dead := c.deadAt(c.index + 1)
	for i := len(c.bindings) - 1; i >= 0; i-- {
		if s := c.bindings[i].slot; s == a || dead.has(s) {
			c.forget(i)
		}
	}
	c.locked = 0
	if dying := operands &^ c.occupied() & c.file(masm.KindOf(kind)); dying != 0 && !c.isPinned(a, dying) {
		return c.lock(dying.First())
	}
	return c.take(a, masm.KindOf(kind))
}

// isPinned reports whether the innermost loop has its own plan for s, or for any of the registers.
func (k *cache) isPinned(s slot, regs masm.RegSet) bool {
	return slices.ContainsFunc(k.pins, func(p pin) bool { return p.slot == s || regs.Has(p.reg) })
}

// define records the result of the current instruction.
func (c *Compiler) define(b binding) {
	b.slot, b.kind, b.dirty = c.slotOf(c.in.A), masm.KindOf(b.kind), true
	if b.kind.Slots() == 2 {
		c.retain(func(other *binding) bool { return other.slot != b.slot+1 })
	}
	if b.slot < c.writtenThrough {
		c.store(&b)
	}
	c.bind(b)
}

// produce emits the instruction's result into a register of the cache's choice.
func (c *Compiler) produce(emit func(dst masm.Reg)) {
	dst := c.destination(c.kind())
	emit(dst)
	c.define(binding{reg: dst, kind: c.kind()})
}

// learn records something of the object in the register r.
func (c *Compiler) learn(r masm.Reg, f facts, exact *class.Class) {
	for i := range c.bindings {
		if b := &c.bindings[i]; b.reg == r {
			if b.facts |= f; exact != nil {
				b.class = exact
			}
		}
	}
}

// save copies the bindings that keep accepts.
func (k *cache) save(keep func(*binding) bool) snapshot {
	start := len(k.saved)
	for i := range k.bindings {
		if keep(&k.bindings[i]) {
			k.saved = append(k.saved, k.bindings[i])
		}
	}
	return snapshot{int32(start), int32(len(k.saved))}
}

func (k *cache) view(s snapshot) []binding { return k.saved[s.start:s.end] }

// intersect cuts s down to what the cache also knows. Neither has dirty bindings.
func (k *cache) intersect(s snapshot) {
	for i := range k.view(s) {
		b := &k.view(s)[i]
		other := k.find(b.slot)
		if other == nil || other.kind != b.kind {
			other = &binding{}
		}
		if other.reg != b.reg {
			b.reg = masm.NoReg
		}
		if other.class != b.class {
			b.class = nil
		}
		if b.facts &= other.facts; other.bits != b.bits {
			b.facts &^= isConstant | isStable
		}
	}
}
