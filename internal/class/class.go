// Package class loads, links and initializes classes, and resolves what they refer to (JVMS chapter 5).
//
// Names and descriptors are in internal form and modified UTF-8, as in class files.
// Whatever takes a *thread.Thread may run Java code or collect garbage.
package class

import (
	"strings"
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/journal"
	"github.com/lungo-vm/lungo/internal/meta"
)

// A Class is a class, an interface, an array class or a primitive type.
type Class struct {
	Name       string // "java/lang/String", "[I", "int"
	Loader     *Loader
	Module     *Module
	Super      *Class // Object for an interface or an array
	Interfaces []*Class
	Component  *Class           // of an array
	File       *classfile.Class // nil for arrays and primitive types
	Fields     []Field          // as declared, then those that the VM injects
	Methods    []Method
	Flags      classfile.Flags
	Kind       classfile.Kind // Reference, unless it is a primitive type
	Hidden     bool
	// Privileged classes come from the JDK, which the VM trusts and whose annotations it obeys.
	Privileged   bool
	HasFinalizer bool
	generated    bool

	Word   meta.ClassWord
	Mirror heap.Root
	Record *meta.Class

	Reflection atomic.Value // what the natives of java.lang.Class have worked out

	data          []byte      // what File was parsed from
	key           journal.Key // see identify
	heir          *Universe   // nil unless it comes from a snapshot
	cohort        *cohort
	layout        layout
	vtable        []*Method
	allInterfaces []*Class
	depth         int
	pool          poolCells
	javaName      atomic.Pointer[string] // nil until String is called, as it is for each event
	nestHost      atomic.Pointer[Class]
	hasMirror     atomic.Bool // and so is complete; not set in a class from a snapshot
	linked        atomic.Bool
	init          initialization

	methodIndex atomic.Pointer[classfile.MemberIndex]
	tableSize   int // entries in Record.Table; guarded by Universe.tables
}

// IsInterface reports whether c is an interface.
func (c *Class) IsInterface() bool { return c.Flags.Is(classfile.Interface) }

// IsArray reports whether c is an array class.
func (c *Class) IsArray() bool { return c.Component != nil }

// IsPrimitive reports whether c is a primitive type, or void.
func (c *Class) IsPrimitive() bool { return c.Kind != classfile.Reference }

// Element returns the class at the bottom of an array class, or c itself.
func (c *Class) Element() *Class {
	for c.IsArray() {
		c = c.Component
	}
	return c
}

// Package returns the internal name of the package of c, or of its element.
func (c *Class) Package() string { return packageOf(c.Element().Name) }

func packageOf(name string) string { return name[:max(0, strings.LastIndexByte(name, '/'))] }

// String returns what Class.getName does.
func (c *Class) String() string {
	if known := c.javaName.Load(); known != nil {
		return *known
	}
	name := dotted(c.Name)
	if c.Element().Hidden {
		i := strings.LastIndexByte(name, hiddenSeparator)
		name = name[:i] + "/" + name[i+1:]
	}
	c.javaName.Store(&name)
	return name
}

func dotted(name string) string { return strings.ReplaceAll(name, "/", ".") }

// Descriptor returns the field descriptor of c.
func (c *Class) Descriptor() string {
	switch {
	case c.IsPrimitive():
		return string(rune(c.Kind))
	case c.IsArray():
		return c.Name
	}
	return "L" + c.Name + ";"
}

// Field returns the field with the given name that c itself declares, or nil.
func (c *Class) Field(name string) *Field {
	for i := range c.Fields {
		if c.Fields[i].Name == name {
			return &c.Fields[i]
		}
	}
	return nil
}

// A class with more methods than this gets an index of them.
const linearSearchLimit = 100

// Method returns the method that c itself declares, or nil.
func (c *Class) Method(name, descriptor string) *Method {
	if len(c.Methods) > linearSearchLimit {
		return c.indexedMethod(name, descriptor)
	}
	for i := range c.Methods {
		if m := &c.Methods[i]; m.Name == name && m.Descriptor == descriptor {
			return m
		}
	}
	return nil
}

func (c *Class) indexedMethod(name, descriptor string) *Method {
	if c.methodIndex.Load() == nil { // threads that race make the same
		index, _ := classfile.IndexMembers(c.File.Methods)
		c.methodIndex.Store(&index)
	}
	if i := c.methodIndex.Load().Find(name, descriptor); i >= 0 {
		return &c.Methods[i]
	}
	return nil
}

// MethodNamed returns the first method with the given name that c declares, or nil.
// It serves for the JDK's methods whose descriptors differ between releases.
func (c *Class) MethodNamed(name string) *Method {
	for i := range c.Methods {
		if c.Methods[i].Name == name {
			return &c.Methods[i]
		}
	}
	return nil
}
