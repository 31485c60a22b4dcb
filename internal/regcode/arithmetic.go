// The translation of arithmetic and comparisons, with constants folded into their users.

package regcode

import (
	"math"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/classfile/bytecode"
)

// find returns the instruction in the range first to last that matches.
func find(first, last Op, matches func(*Info) bool) Op {
	for op := first; op <= last; op++ {
		if matches(op.Info()) {
			return op
		}
	}
	panic("regcode: no such instruction")
}

func (t *translator) arithmetic(in *bytecode.Instruction) {
	switch op := in.Op; {
	case op <= bytecode.Drem:
		t.binary(Add+Operator(op-bytecode.Iadd)/4, classfile.Kind(typedKinds[(op-bytecode.Iadd)%4]))
	case op <= bytecode.Dneg:
		kind := kindIn(op, bytecode.Ineg)
		t.produce(kind, Instr{Op: NegI + Op(op-bytecode.Ineg), B: t.popSlot(kind)})
	case op <= bytecode.Lxor:
		operators := [...]Operator{Shl, Shr, Ushr, And, Or, Xor}
		t.binary(operators[(op-bytecode.Ishl)/2], classfile.Kind(typedKinds[(op-bytecode.Ishl)%2]))
	case op == bytecode.Iinc:
		local := t.local(in.Index, kindInt)
		t.clobber(local, 1)
		t.emit(kindInt, Instr{Op: AddIK, A: local, B: local, K: int32(in.Value)})
	default:
		convert := I2J + Op(op-bytecode.I2l)
		t.produce(convert.ConvertsTo(), Instr{Op: convert, B: t.popSlot(convert.Info().Type)})
	}
}

func (t *translator) binary(operator Operator, kind classfile.Kind) {
	shifts := operator == Shl || operator == Shr || operator == Ushr
	rightKind := kind
	if shifts {
		rightKind = kindInt
	}
	right, left := t.pop(rightKind), t.pop(kind)
	matches := func(info *Info) bool { return info.Operator == operator && info.Type == kind }

	integral := kind == kindInt || kind == classfile.Long
	if commutes := operator == Add || operator == Mul || operator >= And && operator <= Xor; integral && commutes && left.constant {
		left, right = right, left
	}
	divides := operator == Div || operator == Rem
	if !integral || !right.constant || divides && (right.bits == 0 || right.bits == -1) {
		t.produce(kind, Instr{Op: find(AddI, RemD, matches), B: t.use(left), C: t.use(right)})
		return
	}
	switch k := &right.bits; {
	case operator == Sub:
		operator, *k = Add, -*k
	case shifts:
		*k &= int64(kind.Size()*8 - 1)
	}
	in := Instr{Op: find(AddIK, UshrJK, matches), B: t.use(left)}
	in.SetWide(right.bits)
	t.produce(kind, in)
}

// compare fuses lcmp and its like with the branch that nearly always follows. It returns the next bytecode index.
func (t *translator) compare(in *bytecode.Instruction) int {
	op := CmpJ + Op(in.Op-bytecode.Lcmp)
	info := op.Info()
	right, left := t.pop(info.Type), t.pop(info.Type)
	next := t.decode(in.Next)
	if next.Op < bytecode.Ifeq || next.Op > bytecode.Ifle || t.marks[in.Next]&startsBlock != 0 || t.Traced {
		t.produce(kindInt, Instr{Op: op, B: t.use(left), C: t.use(right)})
		return in.Next
	}
	if cond := Cond(next.Op - bytecode.Ifeq); op == CmpJ {
		t.branchOnIntegers(next.Target, cond, left, right)
	} else {
		t.branchOnFloats(next.Target, cond, info, t.use(left), t.use(right))
	}
	return next.Next
}

func (t *translator) conditional(in *bytecode.Instruction) {
	var cond Cond
	left, right := operand{}, operand{constant: true}
	switch op := in.Op; {
	case op <= bytecode.Ifle:
		cond, left = Cond(op-bytecode.Ifeq), t.pop(kindInt)
	case op <= bytecode.IfIcmple:
		cond, right, left = Cond(op-bytecode.IfIcmpeq), t.pop(kindInt), t.pop(kindInt)
	case op <= bytecode.IfAcmpne:
		cond, right, left = Cond(op-bytecode.IfAcmpeq), t.pop(kindRef), t.pop(kindRef)
	default:
		cond, left = Cond(op-bytecode.Ifnull), t.pop(kindRef)
	}
	t.branchOnIntegers(in.Target, cond, left, right)
}

// mirrored returns the condition that holds with the operands exchanged.
func mirrored(cond Cond) Cond { return [...]Cond{Eq: Eq, Ne: Ne, Lt: Gt, Ge: Le, Gt: Lt, Le: Ge}[cond] }

func (t *translator) branchOnIntegers(target int, cond Cond, left, right operand) {
	kind := kindInt
	if left.kind == classfile.Long {
		kind = classfile.Long
	}
	immediate := func(o operand) bool { return o.constant && o.bits >= math.MinInt32 && o.bits <= math.MaxInt32 }
	if immediate(left) && !right.constant {
		left, right, cond = right, left, mirrored(cond)
	}
	b := t.use(left)
	if immediate(right) {
		t.branch(target, cond, func(cond Cond) Instr {
			return Instr{Op: findBranch(IfEqIK, kind, cond), B: b, K: int32(right.bits)}
		})
		return
	}
	c := t.use(right)
	t.branch(target, cond, func(cond Cond) Instr {
		if cond == Gt || cond == Ge {
			return Instr{Op: findBranch(IfEqI, kind, mirrored(cond)), B: c, C: b}
		}
		return Instr{Op: findBranch(IfEqI, kind, cond), B: b, C: c}
	})
}

// branchOnFloats goes to target if the result of the comparison stands in cond to zero.
func (t *translator) branchOnFloats(target int, cond Cond, comparison *Info, left, right Slot) {
	t.branch(target, cond, func(cond Cond) Instr {
		b, c := left, right
		if comparison.Operator == CompareL { // cmpl(b, c) is -cmpg(c, b)
			b, c, cond = c, b, mirrored(cond)
		}
		cond = [...]Cond{Eq: Eq, Ne: Ne, Lt: Lt, Le: Le, Ge: NotLt, Gt: NotLe}[cond]
		return Instr{Op: findBranch(IfEqI, comparison.Type, cond), B: b, C: c}
	})
}

func findBranch(first Op, kind classfile.Kind, cond Cond) Op {
	return find(first, IfGeJK, func(info *Info) bool { return info.Cond == cond && info.Type == kind })
}
