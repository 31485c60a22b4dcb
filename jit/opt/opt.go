// Package opt improves the graph. Each pass has a file, and the table here gives their order.
package opt

import (
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
)

// A Pass leaves the graph analyzed and resolved, as it finds it.
type Pass struct {
	Name string
	Run  func(*Optimizer)
	// Required passes are those that code cannot be generated without.
	Required bool
}

// Passes lists the passes in order.
var Passes = []Pass{
	{"phis", removeNeedlessPhis, true},
	{"number", numberValues, false},
	{"prune", removeDeadValues, false},
	{"escape", removeAllocations, false},
	{"thread", threadJumps, false},
	{"hoist", hoistInvariants, false},
	{"unswitch", unswitchLoops, false},
	{"searches", sizeUpSearches, false},
	{"speculate", speculateArms, false},
	{"number", numberValues, false},
	{"ranges", predicateRanges, false},
	{"hoist", hoistInvariants, false},
	{"spans", mergeRangeChecks, false},
	{"unguard", unguard, true},
	{"select", convertBranches, false},
	{"locks", joinLocks, false},
	{"barriers", removeBarriers, false},
	{"vectorize", vectorizeLoops, false},
	{"carry", carryElements, false},
	{"address", lowerAddresses, true},
	{"remainders", simplifyRemainders, false},
	{"unroll", unrollLoops, false},
	{"number", numberValues, false},
	{"stores", removeDeadStores, false},
	{"indexes", foldIndexes, false},
	{"words", mergeBytes, false},
	{"casts", fuseCasts, false},
	{"prune", removeDeadValues, true},
	{"chains", shortenChains, false},
	{"steps", delaySteps, false},
}

// An Optimizer runs passes over one graph after another.
type Optimizer struct {
	ssa.Cursor
	// HoistFailed reports whether the check at one instruction has failed ahead of the loop at another.
	HoistFailed func(loop, check meta.Offset) bool
	// Vectors says what the back end can do with them, or is nil.
	Vectors masm.VectorAssembler
	// Remarks, if it is not nil, gains what the passes have to say.
	Remarks *[]unit.Remark

	numbering numbering    // kept for its memory
	prospects []prospect   // likewise, by ID
	work      []*ssa.Value // likewise
	candidate merge        // likewise
	checks    []countedCheck
	pass      string
	unguarded bool // values no longer say which guards they rely on

	// countChecks keeps these for their memory.
	olderChecks []countedCheck
	inLoop      map[checkSite]bool
}

// Run runs one pass.
func (o *Optimizer) Run(pass Pass) {
	if o.Remarks != nil {
		if pass.Name == Passes[0].Name {
			o.countBuilt()
		}
		defer o.countChecks()
	}
	o.pass, o.unguarded = pass.Name, o.unguarded && pass.Name != Passes[0].Name
	pass.Run(o)
}

func (o *Optimizer) remark(at *ssa.Value, what string, applied bool, reason event.Reason) {
	if o.Remarks != nil && at.Place.PC != 0 {
		*o.Remarks = append(*o.Remarks, unit.Remark{PC: at.Place.PC, Pass: o.pass, What: what, Applied: applied, Reason: reason})
	}
}

// rewrite empties b, and shows f each value that it had. f adds to the block whatever is to stay.
func (o *Optimizer) rewrite(b *ssa.Block, f func(*ssa.Value)) {
	old := o.List(b.Values)
	o.Block, b.Values = b, b.Values[:0]
	for _, v := range old {
		v.ResolveArgs()
		o.Place = v.Place
		f(v)
	}
	b.End.ResolveArgs()
	o.Place = b.End.Place
}

// needCounts is like useCounts, but a value that deoptimization needs counts at least once more.
func (o *Optimizer) needCounts() []int32 {
	counts, visit := o.useCounts(), o.NewVisit()
	for _, b := range o.Blocks {
		for v := range b.All() {
			visit.Values(v.Deopt, func(mentioned **ssa.Value) { counts[(*mentioned).ID]++ })
		}
	}
	return counts
}

// useCounts returns how often each value is an argument, by ID.
func (o *Optimizer) useCounts() []int32 {
	counts := make([]int32, o.ValueCount())
	for _, b := range o.Blocks {
		for v := range b.All() {
			for _, arg := range v.Args {
				counts[arg.ID]++
			}
		}
	}
	return counts
}
