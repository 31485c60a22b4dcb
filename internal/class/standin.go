// Stand-ins: bytecode for natives that programs call by the million, and that do little more than read
// a field. Every tier runs and inlines them as ordinary code. To reflection they are still native.

package class

import (
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/classfile/bytecode"
	"github.com/lungo-vm/lungo/internal/heap"
)

// The injected fields that stand-ins use. All but the last are a mirror's.
const (
	superField, primitiveField, interfaceField, hiddenField = "<super>", "<primitive>", "<interface>", "<hidden>"
	modifiersField                                          = "modifiers" // newer JDKs declare it themselves
	// These hold the first classes that isAssignableFrom accepted, and the first that it refused.
	subtypeField, otherSubtypeField, strangerField = "<subtype>", "<other subtype>", "<stranger>"
	cacheField                                     = "<cache>" // of a thread's scoped values

	mirrorType, arrayType = "Ljava/lang/Class;", "[Ljava/lang/Object;"
)

// An assembly is bytecode under construction.
type assembly struct {
	file *classfile.Class
	code []byte
}

func (a *assembly) do(ops ...bytecode.Opcode) *assembly {
	for _, op := range ops {
		a.code = append(a.code, byte(op))
	}
	return a
}

func (a *assembly) with(op bytecode.Opcode, operand uint16) *assembly {
	a.code = append(a.code, byte(op), byte(operand>>8), byte(operand))
	return a
}

// get pushes a field of the receiver.
func (a *assembly) get(name, descriptor string) *assembly {
	return a.do(bytecode.Aload0).field(bytecode.Getfield, name, descriptor)
}

func (a *assembly) field(op bytecode.Opcode, name, descriptor string) *assembly {
	return a.with(op, uint16(a.file.AddMember(classfile.TagFieldref, name, descriptor)))
}

func (a *assembly) currentThread() *assembly {
	return a.with(bytecode.Invokestatic, uint16(a.file.AddMember(classfile.TagMethodref, "currentThread", "()Ljava/lang/Thread;")))
}

func (a *assembly) call(name, descriptor string) *assembly {
	return a.with(bytecode.Invokevirtual, uint16(a.file.AddMember(classfile.TagMethodref, name, descriptor)))
}

// unless returns a constant unless the branch is taken.
func (a *assembly) unless(branch, constant bytecode.Opcode) *assembly {
	const length = 5
	return a.with(branch, length).do(constant, bytecode.Ireturn)
}

// answer returns whether the branch is taken.
func (a *assembly) answer(branch bytecode.Opcode) {
	a.unless(branch, bytecode.Iconst0).do(bytecode.Iconst1, bytecode.Ireturn)
}

// addStandIns supplies code for those of the natives in a boot class that have any.
func addStandIns(file *classfile.Class) {
	if file.Name != "java/lang/Class" && file.Name != referenceClass && file.Name != "java/lang/Thread" {
		return
	}
	for i := range file.Methods {
		m, a := &file.Methods[i], &assembly{file: file}
		if !m.Flags.Is(classfile.Native) {
			continue
		}
		switch m.Name + m.Descriptor {
		case "refersTo0(Ljava/lang/Object;)Z":
			a.get("referent", "Ljava/lang/Object;").do(bytecode.Aload1).answer(bytecode.IfAcmpeq)
		case "isArray()Z":
			a.get("componentType", mirrorType).answer(bytecode.Ifnonnull)
		case "isPrimitive()Z":
			a.get(primitiveField, "Z").do(bytecode.Ireturn)
		case "isInterface()Z":
			a.get(interfaceField, "Z").do(bytecode.Ireturn)
		case "isHidden()Z":
			a.get(hiddenField, "Z").do(bytecode.Ireturn)
		case "getModifiers()I":
			a.get(modifiersField, "C").do(bytecode.Ireturn)
		case "getSuperclass()" + mirrorType:
			a.get(superField, mirrorType).do(bytecode.Areturn)
		case "isInstance(Ljava/lang/Object;)Z":
			a.isInstance()
		case "scopedValueCache()" + arrayType:
			a.currentThread().field(bytecode.Getfield, cacheField, arrayType).do(bytecode.Areturn)
		case "setScopedValueCache(" + arrayType + ")V":
			a.currentThread().do(bytecode.Aload0).field(bytecode.Putfield, cacheField, arrayType).do(bytecode.Return)
		default:
			continue
		}
		const maxStack, maxLocals = 2, 2
		file.AddCode(m, maxStack, maxLocals, a.code)
	}
}

func (a *assembly) isInstance() {
	a.do(bytecode.Aload1).unless(bytecode.Ifnonnull, bytecode.Iconst0)
	a.do(bytecode.Aload1).call("getClass", "()"+mirrorType).do(bytecode.Astore1)
	a.do(bytecode.Aload0, bytecode.Aload1).unless(bytecode.IfAcmpne, bytecode.Iconst1)
	a.get(subtypeField, mirrorType).do(bytecode.Aload1).unless(bytecode.IfAcmpne, bytecode.Iconst1)
	a.get(otherSubtypeField, mirrorType).do(bytecode.Aload1).unless(bytecode.IfAcmpne, bytecode.Iconst1)
	a.get(strangerField, mirrorType).do(bytecode.Aload1).unless(bytecode.IfAcmpne, bytecode.Iconst0)
	a.do(bytecode.Aload0, bytecode.Aload1).call("isAssignableFrom", "("+mirrorType+")Z").do(bytecode.Ireturn)
}

// HasStandIn reports whether the VM has given bytecode to a native method.
func (m *Method) HasStandIn() bool {
	_, hasCode := m.Attributes().Find("Code")
	return hasCode && m.IsNative()
}

// IsAssignable is IsSubtypeOf for mirrors. It leaves the answer for the stand-in of
// isInstance if there is room, and never replaces one, so that threads do not contend.
func (u *Universe) IsAssignable(from, to heap.Ref) bool {
	is, places := u.Reflected(from).IsSubtypeOf(u.Reflected(to)), u.strangers[:]
	if is {
		places = u.subtypes[:]
	}
	for _, place := range places {
		if known := u.Heap.Ref(to, place); known == from || from == to {
			break
		} else if known == heap.Null {
			u.Heap.SetRef(to, place, from)
			u.noteHint(u.Reflected(from), u.Reflected(to))
			break
		}
	}
	return is
}
