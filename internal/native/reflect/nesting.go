// How classes relate beyond inheritance: inner classes, nests and sealed classes.

package reflect

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/throw"
)

func nestingNatives() native.Methods {
	return native.Methods{
		"getDeclaringClass0()Ljava/lang/Class;":       fromFile(declaringClass),
		"getSimpleBinaryName0()Ljava/lang/String;":    fromFile(simpleBinaryName),
		"getEnclosingMethod0()[Ljava/lang/Object;":    fromFile(enclosingMethod),
		"getDeclaredClasses0()[Ljava/lang/Class;":     declaredClasses,
		"getNestHost0()Ljava/lang/Class;":             nestHost,
		"getNestMembers0()[Ljava/lang/Class;":         fromFile(nestMembers),
		"getPermittedSubclasses0()[Ljava/lang/Class;": fromFile(permittedSubclasses),
	}
}

// names reports whether a Class entry in the pool of k, which may be zero, has the name of other.
func names(k *class.Class, index classfile.Index, other *class.Class) bool {
	return index != 0 && k.File.Pool.ClassName(index) == other.File.Name
}

// checkMemberClass returns an error unless outer declares inner as a member.
func checkMemberClass(outer, inner *class.Class) error {
	if outer.File != nil && inner.File != nil && slices.ContainsFunc(outer.File.InnerClasses(), func(entry classfile.InnerClass) bool {
		return names(outer, entry.Inner, inner) && names(outer, entry.Outer, outer)
	}) && (inner.Hidden || inner.Loader == outer.Loader || outer.Loader.Loaded(inner.Name) == inner) {
		return nil
	}
	return throw.Newf(throw.IncompatibleClassChangeError, "%s and %s disagree on InnerClasses attribute", outer, inner)
}

func declaringClass(c *native.Call, k *class.Class) (heap.Ref, error) {
	f := factsOf(k)
	if f.inner.Outer == 0 {
		return heap.Null, nil
	}
	if f.declaring.Load() == nil {
		outer, err := c.U.ResolveClass(c.T, k, f.inner.Outer)
		if err == nil {
			err = checkMemberClass(outer, k)
		}
		if err != nil {
			return heap.Null, err
		}
		f.declaring.Store(outer)
	}
	return c.U.MirrorOf(f.declaring.Load()), nil
}

func simpleBinaryName(c *native.Call, k *class.Class) (heap.Ref, error) {
	if name := factsOf(k).inner.Name; name != 0 {
		return intern(c, k.File.Pool.Utf8(name))
	}
	return heap.Null, nil
}

// enclosingMethod returns the class, and the name and descriptor of the method if there is one.
func enclosingMethod(c *native.Call, k *class.Class) (heap.Ref, error) {
	if !factsOf(k).isLocal {
		return heap.Null, nil
	}
	classIndex, method, _ := k.File.EnclosingMethod()
	outer, err := c.U.ResolveClass(c.T, k, classIndex)
	if err != nil {
		return heap.Null, err
	}
	return c.U.NewArrayOf(c.T, c.U.Object, 3, func(i int) (heap.Ref, error) {
		switch {
		case i == 0:
			return c.U.MirrorOf(outer), nil
		case method == 0:
			return heap.Null, nil
		}
		name, descriptor := k.File.Pool.NameAndType(method)
		return intern(c, []string{1: name, 2: descriptor}[i])
	})
}

func declaredClasses(c *native.Call) error {
	var members []*class.Class
	if k := self(c); k.File != nil {
		for _, entry := range k.File.InnerClasses() {
			if !names(k, entry.Outer, k) {
				continue
			}
			inner, err := c.U.ResolveClass(c.T, k, entry.Inner)
			if err != nil {
				return err
			}
			members = append(members, inner)
		}
	}
	return c.ReturnNew(c.U.NewMirrors(c.T, members))
}

func nestHost(c *native.Call) error {
	host, err := c.U.NestHost(c.T, self(c))
	if err != nil {
		return err
	}
	return c.ReturnClass(host)
}

func areNestmates(c *native.Call) error {
	mates, err := c.U.AreNestmates(c.T, c.Class(0), c.Class(1))
	if err != nil {
		return err
	}
	return c.ReturnBool(mates)
}

// nestMembers returns the host, and then those that it lists and that agree.
func nestMembers(c *native.Call, k *class.Class) (heap.Ref, error) {
	host, err := c.U.NestHost(c.T, k)
	if err != nil {
		return heap.Null, err
	}
	listed, err := resolvable(c, host, host.File.NestMembers())
	if err != nil {
		return heap.Null, err
	}
	members := []*class.Class{host}
	for _, member := range listed {
		claimed, err := c.U.NestHost(c.T, member)
		if err != nil {
			return heap.Null, err
		}
		if claimed == host {
			members = append(members, member)
		}
	}
	return c.U.NewMirrors(c.T, members)
}

func permittedSubclasses(c *native.Call, k *class.Class) (heap.Ref, error) {
	listed := k.File.PermittedSubclasses()
	if listed == nil {
		return heap.Null, nil
	}
	permitted, err := resolvable(c, k, listed)
	if err != nil {
		return heap.Null, err
	}
	return c.U.NewMirrors(c.T, permitted)
}

// resolvable resolves Class entries of k, and leaves out those that fail through no fault of the VM's.
func resolvable(c *native.Call, k *class.Class, indexes []classfile.Index) ([]*class.Class, error) {
	var classes []*class.Class
	for _, index := range indexes {
		switch resolved, err := c.U.ResolveClass(c.T, k, index); {
		case err == nil:
			classes = append(classes, resolved)
		case c.U.Is(c.T, err, throw.VirtualMachineError):
			return nil, err
		default:
			c.T.Pending = heap.Null
		}
	}
	return classes, nil
}
