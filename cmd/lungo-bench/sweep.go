// The -sweep mode.

package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/lungo-vm/lungo/bench"
)

func (o *options) sweepFlags(f *flag.FlagSet) {
	f.Func("sweep", "try each value of an -XX `option=list`, such as CompileThreshold=10,1000 or Inline=+,-; may be repeated", o.addAxis)
	f.StringVar(&o.html, "html", "", "also plot a sweep in this `file`")
}

func (o *options) addAxis(text string) error {
	option, list, _ := strings.Cut(strings.TrimPrefix(text, "-XX:"), "=")
	axis := bench.Axis{Option: option}
	if err := listOf(&axis.Values, nil)(list); err != nil || option == "" || slices.Contains(axis.Values, "") {
		return errors.New("want an option and its values, such as CompileThreshold=10,1000")
	}
	o.sweep.Axes = append(o.sweep.Axes, axis)
	return nil
}

// checkSweep refuses the flags that would have no effect, with a sweep or without one.
func (o *options) checkSweep(f *flag.FlagSet) (err error) {
	sweeping := o.sweep.Axes != nil
	f.Visit(func(given *flag.Flag) {
		switch {
		case sweeping && slices.Contains([]string{"apps", "tiers", "measure", "hello-runs", "benchstat", "intrinsics", "gcc", "small", "repeat", "peer-aot"}, given.Name):
			err = fmt.Errorf("-%s does not apply to a sweep", given.Name)
		case !sweeping && given.Name == "html":
			err = errors.New("-html needs -sweep")
		case !sweeping && given.Name == "calls" && !slices.Contains(o.plan.Measures, bench.Steady):
			err = errors.New("-calls needs -sweep, or steady in -measure")
		}
	})
	switch {
	case err != nil || !sweeping:
		return err
	case len(o.plan.Program) == 0 && len(o.plan.Workloads) != 1:
		return errors.New("a sweep takes one workload, or your own program after --")
	}
	return nil
}

func sweep(ctx context.Context, o *options, stdout io.Writer) error {
	report, err := o.sweep.Run(ctx, &o.plan)
	if report == nil {
		return err
	}
	return errors.Join(err,
		save(o.json, os.O_TRUNC, report.WriteJSON),
		save(o.html, os.O_TRUNC, report.WriteHTML),
		report.WriteTable(stdout))
}
