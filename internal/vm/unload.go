// Class unloading: what each part of the VM does before and after a full collection.

package vm

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/thread"
)

// retention keeps everything in a VM that makes a snapshot, and all classes in one whose recording names methods by their records.
func (m *machine) retention() class.Retention {
	o := m.Options
	return class.Retention{
		KeepClasses: m.dormant || o.NoClassGC || o.Record != "", KeepStrings: m.dormant,
		MetaspaceSize: o.MetaspaceSize, MaxMetaspaceSize: o.MaxMetaspaceSize,
	}
}

// An unloader is the gc.Unloader of a machine.
type unloader struct {
	*machine
	stacks *stack.Walker
}

// BeforeFull keeps the classes whose code is running.
func (m unloader) BeforeFull(t *thread.Thread) {
	if !m.u.HasMortals() {
		return
	}
	m.u.DropHints()
	jit := m.engine.jit
	if jit != nil {
		jit.Weaken()
	}
	pinned := map[*stack.Compiled]bool{}
	for _, other := range t.Group.Threads() {
		for f := range m.stacks.Frames(other) {
			if m.u.Pin(t, f.Method.Class); f.Compiled != nil && !pinned[f.Compiled] {
				pinned[f.Compiled] = true
				jit.Pin(t, f.Compiled)
			}
		}
	}
}

func (m unloader) AfterFull(t *thread.Thread, live int64) {
	jit := m.engine.jit
	m.u.Unload(t, func(classes []*class.Class) {
		if jit != nil {
			jit.Release(t)
		}
		for _, c := range classes {
			for i := range c.Methods {
				if method := &c.Methods[i]; method.Code.Load() != nil {
					m.engine.profiler.Restart(method) // which drops its counters
				}
			}
		}
	})
	if m.u.SetThreshold(live); jit != nil {
		jit.Collected(t)
	}
}
