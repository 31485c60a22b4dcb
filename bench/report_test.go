package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/perf/benchfmt"
)

func side(seconds ...time.Duration) Side {
	s := Side{Flags: Interp.flags()}
	for _, n := range seconds {
		s.Samples = append(s.Samples, Sample{Wall: n * time.Second, PeakRSS: 32 << 20})
	}
	return s
}

func exampleReport() *Report {
	all := []*Comparison{
		{Kind: Scalar, Name: "Collatz", Lungo: side(1, 2, 1), Peer: side(2, 2, 4)},
		{Kind: Scalar, Name: "NBody", Lungo: side(1, 1, 1), Peer: side(8, 4, 9)},
		{Kind: Array, Name: "Fft", Lungo: side(4), Peer: side(1)},
		{Kind: Calls, Name: "Queens", Peer: side(1), Failure: "lungo: exit status 1\nboom\n\tat Queens.main"},
	}
	for _, c := range all {
		c.Measure, c.Tier, c.Scale = Speed, Interp, 0.05
		if c.Failure == "" {
			c.Ratio = c.ratio()
		}
	}
	return &Report{
		Format: FormatVersion, Arch: "amd64", Checked: true, Comparisons: all, Means: means(all),
		Lungo: VM{Path: "bin/lungo", Version: "lungo 1\nmore"}, Peer: VM{Path: "java", Flags: []string{"-ea"}, Version: "openjdk 17"},
	}
}

func TestEstimateIgnoresAnOutlierGivenEnoughRuns(t *testing.T) {
	if got, want := estimate([]float64{100, 1, 2}), (Estimate{2, 1, 100}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if got, want := estimate([]float64{100, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10}), (Estimate{6, 2, 9}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTable(t *testing.T) {
	const want = `lungo:    bin/lungo (lungo 1)
HotSpot:  java -ea (openjdk 17)
A ratio is lungo's speed over HotSpot's: above 1, lungo is faster.

speed: lungo -Xint against java -Xint, at scale 0.05
program         ratio   spread      lungo    HotSpot  lungo RSS  HotSpot RSS
scalar/Collatz  2.00x   1.00..4.00  1.000 s  2.000 s  32 MiB     32 MiB
scalar/NBody    8.00x   4.00..9.00  1.000 s  8.000 s  32 MiB     32 MiB
array/Fft       0.25x   -           4.000 s  1.000 s  32 MiB     32 MiB
calls/Queens    FAILED  -           -        -        -          -

Geometric means
measure  tier    kind    ratio  spread      lowest  workloads
speed    interp  scalar  4.00x  2.00..6.00  2.00x   2
speed    interp  array   0.25x  -           0.25x   1
speed    interp  calls   -      -           -       0, without 1 that FAILED
speed    interp  all     1.59x  1.00..2.08  0.25x   3, without 1 that FAILED

FAILED speed interp Queens: lungo: exit status 1
    boom
        at Queens.main
`
	var got strings.Builder
	if err := exampleReport().WriteTable(&got); err != nil || got.String() != want {
		t.Errorf("error %v, got\n%s\nwant\n%s", err, &got, want)
	}
}

func TestJSONHoldsTheWholeReport(t *testing.T) {
	var text bytes.Buffer
	if err := exampleReport().WriteJSON(&text); err != nil {
		t.Fatal(err)
	}
	var got Report
	if err := json.Unmarshal(text.Bytes(), &got); err != nil || !reflect.DeepEqual(&got, exampleReport()) {
		t.Errorf("error %v, got %s", err, &text)
	}
	if !strings.HasPrefix(text.String(), "{\n  \"format\": 1,") {
		t.Errorf("no format version at the start of %.40q", &text)
	}
}

func TestBenchstatReadsItsFormat(t *testing.T) {
	report := exampleReport()
	rate := Side{Samples: []Sample{{CompileRate: 5000}}}
	report.Comparisons = append(report.Comparisons[2:],
		&Comparison{Measure: CompileSpeed, Tier: Template, Name: "program", Lungo: rate, Peer: rate})
	var text bytes.Buffer
	if err := report.WriteBenchstat(&text); err != nil {
		t.Fatal(err)
	}
	var got []string
	for reader := benchfmt.NewReader(&text, "results"); reader.Scan(); {
		switch record := reader.Result().(type) {
		case *benchfmt.Result:
			got = append(got, fmt.Sprintf("%s %.0f %s", record.Name, record.Values[0].Value, record.Values[0].Unit))
		case *benchfmt.SyntaxError:
			t.Error(record)
		}
	}
	want := []string{
		"Speed/name=Fft/tier=interp/kind=array/scale=0.05/vm=hotspot 1 sec/op",
		"Speed/name=Fft/tier=interp/kind=array/scale=0.05/vm=lungo 4 sec/op",
		"Compile/name=program/tier=template/vm=hotspot 5000 bytecodes/s",
		"Compile/name=program/tier=template/vm=lungo 5000 bytecodes/s",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
