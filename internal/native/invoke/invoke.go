// Package invoke implements the natives of java.lang.invoke. The JDK builds method handles out of
// bytecode that it generates; the VM's part is to tie each MemberName to a method or a field.
package invoke

import (
	"path"
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/throw"
	"github.com/lungo-vm/lungo/mmap"
)

// Register adds the package's natives to r. They need nothing of the boot sequence, which should
// still initialize MethodHandle, MemberName and MethodHandleNatives in that order before threads can race to.
// A call that reaches the native of a signature polymorphic method is reflective: any other must be linked instead.
func Register(r *native.Registry) {
	r.Add("java/lang/invoke/MethodHandleNatives", methodHandleNatives)
	r.Add("java/lang/invoke/MethodHandle", func() native.Methods {
		return native.Methods{
			"invoke([Ljava/lang/Object;)Ljava/lang/Object;":      refuseReflection,
			"invokeExact([Ljava/lang/Object;)Ljava/lang/Object;": refuseReflection,
		}
	})
	r.Add("java/lang/invoke/VarHandle", varHandleNatives)
}

// varHandleNatives covers the method of every access mode.
func varHandleNatives() native.Methods {
	methods := native.Methods{}
	add := func(result string, verbs []string, orderings ...string) {
		for _, verb := range verbs {
			for _, ordering := range append(orderings, "") {
				methods[verb+ordering+"([Ljava/lang/Object;)"+result] = refuseReflection
			}
		}
	}
	const object = "Ljava/lang/Object;"
	add(object, []string{"get"}, "Volatile", "Acquire", "Opaque")
	add("V", []string{"set"}, "Volatile", "Release", "Opaque")
	add("Z", []string{"compareAndSet"})
	add("Z", []string{"weakCompareAndSet"}, "Plain", "Acquire", "Release")
	add(object, []string{"compareAndExchange", "getAndSet", "getAndAdd", "getAndBitwiseOr", "getAndBitwiseAnd", "getAndBitwiseXor"},
		"Acquire", "Release")
	return methods
}

func methodHandleNatives() native.Methods {
	const (
		member   = "Ljava/lang/invoke/MemberName;"
		retarget = "(Ljava/lang/invoke/CallSite;Ljava/lang/invoke/MethodHandle;)V"
	)
	on := new(memberNames).native
	return native.Methods{
		"init(" + member + "Ljava/lang/Object;)V":             on(memberName.init),
		"expand(" + member + ")V":                             on(memberName.expand),
		"resolve(" + member + "Ljava/lang/Class;IZ)" + member: on(memberName.resolve),
		"objectFieldOffset(" + member + ")J":                  on(memberName.fieldOffset),
		"staticFieldOffset(" + member + ")J":                  on(memberName.fieldOffset),
		"staticFieldBase(" + member + ")Ljava/lang/Object;":   on(memberName.staticFieldBase),
		"getMemberVMInfo(" + member + ")Ljava/lang/Object;":   on(memberName.info),

		// One store serves both, since the plain form must also publish a finished handle.
		"setCallSiteTargetNormal" + retarget:   setCallSiteTarget,
		"setCallSiteTargetVolatile" + retarget: setCallSiteTarget,
		// No compiled code depends on a call site's target, so a context holds nothing.
		"clearCallSiteContext(Ljava/lang/invoke/MethodHandleNatives$CallSiteContext;)V": native.Nothing,
		// An assertion asks for constants to compare with the JDK's. Like a release build of HotSpot, this offers none.
		"getNamedCon(I[Ljava/lang/Object;)I": func(c *native.Call) error { return c.ReturnInt(0) },
	}
}

func refuseReflection(c *native.Call) error {
	return throw.Newf(throw.UnsupportedOperationException, "%s.%s cannot be invoked reflectively", path.Base(c.Method.Class.Name), c.Method.Name)
}

func setCallSiteTarget(c *native.Call) error {
	target := c.U.Boot.Loaded("java/lang/invoke/CallSite").Field("target")
	at := c.Heap.Address(c.Ref(0), target.Offset)
	atomic.StoreUint32(mmap.At[uint32](at), uint32(c.Ref(1)))
	c.Heap.MarkCard(at)
	return nil
}
