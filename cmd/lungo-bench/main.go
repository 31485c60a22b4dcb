// Command lungo-bench times lungo against HotSpot, on its own workloads or on the user's program.
// See docs/benchmarking.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/lungo-vm/lungo/bench"
)

const (
	exitFailure = 1
	exitUsage   = 2
)

func main() {
	// The VMs run in process groups of their own, so a signal reaches them only through ctx.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	status := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

// run is the whole command, and returns its exit status.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	complain := log.New(stderr, "lungo-bench: ", 0)
	o, err := parseOptions(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		_, err = io.WriteString(stdout, usage())
	case err != nil:
		complain.Printf("%v (see -help)", err)
		return exitUsage
	case o.list:
		err = list(stdout, o.plan.Workloads)
	default:
		o.plan.Progress = stderr
		err = benchmark(ctx, o, stdout)
	}
	if err != nil {
		complain.Print(err)
		return exitFailure
	}
	return 0
}

func list(w io.Writer, workloads []bench.Workload) error {
	var lines strings.Builder
	for _, workload := range workloads {
		fmt.Fprintf(&lines, "%-8s %s\n", workload.Kind, workload.Name)
	}
	_, err := io.WriteString(w, lines.String())
	return err
}

func benchmark(ctx context.Context, o *options, stdout io.Writer) error {
	if err := o.findVMs(); err != nil {
		return err
	}
	// Find out now if a file cannot be written, but leave its old results until there are new ones.
	for _, path := range []string{o.json, o.benchstat, o.html} {
		if err := save(path, os.O_APPEND, func(io.Writer) error { return nil }); err != nil {
			return err
		}
	}
	if o.sweep.Axes != nil {
		return sweep(ctx, o, stdout)
	}
	report, err := o.plan.Run(ctx)
	if report == nil {
		return err
	}
	if failed := len(report.Failures()); failed > 0 {
		err = errors.Join(err, fmt.Errorf("%d of %d comparisons failed", failed, len(report.Comparisons)))
	}
	return errors.Join(err,
		save(o.json, os.O_TRUNC, report.WriteJSON),
		save(o.benchstat, os.O_TRUNC, report.WriteBenchstat),
		report.WriteTable(stdout))
}

// save writes a file, unless its path is empty.
func save(path string, mode int, write func(io.Writer) error) error {
	if path == "" {
		return nil
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|mode, 0o666)
	if err != nil {
		return err
	}
	return errors.Join(write(f), f.Close())
}
