// Finding, for each slot of the operand stack, the instruction that pushed it.

package nullmessage

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/classfile/bytecode"
)

// unknown is the source of an operand on which paths disagree, and of a caught exception.
const unknown = -1

type analysis struct {
	pool   *classfile.Pool
	method *classfile.Member
	code   classfile.Code
	before map[int]state // by bytecode index
}

// A state is what is known as an instruction starts.
type state struct {
	sources []int  // a bytecode index for each slot of the stack
	written uint64 // the locals that may have been stored to
}

func (s state) isWritten(local int) bool { return local >= 64 || s.written&(1<<local) != 0 }

func (a *analysis) at(bci int) bytecode.Instruction {
	in, _ := bytecode.Decode(a.code.Bytes, bci) // the method has run, so its code is sound
	return in
}

// operand returns the source of the slot that lies depth below the top of the stack at bci.
func (a *analysis) operand(bci, depth int) int {
	sources := a.before[bci].sources
	if depth >= len(sources) {
		return unknown
	}
	return sources[len(sources)-1-depth]
}

// run makes one pass in order of address, which reaches every instruction that a compiler emits
// for an expression. As on HotSpot, what a loop writes later does not count at its start.
func (a *analysis) run() {
	a.before = map[int]state{0: {}}
	for _, handler := range a.code.Handlers {
		a.before[int(handler.Target)] = state{sources: []int{unknown}}
	}
	for bci := 0; bci < len(a.code.Bytes); {
		in, ok := bytecode.Decode(a.code.Bytes, bci)
		if !ok {
			return
		}
		after := a.step(a.before[bci], bci, in)
		for _, next := range a.successors(bci, in) {
			if next > bci {
				a.merge(next, after)
			}
		}
		bci = in.Next
	}
}

func (a *analysis) successors(bci int, in bytecode.Instruction) []int {
	switch op := in.Op; {
	case op == bytecode.Goto, op == bytecode.Jsr:
		return []int{in.Target}
	case op >= bytecode.Ifeq && op <= bytecode.IfAcmpne, op == bytecode.Ifnull, op == bytecode.Ifnonnull:
		return []int{in.Target, in.Next}
	case op == bytecode.Tableswitch, op == bytecode.Lookupswitch:
		targets := []int{in.Target}
		for _, target := range bytecode.Cases(a.code.Bytes, bci) {
			targets = append(targets, target)
		}
		return targets
	case op >= bytecode.Ireturn && op <= bytecode.Return, op == bytecode.Athrow, op == bytecode.Ret:
		return nil
	}
	return []int{in.Next}
}

func (a *analysis) merge(bci int, s state) {
	s.sources = slices.Clone(s.sources)
	if known, ok := a.before[bci]; ok {
		s.written |= known.written
		for i, source := range s.sources {
			if i >= len(known.sources) || known.sources[i] != source {
				s.sources[i] = unknown
			}
		}
	}
	a.before[bci] = s
}

// step returns the state after the instruction at bci.
func (a *analysis) step(s state, bci int, in bytecode.Instruction) state {
	pops, pushes := a.effect(in)
	if pops > len(s.sources) {
		return state{written: s.written} // only a jump backwards leads here
	}
	kept := len(s.sources) - pops
	popped := s.sources[kept:]
	s.sources = slices.Clone(s.sources[:kept])
	switch op := in.Op; {
	case op >= bytecode.Dup && op <= bytecode.Dup2X2:
		s.sources = slices.Concat(s.sources, popped[2*pops-pushes:], popped)
	case op == bytecode.Swap:
		s.sources = append(s.sources, popped[1], popped[0])
	case op == bytecode.Checkcast:
		s.sources = append(s.sources, popped...)
	case op >= bytecode.Istore && op <= bytecode.Astore:
		s.written |= (1<<pops - 1) << in.Index
	default:
		s.sources = append(s.sources, slices.Repeat([]int{bci}, pushes)...)
	}
	return s
}

// effects has two digits for each opcode: how many slots it pops, and how many it pushes.
// Dashes mark the opcodes that Decode replaces, and those whose effect depends on an operand.
const effects = "" +
	"00 01 -- -- -- -- -- -- -- 02 02 01 01 01 02 02 " + // nop
	"-- 01 01 -- 02 01 02 01 02 01 -- -- -- -- -- -- " + // bipush
	"-- -- -- -- -- -- -- -- -- -- -- -- -- -- 21 22 " + // lload_2
	"21 22 21 21 21 21 10 20 10 20 10 -- -- -- -- -- " + // faload
	"-- -- -- -- -- -- -- -- -- -- -- -- -- -- -- 30 " + // lstore_1
	"40 30 40 30 30 30 30 10 20 12 23 34 24 35 46 22 " + // lastore
	"21 42 21 42 21 42 21 42 21 42 21 42 21 42 21 42 " + // iadd
	"21 42 21 42 11 22 11 22 21 32 21 32 21 32 21 42 " + // irem
	"21 42 21 42 00 12 11 12 21 21 22 11 12 12 21 22 " + // ior
	"21 11 11 11 41 21 21 41 41 10 10 10 10 10 10 20 " + // d2f
	"20 20 20 20 20 20 20 00 01 00 10 10 10 20 10 20 " + // if_icmpne
	"10 00 -- -- -- -- -- -- -- -- -- 01 11 11 11 10 " + // areturn
	"11 11 10 10 -- -- 10 10 -- -- " // checkcast

// effect returns how many slots in pops, and how many it pushes.
func (a *analysis) effect(in bytecode.Instruction) (pops, pushes int) {
	slots := func(descriptor string) int { return classfile.KindOf(descriptor).Slots() }
	switch in.Op {
	case bytecode.Getstatic:
		return 0, slots(a.member(in).descriptor)
	case bytecode.Putstatic:
		return slots(a.member(in).descriptor), 0
	case bytecode.Getfield:
		return 1, slots(a.member(in).descriptor)
	case bytecode.Putfield:
		return 1 + slots(a.member(in).descriptor), 0
	case bytecode.Invokevirtual, bytecode.Invokespecial, bytecode.Invokeinterface:
		pops = 1
		fallthrough
	case bytecode.Invokestatic:
		descriptor := a.member(in).descriptor
		return pops + classfile.ParamSlots(descriptor), slots(classfile.Result(descriptor))
	case bytecode.Invokedynamic:
		_, _, descriptor := a.pool.Dynamic(classfile.Index(in.Index))
		return classfile.ParamSlots(descriptor), slots(classfile.Result(descriptor))
	case bytecode.Multianewarray:
		return in.Value, 1
	}
	digits := effects[3*int(in.Op):]
	return int(digits[0] - '0'), int(digits[1] - '0')
}
