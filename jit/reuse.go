// Machine code in the journal: recording each compilation, and taking those of earlier runs in place of compiling.

package jit

import (
	"time"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/journal"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/unit"
)

const (
	earlierRun event.Reason = "an earlier run has compiled it"
	// maxCandidates is how many of the latest compilations of a method are looked at.
	maxCandidates = 3
)

// codeKey has no index for templates, which serve every way into a method.
func codeKey(m *class.Method, tier event.Tier, index int) journal.Key {
	if tier == event.Template {
		return journal.KeyOf(journal.MachineCode, m.Word, 0)
	}
	return journal.KeyOf(journal.MachineCode, m.Word, 1+uint32(index))
}

// gather readies a unit for record. The calling thread must be running.
func (j *JIT) gather(result *unit.Unit) {
	result.MayBeKept = j.u.Space.Journal.IsRecording() && result.Conditions.Gather(&result.Links)
}

// record adds the result of a job to the journal, as it is before it is relocated. It needs j.mu.
func (j *JIT) record(job job, result *unit.Unit) {
	book := j.u.Space.Journal
	if !result.MayBeKept || j.ForAnyProgram && job.tier == event.Optimized {
		return
	}
	book.Reserve(journal.Roots, uint32(result.Conditions.RootsEnd()))
	book.Add(codeKey(job.method, job.tier, job.index), result.Encode)
	if j.expect(job); job.tier == event.Optimized {
		j.recordCounts(job.method, &result.Links)
	}
}

// expect has later runs look for the code of a job at the first call.
func (j *JIT) expect(job job) {
	if !j.ForAnyProgram && (job.tier == event.Template || job.index == 0) {
		j.u.Space.Journal.Mark(journal.KeyOf(journal.Hot, job.method.Word, 0))
	}
}

// reuse installs the code of an earlier run for a job, if any is right for this one.
// The calling thread must be running. With ahead it may reach a safepoint: see unit.Checker.IsLinked.
func (j *JIT) reuse(t *thread.Thread, job job, ahead bool) bool {
	candidates := 0
	for r := range j.u.Space.Journal.Records(codeKey(job.method, job.tier, job.index)) {
		job.reason, job.started = earlierRun, time.Now()
		conditions := unit.DecodeConditions(&r)
		if j.checker.IsLinked(t, &conditions, ahead) && j.adopt(t, job, &conditions, r) {
			return true
		}
		if candidates++; candidates == maxCandidates {
			break
		}
	}
	return false
}

// adopt reads the rest of the record.
func (j *JIT) adopt(t *thread.Thread, job job, conditions *unit.Conditions, r journal.Record) bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	m, v, result := job.method, versionsOf(job.method), &j.reused
	if job.generation = v.generation; j.refusal(m) != "" || job.tier == event.Template && v.template != nil {
		return false
	}
	// Templates fill the cache from its start, and were assembled for where they went.
	if result.Decode(&r); job.tier == event.Template && j.templateOrigin() > max(result.Origin, masm.Near) {
		return false
	}
	// The code of another program must suit this one, and is to leave no mark on its profile.
	isOwn := job.tier == event.Optimized || j.Profiler.IsExpected(m.Word)
	if !isOwn && !j.checker.Covers(conditions) {
		return false
	}
	links, holds := j.checker.Adopt(conditions)
	if !holds {
		return false
	}
	result.Links = links
	defer result.Links.Release() // the roots, if the code is not installed
	if isOwn {
		j.checker.Teach(t, conditions)
	}
	if job.tier == event.Optimized {
		j.recallCounts(&result.Links)
	}
	j.expect(job)
	return r.Spend() && j.install(t, job, result) == ""
}

// reuseEarly looks for code for a method that has none, and that was hot in an earlier run. That code is
// right only once the run has come far enough, so the calls between two tries double, up to the threshold.
// It reports whether m should go on in the interpreter for now.
func (j *JIT) reuseEarly(t *thread.Thread, m *class.Method, index int) (waits bool) {
	if j.u.Space.Journal == nil {
		return false
	}
	if index == 0 && j.optimizer != nil && j.reuse(t, job{method: m, tier: event.Optimized}, true) ||
		j.reuse(t, job{method: m, index: index, tier: event.Template}, true) {
		return false
	}
	if index != 0 || !j.Profiler.IsExpected(m.Word) {
		return false
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	v := versionsOf(m)
	if 2<<v.tries > j.Profiler.Calls+j.Profiler.Calls/2 || v.generation > 0 || len(v.optimized) > 0 || v.setbacks > 0 {
		return false
	}
	j.Profiler.Postpone(m.Record, 1<<v.tries)
	v.tries++
	publish(m, v)
	return true
}

// reuseFor answers a request with the code of an earlier run, if it can.
func (o *optimizer) reuseFor(t *thread.Thread, r request, running func(func())) (reused bool) {
	running(func() {
		m := r.method
		if reused = !m.Class.IsUnloaded() && !versionsOf(m).isSettled(r.index) && o.reuse(t, job{method: m, index: r.index, tier: event.Optimized}, false); reused {
			setHeat(m.Code.Load(), r.index, 1, false)
		}
	})
	return reused
}

// ExpectInSnapshot has the methods that were hot in an earlier run, and have their register code already, ask for machine code at once.
func (j *JIT) ExpectInSnapshot(end meta.Offset) {
	for word := range j.u.Space.Journal.Owners(journal.Hot) {
		if meta.Offset(word) < end {
			j.Profiler.Postpone(j.u.Space.Method(meta.MethodWord(word)), 1)
		}
	}
}
