// Fields and methods.

package class

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
)

// A Field is a field of a class. A static one lives in the class's mirror.
type Field struct {
	*classfile.Member
	Class    *Class
	Offset   heap.Offset
	Kind     classfile.Kind
	Injected bool   // added by the VM, and invisible to Java
	index    uint32 // in Class.Fields
}

// IsStatic reports whether f is static.
func (f *Field) IsStatic() bool { return f.Flags.Is(classfile.Static) }

func (f *Field) String() string { return f.Class.String() + "." + f.Name }

// A Method is a method or constructor of a class.
type Method struct {
	*classfile.Member
	Class  *Class
	Record *meta.Method
	Word   meta.MethodWord
	// Index is the position in Class.Methods, which reflection calls a slot.
	Index       int32
	VtableIndex int32 // negative unless a class declares it and it is virtual
	traits      atomic.Uint32

	Code        atomic.Pointer[regcode.Code] // nil until the first call
	attachments atomic.Pointer[Attachments]
}

// Attachments are what other packages keep for a method. Most methods never have any.
type Attachments struct {
	Native   atomic.Value // belongs to package native
	Compiled atomic.Value // belongs to package jit
}

var noAttachments Attachments

// Attached returns the attachments of m, only to be read.
func (m *Method) Attached() *Attachments {
	if a := m.attachments.Load(); a != nil {
		return a
	}
	return &noAttachments
}

// Attach returns the attachments of m, to be changed.
func (m *Method) Attach() *Attachments {
	if m.attachments.Load() == nil {
		m.attachments.CompareAndSwap(nil, new(Attachments))
	}
	return m.attachments.Load()
}

// IsOverridden turns true, for good, before a class that overrides m can have instances.
func (m *Method) IsOverridden() bool { return m.is(isOverridden) }

// IsStatic reports whether m is static.
func (m *Method) IsStatic() bool { return m.Flags.Is(classfile.Static) }

// IsAbstract reports whether m is abstract.
func (m *Method) IsAbstract() bool { return m.Flags.Is(classfile.Abstract) }

// IsNative reports whether m is declared native.
func (m *Method) IsNative() bool { return m.Flags.Is(classfile.Native) }

// IsFinal reports whether no class can override m.
func (m *Method) IsFinal() bool {
	return m.Flags.Is(classfile.Final|classfile.Private|classfile.Static) || m.Name == "<init>" || m.Class.Flags.Is(classfile.Final)
}

// A Trait is something that the JDK says of one of its methods with an annotation.
type Trait uint32

// The traits.
const (
	traitsKnown     Trait = 1 << iota
	Hidden                // left out of stack traces
	CallerSensitive       // may ask for its caller
	ForceInline
	DontInline
	LambdaForm // generated to implement a method handle

	// These only share the word.
	isOverridden
	overrideHandled // Universe.OnOverride has returned
)

func (m *Method) is(trait Trait) bool { return Trait(m.traits.Load())&trait != 0 }

func (m *Method) set(traits Trait) { m.traits.Or(uint32(traits)) }

// Has reports whether m has the trait.
func (m *Method) Has(trait Trait) bool {
	if !m.is(traitsKnown) {
		m.set(m.findTraits())
	}
	return m.is(trait)
}

func (m *Method) findTraits() Trait {
	traits := traitsKnown
	if m.Class.Hidden {
		traits |= Hidden
	}
	if _, annotated := m.Attributes().Find("RuntimeVisibleAnnotations"); !annotated || !m.Class.Privileged {
		return traits
	}
	for i, annotation := range [...]string{
		"Ljdk/internal/vm/annotation/Hidden;", "Ljdk/internal/reflect/CallerSensitive;",
		"Ljdk/internal/vm/annotation/ForceInline;", "Ljdk/internal/vm/annotation/DontInline;",
		"Ljava/lang/invoke/LambdaForm$Compiled;",
	} {
		if m.HasAnnotation(annotation) {
			traits |= Hidden << i
		}
	}
	return traits
}

// IsRelay reports whether m only passes a call on, for reflection or a method handle, and so counts as nobody's caller.
func (m *Method) IsRelay() bool {
	if m.Has(LambdaForm) || m.Name == "invoke" && m.Class.Name == "java/lang/reflect/Method" {
		return true
	}
	for c := m.Class; c != nil; c = c.Super {
		if c.Name == "jdk/internal/reflect/MethodAccessorImpl" {
			return c.Privileged
		}
	}
	return false
}

// Line returns the source line of a bytecode index, -1 if it is unknown, or -2 in a native method.
func (m *Method) Line(bci int) int {
	if m.IsNative() {
		return -2
	}
	find := func() int {
		code, _ := m.Member.Code()
		return code.Line(bci)
	}
	if code := m.Code.Load(); code != nil {
		return code.Line(bci, find)
	}
	return find()
}

// Bytecodes returns the length of the bytecode of m.
func (m *Method) Bytecodes() int {
	if code := m.Code.Load(); code != nil && code.Bytecodes > 0 { // it spares parsing the attribute
		return code.Bytecodes
	}
	code, _ := m.Member.Code()
	return len(code.Bytes)
}

// Event names m in an event.
func (m *Method) Event() event.Method {
	return event.Method{ID: event.MethodID(m.Word), Class: m.Class.String(), Name: m.Name, Descriptor: m.Descriptor, Bytecodes: m.Bytecodes()}
}

// String describes m as HotSpot's messages do: "int java.lang.String.indexOf(int, int)".
func (m *Method) String() string { return Signature(m.Class.String()+"."+m.Name, m.Descriptor) }

// Signature spells a method as Java source would.
func Signature(name, descriptor string) string {
	params := slices.Collect(classfile.Params(descriptor))
	for i, param := range params {
		params[i] = classfile.JavaName(param)
	}
	return classfile.JavaName(classfile.Result(descriptor)) + " " + name + "(" + strings.Join(params, ", ") + ")"
}
