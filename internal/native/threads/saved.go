// The threads of a snapshot. It holds their objects, but no stack: only the main thread has run, and it has no frames.

package threads

import (
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/thread"
)

// Saved is a dormant Table without Go pointers.
type Saved struct{ systemGroup, mainGroup, main heap.Root }

// Save describes the table, and takes from the main thread t what the JDK gave it after Boot.
// The abandoned threads are never to be started.
func (tb *Table) Save(t *thread.Thread, abandoned []heap.Root) (Saved, error) {
	main, err := tb.u.Heap.NewRoot(t.Self)
	if err != nil {
		return Saved{}, err
	}
	// In older JDKs a group lists its threads itself, and the first phase of the boot adds the main one.
	if unlist := tb.u.Boot.Loaded(groupClass).MethodNamed("threadStartFailed"); unlist != nil {
		for _, root := range append(abandoned, main) {
			o := tb.u.Heap.Root(root)
			if _, err := tb.u.Call(t, unlist, tb.get(o, tb.class.Field("group")).Ref(), o); err != nil {
				return Saved{}, err
			}
		}
	}
	for _, name := range []string{"contextClassLoader", "threadLocals", "terminatingThreadLocals", "inheritableThreadLocals"} {
		if f := tb.class.Field(name); f != nil {
			tb.set(t.Self, f, 0)
		}
	}
	return Saved{tb.systemGroup, tb.mainGroup, main}, nil
}

// Restore takes the place of Boot. It also starts the threads that the dormant table did not.
func (tb *Table) Restore(t *thread.Thread, saved Saved, unstarted []heap.Root) error {
	tb.systemGroup, tb.mainGroup = saved.systemGroup, saved.mainGroup
	if err := tb.findFields(t); err != nil {
		return err
	}
	tb.add(t, tb.u.Heap.Root(saved.main), false)
	tb.announce(t)
	defer t.CloseScope(t.OpenScope())
	for _, root := range unstarted {
		if err := tb.start(t, t.Hold(tb.u.Heap.Root(root))); err != nil {
			return err
		}
	}
	return nil
}
