// Elements that one trip stores and the next loads, as in a[i] = f(a[i-1]). A phi carries the value round, so no trip waits for memory.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

func carryElements(o *Optimizer) {
	changed := false
	for _, l := range o.Loops {
		c, isCounted := findCounter(l)
		if !isCounted || !l.IsLeaf || !isSmallStep(c.step) || l.Header.Frequency < minTrips*l.Preheader().Frequency {
			continue
		}
		var loads []*ssa.Value
		for _, b := range l.Blocks {
			for _, v := range b.Values {
				if v.Op == ssa.LoadElement && v.Kind != ssa.Ref && isOutside(l, v.Args[0]) {
					loads = append(loads, v)
				}
			}
		}
		for _, load := range loads {
			if store := onlyStore(l, load.Alias); store != nil && c.feeds(store, load) {
				o.carry(l, store, load)
				changed = true
			}
		}
	}
	if changed {
		o.Resolve()
	}
}

// onlyStore returns the one value of l that may change the places of alias, if that is a store that every trip makes.
func onlyStore(l *ssa.Loop, alias ssa.Alias) (store *ssa.Value) {
	for _, b := range l.Blocks {
		for _, v := range b.Values {
			writes := v.Op.Has(ssa.Writes) && v.Alias == alias
			if v.ClobbersMemory() || v.Op == ssa.Routine || writes && (store != nil || !l.RunsEveryTrip(b)) {
				return nil
			} else if writes {
				store = v
			}
		}
	}
	return store
}

// feeds reports whether load reads what store has written on the trip before.
func (c counted) feeds(store, load *ssa.Value) bool {
	base, written := splitIndex(store.Args[1])
	other, read := splitIndex(load.Args[1])
	if store.Args[0] != load.Args[0] || base != other || base == nil || read == written {
		return false
	}
	scale, linear := c.scaleOf(base, 4)
	return linear && scale*float64(c.step.Int) == float64(written-read)
}

// carry loads the first element ahead of l, which may never get to use its index. If that is out of range, it reads
// the end of the array's header instead, which even null has.
func (o *Optimizer) carry(l *ssa.Loop, store, load *ssa.Value) {
	o.Block, o.Place = l.Preheader(), load.Place
	array, index, first := load.Args[0], o.onFirstTrip(l, load.Args[1]), *load
	length := o.Emit(ssa.Value{Op: ssa.Length, Kind: ssa.Int}, array)
	first.Int -= int64(load.Access.Kind().Size())
	phi := o.NewPhi(l.Header, load.Kind, o.Emit(first, array, o.Pick(masm.Below, index, length, o.BinaryK(regcode.Add, index, 1), o.Const(ssa.Int, 0))))
	for range l.Header.Preds[1:] {
		phi.Args = append(phi.Args, store.LastArg())
	}
	o.remark(load, "load", true, "it is what the trip before has stored")
	load.Block.Values = slices.DeleteFunc(load.Block.Values, func(v *ssa.Value) bool { return v == load })
	load.ReplaceWith(phi)
}

// onFirstTrip emits what v, which is linear in the counter of l, starts as.
func (o *Optimizer) onFirstTrip(l *ssa.Loop, v *ssa.Value) *ssa.Value {
	switch {
	case isOutside(l, v):
		return v
	case v.Op == ssa.Phi:
		return v.Args[0]
	}
	args := slices.Clone(v.Args)
	for i, arg := range args {
		args[i] = o.onFirstTrip(l, arg)
	}
	return o.Emit(*v, args...)
}
