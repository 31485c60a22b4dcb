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
			return fillElement(c, c.Ref(0), positionOfInfo(c, c.Ref(1)))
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
	for i := range trace() {
		if err := fillElement(c, c.Heap.Element(c.Ref(0), i), trace()[i]); err != nil {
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
	element := c.T.Hold(heap.Null)
	return c.U.NewArrayOf(c.T, elementClass, len(trace), func(i int) (heap.Ref, error) {
		o, err := c.U.NewInstance(c.T, elementClass)
		if err == nil {
			element.Set(o)
			err = fillElement(c, o, trace[i])
		}
		return element.Ref(), err
	})
}

func fillElement(c *native.Call, o heap.Ref, p Position) error {
	defer c.T.CloseScope(c.T.OpenScope())
	u, element, elementClass := c.U, c.T.Hold(o), c.U.ClassOf(o)
	m, bci := p.Resolve(u)
	for _, text := range [...]struct{ field, symbol string }{
		{"declaringClass", m.Class.String()}, {"methodName", m.Name}, {"fileName", m.Class.File.SourceFile()},
		{"moduleName", m.Class.Module.Name}, {"moduleVersion", m.Class.Module.Version},
	} {
		if text.symbol != "" {
			if err := setSymbol(c, element, elementClass.Field(text.field), text.symbol); err != nil {
				return err
			}
		}
	}
	o = element.Ref()
	u.Set(o, elementClass.Field("declaringClassObject"), heap.RefValue(u.MirrorOf(m.Class)))
	u.Set(o, elementClass.Field("lineNumber"), heap.IntValue(int32(m.Line(bci))))
	if loader := c.Heap.Root(m.Class.Loader.Object); loader != heap.Null {
		u.Set(o, elementClass.Field("classLoaderName"), u.Get(loader, u.ClassLoader.Field("name")))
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
