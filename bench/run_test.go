package bench

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// fakePlan returns a plan whose VMs are shell scripts with the given bodies, and a function that
// returns the command lines that they were run with.
func fakePlan(t *testing.T, lungo, peer string) (*Plan, func() []string) {
	t.Helper()
	jdk := fakeJDK(t, "mkdir classes")
	log := filepath.Join(t.TempDir(), "log")
	t.Setenv("LOG", log)
	vm := func(name, body string) VM {
		const prologue = `case "$*" in *-version) echo "fake 1" >&2; exit;; *-Xshare:dump) exit;; esac; echo "${0##*/} $*" >>"$LOG"; `
		return VM{Path: script(t, jdk.tool(name), prologue+body), JDK: jdk}
	}
	plan := &Plan{
		Lungo: vm("lungo", lungo), Peer: vm("java", peer),
		Measures: []Measure{Speed}, Tiers: []Tier{Default}, Program: []string{"Main"},
		Runs: 1, HelloRuns: 1, Timeout: time.Minute,
	}
	return plan, func() []string {
		text, err := os.ReadFile(log)
		if err != nil {
			t.Fatal(err)
		}
		return strings.Split(strings.TrimSpace(string(text)), "\n")
	}
}

func mustRun(t *testing.T, plan *Plan) *Report {
	t.Helper()
	report, err := plan.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestVMsTakeTurns(t *testing.T) {
	plan, log := fakePlan(t, "echo 42", "echo 42")
	plan.Runs, plan.Lungo.Flags = 3, []string{"-Xmx1g"}
	report := mustRun(t, plan)
	const java, lungo = "java Main", "lungo -Xmx1g Main"
	if got, want := log(), []string{java, lungo, lungo, java, java, lungo}; !slices.Equal(got, want) {
		t.Errorf("ran %q, want %q", got, want)
	}
	c := report.Comparisons[0]
	if c.Failure != "" || len(c.Lungo.Samples) != 3 || len(c.Peer.Samples) != 3 || c.Lungo.Samples[0].PeakRSS < 100<<10 {
		t.Errorf("got %+v", *c)
	}
	if report.Lungo.Version != "fake 1" {
		t.Errorf("version %q", report.Lungo.Version)
	}
}

func TestCommandLines(t *testing.T) {
	const rates = `echo "  C1 {speed: 250000.000 bytes/s; standard:  0.005 s, 1852 bytes, 38 methods}"
		echo "Template compiler: 812 methods, 51234 bytecodes, 4.321 ms, 3000000 bytecodes/s" >&2
		echo "  C2 {speed: 20000.000 bytes/s; standard:  0.031 s, 620 bytes, 3 methods}"
		echo "Optimizing compiler: 12 methods, 1000 bytecodes, 10.000 ms, 100000 bytecodes/s" >&2`
	plan, log := fakePlan(t, rates, rates)
	plan.Measures, plan.Tiers, plan.Program = []Measure{Speed, Hello, CompileSpeed}, Tiers(), nil
	plan.Workloads, plan.Scale, plan.SmallScale = []Workload{{Array, "Fft"}}, 2, 0.1
	report := mustRun(t, plan)
	classes := report.Comparisons[0].Args[1]
	want := `java -Xint -cp DIR array.Fft 0.1
lungo -Xint -cp DIR array.Fft 0.1
java -XX:TieredStopAtLevel=1 -cp DIR array.Fft 2
lungo -XX:TieredStopAtLevel=1 -cp DIR array.Fft 2
java -cp DIR array.Fft 2
lungo -cp DIR array.Fft 2
java -Xshare:off -cp DIR startup.Hello
lungo -cp DIR startup.Hello
java -XX:TieredStopAtLevel=1 -XX:+CITime -cp DIR array.Fft 0.1
lungo -XX:TieredStopAtLevel=1 -XX:+CITime -cp DIR array.Fft 0.1
java -XX:+CITime -cp DIR array.Fft 2
lungo -XX:+CITime -cp DIR array.Fft 2`
	if got := strings.ReplaceAll(strings.Join(log(), "\n"), classes, "DIR"); got != want {
		t.Errorf("ran\n%s\nwant\n%s", got, want)
	}
	if template, optimizer := report.Comparisons[4].Ratio.Center, report.Comparisons[5].Ratio.Center; template != 12 || optimizer != 5 {
		t.Errorf("the compile speed ratios are %v and %v, want 12 and 5", template, optimizer)
	}
}

func TestFailures(t *testing.T) {
	const longLine = `printf '%09000d\n' 0; `
	for _, test := range []struct{ name, lungo, peer, want string }{
		{"wrong output", "echo a; echo b", "echo a; echo c", `lungo: output differs at line 2: "b\n", where HotSpot's first run printed "c\n"`},
		{"missing output", "true", "echo a", `lungo: output differs at line 1: ""`},
		{"extra output", "echo a; printf b", "echo a", `lungo: output differs at line 2: "b"`},
		{"after a long line", longLine + "echo a", longLine + "echo b", "lungo: output differs at line 2"},
		{"in a later round", `[ $(wc -l <"$LOG") = 2 ] || echo a`, "true", "lungo: output differs"},
		{"not deterministic", "echo 1", `wc -l <"$LOG"`, "HotSpot: output differs"},
		{"exit status", "echo a; echo boom >&2; exit 3", "echo a", "lungo: exit status 3\nboom"},
		{"signal", "kill -KILL $$", "true", "lungo: signal: killed"},
		{"both fail alike", "echo no class; exit 1", "echo no class; exit 1", "HotSpot: exit status 1\nno class"},
	} {
		t.Run(test.name, func(t *testing.T) {
			plan, _ := fakePlan(t, test.lungo, test.peer)
			plan.Runs = 2
			failures := mustRun(t, plan).Failures()
			if len(failures) != 1 || !strings.HasPrefix(failures[0].Failure, test.want) || failures[0].Ratio != (Estimate{}) {
				t.Errorf("got %d failures, want one that starts %q", len(failures), test.want)
				for _, c := range failures {
					t.Logf("%+v", *c)
				}
			}
		})
	}
}

func TestTiersMustAgreeAndAFailureStopsNoOther(t *testing.T) {
	const body = `case $1 in -XX:*) echo b;; *) echo a;; esac`
	plan, _ := fakePlan(t, body, body)
	plan.Tiers = Tiers()
	report := mustRun(t, plan)
	if got := fmt.Sprint(report.Failures()); got != "[speed template program]" || len(report.Comparisons) != 3 {
		t.Errorf("%s failed out of %v", got, report.Comparisons)
	}
}

func TestUnchecked(t *testing.T) {
	plan, _ := fakePlan(t, "echo a", "echo b")
	plan.Unchecked = true
	if report := mustRun(t, plan); len(report.Failures()) > 0 || report.Checked {
		t.Errorf("got %+v", report)
	}
}

func TestNoCompileSpeed(t *testing.T) {
	plan, _ := fakePlan(t, "echo 'Template compiler: 0 methods, 0 bytecodes, 0.000 ms, 0 bytecodes/s'", "echo 'C1 {speed: 5 bytes/s'")
	plan.Measures, plan.Tiers = []Measure{CompileSpeed}, []Tier{Template}
	if got := mustRun(t, plan).Comparisons[0].Failure; !strings.HasPrefix(got, "lungo: -XX:+CITime printed no") {
		t.Errorf("got %q", got)
	}
}

func TestEnvironment(t *testing.T) {
	t.Setenv("JAVA_HOME", "/elsewhere")
	t.Setenv("JAVA_TOOL_OPTIONS", "-Xint")
	plan, _ := fakePlan(t, `echo "$JAVA_HOME$JAVA_TOOL_OPTIONS"`, "echo /own/jdk")
	plan.Lungo.JDK = "/own/jdk"
	if got := mustRun(t, plan).Comparisons[0].Failure; got != "" {
		t.Error(got)
	}
}

func TestTimeout(t *testing.T) {
	dir := t.TempDir()
	vm := VM{Path: script(t, filepath.Join(dir, "vm"), "sleep 600")}
	_, err := vm.run(t.Context(), nil, nil, 50*time.Millisecond, capture{dir + "/out", dir + "/err"})
	if err == nil || err.Error() != "timed out after 50ms" {
		t.Errorf("got %v", err)
	}
}

// cancelAt is a progress writer that cancels once it is shown some text.
type cancelAt struct {
	text   string
	cancel context.CancelFunc
}

func (c cancelAt) Write(p []byte) (int, error) {
	if strings.Contains(string(p), c.text) {
		c.cancel()
	}
	return len(p), nil
}

func TestInterruptKeepsWhatIsComplete(t *testing.T) {
	plan, _ := fakePlan(t, "true", "true")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	plan.Tiers, plan.Progress = Tiers(), cancelAt{"[2/3]", cancel}
	report, err := plan.Run(ctx)
	if err == nil || !report.Interrupted || fmt.Sprint(report.Comparisons) != "[speed interp program]" {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestFirstAndRepeatRuns(t *testing.T) {
	const lungo = `cd "$XDG_CACHE_HOME" 2>/dev/null && ls lungo/vm >>"$LOG"; mkdir -p "$XDG_CACHE_HOME/lungo/vm"; touch "$XDG_CACHE_HOME/lungo/vm/app-1"`
	for repeat, want := range map[bool]string{false: "java lungo lungo java", true: "lungo java lungo app-1 lungo app-1 java"} {
		plan, log := fakePlan(t, lungo, "true")
		plan.Runs, plan.Repeat = 2, repeat
		mustRun(t, plan)
		if got := strings.ReplaceAll(strings.Join(log(), " "), " Main", ""); got != want {
			t.Errorf("with Repeat %v, the log is %q and not %q", repeat, got, want)
		}
	}
}
