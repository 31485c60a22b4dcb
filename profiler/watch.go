// Reading the counters while they run, for a recording.

package profiler

import (
	"math"
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/regcode"
)

// A watched is the calls or samples of a method, or the back edges to one of its loop heads.
type watched struct {
	method  *class.Method
	bci     int
	budgets []*int32
	left    int64 // their sum when they were last read
	shown   int
}

func (p *Profiler) watch(m *class.Method) {
	code := m.Code.Load()
	all := []*watched{{method: m, bci: event.NoBCI, budgets: []*int32{&m.Record.Budget}, left: math.MinInt64, shown: -1}}
	for index, loop := range loops(code) {
		if p.Samples() {
			break
		}
		head := headOf(code, index)
		i := slices.IndexFunc(all, func(w *watched) bool { return w.bci == head })
		if i < 0 {
			i, all = len(all), append(all, &watched{method: m, bci: head})
		}
		all[i].budgets = append(all[i].budgets, &loop.K)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.watched = append(p.watched, all...)
}

func headOf(code *regcode.Code, loop int) int { return int(code.Notes[code.Target(loop)].BCI) }

// Changes shows visit each count that is new or has changed since the last call: a loop's by the bytecode
// index of its head, and a method's own with event.NoBCI. It is for one goroutine, which need not be a Java thread.
func (p *Profiler) Changes(visit func(m *class.Method, bci, count int)) {
	p.mu.Lock()
	all := p.watched
	p.mu.Unlock()
	samples := p.Samples()
	for _, w := range all {
		var left int64
		for _, budget := range w.budgets {
			left += int64(*budget)
		}
		if left == w.left && !samples { // true of nearly all, and far cheaper to tell than the count
			continue
		}
		w.left = left
		count := 0
		for _, budget := range w.budgets {
			count = max(count, p.read(budget, p.unitAt(w.bci)))
		}
		if count != w.shown {
			w.shown = count
			visit(w.method, w.bci, count)
		}
	}
}

// read returns the value that a counter would have if the interpreter reported now.
func (p *Profiler) read(budget *int32, unit event.Unit) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	c := &p.scratch
	if known := p.counters[counterKey{budget, unit}]; known != nil {
		*c = *known
	} else {
		*c = p.newCounter(unit)
	}
	p.addSpent(c, *budget)
	return min(int(c.Value+0.5), p.Policy.Threshold(unit))
}

// addSpent adds the part of a budget that is gone.
func (p *Profiler) addSpent(c *counter, left int32) {
	if c.Unit != event.Samples && left != hot && left <= c.granted {
		p.add(c, int(c.granted-left))
	}
}
