// The end of a piece of machine code. It is retired when better can be made, and its running
// frames are left to finish. It is invalid when it would be wrong, and those frames are deoptimized.

package jit

import (
	"cmp"
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/unit"
)

// Why code is retired, or a frame deoptimized.
const (
	newPath     event.Reason = "a path ran for the first time"
	newReceiver event.Reason = "a call met a new receiver class"
	failedHoist event.Reason = "a check that was made ahead of its loop failed"
	throwsOften event.Reason = "exceptions have become common"
	outgrown    event.Reason = "it was a draft, and has stayed hot"
	lacksEntry  event.Reason = "another of its loops became hot"
	overridden  event.Reason = "a new class overrides a method that it calls directly"
	stressed    event.Reason = "deoptimization stress"
)

var reasonsByCause = [...]event.Reason{
	unit.Unlinked: newPath, unit.Unreached: newPath, unit.NewReceiver: newReceiver, unit.Hoisted: failedHoist,
	unit.Raises: throwsOften, unit.Unwinds: throwsOften,
}

func counterOf(f stack.Frame) *regcode.Counter { return f.Code.Counter(f.Index) }

// patience returns how often template code may leave before it is compiled again: about as
// often as costs what compiling does, and more each time, to bound the code that piles up.
func (j *JIT) patience(instrs, generation int) int32 {
	return min(int32(instrs), j.Profiler.Calls) * int32(1+generation)
}

// patience is the same for optimized code. A lower threshold says that compiling is to count for less.
func (o *optimizer) patience(instrs int) int32 {
	const instrsPerDeoptimization = 6 // so many are compiled in the time that deoptimizing a frame loses
	return 1 + min(o.Calls, OptimizerThresholds.Calls)*int32(instrs/instrsPerDeoptimization)/OptimizerThresholds.Calls
}

// retire needs j.mu.
func (j *JIT) retire(t *thread.Thread, c *code, reason event.Reason) {
	if c.retired.Swap(true) {
		return
	}
	v := versionsOf(c.Method)
	if c.Tier == event.Optimized {
		v.optimized = slices.DeleteFunc(slices.Clone(v.optimized), func(other *code) bool { return other == c })
		j.optimizer.cool(c.Method.Code.Load(), v, backoff(v.setbacks)/patienceShare)
	} else {
		v.template = nil
	}
	switch {
	case reason == wentCold && v.template == nil:
		v.evictions, v.generation = v.evictions+1, 0
	case reason == wentCold:
		v.evictions++
	case c.Tier == event.Optimized && reason != outgrown && reason != unloaded:
		v.setbacks++
	}
	publish(c.Method, v)
	j.dead += c.extent().size()
	j.considerSweep(t.Group)
	if j.u.Events.On() {
		j.u.Events.EmitFrom(t.ID, event.Retired{ID: int(c.ID), Method: c.Method.Event(), Tier: c.Tier, Reason: reason})
	}
}

// Left implements interp.Compiler.
func (j *JIT) Left(t *thread.Thread) {
	compiled, site := j.Stacks.SiteOf(stack.Top(t))
	c, cause := compiled.Owner.(*code), unit.Cause(site.Cause)
	f := j.Stacks.FrameAt(cmp.Or(site.Origin, site.PC), 0)
	switch {
	case cause < unit.Hot, cause == unit.Raises && !counterOf(f).Raised.IsCommon(), cause == unit.Unwinds && !counterOf(f).Unwound.IsCommon():
		return
	case cause == unit.Hot && c.isDraft:
		j.optimizer.outgrow(t, c.Method)
		return
	case cause == unit.Hot:
		j.optimizer.heated(t, f.Method, f.Index)
		return
	case cause == unit.Unlinked && c.Tier == event.Template && isUnlinkable(f.Code.Instrs[f.Index].Read()):
		return
	case cause == unit.Hoisted:
		j.mu.Lock()
		j.optimizer.failedHoists[hoist{site.PC, site.Origin}] = true
		j.mu.Unlock()
	case c.Tier == event.Optimized && cause < unit.Raises:
		counterOf(f).Surprised = true
	}
	reason, left := reasonsByCause[cause], c.patience.Add(-1)
	if left == 0 || left > 0 && c.Tier == event.Optimized { // template code leaves too often to tell of each time
		j.reportFrame(t, compiled, site, reason)
	}
	if left == 0 {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.retire(t, c, reason)
	}
}

// isUnlinkable reports whether new code would have to leave at in too.
func isUnlinkable(in regcode.Instr) bool {
	return in.Op.Info().Form.Has(regcode.Unlinked) && !in.HasRunEarly()
}

// Overridden deoptimizes all code that took m to have no override.
func (j *JIT) Overridden(t *thread.Thread, m *class.Method) {
	j.mu.Lock()
	dependents := j.dependents[m]
	for _, c := range dependents {
		c.invalid.Store(true)
		j.retire(t, c, overridden)
	}
	j.mu.Unlock()
	if len(dependents) == 0 {
		return
	}
	t.StopTheWorld("Deoptimize", func() {
		for _, other := range t.Group.Threads() {
			j.deoptimize(other, overridden, func(c *code) bool { return c.invalid.Load() })
		}
	})
	// Only now, so that a second class that overrides m meanwhile also waits for the frames to go.
	j.mu.Lock()
	defer j.mu.Unlock()
	delete(j.dependents, m)
}

// Stress deoptimizes every frame of t, for tests.
func (j *JIT) Stress(t *thread.Thread) { j.deoptimize(t, stressed, func(*code) bool { return true }) }

func (j *JIT) deoptimize(t *thread.Thread, reason event.Reason, selects func(*code) bool) {
	j.Stacks.Deoptimize(t, func(compiled *stack.Compiled, site *stack.Site) bool {
		selected := selects(compiled.Owner.(*code))
		if selected {
			j.reportFrame(t, compiled, site, reason)
		}
		return selected
	})
}
