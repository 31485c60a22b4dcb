// The counters that template code keeps toward the optimizer's thresholds.

package recorder

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/recording"
	"github.com/lungo-vm/lungo/internal/regcode"
)

// A heat is the calls of a method, or the back edges to one of its loop heads.
type heat struct {
	recording.Counter // as it was last written
	cells             []*regcode.Counter
	threshold         int
}

// watchHeat hears that m has template code.
func (r *Recorder) watchHeat(m *method) {
	code := m.Code.Load()
	if m.watched || code.Profile.Load() == nil {
		return
	}
	m.watched = true
	first := len(r.heats)
	for i := range code.Instrs {
		bci, threshold := event.NoBCI, r.policy.OptimizerCalls
		if code.Instrs[i].Read().Op == regcode.Loop {
			bci, threshold = int(code.Notes[code.Target(i)].BCI), r.policy.OptimizerBackEdges
		} else if i > 0 {
			continue
		}
		j := slices.IndexFunc(r.heats[first:], func(h heat) bool { return h.BCI == bci })
		if j < 0 {
			j = len(r.heats) - first
			r.heats = append(r.heats, heat{Counter: recording.Counter{Method: event.MethodID(m.Word), BCI: bci}, threshold: threshold})
		}
		r.heats[first+j].cells = append(r.heats[first+j].cells, &code.Profile.Load().Counters[i])
	}
}

// appendRisenHeats gives only what has risen, since the optimizer sets a counter back each time that it is asked.
func (r *Recorder) appendRisenHeats(risen []recording.Counter) []recording.Counter {
	for i := range r.heats {
		h := &r.heats[i]
		written := h.Count
		for _, cell := range h.cells {
			h.Count = max(h.Count, h.threshold+min(int(cell.Heat), 0))
		}
		if h.Count > written {
			risen = append(risen, h.Counter)
		}
	}
	return risen
}
