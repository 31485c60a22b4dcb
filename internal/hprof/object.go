// Classes, instances and arrays.

package hprof

import (
	"strings"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
)

// The tags of what a segment says of objects.
const (
	tagClass          = 0x20
	tagInstance       = 0x21
	tagObjectArray    = 0x22
	tagPrimitiveArray = 0x23
)

// A described is a class as the file has it.
type described struct {
	*class.Class
	serial  uint32
	statics []static
	fields  []*class.Field // of an instance: those that the class declares, and then its superclass's
	own     int            // how many of them it declares
	size    uint32         // of their values
}

// A static is a field in a mirror.
type static struct {
	*class.Field
	name id
}

// isShown leaves out the numbers that the VM injects. The references that it injects keep objects alive, and so are shown.
func isShown(f *class.Field) bool { return !f.Injected || f.Kind == classfile.Reference }

// standsFor returns the class whose entry takes the place of o, if that is a mirror. A primitive type's is an ordinary instance.
func (d *dump) standsFor(o heap.Ref) *class.Class {
	if d.heap.ClassOf(o).Shape == meta.Mirror && !d.u.Reflected(o).IsPrimitive() {
		return d.u.Reflected(o)
	}
	return nil
}

// describeClasses writes the records that must come before the first segment.
func (d *dump) describeClasses() (classes []*described) {
	for o := range d.Objects {
		if c := d.standsFor(o); c != nil {
			classes = append(classes, d.describe(c))
		}
	}
	return classes
}

func (d *dump) describe(c *class.Class) *described {
	k := &described{Class: c, serial: uint32(len(d.classes) + 1)}
	d.classes[c] = k
	d.record(tagLoadClass, k.serial, d.classID(c), noTrace, d.text(c.Name))
	for owner := c; owner != nil; owner = owner.Super {
		for i := range owner.Fields {
			if f := &owner.Fields[i]; !f.IsStatic() && isShown(f) {
				d.text(f.Name)
				k.fields, k.size = append(k.fields, f), k.size+uint32(f.Kind.Size())
			} else if f.IsStatic() && owner == c {
				k.statics = append(k.statics, static{f, d.text(f.Name)})
			}
		}
		if owner == c {
			k.own = len(k.fields)
		}
	}
	// The format has no place for the fields of a mirror itself, so those that lead anywhere pass for static ones.
	for i := range d.u.Class.Fields {
		if f := &d.u.Class.Fields[i]; !f.IsStatic() && f.Kind == classfile.Reference && d.heap.Ref(d.u.MirrorOf(c), f.Offset) != heap.Null {
			k.statics = append(k.statics, static{f, d.text("<" + strings.Trim(f.Name, "<>") + ">")})
		}
	}
	return k
}

func (d *dump) classID(c *class.Class) id {
	if c == nil {
		return 0
	}
	return id(d.u.MirrorOf(c))
}

func (d *dump) class(k *described) {
	const reserved, poolEntries = 0, 0
	mirror := d.u.MirrorOf(k.Class)
	field := func(name string) id { return id(d.u.Get(mirror, d.u.Class.Field(name))) }
	d.entry(tagClass, 0, id(mirror), noTrace, d.classID(k.Super),
		field("classLoader"), field("signers"), field("protectionDomain"), reserved, reserved, k.size)
	d.u2(poolEntries)
	d.u2(len(k.statics))
	for _, s := range k.statics {
		d.u4(s.name)
		d.u1(typeOf(s.Kind))
		d.value(s.Kind, d.heap.Load(mirror, s.Offset, s.Kind))
	}
	d.u2(k.own)
	for _, f := range k.fields[:k.own] {
		d.u4(d.texts[f.Name])
		d.u1(typeOf(f.Kind))
	}
}

func (d *dump) object(o heap.Ref) {
	if c := d.u.ClassOf(o); c.IsArray() {
		d.array(o, c)
	} else if k := d.classes[c]; d.standsFor(o) == nil {
		d.entry(tagInstance, 0, id(o), noTrace, d.classID(c), k.size)
		for _, f := range k.fields {
			d.value(f.Kind, d.heap.Load(o, f.Offset, f.Kind))
		}
	}
}

func (d *dump) array(o heap.Ref, c *class.Class) {
	kind := c.Component.Kind
	size := kind.Size()
	length := min(d.heap.Length(o), maxElements/size)
	if kind == classfile.Reference {
		d.entry(tagObjectArray, length*size, id(o), noTrace, uint32(length), d.classID(c))
	} else {
		d.entry(tagPrimitiveArray, length*size, id(o), noTrace, uint32(length))
		d.u1(typeOf(kind))
	}
	for i := range length {
		d.value(kind, d.heap.Load(o, heap.ElementsOffset+heap.Offset(i*size), kind))
		d.flushIfFull()
	}
}
