// Method types, method handles, dynamic constants and call sites (JVMS 5.4.3.5 and 5.4.3.6).
// The JDK's java.lang.invoke does the work; the VM gathers what it needs, and keeps the answer.

package class

import (
	"slices"
	"strings"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/journal"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
)

const methodHandleClass = "java/lang/invoke/MethodHandle"

// A Linkage is how to run a call site: call Adapter with the arguments, and then the appendix if there is one.
// Without an Adapter, the appendix is the result.
type Linkage struct {
	Adapter  *Method
	Appendix heap.Root
}

func (l Linkage) resolution() resolution {
	if l.Adapter == nil {
		return resolution{object: l.Appendix}
	}
	return resolution{member: uint32(l.Adapter.Word), object: l.Appendix}
}

// MemberTarget returns the VM's field of a MemberName: the method that it stands for, or zero.
func (u *Universe) MemberTarget(memberName heap.Ref) *meta.MethodWord {
	return heap.Field[meta.MethodWord](u.Heap, memberName, heap.MemberNameTargetOffset)
}

// upcall calls a method of MethodHandleNatives. If that also takes a pool index, as older JDKs' do, it gets index.
func (u *Universe) upcall(t *thread.Thread, name string, index classfile.Index, args ...any) (heap.Ref, error) {
	natives, err := u.Require(t, "java/lang/invoke/MethodHandleNatives")
	if err != nil {
		return heap.Null, err
	}
	m := natives.MethodNamed(name)
	if classfile.ParamSlots(m.Descriptor) > len(args) {
		args = slices.Insert(args, 1, any(int(index)))
	}
	result, err := u.Call(t, m, args...)
	return result.Ref(), err
}

// A MethodType is a method descriptor, and the classes that it means.
type MethodType struct {
	Descriptor string
	Params     []*Class
	Result     *Class
}

// LoadMethodType returns what a descriptor means in c.
func (u *Universe) LoadMethodType(t *thread.Thread, c *Class, descriptor string) (MethodType, error) {
	var types []*Class
	for _, d := range append(slices.Collect(classfile.Params(descriptor)), classfile.Result(descriptor)) {
		named, err := u.LoadType(t, c.Loader, d)
		if err == nil {
			err = u.CheckAccess(t, c, named)
		}
		if err != nil {
			return MethodType{}, err
		}
		types = append(types, named)
	}
	last := len(types) - 1
	return MethodType{descriptor, types[:last:last], types[last]}, nil
}

// MethodType returns the java.lang.invoke.MethodType that a descriptor means in c.
func (u *Universe) MethodType(t *thread.Thread, c *Class, descriptor string) (heap.Ref, error) {
	defer t.CloseScope(t.OpenScope())
	typ, err := u.LoadMethodType(t, c, descriptor)
	if err != nil {
		return heap.Null, err
	}
	params, err := u.NewMirrors(t, typ.Params)
	if err != nil {
		return heap.Null, err
	}
	return u.upcall(t, "findMethodHandleType", 0, typ.Result, t.Hold(params))
}

// NewMirrors returns a Class[] of the given classes.
func (u *Universe) NewMirrors(t *thread.Thread, classes []*Class) (heap.Ref, error) {
	return u.NewArrayOf(t, u.Class, len(classes), func(i int) (heap.Ref, error) { return u.MirrorOf(classes[i]), nil })
}

// typeObject returns the MethodType or the Class that a descriptor means in c.
func (u *Universe) typeObject(t *thread.Thread, c *Class, descriptor string) (thread.Handle, error) {
	if strings.HasPrefix(descriptor, "(") {
		o, err := u.MethodType(t, c, descriptor)
		return t.Hold(o), err
	}
	named, err := u.LoadType(t, c.Loader, descriptor)
	if err != nil {
		return thread.Handle{}, err
	}
	return t.Hold(u.MirrorOf(named)), nil
}

func (u *Universe) methodHandle(t *thread.Thread, c *Class, index classfile.Index) (heap.Ref, error) {
	kind, member := c.File.Pool.MethodHandle(index)
	classIndex, name, descriptor := c.File.Pool.Member(member)
	named, err := u.ResolveClass(t, c, classIndex)
	if err != nil {
		return heap.Null, err
	}
	typ, err := u.typeObject(t, c, descriptor)
	if err != nil {
		return heap.Null, err
	}
	return u.upcall(t, "linkMethodHandleConstant", index, c, int(kind), named, Symbol(name), typ)
}

// bootstrap runs the bootstrap method of a Dynamic or InvokeDynamic entry, through the given upcall.
func (u *Universe) bootstrap(t *thread.Thread, c *Class, index classfile.Index, upcall string, extra ...any) (heap.Ref, error) {
	number, name, descriptor := c.File.Pool.Dynamic(index)
	specifier := c.File.Bootstrap(number)
	method, err := u.ResolveConstant(t, c, specifier.Method)
	if err != nil {
		return heap.Null, err
	}
	typ, err := u.typeObject(t, c, descriptor)
	if err != nil {
		return heap.Null, err
	}
	args, err := u.NewArrayOf(t, u.Object, len(specifier.Args), func(i int) (heap.Ref, error) {
		root, err := u.ResolveConstant(t, c, specifier.Args[i])
		return u.Heap.Root(root), err
	})
	if err != nil {
		return heap.Null, err
	}
	return u.upcall(t, upcall, index, append([]any{c, t.Hold(u.Heap.Root(method)), Symbol(name), typ, t.Hold(args)}, extra...)...)
}

// maxConstantNesting bounds dynamic constants that are arguments of one another, and so ends a circle of them.
const maxConstantNesting = 1000

func (u *Universe) dynamicConstant(t *thread.Thread, c *Class, index classfile.Index) (heap.Ref, error) {
	if t.Bootstrapping == maxConstantNesting {
		return heap.Null, throw.New(throw.StackOverflowError, "")
	}
	t.Bootstrapping++
	defer func() { t.Bootstrapping-- }()
	return u.bootstrap(t, c, index, "linkDynamicConstant")
}

// link returns the adapter that upcall finds, and the appendix that it leaves in the array that it is given.
func (u *Universe) link(t *thread.Thread, c *Class, upcall func(appendix thread.Handle) (heap.Ref, error)) (r resolution, err error) {
	if t.Tentative {
		return r, ErrTooEarly
	}
	array, err := t.NewArray(u.ObjectArray.Word, 1)
	if err != nil {
		return r, err
	}
	appendix := t.Hold(array)
	member, err := upcall(appendix)
	if err != nil {
		return r, err
	}
	adapter := u.MethodAt(*u.MemberTarget(member))
	r.member = uint32(adapter.Word)
	if err := u.depend(t, c.cohort, adapter.Class); err != nil {
		return r, err
	}
	if r.object, err = u.NewRootFor(t, c, u.Heap.Element(appendix.Ref(), 0)); err != nil {
		return r, err
	}
	return r, u.Initialize(t, adapter.Class)
}

// LinkCallSite links an invokedynamic of c. Each instruction is a site of its own, which pc tells apart.
func (u *Universe) LinkCallSite(t *thread.Thread, c *Class, index classfile.Index, pc meta.Offset) (Linkage, error) {
	r, err := u.once(t, u.site(pc), func() (resolution, error) {
		if u.LinkDirectly != nil && !t.Tentative {
			if l, linked, err := u.LinkDirectly(t, c, index); linked {
				return l.resolution(), err
			}
		}
		return u.link(t, c, func(appendix thread.Handle) (heap.Ref, error) {
			return u.bootstrap(t, c, index, "linkCallSite", appendix)
		})
	})
	return Linkage{r.method(u), r.object}, err
}

// LinkInvoker links the call at pc of a signature polymorphic method that checks or adapts its arguments.
func (u *Universe) LinkInvoker(t *thread.Thread, c *Class, m *Method, descriptor string, pc meta.Offset) (Linkage, error) {
	r, err := u.once(t, u.site(pc), func() (resolution, error) {
		return u.link(t, c, func(appendix thread.Handle) (heap.Ref, error) {
			typ, err := u.typeObject(t, c, descriptor)
			if err != nil {
				return heap.Null, err
			}
			return u.upcall(t, "linkMethod", 0, c, int(classfile.RefInvokeVirtual), m.Class, Symbol(m.Name), typ, appendix)
		})
	})
	return Linkage{r.method(u), r.object}, err
}

func (u *Universe) site(pc meta.Offset) *resolutionCell {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.sites[pc] == nil {
		u.sites[pc] = new(resolutionCell)
	}
	return u.sites[pc]
}

type signature struct{ name, descriptor string }

// Specialize returns a method that does what the signature polymorphic m does, with one fixed
// descriptor. A MemberName for invokeBasic or a linkTo method needs one as its target.
func (u *Universe) Specialize(m *Method, descriptor string) (*Method, error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	key := signature{m.Name, descriptor}
	if known := u.specialized[key]; known != nil {
		return known, nil
	}
	specialized := m.specialize(descriptor)
	if err := u.newMethodRecords(journal.Digest(journal.Methods, []byte(m.Name+descriptor)), specialized); err != nil {
		return nil, err
	}
	u.specialized[key] = &specialized[0]
	return &specialized[0], nil
}

// specialize returns a list of one, since methods get their records a list at a time.
func (m *Method) specialize(descriptor string) []Method {
	member := &classfile.Member{Flags: m.Flags&^classfile.Varargs | classfile.Synthetic, Name: m.Name, Descriptor: descriptor}
	specialized := []Method{{Member: member, Class: m.Class, Index: m.Index, VtableIndex: -1}}
	specialized[0].set(traitsKnown | Hidden)
	return specialized
}
