// The layout of a class's instances, and its vtable.

package listing

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
)

// A part is a run of bytes in an object.
type part struct {
	offset, size int
	what         string
}

// Layout is the listing of -XX:PrintLayout.
func Layout(c *class.Class) string {
	if c.IsInterface() {
		return fmt.Sprintf("Layout of %s: an interface has no instances and no vtable\n", c)
	}
	var rows strings.Builder
	size, end, padding := int(c.Record.Words)*heap.WordSize, 0, 0
	row := func(p part) { fmt.Fprintf(&rows, "  %6d %5d  %s\n", p.offset, p.size, p.what) }
	for _, p := range append(parts(c), part{offset: size}) {
		if p.offset > end {
			row(part{end, p.offset - end, "(padding)"})
			padding += p.offset - end
		}
		if end = p.offset + p.size; p.size > 0 {
			row(p)
		}
	}
	return fmt.Sprintf("Layout of %s: %d bytes, %d of them padding\n  offset  size\n%s%s", c, size, padding, &rows, vtable(c))
}

func parts(c *class.Class) []part {
	all := []part{
		{heap.ClassOffset, heap.MarkOffset - heap.ClassOffset, "header: class"},
		{heap.MarkOffset, heap.HeaderSize - heap.MarkOffset, "header: lock, age and identity hash"},
	}
	if extra := int(c.HeaderSize()) - heap.HeaderSize; extra > 0 {
		all = append(all, part{heap.HeaderSize, extra, "header: the VM's own fields"})
	}
	for ; c != nil; c = c.Super {
		for i := range c.Fields {
			if f := &c.Fields[i]; !f.IsStatic() {
				what := classfile.JavaName(f.Descriptor) + " " + f.String()
				if f.Injected {
					what += " (added by the VM)"
				}
				all = append(all, part{int(f.Offset), f.Kind.Size(), what})
			}
		}
	}
	slices.SortFunc(all, func(a, b part) int { return cmp.Compare(a.offset, b.offset) })
	return all
}

func vtable(c *class.Class) string {
	var inherited []*class.Method
	if c.Super != nil {
		inherited = c.Super.Vtable()
	}
	var text strings.Builder
	text.WriteString("  vtable\n")
	for i, m := range c.Vtable() {
		fmt.Fprintf(&text, "  %6d  %s", i, m)
		if m.IsAbstract() {
			text.WriteString(", abstract")
		}
		if i < len(inherited) && inherited[i] != m {
			fmt.Fprintf(&text, ", overrides that of %s", inherited[i].Class)
		}
		text.WriteByte('\n')
	}
	return text.String()
}
