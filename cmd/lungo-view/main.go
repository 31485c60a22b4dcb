// Command lungo-view shows a recording that lungo -XX:Record made. See docs/lungo-view.md.
package main

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/lungo-vm/lungo/internal/recording"
	"github.com/lungo-vm/lungo/internal/view"
	"github.com/lungo-vm/lungo/internal/view/code"
	"github.com/lungo-vm/lungo/internal/view/export"
	"github.com/lungo-vm/lungo/internal/view/report"
)

const (
	exitFailure = 1
	exitUsage   = 2
)

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

// run is the whole command, and returns its exit status.
func run(args []string, stdout, stderr io.Writer) int {
	complain := func(err error) {
		for line := range strings.SplitSeq("lungo-view: "+err.Error(), "\n") {
			log.New(stderr, "", 0).Print(view.Printable(line))
		}
	}
	o, err := parseOptions(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		_, err = io.WriteString(stdout, usage)
	case err != nil:
		complain(fmt.Errorf("%w (see -help)", err))
		return exitUsage
	default:
		err = o.show(stdout, complain)
	}
	if err != nil {
		complain(err)
		return exitFailure
	}
	return 0
}

func (o *options) show(stdout io.Writer, warn func(error)) error {
	r, err := load(o.file)
	if err != nil {
		return err
	}
	if r.Problem != nil {
		warn(fmt.Errorf("%s: %w; showing what is whole", o.file, r.Problem))
	}
	var write func(io.Writer) error
	switch o.command {
	case "summary":
		write = func(w io.Writer) error { return r.WriteSummary(w, o.limit) }
	case "why":
		methods, err := r.Find(o.method)
		if err != nil {
			return err
		}
		write = func(w io.Writer) error { return r.WriteWhy(w, methods, o.limit) }
	case "html":
		sources, err := o.findSources(r)
		defer func() { _ = sources.Close() }() // they were only read
		if err != nil {
			return err
		}
		write = func(w io.Writer) error { return report.Write(w, r, sources) }
	default:
		write = func(w io.Writer) error { return exporter(o.command)(w, r) }
	}
	return o.save(stdout, write)
}

// exporter returns the function that writes a format, or nil.
func exporter(format string) func(io.Writer, *view.Run) error {
	return map[string]func(io.Writer, *view.Run) error{"pprof": export.Pprof, "folded": export.Folded, "chrome": export.Chrome}[format]
}

func load(path string) (*view.Run, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }() // it was only read
	r, err := view.Load(f)
	if errors.Is(err, recording.ErrForeign) {
		return nil, fmt.Errorf("%s: %w (lungo -XX:Record=FILE makes one)", path, err)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}

// findSources looks where the user says, and then in the places of the run that are still there.
func (o *options) findSources(r *view.Run) (*code.Sources, error) {
	sources := new(code.Sources)
	for _, root := range o.sources {
		if err := sources.Add(root); err != nil {
			return sources, fmt.Errorf("-source: %w", err)
		}
	}
	if r.Directory != "" {
		_ = sources.Add(r.Directory)
	}
	if r.JavaHome != "" {
		_ = sources.Add(filepath.Join(r.JavaHome, "lib", "src.zip"))
	}
	return sources, nil
}

func (o *options) save(stdout io.Writer, write func(io.Writer) error) (err error) {
	if o.output != "" && o.output != "-" {
		if sameFile(o.output, o.file) {
			return fmt.Errorf("-o %s would overwrite the recording", o.output)
		}
		f, createErr := os.Create(o.output)
		if createErr != nil {
			return createErr
		}
		defer func() { err = errors.Join(err, f.Close()) }()
		stdout = f
	}
	buffered := bufio.NewWriter(stdout)
	if err := write(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
