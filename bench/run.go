// Carrying out a plan: the two VMs take turns, and every run's output is checked.

package bench

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"time"
)

// Run carries out the plan. A run that crashes, times out or prints the wrong output fails its own
// comparison only, and the report says so. If ctx ends first, Run returns the comparisons that
// were complete, and an error.
func (p *Plan) Run(ctx context.Context) (*Report, error) {
	scratch, err := os.MkdirTemp("", "lungo-bench-")
	if err != nil {
		return nil, err
	}
	defer discard(scratch)
	r := &runner{
		Plan:       p,
		scratch:    scratch,
		out:        capture{filepath.Join(scratch, "stdout"), filepath.Join(scratch, "stderr")},
		references: map[string]string{},
	}
	report := &Report{
		Format: FormatVersion, Date: time.Now().Truncate(time.Second), Arch: runtime.GOARCH, CPUs: runtime.NumCPU(),
		Lungo: p.Lungo, Peer: p.Peer, Checked: !p.Unchecked, Comparisons: []*Comparison{},
	}
	for _, vm := range []*VM{&report.Lungo, &report.Peer} {
		if _, err := vm.run(ctx, nil, []string{"-version"}, p.Timeout, r.out); err != nil {
			return nil, fmt.Errorf("%s -version: %w", vm.Path, err)
		}
		vm.Version = r.out.message()
	}
	var classes string
	if p.needsWorkloads() {
		if classes, err = Compile(ctx, p.Lungo.JDK); err != nil {
			return nil, err
		}
	}
	if err := p.compileApps(ctx); err != nil {
		return nil, err
	}

	all := p.comparisons(classes)
	for i, c := range all {
		p.progress("[%d/%d] %s ", i+1, len(all), c)
		err := r.measure(ctx, c)
		if ctx.Err() != nil {
			p.progress("\n")
			break
		}
		if err != nil {
			c.Failure = err.Error()
			p.progress(" FAILED: %v\n", err)
		} else {
			c.Ratio = c.ratio()
			p.progress(" %s\n", times(c.Ratio.Center))
		}
		report.Comparisons = append(report.Comparisons, c)
	}
	report.Means = means(report.Comparisons)
	if report.Interrupted = len(report.Comparisons) < len(all); report.Interrupted {
		return report, fmt.Errorf("stopped early: %w", context.Cause(ctx))
	}
	return report, nil
}

// A runner is the state of one call of Plan.Run.
type runner struct {
	*Plan
	scratch    string
	out        capture
	references map[string]string // by a program's arguments, the file with HotSpot's first output
}

// A contender is one VM's part in a comparison.
type contender struct {
	name string
	vm   VM
	side *Side
	rate *regexp.Regexp
}

// measure fills in the comparison's samples, and stops at the first run that fails.
func (r *runner) measure(ctx context.Context, c *Comparison) error {
	// HotSpot starts, to provide the reference output. The order flips each round, so that neither
	// VM gains from a drift in the machine's speed.
	order := []contender{{"HotSpot", r.Peer, &c.Peer, c1Rate}, {"lungo", r.Lungo, &c.Lungo, templateRate}}
	for range r.runs(c.Measure) {
		for _, next := range order {
			if err := r.sample(ctx, c, next); err != nil {
				return fmt.Errorf("%s: %w", next.name, err)
			}
		}
		slices.Reverse(order)
		r.progress(".")
	}
	return nil
}

func (r *runner) sample(ctx context.Context, c *Comparison, who contender) error {
	if c.Kind == AppKind {
		who.vm.dir = filepath.Join(r.scratch, "app")
		if err := App(c.Name).Unpack(who.vm.dir); err != nil {
			return err
		}
	}
	sample, err := who.vm.run(ctx, who.side.Flags, c.Args, r.Timeout, r.out)
	if err != nil {
		return err
	}
	switch {
	case c.Measure == CompileSpeed: // the VMs' own reports are mixed into the output
		sample.CompileRate, err = r.out.compileRate(who.rate)
	case !r.Unchecked:
		err = r.check(c.Args)
	}
	if err == nil {
		who.side.Samples = append(who.side.Samples, sample)
	}
	return err
}

// check compares the latest output with the first from the same arguments, on whichever tier.
func (r *runner) check(args []string) error {
	key := fmt.Sprintf("%q", args)
	if reference, ok := r.references[key]; ok {
		return r.out.compare(reference)
	}
	r.references[key] = filepath.Join(r.scratch, "reference"+strconv.Itoa(len(r.references)))
	return os.Rename(r.out.stdout, r.references[key])
}
