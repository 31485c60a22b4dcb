// Copying the arguments and the states of values, for the passes that copy code.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/jit/ssa"
)

// A copier knows what stands for each value in a copy. Any other stands for itself.
type copier struct {
	*Optimizer
	copies map[*ssa.Value]*ssa.Value
	states map[*ssa.State]*ssa.State
}

func (o *Optimizer) newCopier() *copier {
	return &copier{o, map[*ssa.Value]*ssa.Value{}, map[*ssa.State]*ssa.State{}}
}

func (k *copier) value(v *ssa.Value) *ssa.Value {
	if copied := k.copies[v]; copied != nil {
		return copied
	}
	return v
}

func (k *copier) values(list []*ssa.Value) {
	for i, v := range list {
		list[i] = k.value(v)
	}
}

func (k *copier) state(s *ssa.State) *ssa.State {
	if s == nil || k.states[s] != nil {
		return k.states[s]
	}
	copied := k.NewState(*s)
	k.values(copied.Slots)
	copied.Parent, k.states[s] = k.state(s.Parent), copied
	return copied
}

func (k *copier) point(p *ssa.Point) *ssa.Point {
	if p == nil {
		return nil
	}
	copied := k.NewPoint(k.state(p.State))
	for _, o := range p.Objects {
		o.Real, o.Fields = k.value(o.Real), slices.Clone(o.Fields)
		for i := range o.Fields {
			o.Fields[i].Value = k.value(o.Fields[i].Value)
		}
		copied.Objects = append(copied.Objects, o)
	}
	return copied
}
