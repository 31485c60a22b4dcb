// How hot code is found: the policy that the options ask for, and the clock that drives samples.

package vm

import (
	"cmp"
	"time"

	"github.com/lungo-vm/lungo/internal/journal"
	"github.com/lungo-vm/lungo/internal/options"
	"github.com/lungo-vm/lungo/internal/recording"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/profiler"
)

const (
	defaultHalfLife        = time.Second
	defaultSampleThreshold = 2
	// A policy must find hot code soon, while a recording must cost little.
	policyInterval    = time.Millisecond
	recordingInterval = 10 * time.Millisecond
)

func (m *machine) newProfiler() *profiler.Profiler {
	o := m.Options
	chosen, _ := policy(o)
	var earlier *journal.Journal
	if _, counts := chosen.(profiler.Counters); counts && o.Execution == options.Mixed {
		earlier = m.u.Space.Journal
	}
	return profiler.New(profiler.Config{
		Thresholds: thresholds(o), Policy: chosen, Events: m.u.Events, Watched: o.Record != "", Journal: earlier,
		Commands: profiler.Commands{
			Exclude: o.Exclude, CompileOnly: o.CompileOnly, DontInline: o.DontInline, Print: o.Print, Trace: o.TraceFrames,
		},
	})
}

// policy returns the policy, and how a recording describes it.
func policy(o *options.Options) (profiler.Policy, recording.Policy) {
	counters := profiler.Counters{Thresholds: thresholds(o)}
	d := recording.Policy{Name: options.Counters, Calls: int(counters.Calls), BackEdges: int(counters.BackEdges)}
	if o.Execution == options.Compiled {
		return counters, d
	}
	switch o.CompilePolicy {
	case options.Decay:
		d.Name, d.HalfLife = options.Decay, cmp.Or(o.CounterHalfLife, defaultHalfLife)
		return profiler.Decay{Counters: counters, HalfLife: d.HalfLife}, d
	case options.Sampling:
		d = recording.Policy{Name: options.Sampling, Samples: cmp.Or(o.SampleThreshold, defaultSampleThreshold), Interval: sampleInterval(o)}
		return profiler.Sampling{Samples: d.Samples}, d
	}
	return counters, d
}

// sampleInterval serves both the policy and a recording. The policy's need comes first, so that recording does not change it.
func sampleInterval(o *options.Options) time.Duration {
	if o.CompilePolicy == options.Sampling {
		return cmp.Or(o.SampleInterval, policyInterval)
	}
	return cmp.Or(o.SampleInterval, recordingInterval)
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
		for ticks := time.Tick(sampleInterval(m.Options)); ; {
			select {
			case <-ticks:
				group.Tick()
			case <-group.Done():
				return
			}
		}
	})
}
