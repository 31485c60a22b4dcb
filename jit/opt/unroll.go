// Unrolling. A small counted loop gets a copy ahead of it that makes several trips at a time, with
// one test and one poll for them all. The loop itself then makes whatever trips are left.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/ssa"
)

const (
	maxUnrolledSize = 64
	maxUnrollFactor = 4
	maxUnrolledStep = 1 << 16
)

func unrollLoops(o *Optimizer) {
	unrolled := false
	for _, l := range o.Loops {
		c, isCounted := findCounter(l)
		if !isCounted || len(l.Blocks) != 2 || len(l.Header.Values) != 0 || c.body == l.Header ||
			c.step.Op != ssa.Const || max(c.step.Int, -c.step.Int) > maxUnrolledStep ||
			slices.ContainsFunc(c.body.Values, func(v *ssa.Value) bool { return v.Op.Has(ssa.Safepoint) && v.Op != ssa.Poll }) {
			continue
		}
		factor, trips := maxUnrollFactor, l.Header.Frequency/l.Preheader().Frequency
		for factor > 1 && (factor*len(c.body.Values) > maxUnrolledSize || trips < float64(4*factor)) {
			factor /= 2
		}
		if factor > 1 {
			o.unroll(c, factor)
			o.remark(l.Header.End, "loop", true, "it is unrolled")
			unrolled = true
		}
	}
	if unrolled {
		o.Analyze()
	}
}

// A copier makes one more trip of a loop.
type copier struct {
	*Optimizer
	copies map[*ssa.Value]*ssa.Value
	states map[*ssa.State]*ssa.State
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

// precede puts a loop with an empty body ahead of c, which runs while at least so many more trips are to come.
// It returns the new loop's phis, in the order of the old one's, with the cursor in its body.
func (o *Optimizer) precede(c counted, trips int) []*ssa.Value {
	preheader := c.Preheader()
	o.Block, o.Place = preheader, c.Header.End.Place
	// The limit is drawn in without wrapping; where it would wrap, no strict test passes.
	limit, slack := o.Convert(ssa.Long, c.limit), int64(trips-1)*c.step.Int
	cond, clamp, extreme := regcode.Lt, regcode.Max, ssa.BoundsOf(ssa.Int).Low
	if !c.countsUp() {
		cond, clamp, extreme = regcode.Gt, regcode.Min, ssa.BoundsOf(ssa.Int).High
	}
	limit = o.Convert(ssa.Int, o.BinaryK(clamp, o.BinaryK(regcode.Sub, limit, slack), extreme))

	frequency := c.Header.Frequency / float64(trips)
	header, body, rest := o.NewBlock(frequency), o.NewBlock(frequency), o.NewBlock(preheader.Frequency)
	var phis []*ssa.Value
	for _, old := range c.Header.Phis {
		phi := o.NewPhi(header, old.Kind, old.Args[0], old.Args[0])
		phi.Flags, phi.Class, old.Args[0], phis = old.Flags, old.Class, phi, append(phis, phi)
	}
	preheader.Succs, c.Header.Preds[0] = preheader.Succs[:0], rest
	preheader.AddEdge(header)
	end := func(op ssa.Op, args ...*ssa.Value) *ssa.Value {
		return o.NewValue(ssa.Value{Op: op, Kind: ssa.Void, Cond: cond, Place: o.Place}, args...)
	}
	header.Finish(end(ssa.If, c.counter.Args[0], limit), body, rest)
	body.Finish(end(ssa.Jump), header)
	rest.Finish(end(ssa.Jump))
	rest.Succs = append(rest.Succs, c.Header)
	c.Header.Frequency, c.body.Frequency = preheader.Frequency*float64(trips)/2, preheader.Frequency*float64(trips)/2
	o.Block = body
	return phis
}

func (o *Optimizer) unroll(c counted, factor int) {
	phis := o.precede(c, factor)
	carried := slices.Clone(phis)
	for trip := range factor {
		k := copier{o, map[*ssa.Value]*ssa.Value{}, map[*ssa.State]*ssa.State{}}
		for i, phi := range c.Header.Phis {
			k.copies[phi] = carried[i]
		}
		for _, v := range c.body.Values {
			if v.Op == ssa.Poll && trip < factor-1 {
				continue
			}
			copied := o.NewValue(*v, v.Args...)
			k.values(copied.Args)
			if copied.Deopt = k.point(v.Deopt); trip > 0 && c.step.Int > 0 && v.Op >= ssa.LoadElement && v.Op <= ssa.StoreElement && v.Args[1] == c.counter {
				copied.Flags |= ssa.Unrolled
			}
			k.copies[v] = o.Add(copied)
		}
		for i, phi := range c.Header.Phis {
			carried[i] = k.value(phi.Args[1])
		}
	}
	for i, phi := range phis {
		phi.Args[1] = carried[i]
	}
	if (c.cond == regcode.Lt || c.cond == regcode.Gt) && max(c.step.Int, -c.step.Int) == 1 { // the rest cannot wrap, and go on for ever
		c.body.Values = slices.DeleteFunc(c.body.Values, func(v *ssa.Value) bool { return v.Op == ssa.Poll })
	}
}
