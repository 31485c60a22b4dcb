// What -XX:CompileCommand and -XX:TraceFrames say of particular methods.

package profiler

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/pattern"
)

// Commands single out methods.
type Commands struct {
	Exclude     pattern.Methods // neither compiled nor inlined
	CompileOnly pattern.Methods // if there are any, no others are compiled, though they may be inlined
	DontInline  pattern.Methods
	Print       pattern.Methods
	Trace       pattern.Methods // neither compiled nor inlined
}

// Refusal says why no tier may compile m, or is empty.
func (c *Commands) Refusal(m *class.Method) event.Reason {
	switch {
	case m.Matches(c.Trace):
		return "its frames are traced"
	case m.Matches(c.Exclude):
		return "a CompileCommand excludes it"
	case len(c.CompileOnly) > 0 && !m.Matches(c.CompileOnly):
		return "no compileonly command names it"
	}
	return ""
}

// apply leaves its mark where every inliner already looks.
func (c *Commands) apply(m *class.Method) {
	if m.Matches(c.Exclude) || m.Matches(c.DontInline) || m.Matches(c.Trace) {
		m.Give(class.DontInline)
	}
}

// WantsGraphs reports whether the optimizer should emit an event.Graph after each pass over m.
func (p *Profiler) WantsGraphs(m *class.Method) bool {
	return p.Events.Wants(event.OfGraphs) || m.Matches(p.Commands.Print)
}
