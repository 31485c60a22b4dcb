// The report as tables for people to read.

package bench

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
)

// WriteTable writes a table for each measure and tier, then the geometric means, then the failures.
func (r *Report) WriteTable(w io.Writer) error {
	var t table
	t.row("lungo:", r.Lungo.describe())
	t.row("HotSpot:", r.Peer.describe())
	t.row("A ratio is lungo's speed over HotSpot's: above 1, lungo is faster.")
	if r.Repeat {
		t.row("lungo has run each program before.")
	}
	if !r.Checked {
		t.row("Outputs were not compared.")
	}
	for _, section := range sections(r.Comparisons) {
		t.section(section, r.Comparisons)
	}
	t.means(r.Means)
	for _, c := range r.Failures() {
		t.note(fmt.Sprintf("FAILED %s: %s", c, c.Failure))
	}
	return t.write(w)
}

// note adds a paragraph, which may quote a program's output.
func (t *table) note(text string) {
	t.row()
	t.row(strings.NewReplacer("\n", "\n    ", "\t", "    ").Replace(text))
}

func (t *table) write(w io.Writer) error {
	aligned := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if _, err := io.WriteString(aligned, t.String()); err != nil {
		return err
	}
	return aligned.Flush()
}

func (vm VM) describe() string {
	version, _, _ := strings.Cut(vm.Version, "\n")
	return fmt.Sprintf("%s (%s)", command(vm.Path, vm.Flags), version)
}

func command(name string, flags []string) string {
	return strings.Join(slices.Concat([]string{name}, flags), " ")
}

// A table is lines of cells, not yet aligned.
type table struct{ strings.Builder }

func (t *table) row(cells ...string) { t.WriteString(strings.Join(cells, "\t") + "\n") }

func (t *table) section(section, all []*Comparison) {
	first := section[0]
	title := fmt.Sprintf("%s: %s against %s",
		first.Measure, command("lungo", first.Lungo.Flags), command("java", first.Peer.Flags))
	if first.Scale != 0 {
		title += ", at scale " + first.Scale.String()
	}
	if first.LargeData {
		title += ", on large data"
	}
	t.row()
	t.row(title)
	if first.Elements > 0 {
		t.operations(section)
	} else {
		t.programs(section, all)
	}
}

// A column is one more ratio to show beside the wall times'. It is 0 where there is none.
type column struct {
	title string
	ratio func(*Comparison) float64
}

// extraColumns returns the columns for which some program in the section has a figure.
func extraColumns(section, all []*Comparison) []column {
	steady := func(c *Comparison) float64 {
		i := slices.IndexFunc(all, func(s *Comparison) bool { return s.Measure == Steady && s.Tier == c.Tier && s.program() == c.program() })
		if i < 0 || c.Measure != Speed {
			return 0
		}
		return all[i].Ratio.Center
	}
	columns := []column{{"steady ratio", steady}, {"gcc's ratio", func(c *Comparison) float64 { return c.GCCRatio.Center }}}
	return slices.DeleteFunc(columns, func(extra column) bool {
		return !slices.ContainsFunc(section, func(c *Comparison) bool { return extra.ratio(c) > 0 })
	})
}

func (t *table) programs(section, all []*Comparison) {
	header, extras := []string{"program", "ratio", "spread", "lungo", "HotSpot", "lungo RSS", "HotSpot RSS"}, extraColumns(section, all)
	for _, extra := range extras {
		header = append(header, extra.title)
	}
	t.row(header...)
	for _, c := range section {
		cells := []string{c.program(), "FAILED", "-", "-", "-", "-", "-"}
		if c.Failure == "" {
			cells = []string{c.program(), times(c.Ratio.Center), c.Ratio.spread(),
				c.Lungo.result(c.Measure), c.Peer.result(c.Measure), c.Lungo.memory(), c.Peer.memory()}
		}
		for _, extra := range extras {
			cells = append(cells, times(extra.ratio(c)))
		}
		t.row(cells...)
	}
}

func (t *table) means(means []Mean) {
	if len(means) == 0 {
		return
	}
	t.row()
	t.row("Geometric means")
	t.row("measure", "tier", "kind", "ratio", "spread", "lowest", "workloads")
	for _, m := range means {
		ratio, spread, lowest, count := "-", "-", "-", fmt.Sprint(m.Count)
		if m.Count > 0 {
			ratio, spread, lowest = times(m.Ratio.Center), m.Ratio.spread(), times(m.Lowest)
		}
		if m.Failed > 0 {
			count += fmt.Sprintf(", without %d that FAILED", m.Failed)
		}
		t.row(string(m.Measure), string(m.Tier), m.Group, ratio, spread, lowest, count)
	}
}

func (s Side) result(measure Measure) string {
	switch measure {
	case Steady, Intrinsics:
		return brief(s.median(func(run Sample) float64 { return run.Call }))
	case CompileSpeed:
		return fmt.Sprintf("%.0f kB/s", s.median(func(run Sample) float64 { return run.CompileRate / 1e3 }))
	}
	return fmt.Sprintf("%.3f s", s.median(func(run Sample) float64 { return run.Wall.Seconds() }))
}

// brief gives nanoseconds to three digits, in the unit that suits them.
func brief(nanos float64) string {
	units := []string{"ns", "µs", "ms", "s"}
	for ; nanos >= 999.5 && len(units) > 1; units = units[1:] {
		nanos /= 1000
	}
	return fmt.Sprintf("%.3g %s", nanos, units[0])
}

func (s Side) memory() string {
	return fmt.Sprintf("%.0f MiB", s.median(func(run Sample) float64 { return float64(run.PeakRSS) / (1 << 20) }))
}

func (e Estimate) spread() string {
	if e.Low == e.High { // one run says nothing about the spread
		return "-"
	}
	return digits(e.Low) + ".." + digits(e.High)
}

func times(ratio float64) string {
	if ratio == 0 {
		return "-"
	}
	return digits(ratio) + "x"
}

func digits(ratio float64) string {
	if ratio < 0.1 {
		return fmt.Sprintf("%.3f", ratio)
	}
	return fmt.Sprintf("%.2f", ratio)
}
