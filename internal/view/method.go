// What is known of one method.

package view

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/recording"
)

// A Method gathers the records about one method.
type Method struct {
	recording.Method
	Index   int // in Run.Methods, or -1
	Listing recording.Listing

	Counters     []*Counter // in order of BCI, so that of the calls is first
	Heat         []*Counter // likewise, those of its template code
	Sites        []*Site
	Happenings   []Happening
	Compilations []*Compilation
	AsCallee     []Call // the decisions whether to inline it
	Deopts       int
	Refusal      event.Reason // the latest

	Self   Ticks       // the samples in which it was innermost
	SelfAt map[int]int // the same, by BCI
	Total  int         // the samples in which it was on the stack
}

// A Counter is the history of a method's or a loop's count.
type Counter struct {
	BCI          int
	Unit         event.Unit
	Threshold    int // zero if nothing is compiled in this run
	Reached      bool
	ForOptimizer bool
	Points       []Point
}

// A Point is a counter's value at one time.
type Point struct {
	Time  time.Duration
	Count int
}

// Last returns the latest value.
func (c *Counter) Last() int { return c.Points[len(c.Points)-1].Count }

// Progress returns how far the counter came, from 0 to 1.
func (c *Counter) Progress() float64 {
	switch {
	case c.Reached:
		return 1
	case c.Threshold <= 0:
		return 0
	}
	return min(1, float64(c.Last())/float64(c.Threshold))
}

// A Site is a virtual or interface call, and the receivers that it met.
type Site struct {
	BCI     int
	Changes []Timed[event.CacheChanged]
}

// State returns the state in which the site's cache ended.
func (s *Site) State() string { return cacheState(s.Changes[len(s.Changes)-1].Event) }

func cacheState(e event.CacheChanged) string {
	switch {
	case e.Megamorphic:
		return "megamorphic"
	case e.Receivers > 1:
		return "polymorphic"
	}
	return "monomorphic"
}

// A Call is a decision whether to inline, with the compilation that made it.
type Call struct {
	event.Inlining
	In *Compilation
}

func unknownMethod(id event.MethodID) *Method {
	return &Method{Method: recording.Method{ID: id, Class: "?", Name: "?", Descriptor: "()V"}, Index: -1}
}

// FullName returns "java.lang.String.charAt".
func (m *Method) FullName() string { return m.Class + "." + m.Name }

// Parameters returns "(int, String[])".
func (m *Method) Parameters() string {
	if !classfile.ValidMethodDescriptor(m.Descriptor) {
		return m.Descriptor
	}
	var names []string
	for descriptor := range classfile.Params(m.Descriptor) {
		names = append(names, simpleName(classfile.JavaName(descriptor)))
	}
	return "(" + strings.Join(names, ", ") + ")"
}

// Signature returns the full name and the parameters.
func (m *Method) Signature() string { return m.FullName() + m.Parameters() }

func simpleName(class string) string { return class[strings.LastIndexByte(class, '.')+1:] }

func shortName(m event.Method) string { return simpleName(m.Class) + "." + m.Name }

// Place names a bytecode index for people: by its line, if that is known.
func (m *Method) Place(bci int) string {
	if line := m.Line(bci); line > 0 {
		return fmt.Sprintf("line %d", line)
	}
	return fmt.Sprintf("bytecode %d", bci)
}

// Mode returns how a call of the method would have run at the end.
func (m *Method) Mode() Mode {
	if c := m.Current(); c != nil {
		return modeOf(c.Tier)
	}
	if m.Native {
		return Native
	}
	return Interpreted
}

// Current returns the compilation of the highest tier that was never retired, or nil.
func (m *Method) Current() (current *Compilation) {
	for _, c := range m.Compilations {
		if !c.Retired && (current == nil || c.Tier >= current.Tier) {
			current = c
		}
	}
	return current
}

// Best returns the compilation that is most worth reading: the latest of the highest tier, though code for a
// loop does not displace that for the whole method while that is in use. It may be nil.
func (m *Method) Best() (best *Compilation) {
	for _, c := range m.Compilations {
		if best == nil || c.Tier > best.Tier || c.Tier == best.Tier && (c.BCI == event.NoBCI || best.BCI != event.NoBCI || best.Retired) {
			best = c
		}
	}
	return best
}

// CompileTime returns what all its compilations took.
func (m *Method) CompileTime() (took time.Duration) {
	for _, c := range m.Compilations {
		took += c.Took
	}
	return took
}

// Nearest returns the counter that came nearest to its threshold, or nil.
func (m *Method) Nearest() (nearest *Counter) {
	for _, c := range m.Counters {
		if nearest == nil || c.Progress() > nearest.Progress() {
			nearest = c
		}
	}
	return nearest
}

// Assumptions returns what the code is only right under, with the one kind that can fail first.
func (c *Compilation) Assumptions() (assumed []event.Link) {
	for _, kind := range []event.LinkKind{event.NotOverridden, event.Initialized} {
		for _, l := range c.Code.Links {
			if l.Kind == kind {
				assumed = append(assumed, l)
			}
		}
	}
	return assumed
}

// Inlined reports whether any compilation inlined the method.
func (m *Method) Inlined() bool {
	return slices.ContainsFunc(m.AsCallee, func(c Call) bool { return c.Inlined })
}
