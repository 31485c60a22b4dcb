// Reading the counters while they run, for a recording.

package profiler

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
)

// A watched is the calls or samples of a method, or the back edges to one of its loop heads.
type watched struct {
	method  meta.MethodWord
	bci     int
	budgets []*int32
	left    int64 // their sum when they were last read
	shown   int   // -1 until the method is known to have run
}

// watch has Changes show the counters of a method, once its budget of calls is other than unused.
func (p *Profiler) watch(method meta.MethodWord, calls *int32, code *regcode.Code, unused int64) {
	all := append(make([]watched, 0, 4), watched{method: method, bci: event.NoBCI, budgets: []*int32{calls}, left: unused, shown: -1})
	for index, loop := range loops(code) {
		if p.Samples() {
			break
		}
		head := headOf(code, index)
		i := slices.IndexFunc(all, func(w watched) bool { return w.bci == head })
		if i < 0 {
			i, all = len(all), append(all, watched{method: method, bci: head})
		}
		all[i].budgets = append(all[i].budgets, &loop.K)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.unseen = append(p.unseen, all...)
}

func headOf(code *regcode.Code, loop int) int { return int(code.Notes[code.Target(loop)].BCI) }

// Changes shows visit each count that is new or has changed since the last call: a loop's by the bytecode
// index of its head, and a method's own with event.NoBCI. It is for one goroutine, which need not be a Java thread.
func (p *Profiler) Changes(visit func(m meta.MethodWord, bci, count int)) {
	p.mu.Lock()
	p.watched, p.unseen = append(p.watched, p.unseen...), p.unseen[:0]
	p.mu.Unlock()
	samples := p.Samples()
	for i := range p.watched {
		w := &p.watched[i]
		var left int64
		for _, budget := range w.budgets {
			left += int64(*budget)
		}
		if left == w.left && (!samples || w.shown < 0) { // true of nearly all, and far cheaper to tell than the count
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
