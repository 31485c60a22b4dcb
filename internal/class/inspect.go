// What logs, listings and the command line need of classes and methods.

package class

import (
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/pattern"
)

// Vtable returns the virtual methods of c, by VtableIndex. The caller must not change it.
func (c *Class) Vtable() []*Method { return c.vtable }

// HeaderSize returns how many bytes at the start of an instance of c are the VM's.
func (c *Class) HeaderSize() heap.Offset {
	if header, _ := injected(c.Name); header != 0 && c.Loader.Object == 0 {
		return header
	}
	return heap.HeaderSize
}

// Matches reports whether any of the patterns names m.
func (m *Method) Matches(patterns pattern.Methods) bool {
	return patterns.Match(m.Class.Name, m.Name, m.Descriptor)
}

// Give adds a trait to those that m has from its annotations.
func (m *Method) Give(trait Trait) {
	if !m.Has(trait) {
		m.set(trait)
	}
}

// MethodOfEvent is the inverse of Method.Event.
func (u *Universe) MethodOfEvent(id event.MethodID) *Method { return u.MethodAt(meta.MethodWord(id)) }

// ClassOfEvent returns the class whose loading e reports.
func (u *Universe) ClassOfEvent(e event.ClassLoaded) *Class { return u.ClassAt(meta.ClassWord(e.Word)) }
