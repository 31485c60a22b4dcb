// What each instruction does to the frame (JVMS 4.10.1.9). Where control goes next is for the caller to follow.

package verify

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/classfile/bytecode"
)

// An effect is what a simple instruction pops, from the top down, and pushes, in the letters of descriptors.
type effect struct {
	pops   string
	pushes byte
}

var effects = [256]effect{
	bytecode.Sipush:  {"", 'I'},
	bytecode.Lconst0: {"", 'J'}, bytecode.Lconst1: {"", 'J'}, bytecode.Dconst0: {"", 'D'}, bytecode.Dconst1: {"", 'D'},
	bytecode.Fconst0: {"", 'F'}, bytecode.Fconst1: {"", 'F'}, bytecode.Fconst2: {"", 'F'},

	bytecode.Iadd: {"II", 'I'}, bytecode.Ladd: {"JJ", 'J'}, bytecode.Fadd: {"FF", 'F'}, bytecode.Dadd: {"DD", 'D'},
	bytecode.Isub: {"II", 'I'}, bytecode.Lsub: {"JJ", 'J'}, bytecode.Fsub: {"FF", 'F'}, bytecode.Dsub: {"DD", 'D'},
	bytecode.Imul: {"II", 'I'}, bytecode.Lmul: {"JJ", 'J'}, bytecode.Fmul: {"FF", 'F'}, bytecode.Dmul: {"DD", 'D'},
	bytecode.Idiv: {"II", 'I'}, bytecode.Ldiv: {"JJ", 'J'}, bytecode.Fdiv: {"FF", 'F'}, bytecode.Ddiv: {"DD", 'D'},
	bytecode.Irem: {"II", 'I'}, bytecode.Lrem: {"JJ", 'J'}, bytecode.Frem: {"FF", 'F'}, bytecode.Drem: {"DD", 'D'},
	bytecode.Ineg: {"I", 'I'}, bytecode.Lneg: {"J", 'J'}, bytecode.Fneg: {"F", 'F'}, bytecode.Dneg: {"D", 'D'},

	bytecode.Ishl: {"II", 'I'}, bytecode.Ishr: {"II", 'I'}, bytecode.Iushr: {"II", 'I'},
	bytecode.Lshl: {"IJ", 'J'}, bytecode.Lshr: {"IJ", 'J'}, bytecode.Lushr: {"IJ", 'J'},
	bytecode.Iand: {"II", 'I'}, bytecode.Ior: {"II", 'I'}, bytecode.Ixor: {"II", 'I'},
	bytecode.Land: {"JJ", 'J'}, bytecode.Lor: {"JJ", 'J'}, bytecode.Lxor: {"JJ", 'J'},

	bytecode.I2l: {"I", 'J'}, bytecode.I2f: {"I", 'F'}, bytecode.I2d: {"I", 'D'},
	bytecode.L2i: {"J", 'I'}, bytecode.L2f: {"J", 'F'}, bytecode.L2d: {"J", 'D'},
	bytecode.F2i: {"F", 'I'}, bytecode.F2l: {"F", 'J'}, bytecode.F2d: {"F", 'D'},
	bytecode.D2i: {"D", 'I'}, bytecode.D2l: {"D", 'J'}, bytecode.D2f: {"D", 'F'},
	bytecode.I2b: {"I", 'I'}, bytecode.I2c: {"I", 'I'}, bytecode.I2s: {"I", 'I'},

	bytecode.Lcmp:  {"JJ", 'I'},
	bytecode.Fcmpl: {"FF", 'I'}, bytecode.Fcmpg: {"FF", 'I'}, bytecode.Dcmpl: {"DD", 'I'}, bytecode.Dcmpg: {"DD", 'I'},

	bytecode.Ifeq: {pops: "I"}, bytecode.Ifne: {pops: "I"}, bytecode.Iflt: {pops: "I"},
	bytecode.Ifge: {pops: "I"}, bytecode.Ifgt: {pops: "I"}, bytecode.Ifle: {pops: "I"},
	bytecode.IfIcmpeq: {pops: "II"}, bytecode.IfIcmpne: {pops: "II"}, bytecode.IfIcmplt: {pops: "II"},
	bytecode.IfIcmpge: {pops: "II"}, bytecode.IfIcmpgt: {pops: "II"}, bytecode.IfIcmple: {pops: "II"},
	bytecode.IfAcmpeq: {pops: "LL"}, bytecode.IfAcmpne: {pops: "LL"}, bytecode.Ifnull: {pops: "L"}, bytecode.Ifnonnull: {pops: "L"},
	bytecode.Tableswitch: {pops: "I"}, bytecode.Lookupswitch: {pops: "I"},

	bytecode.Monitorenter: {pops: "L"}, bytecode.Monitorexit: {pops: "L"},
}

// typeIn returns the type of a member of a family of instructions, such as the loads.
func typeIn(op, first bytecode.Opcode) vtype { return letters["IJFDLBCS"[op-first]] }

// The codes of newarray.
const (
	firstArrayCode = 4
	arrayCodes     = "ZCFDBSIJ"
)

// execute applies the current instruction, whose operands meet the static constraints.
func (v *verifier) execute() {
	in := &v.in
	switch op := in.Op; op {
	case bytecode.AconstNull:
		v.push(null)
	case bytecode.Ldc, bytecode.Ldc2W:
		v.push(v.constantAt(v.index()))
	case bytecode.Iload, bytecode.Lload, bytecode.Fload, bytecode.Dload, bytecode.Aload:
		v.push(v.read(in.Index, typeIn(op, bytecode.Iload)))
	case bytecode.Istore, bytecode.Lstore, bytecode.Fstore, bytecode.Dstore, bytecode.Astore:
		v.write(in.Index, v.pop(typeIn(op, bytecode.Istore)))
	case bytecode.Iinc:
		v.read(in.Index, integer)
	case bytecode.Iaload, bytecode.Laload, bytecode.Faload, bytecode.Daload,
		bytecode.Aaload, bytecode.Baload, bytecode.Caload, bytecode.Saload:
		v.pop(integer)
		v.push(v.popArray(typeIn(op, bytecode.Iaload)))
	case bytecode.Iastore, bytecode.Lastore, bytecode.Fastore, bytecode.Dastore,
		bytecode.Aastore, bytecode.Bastore, bytecode.Castore, bytecode.Sastore:
		v.storeElement(typeIn(op, bytecode.Iastore))
	case bytecode.Arraylength:
		v.popArray(top)
		v.push(integer)
	case bytecode.Pop, bytecode.Pop2:
		v.popWhole(int(op-bytecode.Pop) + 1)
	case bytecode.Dup, bytecode.DupX1, bytecode.DupX2, bytecode.Dup2, bytecode.Dup2X1, bytecode.Dup2X2:
		v.duplicate(int(op-bytecode.Dup)/3+1, int(op-bytecode.Dup)%3)
	case bytecode.Swap:
		all := v.stack
		v.popWhole(1)
		v.popWhole(1)
		v.stack = all
		slices.Reverse(all[len(all)-2:])
	case bytecode.Ireturn, bytecode.Lreturn, bytecode.Freturn, bytecode.Dreturn, bytecode.Areturn, bytecode.Return:
		v.leave()
	case bytecode.Athrow:
		v.throw()
	case bytecode.Getstatic, bytecode.Putstatic, bytecode.Getfield, bytecode.Putfield:
		v.accessField()
	case bytecode.Invokevirtual, bytecode.Invokespecial, bytecode.Invokestatic, bytecode.Invokeinterface, bytecode.Invokedynamic:
		v.invoke()
	case bytecode.New:
		v.newObject()
	case bytecode.Newarray:
		v.pop(integer)
		v.push(dimension + letters[arrayCodes[in.Index-firstArrayCode]])
	case bytecode.Anewarray:
		v.pop(integer)
		v.push(dimension + v.classAt(v.index()))
	case bytecode.Multianewarray:
		for range in.Value {
			v.pop(integer)
		}
		v.push(v.classAt(v.index()))
	case bytecode.Checkcast:
		v.pop(object)
		v.push(v.classAt(v.index()))
	case bytecode.Instanceof:
		v.pop(object)
		v.push(integer)
	default:
		e := &effects[op]
		for i := range len(e.pops) {
			v.pop(letters[e.pops[i]])
		}
		if e.pushes != 0 {
			v.push(letters[e.pushes])
		}
	}
}

// index returns the pool entry that the current instruction names.
func (v *verifier) index() classfile.Index { return classfile.Index(v.in.Index) }

// constantAt returns the type of a constant, or top if the entry cannot be loaded.
func (v *verifier) constantAt(index classfile.Index) vtype {
	switch v.pool.Tag(index) {
	case classfile.TagInteger:
		return integer
	case classfile.TagFloat:
		return float
	case classfile.TagLong:
		return long
	case classfile.TagDouble:
		return double
	case classfile.TagString:
		return v.fieldAt(index, "Ljava/lang/String;")
	case classfile.TagMethodHandle:
		return v.fieldAt(index, "Ljava/lang/invoke/MethodHandle;")
	case classfile.TagMethodType:
		return v.fieldAt(index, "Ljava/lang/invoke/MethodType;")
	case classfile.TagDynamic:
		_, _, descriptor := v.pool.Dynamic(index)
		return v.fieldAt(index, descriptor)
	case classfile.TagClass:
		if v.file.Major >= classfile.Java5 {
			return v.typeNamed("java/lang/Class")
		}
	}
	return top
}

// popArray removes an array of the given components, or of any if that is top. It returns the type that a load from it has.
func (v *verifier) popArray(want vtype) vtype {
	array := v.popAny()
	switch component := array - dimension; {
	case array == null && want == anyReference:
		return null
	case array == null:
		return want.onStack()
	case !array.isArray():
	case component == want, want == top, want == byteType && component == boolean, want == anyReference && component.isReference():
		return component.onStack()
	}
	switch {
	case v.inferring && want == top:
		v.fail(expecting, "array")
	case v.inferring:
		v.fail(expecting, "array of "+spellComponents(want))
	case !v.widens(array, anyReference):
		v.mismatch(badOperand, array, anyReference)
	}
	v.fail(badOperandIn, v.in.Op)
	return top
}

func (v *verifier) storeElement(component vtype) {
	if component == anyReference {
		v.pop(object) // its class is checked as it is stored
	} else {
		v.pop(component.onStack())
	}
	v.pop(integer)
	v.popArray(component)
}

func (v *verifier) newObject() {
	fresh := uninitialized.numbered(v.bci)
	if v.inferring { // a stack map cannot carry an object from an earlier round to here
		if slices.Contains(v.stack, fresh) {
			v.fail(newTwice)
		}
		v.replace(fresh, top)
	}
	v.push(fresh)
}

func (v *verifier) throw() {
	if n := len(v.stack); v.inferring && n > 0 && !v.stack[n-1].is(named) && v.stack[n-1] != null {
		v.fail(expecting, "object")
	}
	v.confirm(v.pop(throwable), throwable, notThrowable)
}

// leave is every form of return.
func (v *verifier) leave() {
	switch op := v.in.Op; {
	case op == bytecode.Return && v.flags&thisUninitialized != 0 && v.method.Name == constructor:
		v.fail(noSuperCall)
	case v.flags&cannotReturn != 0:
		v.fail(returnAfterFailure)
	case op != bytecode.Return:
		if have := v.pop(typeIn(op, bytecode.Ireturn)); v.result == top {
			v.fail(unexpectedResult)
		} else if !v.assignable(have, v.result) {
			v.mismatch(badResult, have, v.result)
		}
	case v.result != top:
		v.fail(missingResult)
	}
}

// isBranch reports whether op has a Target.
func isBranch(op bytecode.Opcode) bool {
	return op >= bytecode.Ifeq && op <= bytecode.Lookupswitch && op != bytecode.Ret || op == bytecode.Ifnull || op == bytecode.Ifnonnull
}

func isSwitch(op bytecode.Opcode) bool {
	return op == bytecode.Tableswitch || op == bytecode.Lookupswitch
}

// goesOn reports whether control may pass straight from op to the next instruction.
func goesOn(op bytecode.Opcode) bool {
	return (op < bytecode.Goto || op > bytecode.Return) && op != bytecode.Athrow
}

// eachTarget calls visit for every position to which the current instruction may jump.
func (v *verifier) eachTarget(visit func(v *verifier, target int)) {
	if !isBranch(v.in.Op) {
		return
	}
	visit(v, v.in.Target)
	if isSwitch(v.in.Op) {
		for _, target := range bytecode.Cases(v.code.Bytes, v.bci) {
			visit(v, target)
		}
	}
}
