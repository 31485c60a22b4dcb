// Field, Method, Constructor, RecordComponent and Parameter objects, to and from the VM's members.

package reflect

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
)

const (
	fieldClass       = "java/lang/reflect/Field"
	methodClass      = "java/lang/reflect/Method"
	constructorClass = "java/lang/reflect/Constructor"
	componentClass   = "java/lang/reflect/RecordComponent"
	parameterClass   = "java/lang/reflect/Parameter"
)

// The flags that mean something on a member. A class file may set others, which are to be ignored.
const (
	commonModifiers = classfile.Public | classfile.Private | classfile.Protected | classfile.Static | classfile.Final | classfile.Synthetic

	FieldModifiers  = commonModifiers | classfile.Volatile | classfile.Transient | classfile.Enum
	MethodModifiers = commonModifiers | classfile.Synchronized | classfile.Bridge | classfile.Varargs |
		classfile.Native | classfile.Abstract | classfile.Strict
)

func memberNatives() native.Methods {
	return native.Methods{
		"getDeclaredFields0(Z)[Ljava/lang/reflect/Field;": declaredFields,
		"getDeclaredMethods0(Z)[Ljava/lang/reflect/Method;": declaredExecutables(methodClass, func(name string) bool {
			return name[0] != '<'
		}),
		"getDeclaredConstructors0(Z)[Ljava/lang/reflect/Constructor;": declaredExecutables(constructorClass, func(name string) bool {
			return name == "<init>"
		}),
		"getRecordComponents0()[Ljava/lang/reflect/RecordComponent;": fromFile(recordComponents),
	}
}

func executableNatives() native.Methods {
	return native.Methods{
		"getParameters0()[Ljava/lang/reflect/Parameter;": parameters,
		"getTypeAnnotationBytes0()[B": func(c *native.Call) error {
			return c.ReturnNew(attributeBytes(c, MethodOf(c.U, c.This()).Attributes(), typeAnnotations))
		},
	}
}

func fieldNatives() native.Methods {
	return native.Methods{
		"getTypeAnnotationBytes0()[B": func(c *native.Call) error {
			return c.ReturnNew(attributeBytes(c, FieldOf(c.U, c.This()).Attributes(), typeAnnotations))
		},
	}
}

// A locator knows the fields by which a Field, a Method or a Constructor names its member.
type locator struct{ clazz, slot *class.Field }

func locatorOf(k *class.Class) locator { return locator{k.Field("clazz"), k.Field("slot")} }

func (l locator) locate(u *class.Universe, o heap.Ref) (owner *class.Class, slot int32) {
	return u.Reflected(u.Get(o, l.clazz).Ref()), u.Get(o, l.slot).Int()
}

// FieldOf returns the field that a java.lang.reflect.Field stands for.
func FieldOf(u *class.Universe, field heap.Ref) *class.Field {
	owner, slot := locatorOf(u.ClassOf(field)).locate(u, field)
	return &owner.Fields[slot]
}

// MethodOf returns the method that a java.lang.reflect.Method or Constructor stands for.
func MethodOf(u *class.Universe, executable heap.Ref) *class.Method {
	owner, slot := locatorOf(u.ClassOf(executable)).locate(u, executable)
	return &owner.Methods[slot]
}

// IsTrustedFinal reports whether f is final, and not even reflection may change it.
func IsTrustedFinal(f *class.Field) bool {
	return f.Flags.Is(classfile.Final) && (f.IsStatic() || f.Class.Hidden || isRecord(f.Class))
}

func declaredFields(c *native.Call) error {
	var fields []*class.Field
	k, publicOnly := self(c), c.Bool(1)
	if err := c.U.Link(c.T, k); err != nil {
		return err
	}
	for i := range k.Fields {
		if f := &k.Fields[i]; !f.Injected && (!publicOnly || f.Flags.Is(classfile.Public)) {
			fields = append(fields, f)
		}
	}
	return c.ReturnNew(newArray(c, fieldClass, fields, newField))
}

// declaredExecutables lists in the order of the class file. HotSpot's order follows the addresses of
// the names in its own memory, which comes to much the same for names that it has not met before.
func declaredExecutables(className string, wanted func(name string) bool) native.Func {
	return func(c *native.Call) error {
		var methods []*class.Method
		k, publicOnly := self(c), c.Bool(1)
		if err := c.U.Link(c.T, k); err != nil {
			return err
		}
		for i := range k.Methods {
			if m := &k.Methods[i]; wanted(m.Name) && (!publicOnly || m.Flags.Is(classfile.Public)) {
				methods = append(methods, m)
			}
		}
		return c.ReturnNew(newArray(c, className, methods, newExecutable))
	}
}

func newField(c *native.Call, f *class.Field) (heap.Ref, error) {
	slot := 0
	for &f.Class.Fields[slot] != f {
		slot++
	}
	return build(c, fieldClass, func(b *builder) {
		b.declaration(f.Class, f.Attributes())
		b.value("slot", heap.Value(slot))
		b.value("modifiers", heap.Value(f.Flags&FieldModifiers))
		b.value("trustedFinal", heap.BoolValue(IsTrustedFinal(f)))
		b.symbol("name", f.Name)
		b.typeOf("type", f.Class, f.Descriptor)
	})
}

// newExecutable returns a Method, or a Constructor for an initializer.
func newExecutable(c *native.Call, m *class.Method) (heap.Ref, error) {
	className := methodClass
	if m.Name[0] == '<' {
		className = constructorClass
	}
	var exceptions []string
	for _, index := range m.Exceptions() {
		exceptions = append(exceptions, "L"+m.Class.File.Pool.ClassName(index)+";")
	}
	return build(c, className, func(b *builder) {
		b.declaration(m.Class, m.Attributes())
		b.value("slot", heap.IntValue(m.Index))
		b.value("modifiers", heap.Value(m.Flags&MethodModifiers))
		b.typesOf("parameterTypes", m.Class, slices.Collect(classfile.Params(m.Descriptor)))
		b.attribute("parameterAnnotations", m.Attributes(), parameterAnnotations)
		if className == methodClass {
			b.symbol("name", m.Name)
			b.typeOf("returnType", m.Class, classfile.Result(m.Descriptor))
			b.attribute("annotationDefault", m.Attributes(), annotationDefault)
		}
		b.typesOf("exceptionTypes", m.Class, exceptions)
	})
}

func recordComponents(c *native.Call, k *class.Class) (heap.Ref, error) {
	components := k.File.RecordComponents()
	if components == nil {
		return heap.Null, nil
	}
	return newArray(c, componentClass, components, func(c *native.Call, component classfile.RecordComponent) (heap.Ref, error) {
		return build(c, componentClass, func(b *builder) {
			b.declaration(k, component.Attributes)
			b.symbol("name", component.Name)
			b.typeOf("type", k, component.Descriptor)
			b.attribute("typeAnnotations", component.Attributes, typeAnnotations)
			if accessor := k.Method(component.Name, "()"+component.Descriptor); accessor != nil {
				b.ref("accessor", func() (heap.Ref, error) { return newExecutable(c, accessor) })
			}
		})
	})
}

func parameters(c *native.Call) error {
	m := MethodOf(c.U, c.This())
	declared, pool := m.Parameters(), &m.Class.File.Pool
	if declared == nil {
		return c.ReturnRef(heap.Null)
	}
	var index int32
	return c.ReturnNew(newArray(c, parameterClass, declared, func(c *native.Call, p classfile.Parameter) (heap.Ref, error) {
		if p.Name != 0 {
			if err := checkEntry(pool, int32(p.Name), classfile.TagUtf8); err != nil {
				return heap.Null, err
			}
		}
		return build(c, parameterClass, func(b *builder) {
			b.value("executable", c.Arg(0))
			b.value("modifiers", heap.Value(p.Flags))
			b.value("index", heap.IntValue(index))
			index++
			if p.Name != 0 {
				b.symbol("name", pool.Utf8(p.Name))
			}
		})
	}))
}
