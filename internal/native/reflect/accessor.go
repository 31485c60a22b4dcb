// Method.invoke and Constructor.newInstance, where the JDK has not generated code for them.

package reflect

import (
	"sync"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
)

func methodAccessorNatives() native.Methods {
	return native.Methods{
		"invoke0(Ljava/lang/reflect/Method;Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;": new(accessor).invoke,
	}
}

func constructorAccessorNatives() native.Methods {
	return native.Methods{
		"newInstance0(Ljava/lang/reflect/Constructor;[Ljava/lang/Object;)Ljava/lang/Object;": new(accessor).newInstance,
	}
}

// An accessor calls either Methods or Constructors, which are the first argument of its natives.
type accessor struct {
	found sync.Once
	locator
	parameterTypes *class.Field
}

// target returns the method to call, with its class initialized.
func (a *accessor) target(c *native.Call) (*class.Method, error) {
	a.found.Do(func() {
		k := c.U.ClassOf(c.Ref(0))
		a.locator, a.parameterTypes = locatorOf(k), k.Field("parameterTypes")
	})
	owner, slot := a.locate(c.U, c.Ref(0))
	return &owner.Methods[slot], c.U.Initialize(c.T, owner)
}

func (a *accessor) invoke(c *native.Call) error {
	m, err := a.target(c)
	if err != nil {
		return err
	}
	if !m.IsStatic() {
		if err := c.NonNull(1); err != nil {
			return err
		}
		if !c.U.IsInstance(c.Ref(1), m.Class) {
			return illegalArgument("object is not an instance of declaring class")
		}
		if m, err = c.U.Dispatch(c.U.ClassOf(c.Ref(1)), m); err != nil {
			return targetException(c, err)
		}
	}
	result, err := a.call(c, m, c.Ref(1), c.Ref(2))
	if err != nil {
		return err
	}
	return c.ReturnNew(c.U.Box(c.T, classfile.KindOf(classfile.Result(m.Descriptor)), result))
}

func (a *accessor) newInstance(c *native.Call) error {
	m, err := a.target(c)
	if err != nil {
		return err
	}
	o, err := c.U.NewInstance(c.T, m.Class)
	if err != nil {
		return err
	}
	instance := c.T.Hold(o)
	_, err = a.call(c, m, o, c.Ref(1))
	return c.ReturnNew(instance.Ref(), err)
}

// call runs m on the elements of arguments, which may be null if there are none.
func (a *accessor) call(c *native.Call, m *class.Method, receiver, arguments heap.Ref) (heap.Value, error) {
	types := heap.Elements[heap.Ref](c.Heap, c.U.Get(c.Ref(0), a.parameterTypes).Ref())
	var given []heap.Ref
	if arguments != heap.Null {
		given = heap.Elements[heap.Ref](c.Heap, arguments)
	}
	if len(given) != len(types) {
		return 0, illegalArgument("wrong number of arguments")
	}
	values := make([]heap.Value, 0, 1+len(given))
	if !m.IsStatic() {
		values = append(values, heap.RefValue(receiver))
	}
	for i, o := range given {
		v, err := convert(c.U, o, c.U.Reflected(types[i]), argumentMismatch)
		if err != nil {
			return 0, err
		}
		values = append(values, v)
	}
	result, err := c.U.Runner.Run(c.T, m, values)
	if err != nil {
		return 0, targetException(c, err)
	}
	return result, nil
}

// targetException wraps what the called method threw.
func targetException(c *native.Call, thrown error) error {
	wrapper, err := c.U.Construct(c.T, "java/lang/reflect/InvocationTargetException", "(Ljava/lang/Throwable;)V", c.U.Catch(c.T, thrown))
	if err != nil {
		return err
	}
	return c.T.Throw(wrapper)
}
