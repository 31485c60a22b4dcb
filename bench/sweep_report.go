// A sweep's results as a table with bars, as a page with charts, and as JSON.

package bench

import (
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/lungo-vm/lungo/internal/view/page"
)

//go:embed sweep.js
var sweepAssets embed.FS

// An outcome is a setting's medians over its runs. Times are in milliseconds.
type outcome struct {
	Name                                   string
	Peer                                   bool
	ToPeak, Peak, Total, Compile, Compiled float64
	Ends, Calls                            []float64 // of each call of main: when it ended, and how long it took
}

func (s *Setting) outcome() outcome {
	median := func(quantity func(Warmup) float64) float64 {
		var values []float64
		for _, run := range s.Runs {
			values = append(values, quantity(run))
		}
		return estimate(values).Center
	}
	millis := func(quantity func(Warmup) time.Duration) float64 {
		return median(func(w Warmup) float64 { return quantity(w).Seconds() * 1e3 })
	}
	o := outcome{
		Name: s.Name, Peer: s.Peer,
		ToPeak:   millis(func(w Warmup) time.Duration { _, reached := w.peak(); return reached }),
		Peak:     millis(func(w Warmup) time.Duration { call, _ := w.peak(); return call }),
		Total:    millis(func(w Warmup) time.Duration { return w.Wall }),
		Compile:  millis(func(w Warmup) time.Duration { return w.Compile }),
		Compiled: median(func(w Warmup) float64 { return float64(w.Compiled) }),
	}
	shortest := slices.MinFunc(s.Runs, func(a, b Warmup) int { return len(a.Marks) - len(b.Marks) })
	for i := 1; i < len(shortest.Marks); i++ {
		o.Ends = append(o.Ends, millis(func(w Warmup) time.Duration { return w.Marks[i] }))
		o.Calls = append(o.Calls, millis(func(w Warmup) time.Duration { return w.Marks[i] - w.Marks[i-1] }))
	}
	return o
}

// outcomes returns the results, and sentences on what is missing from them.
func (r *SweepReport) outcomes() (all []outcome, notes []string) {
	for _, s := range filterSettings(r.Settings, false) {
		all = append(all, s.outcome())
	}
	if slices.ContainsFunc(all, func(o outcome) bool { return o.Peak == 0 }) {
		notes = append(notes, fmt.Sprintf("Peak speed needs %d calls of main. A program that calls System.exit gets only one.", MinCalls))
	}
	for _, s := range filterSettings(r.Settings, true) {
		notes = append(notes, fmt.Sprintf("FAILED %s: %s", s.Name, s.Failure))
	}
	return all, notes
}

// WriteTable writes a row for each setting, with bars to compare them by.
func (r *SweepReport) WriteTable(w io.Writer) error {
	all, notes := r.outcomes()
	plot := func(o outcome, quantity func(outcome) float64) string {
		const width = 10
		if quantity(o) == 0 {
			return fmt.Sprintf("%11s", "-")
		}
		longest := 0.0
		for _, other := range all {
			longest = max(longest, quantity(other))
		}
		return fmt.Sprintf("%8.1f ms %s", quantity(o), strings.Repeat("█", int(math.Round(width*quantity(o)/longest))))
	}
	var t table
	t.row(fmt.Sprintf("%s, with %d calls of main in each process", r.Program, r.Calls))
	t.row()
	t.row("setting", "time to peak", "call at peak", " total time", "compile cost", "compilations")
	for _, o := range all {
		t.row(o.Name,
			plot(o, func(o outcome) float64 { return o.ToPeak }), plot(o, func(o outcome) float64 { return o.Peak }),
			plot(o, func(o outcome) float64 { return o.Total }), plot(o, func(o outcome) float64 { return o.Compile }),
			fmt.Sprintf("%12.0f", o.Compiled))
	}
	for _, note := range notes {
		t.note(note)
	}
	return t.write(w)
}

// WriteHTML writes a self-contained page with the warm-up curves.
func (r *SweepReport) WriteHTML(w io.Writer) error {
	all, notes := r.outcomes()
	data := map[string]any{"Program": r.Program, "Calls": r.Calls, "Outcomes": all, "Notes": notes}
	return page.Page{Title: "Sweep of " + r.Program, Data: data, Assets: sweepAssets}.Write(w)
}

// WriteJSON writes every run.
func (r *SweepReport) WriteJSON(w io.Writer) error { return json.NewEncoder(w).Encode(r) }
