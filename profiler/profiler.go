// Package profiler decides what is hot.
//
// The interpreter does the counting, as cheaply as it can: each method has a budget of calls, and each
// loop a budget of back edges, which it counts down. Only when one runs out does it come here.
package profiler

import (
	"math"
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/regcode"
)

// Thresholds say how many calls make a method hot, and how many back edges a loop.
type Thresholds struct {
	Calls, BackEdges int32
}

var (
	// Default is about where compiling starts to pay: a template costs as much to copy as
	// its instruction does to interpret a hundred times.
	Default = Thresholds{Calls: 200, BackEdges: 2000}
	// AtOnce finds everything hot.
	AtOnce = Thresholds{Calls: 1, BackEdges: 1}
)

// endless is the budget of what is not worth counting.
const endless = math.MaxInt32

// A Profiler holds the policy of one VM.
type Profiler struct {
	Thresholds
	Events *event.Stream
}

// Arm gives its budget to each loop of a method that has not run yet.
func (p *Profiler) Arm(code *regcode.Code) {
	for i := range code.Instrs {
		if in := &code.Instrs[i]; in.Op == regcode.Loop {
			in.K = p.BackEdges - 1
		}
	}
}

// Restart makes m count its calls from zero. That also publishes its record to the interpreter.
func (p *Profiler) Restart(m *class.Method) { atomic.StoreInt32(&m.Record.Budget, p.Calls-1) }

// CountCall counts a call that the interpreter's fast path did not, and reports whether m is hot.
func (p *Profiler) CountCall(m *class.Method) bool {
	if budget := m.Record.Budget; budget > 0 {
		m.Record.Budget = budget - 1
		return false
	}
	return true
}

// CountBackEdge is CountCall for a loop.
func (p *Profiler) CountBackEdge(loop *regcode.Instr) bool {
	if budget := loop.K; budget > 0 {
		loop.K = budget - 1
		return false
	}
	return true
}

// HasRun reports whether a loop's back edge has been taken.
func (p *Profiler) HasRun(loop *regcode.Instr) bool { return loop.K != p.BackEdges-1 || loop.K == 0 }

// IgnoreCalls stops counting the calls of a method that will not be compiled.
func (p *Profiler) IgnoreCalls(m *class.Method) { m.Record.Budget = endless }

// IgnoreLoop stops counting a loop that will not be compiled.
func (p *Profiler) IgnoreLoop(loop *regcode.Instr) { loop.K = endless }

// Report announces that m is hot: because of its loop at bci, or with event.NoBCI because of its calls.
func (p *Profiler) Report(m *class.Method, bci int) {
	if !p.Events.On() {
		return
	}
	threshold := p.BackEdges
	if bci == event.NoBCI {
		threshold = p.Calls
	}
	p.Events.Emit(event.Hot{Method: m.Event(), BCI: bci, Threshold: int(threshold)})
}
