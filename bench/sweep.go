// A sweep: one program under several settings of lungo, with HotSpot beside them.

package bench

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// An Axis is one -XX option and the values to try for it.
type Axis struct {
	Option string
	Values []string
}

// A Sweep tries every combination of its axes' values. Its plan gives the VMs, the runs, the calls, and
// either a program or one workload.
type Sweep struct {
	Axes []Axis
}

// A Setting is one configuration of a VM, and what was measured under it.
type Setting struct {
	Name    string   `json:"name"`
	Peer    bool     `json:"peer,omitempty"`
	Flags   []string `json:"flags,omitempty"`
	Runs    []Warmup `json:"runs"`
	Failure string   `json:"failure,omitempty"`
}

// A SweepReport is the result of a sweep.
type SweepReport struct {
	Format   int        `json:"format"`
	Program  string     `json:"program"`
	Calls    int        `json:"calls"`
	Settings []*Setting `json:"settings"`
}

func (s *Sweep) settings() []*Setting {
	all := []*Setting{{}}
	for _, axis := range s.Axes {
		var longer []*Setting
		for _, before := range all {
			for _, value := range axis.Values {
				option := axis.Option + "=" + value
				if value == "+" || value == "-" {
					option = value + axis.Option
				}
				longer = append(longer, &Setting{
					Name: strings.TrimSpace(before.Name + " " + option), Flags: append(slices.Clone(before.Flags), "-XX:"+option),
				})
			}
		}
		all = longer
	}
	return append(all, &Setting{Name: "HotSpot", Peer: true})
}

// Run carries out the sweep. A run that fails ends its own setting only. If ctx ends first, Run
// returns what was measured, and an error.
func (s *Sweep) Run(ctx context.Context, p *Plan) (*SweepReport, error) {
	scratch, err := os.MkdirTemp("", "lungo-bench-")
	if err != nil {
		return nil, err
	}
	defer discard(scratch)
	report := &SweepReport{Format: FormatVersion, Program: strings.Join(p.Program, " "), Calls: p.Calls, Settings: s.settings()}
	program := p.Program
	if len(program) == 0 {
		classes, err := Compile(ctx, p.Lungo.JDK)
		if err != nil {
			return nil, err
		}
		program = p.args(p.Workloads[0], classes, p.SmallScale)
		report.Program = fmt.Sprintf("%s at scale %s", p.Workloads[0].Name, p.SmallScale)
	}
	classes, err := compileDriver(ctx, p.Lungo.JDK)
	if err != nil {
		return nil, err
	}
	r := sweeper{Plan: p, marks: filepath.Join(scratch, "marks")}
	r.out = capture{filepath.Join(scratch, "stdout"), filepath.Join(scratch, "stderr")}
	if r.lungo, err = p.withCache(ctx, scratch, r.out); err != nil {
		return nil, err
	}
	if r.args, err = drive(program, classes, r.marks, p.Calls); err != nil {
		return nil, err
	}

	// Every setting has its turn in each round, so that none gains from a drift in the machine's speed.
	for round := range p.Runs {
		p.progress("[%d/%d] ", round+1, p.Runs)
		for _, setting := range report.Settings {
			if setting.Failure != "" {
				continue
			}
			if err := r.sample(ctx, setting); ctx.Err() != nil {
				p.progress("\n")
				return report, fmt.Errorf("stopped early: %w", context.Cause(ctx))
			} else if err != nil {
				setting.Failure = err.Error()
			}
			p.progress(".")
		}
		p.progress("\n")
	}
	if failed := filterSettings(report.Settings, true); len(failed) > 0 {
		return report, fmt.Errorf("%d of %d settings failed", len(failed), len(report.Settings))
	}
	return report, nil
}

// filterSettings returns the settings that failed, or those that have results.
func filterSettings(all []*Setting, failed bool) []*Setting {
	return slices.DeleteFunc(slices.Clone(all), func(s *Setting) bool {
		return (s.Failure != "") != failed || !failed && len(s.Runs) == 0
	})
}

// A sweeper is the state of one call of Sweep.Run.
type sweeper struct {
	*Plan
	lungo VM // with its cache
	args  []string
	marks string // the file that the driver writes
	out   capture
}

func (r *sweeper) sample(ctx context.Context, setting *Setting) error {
	vm, cost := r.lungo, lungoCost
	if setting.Peer {
		vm, cost = r.Peer, peerCost
	}
	if err := vm.forget(); err != nil {
		return err
	}
	discard(r.marks)
	launch := time.Now()
	sample, err := vm.run(ctx, []string{"-XX:+CITime"}, slices.Concat(setting.Flags, r.args), r.Timeout, r.out)
	if err != nil {
		return err
	}
	run := Warmup{Wall: sample.Wall}
	if run.Marks, err = readMarks(r.marks, launch); err != nil {
		return err
	}
	if err := cost.read(r.out, &run); err != nil {
		return err
	}
	setting.Runs = append(setting.Runs, run)
	return nil
}
