// Control flow during translation: finding blocks, ordering them, and copying jsr subroutines.

package regcode

import (
	"cmp"
	"slices"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/classfile/bytecode"
)

// maxContexts bounds the copies of subroutines, which nesting can multiply.
const maxContexts = 4096

// A block is a run of bytecode that is entered only at its start, within one context.
type block struct {
	bci     int
	context *context
	stack   []operand
	returns *storedReturn
	index   int    // of its first instruction, or 0 until it is translated
	twin    *block // at the same bci, in another context
}

// A context is the method itself, or one call of a subroutine.
type context struct {
	id       uint16
	caller   *context
	start    int // of the subroutine
	returnTo int
	handlers []*block // by entry of the exception table
}

// A storedReturn says that a local has been given a return address of a subroutine. It lists those along one path, the
// latest first. In verified code all the paths to a ret agree on the subroutine, so the first to reach it tells.
type storedReturn struct {
	local, subroutine int
	earlier           *storedReturn
}

// A jump is an operand that waits for its block's position.
type jump struct {
	from, table, entry int // table is -1 for the instruction's X
	to                 *block
}

const (
	startsInstruction = 1 << iota
	startsBlock
)

type blocks struct {
	marks      []uint8    // by bytecode index
	blockAt    []*block   // likewise
	made       []*block   // beyond its length, those of earlier methods
	contexts   []*context // likewise
	context    *context
	returns    *storedReturn
	blockStart int      // the first instruction of the current block
	pending    []*block // highest index first
	jumps      []jump

	handlerIndex classfile.HandlerIndex
}

func (t *translator) decode(bci int) bytecode.Instruction {
	if bci >= len(t.bytecode.Bytes) {
		t.fail("Control flow falls through code end")
	}
	in, ok := bytecode.Decode(t.bytecode.Bytes, bci)
	if !ok {
		t.fail("Bad instruction")
	}
	return in
}

func (t *translator) markBlocks() {
	size := len(t.bytecode.Bytes) + 1
	t.marks, t.blockAt = append(t.marks, make([]uint8, size)...), append(t.blockAt, make([]*block, size)...)
	mark := func(target int) {
		if target < 0 || target >= len(t.bytecode.Bytes) {
			t.fail("Illegal target of jump or branch")
		}
		t.marks[target] |= startsBlock
	}
	for bci := 0; bci < len(t.bytecode.Bytes); {
		t.note.BCI = uint16(bci)
		in := t.decode(bci)
		t.marks[bci] |= startsInstruction
		switch op := in.Op; {
		case op == bytecode.Tableswitch, op == bytecode.Lookupswitch:
			for _, target := range bytecode.Cases(t.bytecode.Bytes, bci) {
				mark(target)
			}
			fallthrough
		case op >= bytecode.Ifeq && op <= bytecode.Jsr, op == bytecode.Ifnull, op == bytecode.Ifnonnull:
			mark(in.Target)
		}
		bci = in.Next
	}
	for _, h := range t.bytecode.Handlers {
		mark(int(h.Target))
	}
	t.handlerIndex = classfile.IndexHandlers(t.bytecode.Handlers, (*classfile.Handler).Span)
}

func (t *translator) newContext(caller *context, start, returnTo int) *context {
	if len(t.contexts) == maxContexts {
		t.fail("Too many subroutine calls")
	}
	c := extend(&t.contexts)
	*c = context{
		id: uint16(len(t.contexts) - 1), caller: caller, start: start, returnTo: returnTo,
		handlers: append(c.handlers[:0], make([]*block, len(t.bytecode.Handlers))...),
	}
	return c
}

func depth(stack []operand) (slots Slot) {
	for _, o := range stack {
		slots += o.slots()
	}
	return slots
}

// in returns the one of b and its twins that is in c, or nil.
func (b *block) in(c *context) *block {
	for b != nil && b.context != c {
		b = b.twin
	}
	return b
}

// extend adds an element to a list. That is one of an earlier method if there is any, so the caller must fill it in.
func extend[T any](list *[]*T) *T {
	n := len(*list)
	if *list = slices.Grow(*list, 1)[:n+1]; (*list)[n] == nil {
		(*list)[n] = new(T)
	}
	return (*list)[n]
}

// reach returns the block at bci, which is entered with the given stack.
func (t *translator) reach(c *context, bci int, stack []operand) *block {
	// Code that a caller has reached too is outside the subroutine, and needs no copy.
	for owner := c; owner != nil; owner = owner.caller {
		if b := t.blockAt[bci].in(owner); b != nil {
			if depth(b.stack) != depth(stack) { // kinds may differ, where a stack map says that a value is of no more use
				t.fail("Inconsistent operand stack")
			}
			return b
		}
	}
	if t.marks[bci]&startsInstruction == 0 {
		t.fail("Illegal target of jump or branch")
	}
	b := extend(&t.made)
	*b = block{bci: bci, context: c, stack: append(b.stack[:0], stack...), returns: t.returns, twin: t.blockAt[bci]}
	t.blockAt[bci] = b
	at, _ := slices.BinarySearchFunc(t.pending, bci, func(b *block, bci int) int { return cmp.Compare(bci, b.bci) })
	t.pending = slices.Insert(t.pending, at, b)
	return b
}

// translateBlocks takes the blocks that can be reached in order of bytecode index, as far as
// their stacks are known. Whatever the order, every cycle then has a backward jump.
func (t *translator) translateBlocks() {
	t.markBlocks()
	t.reach(t.newContext(nil, 0, 0), 0, nil)
	for len(t.pending) > 0 {
		b := t.pending[len(t.pending)-1]
		t.pending = t.pending[:len(t.pending)-1]
		t.translateBlock(b)
	}
	for _, j := range t.jumps {
		distance := int32((j.to.index - j.from) * InstrSize)
		if j.table < 0 {
			t.instrs[j.from].X = distance
		} else {
			t.tables[j.table].cases[j.entry].Jump = distance
		}
	}
	for i, h := range t.bytecode.Handlers {
		for _, c := range t.contexts {
			if b := c.handlers[i]; b != nil {
				t.code.Handlers = append(t.code.Handlers, Handler{uint32(h.Start), uint32(h.End), c.id, h.CatchType, b.index})
			}
		}
	}
}

func (t *translator) translateBlock(b *block) {
	b.index, t.context, t.returns, t.stack = len(t.instrs), b.context, b.returns, t.stack[:0]
	t.blockStart = b.index
	for _, o := range b.stack {
		t.push(operand{kind: o.kind, slot: t.top(), bits: o.bits})
	}
	for bci := b.bci; ; {
		t.note = Note{BCI: uint16(bci), Context: b.context.id}
		in := t.decode(bci)
		t.reachHandlers(bci) // first: they see the locals as they were, and one may be the next block
		next, goesOn := t.step(&in)
		if !goesOn {
			return
		}
		if bci = next; t.marks[bci]&startsBlock != 0 {
			t.jump(t.context, bci)
			return
		}
	}
}

func (t *translator) reachHandlers(bci int) {
	c := t.context
	for _, i := range t.handlerIndex.Near(bci) {
		if h := t.bytecode.Handlers[i]; c.handlers[i] == nil && int(h.Start) <= bci && bci < int(h.End) {
			c.handlers[i] = t.reach(c, int(h.Target), []operand{{kind: classfile.Reference}})
		}
	}
}

// emitJump emits in, whose X is to lead to b.
func (t *translator) emitJump(in Instr, b *block) {
	t.jumps = append(t.jumps, jump{from: len(t.instrs), table: -1, to: b})
	t.emit(classfile.Void, in)
}

// jump ends a block by going to bci.
func (t *translator) jump(c *context, bci int) {
	t.settleFrom(0)
	switch b := t.reach(c, bci, t.stack); {
	case b.index != 0:
		t.emitJump(Instr{Op: Loop}, b)
	case b != t.pending[len(t.pending)-1]:
		t.emitJump(Instr{Op: Goto}, b)
	}
}

// branch goes to bci if cond holds, using the instruction that test returns for a condition.
func (t *translator) branch(bci int, cond Cond, test func(Cond) Instr) {
	t.settleFrom(0)
	b := t.reach(t.context, bci, t.stack)
	if b.index == 0 {
		t.emitJump(test(cond), b)
		return
	}
	skip := test(cond ^ 1)
	skip.X = 2 * InstrSize
	t.emit(classfile.Void, skip)
	t.emitJump(Instr{Op: Loop}, b)
}

func (t *translator) switchOn(in *bytecode.Instruction) {
	key := t.popSlot(classfile.Int)
	t.settleFrom(0)
	from, table := len(t.instrs), len(t.tables)
	op := TableSwitch
	if in.Op == bytecode.Lookupswitch {
		op = LookupSwitch
	}
	t.emit(classfile.Void, Instr{Op: op, B: key})
	forward := func(bci int) *block {
		b := t.reach(t.context, bci, t.stack)
		if b.index == 0 {
			return b
		}
		t.emitJump(Instr{Op: Loop}, b)
		return &block{index: len(t.instrs) - 1}
	}
	var cases []Case
	for key, target := range bytecode.Cases(t.bytecode.Bytes, int(t.note.BCI)) {
		if n := len(cases); n > 0 && key <= cases[n-1].Key {
			t.fail("Bad lookupswitch instruction")
		}
		to := forward(target)
		t.jumps = append(t.jumps, jump{from, table, len(cases), to})
		cases = append(cases, Case{Key: key})
	}
	to := forward(in.Target)
	t.jumps = append(t.jumps, jump{from: from, table: -1, to: to})
	t.tables = append(t.tables, switchTable{from, cases})
}

// callSubroutine continues in a copy of the subroutine. A subroutine that is already among
// the callers was left by a jump or an exception, since none may be recursive.
func (t *translator) callSubroutine(in *bytecode.Instruction) {
	caller := t.context
	for c := t.context; c.caller != nil; c = c.caller {
		if c.start == in.Target {
			caller = c.caller
		}
	}
	i := slices.IndexFunc(t.contexts, func(c *context) bool { return c.caller == caller && c.returnTo == in.Next })
	if i < 0 {
		i = int(t.newContext(caller, in.Target, in.Next).id)
	}
	t.push(operand{kind: returnAddress, slot: t.top(), bits: int64(in.Target)})
	t.jump(t.contexts[i], in.Target)
}

func (t *translator) returnFromSubroutine(local int) {
	stored := t.returns
	for stored != nil && stored.local != local {
		stored = stored.earlier
	}
	for c := t.context; stored != nil && c.caller != nil; c = c.caller {
		if c.start == stored.subroutine {
			t.jump(c.caller, c.returnTo)
			return
		}
	}
	t.fail("Illegal return from subroutine")
}
