// The code cache, when it is small.

package tests

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const (
	churn, churnCopies = "hotspots.Churn", "100"
	smallCache         = "-XX:ReservedCodeCacheSize=256k"
	allTiers           = "-XX:TieredStopAtLevel=4 -XX:+VerifyOptimizer "
)

func TestCodeCacheIsUsedAgain(t *testing.T) {
	for name, flags := range map[string]string{
		"templates":  "",
		"background": allTiers + "-XX:Tier4InvocationThreshold=500 -XX:Tier4BackEdgeThreshold=500",
		"stressed":   allTiers + optimized + " -XX:SweepStressInterval=3000 -XX:DeoptStressInterval=1700 -XX:GCStressInterval=20000",
	} {
		t.Run(name, func(t *testing.T) {
			got := observe(t, t.TempDir(), append(strings.Fields(flags), smallCache, "-Xlog:jit,codecache:stderr", churn, churnCopies)...)
			if want := "slept 12\nmax 262144, in use true\n"; got.Stdout != want {
				t.Errorf("standard output is %q, want %q", got.Stdout, want)
			}
			expectLines(t, got.Stderr, `Sweep freed [1-9]\d* methods, [1-9]\d* of them cold`)
			total := 0
			for _, match := range regexp.MustCompile(`bytecodes to (\d+) bytes`).FindAllStringSubmatch(got.Stderr, -1) {
				total += need(t, func() (size int, err error) { _, err = fmt.Sscan(match[1], &size); return size, err })
			}
			if total <= 256<<10 {
				t.Errorf("only %d bytes were compiled, which is no more than fits at once", total)
			}
		})
	}
}

func TestRoomyCodeCacheIsNotSwept(t *testing.T) {
	expectLines(t, observe(t, t.TempDir(), "-Xlog:codecache", churn, "5").Stdout, `!Sweep`, `max 251658240`)
}

func TestPerfMapHasOneNameForAnAddress(t *testing.T) {
	if isEmulated() {
		t.Skip("the emulator cannot map anonymous memory twice")
	}
	got := observe(t, t.TempDir(), smallCache, "-XX:+PerfMap", "-Xlog:codecache:stdout:pid", churn, churnCopies)
	pid := regexp.MustCompile(`\[(\d+)\] Sweep freed [1-9]`).FindStringSubmatch(got.Stdout)
	if pid == nil {
		t.Fatalf("nothing was freed:\n%s", got)
	}
	path := "/tmp/perf-" + pid[1] + ".map"
	t.Cleanup(func() { _ = os.Remove(path) })
	var end uint64
	for _, line := range slices.Sorted(strings.Lines(string(need(t, func() ([]byte, error) { return os.ReadFile(path) })))) {
		var start, size uint64
		if _, err := fmt.Sscanf(line, "%x %x", &start, &size); err != nil || start < end {
			t.Fatalf("%q follows code that ends at %x (%v)", line, end, err)
		}
		end = start + size
	}
}
