// Intrinsics: the methods of the JDK whose whole body is one instruction of register code.
// Every tier runs them as it would any small method, and the compiler inlines them.

package slowpath

import (
	"errors"
	"strings"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/regcode"
)

// body returns the instruction that stands in for the bytecode of m, if any does.
func (p *Paths) body(m *class.Method) (*regcode.Instr, error) {
	if m.Class.Loader == p.u.Boot {
		if in := intrinsic(m); in.Op != regcode.Enter {
			return &in, nil
		}
		if in, err := p.handleIntrinsic(m); in != nil || err != nil {
			return in, err
		}
	}
	if !m.HasStandIn() && (m.IsNative() || p.natives.Replaces(m)) {
		return &regcode.Instr{Op: regcode.Native}, nil
	}
	return nil, nil
}

// IsIntrinsic reports whether m, a method of the boot loader, is one instruction and needs no native.
func IsIntrinsic(m *class.Method) bool { return intrinsic(m).Op != regcode.Enter }

// intrinsic returns the zero Instr if m is not one. Operands are the method's arguments.
func intrinsic(m *class.Method) regcode.Instr {
	if m.Class.Name == "jdk/internal/misc/Unsafe" {
		return unsafeIntrinsic(m)
	}
	name, inLang := strings.CutPrefix(m.Class.Name, "java/lang/")
	if !inLang {
		return regcode.Instr{}
	}
	if name == "StrictMath" { // its results are exact for all of those below
		name = "Math"
	}
	var op regcode.Op
	switch name + "." + m.Name + m.Descriptor {
	case "Object.<init>()V":
		op = regcode.RegisterFinalizer
	case "Object.getClass()Ljava/lang/Class;":
		op = regcode.GetClass
	case "Object.hashCode()I", "System.identityHashCode(Ljava/lang/Object;)I":
		op = regcode.IdentityHash
	case "Thread.currentThread()Ljava/lang/Thread;", "Thread.currentCarrierThread()Ljava/lang/Thread;":
		op = regcode.CurrentThread
	case "Float.floatToRawIntBits(F)I", "Float.intBitsToFloat(I)F":
		op = regcode.Move32
	case "Double.doubleToRawLongBits(D)J", "Double.longBitsToDouble(J)D":
		op = regcode.Move64
	case "Math.abs(D)D":
		op = regcode.AbsD
	case "Math.sqrt(D)D":
		op = regcode.SqrtD
	case "Math.floor(D)D":
		op = regcode.FloorD
	case "Math.ceil(D)D":
		op = regcode.CeilD
	case "Math.min(II)I":
		return regcode.Instr{Op: regcode.MinI, C: 1}
	case "Math.max(II)I":
		return regcode.Instr{Op: regcode.MaxI, C: 1}
	case "Math.multiplyHigh(JJ)J":
		return regcode.Instr{Op: regcode.MulHighJ, C: 2}
	case "Integer.bitCount(I)I":
		op = regcode.BitCountI
	case "Integer.numberOfLeadingZeros(I)I":
		op = regcode.LeadingZerosI
	case "Integer.numberOfTrailingZeros(I)I":
		op = regcode.TrailingZerosI
	case "Long.bitCount(J)I":
		op = regcode.BitCountJ
	case "Long.numberOfLeadingZeros(J)I":
		op = regcode.LeadingZerosJ
	case "Long.numberOfTrailingZeros(J)I":
		op = regcode.TrailingZerosJ
	}
	return regcode.Instr{Op: op}
}

// unsafeIntrinsic reads what an accessor does from its name: a verb, a type and an ordering.
func unsafeIntrinsic(m *class.Method) regcode.Instr {
	switch m.Name {
	case "fullFence":
		return regcode.Instr{Op: regcode.Fence, C: regcode.Slot(regcode.Volatile)}
	case "loadFence", "storeFence":
		return regcode.Instr{Op: regcode.Fence, C: regcode.Slot(regcode.Release)}
	case "allocateInstance":
		return regcode.Instr{Op: regcode.AllocateInstance}
	}
	rest, addressed := strings.CutPrefix(m.Descriptor, "(Ljava/lang/Object;J")
	if !addressed {
		return regcode.Instr{}
	}
	kind := classfile.KindOf(strings.TrimPrefix(rest, ")"))
	unaligned := strings.HasSuffix(m.Name, "Unaligned") && (rest[0] == ')' && m.Name[0] == 'g' || rest[1] == ')' && m.Name[0] == 'p')
	var ordering regcode.Access
	if strings.HasSuffix(m.Name, "Volatile") {
		ordering = regcode.Volatile
	}
	switch verb := m.Name[:3]; {
	case verb == "put" && (strings.HasSuffix(m.Name, "Release") || strings.HasSuffix(m.Name, "Opaque")):
		return regcode.Instr{Op: regcode.UnsafePut, C: kindAccess(kind, regcode.Release)}
	case !m.IsNative() && !unaligned:
	case verb == "get":
		return regcode.Instr{Op: regcode.UnsafeGet, C: kindAccess(kind, ordering)}
	case verb == "put":
		return regcode.Instr{Op: regcode.UnsafePut, C: kindAccess(kind, ordering)}
	case strings.HasPrefix(m.Name, "compareAndSet"):
		return regcode.Instr{Op: regcode.UnsafeCompareAndSet, C: kindAccess(kind, regcode.Volatile)}
	case strings.HasPrefix(m.Name, "compareAndExchange"):
		return regcode.Instr{Op: regcode.UnsafeCompareAndExchange, C: kindAccess(kind, regcode.Volatile)}
	}
	return regcode.Instr{}
}

// handleIntrinsic returns the call that a method of MethodHandle stands for, or nil if it needs an adapter.
func (p *Paths) handleIntrinsic(m *class.Method) (*regcode.Instr, error) {
	if m.Class.Name != "java/lang/invoke/MethodHandle" {
		return nil, nil
	}
	switch m.Name {
	case "invokeBasic":
		lambdaForm := p.u.Boot.Loaded("java/lang/invoke/LambdaForm")
		if lambdaForm == nil {
			return nil, errors.New("a method handle was invoked before it had a form")
		}
		return &regcode.Instr{Op: regcode.CallBasic, K: int32(m.Class.Field("form").Offset), X: int32(lambdaForm.Field("vmentry").Offset)}, nil
	case "linkToStatic":
		return &regcode.Instr{Op: regcode.CallMember}, nil
	case "linkToSpecial":
		return &regcode.Instr{Op: regcode.CallMemberSpecial}, nil
	case "linkToVirtual", "linkToInterface":
		return &regcode.Instr{Op: regcode.CallMemberOn}, nil
	}
	return nil, nil
}
