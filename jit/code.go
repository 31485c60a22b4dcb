// Machine code, its place in the code area, and which of it each method runs.

package jit

import (
	"cmp"
	"slices"
	"sync/atomic"
	"time"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/unit"
	"github.com/lungo-vm/lungo/mmap"
)

// code is one compilation of a method.
type code struct {
	stack.Compiled
	entry      int              // of optimized code: the one instruction at which it starts
	entries    meta.Entries     // from Start
	loops      []unit.LoopEntry // of template code
	marks      []unit.Mark
	generation int          // how many compilations of the method, in its tier, came before
	patience   atomic.Int32 // how many more times it may leave for being out of date
	retired    atomic.Bool  // nothing new enters it
	invalid    atomic.Bool  // nor may any frame go on in it
}

// versions is the code that a method has now. It is replaced whole, so that reading it takes no lock.
type versions struct {
	template  *code   // perhaps retired
	optimized []*code // for the method's entry and for its loops, none of it retired
	setbacks  int     // how often optimized code has been retired
}

func versionsOf(m *class.Method) versions {
	if v, compiled := m.Compiled.Load().(*versions); compiled {
		return *v
	}
	return versions{}
}

// publish needs j.mu.
func publish(m *class.Method, v versions) {
	m.Compiled.Store(&v)
	entries := meta.InterpreterEntries
	if c := cmp.Or(v.optimizedAt(0), v.template); c != nil && !c.retired.Load() {
		entries = meta.Entries{c.enter(meta.InSlots), c.enter(meta.InRegisters)}
	}
	m.Record.SetEntries(entries)
}

func (c *code) enter(e meta.Entry) meta.Offset { return c.Start + c.entries[e] }

func (v versions) optimizedAt(index int) *code {
	for _, c := range v.optimized {
		if c.entry == index {
			return c
		}
	}
	return nil
}

// entry returns the best way for t into machine code at an instruction, or zero if there is none.
func (v versions) entry(t *thread.Thread, index int) meta.Offset {
	if c := v.optimizedAt(index); c != nil && t.SP > t.ReturnLimit { // a loop's entry does not check the stack
		return c.enter(meta.InSlots)
	}
	return v.template.entryAt(index)
}

func (c *code) entryAt(index int) meta.Offset {
	if c == nil || c.retired.Load() {
		return 0
	}
	if index == 0 {
		return c.enter(meta.InSlots)
	}
	if i, found := slices.BinarySearchFunc(c.loops, index, func(l unit.LoopEntry, index int) int { return l.Index - index }); found {
		return c.loops[i].At
	}
	return 0
}

// An area is the part of the code area that one tier has left. With one each, a compiler knows where its code will go.
type area struct{ next, ready, end meta.Offset }

// reserve sets the last size bytes of a aside.
func (a *area) reserve(size meta.Offset) meta.Offset {
	a.end -= size
	return a.end
}

// populateSize is how much of an area gets its pages at a time.
const populateSize = 64 << 10

// place writes code at the first free granule of a tier, and reports whether it fits. It needs j.mu.
func (j *JIT) place(tier event.Tier, bytes []byte) bool {
	a := &j.areas[tier]
	if len(bytes) > int(a.end-a.next) {
		return false
	}
	if end := a.next + meta.Offset(len(bytes)); end > a.ready {
		end = min(mmap.AlignUp(end, populateSize), a.end)
		j.memory.Populate(j.u.Space.Sub(uintptr(a.ready), uintptr(end-a.ready)))
		a.ready = end
	}
	j.memory.Write(j.u.Space.Addr(a.next), bytes)
	a.next += mmap.AlignUp(meta.Offset(len(bytes)), meta.Granule)
	return true
}

// A job is a compilation in progress.
type job struct {
	method     *class.Method
	index      int // of the instruction that asked for it: 0, or the head of a loop
	tier       event.Tier
	reason     event.Reason
	generation int
	started    time.Time
	graphs     []event.Graph
}

func (job *job) bci() int {
	if job.index == 0 {
		return event.NoBCI
	}
	return int(job.method.Code.Load().Notes[job.index].BCI)
}

// install makes the result of a job what its method runs, or says why not. It needs j.mu.
func (j *JIT) install(t *thread.Thread, job job, result *unit.Unit) (refusal event.Reason) {
	m, start := job.method, j.areas[job.tier].next
	if !j.place(job.tier, result.Code) {
		j.failure = cacheFull
		return cacheFull
	}
	c := &code{entry: job.index, entries: result.Entries, loops: slices.Clone(result.Loops), marks: slices.Clone(result.Marks), generation: job.generation}
	c.Compiled = stack.Compiled{
		Method: m, Tier: job.tier, Start: start, Size: len(result.Code), Owner: c,
		Sites: slices.Clone(result.Sites), Places: slices.Clone(result.Places), Maps: slices.Clone(result.Maps), Spills: result.Spills,
	}
	j.Stacks.Add(&c.Compiled)
	for _, assumed := range result.Assumes {
		j.dependents[assumed] = append(j.dependents[assumed], c)
	}
	v := versionsOf(m)
	if job.tier == event.Template {
		v.template = c
		c.patience.Store(j.patience(result.Instrs, c.generation))
	} else {
		v.optimized = append(slices.Clip(v.optimized), c)
		c.patience.Store(1)
	}
	publish(m, v)
	j.Profiler.Compiled(m)

	took, total := time.Since(job.started), &j.totals[job.tier]
	*total = Totals{total.Methods + 1, total.Bytecodes + result.Bytecodes, total.Took + took}
	if j.u.Events.On() {
		j.reportCompiled(t.ID, c, job, result, took)
	}
	return ""
}
