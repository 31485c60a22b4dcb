// Package lambda links the ordinary call sites of LambdaMetafactory.metafactory without running it.
//
// It defines the class that the JDK would, with a factory that the site calls directly. That takes a tenth of the time,
// and no method handle. Whatever is unusual or wrong is left to the JDK, which so has the last word on every error.
package lambda

import (
	"strconv"
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/thread"
)

const (
	metafactoryClass      = "java/lang/invoke/LambdaMetafactory"
	metafactoryDescriptor = "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;" +
		"Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;"
	// Before this release, the names of the classes have serial numbers.
	unnumberedRelease = 21
	// maxSlots keeps clear of the limits on the parameters of a method handle.
	maxSlots = 100
)

// A Linker links the lambdas of one VM.
type Linker struct {
	Universe *class.Universe
	serial   atomic.Int64
}

// A site is a call site with all that it names resolved.
type site struct {
	u    *class.Universe
	t    *thread.Thread
	host *class.Class
	name string // of the interface's method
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

// Link links the invokedynamic that has an entry of the pool of host, if it can.
func (l *Linker) Link(t *thread.Thread, host *class.Class, index classfile.Index) (_ class.Linkage, linked bool, err error) {
	u, s := l.Universe, site{u: l.Universe, t: t, host: host}
	var c *class.Class
	if s.resolve(index) {
		c = l.define(&s)
	}
	if c == nil {
		t.Pending = heap.Null
		return class.Linkage{}, false, nil
	}
	if err := u.Initialize(t, c); err != nil {
		return class.Linkage{}, true, err
	}
	if len(s.factory.Params) > 0 {
		return class.Linkage{Adapter: c.MethodNamed(class.FactoryName)}, true, nil
	}
	instance, err := u.NewInstance(t, c)
	if err != nil {
		return class.Linkage{}, true, err
	}
	root, err := u.NewRootFor(t, host, instance)
	return class.Linkage{Appendix: root}, true, err
}

// define returns nil if the site needs a conversion that is left to the JDK, or if its class is not accepted.
func (l *Linker) define(s *site) *class.Class {
	u, name := l.Universe, s.host.Name+"$$Lambda"
	data := s.generate(name)
	if data == nil {
		return nil
	}
	nestHost, err := u.NestHost(s.t, s.host)
	if err != nil {
		return nil
	}
	if u.JDK.Feature < unnumberedRelease {
		name += "$" + strconv.FormatInt(l.serial.Add(1), 10)
	}
	d := class.Definition{
		Loader: s.host.Loader, Name: name, Data: data, ProtectionDomain: s.t.Hold(u.ProtectionDomain(s.host)),
		Hidden: true, Strong: true, Generated: true, NestHost: nestHost,
	}
	if u.Events.On() {
		d.Source = s.host.String()
	}
	c, _ := u.Define(s.t, &d) // the JDK will meet the same error
	return c
}

// resolve loads classes in the order in which the bootstrap method's arguments would, and reports whether the site is an ordinary one.
func (s *site) resolve(index classfile.Index) bool {
	pool := &s.host.File.Pool
	number, name, descriptor := pool.Dynamic(index)
	bootstrap := s.host.File.Bootstrap(number)
	if s.name = name; s.host.Hidden || !s.isMetafactory(bootstrap) {
		return false
	}
	return s.resolveType(&s.factory, descriptor) && s.resolveType(&s.erased, pool.MethodType(bootstrap.Args[0])) &&
		s.resolveTarget(bootstrap.Args[1]) && s.resolveType(&s.dynamic, pool.MethodType(bootstrap.Args[2])) &&
		s.factory.Result.IsInterface() && !s.factory.Result.IsSubtypeOf(s.u.Serializable)
}

func (s *site) isMetafactory(bootstrap classfile.Bootstrap) bool {
	pool, args := &s.host.File.Pool, bootstrap.Args
	kind, member := pool.MethodHandle(bootstrap.Method)
	owner, name, descriptor := pool.Member(member)
	if kind != classfile.RefInvokeStatic || pool.Tag(member) != classfile.TagMethodref ||
		name != "metafactory" || descriptor != metafactoryDescriptor || pool.ClassName(owner) != metafactoryClass {
		return false
	}
	_, err := s.u.ResolveClass(s.t, s.host, owner)
	return err == nil && len(args) == 3 &&
		pool.Tag(args[0]) == classfile.TagMethodType && pool.Tag(args[1]) == classfile.TagMethodHandle && pool.Tag(args[2]) == classfile.TagMethodType
}

func (s *site) resolveType(into *class.MethodType, descriptor string) bool {
	var err error
	*into, err = s.u.LoadMethodType(s.t, s.host, descriptor)
	return err == nil && classfile.ParamSlots(descriptor) <= maxSlots
}

func (s *site) resolveTarget(handle classfile.Index) bool {
	to, pool := &s.target, &s.host.File.Pool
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
