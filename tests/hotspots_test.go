// The logs, listings, policies and commands of docs/hot-spots.md. HotSpot has no such output to compare with.

package tests

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const (
	busy, frames = "hotspots.Busy", "hotspots.Frames"
	busyPrints   = "100030003\n"
)

var hotSpotClasses = compiled("hotspots", "testdata/hotspots/*.java", "-g")

// observing is lungo on the template tier, whose decisions depend on nothing but the program.
func observing(t *testing.T, args ...string) command {
	return lungoCommand(t, slices.Concat([]string{"-XX:TieredStopAtLevel=1", "-cp", need(t, hotSpotClasses)}, args))
}

func observe(t *testing.T, dir string, args ...string) outcome {
	t.Helper()
	c := observing(t, args...)
	got := c.mustRun(t, dir)
	if got.Exit != 0 {
		t.Fatalf("%v\nexit code %d\n%s", c, got.Exit, got)
	}
	return got
}

// expectLines checks that each pattern matches in text, or with a leading ! that it does not.
func expectLines(t *testing.T, text string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		pattern, absent := strings.CutPrefix(pattern, "!")
		if found := regexp.MustCompile("(?m)" + pattern).FindString(text); (found == "") != absent {
			t.Errorf("/%s/ finds %q", pattern, found)
		}
	}
}

func TestAwkwardLoopsReachTheOptimizer(t *testing.T) {
	t.Parallel()
	got := observe(t, t.TempDir(), "-XX:TieredStopAtLevel=4", "-Xbatch", "-Xlog:jit", "hotspots.Awkward")
	expectLines(t, got.Stdout, `Awkward::<clinit> @ \d+ compiled \(optimized`, `Awkward::throwOnEveryTrip @ \d+ compiled \(optimized`)
}

func TestHotSpotOutput(t *testing.T) {
	const log = "-Xlog:jit*"
	for _, c := range []struct {
		name, line string
		patterns   []string
	}{
		{"log", "-Xlog -XX:CompileCommand=dontinline,*::next " + busy, []string{
			`^\[\d+\.\d{3}s\]\[info\]\[jit\] hotspots.Busy::twice is hot after 200 calls$`,
			`Busy::sum @ \d+ is hot after 2000 back edges`, `!Busy::seldom (is hot|compiled)`,
			`\[jit,inlining\] #\d+ hotspots.Busy::sum @ \d+ calls hotspots.Busy::twice, inlined`,
			`\[deopt\] #\d+ hotspots.Busy::count @ \d+ left template code .* overrides`,
			`\[inlinecache\] hotspots.Busy::count @ \d+ calls hotspots.Busy\$Square::sides .*: polymorphic, 2 receivers`,
			`\[class,load\] hotspots.Busy source: file:`, `\[class,init\] Initializing hotspots.Busy `, `\[gc\] .* Pause Full \(System.gc\(\)\)`,
		}},
		{"inlining", "-XX:+PrintInlining -XX:CompileCommand=dontinline,*::sides " + busy, []string{
			`% +1 +hotspots.Busy::sum @ \d+ \(\d+ bytes\)\n +@ \d+ +hotspots.Busy::twice \(4 bytes\) +inlined: it is small`,
			`Shape::sides \(2 bytes\) +not inlined: .*CompileCommand`,
		}},
		{"exclude", log + " -XX:CompileCommand=exclude,hotspots.Busy::twice " + busy, []string{
			`twice not compiled .*excludes`, `twice, not inlined`, `!twice compiled`, `Busy::sum @ \d+ compiled`,
		}},
		{"compileonly", log + " -XX:CompileCommand=compileonly,*::sum " + busy, []string{
			`Busy::sum @ \d+ compiled`, `twice not compiled .*compileonly`, `twice, inlined`, `!#2 `,
		}},
		{"print", "-XX:CompileCommand=print,hotspots.Busy::sum " + busy, []string{
			`^#\d+ hotspots.Busy::sum\(I\)I, template`, `^  hotspots.Busy::twice, line 13, inlined in hotspots.Busy::sum`,
			`MulIK.*; 2: imul\n +0x[0-9a-f]+  \w+`, `!^#\d+ hotspots.Busy::twice`,
		}},
		{"decay", log + " -XX:CompilePolicy=decay -XX:CounterHalfLife=1000000 " + busy, []string{`Busy::sum @ \d+ compiled`, `!seldom compiled`}},
		{"sampling", log + " -XX:CompilePolicy=sampling -XX:SampleThreshold=1 " + busy + " 300", []string{
			`Busy::\w+.* is hot after 1 samples`, `!hot after \d+ (calls|back edges)`,
		}},
		{"layout", "-XX:PrintLayout=*$Derived " + frames, []string{
			`^Layout of hotspots.Frames\$Derived: 24 bytes, 1 of them padding`, `^ +8 +8  long hotspots.Frames\$Base.large`,
			`^ +17 +1  \(padding\)\n +18 +2  short`, `Derived.size\(\), overrides that of hotspots.Frames\$Base\n.*added\(\)$`, `!Layout of .*Base`,
		}},
		{"values", "-Xcomp -XX:GCStressInterval=1 -XX:TraceFrames=*Frames::mix " + frames, []string{
			`^push hotspots.Frames::mix.*  locals \[a=5L, b=0.5, flag=true, c='x', text="a\\nb"\]$`,
			`^ +9: lcmp .* numbers=int\[3\]\]  stack \[1\]\n +10: ifle +20 .* stack \[\]$`, `^pop hotspots.Frames::mix, returning 8L$`,
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			expectLines(t, observe(t, t.TempDir(), strings.Fields(c.line)...).Stdout, c.patterns...)
		})
	}
}

func TestTraceOfAnException(t *testing.T) {
	const want = `push hotspots.Frames::recover(I)I  locals [b=0]
    0: iconst_1            locals [b=0]  stack [1]
    1: iload_0             locals [b=0]  stack [1, 0]
  push hotspots.Frames::divide(II)I  locals [a=1, b=0]
      0: iload_0             locals [a=1, b=0]  stack [1]
      1: iload_1             locals [a=1, b=0]  stack [1, 0]
      2: idiv                throws java.lang.ArithmeticException
  pop hotspots.Frames::divide, throwing java.lang.ArithmeticException
    2: invokestatic  #9 // Method divide:(II)I  throws java.lang.ArithmeticException
catch at 6  stack [ArithmeticException]
    6: astore_1            locals [b=0, e=ArithmeticException]  stack []
    7: iconst_m1           locals [b=0, e=ArithmeticException]  stack [-1]
    8: ireturn             locals [b=0, e=ArithmeticException]  stack []
pop hotspots.Frames::recover, returning -1
9
`
	got := observe(t, t.TempDir(), "-Xcomp", "-XX:TraceFrames=*Frames::recover", "-XX:TraceFrames=*Frames::divide", frames).Stdout
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestLogFiles(t *testing.T) {
	dir := t.TempDir()
	got := observe(t, dir, "-Xlog:gc:file=año 1.log:none", "-Xlog:deopt:stderr", busy)
	log := need(t, func() ([]byte, error) { return os.ReadFile(filepath.Join(dir, "año 1.log")) })
	expectLines(t, string(log), `^GC\(\d+\) Pause Full`, `!deopt`)
	expectLines(t, got.Stderr, `\[deopt\]`, `!GC\(`)
	if got.Stdout != busyPrints {
		t.Errorf("standard output is %q", got.Stdout)
	}
	for _, option := range []string{"-Xlog:gc:absent/gc.log", "-XX:Record=absent/run.rec"} {
		c := observing(t, option, busy)
		got := c.mustRun(t, dir)
		expectMessage(t, c, got, 1, got.Stderr, `cannot write .*absent/.*no such file`)
	}
}

func TestPerfMap(t *testing.T) {
	if isEmulated() {
		t.Skip("the emulator cannot map anonymous memory twice")
	}
	got := observe(t, t.TempDir(), "-XX:+PerfMap", "-Xlog:gc::pid", "-XX:CompileCommand=print,*::twice", busy).Stdout
	path := fmt.Sprintf("/tmp/perf-%s.map", regexp.MustCompile(`\[(\d+)\] GC`).FindStringSubmatch(got)[1])
	symbols := need(t, func() ([]byte, error) { return os.ReadFile(path) })
	if err := os.Remove(path); err != nil {
		t.Error(err)
	}
	start := regexp.MustCompile(`Enter\n +0x(\w+)`).FindStringSubmatch(got)[1]
	expectLines(t, string(symbols), `^`+start+` [0-9a-f]+ hotspots.Busy::twice\(I\)I \[template #\d+\]$`)
}

func TestOptimizerIsRecorded(t *testing.T) {
	dir := t.TempDir()
	got := observe(t, dir, append(strings.Fields(allTiers), "-Xbatch", "-XX:Record=run.rec", "-Xlog:deopt,jit+remarks", "hotspots.Checks")...)
	expectLines(t, got.Stdout, `Checks::sum @ \d+ null check optimized \(hoist\): it is made once`, `Checks::unwrap @ 1 type check optimized .*: it cannot fail`,
		`Checks::clamp @ \d+ left optimized code.*\n.* inlined in hotspots.Checks::unwrap @ \d+\n.* inlined in hotspots.Checks::sum @ \d+$`)
	recorded := need(t, func() ([]byte, error) { return os.ReadFile(filepath.Join(dir, "run.rec")) })
	expectLines(t, string(recorded), `"OptimizerCalls":4000`, `"Optimizer":\[.*"b":-1,"n":80[01]\}`, `"Texts":.*"hotspots.Checks.scale"`)
}

func TestOnlyADraftThatStaysHotIsCompiledAgain(t *testing.T) {
	got := observe(t, t.TempDir(), append(strings.Fields(allTiers), "-Xbatch", "-Xlog:jit*", "-XX:CompileCommand=exclude,*::main", "hotspots.Drafts")...)
	expectLines(t, got.Stdout,
		`Drafts::hot @ \d+ calls hotspots.Drafts::mix, not inlined: the caller has not run often enough yet(?s:.*)Drafts::hot retired: it was a draft`,
		`Drafts::warm @ \d+ calls hotspots.Drafts::mix, not inlined: the caller has not`, `!Drafts::warm retired`,
		`!Drafts::hot retired(?s:.*)Drafts::hot @ \d+ calls hotspots.Drafts::mix, not inlined`)
}
