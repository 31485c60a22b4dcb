// The execution engine: the interpreter, the profiler and the compiler, wired as the options ask.

package vm

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"time"

	"github.com/lungo-vm/lungo/internal/callsite"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/options"
	"github.com/lungo-vm/lungo/internal/slowpath"
	"github.com/lungo-vm/lungo/internal/snapshot"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/trace"
	"github.com/lungo-vm/lungo/interp"
	"github.com/lungo-vm/lungo/jit"
	"github.com/lungo-vm/lungo/profiler"
)

// crashStatus is what a shell reports for HotSpot after a crash, which aborts.
const crashStatus = 134

type engine struct {
	options     *options.Options
	interpreter *interp.Interpreter
	paths       *slowpath.Paths
	profiler    *profiler.Profiler
	jit         *jit.JIT // nil under -Xint
	stressed    atomic.Bool
	slowPaths   atomic.Int64 // since then
}

func (m *machine) newEngine(stacks *stack.Walker, natives *native.Registry, p *profiler.Profiler) *engine {
	o := m.Options
	interpreter := &interp.Interpreter{Stacks: stacks, Paths: slowpath.New(stacks, natives, p), Profiler: p}
	m.u.Runner = interpreter
	if !tunesLambdas(o) {
		m.u.LinkDirectly = (&callsite.Linker{Universe: m.u}).Link
	}
	if len(o.TraceFrames) > 0 {
		interpreter.Paths.Tracer = trace.New(stacks, m.Stdout)
	}
	if m.dormant {
		m.watcher = snapshot.Watch(m.u, natives)
		interpreter.Paths.Watcher = m.watcher
	}
	e := &engine{options: o, interpreter: interpreter, paths: interpreter.Paths, profiler: p}
	if o.Execution == options.Interpreted {
		return e
	}
	e.jit = jit.New(jit.Config{
		Stacks: stacks, Paths: e.paths, Profiler: p, NewAssembler: m.newAssembler, Inline: o.Inline, Limit: o.CompileLimit, ForPerf: o.PerfMap,
		CacheSize: int(o.CodeCacheSize), Optimizer: m.optimizerConfig(), ForAnyProgram: m.training,
		OnUnable: func(err error) { _, _ = fmt.Fprintf(m.Stderr, "lungo warning: all code is interpreted: %v\n", err) },
	})
	interpreter.Compiler, interpreter.Paths.Left, m.u.OnOverride = e.jit, e.jit.Left, e.jit.Overridden
	interpreter.OnFault = func(t *thread.Thread) { m.crash(e.jit.DescribeFault(t)) }
	if o.DeoptStressInterval > 0 || o.SweepStressInterval > 0 {
		interpreter.BeforeSlowPath = e.stress
	}
	return e
}

// tunesLambdas reports whether a property has a say in how the JDK links them.
func tunesLambdas(o *options.Options) bool {
	for name := range o.Properties {
		if strings.HasPrefix(name, "jdk.internal.lambda.") || strings.HasPrefix(name, "jdk.invoke.LambdaMetafactory.") {
			return true
		}
	}
	return false
}

func (m *machine) optimizerConfig() *jit.OptimizerConfig {
	const optimizedLevel = 4
	o, defaults := m.Options, jit.OptimizerThresholds
	if o.TieredStopAtLevel < optimizedLevel {
		return nil
	}
	config := &jit.OptimizerConfig{Batch: o.Batch, DraftLife: o.DraftLife, PassLimit: o.PassLimit, Vectorize: o.UseAVX >= 2, Thresholds: profiler.Thresholds{
		Calls:     cmp.Or(int32(o.OptimizeThreshold), defaults.Calls),
		BackEdges: cmp.Or(int32(o.OptimizeBackEdgeThreshold), defaults.BackEdges),
	}}
	if o.VerifyOptimizer {
		config.OnFailure = func(err error) { m.crash(err.Error()) }
	}
	return config
}

// crash ends the process, since any memory may have been overwritten.
func (m *machine) crash(report string) {
	if m.Host != nil {
		go func() { panic("lungo has crashed: " + report) }() // where nothing can recover
		select {}
	}
	_, _ = fmt.Fprintf(m.Stderr, "lungo has crashed: %s", report)
	m.halt(crashStatus)
}

func (m *machine) startStress(t *thread.Thread) {
	m.collector.SetStressInterval(t, m.Options.GCStressInterval)
	m.engine.stressed.Store(true)
}

func (e *engine) wait() {
	if e.jit != nil {
		e.jit.Wait()
	}
}

func (e *engine) close() error {
	if e == nil || e.jit == nil {
		return nil
	}
	return e.jit.Close()
}

func (e *engine) stress(t *thread.Thread) {
	if !e.stressed.Load() {
		return
	}
	n := e.slowPaths.Add(1)
	if interval := int64(e.options.DeoptStressInterval); interval > 0 && n%interval == 0 {
		e.jit.Stress(t)
	}
	if interval := int64(e.options.SweepStressInterval); interval > 0 && n%interval == 0 {
		e.jit.StressSweep(t)
	}
}

func (e *engine) compileTime() time.Duration {
	if e.jit == nil {
		return 0
	}
	return e.jit.Totals(event.Template).Took + e.jit.Totals(event.Optimized).Took
}

func (e *engine) cacheUsage(resetPeak bool) (used, peak, committed, capacity int) {
	if e.jit == nil {
		return 0, 0, 0, int(e.options.CodeCacheSize)
	}
	return e.jit.CacheUsage(resetPeak)
}

// report prints what -XX:+CITime asks for.
func (e *engine) report(w io.Writer) {
	if e.jit == nil || !e.options.CITime {
		return
	}
	for tier, name := range []string{event.Template: "Template", event.Optimized: "Optimizing"} {
		if totals := e.jit.Totals(event.Tier(tier)); name != "" {
			seconds := totals.Took.Seconds()
			_, _ = fmt.Fprintf(w, "%s compiler: %d methods, %d bytecodes, %.3f ms, %.0f bytecodes/s\n",
				name, totals.Methods, totals.Bytecodes, seconds*1e3, float64(totals.Bytecodes)/cmp.Or(seconds, 1))
			if totals.Reused > 0 {
				_, _ = fmt.Fprintf(w, "  and %d methods from earlier runs\n", totals.Reused)
			}
		}
	}
}
