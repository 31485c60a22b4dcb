// Jump threading. An inlined predicate leaves a join that only tests which way it was reached. Each way in
// that brings a constant can go straight to the outcome.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/ssa"
)

func threadJumps(o *Optimizer) {
	joins := slices.DeleteFunc(slices.Clone(o.Blocks), func(b *ssa.Block) bool { return !onlyTestsPhi(b) })
	if len(joins) == 0 {
		return
	}
	exports := o.exportingBlocks()
	if joins = slices.DeleteFunc(joins, func(b *ssa.Block) bool { return exports[b.ID] }); len(joins) == 0 {
		return
	}
	for _, b := range joins {
		o.threadThrough(b)
	}
	o.Analyze()
	removeNeedlessPhis(o)
	mergeBlocks(o)
}

// onlyTestsPhi reports whether b does nothing but compare its one phi, perhaps narrowed to a boolean, with constants.
func onlyTestsPhi(b *ssa.Block) bool {
	if len(b.Phis) != 1 || len(b.Values) > 1 || b.IsHeader() || b.End.Op != ssa.Switch && (b.End.Op != ssa.If || !b.End.Args[1].IsConstant()) {
		return false
	}
	phi, tested := b.Phis[0], b.End.Args[0]
	if len(b.Values) == 0 {
		return tested == phi
	}
	return tested == b.Values[0] && tested.Applies(regcode.And) && tested.Args[0] == phi && tested.Args[1].IsNumber(1)
}

// exportingBlocks reports, by ID, which blocks have a value that another block needs. No path may go round those.
func (o *Optimizer) exportingBlocks() []bool {
	exports := make([]bool, o.BlockCount())
	for _, b := range o.Blocks {
		visit := o.NewVisit()
		need := func(v **ssa.Value) {
			if home := (*v).Block; home != nil && home != b {
				exports[home.ID] = true
			}
		}
		for v := range b.All() {
			for i := range v.Args {
				need(&v.Args[i])
			}
			visit.Values(v.Deopt, need)
			visit.Values(v.Before, need)
		}
	}
	return exports
}

func (o *Optimizer) threadThrough(b *ssa.Block) {
	outcomes := slices.Clone(b.Succs)
	for i, outcome := range outcomes { // which become joins, so their edges from b need blocks of their own
		outcome.Preds = outcome.Preds[:0]
		o.splitEdge(b, i, outcome.Frequency)
	}
	for i := len(b.Preds) - 1; i >= 0; i-- {
		pred, brought := b.Preds[i], b.Phis[0].Args[i]
		if len(b.Values) > 0 && !brought.Bounds().Within(ssa.Bounds{Low: 0, High: 1}) {
			continue
		}
		way, decided := wayOut(b, brought)
		if !decided {
			continue
		}
		b.RemovePred(pred)
		pred.Succs = pred.Succs[:0]
		pred.AddEdge(outcomes[way])
		for _, bypassed := range [...]*ssa.Block{b, b.Succs[way]} {
			bypassed.Frequency = max(bypassed.Frequency-pred.Frequency, bypassed.Frequency/100)
		}
	}
}

// wayOut returns the index of the successor that b goes to if what it tests is v.
func wayOut(b *ssa.Block, v *ssa.Value) (way int, decided bool) {
	if b.End.Op == ssa.Switch {
		if i := slices.IndexFunc(b.Cases, func(c ssa.Case) bool { return v.IsNumber(int64(c.Key)) }); i >= 0 {
			return b.Cases[i].Succ, true
		}
		return 0, v.Op == ssa.Const
	}
	holds, decided := ssa.Decide(b.End.Cond, v, b.End.Args[1])
	if holds {
		return 0, decided
	}
	return 1, decided
}
