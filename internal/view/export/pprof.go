// Package export writes a run in the formats of other tools.
package export

import (
	"io"
	"path"
	"strings"

	"github.com/google/pprof/profile"

	"github.com/lungo-vm/lungo/internal/view"
)

// Pprof writes the samples as a pprof profile. Each has the labels "thread", and "tier" for its innermost frame.
func Pprof(w io.Writer, run *view.Run) error {
	period := run.SampleInterval.Nanoseconds()
	cpu := &profile.ValueType{Type: "cpu", Unit: "nanoseconds"}
	b := builder{
		Profile: &profile.Profile{
			SampleType: []*profile.ValueType{{Type: "samples", Unit: "count"}, cpu},
			PeriodType: cpu, Period: period, DurationNanos: run.Duration.Nanoseconds(),
			Mapping: []*profile.Mapping{{ID: 1, File: "lungo", HasFunctions: true, HasFilenames: true, HasLineNumbers: true, HasInlineFrames: true}},
		},
		functions: map[*view.Method]*profile.Function{},
		locations: map[*view.Stack]*profile.Location{},
	}
	if !run.Started.IsZero() {
		b.TimeNanos = run.Started.UnixNano()
	}
	for _, group := range grouped(run) {
		sample := &profile.Sample{
			Value: []int64{group.count, group.count * period},
			Label: map[string][]string{"thread": {view.Printable(run.Thread(group.thread))}, "tier": {group.stack.Mode.String()}},
		}
		for s := group.stack; s != nil; s = physical(s).Caller {
			sample.Location = append(sample.Location, b.location(s))
		}
		b.Sample = append(b.Sample, sample)
	}
	return b.Compact().Write(w)
}

// physical returns the frame that s was inlined into, or s itself.
func physical(s *view.Stack) *view.Stack {
	for s.Inlined && s.Caller != nil {
		s = s.Caller
	}
	return s
}

type builder struct {
	*profile.Profile
	functions map[*view.Method]*profile.Function
	locations map[*view.Stack]*profile.Location
}

// location has a line for s, and for each frame that it was inlined into.
func (b *builder) location(s *view.Stack) *profile.Location {
	if l := b.locations[s]; l != nil {
		return l
	}
	l := &profile.Location{ID: uint64(len(b.Location) + 1), Mapping: b.Mapping[0]}
	for f, end := s, physical(s).Caller; f != end; f = f.Caller {
		l.Line = append(l.Line, profile.Line{Function: b.function(f.Method), Line: int64(f.Method.Line(f.BCI))})
	}
	b.locations[s], b.Location = l, append(b.Location, l)
	return l
}

func (b *builder) function(m *view.Method) *profile.Function {
	if f := b.functions[m]; f != nil {
		return f
	}
	f := &profile.Function{
		ID:   uint64(len(b.Function) + 1),
		Name: view.Printable(m.FullName()), SystemName: view.Printable(m.FullName() + m.Descriptor), StartLine: int64(m.Line(0)),
	}
	if m.SourceFile != "" {
		f.Filename = view.Printable(path.Join(path.Dir(strings.ReplaceAll(m.Class, ".", "/")), m.SourceFile))
	}
	b.functions[m], b.Function = f, append(b.Function, f)
	return f
}
