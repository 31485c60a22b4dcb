// The Steady measure: a program's speed once it has warmed up.

package bench

import (
	"context"
	"fmt"
	"time"
)

// A workload's calls are short and an application's few, so that a run takes seconds.
const (
	steadyScale    Scale = 0.2 // of the plan's
	steadyAppCalls int   = 6   // at most
)

func compileDriver(ctx context.Context, jdk JDK) (string, error) {
	classes, err := cachedClasses(ctx, jdk, driver, "driver/*.java")
	if err != nil {
		return "", fmt.Errorf("compiling the driver: %w", err)
	}
	return classes, nil
}

// driven returns the arguments with which the driver runs the comparison's program.
func (r *runner) driven(ctx context.Context, c *Comparison) ([]string, error) {
	classes, err := compileDriver(ctx, r.Lungo.JDK)
	if err != nil {
		return nil, err
	}
	if c.Calls = r.Calls; c.Kind == AppKind {
		c.Calls = min(c.Calls, steadyAppCalls)
	}
	return drive(c.Args, classes, r.marks, c.Calls)
}

// callAtPeak returns the nanoseconds of a call of main at the end of the latest run.
func (r *runner) callAtPeak() (float64, error) {
	marks, err := readMarks(r.marks, time.Now())
	if err != nil {
		return 0, err
	}
	discard(r.marks) // or it could pass for the next run's
	call, _ := Warmup{Marks: marks}.peak()
	if call == 0 {
		return 0, fmt.Errorf("the program exited in call %d of its main, too early to have warmed up", len(marks)-1)
	}
	return float64(call), nil
}
