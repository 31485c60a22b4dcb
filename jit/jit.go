// Package jit manages machine code: when it is made, where it lives, what it assumes, and when it must go.
package jit

import (
	"fmt"
	"sync"
	"time"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/enter"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/slowpath"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/routine"
	"github.com/lungo-vm/lungo/jit/template"
	"github.com/lungo-vm/lungo/jit/unit"
	"github.com/lungo-vm/lungo/profiler"
)

// Why a method is compiled, or is not.
const (
	replacesOld event.Reason = "its earlier code was retired"
	overLimit   event.Reason = "the limit on compilations was reached"
	cacheFull   event.Reason = "the code cache is full"
	tooLarge    event.Reason = "its code would take over half of the code cache"
)

// Config is what a JIT works with.
type Config struct {
	Stacks        *stack.Walker
	Paths         *slowpath.Paths
	Profiler      *profiler.Profiler
	NewAssembler  func() masm.Assembler
	Inline        bool
	Limit         int              // how many methods it may compile
	CacheSize     int              // in bytes
	ForPerf       bool             // perf is to find the names of its code
	ForAnyProgram bool             // the journal is the one that every application starts from
	Optimizer     *OptimizerConfig // nil to stop at templates
	OnUnable      func(error)      // is told why the process can have no machine code
}

// A JIT is the interp.Compiler of one VM. A hot method gets its templates at once, on the thread that
// finds it hot: that is over sooner than another thread could be woken. The optimizer has a thread of its own.
type JIT struct {
	Config
	u         *class.Universe
	optimizer *optimizer
	checker   unit.Checker
	namer     unit.Namer
	threads   sync.WaitGroup // the optimizer's and the sweeper's

	// mu guards the rest, and changes to any method's versions. Its holder reaches no safepoint.
	mu sync.Mutex
	cache
	sweeper
	stubs      idiom.Stubs
	routines   *routine.Library
	templates  *template.Compiler
	failure    event.Reason // why nothing more can be compiled
	dependents map[*class.Method][]*code
	reused     unit.Unit
	counted    map[meta.MethodWord]bool // their profiles are in the journal
	totals     [event.Optimized + 1]Totals
}

// Totals sums up a compiler's work, installation included.
type Totals struct {
	Methods, Bytecodes int
	Took               time.Duration
	Reused             int // the methods whose code came from an earlier run, which count for nothing else
}

// New returns a JIT, which gets ready on another core while the JDK starts to boot.
func New(config Config) *JIT {
	j := &JIT{Config: config, u: config.Stacks.Universe, dependents: map[*class.Method][]*code{}}
	j.waiting, j.counted = map[*class.Method]struct{}{}, map[meta.MethodWord]bool{}
	j.checker = unit.Checker{Universe: j.u, Paths: j.Paths, Profile: j.profileOf}
	if config.Optimizer != nil {
		j.optimizer = &optimizer{JIT: j, OptimizerConfig: *config.Optimizer, failedHoists: map[hoist]bool{}}
	}
	j.mu.Lock()
	go func() {
		defer j.mu.Unlock()
		if err := j.start(); err != nil {
			j.failure = event.Reason(err.Error())
			j.OnUnable(err)
		}
	}()
	return j
}

// Wait waits for the threads of a JIT whose group has ended.
func (j *JIT) Wait() { j.threads.Wait() }

// Close frees what is not part of the Space, once nothing can ask for code.
func (j *JIT) Close() error {
	j.Wait()
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.memory == nil {
		return nil
	}
	return j.memory.Close()
}

// rings waits for a bell, and reports false if the VM has ended instead.
func rings(t *thread.Thread, bell <-chan struct{}) bool {
	select {
	case <-bell:
	case <-t.Group.Done():
	}
	return !t.Group.HasEnded()
}

// ring wakes the thread that waits for a bell, unless that has rung already.
func ring(bell chan<- struct{}) {
	select {
	case bell <- struct{}{}:
	default:
	}
}

// Totals returns the work that a tier has done so far.
func (j *JIT) Totals(tier event.Tier) Totals {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.totals[tier]
}

// Stubs implements interp.Compiler.
func (j *JIT) Stubs() *enter.Stubs { return &j.stubs.Stubs }

// StoreArguments implements interp.Compiler.
func (j *JIT) StoreArguments(t *thread.Thread, m *class.Method) {
	idiom.InRegisters(m, func(arg idiom.Argument) { *stack.Slots(t.FP).At(regcode.Slot(arg.Slot)) = t.Registers[arg.Reg] })
}

// Entry implements interp.Compiler.
func (j *JIT) Entry(t *thread.Thread, m *class.Method, index int) meta.Offset {
	if index != 0 {
		if j.optimizer != nil {
			j.optimizer.countTrip(t, m, index)
		}
		index = m.Code.Load().Target(index)
	}
	if c, entry := versionsOf(m).entry(t, index); entry != 0 && !c.asleep.Load() {
		return entry
	} else if c == nil && j.reuseEarly(t, m, index) {
		return 0
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if _, entry := versionsOf(m).entry(t, index); entry == 0 {
		j.reportRefusal(t, m, event.Template, j.compile(t, m, index))
	}
	c, entry := versionsOf(m).entry(t, index)
	if entry != 0 {
		c.wake()
	}
	return entry
}

// start makes the code area and its stubs.
func (j *JIT) start() (err error) {
	if err = j.openCache(); err != nil {
		return err
	}
	if err = enter.HandleSignals(); err != nil {
		return err
	}
	asm := j.NewAssembler()
	stubs, bytes, err := idiom.EmitStubs(asm)
	if err != nil {
		return err
	}
	j.stubs = stubs
	j.Stacks.SetInterpreterReturn(stubs.InterpreterReturn)
	j.write(meta.CodeStart, bytes)
	j.routines = routine.NewLibrary(routine.Config{Universe: j.u, Assembler: j.NewAssembler(), Area: routinesStart, Write: j.write})
	j.checker.Routines = j.routines
	j.templates = template.New(template.Config{
		Universe: j.u, Assembler: asm, Stubs: stubs, Routines: j.routines, Inline: j.Inline, HasRun: j.Profiler.HasRun, Profile: j.profileOf,
	})
	j.templates.Warm()
	j.routines.Warm()
	j.populate(extentAt(cacheStart, 1))
	return nil
}

// profileOf needs j.mu.
func (j *JIT) profileOf(code *regcode.Code) *regcode.Profile {
	if j.optimizer == nil || code.Bytecodes == 0 || code.Profile.Load() != nil { // a native has nothing to optimize
		return code.Profile.Load()
	}
	profile, err := code.NewProfile(j.u.SpaceOf(j.u.MethodOfCode(code.Start).Class))
	if err != nil {
		return nil // with metaspace full, the method is only never optimized
	}
	code.Profile.Store(profile)
	j.optimizer.cool(code, versions{}, 1)
	return profile
}

// refusal says why m cannot be compiled now, if it cannot. It needs j.mu.
func (j *JIT) refusal(m *class.Method) event.Reason {
	if j.totals[event.Template].Methods+j.totals[event.Optimized].Methods >= j.Limit {
		j.failure = overLimit
	}
	if refusal := j.Profiler.Commands.Refusal(m); refusal != "" {
		return refusal
	}
	return j.failure
}

// compile gives m templates because of the instruction at index, or says why not. It needs j.mu.
func (j *JIT) compile(t *thread.Thread, m *class.Method, index int) (refusal event.Reason) {
	job := job{method: m, index: index, tier: event.Template, reason: replacesOld, started: time.Now()}
	old := versionsOf(m)
	if job.generation = old.generation; old.generation == 0 {
		j.Profiler.Report(t, m, job.bci())
		job.reason = j.Profiler.Reason(job.bci())
	}
	if refusal := j.refusal(m); refusal != "" {
		return refusal
	}
	if j.room.largest() == 0 {
		return j.await(t, m)
	}
	result, err := j.templates.Compile(m, j.templateOrigin())
	if err != nil {
		panic(fmt.Sprintf("compiling %v: %v", m, err)) // the assembler refuses only what no template should ask for
	}
	defer result.Links.Release() // the roots, if the code is not installed
	if j.gather(result); old.template != nil {
		j.retire(t, old.template, lacksEntry)
	}
	return j.install(t, job, result)
}
