// The classes and fields that the VM itself relies on, and loading the first of them.

package class

import (
	"cmp"
	"fmt"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/journal"
	"github.com/lungo-vm/lungo/internal/thread"
)

// Known holds what Bootstrap loads and finds.
type Known struct {
	Object, Class, String, Cloneable, Serializable, Throwable, ClassLoader, ModuleClass *Class
	ByteArray, ObjectArray                                                              *Class

	stringValue, stringCoder heap.Offset
	loaderID, moduleID       heap.Offset
	mirrorFields
}

// PrimitiveKinds lists the primitive types, void aside.
const PrimitiveKinds = "ZCFDBSIJ" // in the order of newarray's atype

type knownClass struct {
	class **Class
	name  string
}

func (u *Universe) knownClasses() []knownClass {
	return []knownClass{
		{&u.Object, "java/lang/Object"}, {&u.Cloneable, "java/lang/Cloneable"}, {&u.Serializable, "java/io/Serializable"},
		{&u.String, "java/lang/String"}, {&u.Throwable, "java/lang/Throwable"}, {&u.ModuleClass, "java/lang/Module"},
		{&u.ClassLoader, "java/lang/ClassLoader"}, {&u.Class, "java/lang/Class"},
	}
}

// Bootstrap loads the classes without which no other can be made. It runs no Java code.
func (u *Universe) Bootstrap(t *thread.Thread) error {
	for _, known := range u.knownClasses() {
		c, err := u.Load(t, u.Boot, known.name)
		if err != nil {
			return err
		}
		*known.class = c
	}
	if err := u.findKnownFields(); err != nil {
		return err
	}
	for _, c := range u.Classes() { // these came before java.lang.Class could have instances
		if err := u.newMirror(t, c, &Definition{}); err != nil {
			return err
		}
	}
	for _, kind := range []classfile.Kind(PrimitiveKinds + "V") {
		if err := u.newPrimitive(t, kind); err != nil {
			return err
		}
	}
	var err error
	if u.ByteArray, err = u.ArrayOf(t, u.Primitive(classfile.Byte)); err != nil {
		return err
	}
	u.ObjectArray, err = u.ArrayOf(t, u.Object)
	return err
}

func (u *Universe) findKnownFields() error {
	for _, known := range []struct {
		offset *heap.Offset
		class  *Class
		name   string
	}{
		{&u.stringValue, u.String, "value"}, {&u.stringCoder, u.String, "coder"},
		{&u.loaderID, u.ClassLoader, vmID}, {&u.moduleID, u.ModuleClass, vmID},
		{&u.keptByLoader, u.ClassLoader, keptField}, {&u.keptByMirror, u.Class, keptField},
		{&u.unnamedModule, u.ClassLoader, "unnamedModule"},
		{&u.classLoader, u.Class, "classLoader"}, {&u.module, u.Class, "module"}, {&u.componentType, u.Class, "componentType"},
		{&u.classData, u.Class, "classData"}, {&u.protectionDomain, u.Class, "protectionDomain"},
	} {
		f := known.class.Field(known.name)
		if f == nil {
			return fmt.Errorf("this JDK is not supported: %s has no field %s", known.class, known.name)
		}
		*known.offset = f.Offset
	}
	u.modifiers, u.primitive = u.Class.Field(modifiersField), cmp.Or(u.Class.Field("primitive"), u.Class.Field(primitiveField))
	offset := func(injected string) heap.Offset { return u.Class.Field(injected).Offset }
	u.isInterface, u.isHidden = offset(interfaceField), offset(hiddenField)
	u.super, u.subtypes, u.strangers[0] = offset(superField), [...]heap.Offset{offset(subtypeField), offset(otherSubtypeField)}, offset(strangerField)
	return nil
}

const primitiveFlags = classfile.Public | classfile.Final | classfile.Abstract

func (u *Universe) newPrimitive(t *thread.Thread, kind classfile.Kind) error {
	c := &Class{
		Name: kind.String(), Kind: kind, Loader: u.Boot, Module: u.JavaBase, Flags: primitiveFlags,
		key: journal.KeyOf(journal.Class, uint32(0), uint32(kind)),
	}
	c.init.state.Store(initialized)
	u.primitives[kind] = c
	if err := u.newRecord(c); err != nil {
		return err
	}
	return u.newMirror(t, c, &Definition{})
}
