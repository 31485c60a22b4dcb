// The programs that are about races, with fewer and more threads of Go's than there are processors.

package tests

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

var racingPrograms = []string{
	"threads.Litmus", "threads.Races", "threads.Contention", "threads.WaitNotify", "threads.SafepointsInLoops",
	"classes.InitializationRace", "classes.ParallelLoaders", "jit.LateSubclassInThreads", "gc.ParallelAllocation",
}

// TestRaces has a subtest <GOMAXPROCS>/<program>/<mode> for each run. Without LUNGO_SCALE it makes only two.
func TestRaces(t *testing.T) {
	if isEmulated() {
		t.Skip("qemu has the host's memory order")
	}
	scale, isSoak := os.LookupEnv("LUNGO_SCALE")
	processors, names, list := []int{1, 16}, []string{"threads.Races"}, "hasty"
	if isSoak {
		processors, names, list = []int{1, 2, 16}, racingPrograms, setting("LUNGO_MODES", "all")
	}
	chosen := allModes()
	if list != "all" {
		chosen = need(t, func() ([]mode, error) { return modesNamed(list) })
	}
	for _, n := range processors {
		for _, name := range names {
			area, class, _ := strings.Cut(name, ".")
			p := need(t, func() (program, error) { return readProgram(area, class) })
			for _, m := range chosen {
				if m.skipReason(p) == "" {
					t.Run(fmt.Sprintf("%d/%s/%s", n, name, m.name), func(t *testing.T) { race(t, p, m, n, scale) })
				}
			}
		}
	}
}

var litmusControl = regexp.MustCompile(`(?m)^control: (\d+)$`)

// race does not run in parallel with others, which would leave the program's threads no processors to meet on.
func race(t *testing.T, p program, m mode, processors int, scale string) {
	flags := m.flagsFor(p)
	if scale != "" && !m.gcStress {
		flags = append(flags, "-Dscale="+scale)
	}
	if processors > 1 { // on a busy machine, it may be long before two threads run at once
		flags = append(flags, "-Dpatience=300")
	}
	lungo := lungoCommand(t, p.commandLine(t, flags...), "GOMAXPROCS="+strconv.Itoa(processors))
	for range 1 + m.repeats {
		got := lungo.mustRun(t, t.TempDir())
		if report := compare(got, onHotSpot(t, p), false); report != "" {
			t.Errorf("\n%v\n%s", lungo, report)
		}
		if control := litmusControl.FindStringSubmatch(got.Stderr); control != nil {
			t.Logf("plain stores were seen late %s times", control[1])
		}
	}
}
