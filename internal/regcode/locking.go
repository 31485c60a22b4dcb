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

// enterMonitor also names the local in which a compiler has just saved the object, for the exit.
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

// heldLocks has, for each monitor that a frame holds, the slots that are known to have its object. It is never changed in place.
type heldLocks [][]Slot

// keeping returns h with only the slots that keep accepts for the monitor at each depth.
func (h heldLocks) keeping(keep func(depth int, s Slot) bool) heldLocks {
	kept := make(heldLocks, len(h))
	for depth, slots := range h {
		kept[depth] = slices.DeleteFunc(slices.Clone(slots), func(s Slot) bool { return !keep(depth, s) })
	}
	return kept
}

// maxNames bounds the slots that are followed for one monitor, and maxHeld the monitors, so that the proof takes linear time.
const maxNames, maxHeld = 4, 64

// isBalanced reports whether every path exits its monitors in the reverse order of entering them, and then leaves none.
// It follows each object through moves, since the compilers of Scala and Clojure exit through another slot than they enter.
func (c *Code) isBalanced() bool {
	held := make([]heldLocks, len(c.Instrs)) // nil until the instruction is reached
	held[0] = heldLocks{}
	work, agree := []int{0}, true
	flow := func(to int, locks heldLocks) {
		if before := held[to]; before != nil {
			if agree = agree && len(before) == len(locks); !agree {
				return
			}
			common := before.keeping(func(depth int, s Slot) bool { return slices.Contains(locks[depth], s) })
			if locks = common; slices.EqualFunc(before, common, slices.Equal) {
				return
			}
		}
		held[to], work = locks, append(work, to)
	}
	for agree && len(work) > 0 {
		i := work[len(work)-1]
		work = work[:len(work)-1]
		in, locks := &c.Instrs[i], c.follow(held[i], i)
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
		switch n := len(locks); {
		case escapes && n > 0, n > maxHeld, slices.ContainsFunc(locks, func(slots []Slot) bool { return len(slots) == 0 }):
			return false
		case in.Op == MonitorEnter:
			locks = append(locks[:n:n], []Slot{in.B, in.C})
		case in.Op != MonitorExit:
		case n == 0 || !slices.Contains(locks[n-1], in.B):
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

// follow returns where the objects of locks are once the instruction at index has run, or has thrown.
func (c *Code) follow(locks heldLocks, index int) heldLocks {
	in := &c.Instrs[index]
	first, count := c.Defines(index)
	after := locks.keeping(func(_ int, s Slot) bool {
		return int(s-first) >= count && (s < c.StackBase || !mayThrow(in.Op)) // callees and handlers overwrite the stack
	})
	for depth, slots := range locks {
		if in.Op == Move32 && slices.Contains(slots, in.B) && len(after[depth]) < maxNames {
			after[depth] = append(after[depth], in.A)
		}
	}
	return after
}

// mayThrow leaves out MonitorExit, which cannot fail in balanced code.
func mayThrow(op Op) bool {
	return op >= Throw && op != MonitorExit && op != Fence && op != Trace || op == DivI || op == RemI || op == DivJ || op == RemJ
}
