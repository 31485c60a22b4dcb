// Turning positions into StackTraceElements.

package backtrace

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
)

// ElementClass is the internal name of StackTraceElement.
const ElementClass = "java/lang/StackTraceElement"

func elementMethods() native.Methods {
	return native.Methods{
		"initStackTraceElements([Ljava/lang/StackTraceElement;Ljava/lang/Throwable;)V": func(c *native.Call) error {
			return fillElements(c, func() []Position { return Of(c.U, c.Ref(1)) })
		},
		"initStackTraceElements([Ljava/lang/StackTraceElement;Ljava/lang/Object;I)V": func(c *native.Call) error {
			return fillElements(c, func() []Position { return positionsIn(c.Heap, c.Ref(1)) })
		},
		"initStackTraceElement(Ljava/lang/StackTraceElement;Ljava/lang/StackFrameInfo;)V": func(c *native.Call) error {
			f := newFiller(c)
			return f.fill(c.Ref(0), positionOfInfo(c, c.Ref(1)))
		},
	}
}

// fillElements fills the array in the first argument. The trace lies in the heap, so it is asked for afresh.
func fillElements(c *native.Call, trace func() []Position) error {
	if err := c.NonNull(0, 1); err != nil {
		return err
	}
	if c.Heap.Length(c.Ref(0)) != len(trace()) {
		return throw.New(throw.IndexOutOfBoundsException, "")
	}
	f := newFiller(c)
	for i := range trace() {
		if err := f.fill(c.Heap.Element(c.Ref(0), i), trace()[i]); err != nil {
			return err
		}
	}
	return nil
}

// NewElements returns trace as a StackTraceElement[].
func NewElements(c *native.Call, trace []Position) (heap.Ref, error) {
	elementClass, err := c.U.Require(c.T, ElementClass)
	if err != nil {
		return heap.Null, err
	}
	f := newFiller(c)
	return c.U.NewArrayOf(c.T, elementClass, len(trace), func(i int) (heap.Ref, error) {
		o, err := c.U.NewInstance(c.T, elementClass)
		if err == nil {
			err = f.fill(o, trace[i])
		}
		return f.element.Ref(), err
	})
}

// A filler fills the elements of one trace. Neighbours often have the same class or module, and then take its strings from each other.
type filler struct {
	*native.Call
	element, previous thread.Handle
	last              *class.Method // of previous

	declaringClass, methodName, fileName, moduleName, moduleVersion *class.Field
	declaringClassObject, lineNumber, classLoaderName, loaderName   *class.Field
}

func newFiller(c *native.Call) filler {
	field := c.U.Boot.Loaded(ElementClass).Field
	return filler{
		c, c.T.Hold(heap.Null), c.T.Hold(heap.Null), nil,
		field("declaringClass"), field("methodName"), field("fileName"), field("moduleName"), field("moduleVersion"),
		field("declaringClassObject"), field("lineNumber"), field("classLoaderName"), c.U.ClassLoader.Field("name"),
	}
}

func (f *filler) fill(o heap.Ref, p Position) error {
	u := f.U
	f.previous.Set(f.element.Ref())
	f.element.Set(o)
	m, bci := p.Resolve(u)
	owner := m.Class
	sameClass, sameModule := f.last != nil && f.last.Class == owner, f.last != nil && f.last.Class.Module == owner.Module
	var name, file string
	if !sameClass {
		name, file = owner.String(), owner.File.SourceFile()
	}
	for _, text := range [...]struct {
		field  *class.Field
		isSame bool
		symbol string
	}{
		{f.declaringClass, sameClass, name}, {f.fileName, sameClass, file}, {f.methodName, m == f.last, m.Name},
		{f.moduleName, sameModule, owner.Module.Name}, {f.moduleVersion, sameModule, owner.Module.Version},
	} {
		if text.isSame {
			u.Set(f.element.Ref(), text.field, u.Get(f.previous.Ref(), text.field))
		} else if text.symbol != "" {
			if err := setSymbol(f.Call, f.element, text.field, text.symbol); err != nil {
				return err
			}
		}
	}
	o, f.last = f.element.Ref(), m
	u.Set(o, f.declaringClassObject, heap.RefValue(u.MirrorOf(owner)))
	u.Set(o, f.lineNumber, heap.IntValue(int32(m.Line(bci))))
	if loader := f.Heap.Root(owner.Loader.Object); loader != heap.Null {
		u.Set(o, f.classLoaderName, u.Get(loader, f.loaderName))
	}
	return nil
}

// setSymbol sets a field of o to an interned String.
func setSymbol(c *native.Call, o thread.Handle, field *class.Field, symbol string) error {
	root, err := c.U.Intern(c.T, symbol)
	if err == nil {
		c.U.Set(o.Ref(), field, heap.RefValue(c.Heap.Root(root)))
	}
	return err
}
