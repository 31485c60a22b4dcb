// Asking for the optimizer: the heat that template code and drafts count, and the queue of the optimizer's thread.

package jit

import (
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
)

// patienceShare is the part of its threshold that a method or a loop runs for between two requests.
const patienceShare = 4

// overdue is how long the optimizer may take no request before it is thought to lack a processor: over one of Go's time slices.
const overdue = 25 * time.Millisecond

// A request is for a method, from the instruction at index on.
type request struct {
	method *class.Method
	index  int
	urges  int // how often it has been asked for
}

// cool makes a method, and those of its loops that lack optimized code, run for so many times their thresholds before they ask for it.
func (o *optimizer) cool(code *regcode.Code, v versions, times float64) {
	counters := code.Profile.Load().Counters
	heat := func(threshold int32) int32 { return -int32(min(float64(threshold)*times, math.MaxInt32)) }
	for i := range counters {
		switch op := code.Instrs[i].Op; {
		case op == regcode.Enter:
			counters[i].Heat = heat(o.Calls)
		case op == regcode.Loop && v.optimizedAt(code.Target(i)) == nil:
			counters[i].Heat = heat(o.BackEdges)
		}
	}
}

// backoff returns how many times longer than at first a method waits to be optimized again. That keeps the time spent
// on compiling it a small part of what it runs for, and yet a method whose phases have all been seen ends up optimized.
func backoff(setbacks int) float64 {
	const setbacksPerDoubling, maxDoublings = 2, 10
	return math.Exp2(float64(min(max(setbacks-maxSetbacks, 0)/setbacksPerDoubling, maxDoublings)))
}

// countTrip counts a back edge that the interpreter takes in place of template code.
// Without it, a loop that leaves that code on every trip, as by throwing, would never get hot.
func (o *optimizer) countTrip(t *thread.Thread, m *class.Method, loop int) {
	code, v := m.Code.Load(), versionsOf(m)
	if v.template == nil || v.optimizedAt(code.Target(loop)) != nil {
		return
	}
	counter := code.Counter(loop)
	if counter.Reached, counter.Heat = counter.Reached+1, counter.Heat+1; counter.Heat > 0 && code.Profile.Load() != nil {
		o.heated(t, m, loop)
	}
}

// heated answers template code whose Enter or Loop at index has run often enough.
func (o *optimizer) heated(t *thread.Thread, m *class.Method, index int) {
	code, v := m.Code.Load(), versionsOf(m)
	counters, wanted := code.Profile.Load().Counters, 0
	if index == 0 {
		counters[0].Heat = -o.Calls / patienceShare
	} else {
		o.Profiler.Enter(&code.Instrs[index])
		if wanted = code.Target(index); v.optimizedAt(wanted) != nil {
			forgetEntries(code, index)
			return // and it stays hot, so that the next frame to come by moves over too
		}
		// If the loop starts anew often enough, the method as a whole is the better buy.
		counters[index].Heat = -o.BackEdges / patienceShare
		if counters[0].Heat > 1-o.Calls && v.optimizedAt(0) == nil && o.request(t, m, 0) {
			return
		}
	}
	o.request(t, m, wanted)
}

// forgetEntries takes back the counts of entering the loops around index. The rest
// of their trips will not be counted, so each entry would make them look shorter.
func forgetEntries(code *regcode.Code, index int) {
	counters := code.Profile.Load().Counters
	for end := index; end < len(code.Instrs); end++ {
		if code.Instrs[end].Op == regcode.Loop && code.Target(end) <= index && counters[end].Passed > 1 {
			counters[end].Passed--
		}
	}
}

// setTally has the draft of m, which makes so many postponed calls each time, ask to be compiled again at the end of its life.
func (o *optimizer) setTally(m *class.Method, postponed float64) {
	calls := max(postponed, 1) * float64(o.DraftLife) * float64(o.Calls)
	m.Code.Load().Counter(0).Passed = uint32(-int32(min(calls, math.MaxInt32)))
}

// outgrow answers a draft whose tally has run out.
func (o *optimizer) outgrow(t *thread.Thread, m *class.Method) {
	o.setTally(m, 1) // after which it urges again
	o.mu.Lock()
	v := versionsOf(m)
	v.thorough = true
	publish(m, v)
	o.mu.Unlock()
	o.request(t, m, 0)
}

// request reports whether it is the first for the method and the instruction.
func (o *optimizer) request(t *thread.Thread, m *class.Method, index int) bool {
	o.mu.Lock()
	same := func(r request) bool { return r.method == m && r.index == index }
	i := slices.IndexFunc(o.queue, same)
	if i >= 0 {
		o.queue[i].urges++
	}
	first := i < 0 && !same(o.current) && !versionsOf(m).isSettled(index)
	if first && !o.Batch {
		o.enqueue(t.Group, request{method: m, index: index})
	}
	isStarved := !first && !o.isIdle() && time.Since(o.stepped) > overdue
	o.mu.Unlock()
	if isStarved {
		runtime.Gosched() // or else it waits for a whole time slice of every thread that runs template code
	}
	if first {
		o.reportHot(t, m, index)
	}
	if first && o.Batch {
		o.optimize(t, request{method: m, index: index}, func(f func()) { f() })
	}
	return first
}

// isIdle needs JIT.mu.
func (o *optimizer) isIdle() bool { return len(o.queue) == 0 && o.current.method == nil }

// enqueue needs JIT.mu.
func (o *optimizer) enqueue(threads *thread.Group, r request) {
	if o.isIdle() {
		o.stepped = time.Now()
	}
	if o.queue = append(o.queue, r); o.awake == nil {
		o.awake = make(chan struct{}, 1)
		o.threads.Go(func() { o.serve(threads) })
	}
	ring(o.awake)
}

// serve is the optimizer's thread. It has no frames, and is running only while it reads the heap.
func (o *optimizer) serve(threads *thread.Group) {
	t, err := threads.New(0)
	if err != nil {
		return // requests then go unanswered, and templates go on running
	}
	t.ID = event.NoThread
	for rings(t, o.awake) {
		for r, more := o.next(); more && !threads.HasEnded(); r, more = o.next() {
			o.optimize(t, r, func(f func()) {
				t.Unblock()
				defer t.Block()
				f()
			})
		}
	}
}

// next takes the request that has been asked for most.
func (o *optimizer) next() (request, bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.current = (request{}); len(o.queue) == 0 {
		return request{}, false
	}
	best := 0
	for i, r := range o.queue {
		if r.urges > o.queue[best].urges {
			best = i
		}
	}
	o.current, o.stepped = o.queue[best], time.Now()
	o.queue = slices.Delete(o.queue, best, best+1)
	return o.current, true
}

// setHeat sets that of the loops whose head is at index, and that of the method too if its own code has been refused.
func setHeat(code *regcode.Code, index int, heat int32, refused bool) {
	for i := range code.Instrs {
		if index == 0 && i == 0 && refused || code.Instrs[i].Op == regcode.Loop && code.Target(i) == index {
			code.Profile.Load().Counters[i].Heat = heat
		}
	}
}
