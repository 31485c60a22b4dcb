// Verification by type checking (JVMS 4.10.1): one pass, in which every edge must suit the frame declared at its end.

package verify

import (
	"fmt"

	"github.com/lungo-vm/lungo/internal/classfile/bytecode"
)

func (v *verifier) checkTypes() {
	v.checkExceptionTable()
	v.checkLocalVariableTable()
	v.readStackMap()
	reached := true
	for bci := 0; bci < len(v.code.Bytes); bci = v.in.Next {
		v.decode(bci)
		if declared := v.declaredAt(bci); declared != nil {
			if reached {
				v.checkEdge(bci, v.stack, frameMismatch)
			}
			v.set(declared)
			v.edits++
		} else if !reached {
			v.fail(noFrame)
		}
		v.checkInstruction()
		reached = goesOn(v.in.Op)
	}
	if reached {
		v.bci = len(v.code.Bytes)
		v.fail(fallsOff)
	}
}

func (v *verifier) checkInstruction() {
	op := v.in.Op
	if op == bytecode.Jsr || op == bytecode.Ret {
		v.fail(hasSubroutine, v.code.Bytes[v.bci])
	}
	// Handlers see the locals as they were before a store. Otherwise the instruction's own faults come first.
	stores := op >= bytecode.Istore && op <= bytecode.Astore
	if stores {
		v.flowToHandlers((*verifier).checkHandler)
	}
	v.checkOperands()
	v.execute()
	v.eachTarget((*verifier).checkJump)
	if !stores {
		v.flowToHandlers((*verifier).checkHandler)
	}
}

// declaredAt returns the stack map frame at bci, or nil.
func (v *verifier) declaredAt(bci int) *frame {
	if !v.isInstruction(bci) || v.marks[bci].frame == 0 {
		return nil
	}
	return &v.frames[v.marks[bci].frame-1]
}

func (v *verifier) checkJump(target int) { v.checkEdge(target, v.stack, jumpMismatch) }

func (v *verifier) checkHandler(g *guard) {
	if v.code.MaxStack == 0 {
		v.fail(overflow)
	}
	v.checkEdge(int(g.Target), []vtype{g.caught}, handlerMismatch)
}

// checkEdge checks that the current locals, with the given stack, may flow to target.
func (v *verifier) checkEdge(target int, stack []vtype, broken rule) {
	declared := v.declaredAt(target)
	if declared == nil {
		v.fail(noFrameAtTarget, target)
	}
	if len(stack) != len(declared.stack) {
		v.failBecause("Current frame's stack size doesn't match stackmap.", broken, target)
	}
	refuse := func(have, want vtype, part string, i int) {
		v.failBecause(fmt.Sprintf("Type %s (current frame, %s[%d]) is not assignable to %s (stack map, %[2]s[%[3]d])",
			v.spell(have), part, i, v.spell(want)), broken, target)
	}
	for i, want := range declared.locals {
		if have := v.local(i); !v.assignable(have, want) {
			refuse(have, want, "locals", i)
		}
	}
	for i, want := range declared.stack {
		if !v.assignable(stack[i], want) {
			refuse(stack[i], want, "stack", i)
		}
	}
	if v.flags&^declared.flags != 0 {
		v.failBecause("Current frame's flags are not assignable to stack map frame's.", broken, target)
	}
}
