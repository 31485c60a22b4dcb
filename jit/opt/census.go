// Remarks on checks. Many passes remove or move them in passing, so it is told by counting them before and after each.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
)

// A checkSite stands for all the copies of one check.
type checkSite struct {
	place stack.Place
	what  string
}

type countedCheck struct {
	checkSite
	value *ssa.Value
	loop  bool // it is in one
}

func siteOfCheck(v *ssa.Value) checkSite {
	switch {
	case v.Op == ssa.ClassGuard || v.Op == ssa.CastGuard:
		return checkSite{v.Place, "type check"}
	case v.Op == ssa.StoreGuard:
		return checkSite{v.Place, "store check"}
	case v.Op != ssa.Guard:
	case v.Cond == masm.Below || v.Cond == masm.Above:
		return checkSite{v.Place, "range check"}
	case v.Cond == regcode.Ne && v.Args[0].Kind == ssa.Ref && v.Args[1].IsNumber(0):
		return checkSite{v.Place, "null check"}
	}
	return checkSite{}
}

// countBuilt starts from every check that the builder made, with those that it found needless at once.
func (o *Optimizer) countBuilt() {
	o.checks = o.checks[:0]
	for id := range o.ValueCount() {
		if v := o.ValueAt(id); siteOfCheck(v).what != "" {
			o.checks = append(o.checks, countedCheck{checkSite: siteOfCheck(v), value: v})
		}
	}
	o.pass = "build"
	o.countChecks()
}

// countChecks remarks on those that have gone or left their loops since it last ran, unless a pass has said more.
func (o *Optimizer) countChecks() {
	if clear(o.inLoop); o.inLoop == nil {
		o.inLoop = map[checkSite]bool{}
	}
	before, inLoop := o.checks, o.inLoop
	o.checks, o.olderChecks = o.olderChecks[:0], before
	for _, b := range o.Blocks {
		for _, v := range b.Values {
			if site := siteOfCheck(v); site.what != "" {
				o.checks, inLoop[site] = append(o.checks, countedCheck{site, v, b.Loop != nil}), inLoop[site] || b.Loop != nil
			}
		}
	}
	for _, c := range before {
		loops, stays := inLoop[c.checkSite]
		switch {
		case stays && (loops || !c.loop):
		case slices.ContainsFunc(*o.Remarks, func(r unit.Remark) bool { return r.PC == c.place.PC && r.What == c.what && r.Pass == o.pass }):
		case stays:
			o.remark(c.value, c.what, true, "it is made once, ahead of its loop")
		default:
			o.remark(c.value, c.what, true, "it cannot fail")
		}
	}
}
