// Resolving the constant pool's references to classes, fields and methods (JVMS 5.4.3).

package class

import (
	"errors"
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
)

// A resolution is the lasting outcome of resolving an entry or a call site. A run has tens of thousands, so it is small.
type resolution struct {
	class *Class // for a method, the class that the reference names; for a field, the one that declares it
	// member is the word of a method, or the position of a field in its class.
	member  uint32
	object  heap.Root
	failure *throw.Error
}

func (r *resolution) field() *Field { return &r.class.Fields[r.member] }

func (r *resolution) method(u *Universe) *Method {
	if r.member == 0 {
		return nil
	}
	return u.MethodAt(meta.MethodWord(r.member))
}

func (r *resolution) err() error {
	if r.failure == nil {
		return nil
	}
	return r.failure
}

type resolutionCell = atomic.Pointer[resolution]

// ErrTooEarly says that something cannot be resolved or linked ahead of its use.
var ErrTooEarly = errors.New("it must wait until it is used")

// once returns the outcome in cell, for which it runs resolve if there is none. The first outcome
// stands, even a LinkageError. Other errors, such as running out of stack, may pass with time.
func (u *Universe) once(t *thread.Thread, cell *resolutionCell, resolve func() (resolution, error)) (*resolution, error) {
	if r := cell.Load(); r != nil {
		return r, r.err()
	}
	scope := t.OpenScope()
	r, err := resolve()
	t.CloseScope(scope)
	if err != nil {
		if t.Tentative || !u.Is(t, err, throw.LinkageError) {
			return &resolution{}, err
		}
		r = resolution{failure: u.Describe(t, err)}
	}
	if cell.CompareAndSwap(nil, &r) {
		return &r, err
	}
	return cell.Load(), cell.Load().err()
}

// ResolveClass resolves a Class entry of the pool of c.
func (u *Universe) ResolveClass(t *thread.Thread, c *Class, index classfile.Index) (*Class, error) {
	r, err := u.once(t, c.cell(index), func() (resolution, error) {
		named, err := u.Load(t, c.Loader, c.File.Pool.ClassName(index))
		if err != nil {
			return resolution{}, err
		}
		return resolution{class: named}, u.CheckAccess(t, c, named)
	})
	return r.class, err
}

// ResolveField resolves a Fieldref of the pool of c.
func (u *Universe) ResolveField(t *thread.Thread, c *Class, index classfile.Index) (*Field, error) {
	r, err := u.once(t, c.cell(index), func() (r resolution, err error) {
		classIndex, name, descriptor := c.File.Pool.Member(index)
		named, err := u.ResolveClass(t, c, classIndex)
		if err != nil {
			return r, err
		}
		f, err := u.LookupField(t, c, named, name, descriptor)
		if err != nil {
			return r, err
		}
		return resolution{class: f.Class, member: f.index}, u.ConstrainField(t, c, f)
	})
	if err != nil {
		return nil, err
	}
	return r.field(), nil
}

// ResolveMethod resolves a Methodref or InterfaceMethodref of the pool of c. It also returns the class that it names.
func (u *Universe) ResolveMethod(t *thread.Thread, c *Class, index classfile.Index) (*Class, *Method, error) {
	r, err := u.once(t, c.cell(index), func() (r resolution, err error) {
		classIndex, name, descriptor := c.File.Pool.Member(index)
		if r.class, err = u.ResolveClass(t, c, classIndex); err != nil {
			return r, err
		}
		switch wantInterface := c.File.Pool.Tag(index) == classfile.TagInterfaceMethodref; {
		case wantInterface && !r.class.IsInterface():
			return r, throw.Newf(throw.IncompatibleClassChangeError, "Found class %s, but interface was expected", r.class)
		case !wantInterface && r.class.IsInterface():
			return r, throw.Newf(throw.IncompatibleClassChangeError, "Found interface %s, but class was expected", r.class)
		}
		m, err := u.LookupMethod(t, c, r.class, name, descriptor)
		if err != nil {
			return r, err
		}
		r.member = uint32(m.Word)
		return r, u.ConstrainMethod(t, c, r.class, m)
	})
	return r.class, r.method(u), err
}

// ResolveConstant resolves any entry that ldc may load to an object. Numbers are boxed.
func (u *Universe) ResolveConstant(t *thread.Thread, c *Class, index classfile.Index) (heap.Root, error) {
	if c.File.Pool.Tag(index) == classfile.TagClass {
		named, err := u.ResolveClass(t, c, index)
		if err != nil {
			return 0, err
		}
		return named.Mirror, nil
	}
	r, err := u.once(t, c.cell(index), func() (r resolution, err error) {
		if c.File.Pool.Tag(index) == classfile.TagString {
			if t.Tentative && !c.Privileged && u.interned(c.File.Pool.String(index)) == 0 { // String.intern would tell
				return r, ErrTooEarly
			}
			r.object, err = u.literal(t, c, c.File.Pool.String(index))
			return r, err
		}
		if t.Tentative {
			return r, ErrTooEarly
		}
		o, err := u.newConstant(t, c, index)
		if err == nil {
			r.object, err = u.NewRootFor(t, c, o)
		}
		return r, err
	})
	return r.object, err
}

func (u *Universe) newConstant(t *thread.Thread, c *Class, index classfile.Index) (heap.Ref, error) {
	switch pool := &c.File.Pool; pool.Tag(index) {
	case classfile.TagInteger:
		return u.Box(t, classfile.Int, heap.Value(pool.Bits32(index)))
	case classfile.TagFloat:
		return u.Box(t, classfile.Float, heap.Value(pool.Bits32(index)))
	case classfile.TagLong:
		return u.Box(t, classfile.Long, heap.Value(pool.Bits64(index)))
	case classfile.TagDouble:
		return u.Box(t, classfile.Double, heap.Value(pool.Bits64(index)))
	case classfile.TagMethodType:
		return u.MethodType(t, c, pool.MethodType(index))
	case classfile.TagMethodHandle:
		return u.methodHandle(t, c, index)
	}
	return u.dynamicConstant(t, c, index)
}
