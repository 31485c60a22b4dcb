// Each Java program must do on lungo, in every mode, what it does on HotSpot.

package tests

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// TestPrograms has a subtest <area>/<Name>/<mode> for each run.
func TestPrograms(t *testing.T) {
	need(t, lungoBinary)
	need(t, programClasses)
	for _, area := range need(t, func() ([]os.DirEntry, error) { return os.ReadDir("programs") }) {
		if area.IsDir() && area.Name() != "support" {
			t.Run(area.Name(), func(t *testing.T) { testArea(t, area.Name()) })
		}
	}
}

func testArea(t *testing.T, area string) {
	t.Parallel()
	for _, file := range need(t, func() ([]string, error) { return sources("programs/" + area + "/*.java") }) {
		name := strings.TrimSuffix(filepath.Base(file), ".java")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			testProgram(t, need(t, func() (program, error) { return readProgram(area, name) }))
		})
	}
}

func testProgram(t *testing.T, p program) {
	if p.needsHost != "" && isEmulated() {
		t.Skip(p.needsHost)
	}
	chosen := need(t, func() ([]mode, error) { return modesFor(p) })
	if len(chosen) == 0 {
		t.Skip("this seed does not draw it")
	}
	want := onHotSpot(t, p)
	for _, m := range chosen {
		t.Run(m.name, func(t *testing.T) {
			if reason := m.skipReason(p); reason != "" {
				t.Skip(reason)
			}
			t.Parallel()
			m.check(t, lungoCommand(t, p.commandLine(t, m.flagsFor(p)...)), want, p.compareStderr)
		})
	}
}

// commandLine returns the arguments that make a VM run p. The program's own
// flags come last, so that they win.
func (p program) commandLine(t *testing.T, flags ...string) []string {
	return slices.Concat(flags, p.flags, []string{"-cp", need(t, programClasses), p.mainClass()}, p.args)
}

// onHotSpot returns what p does on HotSpot, which runs only when p has changed.
func onHotSpot(t *testing.T, p program) outcome {
	const file = "outcome.json"
	inputs := []string{p.source(), supportSources, jasminSources, otherSources, changedSources}
	dir, err := cached("hotspot/"+p.mainClass(), inputs, func(j jdk, dir string) error {
		// Without the flag, hot code throws exceptions with no message and no trace.
		java := j.tool("java", p.commandLine(t, "-XX:-OmitStackTraceInFastThrow")...)
		out := java.mustRun(t, t.TempDir())
		// A program that breaks in the same way on both VMs must not pass.
		if out.Exit != p.exit || out.Stdout == "" {
			return fmt.Errorf("the program must print something and exit with %d, but on HotSpot it exits with %d\n%v\n%s", p.exit, out.Exit, java, out)
		}
		data, err := json.Marshal(out)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, file), data, 0o666)
	})
	if err != nil {
		t.Fatal(err)
	}
	var out outcome
	if err := json.Unmarshal(need(t, func() ([]byte, error) { return os.ReadFile(filepath.Join(dir, file)) }), &out); err != nil {
		t.Fatal(err)
	}
	return out
}
