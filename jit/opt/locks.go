// Keeping a monitor that is exited only to be entered again at once, as between two calls on a StringBuffer.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/jit/ssa"
)

func joinLocks(o *Optimizer) {
	for _, b := range o.Blocks {
		var exit *ssa.Value // the latest, unless anything since could see that the monitor is held
		var dead []*ssa.Value
		for _, v := range b.Values {
			switch {
			case v.Op == ssa.MonitorEnter && exit != nil && exit.Args[0] == v.Args[0]:
				dead, exit = append(dead, exit, v), nil
				o.remark(v, "lock", true, "it is kept from just before")
			case v.Op == ssa.MonitorExit:
				exit = v
			case v.Deopt != nil || v.Op.IsRoutine():
				exit = nil
			}
		}
		if dead != nil {
			b.Values = slices.DeleteFunc(b.Values, func(v *ssa.Value) bool { return slices.Contains(dead, v) })
		}
	}
}
