// The natives of Thread.suspend, resume and stop, which are gone from JDK 20 on.

package threads

import (
	"cmp"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/thread"
)

// stillborn is the field of a thread that was stopped before it started, and so never runs.
const stillborn = "stillborn"

func (tb *Table) suspendMethods() native.Methods {
	return native.Methods{
		"suspend0()V": obeying(func(c *native.Call) error {
			tb.order(c, (*thread.Thread).Suspend)
			return nil
		}),
		"resume0()V": func(c *native.Call) error {
			if t := tb.find(c.This()); t != nil && t.IsSuspended() { // each stop asks first
				tb.order(c, (*thread.Thread).Unsuspend)
			}
			return nil
		},
		"stop0(Ljava/lang/Object;)V": func(c *native.Call) error {
			if c.This() == c.T.Self {
				return c.T.Throw(c.Ref(1))
			}
			if !tb.order(c, func(t *thread.Thread) { t.Stop(c.Ref(1)) }) {
				c.U.Set(c.This(), c.Own(stillborn), heap.BoolValue(true))
			}
			return nil
		},
	}
}

// order does something to the receiver while the world is stopped, and reports whether it was alive for that.
func (tb *Table) order(c *native.Call, do func(*thread.Thread)) (alive bool) {
	c.T.StopTheWorld("Handshake", func() {
		t := tb.find(c.This())
		if alive = t != nil; alive {
			do(t)
		}
	})
	return alive
}

// obeying is for a native without a result that waits. What its thread was told meanwhile takes effect before it returns.
func obeying(wait native.Func) native.Func {
	return func(c *native.Call) error {
		err := wait(c)
		c.T.AwaitResume()
		return cmp.Or(c.T.ThrowOwed(), err)
	}
}

func (tb *Table) isStillborn(o heap.Ref) bool {
	f := tb.class.Field(stillborn)
	return f != nil && tb.u.Get(o, f).Bool()
}
