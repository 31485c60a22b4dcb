package bench

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"
)

func tableOf(t *testing.T, report *Report) string {
	t.Helper()
	var text strings.Builder
	if err := report.WriteTable(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestEachOperationIsComparedByItself(t *testing.T) {
	plan, log := fakePlan(t,
		`printf 'Math sin 8 5 -\nMath sin 100 4000 -\ncodecs CRC32 8 1 bad\n'`,
		`printf 'Math sin 8 10 -\nMath sin 100 1000 -\ncodecs CRC32 8 1 good\ncodecs CRC32 100 1 good\n'`)
	plan.Measures, plan.Scale, plan.Operations = []Measure{Intrinsics}, 1, []string{"sin", "crc"}
	table := tableOf(t, mustRun(t, plan))
	for _, want := range []string{
		"operation     on 8    lungo  HotSpot  on 100  lungo  HotSpot\n",
		"Math/sin      2.00x   5 ns   10 ns    0.25x   4 µs   1 µs\n",
		"FAILED intrinsics codecs/CRC32 on 8: lungo: the results' checksum is bad, where HotSpot's first run had good",
		"FAILED intrinsics codecs/CRC32 on 100: lungo: printed no timing",
	} {
		if !strings.Contains(table, want) {
			t.Errorf("no %q in\n%s", want, table)
		}
	}
	if ran := log(); len(ran) != 2 || !strings.HasSuffix(ran[1], "intrinsics.Suite 1 sin crc") {
		t.Errorf("ran %q", ran)
	}
}

// realPlan returns a plan in which HotSpot stands on both sides.
func realPlan(t *testing.T, measures ...Measure) *Plan {
	t.Helper()
	if testing.Short() {
		t.Skip("runs HotSpot")
	}
	jdk, err := FindJDK("")
	if err != nil {
		t.Fatal(err)
	}
	java := VM{Path: jdk.Java(), JDK: jdk}
	return &Plan{Lungo: java, Peer: java, Measures: measures, Tiers: []Tier{Default}, Scale: Tiny, Calls: MinCalls, Runs: 1, Timeout: time.Minute}
}

func TestOperationsGiveTheSameResultsEachTime(t *testing.T) {
	plan := realPlan(t, Intrinsics)
	plan.Operations = []string{"arrays/", "strings/", "encoding/", "bits/", "Math/", "codecs/", "crypto/"} // BigInteger is slow
	report := mustRun(t, plan)
	if failures := report.Failures(); len(failures) > 0 || len(report.Means) != len(plan.Operations)+1 {
		t.Error(tableOf(t, report))
	}
}

func TestSteadyIsShownBesideSpeed(t *testing.T) {
	plan := realPlan(t, Speed, Steady)
	plan.Workloads = []Workload{{Array, "Sieve"}}
	report := mustRun(t, plan)
	steady := report.Comparisons[1]
	if steady.Failure != "" {
		t.Fatal(steady.Failure)
	}
	lungo, peer := steady.Lungo.Samples[0], steady.Peer.Samples[0]
	if lungo.Call <= 0 || lungo.Call >= float64(lungo.Wall) || steady.Ratio.Center != peer.Call/lungo.Call {
		t.Errorf("got %+v", *steady)
	}
	_, rest, _ := strings.Cut(tableOf(t, report), "steady ratio\n")
	if row, _, _ := strings.Cut(rest, "\n"); !strings.HasSuffix(row, times(steady.Ratio.Center)) {
		t.Error(tableOf(t, report))
	}
}

func TestLoopsInCPrintTheSameChecksums(t *testing.T) {
	if _, err := exec.LookPath("gcc"); err != nil {
		t.Skip(err)
	}
	plan := realPlan(t, Speed)
	plan.GCC, plan.Workloads = true, slices.DeleteFunc(Workloads(), func(w Workload) bool { return !slices.Contains(inC(), w.Name) })
	report := mustRun(t, plan)
	if timed := filter(report.Comparisons, func(c *Comparison) bool { return c.GCCRatio.Center > 0 }); len(timed) != 6 {
		t.Error(tableOf(t, report))
	}
	plan.Workloads = []Workload{{Array, "Fft"}}
	if _, err := plan.Run(t.Context()); !strings.Contains(fmt.Sprint(err), "Brighten") {
		t.Errorf("with nothing in C, got %v", err)
	}
}
