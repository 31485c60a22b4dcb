// Decoding instructions into a normal form, so that their consumers have fewer cases.

package bytecode

import (
	"encoding/binary"
	"iter"
)

// Instruction is a decoded instruction.
type Instruction struct {
	Op     Opcode
	Next   int // the bci of the next instruction
	Index  int // a local variable, a constant pool index or an atype
	Value  int // a constant, an increment, a number of dimensions or the count of invokeinterface
	Target int // a branch target or a switch's default; not checked against the bounds of the code
}

// operands consumes the bytes after an opcode. Past the end it yields zeros, and pos shows the overrun.
type operands struct {
	code []byte
	pos  int
}

func (o *operands) u1() int {
	if o.pos++; o.pos > len(o.code) {
		return 0
	}
	return int(o.code[o.pos-1])
}

func (o *operands) u2() int {
	if o.pos += 2; o.pos > len(o.code) {
		return 0
	}
	return int(binary.BigEndian.Uint16(o.code[o.pos-2:]))
}

func (o *operands) s4() int {
	if o.pos += 4; o.pos > len(o.code) {
		return 0
	}
	return int(int32(binary.BigEndian.Uint32(o.code[o.pos-4:])))
}

func (o *operands) s1() int { return int(int8(o.u1())) }
func (o *operands) s2() int { return int(int16(o.u2())) }

// switchHeader reads up to the cases of a switch. The count is negative if the switch is malformed.
func (o *operands) switchHeader(op Opcode) (defaultOffset, low, count int) {
	o.pos = (o.pos + 3) &^ 3
	defaultOffset = o.s4()
	if op == Lookupswitch {
		return defaultOffset, 0, o.s4()
	}
	low, high := o.s4(), o.s4()
	if high < low {
		return 0, 0, -1
	}
	return defaultOffset, low, high - low + 1
}

// namesLocal reports whether op's one operand is a local variable.
func namesLocal(op Opcode) bool {
	return Iload <= op && op <= Aload || Istore <= op && op <= Astore || op == Ret
}

// Decode decodes the instruction at bci. It returns false for one that is unknown, malformed or cut off.
//
// Variant encodings are normalized: iload_0 and wide iload become Iload, and likewise for the other loads,
// the stores, iinc and ret; ldc_w becomes Ldc, goto_w Goto and jsr_w Jsr; iconst_n and bipush become Sipush.
// The other numeric constants keep their opcodes, and have Value set.
func Decode(code []byte, bci int) (Instruction, bool) {
	if bci < 0 || bci >= len(code) {
		return Instruction{}, false
	}
	op := Opcode(code[bci])
	in, o := Instruction{Op: op}, operands{code, bci + 1}
	switch op {
	case IconstM1, Iconst0, Iconst1, Iconst2, Iconst3, Iconst4, Iconst5:
		in.Op, in.Value = Sipush, int(op)-int(Iconst0)
	case Lconst0, Lconst1:
		in.Value = int(op - Lconst0)
	case Fconst0, Fconst1, Fconst2:
		in.Value = int(op - Fconst0)
	case Dconst0, Dconst1:
		in.Value = int(op - Dconst0)
	case Bipush:
		in.Op, in.Value = Sipush, o.s1()
	case Sipush:
		in.Value = o.s2()
	case Ldc, Newarray:
		in.Index = o.u1()
	case LdcW:
		in.Op, in.Index = Ldc, o.u2()
	case Ldc2W, Getstatic, Putstatic, Getfield, Putfield, Invokevirtual, Invokespecial, Invokestatic,
		New, Anewarray, Checkcast, Instanceof:
		in.Index = o.u2()
	case Invokeinterface:
		in.Index, in.Value = o.u2(), o.u1()
		o.pos++
	case Invokedynamic:
		in.Index = o.u2()
		o.pos += 2
	case Multianewarray:
		in.Index, in.Value = o.u2(), o.u1()
	case Iinc:
		in.Index, in.Value = o.u1(), o.s1()
	case GotoW:
		in.Op, in.Target = Goto, bci+o.s4()
	case JsrW:
		in.Op, in.Target = Jsr, bci+o.s4()
	case Tableswitch, Lookupswitch:
		offset, _, count := o.switchHeader(op)
		if count < 0 {
			return Instruction{}, false
		}
		in.Target = bci + offset
		if o.pos += 4 * count; op == Lookupswitch {
			o.pos += 4 * count // the keys
		}
	case Wide:
		in.Op, in.Index = Opcode(o.u1()), o.u2()
		if in.Op == Iinc {
			in.Value = o.s2()
		} else if !namesLocal(in.Op) {
			return Instruction{}, false
		}
	default:
		switch {
		case Iload0 <= op && op <= Aload3:
			in.Op, in.Index = Iload+(op-Iload0)/4, int(op-Iload0)%4
		case Istore0 <= op && op <= Astore3:
			in.Op, in.Index = Istore+(op-Istore0)/4, int(op-Istore0)%4
		case namesLocal(op):
			in.Index = o.u1()
		case Ifeq <= op && op <= Jsr, op == Ifnull, op == Ifnonnull:
			in.Target = bci + o.s2()
		case op > JsrW:
			return Instruction{}, false
		}
	}
	in.Next = o.pos
	return in, o.pos <= len(code)
}

// Cases yields the keys and targets, without the default, of a switch at bci that Decode has accepted.
func Cases(code []byte, bci int) iter.Seq2[int32, int] {
	return func(yield func(int32, int) bool) {
		op, o := Opcode(code[bci]), operands{code, bci + 1}
		_, low, count := o.switchHeader(op)
		for i := range count {
			key := low + i
			if op == Lookupswitch {
				key = o.s4()
			}
			if !yield(int32(key), bci+o.s4()) {
				return
			}
		}
	}
}
