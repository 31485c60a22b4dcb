// Package callsite links the commonest call sites without running their bootstrap methods.
//
// It defines a hidden class with a method that the site calls directly. That takes a tenth of the time, and no
// method handle. Whatever is unusual or wrong is left to the JDK, which so has the last word on every error.
package callsite

import (
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/thread"
)

// A Linker links the call sites of one VM.
type Linker struct {
	Universe *class.Universe
	lambdas  atomic.Int64 // how many have a serial number
}

// A site is an invokedynamic that a thread is linking.
type site struct {
	u                *class.Universe
	t                *thread.Thread
	host             *class.Class
	pool             *classfile.Pool
	name, descriptor string
	classfile.Bootstrap
}

// Link links the invokedynamic that has an entry of the pool of host, if it can.
func (l *Linker) Link(t *thread.Thread, host *class.Class, index classfile.Index) (_ class.Linkage, linked bool, err error) {
	u, pool := l.Universe, &host.File.Pool
	number, name, descriptor := pool.Dynamic(index)
	s := site{u, t, host, pool, name, descriptor, host.File.Bootstrap(number)}
	var c *class.Class
	switch {
	case host.Hidden: // other classes cannot name it
	case s.isLinkedBy(metafactory):
		c = l.defineLambda(s)
	case name == "toString" && s.isLinkedBy(objectMethods):
		c = s.defineToString()
	}
	if c == nil {
		t.Pending = heap.Null
		return class.Linkage{}, false, nil
	}
	if err := u.Initialize(t, c); err != nil {
		return class.Linkage{}, true, err
	}
	if factory := c.MethodNamed(factoryName); factory != nil {
		return class.Linkage{Adapter: factory}, true, nil
	}
	instance, err := u.NewInstance(t, c)
	if err != nil {
		return class.Linkage{}, true, err
	}
	root, err := u.NewRootFor(t, host, instance)
	return class.Linkage{Appendix: root}, true, err
}

// factoryName is that of the method that a site calls, and that reflection does not see. Without one, the site's result is the class's one instance.
const factoryName = "<factory>"

type bootstrapMethod struct{ class, name, descriptor string }

func (s *site) isLinkedBy(m bootstrapMethod) bool {
	kind, member := s.pool.MethodHandle(s.Method)
	owner, name, descriptor := s.pool.Member(member)
	if kind != classfile.RefInvokeStatic || s.pool.Tag(member) != classfile.TagMethodref || m != (bootstrapMethod{s.pool.ClassName(owner), name, descriptor}) {
		return false
	}
	_, err := s.u.ResolveClass(s.t, s.host, owner)
	return err == nil
}

// hasArgs reports whether the static arguments start with those of the given tags.
func (s *site) hasArgs(tags ...classfile.Tag) bool {
	for i, tag := range tags {
		if i >= len(s.Args) || s.pool.Tag(s.Args[i]) != tag {
			return false
		}
	}
	return true
}

// define adds a class to the nest of the host. It returns nil for an error, which the JDK will meet too.
func (s *site) define(name string, data []byte) *class.Class {
	nestHost, err := s.u.NestHost(s.t, s.host)
	if err != nil {
		return nil
	}
	d := class.Definition{
		Loader: s.host.Loader, Name: name, Data: data, ProtectionDomain: s.t.Hold(s.u.ProtectionDomain(s.host)),
		Hidden: true, Strong: true, Generated: true, NestHost: nestHost,
	}
	if s.u.Events.On() {
		d.Source = s.host.String()
	}
	c, _ := s.u.Define(s.t, &d)
	return c
}
