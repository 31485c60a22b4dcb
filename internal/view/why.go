// The answer of lungo-view why.

package view

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/lungo-vm/lungo/internal/event"
)

// WriteWhy tells what happened to each method. Of a longer list it shows limit entries.
func (r *Run) WriteWhy(w io.Writer, methods []*Method, limit int) error {
	var s sheet
	for i, m := range first(methods, limit) {
		if i > 0 {
			s.row()
			s.row()
		}
		s.row(m.Title())
		s.row()
		for _, sentence := range r.Verdict(m) {
			s.row(sentence)
		}
		r.writeHotLines(&s, m, limit)
		r.writePaths(&s, m, (limit+2)/3)
		writeHistory(&s, m, limit*2)
		if c := m.Best(); c != nil {
			r.writeInside(&s, c, limit*4)
		}
		r.writeCallers(&s, m, limit)
	}
	if len(methods) > limit {
		s.heading(fmt.Sprintf("%s more have that name. Give the class, the package or the parameters.", count(len(methods)-limit)))
	}
	return s.write(w)
}

// Title returns the signature, and where the method is.
func (m *Method) Title() string { return m.Signature() + ", " + m.Origin() }

// Origin returns where the method is, and its size.
func (m *Method) Origin() string {
	text := plural(m.Bytecodes, "bytes") + " of bytecode"
	if m.Native {
		text = "native"
	}
	if line := m.Line(0); m.SourceFile != "" && line > 0 {
		text += fmt.Sprintf(" at %s:%d", m.SourceFile, line)
	}
	return text
}

// list writes up to limit rows, and says how many there were besides.
func list[T any](s *sheet, heading string, items []T, limit int, row func(T)) {
	if len(items) > 0 {
		s.heading(heading)
	}
	for _, item := range first(items, limit) {
		row(item)
	}
	if len(items) > limit {
		s.row(fmt.Sprintf("  and %s more", count(len(items)-limit)))
	}
}

// enough is the number of samples from which their shares mean something.
const enough = 10

// commonest returns the keys with the highest counts.
func commonest(counts map[string]int, n int) []string {
	return first(slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }), n)
}

func (r *Run) writeHotLines(s *sheet, m *Method, limit int) {
	if m.Self.Sum() < enough || m.Native {
		return
	}
	ticks := map[string]int{}
	for bci, n := range m.SelfAt {
		ticks[m.Place(bci)] += n
	}
	places := commonest(ticks, min(limit, 4))
	for i, place := range places {
		places[i] = fmt.Sprintf("%s (%s)", place, percent(ticks[place], m.Self.Sum()))
	}
	s.row("Its samples fell at " + strings.Join(places, ", ") + ".")
}

// writePaths tells who called m in the samples. One caller is often just a wrapper, so it gives a few.
func (r *Run) writePaths(s *sheet, m *Method, limit int) {
	const length = 4
	if m.Total < enough {
		return
	}
	ticks := map[string]int{}
	for _, sample := range r.Samples {
		var path []string
		for f := sample.Stack; f != nil && len(path) <= length; f = f.Caller {
			if path != nil || f.Method == m {
				path = append(path, shortName(f.Method.Event()))
			}
		}
		if len(path) > 1 {
			ticks[strings.Join(path[1:], " ← ")]++
		}
	}
	list(s, "Its samples were called from:", commonest(ticks, limit), limit, func(path string) {
		s.row(fmt.Sprintf("%8s", percent(ticks[path], m.Total)), path)
	})
}

func writeHistory(s *sheet, m *Method, limit int) {
	steps := m.History()
	if len(steps) > limit { // a site that stays monomorphic is the least news
		steps = slices.DeleteFunc(steps, func(step Step) bool {
			e, ok := step.Event.(event.CacheChanged)
			return ok && e.Receivers == 1
		})
	}
	// The rest has no limit, because a deoptimization is never left out.
	list(s, "What happened:", steps, len(steps), func(step Step) { s.row(moment(step.Time), step.Text) })
}

func (r *Run) writeInside(s *sheet, c *Compilation, limit int) {
	// A tree that is too long loses its deepest calls, so that the method's own stay in sight.
	const deepest = 30
	calls := slices.Clone(c.Inlining)
	for depth := deepest; depth > 0 && len(calls) > limit; depth-- {
		calls = slices.DeleteFunc(calls, func(e event.Inlining) bool { return e.Depth >= depth })
	}
	list(s, fmt.Sprintf("The calls in code #%d:", c.ID), calls, limit, func(e event.Inlining) {
		indent := strings.Repeat("  ", 1+min(max(e.Depth, 0), deepest))
		s.row(indent+shortName(e.Callee)+" at "+r.Method(e.Caller.ID).Place(e.BCI), Decision(e))
	})
	if hidden := len(c.Inlining) - len(calls); hidden > 0 {
		s.row(fmt.Sprintf("  and %s deeper down, which a larger -n shows", count(hidden)))
	}
	// Null checks are the most and the least news, and a class once initialized stays so.
	nullChecks := slices.DeleteFunc(slices.Clone(c.Remarks), func(e event.Remark) bool { return e.What != "null check" })
	remarks := append(slices.DeleteFunc(slices.Clone(c.Remarks), func(e event.Remark) bool { return e.What == "null check" }), nullChecks...)
	assumed := slices.DeleteFunc(c.Assumptions(), func(l event.Link) bool { return l.Kind == event.Initialized })
	list(s, fmt.Sprintf("Code #%d assumes that:", c.ID), assumed, limit, func(l event.Link) { s.row("  " + l.String()) })
	list(s, fmt.Sprintf("The optimizer's remarks on code #%d:", c.ID), remarks, limit, func(e event.Remark) {
		sign := "  - "
		if e.Applied {
			sign = "  + "
		}
		s.row(sign+shortName(e.Method)+" at "+r.Method(e.Method.ID).Place(e.BCI), e.Pass, Finding(e))
	})
}

func (r *Run) writeCallers(s *sheet, m *Method, limit int) {
	// The latest and best code first: that is what ran for most of the time.
	calls := slices.Clone(m.AsCallee)
	slices.Reverse(calls)
	slices.SortStableFunc(calls, func(a, b Call) int { return int(b.In.Tier) - int(a.In.Tier) })
	seen := map[Call]bool{} // a caller may be inlined several times in one compilation
	calls = slices.DeleteFunc(calls, func(c Call) (repeated bool) {
		c.Depth = 0
		repeated, seen[c] = seen[c], true
		return repeated
	})
	list(s, "Where compiled code calls it:", calls, limit, func(c Call) {
		where := fmt.Sprintf("  %s at %s", shortName(c.Caller), r.Method(c.Caller.ID).Place(c.BCI))
		code := fmt.Sprintf("%s code #%d", c.In.Tier, c.In.ID)
		if c.Caller.ID != c.In.Method.ID {
			code += " of " + shortName(c.In.Method)
		}
		s.row(where, code, Decision(c.Inlining))
	})
}
