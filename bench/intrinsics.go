// The Intrinsics measure. One process times every operation, and its output unfolds into a
// comparison for each operation and size.

package bench

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

// A timing is one line of the suite's output.
type timing struct {
	operation
	nanos    float64
	checksum string
}

// An operation is a method of the library, on one size of input.
type operation struct {
	group    Kind
	name     string
	elements int
}

// suite returns the comparison that runs the operations, before it is split.
func (p *Plan) suite(classes string) *Comparison {
	args := slices.Concat([]string{"-cp", classes, "intrinsics.Suite", p.Scale.String()}, p.Operations)
	return &Comparison{Measure: Intrinsics, Tier: Default, Name: "Suite", Args: args}
}

func (c capture) timings() ([]timing, error) {
	text, err := os.ReadFile(c.stdout)
	if err != nil {
		return nil, err
	}
	var all []timing
	for line := range strings.Lines(string(text)) {
		var t timing
		if _, err := fmt.Sscan(line, &t.group, &t.name, &t.elements, &t.nanos, &t.checksum); err != nil || t.nanos <= 0 {
			return nil, fmt.Errorf("printed %.200q, which is not a timing", line)
		}
		all = append(all, t)
	}
	if len(all) == 0 {
		return nil, errors.New("no operation has such a name")
	}
	return all, nil
}

// split returns a comparison for each line that HotSpot's first run of the suite printed.
func (c *Comparison) split(checked bool) (all []*Comparison) {
	for _, want := range c.Peer.Samples[0].timings {
		one := &Comparison{Measure: c.Measure, Tier: c.Tier, Kind: want.group, Name: want.name, Elements: want.elements, Args: c.Args}
		var err error
		if one.Peer, err = c.Peer.only(want, checked); err != nil {
			one.Failure = "HotSpot: " + err.Error()
		} else if one.Lungo, err = c.Lungo.only(want, checked); err != nil {
			one.Failure = "lungo: " + err.Error()
		} else {
			one.Ratio = one.ratio()
		}
		all = append(all, one)
	}
	return all
}

// only returns the side's samples of one operation, which must have the wanted checksum.
func (s Side) only(want timing, checked bool) (Side, error) {
	one := Side{Flags: s.Flags}
	for _, sample := range s.Samples {
		i := slices.IndexFunc(sample.timings, func(t timing) bool { return t.operation == want.operation })
		if i < 0 {
			return one, errors.New("printed no timing")
		}
		got := sample.timings[i]
		if checked && got.checksum != want.checksum {
			return one, fmt.Errorf("the results' checksum is %s, where HotSpot's first run had %s", got.checksum, want.checksum)
		}
		one.Samples = append(one.Samples, Sample{Wall: sample.Wall, PeakRSS: sample.PeakRSS, Call: got.nanos})
	}
	return one, nil
}

// operations adds a row for each operation, with three cells for each of its sizes.
func (t *table) operations(section []*Comparison) {
	rows := runsOf(section, func(a, b *Comparison) bool { return a.Kind == b.Kind && a.Name == b.Name })
	header := []string{"operation"}
	for _, c := range rows[0] {
		header = append(header, fmt.Sprint("on ", c.Elements), "lungo", "HotSpot")
	}
	t.row(header...)
	for _, sizes := range rows {
		cells := []string{sizes[0].program()}
		for _, c := range sizes {
			if c.Failure != "" {
				cells = append(cells, "FAILED", "-", "-")
			} else {
				cells = append(cells, times(c.Ratio.Center), c.Lungo.result(c.Measure), c.Peer.result(c.Measure))
			}
		}
		t.row(cells...)
	}
}
