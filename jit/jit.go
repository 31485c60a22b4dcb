// Package jit manages machine code: when it is made, where it lives, what it assumes, and when it must go.
package jit

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/enter"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/template"
	"github.com/lungo-vm/lungo/mmap"
	"github.com/lungo-vm/lungo/profiler"
)

// Why a method is compiled, or is not.
const (
	replacesOld event.Reason = "its earlier code was retired"
	overLimit   event.Reason = "the limit on compilations was reached"
	cacheFull   event.Reason = "the code cache is full"
)

// Config is what a JIT works with.
type Config struct {
	Stacks       *stack.Walker
	Profiler     *profiler.Profiler
	NewAssembler func() masm.Assembler
	Inline       bool
	Limit        int  // how many methods it may compile
	ForPerf      bool // perf is to find the names of its code
}

// A JIT is the interp.Compiler of one VM. A hot method is compiled at once,
// on the thread that finds it hot: that is over sooner than another thread could be woken.
type JIT struct {
	Config
	u *class.Universe

	// mu guards the rest. Its holder reaches no safepoint.
	mu         sync.Mutex
	memory     *mmap.Executable
	next       meta.Offset // the first free granule of the code area
	stubs      template.Stubs
	templates  *template.Compiler
	failure    event.Reason // why nothing more can be compiled
	dependents map[*class.Method][]*code
	totals     Totals
}

// Totals sums up the compiler's work, installation included.
type Totals struct {
	Methods, Bytecodes int
	Took               time.Duration
}

// code is one compilation of a method.
type code struct {
	stack.Compiled
	loops      []template.LoopEntry
	marks      []template.Mark
	generation int          // how many compilations of the method came before
	patience   atomic.Int32 // how many more times it may leave for being out of date
	retired    atomic.Bool  // nothing new enters it
	invalid    atomic.Bool  // nor may any frame go on in it
}

// New returns a JIT. It costs nothing until the first compilation.
func New(config Config) *JIT {
	return &JIT{Config: config, u: config.Stacks.Universe, dependents: map[*class.Method][]*code{}}
}

// Totals returns the work done so far.
func (j *JIT) Totals() Totals {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.totals
}

// Stubs implements interp.Compiler.
func (j *JIT) Stubs() (call, ret mmap.Addr) {
	return j.u.Space.Addr(j.stubs.Call), j.u.Space.Addr(j.stubs.Return)
}

func latest(m *class.Method) *code {
	c, _ := m.Compiled.Load().(*code)
	return c
}

// entry returns the way into c at an instruction, or zero if it has none, or is nil or retired.
func (c *code) entry(index int) meta.Offset {
	if c == nil || c.retired.Load() {
		return 0
	}
	if index == 0 {
		return c.Start
	}
	if i, found := slices.BinarySearchFunc(c.loops, index, func(l template.LoopEntry, index int) int { return l.Index - index }); found {
		return c.loops[i].At
	}
	return 0
}

// Entry implements interp.Compiler.
func (j *JIT) Entry(t *thread.Thread, m *class.Method, index int) meta.Offset {
	if entry := latest(m).entry(index); entry != 0 {
		return entry
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if latest(m).entry(index) == 0 {
		if refusal := j.compile(t, m, index); refusal != "" && j.u.Events.On() {
			j.u.Events.EmitFrom(t.ID, event.NotCompiled{Method: m.Event(), Tier: event.Template, Reason: refusal})
		}
	}
	return latest(m).entry(index)
}

// start makes the code area and its stubs.
func (j *JIT) start() (err error) {
	newMemory := mmap.NewExecutable
	if j.ForPerf {
		newMemory = mmap.NewAnonymousExecutable
	}
	if j.memory, err = newMemory(j.u.Space.Sub(meta.CodeStart, meta.CodeSize)); err != nil {
		return err
	}
	if err = enter.HandleSignals(); err != nil {
		return err
	}
	asm := j.NewAssembler()
	stubs, bytes, err := template.EmitStubs(asm)
	if err != nil {
		return err
	}
	j.stubs, j.next = stubs, meta.CodeStart
	j.place(bytes)
	j.Stacks.InterpreterReturn = stack.Word(j.u.Space.Addr(stubs.InterpreterReturn))
	j.templates = template.New(template.Config{Universe: j.u, Assembler: asm, Stubs: stubs, Inline: j.Inline, HasRun: j.Profiler.HasRun})
	return nil
}

// place writes code at the first free granule.
func (j *JIT) place(bytes []byte) {
	j.memory.Write(j.u.Space.Addr(j.next), bytes)
	j.next += mmap.AlignUp(meta.Offset(len(bytes)), meta.Granule)
}

// compile compiles m because of the instruction at index, or says why not.
func (j *JIT) compile(t *thread.Thread, m *class.Method, index int) (refusal event.Reason) {
	old, bci, reason := latest(m), event.NoBCI, replacesOld
	if index != 0 {
		bci = int(m.Code.Load().Notes[index].BCI)
	}
	if old == nil {
		j.Profiler.Report(t, m, bci)
		reason = j.Profiler.Reason(bci)
	}
	if refusal := j.Profiler.Commands.Refusal(m); refusal != "" {
		return refusal
	}
	started := time.Now()
	if j.templates == nil && j.failure == "" {
		if err := j.start(); err != nil {
			j.failure = event.Reason(err.Error())
		}
	}
	if j.totals.Methods >= j.Limit {
		j.failure = overLimit
	}
	if j.failure != "" {
		return j.failure
	}
	result, err := j.templates.Compile(m, j.next)
	if err != nil {
		panic(fmt.Sprintf("compiling %v: %v", m, err)) // the assembler refuses only what no template should ask for
	}
	if int(j.next)+len(result.Code) > meta.CodeStart+meta.CodeSize {
		j.failure = cacheFull
		return j.failure
	}
	c := j.install(t, m, result, old)

	took := time.Since(started)
	j.totals = Totals{j.totals.Methods + 1, j.totals.Bytecodes + result.Bytecodes, j.totals.Took + took}
	if j.u.Events.On() {
		j.u.Events.EmitFrom(t.ID, event.Compiled{
			ID: int(c.ID), Method: m.Event(), Tier: c.Tier, BCI: bci, Reason: reason,
			Bytecodes: result.Bytecodes, CodeBytes: c.Size, Took: took,
		})
		j.reportInlining(t.ID, &c.Compiled, result.Decisions)
		j.reportCode(t.ID, &c.Compiled, c.marks)
	}
	return ""
}

func (j *JIT) install(t *thread.Thread, m *class.Method, result *template.Result, old *code) *code {
	c := &code{loops: slices.Clone(result.Loops), marks: slices.Clone(result.Marks)}
	c.Compiled = stack.Compiled{
		Method: m, Tier: event.Template, Start: j.next, Size: len(result.Code),
		Sites: slices.Clone(result.Sites), Places: slices.Clone(result.Places), Owner: c,
	}
	if old != nil {
		c.generation = old.generation + 1
		j.retire(t, old, lacksEntry)
	}
	c.patience.Store(j.patience(result.Instrs, c.generation))
	j.place(result.Code)
	j.Stacks.Add(&c.Compiled)
	for _, assumed := range result.Assumes {
		j.dependents[assumed] = append(j.dependents[assumed], c)
	}
	m.Compiled.Store(c)
	m.Record.SetEntry(c.Start)
	j.Profiler.Compiled(m)
	return c
}

// Close releases the code area.
func (j *JIT) Close() error {
	if j.memory == nil {
		return nil
	}
	return j.memory.Close()
}
