// Machine code, and which of it each method runs.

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
)

// code is one compilation of a method.
type code struct {
	stack.Compiled
	entry    int              // of optimized code: the one instruction at which it starts
	entries  meta.Entries     // from Start
	loops    []unit.LoopEntry // of template code
	origin   meta.Offset      // that those are for
	isDraft  bool
	marks    unit.PackedMarks
	exits    int // where they start
	holdings unit.Holdings
	patience atomic.Int32 // how many more times it may leave for being out of date
	retired  atomic.Bool  // nothing new enters it
	invalid  atomic.Bool  // nor may any frame go on in it

	mortality

	// These belong to the sweeper.
	running     int         // the last sweep to find a thread in it
	asleep      atomic.Bool // no entry cell leads to it, and it has not been asked for since
	asleepSince time.Time
}

func (c *code) extent() extent { return extentAt(c.Start, c.Size) }

// versions is the code that a method has now, none of it retired. It is replaced whole, so that reading it takes no lock.
type versions struct {
	template   *code
	optimized  []*code // for the method's entry and for its loops
	thorough   bool    // a draft of it has stayed hot, so it gets no more drafts
	setbacks   int     // how often optimized code has been retired for being out of date
	generation int     // how many templates it has had, since the last that went cold
	evictions  int     // how often any of its code has gone cold
	tries      int     // how often the code of an earlier run has not been right yet
}

func versionsOf(m *class.Method) versions {
	if v, compiled := m.Attached().Compiled.Load().(*versions); compiled {
		return *v
	}
	return versions{}
}

// publish needs j.mu.
func publish(m *class.Method, v versions) {
	m.Attach().Compiled.Store(&v)
	setEntry(m, v)
}

// setEntry sends the callers of m to the best code that it has, unless that is asleep. It needs j.mu.
func setEntry(m *class.Method, v versions) {
	entries := meta.InterpreterEntries
	if c := cmp.Or(v.optimizedAt(0), v.template); c != nil && !c.asleep.Load() {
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

// isSettled reports whether there is optimized code for an instruction, and no better is wanted.
func (v versions) isSettled(index int) bool {
	c := v.optimizedAt(index)
	return c != nil && (!c.isDraft || !v.thorough)
}

// entry returns the best way for t into machine code at an instruction, or zero if there is none.
func (v versions) entry(t *thread.Thread, index int) (*code, meta.Offset) {
	if c := v.optimizedAt(index); c != nil && t.SP > t.ReturnLimit { // a loop's entry does not check the stack
		return c, c.enter(meta.InSlots)
	}
	return v.template, v.template.entryAt(index)
}

func (c *code) entryAt(index int) meta.Offset {
	if c == nil {
		return 0
	}
	if index == 0 {
		return c.enter(meta.InSlots)
	}
	if i, found := slices.BinarySearchFunc(c.loops, index, func(l unit.LoopEntry, index int) int { return l.Index - index }); found {
		return c.loops[i].At - c.origin + c.Start
	}
	return 0
}

// A job is a compilation in progress.
type job struct {
	method     *class.Method
	index      int // of the instruction that asked for it: 0, or the head of a loop
	tier       event.Tier
	reason     event.Reason
	generation int // how many compilations of the method, in its tier, came before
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
	m := job.method
	if len(result.Code) > j.room.size()/2 {
		return tooLarge
	}
	j.record(job, result)
	start, fits := j.place(job.tier, result)
	if !fits {
		return j.await(t, m)
	}
	kept := result.Outlast()
	c := &code{entry: job.index, entries: kept.Entries, loops: kept.Loops, origin: kept.Origin, holdings: result.Links.Hold()}
	c.marks, c.exits = result.PackMarks(), int(result.Marks[len(result.Marks)-1].Start)
	c.Compiled = stack.Compiled{
		Method: m, Tier: job.tier, Start: start, Size: len(kept.Code), Owner: c, Sites: kept.Sites, Places: kept.Places, Maps: kept.Maps, Spills: kept.Spills,
	}
	j.Stacks.Add(&c.Compiled)
	j.all = append(j.all, c)
	for _, assumed := range c.holdings.Assumes {
		j.dependents[assumed] = append(j.dependents[assumed], c)
	}
	if draft := versionsOf(m).optimizedAt(job.index); draft != nil && job.tier == event.Optimized {
		j.retire(t, draft, outgrown)
	}
	v := versionsOf(m)
	if job.tier == event.Template {
		v.template, v.generation = c, job.generation+1
		c.patience.Store(j.patience(result.Instrs, job.generation))
	} else {
		v.optimized = append(slices.Clip(v.optimized), c)
		c.patience.Store(j.optimizer.patience(result.Instrs))
		if c.isDraft = result.Postponed > 0; c.isDraft {
			j.optimizer.setTally(m, result.Postponed)
		}
	}
	publish(m, v)
	j.Profiler.Compiled(m)
	j.considerSweep(t.Group)

	took, total := time.Since(job.started), &j.totals[job.tier]
	if result.IsReused {
		total.Reused++
	} else {
		total.Methods, total.Bytecodes, total.Took = total.Methods+1, total.Bytecodes+result.Bytecodes, total.Took+took
	}
	if j.u.Events.On() {
		j.reportCompiled(t.ID, c, job, result, took)
	}
	return ""
}
