// Subtyping.

package class

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
)

// IsSubtypeOf reports whether a value of type c may be assigned to one of type super.
func (c *Class) IsSubtypeOf(super *Class) bool {
	switch {
	case c == super:
		return true
	case super.IsInterface():
		return slices.Contains(c.allInterfaces, super)
	case super.IsArray():
		return c.IsArray() && c.Component.IsSubtypeOf(super.Component)
	}
	for c.depth > super.depth {
		c = c.Super
	}
	return c == super
}

// CheckSubtype is IsSubtypeOf, with the answer put in the table of c for the fast paths.
func (u *Universe) CheckSubtype(c, super *Class) (bool, error) {
	is, answer := c.IsSubtypeOf(super), meta.NotSubtype
	if is {
		answer = meta.IsSubtype
	}
	if super.Record.DisplayOffset != 0 {
		return is, nil
	}
	return is, u.remember(c, meta.Offset(super.Word), answer)
}

// IsInstance reports whether o is an instance of c. Null is not.
func (u *Universe) IsInstance(o heap.Ref, c *Class) bool {
	return o != heap.Null && u.ClassOf(o).IsSubtypeOf(c)
}
