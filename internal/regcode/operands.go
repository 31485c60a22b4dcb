// The operand stack during translation.

package regcode

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/classfile"
)

// returnAddress is the kind of the value that jsr pushes. Subroutines are copied, so it needs no slot.
const returnAddress classfile.Kind = 'r'

// An operand describes a value on the stack. It is a constant, or it is in slot: a local, its
// own home, or the home of an operand below it. No operand ever depends on one above it.
type operand struct {
	kind     classfile.Kind
	home     Slot
	slot     Slot
	constant bool
	bits     int64 // of a constant; for a return address, where its subroutine starts
	producer int   // the instruction that wrote it to its home, if its destination may still change
}

type operands struct {
	stack []operand
}

// stackKind returns the kind that a value has on the operand stack.
func stackKind(kind classfile.Kind) classfile.Kind {
	switch kind {
	case classfile.Boolean, classfile.Byte, classfile.Char, classfile.Short:
		return classfile.Int
	}
	return kind
}

func (o operand) slots() Slot {
	if o.kind == classfile.Long || o.kind == classfile.Double {
		return 2
	}
	return 1
}

// top returns the first free stack slot.
func (t *translator) top() Slot {
	if n := len(t.stack); n > 0 {
		return t.stack[n-1].home + t.stack[n-1].slots()
	}
	return t.code.StackBase
}

func (t *translator) push(o operand) {
	o.home = t.top()
	if int(o.home+o.slots()-t.code.StackBase) > t.bytecode.MaxStack {
		if t.renumbered != nil {
			panic(tooDeep{})
		}
		t.fail("Operand stack overflow")
	}
	t.stack = append(t.stack, o)
}

func (t *translator) pushConstant(kind classfile.Kind, bits int64) {
	t.push(operand{kind: kind, constant: true, bits: bits})
}

// produce emits in with the top of the stack as its destination.
func (t *translator) produce(kind classfile.Kind, in Instr) {
	in.A = t.top()
	t.push(operand{kind: stackKind(kind), slot: in.A, producer: len(t.instrs)})
	t.emit(kind, in)
}

func (t *translator) popAny() operand {
	if len(t.stack) == 0 {
		t.fail("Operand stack underflow")
	}
	o := t.stack[len(t.stack)-1]
	t.stack = t.stack[:len(t.stack)-1]
	return o
}

func (t *translator) pop(kind classfile.Kind) operand {
	o := t.popAny()
	if o.kind != stackKind(kind) {
		t.fail("Bad type on operand stack")
	}
	return o
}

// use returns a slot that holds o.
func (t *translator) use(o operand) Slot {
	if o.constant {
		t.settle(&o)
	}
	return o.slot
}

func (t *translator) popSlot(kind classfile.Kind) Slot { return t.use(t.pop(kind)) }

// assign emits a copy of o to the slot to.
func (t *translator) assign(to Slot, o operand) {
	in := Instr{Op: Move32, A: to, B: o.slot}
	switch {
	case o.kind == returnAddress:
		in = Instr{Op: Const32, A: to}
		o.kind = classfile.Int
	case o.constant:
		in = Instr{Op: Const32, A: to}
		in.SetWide(o.bits)
	case o.slot == to:
		return
	}
	in.Op += Op(o.slots() - 1)
	t.emit(o.kind, in)
}

// settle moves o to its home.
func (t *translator) settle(o *operand) {
	t.assign(o.home, *o)
	o.slot, o.constant, o.producer = o.home, false, 0
}

// settleFrom moves all operands from the given depth up to their homes.
func (t *translator) settleFrom(depth int) {
	for i := depth; i < len(t.stack); i++ {
		t.settle(&t.stack[i])
	}
}

func (t *translator) local(index int, kind classfile.Kind) Slot {
	if index+max(1, kind.Slots()) > t.bytecode.MaxLocals {
		t.fail("Illegal local variable number")
	}
	if t.renumbered != nil {
		index, _ = slices.BinarySearch(t.renumbered, index)
	}
	return Slot(index)
}

// clobber prepares for a write to count slots from local on: operands that stand for them need copies.
func (t *translator) clobber(local, count Slot) {
	for i := range t.stack {
		if o := &t.stack[i]; !o.constant && o.slot-local < count {
			t.settle(o)
		}
	}
}

// store pops o into a local. If the last instruction computed it, that writes the local instead.
func (t *translator) store(local Slot, o operand) {
	t.clobber(local, o.slots())
	if last := len(t.instrs) - 1; o.producer == last && last > 0 {
		t.instrs[last].A = local
		return
	}
	t.assign(local, o)
}

// depthOf returns how many operands lie below the given number of slots from the top.
func (t *translator) depthOf(slots Slot) int {
	depth := len(t.stack)
	for ; slots > 0; depth-- {
		if depth == 0 {
			t.fail("Operand stack underflow")
		}
		if t.stack[depth-1].slots() > slots {
			t.fail("Bad type on operand stack")
		}
		slots -= t.stack[depth-1].slots()
	}
	return depth
}

// duplicate is every form of dup: it copies the top count slots to beneath the skip slots below them.
func (t *translator) duplicate(count, skip Slot) {
	copied, bottom, end := t.depthOf(count), t.depthOf(count+skip), len(t.stack)
	for i := copied; i < end; i++ {
		t.stack[i].producer = 0
		t.push(t.stack[i])
	}
	if skip == 0 {
		return
	}
	// Slide everything up by count, from the top down, and refill the gap from the top.
	floor, n := t.stack[bottom].home, end-copied
	place := func(i int, o operand, home Slot) {
		o.home, o.producer = home, 0
		if !o.constant && o.slot >= floor {
			t.settle(&o)
		}
		t.stack[i] = o
	}
	for i := end - 1; i >= bottom; i-- {
		place(i+n, t.stack[i], t.stack[i].home+count)
	}
	for i := range n {
		o := t.stack[end+i]
		place(bottom+i, o, o.home-count-skip)
	}
}

// swap borrows a slot beyond the declared stack.
func (t *translator) swap() {
	t.bytecode.MaxStack++
	t.duplicate(1, 1)
	t.popAny()
	t.bytecode.MaxStack--
}
