// The optimizing tier: what it is asked for, and the way of one method through it.

package jit

import (
	"fmt"
	"math"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/build"
	"github.com/lungo-vm/lungo/jit/codegen"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/opt"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
	"github.com/lungo-vm/lungo/profiler"
)

// OptimizerConfig says when and how the optimizer works.
type OptimizerConfig struct {
	profiler.Thresholds      // counted in template code
	Batch               bool // the thread that asks does the work, there and then
	DraftLife           int  // how many times its threshold a method runs as a draft
	PassLimit           int  // how many of the passes that can be left out are run
	Vectorize           bool
	// OnFailure, if set, hears of the optimizer's own faults, and has the graph checked after each pass.
	OnFailure func(error)
}

// OptimizerThresholds are the defaults: enough for a profile to have seen most of what a method does.
var OptimizerThresholds = profiler.Thresholds{Calls: 4000, BackEdges: 30000}

const (
	// After so many setbacks a method is compiled with all its branches, and after twice as many not at all.
	maxSetbacks = 12
	// patienceShare is the part of its threshold that a method or a loop runs for between two requests.
	patienceShare = 4
)

const (
	stillHot  event.Reason = "it stays hot in template code"
	giveUp    event.Reason = "its optimized code has been retired too often"
	overtaken event.Reason = "a class was loaded that broke what it assumed"
)

// A request is for a method, from the instruction at index on.
type request struct {
	method *class.Method
	index  int
	urges  int // how often it has been asked for
}

// A hoist is the moving of the check at one instruction ahead of the loop at another.
type hoist struct{ loop, check meta.Offset }

type optimizer struct {
	*JIT
	OptimizerConfig

	// JIT.mu guards these.
	queue        []request
	current      request
	awake        chan struct{}
	failedHoists map[hoist]bool

	interlock

	// working guards the rest. In a batch, its holder reaches no safepoint.
	working   sync.Mutex
	generator *codegen.Generator
	graph     ssa.Graph
	passes    opt.Optimizer
	unit      unit.Unit
}

// cool makes a method and its loops run for a share of their thresholds before they ask for the optimizer.
func (o *optimizer) cool(code *regcode.Code, share int32) {
	counters := code.Profile.Load().Counters
	for i := range counters {
		switch code.Instrs[i].Op {
		case regcode.Enter:
			counters[i].Heat = -o.Calls / share
		case regcode.Loop:
			counters[i].Heat = -o.BackEdges / share
		}
	}
}

// heated answers template code whose Enter or Loop at index has run often enough.
func (o *optimizer) heated(t *thread.Thread, m *class.Method, index int) {
	code, v := m.Code.Load(), versionsOf(m)
	counters, wanted := code.Profile.Load().Counters, 0
	if index == 0 {
		counters[0].Heat = -o.Calls / patienceShare
	} else {
		o.Profiler.Enter(&code.Instrs[index])
		if wanted = code.Target(index); v.optimizedAt(wanted) != nil {
			forgetEntries(code, index)
			return // and it stays hot, so that the next frame to come by moves over too
		}
		// If the loop starts anew often enough, the method as a whole is the better buy.
		counters[index].Heat = -o.BackEdges / patienceShare
		if counters[0].Heat > 1-o.Calls && v.optimizedAt(0) == nil && o.request(t, m, 0) {
			return
		}
	}
	o.request(t, m, wanted)
}

// forgetEntries takes back the counts of entering the loops around index. The rest
// of their trips will not be counted, so each entry would make them look shorter.
func forgetEntries(code *regcode.Code, index int) {
	counters := code.Profile.Load().Counters
	for end := index; end < len(code.Instrs); end++ {
		if code.Instrs[end].Op == regcode.Loop && code.Target(end) <= index && counters[end].Passed > 1 {
			counters[end].Passed--
		}
	}
}

// setTally has the draft of m, which makes so many postponed calls each time, ask to be compiled again at the end of its life.
func (o *optimizer) setTally(m *class.Method, postponed float64) {
	calls := max(postponed, 1) * float64(o.DraftLife) * float64(o.Calls)
	m.Code.Load().Counter(0).Passed = uint32(-int32(min(calls, math.MaxInt32)))
}

// outgrow answers a draft whose tally has run out.
func (o *optimizer) outgrow(t *thread.Thread, m *class.Method) {
	o.setTally(m, 1) // after which it urges again
	o.mu.Lock()
	v := versionsOf(m)
	v.thorough = true
	publish(m, v)
	o.mu.Unlock()
	o.request(t, m, 0)
}

// request reports whether it is the first for the method and the instruction.
func (o *optimizer) request(t *thread.Thread, m *class.Method, index int) bool {
	o.mu.Lock()
	same := func(r request) bool { return r.method == m && r.index == index }
	i := slices.IndexFunc(o.queue, same)
	if i >= 0 {
		o.queue[i].urges++
	}
	first := i < 0 && !same(o.current) && !versionsOf(m).isSettled(index)
	if first && !o.Batch {
		o.enqueue(t.Group, request{method: m, index: index})
	}
	o.mu.Unlock()
	if first {
		o.reportHot(t, m, index)
	}
	if first && o.Batch {
		o.optimize(t, request{method: m, index: index}, func(f func()) { f() })
	}
	return first
}

// enqueue needs JIT.mu.
func (o *optimizer) enqueue(threads *thread.Group, r request) {
	if o.queue = append(o.queue, r); o.awake == nil {
		o.awake = make(chan struct{}, 1)
		o.threads.Go(func() { o.serve(threads) })
	}
	select {
	case o.awake <- struct{}{}:
	default:
	}
}

// serve is the optimizer's thread. It has no frames, and is running only while it reads the heap.
func (o *optimizer) serve(threads *thread.Group) {
	t, err := threads.New(0)
	if err != nil {
		return // requests then go unanswered, and templates go on running
	}
	t.ID = event.NoThread
	for rings(t, o.awake) {
		for r, more := o.next(); more && !threads.HasEnded(); r, more = o.next() {
			o.optimize(t, r, func(f func()) {
				t.Unblock()
				defer t.Block()
				f()
			})
		}
	}
}

// next takes the request that has been asked for most.
func (o *optimizer) next() (request, bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.current = (request{}); len(o.queue) == 0 {
		return request{}, false
	}
	best := 0
	for i, r := range o.queue {
		if r.urges > o.queue[best].urges {
			best = i
		}
	}
	o.current = o.queue[best]
	o.queue = slices.Delete(o.queue, best, best+1)
	return o.current, true
}

// optimize compiles r and installs it. running runs a function during which t may read the heap.
func (o *optimizer) optimize(t *thread.Thread, r request, running func(func())) {
	o.working.Lock()
	defer o.working.Unlock()
	defer running(o.unit.Links.Release) // the roots of code that was not installed
	m, code, v := r.method, r.method.Code.Load(), versionsOf(r.method)
	if o.reuseFor(t, r, running) {
		return
	}
	o.reading.Lock()
	defer o.reading.Unlock()
	if v.isSettled(r.index) || m.Class.IsUnloaded() {
		return
	}
	job := job{method: m, index: r.index, tier: event.Optimized, reason: stillHot, generation: v.setbacks, started: time.Now()}
	o.mu.Lock()
	refusal := o.refusal(m)
	o.mu.Unlock()
	if v.setbacks >= 2*maxSetbacks {
		refusal = giveUp
	} else if refusal == "" {
		refusal = o.compile(t, &job, running)
	}

	o.mu.Lock()
	defer o.mu.Unlock()
	heat := int32(math.MinInt32)
	switch {
	case m.Class.IsUnloaded():
		return
	case refusal == event.Reason(errUnloaded.Error()):
		heat = 0
	case refusal != "":
	case slices.ContainsFunc(o.unit.Links.Assumes, func(m *class.Method) bool { return m.Overridden.Load() }):
		refusal, heat = overtaken, 0
	default:
		if refusal = o.install(t, job, &o.unit); refusal == "" {
			heat = 1
		}
	}
	o.reportRefusal(t, m, event.Optimized, refusal)
	setHeat(code, r.index, heat, refusal != "")
}

// setHeat sets that of the loops whose head is at index, and that of the method too if its own code has been refused.
func setHeat(code *regcode.Code, index int, heat int32, refused bool) {
	for i := range code.Instrs {
		if index == 0 && i == 0 && refused || code.Instrs[i].Op == regcode.Loop && code.Target(i) == index {
			code.Profile.Load().Counters[i].Heat = heat
		}
	}
}

// compile leaves its result in o.unit. A fault in it costs only the speed of one method.
func (o *optimizer) compile(t *thread.Thread, job *job, running func(func())) (refusal event.Reason) {
	defer func() {
		if fault := recover(); fault == errUnloaded {
			refusal = event.Reason(errUnloaded.Error())
		} else if fault != nil {
			if refusal = event.Reason(fmt.Sprint("the optimizer failed: ", fault)); o.OnFailure != nil {
				o.OnFailure(fmt.Errorf("optimizing %v: %v\n%s\n%v", job.method, fault, debug.Stack(), &o.graph))
			}
		}
	}()
	if o.generator == nil {
		o.generator = codegen.New(codegen.Config{Universe: o.u, Assembler: o.NewAssembler(), Stubs: o.stubs, Routines: o.routines})
	}
	o.unit.Reset(o.u)
	o.graph.Reset(job.method, job.index)
	config := build.Config{
		Universe: o.u, Supports: o.generator.Assembler.Supports, Inline: o.Inline, Cautious: job.generation >= maxSetbacks,
		Routines: o.routines, Poll: t.Poll, OptimizedSize: optimizedSize, Draft: job.index == 0 && o.DraftLife > 0 && !versionsOf(job.method).thorough,
	}
	if o.Batch {
		config.Poll = func() {}
	}
	err := o.build(config, running)
	if err == nil {
		o.runPasses(job)
		err = o.generator.Generate(&o.graph, &o.unit, o.room.end)
	}
	if err != nil {
		return event.Reason(err.Error())
	}
	return ""
}

func optimizedSize(m *class.Method) int {
	if c := versionsOf(m).optimizedAt(0); c != nil {
		return c.exits
	}
	return 0
}

func (o *optimizer) runPasses(job *job) {
	passes := &o.passes
	passes.Graph, passes.HoistFailed = &o.graph, func(loop, check meta.Offset) bool {
		o.mu.Lock()
		defer o.mu.Unlock()
		return o.failedHoists[hoist{loop, check}]
	}
	if vectors, has := o.generator.Assembler.(masm.VectorAssembler); has && o.Vectorize && vectors.VectorBytes() > 0 {
		passes.Vectors = vectors
	}
	if o.u.Events.Wants(event.OfRemarks) {
		passes.Remarks = &o.unit.Remarks
	}
	allowed := o.PassLimit
	for _, pass := range opt.Passes {
		if !pass.Required {
			if allowed--; allowed < 0 {
				continue
			}
		}
		if passes.Run(pass); o.OnFailure != nil {
			if err := o.graph.Check(); err != nil {
				panic(fmt.Sprintf("after the pass %q, %v", pass.Name, err))
			}
		}
		if o.Profiler.WantsGraphs(job.method) {
			job.graphs = append(job.graphs, event.Graph{Pass: pass.Name, Text: o.graph.String()})
		}
	}
}
