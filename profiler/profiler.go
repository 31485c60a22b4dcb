// Package profiler decides what is hot.
//
// The interpreter does the counting, as cheaply as it can: each method has a budget of calls, and each
// loop a budget of back edges, which it counts down. Only when one runs out does it come here, where
// a Policy either finds the code hot or grants another budget.
package profiler

import (
	"iter"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/journal"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
)

// A budget in metaspace holds one less than was granted, since it is the next one that comes here. Two values are special.
const (
	endless = math.MaxInt32 // not worth counting
	hot     = -1
)

// Config is what a Profiler works with.
type Config struct {
	Thresholds // as the options give them, whatever the policy makes of them
	Policy     Policy
	Commands   Commands
	Events     *event.Stream
	// Watched keeps a list of the methods that have run, for Changes.
	Watched bool
	// Journal, unless it is nil, knows which methods were hot in an earlier run. It needs the policy Counters.
	Journal *journal.Journal
}

// A Profiler holds the counters of one VM.
type Profiler struct {
	Config
	firstCalls, firstBackEdges int32 // the budgets to start with

	mu       sync.Mutex
	counters map[counterKey]*counter // only those that have come here
	unseen   []watched               // by Changes
	scratch  counter                 // spares Changes an allocation for each counter

	watched []watched // belongs to Changes
}

// A counterKey finds a counter by the budget that feeds it. That of a method's samples goes by its budget of calls.
type counterKey struct {
	budget *int32
	unit   event.Unit
}

type counter struct {
	Counter
	granted int32 // what the budget was last set to
	hot     bool
}

// New returns a profiler.
func New(config Config) *Profiler {
	p := &Profiler{Config: config, counters: map[counterKey]*counter{}}
	p.firstCalls, p.firstBackEdges = p.firstBudget(event.Calls), p.firstBudget(event.BackEdges)
	return p
}

func (p *Profiler) firstBudget(unit event.Unit) int32 {
	if p.Policy.Threshold(unit) == 0 {
		return endless
	}
	return int32(max(p.Policy.Count(&Counter{Unit: unit}, 0, 0), 1) - 1)
}

func loops(code *regcode.Code) iter.Seq2[int, *regcode.Instr] {
	return func(yield func(int, *regcode.Instr) bool) {
		for i := range code.Instrs {
			if in := &code.Instrs[i]; in.Op == regcode.Loop && !yield(i, in) {
				return
			}
		}
	}
}

// Arm readies a method that has not run yet: it applies the commands, and gives each loop its budget.
func (p *Profiler) Arm(m *class.Method, code *regcode.Code) {
	p.Commands.apply(m)
	for _, loop := range loops(code) {
		loop.K = p.firstBackEdges
	}
}

// Start makes m count its calls. That also publishes its record to the interpreter.
func (p *Profiler) Start(m *class.Method) {
	budget := p.firstCalls
	if p.IsExpected(m.Word) {
		budget = hot
	}
	atomic.StoreInt32(&m.Record.Budget, budget)
	if p.Watched {
		p.watch(m.Word, &m.Record.Budget, m.Code.Load(), math.MinInt64)
	}
}

// IsExpected reports whether a method was hot in an earlier run, and so is from its first call.
func (p *Profiler) IsExpected(m meta.MethodWord) bool {
	return p.Journal.Has(journal.KeyOf(journal.Hot, m, 0))
}

// Postpone makes a method that is expected hot after so many calls, whatever it has counted.
func (p *Profiler) Postpone(record *meta.Method, calls int32) { record.Budget = calls - 1 }

// Adopt gives this profiler's first budgets to a method that another has armed, and that has not run since.
func (p *Profiler) Adopt(word meta.MethodWord, record *meta.Method, code *regcode.Code) {
	record.Budget = p.firstCalls
	for _, loop := range loops(code) {
		loop.K = p.firstBackEdges
	}
	if p.Watched {
		p.watch(word, &record.Budget, code, int64(p.firstCalls))
	}
}

// CountCall counts a call that the interpreter's fast path did not, and reports whether m is hot.
func (p *Profiler) CountCall(m *class.Method) bool { return p.count(&m.Record.Budget, event.Calls) }

// CountBackEdge is CountCall for a loop.
func (p *Profiler) CountBackEdge(loop *regcode.Instr) bool { return p.count(&loop.K, event.BackEdges) }

func (p *Profiler) count(budget *int32, unit event.Unit) bool {
	switch left := *budget; {
	case left > 0:
		*budget = left - 1
		return false
	case left == hot:
		return true
	}
	if p.Policy.Threshold(unit) == 0 {
		*budget = endless - 1 // and so still has run
		return false
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	c := p.counter(budget, unit)
	p.add(c, int(c.granted)+1)
	*budget = c.granted
	return c.hot
}

// counter and add need p.mu.
func (p *Profiler) counter(budget *int32, unit event.Unit) *counter {
	key := counterKey{budget, unit}
	c := p.counters[key]
	if c == nil {
		c = new(p.newCounter(unit))
		p.counters[key] = c
	}
	return c
}

func (p *Profiler) newCounter(unit event.Unit) counter {
	c := counter{Counter: Counter{Unit: unit}, granted: p.firstCalls}
	if unit == event.BackEdges {
		c.granted = p.firstBackEdges
	}
	return c
}

func (p *Profiler) add(c *counter, n int) {
	if !c.hot {
		c.granted = int32(p.Policy.Count(&c.Counter, n, time.Since(p.Events.Started)) - 1)
		c.hot = c.granted == hot
	}
}

// Samples reports whether the policy needs CountSamples to be called.
func (p *Profiler) Samples() bool { return p.Policy.Threshold(event.Samples) != 0 }

// CountSamples hears that n samples found the interpreter running m. Once that
// makes m hot, its next call or back edge is the one that asks for it to be compiled.
func (p *Profiler) CountSamples(m *class.Method, n int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	c := p.counter(&m.Record.Budget, event.Samples)
	// Marking it again makes up for another thread's count having overwritten the mark.
	wasHot := c.hot
	if p.add(c, n); !c.hot || wasHot && p.Commands.Refusal(m) != "" {
		return
	}
	m.Record.Budget = hot
	for _, loop := range loops(m.Code.Load()) {
		loop.K = hot
	}
}

// HasRun guesses whether a loop's back edge has been taken.
func (p *Profiler) HasRun(loop *regcode.Instr) bool { return loop.K != p.firstBackEdges || loop.K == 0 }

// Compiled keeps the interpreter's fast path from calling m, which has machine code.
func (p *Profiler) Compiled(m *class.Method) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.Watched && !p.Samples() {
		p.addSpent(p.counter(&m.Record.Budget, event.Calls), m.Record.Budget)
	}
	m.Record.Budget = hot
}

// Restart makes m and its loops count from zero, as when it first ran. The world must be stopped.
func (p *Profiler) Restart(m *class.Method) {
	p.mu.Lock()
	defer p.mu.Unlock()
	m.Record.Budget = p.firstCalls
	delete(p.counters, counterKey{&m.Record.Budget, p.unitAt(event.NoBCI)})
	for _, loop := range loops(m.Code.Load()) {
		loop.K = p.firstBackEdges
		delete(p.counters, counterKey{&loop.K, event.BackEdges})
	}
}

// Enter makes the interpreter ask for machine code at the next back edge of a loop.
func (p *Profiler) Enter(loop *regcode.Instr) { loop.K = hot }

// IgnoreCalls stops counting the calls of a method that will not be compiled, unless it has been postponed.
func (p *Profiler) IgnoreCalls(m *class.Method) {
	atomic.CompareAndSwapInt32(&m.Record.Budget, hot, endless)
}

// IgnoreLoop stops counting a loop that will not be compiled.
func (p *Profiler) IgnoreLoop(loop *regcode.Instr) { loop.K = endless }

// Report announces that t found m hot in the interpreter: at its loop at bci, or with event.NoBCI at a call.
func (p *Profiler) Report(t *thread.Thread, m *class.Method, bci int) {
	if p.Events.On() {
		unit := p.unitAt(bci)
		p.Events.EmitFrom(t.ID, event.Hot{Method: m.Event(), BCI: bci, Tier: event.Template, Threshold: p.Policy.Threshold(unit), Unit: unit})
	}
}

// Reason says why the policy found a method hot, at the place that Report takes.
func (p *Profiler) Reason(bci int) event.Reason {
	switch p.unitAt(bci) {
	case event.Calls:
		return "its calls reached the threshold"
	case event.BackEdges:
		return "a loop reached the threshold"
	}
	return "its samples reached the threshold"
}

func (p *Profiler) unitAt(bci int) event.Unit {
	switch {
	case p.Samples():
		return event.Samples
	case bci == event.NoBCI:
		return event.Calls
	}
	return event.BackEdges
}
