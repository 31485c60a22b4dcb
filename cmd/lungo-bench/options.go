// The command line.

package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/lungo-vm/lungo/bench"
)

const synopsis = `Usage: lungo-bench [flags]                          time the built-in workloads
       lungo-bench [flags] -- -cp DIR Main [args]   time your own program
       lungo-bench [flags] -- -jar FILE [args]
       lungo-bench -sweep OPTION=LIST [flags] ...   compare settings on one workload or program

Runs lungo and HotSpot in turn, checks that they print the same, and shows their speed ratios.
A list is separated by commas.

`

// maxScale keeps every workload's count of steps within a Java int.
const maxScale = 100

type options struct {
	plan            bench.Plan
	workloads       []string
	jdk, peerJDK    string
	json, benchstat string
	list            bool
	sweep           bench.Sweep
	html            string
}

func (o *options) flagSet() *flag.FlagSet {
	p := &o.plan
	f := flag.NewFlagSet("lungo-bench", flag.ContinueOnError)
	f.SetOutput(io.Discard)
	f.Func("workloads", "a `list` of workloads and kinds (default all)", listOf(&o.workloads, nil))
	f.Func("apps", "a `list` of real applications, or all, to run in place of the default workloads", apps(&p.Apps))
	f.Func("tiers", "a `list` from interp, template, default (default all)", listOf(&p.Tiers, bench.Tiers()))
	f.Func("measure", "a `list` from speed, steady, hello, start, compile, intrinsics (default speed, hello, compile; or speed once workloads, tiers or a program are chosen)",
		listOf(&p.Measures, bench.Measures()))
	f.Func("intrinsics", "measure the intrinsics whose group/name contains an item of this `list`", listOf(&p.Operations, nil))
	f.BoolVar(&p.GCC, "gcc", false, "also time the loops that are written in C, with gcc -O3 -march=native")
	f.IntVar(&p.Calls, "calls", 20, "calls of main in each process, for steady and in a sweep")
	f.IntVar(&p.Runs, "runs", 3, "runs of each VM in each comparison")
	f.IntVar(&p.HelloRuns, "hello-runs", 30, "runs of each VM for the measures hello and start")
	f.Func("scale", "the `fraction` of its work that a workload does (default 1)", scale(&p.Scale))
	f.Func("small-scale", "the `fraction` for the interpreters and for the template tier's compile speed (default -scale / 20)", scale(&p.SmallScale))
	f.BoolVar(&p.SmallApps, "small", false, "give the applications their small amount of work")
	f.BoolVar(&p.Repeat, "repeat", false, "time lungo with its journal of an earlier run, and not on its first")
	f.BoolVar(&p.PeerAOT, "peer-aot", false, "train HotSpot's AOT cache on each program, which takes JDK 25")
	f.BoolVar(&p.LargeData, "large", false, "run the workloads of the kind loops on data far larger than the cache")
	f.DurationVar(&p.Timeout, "timeout", 2*time.Minute, "the limit on one run")
	f.BoolVar(&p.Unchecked, "no-check", false, "do not compare outputs, for a program that prints times")
	f.StringVar(&p.Lungo.Path, "lungo", "", "the lungo `binary` (default the one beside lungo-bench, else bin/lungo, else on PATH)")
	f.StringVar(&o.jdk, "jdk", "", "the `folder` of lungo's JDK (default JAVA_HOME, else that of the java on PATH)")
	f.StringVar(&o.peerJDK, "peer-jdk", "", "the `folder` of the JDK whose java is the peer (default lungo's JDK)")
	f.Func("lungo-flag", "one more `flag` for lungo; may be repeated", appendTo(&p.Lungo.Flags))
	f.Func("peer-flag", "one more `flag` for HotSpot; may be repeated", appendTo(&p.Peer.Flags))
	f.StringVar(&o.json, "json", "", "also write the results to this `file` as JSON")
	f.StringVar(&o.benchstat, "benchstat", "", "also write the results to this `file` in benchstat's format")
	o.sweepFlags(f)
	f.BoolVar(&o.list, "list", false, "list the workloads and exit")
	return f
}

func usage() string {
	var text strings.Builder
	f := new(options).flagSet()
	f.SetOutput(&text)
	f.PrintDefaults()
	return synopsis + text.String()
}

func parseOptions(args []string) (*options, error) {
	o := new(options)
	f := o.flagSet()
	if err := f.Parse(args); err != nil {
		return nil, err
	}
	p := &o.plan
	p.Program = f.Args()
	own := len(p.Program) > 0
	switch {
	case own && !slices.Contains(args[:len(args)-len(p.Program)], "--"):
		return nil, fmt.Errorf("unexpected argument %q: workloads follow -workloads, and your own program follows --", f.Arg(0))
	case own && (o.workloads != nil || p.Apps != nil || p.Scale != 0 || p.SmallScale != 0):
		return nil, errors.New("-workloads, -apps, -scale and -small-scale do not apply to your own program")
	case p.Runs < 1 || p.HelloRuns < 1:
		return nil, errors.New("-runs and -hello-runs must be at least 1")
	case p.Calls < 1 || p.Calls > 1e6:
		return nil, errors.New("-calls must be from 1 to 1000000")
	case p.Timeout <= 0:
		return nil, errors.New("-timeout must be above 0")
	}

	if p.Measures == nil {
		switch {
		case p.Operations != nil:
			p.Measures = []bench.Measure{bench.Intrinsics}
		case own || o.workloads != nil || p.Apps != nil || p.Tiers != nil:
			p.Measures = []bench.Measure{bench.Speed}
		default:
			p.Measures = []bench.Measure{bench.Speed, bench.Hello, bench.CompileSpeed}
		}
	}
	if p.Tiers == nil {
		p.Tiers = bench.Tiers()
	}
	p.Scale = cmp.Or(p.Scale, 1)
	p.SmallScale = cmp.Or(p.SmallScale, p.Scale/20)
	var err error
	if p.Workloads, err = bench.Select(o.workloads); err != nil {
		return nil, err
	}
	if p.Apps != nil && o.workloads == nil {
		p.Workloads = nil
	}
	return o, cmp.Or(o.checkSweep(f), checkPlan(p))
}

// checkPlan refuses the choices that do not go together.
func checkPlan(p *bench.Plan) error {
	has := func(measure bench.Measure) bool { return slices.Contains(p.Measures, measure) }
	own, notLoop := len(p.Program) > 0, func(w bench.Workload) bool { return w.Kind != bench.Loops }
	switch {
	case p.LargeData && (own || p.Apps != nil || slices.ContainsFunc(p.Workloads, notLoop)):
		return errors.New("-large applies only to the kind loops: choose from it with -workloads")
	case p.GCC && (own || !has(bench.Speed) || !slices.Contains(p.Tiers, bench.Default)):
		return errors.New("-gcc applies only to the speed of workloads on the default tier")
	case p.Operations != nil && !has(bench.Intrinsics):
		return errors.New("-intrinsics needs intrinsics in -measure")
	case has(bench.Steady) && p.Calls < bench.MinCalls:
		return fmt.Errorf("steady needs -calls of at least %d", bench.MinCalls)
	case has(bench.CompileSpeed) && !slices.Contains(p.Tiers, bench.Template) && !slices.Contains(p.Tiers, bench.Default):
		return errors.New("compile needs template or default in -tiers")
	}
	return nil
}

// listOf parses a list into dest. Its items must be among the choices, if there are any.
func listOf[T ~string](dest *[]T, choices []T) func(string) error {
	return func(list string) error {
		for field := range strings.SplitSeq(list, ",") {
			item := T(strings.TrimSpace(field))
			if choices != nil && !slices.Contains(choices, item) {
				return fmt.Errorf("%q is not one of %v", item, choices)
			}
			*dest = append(*dest, item)
		}
		return nil
	}
}

func apps(dest *[]bench.App) func(string) error {
	return func(list string) error {
		if list == "all" {
			*dest = bench.Apps()
			return nil
		}
		return listOf(dest, bench.Apps())(list)
	}
}

func scale(dest *bench.Scale) func(string) error {
	return func(text string) error {
		value, err := strconv.ParseFloat(text, 64)
		if inRange := value > 0 && value <= maxScale; err != nil || !inRange {
			return fmt.Errorf("want a number above 0 and at most %d", maxScale)
		}
		*dest = bench.Scale(value)
		return nil
	}
}

func appendTo(dest *[]string) func(string) error {
	return func(item string) error {
		*dest = append(*dest, item)
		return nil
	}
}

// findVMs fills in the plan's two binaries and their JDKs.
func (o *options) findVMs() (err error) {
	lungo, peer := &o.plan.Lungo, &o.plan.Peer
	if lungo.JDK, err = bench.FindJDK(o.jdk); err != nil {
		return err
	}
	if peer.JDK, err = bench.FindJDK(cmp.Or(o.peerJDK, string(lungo.JDK))); err != nil {
		return fmt.Errorf("-peer-jdk: %w", err)
	}
	peer.Path = peer.JDK.Java()
	if lungo.Path, err = exec.LookPath(cmp.Or(lungo.Path, nearbyLungo(), "lungo")); err != nil {
		return fmt.Errorf("no lungo binary (run make build, or use -lungo): %w", err)
	}
	return nil
}

// nearbyLungo returns the lungo that was built with this command or in this checkout, if there is one.
func nearbyLungo() string {
	paths := []string{"bin/lungo"}
	if self, err := os.Executable(); err == nil {
		paths = slices.Insert(paths, 0, filepath.Join(filepath.Dir(self), "lungo"))
	}
	for _, path := range paths {
		if _, err := exec.LookPath(path); err == nil {
			return path
		}
	}
	return ""
}
