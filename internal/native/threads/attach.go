// The threads that the VM makes itself: main, and those that it attaches later.

package threads

import (
	"cmp"
	"fmt"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/thread"
)

const (
	threadClass    = "java/lang/Thread"
	groupClass     = "java/lang/ThreadGroup"
	inGroupNamed   = "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V"
	normalPriority = 5
)

// fields are those of java.lang.Thread. Newer JDKs keep some of them in a holder object.
type fields struct {
	class                                     *class.Class
	holder                                    *class.Field // nil if there is no such object
	eetop, interrupted, tid, parkBlocker      *class.Field
	threadStatus, priority, daemon, stackSize *class.Field
}

func (tb *Table) findFields(t *thread.Thread) (err error) {
	if tb.class, err = tb.u.Require(t, threadClass); err != nil {
		return err
	}
	owner := tb.class
	if tb.holder = tb.class.Field("holder"); tb.holder != nil {
		if owner, err = tb.u.LoadType(t, tb.u.Boot, tb.holder.Descriptor); err != nil {
			return err
		}
		tb.Group.Fields.Holder = tb.holder.Offset
	}
	for name, field := range map[string]**class.Field{
		"eetop": &tb.eetop, "interrupted": &tb.interrupted, "tid": &tb.tid, "parkBlocker": &tb.parkBlocker,
		"threadStatus": &tb.threadStatus, "priority": &tb.priority, "daemon": &tb.daemon, "stackSize": &tb.stackSize,
	} {
		if *field = cmp.Or(tb.class.Field(name), owner.Field(name)); *field == nil {
			return fmt.Errorf("this JDK is not supported: %s has no field %s", tb.class, name)
		}
	}
	tb.Group.Fields.Interrupted, tb.Group.Fields.Status = tb.interrupted.Offset, tb.threadStatus.Offset
	return nil
}

// owner returns the object that has the field f of the thread o. It is null for a holder that is not made yet.
func (tb *Table) owner(o heap.Ref, f *class.Field) heap.Ref {
	if f.Class == tb.class {
		return o
	}
	return tb.u.Get(o, tb.holder).Ref()
}

func (tb *Table) get(o heap.Ref, f *class.Field) heap.Value {
	if o = tb.owner(o, f); o == heap.Null {
		return 0
	}
	return tb.u.Get(o, f)
}

func (tb *Table) set(o heap.Ref, f *class.Field, v heap.Value) {
	if o = tb.owner(o, f); o != heap.Null {
		tb.u.Set(o, f, v)
	}
}

// Boot makes the first two thread groups, and makes t the main thread.
func (tb *Table) Boot(t *thread.Thread) (err error) {
	if tb.systemGroup, err = tb.newGroup(t, "()V"); err != nil {
		return err
	}
	// Where the public constructor checks access, it cannot run yet, and a private one stands in for it.
	descriptor, args := inGroupNamed, []any{tb.u.Heap.Root(tb.systemGroup), "main"}
	if unchecked := "(Ljava/lang/Void;" + inGroupNamed[1:]; tb.u.Boot.Loaded(groupClass).Method("<init>", unchecked) != nil {
		descriptor, args = unchecked, append([]any{nil}, args...)
	}
	if tb.mainGroup, err = tb.newGroup(t, descriptor, args...); err != nil {
		return err
	}
	if err := tb.findFields(t); err != nil {
		return err
	}
	return tb.adopt(t, "main", false)
}

func (tb *Table) newGroup(t *thread.Thread, descriptor string, args ...any) (heap.Root, error) {
	group, err := tb.u.Construct(t, groupClass, descriptor, args...)
	if err != nil {
		return 0, err
	}
	return tb.u.Heap.NewRoot(group)
}

// groupFor returns the group of a thread that the VM makes.
func (tb *Table) groupFor(daemon bool) heap.Ref {
	if daemon {
		return tb.u.Heap.Root(tb.systemGroup)
	}
	return tb.u.Heap.Root(tb.mainGroup)
}

// adopt gives t its java.lang.Thread, whose constructor expects it to be the current one already.
func (tb *Table) adopt(t *thread.Thread, name string, daemon bool) error {
	o, err := tb.u.NewInstance(t, tb.class)
	if err != nil {
		return err
	}
	t.Self = o
	tb.set(o, tb.priority, normalPriority)
	if _, err := tb.u.Call(t, tb.class.Method("<init>", inGroupNamed), o, tb.groupFor(daemon), name); err != nil {
		return err
	}
	tb.set(t.Self, tb.daemon, heap.BoolValue(daemon))
	tb.add(t, t.Self, daemon)
	tb.announce(t)
	return nil
}

// Attach makes the calling goroutine a running Java thread, until End.
func (tb *Table) Attach(name string, daemon bool) (*thread.Thread, error) {
	t, err := tb.NewThread(0)
	if err != nil {
		return nil, err
	}
	t.Unblock()
	if err := tb.adopt(t, name, daemon); err != nil {
		defer t.Detach()
		return nil, tb.u.Describe(t, err)
	}
	// In older JDKs a group lists its threads itself.
	if add := tb.u.Boot.Loaded(groupClass).Method("add", "(Ljava/lang/Thread;)V"); add != nil {
		if _, err := tb.u.Call(t, add, tb.groupFor(daemon), t.Self); err != nil {
			defer tb.End(t, nil)
			return nil, tb.u.Describe(t, err)
		}
	}
	return t, nil
}

// Serve runs work on a new daemon thread.
func (tb *Table) Serve(name string, work func(*thread.Thread) error) {
	tb.goroutines.Go(func() { tb.serve(name, work) })
}

// serve makes the calling goroutine a daemon thread for as long as work runs.
func (tb *Table) serve(name string, work func(*thread.Thread) error) {
	if t, err := tb.Attach(name, true); err != nil {
		tb.warn("lungo warning: cannot start the thread %q: %v", name, err)
	} else {
		tb.End(t, work(t))
	}
}
