// The records in metaspace through which machine code knows classes and methods.

package class

import (
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/journal"
	"github.com/lungo-vm/lungo/internal/meta"
)

func (u *Universe) newMethodRecords(key journal.Key, methods []Method) error {
	if len(methods) == 0 {
		return nil
	}
	start, err := u.SpaceOf(methods[0].Class).AllocateFor(key.As(journal.Methods), len(methods)*meta.MethodSize)
	if err != nil {
		return err
	}
	for i := range methods {
		m := &methods[i]
		m.Word = meta.MethodWord(start) + meta.MethodWord(i*meta.MethodSize)
		m.Record = u.Space.Method(m.Word)
		m.Record.InitEntries()
	}
	u.methods.PutAll(methods, func(m *Method, id uint32) { m.Record.ID = id })
	return nil
}

// usualVtable is a length that few vtables exceed. A buffer of that size stays on the stack.
const usualVtable = 256

// newRecord describes c in metaspace.
func (u *Universe) newRecord(c *Class) (err error) {
	vtable := make([]meta.MethodWord, 0, usualVtable)
	for _, m := range c.vtable {
		vtable = append(vtable, m.Word)
	}
	if c.Word, err = u.SpaceOf(c).NewClass(c.key, vtable, c.layout.refs); err != nil {
		return err
	}
	if c.Mirror, err = u.Heap.NewRoot(heap.Null); err != nil {
		return err
	}
	r := u.Space.Class(c.Word)
	c.Record, r.Mortal, r.HasFinalizer, r.Flags = r, c.IsMortal(), c.HasFinalizer, uint16(c.Flags)
	r.Mirror, r.Words = meta.Offset(c.Mirror), uint32(c.layout.words())
	if c.Super != nil {
		r.Display, r.Shape, r.Strength = c.Super.Record.Display, c.Super.Record.Shape, c.Super.Record.Strength
	}
	if c.File != nil && !c.IsInterface() && c.depth < meta.DisplaySize {
		r.Display[c.depth] = c.Word
		r.DisplayOffset = uint32(meta.ClassDisplay) + 4*uint32(c.depth)
	}
	if c.Loader == u.Boot {
		describeSpecial(c.Name, r)
	}
	r.ID = u.classes.Put(c)
	return nil
}

// describeSpecial tells the collector about the classes that it must treat differently.
func describeSpecial(name string, r *meta.Class) {
	switch name {
	case "java/lang/Class":
		r.Shape = meta.Mirror
	case referenceClass:
		r.Shape = meta.Reference
	case "java/lang/ref/SoftReference":
		r.Strength = meta.Soft
	case "java/lang/ref/WeakReference":
		r.Strength = meta.Weak
	case "java/lang/ref/FinalReference":
		r.Strength = meta.Final
	case "java/lang/ref/PhantomReference":
		r.Strength = meta.Phantom
	}
}
