// Asynchronous exceptions (JVMS 2.10), which wait until the thread comes to a method's entry, a back edge or a native.

package interp

import (
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
)

func (d *driver) mustThrow() bool { return d.t.OwesException() || d.t.IsStopping() }

// asynchronous returns what is to be thrown ahead of an instruction, or nil.
func (d *driver) asynchronous(op regcode.Op) error {
	switch t := d.t; {
	case t.IsDropping():
		return throw.ErrDropped
	case op != regcode.Enter && op != regcode.Loop && op != regcode.Native:
		return nil
	case t.OwesException():
		return t.ThrowOwed()
	}
	if d.t.Withdraw(thread.ByError); d.t.Throwing > 0 || d.t.Tentative { // the VM would swallow it, and the request will come again
		return nil
	}
	for f := range d.Stacks.Frames(d.t) {
		if f.Method.Name == "<clinit>" { // its class could never be used, so it gets until the frames are dropped
			return nil
		}
	}
	return throw.Cancelled()
}
