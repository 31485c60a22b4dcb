// Where fields go: packed by size, and into the gaps that superclasses left.

package class

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/mmap"
)

const referenceClass = "java/lang/ref/Reference"

// vmID is the injected field by which a loader or a module finds its Go side.
const vmID = "<id>"

// FramePosition is the injected field of a StackFrameInfo.
const FramePosition = "<position>"

// injected returns the size of the header of a boot class, and the fields that the VM adds to it.
// A field that this release of the JDK declares itself is not added again.
func injected(name string) (header heap.Offset, fields []classfile.Member) {
	switch name {
	case "java/lang/Class":
		return heap.MirrorHeaderSize, []classfile.Member{
			{Name: "protectionDomain", Descriptor: "Ljava/lang/Object;"}, {Name: "signers", Descriptor: "Ljava/lang/Object;"},
			private(superField, mirrorType), private(primitiveField, "Z"), private(interfaceField, "Z"), private(hiddenField, "Z"),
			private(subtypeField, mirrorType), private(otherSubtypeField, mirrorType), private(strangerField, mirrorType),
			private(keptField, arrayType), private(modifiersField, "C"),
		}
	case "java/lang/invoke/MemberName":
		return heap.MemberNameHeaderSize, nil
	case "java/lang/ClassLoader":
		return 0, []classfile.Member{{Name: vmID, Descriptor: "I"}, private(keptField, arrayType)}
	case "java/lang/Module":
		return 0, []classfile.Member{{Name: vmID, Descriptor: "I"}}
	case "java/lang/StackFrameInfo":
		return 0, []classfile.Member{{Name: FramePosition, Descriptor: "I"}}
	case "java/lang/Thread":
		return 0, []classfile.Member{private(cacheField, arrayType)}
	}
	return 0, nil
}

func private(name, descriptor string) classfile.Member {
	return classfile.Member{Flags: classfile.Private, Name: name, Descriptor: descriptor}
}

// A layout is the space that fields have taken so far.
type layout struct {
	end  heap.Offset
	gaps []gap
	refs []uint32 // the offsets that the collector traces
}

type gap struct{ start, end heap.Offset }

func (l *layout) words() int { return int(mmap.AlignUp(l.end, heap.WordSize) / heap.WordSize) }

// place returns the lowest free offset that is a multiple of size.
func (l *layout) place(size heap.Offset) heap.Offset {
	for i, g := range l.gaps {
		if at := mmap.AlignUp(g.start, size); at+size <= g.end {
			l.gaps = slices.Replace(l.gaps, i, i+1, gap{g.start, at}, gap{at + size, g.end})
			l.gaps = slices.DeleteFunc(l.gaps, func(g gap) bool { return g.start == g.end })
			return at
		}
	}
	at := mmap.AlignUp(l.end, size)
	if at > l.end {
		l.gaps = append(l.gaps, gap{l.end, at})
	}
	l.end = at + size
	return at
}

// placeAll places the fields that match, largest first.
func (l *layout) placeAll(fields []Field, matches func(*Field) bool) {
	for size := 8; size > 0; size /= 2 {
		for i := range fields {
			if f := &fields[i]; f.Kind.Size() == size && matches(f) {
				f.Offset = l.place(heap.Offset(size))
			}
		}
	}
}

// layOutFields makes the fields of c, and places those that are not static.
func (c *Class) layOutFields() {
	var header heap.Offset
	var extra []classfile.Member
	if c.Loader.Object == 0 {
		header, extra = injected(c.Name)
	}
	c.Fields = make([]Field, 0, len(c.File.Fields)+len(extra))
	add := func(m *classfile.Member, injected bool) {
		c.Fields = append(c.Fields, Field{Member: m, Class: c, Kind: classfile.KindOf(m.Descriptor), Injected: injected, index: uint32(len(c.Fields))})
	}
	for i := range c.File.Fields {
		add(&c.File.Fields[i], false)
	}
	for i := range extra {
		if c.Field(extra[i].Name) == nil {
			add(&extra[i], true)
		}
	}

	l := &c.layout
	if c.Super != nil {
		super := &c.Super.layout
		*l = layout{super.end, slices.Clone(super.gaps), slices.Clip(super.refs)}
	}
	l.end = max(l.end, heap.HeaderSize, header)
	l.placeAll(c.Fields, func(f *Field) bool { return !f.IsStatic() })
	for i := range c.Fields {
		f := &c.Fields[i]
		if f.Kind == classfile.Reference && !f.IsStatic() && !f.IsReferent() {
			l.refs = append(l.refs, uint32(f.Offset))
		}
	}
}

// layOutStatics places the static fields of c after the declared fields of a mirror, references
// first. It returns the mirror's size, and how many references there are.
func (c *Class) layOutStatics(mirrorClass *Class) (words, refs int) {
	l := layout{end: heap.Offset(mirrorClass.Record.Words) * heap.WordSize}
	start := l.end
	l.placeAll(c.Fields, func(f *Field) bool { return f.IsStatic() && f.Kind == classfile.Reference })
	refs = int(l.end-start) / classfile.Reference.Size()
	l.placeAll(c.Fields, func(f *Field) bool { return f.IsStatic() && f.Kind != classfile.Reference })
	return l.words(), refs
}
