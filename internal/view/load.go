// From the records of a file to a Run.

package view

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"time"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/recording"
)

// Load reads a recording. It fails only if in is not one. Whatever is cut off or damaged after the
// first line is left out, and Run.Problem says so.
func Load(in io.Reader) (*Run, error) {
	reader, err := recording.NewReader(in)
	if err != nil {
		return nil, err
	}
	l := loader{
		Run:          &Run{Threads: map[event.ThreadID]string{}, methods: map[event.MethodID]*Method{}},
		compilations: map[int]*Compilation{},
		stacks:       map[Frame]*Stack{},
		waiting:      map[request]*Timed[event.Hot]{},
	}
	l.Problem = l.read(reader)
	slices.SortStableFunc(l.Samples, func(a, b Sample) int { return cmp.Compare(a.Time, b.Time) })
	l.countSamples()
	return l.Run, nil
}

type loader struct {
	*Run
	compilations map[int]*Compilation
	stacks       map[Frame]*Stack
	waiting      map[request]*Timed[event.Hot]
	lastCounters time.Duration
}

// A request is what a Hot event asks for, and a Compiled event answers.
type request struct {
	method event.MethodID
	tier   event.Tier
	bci    int
}

func (l *loader) read(reader *recording.Reader) (problem error) {
	for damaged := 0; ; {
		record, err := reader.Next()
		_, unreadable := errors.AsType[*fs.PathError](err)
		switch {
		case err == nil:
			l.add(record)
		case err == io.EOF || errors.Is(err, recording.ErrCutOff) || unreadable:
			if damaged > 1 {
				problem = fmt.Errorf("%w, and so are %s more", problem, count(damaged-1))
			}
			if err != io.EOF {
				problem = errors.Join(problem, err)
			}
			return problem
		default:
			problem = cmp.Or(problem, err)
			damaged++
		}
	}
}

func (l *loader) add(record recording.Record) {
	at := record.Stamp
	l.Duration = max(l.Duration, at.Time)
	switch body := record.Body.(type) {
	case recording.Run:
		l.Run.Run = body
	case recording.End:
		l.End = &body
	case recording.Method:
		l.method(body.ID).Method = body
	case recording.Listing:
		l.method(body.Method).Listing = body
	case recording.Counters:
		for _, c := range body.Counters {
			l.count(l.method(c.Method), c.BCI, Point{at.Time, c.Count})
		}
		for _, c := range body.Optimizer {
			l.heat(l.method(c.Method), c.BCI, Point{at.Time, c.Count})
		}
		if len(body.Counters) > 0 {
			l.lastCounters = at.Time
		}
	case recording.Sample:
		l.sample(at, body)
	case event.ThreadStarted:
		l.Threads[at.Thread] = body.Name
	case event.ClassLoaded:
		l.Classes = append(l.Classes, Timed[event.ClassLoaded]{at, body})
	case event.Collected:
		l.Collections = append(l.Collections, Timed[event.Collected]{at, body})
	case event.CollectorChosen:
		l.Collector = body.Collector
	case event.CycleChanged:
		if body.Phase == event.WholeCycle && body.Ended {
			l.Cycles = append(l.Cycles, Timed[event.CycleChanged]{at, body})
		}
	case event.Swept:
		l.Sweeps = append(l.Sweeps, Timed[event.Swept]{at, body})
	case event.Event:
		l.decision(at, body)
	}
}

// decision files an event of the profiler or of a compiler.
func (l *loader) decision(at event.Stamp, e event.Event) {
	var code *Compilation
	var within []Frame
	happened := func(to event.Method) *Method {
		m := l.method(to.ID)
		m.Happenings = append(m.Happenings, Happening{at, m, e, code, within})
		l.Happenings = append(l.Happenings, Happening{at, m, e, code, within})
		return m
	}
	switch e := e.(type) {
	case event.Hot:
		l.waiting[request{e.Method.ID, e.Tier, e.BCI}] = &Timed[event.Hot]{at, e}
		if m := happened(e.Method); e.Tier <= event.Template {
			bci := e.BCI
			if e.Unit == event.Samples {
				bci = event.NoBCI
			}
			c := l.count(m, bci, Point{at.Time, e.Threshold})
			c.Threshold, c.Reached = e.Threshold, true
		} else if c := l.heat(m, e.BCI, Point{at.Time, e.Threshold}); c != nil {
			c.Reached = true
		}
	case event.Compiled:
		code = l.compilation(e.ID)
		m, asked := happened(e.Method), request{e.Method.ID, e.Tier, e.BCI}
		code.Stamp, code.Compiled, code.Owner, code.Trigger = at, e, m, l.waiting[asked]
		delete(l.waiting, asked)
		l.optimizing = l.optimizing || e.Tier >= event.Optimized
		m.Compilations = append(m.Compilations, code)
		l.Compilations = append(l.Compilations, code)
	case event.NotCompiled:
		happened(e.Method).Refusal = e.Reason
	case event.Retired:
		code = l.compilation(e.ID)
		code.Retired = true
		happened(e.Method)
	case event.Deoptimized:
		code = l.compilation(e.ID)
		for _, call := range e.Calls {
			within = append(within, Frame{Method: l.method(call.Method.ID), BCI: call.BCI})
		}
		m := happened(e.Method)
		m.Deopts++
		if owner := code.Owner; owner != nil && owner != m {
			owner.Happenings = append(owner.Happenings, Happening{at, m, e, code, within})
		}
	case event.CacheChanged:
		m := happened(e.Method)
		i, found := slices.BinarySearchFunc(m.Sites, e.BCI, func(s *Site, bci int) int { return cmp.Compare(s.BCI, bci) })
		if !found {
			m.Sites = slices.Insert(m.Sites, i, &Site{BCI: e.BCI})
		}
		m.Sites[i].Changes = append(m.Sites[i].Changes, Timed[event.CacheChanged]{at, e})
	case event.Inlining:
		c, callee := l.compilation(e.ID), l.method(e.Callee.ID)
		if c.Owner != nil {
			c.Inlining = append(c.Inlining, e)
			callee.AsCallee = append(callee.AsCallee, Call{e, c})
		}
	case event.Remark:
		c := l.compilation(e.ID)
		c.Remarks = append(c.Remarks, e)
	case event.Graph:
		c := l.compilation(e.ID)
		c.Graphs = append(c.Graphs, e)
	case event.MachineCode:
		l.compilation(e.ID).Code = e
	}
}

func (l *loader) method(id event.MethodID) *Method {
	m := l.methods[id]
	if m == nil {
		m = unknownMethod(id)
		m.Index = len(l.Methods)
		l.methods[id], l.Methods = m, append(l.Methods, m)
	}
	return m
}

func (l *loader) compilation(id int) *Compilation {
	if l.compilations[id] == nil {
		l.compilations[id] = new(Compilation)
	}
	return l.compilations[id]
}

// count adds a point to a counter. A new counter was still zero when counters were last written.
func (l *loader) count(m *Method, bci int, p Point) *Counter {
	i, found := slices.BinarySearchFunc(m.Counters, bci, func(c *Counter, bci int) int { return cmp.Compare(c.BCI, bci) })
	if !found {
		c := &Counter{BCI: bci, Unit: event.BackEdges, Threshold: l.Policy.BackEdges, Points: []Point{{Time: min(l.lastCounters, p.Time)}}}
		if l.Policy.Samples > 0 {
			c.Unit, c.Threshold = event.Samples, l.Policy.Samples
		} else if bci == event.NoBCI {
			c.Unit, c.Threshold = event.Calls, l.Policy.Calls
		}
		if l.InterpretedOnly() {
			c.Threshold = 0
		}
		m.Counters = slices.Insert(m.Counters, i, c)
	}
	c := m.Counters[i]
	p.Time = max(p.Time, c.Points[len(c.Points)-1].Time) // threads' records may be a little out of order
	c.Points = append(c.Points, p)
	return c
}

// heat is count for a counter of template code. It returns nil if the recording is too old to have those.
func (l *loader) heat(m *Method, bci int, p Point) *Counter {
	if l.Policy.OptimizerCalls == 0 || len(m.Compilations) == 0 {
		return nil
	}
	i, found := slices.BinarySearchFunc(m.Heat, bci, func(c *Counter, bci int) int { return cmp.Compare(c.BCI, bci) })
	if !found {
		c := &Counter{BCI: bci, Unit: event.BackEdges, Threshold: l.Policy.OptimizerBackEdges, ForOptimizer: true, Points: []Point{{Time: m.Compilations[0].Time}}}
		if bci == event.NoBCI {
			c.Unit, c.Threshold = event.Calls, l.Policy.OptimizerCalls
		}
		m.Heat = slices.Insert(m.Heat, i, c)
	}
	c := m.Heat[i]
	if last := c.Points[len(c.Points)-1]; p.Count > last.Count {
		c.Points = append(c.Points, Point{max(p.Time, last.Time), p.Count})
	}
	return c
}

// InterpretedOnly reports whether the compilers were turned off.
func (r *Run) InterpretedOnly() bool { return r.Execution == "interpreted mode" }

func (l *loader) sample(at event.Stamp, sample recording.Sample) {
	var stack *Stack
	if sample.Truncated {
		root := l.method(truncated)
		root.Class, root.Name = "(deep stack)", "outer frames"
		stack = l.stack(Frame{Method: root})
	}
	for _, f := range slices.Backward(sample.Frames) {
		frame := Frame{stack, l.method(f.Method), f.BCI, modeOf(f.Tier), f.Inlined}
		if frame.Method.Native {
			frame.Mode = Native
		}
		stack = l.stack(frame)
	}
	if stack != nil {
		l.Samples = append(l.Samples, Sample{at, stack})
	}
}

// truncated is the method that stands for the frames that a sample had no room for.
const truncated = ^event.MethodID(0)

func (l *loader) stack(f Frame) *Stack {
	s := l.stacks[f]
	if s == nil {
		s = &Stack{f, len(l.Stacks)}
		l.stacks[f], l.Stacks = s, append(l.Stacks, s)
	}
	return s
}

func (l *loader) countSamples() {
	counted := make([]int, len(l.Methods)) // the last sample, from 1, in which each was seen: recursion counts once
	for i, sample := range l.Samples {
		top := sample.Stack
		l.Ticks[top.Mode]++
		top.Method.Self[top.Mode]++
		if top.Method.SelfAt == nil {
			top.Method.SelfAt = map[int]int{}
		}
		top.Method.SelfAt[top.BCI]++
		for s := top; s != nil; s = s.Caller {
			if counted[s.Method.Index] != i+1 {
				counted[s.Method.Index] = i + 1
				s.Method.Total++
			}
		}
	}
}
