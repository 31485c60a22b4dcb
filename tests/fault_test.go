// Faults in a mapped file. HotSpot is no oracle here: it throws at a moment of its choosing, and crashes on an atomic access.

package tests

import (
	"strings"
	"testing"
)

func TestTruncatedMappingThrows(t *testing.T) {
	for name, flags := range map[string]string{"interp": "-Xint", "comp": "-Xcomp", "templates": "", "optimized": allTiers + optimized} {
		t.Run(name, func(t *testing.T) {
			got := observe(t, t.TempDir(), append(strings.Fields(flags), "hotspots.TruncatedMapping")...).Stdout
			const accesses = 31
			if strings.Count(got, ": InternalError, InternalError, done\n") != accesses {
				t.Errorf("before and after each access is compiled, and within the file, it gives\n%s", got)
			}
		})
	}
}
