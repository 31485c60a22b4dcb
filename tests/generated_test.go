// Random programs must print in every tier what they print on HotSpot.

package tests

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/lungo-vm/lungo/tests/generate"
)

const (
	generatedCases = 150
	generatedModes = "interp,eager,optimized,hasty,deopt,gcstress-jit"
)

// TestGenerated has a subtest <seed>/<mode> for each run.
func TestGenerated(t *testing.T) {
	first, last, isRange := strings.Cut(setting("LUNGO_GENERATE", "1-2"), "-")
	if !isRange {
		last = first
	}
	number := func(text string) uint64 {
		return need(t, func() (uint64, error) { return strconv.ParseUint(text, 10, 63) })
	}
	for seed := number(first); seed <= number(last); seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			testGenerated(t, seed)
		})
	}
}

func testGenerated(t *testing.T, seed uint64) {
	j := need(t, installedJDK)
	// The folder stays if the test fails, so that the command in the report can be run.
	dir := need(t, func() (string, error) { return os.MkdirTemp("", fmt.Sprintf("lungo-generated-%d-", seed)) })
	source := filepath.Join(dir, generate.MainClass+".java")
	if err := os.WriteFile(source, []byte(generate.Program(seed, generatedCases)), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := j.javac(dir, []string{source}, "-nowarn"); err != nil {
		t.Fatal(err)
	}
	launch := []string{"-cp", dir, generate.MainClass}
	want := j.tool("java", append([]string{"-Xint"}, launch...)...).mustRun(t, dir)
	if want.Exit != 0 || len(lines(want.Stdout)) != generatedCases {
		t.Fatalf("%s does not run to its end on HotSpot\n%s", source, want)
	}
	for _, m := range need(t, func() ([]mode, error) { return modesNamed(generatedModes) }) {
		t.Run(m.name, func(t *testing.T) {
			lungo := lungoCommand(t, append(m.flagsFor(program{gcStressInterval: 500}), launch...))
			if report := compare(lungo.mustRun(t, dir), want, false); report != "" {
				t.Errorf("\n%v\n%s", lungo, report)
			}
		})
	}
	if !t.Failed() {
		if err := os.RemoveAll(dir); err != nil {
			t.Error(err)
		}
	}
}
