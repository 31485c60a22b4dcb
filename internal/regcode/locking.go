// Structured locking (JVMS 2.11.10): a frame may exit only the monitors that it has entered, and must exit them all.
// Nearly every method can be proved to, and needs no checks. Any other is translated again, with slower instructions.

package regcode

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/classfile"
)

type locking struct {
	locks   bool // the bytecode enters or exits monitors
	checked bool // it was not proved balanced
	lock    Slot // holds the object of a synchronized method
	mark    Slot // holds the result of MarkLocks
}

// enterMonitor names the object by the local in which a compiler has just saved it, as the exit will.
func (t *translator) enterMonitor() {
	original := t.popSlot(kindRef)
	saved := original
	if last := len(t.instrs) - 1; last >= t.blockStart {
		if in := &t.instrs[last]; in.Op == Move32 && in.B == original && in.A < t.code.StackBase {
			saved = in.A
		}
	}
	t.emit(classfile.Void, Instr{Op: MonitorEnter, B: saved, C: original})
}

func (t *translator) exitMonitor(object Slot) {
	if t.checked {
		t.emit(classfile.Void, Instr{Op: CheckedExit, B: object, C: t.mark})
	} else {
		t.emit(classfile.Void, Instr{Op: MonitorExit, B: object})
	}
}

// ChecksLocks reports whether the method's locking was not proved balanced.
func (c *Code) ChecksLocks() bool { return c.Instrs[1].Op == MarkLocks }

// A heldLock has the slots through which a monitor may be exited. They may be one and the same.
type heldLock [2]Slot

// isBalanced reports whether every path exits its monitors in the reverse order of entering them, each through the slot that it
// was entered by, and then leaves none. With byOriginal the local that was copied to that slot will do too, as in Scala's code.
func (c *Code) isBalanced(byOriginal bool) bool {
	held := make([][]heldLock, len(c.Instrs)) // nil until the instruction is reached
	held[0] = []heldLock{}
	work, agree := []int{0}, true
	flow := func(to int, locks []heldLock) {
		if held[to] == nil {
			held[to], work = locks, append(work, to)
		}
		agree = agree && slices.Equal(held[to], locks)
	}
	for agree && len(work) > 0 {
		i := work[len(work)-1]
		work = work[:len(work)-1]
		in, locks := &c.Instrs[i], held[i]
		escapes := in.Op >= Return && in.Op <= Return64
		if mayThrow(in.Op) {
			escapes = true
			for handler := range c.Guards(i) {
				flow(handler.Target, locks)
				if escapes = handler.CatchType != 0; !escapes {
					break
				}
			}
		}
		first, count := c.Defines(i)
		isLost := func(s Slot) bool {
			return int(s-first) < count || s >= c.StackBase && mayThrow(in.Op) // callees and handlers overwrite the stack
		}
		if escapes && len(locks) > 0 || slices.ContainsFunc(locks, func(l heldLock) bool { return isLost(l[0]) || isLost(l[1]) }) {
			return false
		}
		switch n := len(locks); {
		case in.Op == MonitorEnter && byOriginal && in.C < c.StackBase:
			locks = append(locks[:n:n], heldLock{in.B, in.C})
		case in.Op == MonitorEnter:
			locks = append(locks[:n:n], heldLock{in.B, in.B})
		case in.Op != MonitorExit:
		case n == 0 || !slices.Contains(locks[n-1][:], in.B):
			return false
		default:
			locks = locks[:n-1]
		}
		for next := range c.Successors(i) {
			flow(next, locks)
		}
	}
	return agree
}

// mayThrow leaves out MonitorExit, which cannot fail in balanced code.
func mayThrow(op Op) bool {
	return op >= Throw && op != MonitorExit && op != Fence && op != Trace || op == DivI || op == RemI || op == DivJ || op == RemJ
}
