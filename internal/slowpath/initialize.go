// Instructions that need an initialized class (JVMS 5.5). While the class is being initialized they stay unlinked, since
// other threads must still come here to wait. A static initializer may run for long, so compilers link them provisionally.

package slowpath

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/mmap"
)

// initialize initializes c, and reports whether the instruction may take that for granted from now on.
func (l linker) initialize(c *class.Class) (settled bool, err error) {
	if l.slots == 0 && (!c.IsInitialized() || l.Watcher != nil) {
		return false, class.ErrTooEarly
	}
	switch err = l.u.Initialize(l.t, c); {
	case err != nil:
	case l.Watcher != nil:
		l.Watcher.Uses(l.pc, c)
	case c.IsInitialized():
		return true, nil
	case !l.in.HasRunEarly():
		mmap.At[regcode.Instr](l.t.Base.Addr(l.pc)).SetRunEarly()
	}
	return false, err
}

// LinkProvisionally links in, a copy of an instruction of m that HasRunEarly, if its class is still being initialized.
// It returns that class, and otherwise nil. The copy is right only for the thread that is the class's Initializer.
func LinkProvisionally(u *class.Universe, m *class.Method, index int, in *regcode.Instr) *class.Class {
	var needed *class.Class
	linked, pool := *in, m.Code.Load().Notes[index].Pool
	switch in.Op {
	case regcode.LinkNew:
		needed = m.Class.ResolvedClass(pool)
		linked.Op, linked.K, linked.X = regcode.New, int32(needed.Word), int32(needed.Record.Words)
	case regcode.LinkStatic:
		callee := u.ResolvedMethod(m.Class, pool)
		needed, linked.Op, linked.K, linked.X = callee.Class, regcode.Call, int32(callee.Word), 0
	default:
		f := m.Class.ResolvedField(pool)
		needed, linked = f.Class, linkedTo(f, linked)
	}
	if !needed.IsInitializing() {
		return nil
	}
	*in = linked
	return needed
}
