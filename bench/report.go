// The results of a plan, which are also its JSON format.

package bench

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"
)

// FormatVersion rises when a field of the JSON goes away or changes its meaning.
const FormatVersion = 1

// A Report holds every measurement that a plan made, and their summaries.
type Report struct {
	Format      int           `json:"format"`
	Date        time.Time     `json:"date"`
	Arch        string        `json:"arch"`
	CPUs        int           `json:"cpus"`
	Lungo       VM            `json:"lungo"`
	Peer        VM            `json:"peer"`
	Checked     bool          `json:"outputs_checked"`
	Repeat      bool          `json:"repeat,omitempty"` // lungo has kept its journal of each program
	Interrupted bool          `json:"interrupted"`
	Comparisons []*Comparison `json:"comparisons"`
	Means       []Mean        `json:"means,omitempty"`
}

// A Comparison is one measure of one program on one tier of both VMs.
type Comparison struct {
	Measure   Measure  `json:"measure"`
	Tier      Tier     `json:"tier"`
	Kind      Kind     `json:"kind,omitempty"` // of a workload, or the group of an operation
	Name      string   `json:"name"`
	Scale     Scale    `json:"scale,omitempty"`
	LargeData bool     `json:"large_data,omitempty"`
	Elements  int      `json:"elements,omitempty"` // the size of an operation's input
	Calls     int      `json:"calls,omitempty"`    // of main, for Steady
	Args      []string `json:"args"`
	Lungo     Side     `json:"lungo"`
	Peer      Side     `json:"peer"`
	Ratio     Estimate `json:"ratio,omitzero"` // lungo's speed over the peer's
	GCC       Side     `json:"gcc,omitzero"`
	GCCRatio  Estimate `json:"gcc_ratio,omitzero"` // the C version's speed over the peer's
	Failure   string   `json:"failure,omitempty"`  // why there is no ratio
}

func (c *Comparison) String() string {
	if c.Elements > 0 {
		return fmt.Sprintf("%s %s on %d", c.Measure, c.program(), c.Elements)
	}
	return fmt.Sprintf("%s %s %s", c.Measure, c.Tier, c.Name)
}

func (c *Comparison) program() string { return strings.TrimPrefix(string(c.Kind)+"/"+c.Name, "/") }

// A Side is one VM's runs in a comparison. The two sides' samples of the same index ran back to back.
type Side struct {
	Flags   []string `json:"flags,omitempty"`
	Samples []Sample `json:"samples,omitempty"`
}

// An Estimate is a value with its spread.
type Estimate struct {
	Center float64 `json:"center"`
	Low    float64 `json:"low"`
	High   float64 `json:"high"`
}

// A Mean is the geometric mean of the ratios of a group of workloads.
type Mean struct {
	Measure Measure  `json:"measure"`
	Tier    Tier     `json:"tier"`
	Group   string   `json:"group"` // a kind, or "all"
	Ratio   Estimate `json:"ratio,omitzero"`
	Count   int      `json:"count"`            // the workloads in the mean
	Failed  int      `json:"failed"`           // and those left out of it
	Lowest  float64  `json:"lowest,omitempty"` // the worst ratio in it
}

// Failures returns the comparisons in which a run crashed, timed out or printed the wrong output.
func (r *Report) Failures() []*Comparison {
	return filter(r.Comparisons, func(c *Comparison) bool { return c.Failure != "" })
}

// WriteJSON writes the report as one JSON object.
func (r *Report) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r)
}

// sections groups comparisons by their measure and tier, keeping their order.
func sections(all []*Comparison) [][]*Comparison {
	return runsOf(all, func(a, b *Comparison) bool { return a.Measure == b.Measure && a.Tier == b.Tier })
}

// runsOf cuts the list wherever two neighbours are not alike.
func runsOf(all []*Comparison, alike func(a, b *Comparison) bool) [][]*Comparison {
	var groups [][]*Comparison
	for i, c := range all {
		if i == 0 || !alike(all[i-1], c) {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], c)
	}
	return groups
}

func filter(all []*Comparison, keep func(*Comparison) bool) []*Comparison {
	var kept []*Comparison
	for _, c := range all {
		if keep(c) {
			kept = append(kept, c)
		}
	}
	return kept
}
