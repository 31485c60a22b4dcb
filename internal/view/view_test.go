// Loading a recording, and the words about it.

package view_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/lungo-vm/lungo/internal/recording"
	"github.com/lungo-vm/lungo/internal/view"
	"github.com/lungo-vm/lungo/internal/view/viewtest"
)

func check(t *testing.T, text string, wants ...string) {
	t.Helper()
	flat := strings.Join(strings.Fields(text), " ")
	for _, want := range wants {
		if !strings.Contains(flat, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
	if strings.ContainsAny(text, "\x1b\u202e\t") {
		t.Errorf("a control character got through: %q", text)
	}
}

func TestSummary(t *testing.T) {
	var out strings.Builder
	if err := viewtest.Run(t, 0).WriteSummary(&out, 10); err != nil {
		t.Fatal(err)
	}
	check(t, out.String(), "exit status 3", "5 samples: 40.0% interpreter, 20.0% template, 40.0% optimized",
		"Optimized 1 compilation in 1.0 ms", "1 compilation retired, 2 frames deoptimized, 1 method refused",
		"1.0 MiB; 1 sweep freed 1 compilation, 0 of them cold", "1 young and 0 full",
		"60.0% 80.0% interpreter p.Main.sum(int)", `<!--\x1b[2J\u202e;\n\t.run(bad`, "p.Main.sum at line 5 calls Main$Inner.twice")
}

func TestWhy(t *testing.T) {
	run := viewtest.Run(t, 0)
	for name, wants := range map[string][]string{
		"Main.sum(int)": {
			"compiled twice, and ended the run as optimized code", "It reached the threshold of 200 calls.", " is not vectorized: it allocates.",
			"Compiled to template code #1, because its calls reached the threshold (200 calls): 7 bytes in 40 µs.",
			"deoptimized at line 5, because a call met a new receiver class. The code was retired.",
			"loop at line 5 then counted 1,234 back edges in template code, and the optimizer's threshold is 30,000",
			"at line 4 of the inlined Main$Inner.twice, called at line 5 of Main.sum, because", "assumes that: p.Main::cold()V is not overridden",
			"Main.cold at line 4 not inlined: it has a loop", "+ Main.sum at line 4 ranges range check: it was removed",
		},
		"cold":     {"because no counter reached its threshold", "37 calls, and the threshold is 200", "loop at line 5 counted 1,500 back edges"},
		"excluded": {"although it was hot: a command excludes it"},
		"twice":    {"it was inlined into its callers", "Main.sum at line 5 optimized code #2 inlined: it is small"},
		"run":      {`\x1b[2J`, "100.0% interpreter"},
	} {
		methods, err := run.Find(name)
		var out strings.Builder
		if err := errors.Join(err, run.WriteWhy(&out, methods, 10)); err != nil {
			t.Fatal(err)
		}
		check(t, out.String(), wants...)
	}
}

func TestWhyNamesCallers(t *testing.T) {
	run := viewtest.Run(t, 0)
	methods, err := run.Find("twice")
	if err != nil {
		t.Fatal(err)
	}
	run.Samples, methods[0].Total = slices.Repeat(run.Samples, 10), 10
	var out strings.Builder
	if err := run.WriteWhy(&out, methods, 10); err != nil {
		t.Fatal(err)
	}
	check(t, out.String(), "called from: 100.0% Main.sum ← Main.main")
}

func TestFind(t *testing.T) {
	run := viewtest.Run(t, 0)
	for name, want := range map[string]int{
		"p.Main.sum": 2, "p/Main::sum": 2, "sum": 2, "Main.sum(long, long)": 1, "Main.sum(I)I": 1,
		"Inner.twice": 1, "Main.Inner.twice": 1, "p.Main$Inner::twice": 1, "ain.sum": 0, "": 0,
	} {
		if found, err := run.Find(name); len(found) != want || (err == nil) != (want > 0) {
			t.Errorf("%q finds %d methods, want %d; error %v", name, len(found), want, err)
		}
	}
	for name, want := range map[string]string{
		"Main.sum(char)": "p.Main.sum(long, long)", "Main.summ": "p.Main.cold()", "Main": "p.Main.cold()", "Idle.work": "its class was loaded",
	} {
		if _, err := run.Find(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want a mention of %q", name, err, want)
		}
	}
}

// Any line may be the last, or be damaged.
func TestBrokenFiles(t *testing.T) {
	lines := bytes.SplitAfter(viewtest.Recording(t, 0), []byte("\n"))
	lines = lines[:len(lines)-1]
	for i := 1; i < len(lines); i++ {
		before, half := bytes.Join(lines[:i], nil), lines[i][:len(lines[i])/2]
		cut := load(t, before, half)
		if want := bytes.Count(before, []byte(`"Kind":"Sample"`)); !errors.Is(cut.Problem, recording.ErrCutOff) || len(cut.Samples) != want {
			t.Errorf("cut in line %d: %d samples, want %d; problem %v", i+1, len(cut.Samples), want, cut.Problem)
		}
		damaged := load(t, before, half, []byte("\n"), bytes.Join(lines[i+1:], nil))
		if damaged.Problem == nil || !strings.Contains(damaged.Problem.Error(), "is damaged") || len(damaged.Samples) < 4 {
			t.Errorf("line %d damaged: %d samples, problem %v", i+1, len(damaged.Samples), damaged.Problem)
		}
	}
}

// load also asks every question, to see that what is missing does no harm.
func load(t *testing.T, parts ...[]byte) *view.Run {
	t.Helper()
	run, err := view.Load(bytes.NewReader(bytes.Join(parts, nil)))
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := errors.Join(run.WriteSummary(&out, 10), run.WriteWhy(&out, run.Methods, 100)); err != nil {
		t.Fatal(err)
	}
	check(t, out.String(), "Program")
	return run
}
