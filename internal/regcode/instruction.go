// The translation of each bytecode instruction.

package regcode

import (
	"math"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/classfile/bytecode"
)

const (
	kindInt = classfile.Int
	kindRef = classfile.Reference
)

// typedKinds is the order in which a family of bytecodes lists its types.
const typedKinds = "IJFDLBCS"

func kindIn(op, first bytecode.Opcode) classfile.Kind { return classfile.Kind(typedKinds[op-first]) }

// instruction translates in, and returns the bytecode index of what runs next, if anything does.
func (t *translator) instruction(in *bytecode.Instruction) (next int, goesOn bool) {
	switch op := in.Op; {
	case op == bytecode.Nop:
	case op <= bytecode.Ldc2W:
		t.constant(in)
	case op <= bytecode.Aload:
		kind := kindIn(op, bytecode.Iload)
		t.push(operand{kind: kind, slot: t.local(in.Index, kind)})
	case op <= bytecode.Saload:
		t.loadElement(kindIn(op, bytecode.Iaload))
	case op <= bytecode.Astore:
		t.storeLocal(in.Index, kindIn(op, bytecode.Istore))
	case op <= bytecode.Sastore:
		t.storeElement(kindIn(op, bytecode.Iastore))
	case op <= bytecode.Pop2:
		t.stack = t.stack[:t.depthOf(Slot(op-bytecode.Pop)+1)]
	case op <= bytecode.Dup2X2:
		t.duplicate(Slot(op-bytecode.Dup)/3+1, Slot(op-bytecode.Dup)%3)
	case op == bytecode.Swap:
		t.swap()
	case op <= bytecode.I2s:
		t.arithmetic(in)
	case op <= bytecode.Dcmpg:
		return t.compare(in), true
	case op <= bytecode.IfAcmpne, op == bytecode.Ifnull, op == bytecode.Ifnonnull:
		t.conditional(in)
	case op <= bytecode.Return, op == bytecode.Athrow:
		t.transfer(in)
		return 0, false
	default:
		t.object(in)
	}
	return in.Next, true
}

func (t *translator) constant(in *bytecode.Instruction) {
	switch in.Op {
	case bytecode.AconstNull:
		t.pushConstant(kindRef, 0)
	case bytecode.Sipush:
		t.pushConstant(kindInt, int64(in.Value))
	case bytecode.Lconst0, bytecode.Lconst1:
		t.pushConstant(classfile.Long, int64(in.Value))
	case bytecode.Fconst0, bytecode.Fconst1, bytecode.Fconst2:
		t.pushConstant(classfile.Float, int64(math.Float32bits(float32(in.Value))))
	case bytecode.Dconst0, bytecode.Dconst1:
		t.pushConstant(classfile.Double, int64(math.Float64bits(float64(in.Value))))
	default:
		t.ldc(classfile.Index(in.Index))
	}
}

func (t *translator) ldc(index classfile.Index) {
	pool, kind := &t.Class.Pool, kindRef
	switch tag := pool.Tag(index); tag {
	case classfile.TagInteger:
		t.pushConstant(kindInt, int64(int32(pool.Bits32(index))))
	case classfile.TagFloat:
		t.pushConstant(classfile.Float, int64(pool.Bits32(index)))
	case classfile.TagLong:
		t.pushConstant(classfile.Long, int64(pool.Bits64(index)))
	case classfile.TagDouble:
		t.pushConstant(classfile.Double, int64(pool.Bits64(index)))
	case classfile.TagDynamic:
		_, _, descriptor := pool.Dynamic(index)
		kind = classfile.KindOf(descriptor)
		fallthrough
	default:
		t.refer(int(index), tag.Loadable())
		t.produce(kind, Instr{Op: LinkConstant})
	}
}

// refer notes the constant pool entry of the next instruction.
func (t *translator) refer(index int, valid bool) {
	if !valid {
		t.fail("Illegal type at constant pool entry %d", index)
	}
	t.note.Pool = classfile.Index(index)
}

func (t *translator) storeLocal(index int, kind classfile.Kind) {
	if n := len(t.stack); kind == kindRef && n > 0 && t.stack[n-1].kind == returnAddress {
		t.returns = &storedReturn{index, int(t.stack[n-1].bits), t.returns}
		t.store(t.local(index, kind), t.popAny())
		return
	}
	t.store(t.local(index, kind), t.pop(kind))
}

func (t *translator) loadElement(kind classfile.Kind) {
	op := Load32
	switch kind {
	case classfile.Byte:
		op = LoadByte
	case classfile.Char:
		op = LoadChar
	case classfile.Short:
		op = LoadShort
	case classfile.Long, classfile.Double:
		op = Load64
	}
	index := t.popSlot(kindInt)
	t.produce(kind, Instr{Op: op, B: t.popSlot(kindRef), C: index})
}

func (t *translator) storeElement(kind classfile.Kind) {
	op := [...]Op{1: Store8, 2: Store16, 4: Store32, 8: Store64}[kind.Size()]
	if kind == kindRef {
		op = StoreRef
	}
	value, index := t.popSlot(kind), t.popSlot(kindInt)
	t.emit(kind, Instr{Op: op, A: value, B: t.popSlot(kindRef), C: index})
}

func (t *translator) transfer(in *bytecode.Instruction) {
	switch in.Op {
	case bytecode.Goto:
		t.jump(t.context, in.Target)
	case bytecode.Jsr:
		t.callSubroutine(in)
	case bytecode.Ret:
		t.returnFromSubroutine(in.Index)
	case bytecode.Tableswitch, bytecode.Lookupswitch:
		t.switchOn(in)
	case bytecode.Athrow:
		t.emit(classfile.Void, Instr{Op: Throw, B: t.popSlot(kindRef)})
	default:
		t.returnFromMethod(in.Op)
	}
}

func (t *translator) returnFromMethod(op bytecode.Opcode) {
	kind := t.resultKind()
	if stackKind(kind) != classfile.Kind("IJFDLV"[op-bytecode.Ireturn]) {
		t.fail("Wrong return type in function")
	}
	if kind == classfile.Void {
		t.leave(kind, 0)
		return
	}
	result := t.pop(kind)
	if kind != result.kind && !t.Trusted && (!result.constant || result.bits&^1 != 0) {
		narrow := map[classfile.Kind]Op{classfile.Boolean: AndIK, classfile.Byte: I2B, classfile.Char: I2C, classfile.Short: I2S}
		t.produce(kind, Instr{Op: narrow[kind], B: t.use(result), K: 1})
		result = t.popAny()
	}
	t.leave(kind, t.use(result))
}

// object translates the instructions that concern objects and classes.
func (t *translator) object(in *bytecode.Instruction) {
	tag := t.Class.Pool.Tag(classfile.Index(in.Index))
	switch in.Op {
	case bytecode.Getstatic, bytecode.Putstatic, bytecode.Getfield, bytecode.Putfield:
		t.refer(in.Index, tag == classfile.TagFieldref)
		t.field(in.Op)
	case bytecode.Invokevirtual:
		t.refer(in.Index, tag == classfile.TagMethodref)
		t.invoke(LinkVirtual)
	case bytecode.Invokespecial, bytecode.Invokestatic:
		t.refer(in.Index, tag == classfile.TagMethodref || tag == classfile.TagInterfaceMethodref)
		t.invoke(LinkSpecial + Op(in.Op-bytecode.Invokespecial))
	case bytecode.Invokeinterface:
		t.refer(in.Index, tag == classfile.TagInterfaceMethodref)
		t.invoke(LinkInterface)
	case bytecode.Invokedynamic:
		t.refer(in.Index, tag == classfile.TagInvokeDynamic)
		t.invoke(LinkDynamic)
	case bytecode.Newarray:
		const tBoolean, tLong = 4, 11
		t.refer(in.Index, in.Index >= tBoolean && in.Index <= tLong)
		t.produce(kindRef, Instr{Op: LinkPrimitiveArray, B: t.popSlot(kindInt)})
	case bytecode.Arraylength:
		t.produce(kindInt, Instr{Op: Length, B: t.popSlot(kindRef)})
	case bytecode.Monitorenter:
		t.locks = true
		t.enterMonitor()
	case bytecode.Monitorexit:
		t.locks = true
		t.exitMonitor(t.popSlot(kindRef))
	default:
		t.refer(in.Index, tag == classfile.TagClass)
		t.withClass(in)
	}
}

func (t *translator) withClass(in *bytecode.Instruction) {
	switch in.Op {
	case bytecode.New:
		t.produce(kindRef, Instr{Op: LinkNew})
	case bytecode.Anewarray:
		t.produce(kindRef, Instr{Op: LinkReferenceArray, B: t.popSlot(kindInt)})
	case bytecode.Multianewarray:
		if in.Value < 1 {
			t.fail("Illegal dimension in multianewarray instruction")
		}
		t.call(LinkMultiArray, Slot(in.Value), kindRef)
	case bytecode.Instanceof:
		t.produce(kindInt, Instr{Op: LinkInstanceOf, B: t.popSlot(kindRef)})
	case bytecode.Checkcast:
		o := t.pop(kindRef)
		if !o.constant {
			t.emit(classfile.Void, Instr{Op: LinkCheckCast, B: o.slot})
		}
		t.push(o)
	}
}

func (t *translator) field(op bytecode.Opcode) {
	_, _, descriptor := t.Class.Pool.Member(t.note.Pool)
	switch kind := classfile.KindOf(descriptor); op {
	case bytecode.Getstatic:
		t.produce(kind, Instr{Op: LinkGetStatic})
	case bytecode.Putstatic:
		t.emit(kind, Instr{Op: LinkPutStatic, A: t.popSlot(kind)})
	case bytecode.Getfield:
		t.produce(kind, Instr{Op: LinkGetField, B: t.popSlot(kindRef)})
	case bytecode.Putfield:
		value := t.popSlot(kind)
		t.emit(kind, Instr{Op: LinkPutField, A: value, B: t.popSlot(kindRef)})
	}
}

func (t *translator) invoke(op Op) {
	var descriptor string
	if op == LinkDynamic {
		_, _, descriptor = t.Class.Pool.Dynamic(t.note.Pool)
	} else {
		_, _, descriptor = t.Class.Pool.Member(t.note.Pool)
	}
	slots := Slot(classfile.ParamSlots(descriptor))
	if op != LinkStatic && op != LinkDynamic {
		slots++
	}
	t.call(op, slots, classfile.KindOf(classfile.Result(descriptor)))
}

// call emits an instruction that takes its arguments in place, and leaves its result there.
func (t *translator) call(op Op, slots Slot, result classfile.Kind) {
	depth := t.depthOf(slots)
	t.settleFrom(depth)
	t.stack = t.stack[:depth]
	t.emit(result, Instr{Op: op, A: t.top(), B: slots})
	if result != classfile.Void {
		t.push(operand{kind: stackKind(result), slot: t.top()})
	}
}
