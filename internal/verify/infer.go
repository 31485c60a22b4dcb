// Verification by type inference (JVMS 4.10.2): frames are merged where paths meet, until none changes.

package verify

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/classfile/bytecode"
)

type inference struct {
	blocks []block // in the order of the code
	calls  []call
}

// A block is a run of instructions that is entered only at its start.
type block struct {
	frame
	bci              int
	reached, changed bool
}

func (v *verifier) inferTypes() {
	v.findBlocks()
	v.checkExceptionTable()
	v.mergeInto(0, v.stack)
	for again := true; again; {
		again = false
		for i := range v.blocks {
			if b := &v.blocks[i]; b.changed {
				b.changed, again = false, true
				v.runBlock(b)
			}
		}
	}
}

// findBlocks also applies the static constraints, which hold even for code that cannot be reached.
func (v *verifier) findBlocks() {
	v.calls = v.calls[:0]
	v.startBlock(0)
	for bci := 0; bci < len(v.code.Bytes); bci = v.in.Next {
		v.decode(bci)
		v.checkOperands()
		v.checkLocalIndex()
		v.eachTarget((*verifier).markTarget)
		switch v.in.Op { // a return needs the frames at both ends
		case bytecode.Jsr:
			v.calls = append(v.calls, call{bci: bci, next: v.in.Next, subroutine: v.in.Target, ret: nowhere})
			v.startBlock(v.in.Next)
			fallthrough
		case bytecode.Ret:
			v.startBlock(bci)
		}
	}
	for _, h := range v.code.Handlers {
		v.startBlock(int(h.Target))
	}
	v.blocks = v.blocks[:0]
	for bci, m := range v.marks {
		if m.starts && m.frame != 0 {
			v.blocks = slices.Grow(v.blocks, 1)[:len(v.blocks)+1] // with the memory of an earlier method's frame
			b := &v.blocks[len(v.blocks)-1]
			*b = block{frame: b.frame, bci: bci}
			v.marks[bci].frame = uint16(len(v.blocks))
		}
	}
}

func (v *verifier) startBlock(bci int) { v.marks[bci].frame = 1 }

func (v *verifier) markTarget(target int) {
	switch {
	case v.isInstruction(target):
		v.startBlock(target)
	case !isSwitch(v.in.Op):
		v.fail(badTarget)
	case target == v.in.Target:
		v.fail(badDefault)
	default:
		v.fail(badCase)
	}
}

func (v *verifier) checkLocalIndex() {
	last := v.in.Index
	switch v.in.Op {
	case bytecode.Lload, bytecode.Dload, bytecode.Lstore, bytecode.Dstore:
		last++
	case bytecode.Iload, bytecode.Fload, bytecode.Aload, bytecode.Istore, bytecode.Fstore, bytecode.Astore, bytecode.Iinc, bytecode.Ret:
	default:
		return
	}
	if last >= v.code.MaxLocals {
		v.fail(badLocalIndex)
	}
}

// blockAt returns the block that starts at bci, which control has reached.
func (v *verifier) blockAt(bci int) *block {
	if bci == len(v.code.Bytes) {
		v.fail(fallsOff)
	}
	return &v.blocks[v.marks[bci].frame-1]
}

func (v *verifier) runBlock(b *block) {
	v.set(&b.frame)
	v.edits++
	for bci := b.bci; ; bci = v.in.Next {
		v.decode(bci)
		if v.in.Op == bytecode.Jsr || v.in.Op == bytecode.Ret {
			v.forgetUninitialized()
		}
		v.flowToHandlers((*verifier).mergeIntoHandler)
		switch v.in.Op {
		case bytecode.Jsr:
			v.callSubroutine()
		case bytecode.Ret:
			v.returnFromSubroutine()
		default:
			v.execute()
		}
		ends := !goesOn(v.in.Op)
		if next := v.marks[v.in.Next]; !ends && (next.frame != 0 || !next.starts) {
			v.mergeIntoTarget(v.in.Next)
			ends = true
		}
		if v.eachTarget((*verifier).mergeIntoTarget); ends {
			return
		}
	}
}

func (v *verifier) mergeIntoTarget(target int) { v.mergeInto(target, v.stack) }
func (v *verifier) mergeIntoHandler(g *guard)  { v.mergeInto(int(g.Target), []vtype{g.caught}) }

// mergeInto widens the frame at target to admit the current one, with the given stack.
func (v *verifier) mergeInto(target int, stack []vtype) {
	b := v.blockAt(target)
	if !b.reached {
		v.keep(len(v.locals) + len(stack))
		b.frame = frame{append(b.locals[:0], v.locals...), append(b.stack[:0], stack...), v.flags, v.subroutines}
		b.reached, b.changed = true, true
		return
	}
	if len(stack) != len(b.stack) {
		v.fail(stackHeights, len(stack), len(b.stack))
	}
	if v.mergeSlots(b.stack, stack) {
		if b.changed = true; slices.Contains(b.stack, top) {
			v.fail(stackTypes)
		}
	}
	if len(b.locals) > len(v.locals) {
		b.locals, b.changed = b.locals[:len(v.locals)], true
	}
	if v.mergeSlots(b.locals, v.locals) {
		for b.changed = true; len(b.locals) > 0 && b.locals[len(b.locals)-1] == top; {
			b.locals = b.locals[:len(b.locals)-1]
		}
	}
	if v.flags&^b.flags != 0 {
		b.flags, b.changed = b.flags|v.flags, true
	}
	b.mergeSubroutines(v.subroutines)
}

// mergeSlots widens known to admit incoming, and reports whether it had to.
func (v *verifier) mergeSlots(known, incoming []vtype) (changed bool) {
	for i, t := range known {
		if changed = changed || !v.assignable(incoming[i], t); changed {
			known[i] = v.join(incoming[i], t)
		}
	}
	return changed
}
