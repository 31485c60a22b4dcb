package profiler

import (
	"testing"
	"time"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
)

// armed returns a profiler, and a method with one loop that is about to run.
func armed(policy Policy) (*Profiler, *class.Method, *regcode.Instr) {
	p := New(Config{Policy: policy, Events: &event.Stream{Started: time.Now()}})
	m := &class.Method{Member: &classfile.Member{}, Class: &class.Class{}, Record: &meta.Method{}}
	code := &regcode.Code{Instrs: []regcode.Instr{{Op: regcode.Enter}, {Op: regcode.Loop}}}
	m.Code.Store(code)
	p.Arm(m, code)
	p.Start(m)
	return p, m, &code.Instrs[1]
}

const never = 100_000

// untilHot returns the number of the count that is hot, or never.
func untilHot(count func() bool) int {
	n := 1
	for n < never && !count() {
		n++
	}
	return n
}

func TestHotExactlyAtTheThreshold(t *testing.T) {
	for _, want := range []Thresholds{AtOnce, {2, 3}, Default} {
		p, m, loop := armed(Counters{want})
		calls, backEdges := untilHot(func() bool { return p.CountCall(m) }), untilHot(func() bool { return p.CountBackEdge(loop) })
		if got := (Thresholds{int32(calls), int32(backEdges)}); got != want {
			t.Errorf("hot at %v, want %v", got, want)
		}
		if !p.CountCall(m) || !p.CountBackEdge(loop) {
			t.Errorf("%v: it did not stay hot", want)
		}
	}
}

func TestIgnoredCodeIsNeverHot(t *testing.T) {
	p, m, loop := armed(Counters{AtOnce})
	untilHot(func() bool { return p.CountCall(m) })
	p.IgnoreCalls(m)
	p.IgnoreLoop(loop)
	if n := untilHot(func() bool { return p.CountCall(m) || p.CountBackEdge(loop) }); n != never {
		t.Errorf("hot at %d", n)
	}
}

func TestHasRun(t *testing.T) {
	p, _, loop := armed(Counters{Default})
	before := p.HasRun(loop)
	if p.CountBackEdge(loop); before || !p.HasRun(loop) {
		t.Errorf("HasRun is %v before a back edge, and %v after", before, p.HasRun(loop))
	}
}

func TestDecayNeedsARate(t *testing.T) {
	policy := Decay{Counters{Default}, time.Second}
	for interval, wantHot := range map[time.Duration]bool{time.Millisecond: true, 100 * time.Millisecond: false} {
		c, now := &Counter{Unit: event.Calls}, time.Duration(0)
		budget := policy.Count(c, 0, now)
		n := untilHot(func() bool {
			now += time.Duration(budget) * interval
			budget = policy.Count(c, budget, now)
			return budget == 0
		})
		if (n != never) != wantHot {
			t.Errorf("a call every %v is hot after %d budgets", interval, n)
		}
	}
}

func TestSamplingCountsOnlySamples(t *testing.T) {
	p, m, loop := armed(Sampling{Samples: 3})
	p.CountSamples(m, 2)
	if n := untilHot(func() bool { return p.CountCall(m) || p.CountBackEdge(loop) }); n != never {
		t.Errorf("hot at count %d", n)
	}
	if p.CountSamples(m, 1); !p.CountCall(m) || !p.CountBackEdge(loop) {
		t.Error("not hot after its samples")
	}
}
