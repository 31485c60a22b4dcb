// Lambdas and method references: what a site of LambdaMetafactory.metafactory names.

package callsite

import (
	"strconv"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
)

var metafactory = bootstrapMethod{
	"java/lang/invoke/LambdaMetafactory", "metafactory",
	"(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;" +
		"Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;",
}

const (
	// Before this release, the names of the classes have serial numbers.
	unnumberedRelease = 21
	// maxSlots keeps clear of the limits on the parameters of a method handle.
	maxSlots = 100
)

// A lambda is a site with all that it names resolved. The site's name is that of the interface's method.
type lambda struct {
	site
	// The factory takes what is captured. The method is declared as erased, and called as dynamic.
	factory, erased, dynamic class.MethodType
	target                   target
}

// A target is the method that a lambda runs. Its type has the receiver as a parameter, and a constructor's class as the result.
type target struct {
	class.MethodType
	kind   classfile.RefKind
	named  *class.Class
	method *class.Method
}

// defineLambda returns the class that the JDK would define, or nil.
func (l *Linker) defineLambda(from site) *class.Class {
	s, name := lambda{site: from}, from.host.Name+"$$Lambda"
	if !s.resolve() {
		return nil
	}
	data := s.generate(name)
	if data == nil {
		return nil
	}
	if s.u.JDK.Feature < unnumberedRelease {
		name += "$" + strconv.FormatInt(l.lambdas.Add(1), 10)
	}
	return s.define(name, data)
}

// resolve loads classes in the order in which the bootstrap method's arguments would, and reports whether the site is an ordinary one.
func (s *lambda) resolve() bool {
	return len(s.Args) == 3 && s.hasArgs(classfile.TagMethodType, classfile.TagMethodHandle, classfile.TagMethodType) &&
		s.resolveType(&s.factory, s.descriptor) && s.resolveType(&s.erased, s.pool.MethodType(s.Args[0])) &&
		s.resolveTarget(s.Args[1]) && s.resolveType(&s.dynamic, s.pool.MethodType(s.Args[2])) &&
		s.factory.Result.IsInterface() && !s.factory.Result.IsSubtypeOf(s.u.Serializable)
}

func (s *lambda) resolveType(into *class.MethodType, descriptor string) bool {
	var err error
	*into, err = s.u.LoadMethodType(s.t, s.host, descriptor)
	return err == nil && classfile.ParamSlots(descriptor) <= maxSlots
}

func (s *lambda) resolveTarget(handle classfile.Index) bool {
	to, pool := &s.target, s.pool
	kind, member := pool.MethodHandle(handle)
	if kind < classfile.RefInvokeVirtual {
		return false
	}
	owner, _, descriptor := pool.Member(member)
	_, err := s.u.ResolveClass(s.t, s.host, owner)
	if err != nil || !s.resolveType(&to.MethodType, descriptor) {
		return false
	}
	if to.named, to.method, err = s.u.ResolveMethod(s.t, s.host, member); err != nil {
		return false
	}
	m := to.method
	// A nestmate is no subclass, and so has no access to what is protected. It also is not the caller that a sensitive method expects.
	if to.named.IsArray() || m.Flags.Is(classfile.Protected) && m.Class != s.host || m.Has(class.CallerSensitive) || m.IsSignaturePolymorphic() ||
		m.IsStatic() != (kind == classfile.RefInvokeStatic) {
		return false
	}
	switch to.kind = kind; kind {
	case classfile.RefNewInvokeSpecial:
		to.Result = to.named
		return !to.named.Flags.Is(classfile.Abstract)
	case classfile.RefInvokeStatic:
		return true
	}
	to.Params = append([]*class.Class{to.named}, to.Params...)
	return kind != classfile.RefInvokeSpecial || m.Class == s.host && to.named == s.host && m.Flags.Is(classfile.Private)
}
