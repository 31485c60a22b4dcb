// The summary of a run for a terminal.

package view

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/lungo-vm/lungo/internal/event"
)

// A Fact is a headline about the run.
type Fact struct{ Label, Text string }

// Facts returns the headlines.
func (r *Run) Facts() []Fact {
	ending := "cut off after " + span(r.Duration)
	if r.End != nil {
		ending = fmt.Sprintf("%s, exit status %d", span(r.Duration), r.End.Status)
	}
	loaded := "classes loaded"
	if r.FromSnapshot {
		loaded += " beyond the snapshot"
	}
	facts := []Fact{
		{"Run", fmt.Sprintf("%s; %s: %s", ending, loaded, count(len(r.Classes)))},
		{"Policy", r.DescribePolicy()},
		{"Time", strings.TrimSuffix(plural(len(r.Samples), "samples")+": "+r.Ticks.shares(), ": ")},
	}
	for _, tier := range []event.Tier{event.Template, event.Optimized} {
		var n, bytes int
		var took time.Duration
		for _, c := range r.Compilations {
			if modeOf(c.Tier) == modeOf(tier) {
				n, bytes, took = n+1, bytes+c.CodeBytes, took+c.Took
			}
		}
		if n > 0 {
			facts = append(facts, Fact{capital(tier.String()), fmt.Sprintf("%s in %s, %s of code", plural(n, "compilations"), span(took), size(uint64(bytes)))})
		}
	}
	kinds := map[string]int{}
	for _, h := range r.Happenings {
		kinds[h.Kind()]++
	}
	if len(r.Sweeps) > 0 {
		facts = append(facts, Fact{"Code cache", r.describeSweeps()})
	}
	return append(facts,
		Fact{"Setbacks", fmt.Sprintf("%s retired, %s deoptimized, %s refused",
			plural(kinds["retired"], "compilations"), plural(kinds["deoptimized"], "frames"), plural(kinds["refused"], "methods"))},
		Fact{"Collector", r.describeCollections()})
}

func (r *Run) describeSweeps() string {
	var freed, evicted int
	var paused time.Duration
	for _, s := range r.Sweeps {
		freed, evicted, paused = freed+len(s.Event.Freed), evicted+s.Event.Evicted, paused+s.Event.Pause
	}
	return fmt.Sprintf("%s; %s freed %s, %s of them cold, and paused for %s",
		size(uint64(r.Sweeps[0].Event.Capacity)), plural(len(r.Sweeps), "sweeps"), plural(freed, "compilations"), count(evicted), span(paused))
}

func (r *Run) describeCollections() string {
	if len(r.Collections) == 0 {
		return "no collections"
	}
	var full int
	var paused, longest time.Duration
	for _, c := range r.Collections {
		if c.Event.Full {
			full++
		}
		paused, longest = paused+c.Event.Pause, max(longest, c.Event.Pause)
	}
	text := fmt.Sprintf("%s young and %s full, paused for %s (%s), at most %s",
		count(len(r.Collections)-full), count(full), span(paused), percent(int(paused), int(r.Duration)), span(longest))
	if len(r.Cycles) > 0 {
		text += "; " + plural(len(r.Cycles), "concurrent cycles")
	}
	if r.Collector != "" {
		text = fmt.Sprintf("%s: %s", r.Collector, text)
	}
	return text
}

// WriteSummary writes the headlines, and up to limit entries of each list.
func (r *Run) WriteSummary(w io.Writer, limit int) error {
	var s sheet
	s.row("Program", cmp.Or(r.Command, "unknown"))
	for _, fact := range r.Facts() {
		s.row(fact.Label, fact.Text)
	}

	hot := r.filter(func(m *Method) bool { return m.Self.Sum() > 0 })
	if len(hot) > 0 {
		s.heading("Where the time went:")
		s.row("    self", " total", "mostly in", "method")
	}
	for _, m := range first(hot, limit) {
		mostly := Mode(slices.Index(m.Self[:], slices.Max(m.Self[:])))
		s.row(fmt.Sprintf("%8s", percent(m.Self.Sum(), len(r.Samples))), fmt.Sprintf("%6s", percent(m.Total, len(r.Samples))), mostly.String(), m.Signature())
	}

	limit = (limit + 1) / 2
	refused := r.filter(func(m *Method) bool { return m.Refusal != "" })
	list(&s, "Refused by a compiler:", refused, limit, func(m *Method) { s.row("  "+m.FullName(), string(m.Refusal)) })
	r.writeRetirements(&s, limit)
	r.writeMegamorphic(&s, limit)
	return s.write(w)
}

func (r *Run) writeRetirements(s *sheet, limit int) {
	type tally struct {
		methods map[*Method]int
		total   int
	}
	byReason := map[event.Reason]*tally{}
	for _, h := range r.Happenings {
		if e, ok := h.Event.(event.Retired); ok {
			if byReason[e.Reason] == nil {
				byReason[e.Reason] = &tally{methods: map[*Method]int{}}
			}
			byReason[e.Reason].methods[h.Method]++
			byReason[e.Reason].total++
		}
	}
	reasons := slices.SortedFunc(maps.Keys(byReason), func(a, b event.Reason) int {
		return cmp.Or(byReason[b].total-byReason[a].total, cmp.Compare(a, b))
	})
	list(s, "Why code was retired:", reasons, limit, func(reason event.Reason) {
		t := byReason[reason]
		worst := slices.MaxFunc(slices.Collect(maps.Keys(t.methods)), func(a, b *Method) int {
			return cmp.Or(t.methods[a]-t.methods[b], a.Total-b.Total, a.Index-b.Index)
		})
		s.row(fmt.Sprintf("%8s", count(t.total)), string(reason), fmt.Sprintf("%s in %s", count(t.methods[worst]), worst.FullName()))
	})
}

func (r *Run) writeMegamorphic(s *sheet, limit int) {
	var calls []event.CacheChanged
	for _, m := range r.filter(func(m *Method) bool { return m.Self.Sum() > 0 }) {
		for _, site := range m.Sites {
			if last := site.Changes[len(site.Changes)-1].Event; last.Megamorphic {
				calls = append(calls, last)
			}
		}
	}
	list(s, "Megamorphic calls, in the busiest methods first:", calls, limit, func(e event.CacheChanged) {
		m := r.Method(e.Method.ID)
		s.row("  "+m.FullName()+" at "+m.Place(e.BCI), "calls "+shortName(e.Named))
	})
}
