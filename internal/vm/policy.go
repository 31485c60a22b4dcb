// How hot code is found: the policy that the options ask for, and the clock that drives samples.

package vm

import (
	"time"

	"github.com/lungo-vm/lungo/internal/journal"
	"github.com/lungo-vm/lungo/internal/options"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/profiler"
)

func (m *machine) newProfiler() *profiler.Profiler {
	o := m.Options
	chosen, _ := profiler.Choose(o)
	var earlier *journal.Journal
	if _, counts := chosen.(profiler.Counters); counts && o.Execution == options.Mixed {
		earlier = m.u.Space.Journal
	}
	return profiler.New(profiler.Config{
		Thresholds: profiler.ThresholdsOf(o), Policy: chosen, Events: m.u.Events, Watched: o.Record != "", Journal: earlier,
		Commands: profiler.Commands{
			Exclude: o.Exclude, CompileOnly: o.CompileOnly, DontInline: o.DontInline, Print: o.Print, Trace: o.TraceFrames,
		},
	})
}

// startSampling starts the clock, if anything needs it.
func (m *machine) startSampling(group *thread.Group, stacks *stack.Walker, p *profiler.Profiler) {
	if m.recorder == nil && !p.Samples() {
		return
	}
	group.OnTick = func(t *thread.Thread, ticks int) {
		if m.recorder != nil {
			m.recorder.Sample(t, ticks)
		}
		for f := range stacks.Frames(t) {
			if p.Samples() && f.Compiled == nil {
				p.CountSamples(f.Method, ticks)
			}
			break
		}
	}
	m.background.Go(func() {
		for ticks := time.Tick(profiler.SampleInterval(m.Options)); ; {
			select {
			case <-ticks:
				group.Tick()
			case <-group.Done():
				return
			}
		}
	})
}
