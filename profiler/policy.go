// The policies. To try another, implement Policy and give it a name in internal/vm and internal/options.

package profiler

import (
	"cmp"
	"math"
	"time"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/options"
	"github.com/lungo-vm/lungo/internal/recording"
)

// A Policy says when a method or a loop is hot. The Profiler calls it from one thread at a time.
type Policy interface {
	// Threshold returns the value at which a counter of unit is hot, or zero if the policy ignores that unit.
	Threshold(unit event.Unit) int
	// Count adds n to c. It returns how many more may pass before it is called again, or zero if c is now hot.
	// With a new counter and an n of zero, it gives the first budget of every counter of that unit.
	Count(c *Counter, n int, now time.Duration) (budget int)
}

// A Counter is what a policy knows of the calls of a method, its samples, or the back edges of one loop.
type Counter struct {
	Unit    event.Unit
	Value   float64
	Updated time.Duration // for the policy's own use
}

// Thresholds say how many calls make a method hot, and how many back edges a loop.
type Thresholds struct {
	Calls, BackEdges int32
}

var (
	// Default is about where compiling starts to pay: a template costs as much to copy as
	// its instruction does to interpret a hundred times.
	Default = Thresholds{Calls: 200, BackEdges: 2000}
	// AtOnce finds everything hot.
	AtOnce = Thresholds{Calls: 1, BackEdges: 1}
)

// Counters finds hot whatever has run often enough, however long that took.
type Counters struct{ Thresholds }

// Threshold implements Policy.
func (p Counters) Threshold(unit event.Unit) int {
	switch unit {
	case event.Calls:
		return int(p.Calls)
	case event.BackEdges:
		return int(p.BackEdges)
	}
	return 0
}

// Count implements Policy.
func (p Counters) Count(c *Counter, n int, _ time.Duration) int {
	return add(c, n, p.Threshold(c.Unit))
}

// add returns how far c still is from the threshold.
func add(c *Counter, n, threshold int) int {
	c.Value += float64(n)
	return max(0, int(math.Ceil(float64(threshold)-c.Value)))
}

// Decay lets counts fade, so that it takes a rate to be hot, and a slow trickle never is.
type Decay struct {
	Counters
	HalfLife time.Duration
}

// decaySteps is how often a counter comes back to fade on its way to the threshold. So no timer has to visit them all.
const decaySteps = 16

// Count implements Policy.
func (p Decay) Count(c *Counter, n int, now time.Duration) int {
	c.Value *= math.Exp2(-float64(now-c.Updated) / float64(p.HalfLife))
	c.Updated = now
	threshold := p.Threshold(c.Unit)
	return min(add(c, n, threshold), 1+threshold/decaySteps)
}

// Sampling finds hot the methods in which the interpreter's time goes, however seldom they are called.
type Sampling struct{ Samples int }

// Threshold implements Policy.
func (p Sampling) Threshold(unit event.Unit) int {
	if unit == event.Samples {
		return p.Samples
	}
	return 0
}

// Count implements Policy.
func (p Sampling) Count(c *Counter, n int, _ time.Duration) int { return add(c, n, p.Samples) }

const (
	defaultHalfLife        = time.Second
	defaultSampleThreshold = 2
	// A policy must find hot code soon, while a recording must cost little.
	policyInterval    = time.Millisecond
	recordingInterval = 10 * time.Millisecond
)

// Choose returns the policy that the options ask for, and how a recording describes it.
func Choose(o *options.Options) (Policy, recording.Policy) {
	counters := Counters{Thresholds: ThresholdsOf(o)}
	d := recording.Policy{Name: options.Counters, Calls: int(counters.Calls), BackEdges: int(counters.BackEdges)}
	if o.Execution == options.Compiled {
		return counters, d
	}
	switch o.CompilePolicy {
	case options.Decay:
		d.Name, d.HalfLife = options.Decay, cmp.Or(o.CounterHalfLife, defaultHalfLife)
		return Decay{Counters: counters, HalfLife: d.HalfLife}, d
	case options.Sampling:
		d = recording.Policy{Name: options.Sampling, Samples: cmp.Or(o.SampleThreshold, defaultSampleThreshold), Interval: SampleInterval(o)}
		return Sampling{Samples: d.Samples}, d
	}
	return counters, d
}

// SampleInterval serves both the policy and a recording. The policy's need comes first, so that recording does not change it.
func SampleInterval(o *options.Options) time.Duration {
	if o.CompilePolicy == options.Sampling {
		return cmp.Or(o.SampleInterval, policyInterval)
	}
	return cmp.Or(o.SampleInterval, recordingInterval)
}

// ThresholdsOf returns those that the options ask for.
func ThresholdsOf(o *options.Options) Thresholds {
	defaults := Default
	if o.Execution == options.Compiled {
		defaults = AtOnce
	}
	return Thresholds{
		Calls:     cmp.Or(int32(o.CompileThreshold), defaults.Calls),
		BackEdges: cmp.Or(int32(o.BackEdgeThreshold), defaults.BackEdges),
	}
}
