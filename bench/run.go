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
		marks:      filepath.Join(scratch, "marks"),
		out:        capture{filepath.Join(scratch, "stdout"), filepath.Join(scratch, "stderr")},
		references: map[string]string{},
	}
	report := &Report{
		Format: FormatVersion, Date: time.Now().Truncate(time.Second), Arch: runtime.GOARCH, CPUs: runtime.NumCPU(),
		Lungo: p.Lungo, Peer: p.Peer, Checked: !p.Unchecked, Repeat: p.Repeat, Comparisons: []*Comparison{},
	}
	for _, vm := range []*VM{&report.Lungo, &report.Peer} {
		if _, err := vm.run(ctx, nil, []string{"-version"}, p.Timeout, r.out); err != nil {
			return nil, fmt.Errorf("%s -version: %w", vm.Path, err)
		}
		vm.Version = r.out.message()
	}
	if r.lungo, err = p.withCache(ctx, scratch, r.out); err != nil {
		return nil, err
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
	if p.GCC {
		if r.inC, err = p.buildInC(ctx, scratch); err != nil {
			return nil, err
		}
	}

	source := filepath.Join(scratch, "Hello.java")
	if err := writeHello(source); err != nil {
		return nil, err
	}

	all := p.comparisons(classes, source)
	for i, c := range all {
		p.progress("[%d/%d] %s ", i+1, len(all), c)
		err := r.measure(ctx, c)
		if report.Interrupted = ctx.Err() != nil; report.Interrupted {
			p.progress("\n")
			break
		}
		report.Comparisons = append(report.Comparisons, r.conclude(c, err)...)
	}
	report.Means = means(report.Comparisons)
	if report.Interrupted {
		return report, fmt.Errorf("stopped early: %w", context.Cause(ctx))
	}
	return report, nil
}

// A runner is the state of one call of Plan.Run.
type runner struct {
	*Plan
	lungo      VM // with its cache
	scratch    string
	marks      string // the file that the driver writes
	out        capture
	references map[string]string // by a program's arguments, the file with HotSpot's first output
	inC        map[string]string // by a workload's name, its C version
}

// A contender is one VM's part in a comparison, or that of a program in C.
type contender struct {
	name string
	vm   VM
	side *Side
	rate *regexp.Regexp
	args []string
}

// measure fills in the comparison's samples, and stops at the first run that fails.
func (r *runner) measure(ctx context.Context, c *Comparison) (err error) {
	args := c.Args
	if c.Measure == Steady {
		if args, err = r.driven(ctx, c); err != nil {
			return err
		}
	}
	if err := r.rehearse(ctx, c, args); err != nil {
		return err
	}
	// HotSpot starts, to provide the reference output. The order flips each round, so that neither
	// VM gains from a drift in the machine's speed.
	order := []contender{{"HotSpot", r.Peer, &c.Peer, peerRates[c.Tier], args}, {"lungo", r.lungo, &c.Lungo, lungoRates[c.Tier], args}}
	if program := r.inC[c.Name]; program != "" && c.Measure == Speed && c.Tier == Default {
		order = append(order, contender{"gcc", VM{Path: program}, &c.GCC, nil, append([]string{c.Scale.String()}, r.dataArgs()...)})
	}
	for range r.runs(c.Measure) {
		for _, next := range order {
			if err := r.sample(ctx, c, next, args); err != nil {
				return fmt.Errorf("%s: %w", next.name, err)
			}
		}
		slices.Reverse(order)
		r.progress(".")
	}
	return nil
}

// start runs the program of a comparison once. An application gets a fresh folder.
func (r *runner) start(ctx context.Context, c *Comparison, vm VM, flags, args []string) (Sample, error) {
	if c.Kind == AppKind {
		vm.dir = filepath.Join(r.scratch, "app")
		if err := App(c.Name).Unpack(vm.dir); err != nil {
			return Sample{}, err
		}
	}
	return vm.run(ctx, flags, args, r.Timeout, r.out)
}

// sample runs the contender once. It must print what HotSpot does when given javaArgs.
func (r *runner) sample(ctx context.Context, c *Comparison, who contender, javaArgs []string) error {
	if !r.Repeat {
		if err := who.vm.forget(); err != nil {
			return err
		}
	}
	sample, err := r.start(ctx, c, who.vm, who.side.Flags, who.args)
	if err != nil {
		return err
	}
	switch {
	case c.Measure == CompileSpeed: // the VMs' own reports are mixed into the output
		sample.CompileRate, err = r.out.compileRate(who.rate)
	case c.Measure == Intrinsics:
		sample.timings, err = r.out.timings()
	case !r.Unchecked:
		err = r.check(javaArgs)
	}
	if err == nil && c.Measure == Steady {
		sample.Call, err = r.callAtPeak()
	}
	if err == nil {
		who.side.Samples = append(who.side.Samples, sample)
	}
	return err
}

// conclude returns what the report gains from a comparison whose measurement ended with err.
func (r *runner) conclude(c *Comparison, err error) []*Comparison {
	switch {
	case err != nil:
		c.Failure = err.Error()
		r.progress(" FAILED: %v\n", err)
	case c.Measure == Intrinsics:
		r.progress("\n")
		return c.split(!r.Unchecked)
	default:
		if c.Ratio = c.ratio(); c.GCC.Samples != nil {
			c.GCCRatio = c.overPeer(c.GCC)
		}
		r.progress(" %s\n", times(c.Ratio.Center))
	}
	return []*Comparison{c}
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
