// Chrome's trace event format, which Perfetto and chrome://tracing open.

package export

import (
	"encoding/json"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/view"
)

type traceEvent struct {
	Name     string         `json:"name"`
	Category string         `json:"cat,omitempty"`
	Phase    string         `json:"ph"`
	Time     float64        `json:"ts"` // in microseconds
	Duration float64        `json:"dur,omitempty"`
	Process  int            `json:"pid"`
	Thread   event.ThreadID `json:"tid"`
	Args     args           `json:"args,omitempty"`
}

type args map[string]any

// The slices of one track must nest, and the VM's work does not nest with sampled frames. So the
// trace has two processes, each with a track for each thread.
const (
	javaProcess = iota + 1
	vmProcess
)

func micros(d time.Duration) float64 { return float64(d) / 1e3 }

// Chrome writes a trace with the sampled frames of each thread, the compilations, the collections
// and the VM's other decisions.
func Chrome(w io.Writer, run *view.Run) error {
	events := []traceEvent{
		{Name: "process_name", Phase: "M", Process: javaProcess, Args: args{"name": run.Command}},
		{Name: "process_name", Phase: "M", Process: vmProcess, Args: args{"name": "lungo"}},
	}
	for _, id := range append(slices.Sorted(maps.Keys(run.Threads)), event.NoThread) {
		for _, process := range []int{javaProcess, vmProcess} {
			events = append(events, traceEvent{Name: "thread_name", Phase: "M", Process: process, Thread: id, Args: args{"name": run.Thread(id)}})
		}
	}
	for _, h := range run.Happenings {
		e := traceEvent{
			Name: h.Kind() + " " + h.Method.FullName(), Category: h.Kind(), Phase: "i", Time: micros(h.Time),
			Process: vmProcess, Thread: h.Thread, Args: args{"what": h.Sentence(h.Method)},
		}
		if c, ok := h.Event.(event.Compiled); ok {
			e.Phase, e.Time, e.Duration, e.Args["tier"] = "X", micros(h.Time-c.Took), micros(c.Took), c.Tier.String()
		}
		events = append(events, e)
	}
	for _, c := range run.Collections {
		name, start, end := "young collection", micros(c.Time-c.Event.Pause), micros(c.Time)
		if c.Event.Full {
			name = "full collection"
		}
		events = append(events,
			traceEvent{Name: name, Category: "gc", Phase: "X", Time: start, Duration: end - start, Process: vmProcess, Thread: c.Thread, Args: args{"reason": c.Event.Reason}},
			traceEvent{Name: "heap", Phase: "C", Time: start, Process: vmProcess, Args: args{"bytes": c.Event.Before}},
			traceEvent{Name: "heap", Phase: "C", Time: end, Process: vmProcess, Args: args{"bytes": c.Event.After}})
	}
	return json.NewEncoder(w).Encode(args{"displayTimeUnit": "ms", "traceEvents": appendFrames(events, run)})
}

// appendFrames adds a slice for each frame, which lasts while the thread's samples have it in the same tier.
func appendFrames(events []traceEvent, run *view.Run) []traceEvent {
	type track struct {
		frames []*view.Stack // outermost first
		slices []int         // their indexes in events
		end    time.Duration
	}
	tracks := map[event.ThreadID]track{}
	for _, sample := range run.Samples {
		t := tracks[sample.Thread]
		frames := sample.Stack.Frames()
		slices.Reverse(frames)
		start, kept := sample.Time-run.SampleInterval, 0
		if start-t.end < run.SampleInterval { // or else the thread was not running in between
			start = t.end
			for kept < min(len(frames), len(t.frames)) && frames[kept].Method == t.frames[kept].Method && frames[kept].Mode == t.frames[kept].Mode {
				kept++
			}
		}
		t.frames, t.slices, t.end = frames, t.slices[:kept], sample.Time
		for _, f := range frames[kept:] {
			t.slices = append(t.slices, len(events))
			events = append(events, traceEvent{
				Name: f.Method.FullName(), Category: f.Mode.String(), Phase: "X", Time: micros(start), Process: javaProcess, Thread: sample.Thread,
			})
		}
		for _, i := range t.slices {
			events[i].Duration = micros(t.end) - events[i].Time
		}
		tracks[sample.Thread] = t
	}
	return events
}
