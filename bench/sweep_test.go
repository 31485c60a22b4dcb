// The sweep, with HotSpot standing in for lungo.

package bench

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/lungo-vm/lungo/internal/view/viewtest"
)

func TestPeak(t *testing.T) {
	// Calls of 50, 30, 21, 25, 20, 20, 19 and 21.
	w := Warmup{Marks: []time.Duration{100, 150, 180, 201, 226, 246, 266, 285, 306}}
	if call, reached := w.peak(); call != 20 || reached != 180 {
		t.Errorf("a peak of %d from %d, want 20 from 180", call, reached)
	}
}

func TestDrive(t *testing.T) {
	t.Setenv("CLASSPATH", "env")
	for args, want := range map[string]string{
		"Main -cp x":                         "[-cp env:D lungo.bench.Warmup M 5 class Main -cp x] <nil>",
		"-Xmx1g -cp a --add-opens b Main":    "[-Xmx1g --add-opens b -cp a:D lungo.bench.Warmup M 5 class Main] <nil>",
		"--class-path=a -Df=A.java -jar j x": "[-Df=A.java -cp j:D lungo.bench.Warmup M 5 jar j x] <nil>",
		"Main.java":                          "[] Main.java: to be called many times, a program needs a main class or -jar on the command line",
		"-cp":                                "[] the program has no main class and no -jar",
	} {
		if got, err := drive(strings.Fields(args), "D", "M", 5); fmt.Sprint(got, err) != want {
			t.Errorf("%s: got %v, %v; want %s", args, got, err, want)
		}
	}
}

// sweepPlan moves to a folder with app.jar, whose main calls System.exit if it has an argument.
func sweepPlan(t *testing.T) *Plan {
	t.Helper()
	jdk, err := FindJDK("")
	t.Chdir(t.TempDir())
	const app = "class App { public static void main(String[] args) { if (args.length > 0) System.exit(0); } }"
	lungo := "#!/bin/sh\necho 'Template compiler: 7 methods, 9 bytecodes, 1.500 ms'\necho 'Optimizing compiler: 1 methods, 9 bytecodes, 2.000 ms'\nexec \"$JAVA_HOME/bin/java\" \"$@\"\n"
	err = errors.Join(err, os.WriteFile("App.java", []byte(app), 0o666), os.WriteFile("lungo", []byte(lungo), 0o777), exec.Command(jdk.tool("javac"), "App.java").Run())
	class, readErr := os.ReadFile("App.class")
	var jar bytes.Buffer
	zipped := zip.NewWriter(&jar)
	if err := errors.Join(err, readErr,
		zipped.AddFS(fstest.MapFS{"App.class": {Data: class}, "META-INF/MANIFEST.MF": {Data: []byte("Main-Class: App\n")}}),
		zipped.Close(), os.WriteFile("app.jar", jar.Bytes(), 0o666)); err != nil {
		t.Fatal(err)
	}
	return &Plan{Lungo: VM{Path: "./lungo", JDK: jdk}, Peer: VM{Path: jdk.Java(), JDK: jdk}, Calls: 6, Runs: 1, Timeout: time.Minute}
}

func TestSweep(t *testing.T) {
	var report *SweepReport
	t.Run("table", func(t *testing.T) {
		plan := sweepPlan(t)
		for _, test := range []struct {
			program      string
			marks        int
			lacks, shows string
		}{{"-cp . App exit", 2, "nothing", "gets only one"}, {"-jar app.jar", 7, "gets only one", "3.5 ms"}} {
			plan.Program = strings.Fields(test.program)
			var err error
			report, err = (&Sweep{Axes: []Axis{{"CompileThreshold", []string{"9", "</script>"}}, {"Inline", []string{"-"}}}}).Run(t.Context(), plan)
			if err == nil || err.Error() != "1 of 3 settings failed" {
				t.Fatalf("got %v, want one failure", err)
			}
			var table strings.Builder
			if err := report.WriteTable(&table); err != nil {
				t.Fatal(err)
			}
			text, run := table.String(), report.Settings[0].Runs[0]
			if len(run.Marks) != test.marks || run.Compiled != 8 || strings.Contains(text, test.lacks) || !strings.Contains(text, test.shows) ||
				!strings.Contains(text, "FAILED CompileThreshold=</script> -Inline") {
				t.Errorf("%s: %+v\n%s", test.program, run, text)
			}
		}
	})
	if t.Failed() || report == nil {
		return
	}
	b := viewtest.Open(t, report.WriteHTML)
	b.Until(`[...document.querySelectorAll('.u-label')].map(e => e.textContent)`, "since launch,CompileThreshold=9 -Inline,HotSpot")
	b.Until(`document.querySelector('.alarm').textContent.startsWith('FAILED CompileThreshold=</script>')`, "true")
}
