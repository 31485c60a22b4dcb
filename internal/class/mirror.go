// Mirrors: the java.lang.Class of each class, which also holds its static fields.

package class

import (
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/thread"
)

type mirrorFields struct {
	classLoader, module, componentType, classData, protectionDomain heap.Offset
	unnamedModule                                                   heap.Offset // of ClassLoader
	modifiers, primitive                                            *Field
	isInterface, isHidden                                           heap.Offset
	keptByLoader, keptByMirror                                      heap.Offset
	super                                                           heap.Offset
	subtypes                                                        [2]heap.Offset
	strangers                                                       [1]heap.Offset
}

// MirrorOf returns the java.lang.Class of c.
func (u *Universe) MirrorOf(c *Class) heap.Ref { return u.Heap.Root(c.Mirror) }

// ProtectionDomain returns that of c, or null.
func (u *Universe) ProtectionDomain(c *Class) heap.Ref {
	return u.Heap.Ref(u.MirrorOf(c), u.protectionDomain)
}

// Reflected returns the class that a java.lang.Class stands for.
func (u *Universe) Reflected(mirror heap.Ref) *Class {
	return u.ClassAt(*heap.Field[meta.ClassWord](u.Heap, mirror, heap.MirrorClassOffset))
}

func (u *Universe) newMirror(t *thread.Thread, c *Class, d *Definition) error {
	h := u.Heap
	words, refs := c.layOutStatics(u.Class)
	mirror, err := t.NewObject(u.Class.Word, words)
	if err != nil {
		return err
	}
	*heap.Field[meta.ClassWord](h, mirror, heap.MirrorClassOffset) = c.Word
	*heap.Field[uint32](h, mirror, heap.MirrorWordsOffset) = uint32(words)
	*heap.Field[uint32](h, mirror, heap.MirrorStaticRefsOffset) = uint32(refs)
	h.SetRef(mirror, u.classLoader, h.Root(c.Loader.Object))
	h.SetRef(mirror, u.module, u.ModuleObject(c.Module))
	h.SetRef(mirror, u.protectionDomain, d.ProtectionDomain.Ref())
	h.SetRef(mirror, u.classData, d.ClassData.Ref())
	if c.IsArray() {
		h.SetRef(mirror, u.componentType, u.MirrorOf(c.Component))
	}
	h.Store(mirror, u.modifiers.Offset, u.modifiers.Kind, heap.Value(c.modifiers()))
	h.Store(mirror, u.primitive.Offset, classfile.Boolean, heap.BoolValue(c.IsPrimitive()))
	h.Store(mirror, u.isInterface, classfile.Boolean, heap.BoolValue(c.IsInterface()))
	h.Store(mirror, u.isHidden, classfile.Boolean, heap.BoolValue(c.Hidden))
	if c.Super != nil && !c.IsInterface() {
		h.SetRef(mirror, u.super, u.MirrorOf(c.Super))
	}
	h.SetRoot(c.Mirror, mirror)
	err = u.keepMirror(t, c)
	c.hasMirror.Store(err == nil)
	return err
}

// modifiers returns what Class.getModifiers does: for a nested class, its flags as written in the source.
func (c *Class) modifiers() classfile.Flags {
	if c.IsArray() {
		return c.Element().modifiers()&(classfile.Public|classfile.Private|classfile.Protected) | classfile.Final | classfile.Abstract
	}
	flags := c.Flags
	if c.File != nil {
		for _, inner := range c.File.InnerClasses() {
			if c.File.Pool.ClassName(inner.Inner) == c.File.Name {
				flags = inner.Flags
				break
			}
		}
	}
	return flags &^ (classfile.Super | classfile.Module)
}

// Get reads the field f of o. For a static field, o does not matter.
func (u *Universe) Get(o heap.Ref, f *Field) heap.Value {
	return u.Heap.Load(u.holder(o, f), f.Offset, f.Kind)
}

// Set writes the field f of o. For a static field, o does not matter.
func (u *Universe) Set(o heap.Ref, f *Field, v heap.Value) {
	u.Heap.Store(u.holder(o, f), f.Offset, f.Kind, v)
}

func (u *Universe) holder(o heap.Ref, f *Field) heap.Ref {
	if f.IsStatic() {
		return u.MirrorOf(f.Class)
	}
	return o
}
