// Each format, read back.

package export

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/pprof/profile"

	"github.com/lungo-vm/lungo/internal/view"
	"github.com/lungo-vm/lungo/internal/view/viewtest"
)

func written(t *testing.T, write func(io.Writer, *view.Run) error) *bytes.Buffer {
	t.Helper()
	var out bytes.Buffer
	if err := write(&out, viewtest.Run(t, 0)); err != nil {
		t.Fatal(err)
	}
	return &out
}

func TestFolded(t *testing.T) {
	const want = `p.Main.main_[0];</script><img src=x onerror=alert(1)><!--\x1b[2J\u202e\x3b\n\t.run_[0] 1
p.Main.main_[0];p.Main.sum_[0] 1
p.Main.main_[0];p.Main.sum_[1] 1
p.Main.main_[0];p.Main.sum_[j] 1
p.Main.main_[0];p.Main.sum_[j];p.Main$Inner.twice_[i] 1
`
	if got := written(t, Folded).String(); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestPprof(t *testing.T) {
	p, err := profile.Parse(written(t, Pprof))
	if err != nil {
		t.Fatal(err)
	}
	var samples []string
	for _, s := range p.Sample {
		text := fmt.Sprint(s.Value, s.Label["tier"])
		for _, location := range s.Location {
			text += " |"
			for _, line := range location.Line {
				text += fmt.Sprintf(" %s %s:%d", line.Function.Name, line.Function.Filename, line.Line)
			}
		}
		samples = append(samples, text)
	}
	const inlined = "[1 1000000] [optimized] | p.Main$Inner.twice p/Main.java:4 p.Main.sum p/Main.java:5 | p.Main.main p/Main.java:4"
	if len(samples) != 5 || !slices.Contains(samples, inlined) {
		t.Errorf("got\n%s\nwant 5, with\n%s", strings.Join(samples, "\n"), inlined)
	}
}

func TestChrome(t *testing.T) {
	var trace struct{ TraceEvents []traceEvent }
	if err := json.NewDecoder(written(t, Chrome)).Decode(&trace); err != nil {
		t.Fatal(err)
	}
	var events []string
	for _, e := range trace.TraceEvents {
		events = append(events, fmt.Sprintf("%s %s/%s %.0f", e.Phase, e.Name, e.Category, e.Duration))
	}
	for _, want := range []string{
		"X compiled p.Main.sum/compiled 40", "i deoptimized p.Main.sum/deoptimized 0", "X young collection/gc 1000",
		"X p.Main.sum/optimized 2000", "X p.Main$Inner.twice/optimized 1000",
	} {
		if !slices.Contains(events, want) {
			t.Errorf("no %q in %q", want, events)
		}
	}
}
