// Random programs must print in every tier what they print on HotSpot.

package tests

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/lungo-vm/lungo/tests/generate"
)

const (
	generatedCases = 100
	generatedLoops = 100
	generatedModes = "interp,eager,optimized,hasty,deopt,gcstress-jit,warm"
)

// seedRange reads a setting that is one seed, or the first and the last with a hyphen between them.
func seedRange(t *testing.T, name, otherwise string) (first, last uint64) {
	from, to, isRange := strings.Cut(setting(name, otherwise), "-")
	if !isRange {
		to = from
	}
	number := func(text string) uint64 {
		n, err := strconv.ParseUint(text, 10, 63)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		return n
	}
	return number(from), number(to)
}

// TestGenerated has a subtest <seed>/<mode> for each run.
func TestGenerated(t *testing.T) {
	first, last := seedRange(t, "LUNGO_GENERATE", "1-2")
	hotSpot := startOracle(t)
	for seed := first; seed <= last; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			testGenerated(t, hotSpot, seed)
		})
	}
}

func testGenerated(t *testing.T, hotSpot *oracle, seed uint64) {
	// The folder stays if the test fails, so that the command in the report can be run.
	dir := need(t, func() (string, error) { return os.MkdirTemp("", fmt.Sprintf("lungo-generated-%d-", seed)) })
	if err := generate.Write(dir, seed, generatedCases, generatedLoops); err != nil {
		t.Fatal(err)
	}
	expected := need(t, func() (string, error) { return hotSpot.run(dir) })
	_, loops, _ := strings.Cut(expected, "Loop0 ")
	if len(lines(loops)) != generatedLoops || !strings.HasPrefix(expected, "Case0 ") {
		t.Fatalf("the program in %s does not run to its end on HotSpot\n%s", dir, expected)
	}
	check := func(m mode, want string, chosen ...string) {
		t.Run(m.name, func(t *testing.T) {
			flags := m.flagsFor(program{gcStressInterval: 500})
			m.check(t, lungoCommand(t, slices.Concat(flags, []string{"-cp", dir, generate.MainClass}, chosen)), outcome{Stdout: want}, false)
		})
	}
	for _, m := range need(t, func() ([]mode, error) { return modesNamed(generatedModes) }) {
		check(m, expected)
	}
	for _, m := range vectorModes() {
		check(m, "Loop0 "+loops, "Loop")
	}
	if !t.Failed() {
		if err := os.RemoveAll(dir); err != nil {
			t.Error(err)
		}
	}
}

// vectorModes are those in which the array loops run by themselves: one for each set of vector instructions.
func vectorModes() []mode {
	if architecture() != "amd64" {
		return []mode{{name: "vector-neon", flags: optimized}}
	}
	var all []mode
	for _, level := range []string{"0", "2", "3"} {
		all = append(all, mode{name: "vector-avx" + level, flags: optimized + " -XX:UseAVX=" + level})
	}
	return all
}
