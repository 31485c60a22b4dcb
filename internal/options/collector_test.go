// The options of the collectors.

package options

import (
	"strings"
	"testing"
	"time"

	"github.com/lungo-vm/lungo/internal/event"
)

func TestChoiceOfCollector(t *testing.T) {
	for line, want := range map[string]event.Collector{
		"": event.Serial, "-XX:+UseZGC": event.Serial, "-XX:+UseParNewGC": event.ParNew, "-XX:+UseG1GC -XX:-UseG1GC -XX:+UseParallelGC": event.Parallel,
		"-XX:+UseConcMarkSweepGC -XX:+UseParNewGC": event.CMS, "-XX:+UseG1GC -XX:+UseG1GC": event.G1,
	} {
		equal(t, mustParse(t, line+" Main", nil).Collector, want)
	}
	for line, want := range map[string]string{
		"-XX:+UseG1GC -XX:+UseSerialGC": "Multiple garbage collectors selected",
		"-XX:SurvivorRatio=0":           "outside the allowed range",
		"-XX:TargetSurvivorRatio=101":   "outside the allowed range",
		"-XX:MaxGCPauseMillis=0":        "at least 1 millisecond",
		"-XX:PretenureSizeThreshold=1x": "Invalid pretenuring threshold",
	} {
		if _, err := parse(line+" Main", nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", line, err)
		}
	}
}

func TestGoalsDependOnTheCollector(t *testing.T) {
	for line, want := range map[string][]any{
		"": {24, time.Duration(0)}, "-XX:+UseParallelGC": {99, time.Duration(0)}, "-XX:+UseG1GC": {24, 200 * time.Millisecond},
		"-XX:GCTimeRatio=0 -XX:MaxGCPauseMillis=5 -XX:+UseG1GC": {0, 5 * time.Millisecond},
	} {
		o := mustParse(t, line+" Main", nil)
		equal(t, all(o.GCTimeRatio, o.MaxGCPause), want)
	}
	equal(t, mustParse(t, "-XX:+PrintGCDetails -XX:-PrintTenuringDistribution Main", nil).Logs, mustParse(t, "-Xlog:gc* Main", nil).Logs)
}
