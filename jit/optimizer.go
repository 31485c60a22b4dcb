// The optimizing tier: the way of one method through it.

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

// After so many setbacks a method is compiled with all its branches, and waits ever longer for that.
const maxSetbacks = 12

const (
	stillHot  event.Reason = "it stays hot in template code"
	overtaken event.Reason = "a class was loaded that broke what it assumed"
)

// A hoist is the moving of the check at one instruction ahead of the loop at another.
type hoist struct{ loop, check meta.Offset }

type optimizer struct {
	*JIT
	OptimizerConfig

	// JIT.mu guards these.
	queue        []request
	current      request
	stepped      time.Time // when it last took a request, or was woken for one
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
	if refusal == "" {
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
	case slices.ContainsFunc(o.unit.Links.Assumes, (*class.Method).IsOverridden):
		refusal, heat = overtaken, 0
	default:
		if refusal = o.install(t, job, &o.unit); refusal == "" {
			heat = 1
		}
	}
	o.reportRefusal(t, m, event.Optimized, refusal)
	setHeat(code, r.index, heat, refusal != "")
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
