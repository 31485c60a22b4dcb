// The message of a NullPointerException that the VM threw, worked out when it is first asked for.

package backtrace

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/nullmessage"
)

func nullPointerMethods() native.Methods {
	return native.Methods{"getExtendedNPEMessage()Ljava/lang/String;": extendedMessage}
}

func extendedMessage(c *native.Call) error {
	backtrace := c.U.Get(c.This(), c.U.Throwable.Field("backtrace")).Ref()
	if len(positionsIn(c.Heap, backtrace)) == 0 {
		return c.ReturnRef(heap.Null)
	}
	m, bci := recorded(c.Heap, backtrace)[originIndex].Resolve(c.U)
	if m.IsNative() || m.Has(class.Hidden) {
		return c.ReturnRef(heap.Null)
	}
	message := nullmessage.Explain(m.Class.File, m.Member, bci)
	if message == "" {
		return c.ReturnRef(heap.Null)
	}
	return c.ReturnNew(c.U.NewStringOfChars(c.T, classfile.DecodeUTF(message)))
}
