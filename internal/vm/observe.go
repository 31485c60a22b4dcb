// The subscribers to the event stream: logs, listings and the recording.

package vm

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/eventlog"
	"github.com/lungo-vm/lungo/internal/listing"
	"github.com/lungo-vm/lungo/internal/pattern"
	"github.com/lungo-vm/lungo/internal/recorder"
	"github.com/lungo-vm/lungo/internal/recording"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/profiler"
)

// observe subscribes what the options ask for.
func (m *machine) observe(stacks *stack.Walker, p *profiler.Profiler) error {
	o, events := m.Options, m.u.Events
	for _, subscriber := range m.Subscribers {
		events.Subscribe(subscriber)
	}
	for _, output := range o.Logs {
		out, err := m.openLog(output)
		if err != nil {
			return fmt.Errorf("cannot write the log: %w", err)
		}
		if output.Topics != 0 {
			events.Subscribe(eventlog.Log{Output: output, Out: out, Started: m.started}.Print, output.Topics.Details())
		}
	}
	if o.PrintCompilation || o.PrintInlining {
		events.Subscribe(eventlog.Compilations(m.Stdout))
	}
	if o.PrintInlining {
		events.Subscribe(eventlog.Inlinings(m.Stdout), event.OfInlining)
	}
	if len(o.Print) > 0 {
		events.Subscribe(m.printCode, event.OfCode, event.OfInside)
	}
	if len(o.PrintLayout) > 0 {
		events.Subscribe(m.printLayout)
	}
	if o.PerfMap {
		// Anyone can put a link at that name.
		out, err := os.OpenFile(fmt.Sprintf("/tmp/perf-%d.map", os.Getpid()), os.O_WRONLY|os.O_CREATE|os.O_TRUNC|os.O_APPEND|unix.O_NOFOLLOW, 0o644)
		if err != nil {
			return fmt.Errorf("cannot write the perf map: %w", err)
		}
		m.onClose(out.Close)
		events.Subscribe(eventlog.PerfMap(out), event.OfCode)
	}
	if o.Record != "" {
		out, err := m.create(o.Record)
		if err != nil {
			return fmt.Errorf("cannot write the recording: %w", err)
		}
		m.recorder = recorder.Start(recorder.Config{Out: out, Stacks: stacks, Profiler: p}, m.describeRun())
	}
	return nil
}

func (m *machine) openLog(output eventlog.Output) (io.Writer, error) {
	if path, isFile := output.Path(); isFile {
		return m.create(path)
	}
	if output.Name == eventlog.Stderr {
		return m.Stderr, nil
	}
	return m.Stdout, nil
}

func (m *machine) create(path string) (*os.File, error) {
	file, err := os.Create(m.expand(path))
	if err == nil {
		m.onClose(closeFile(file))
	}
	return file, err
}

// expand completes a file's name in which %p stands for the process and %t for the time, as on HotSpot.
func (m *machine) expand(path string) string {
	return strings.NewReplacer("%p", strconv.Itoa(os.Getpid()), "%t", m.started.Format("2006-01-02_15-04-05")).Replace(path)
}

func (m *machine) describeRun() recording.Run {
	o := m.Options
	directory, _ := os.Getwd() // only to help a viewer find sources
	_, described := profiler.Choose(o)
	if config := m.optimizerConfig(); config != nil {
		described.OptimizerCalls, described.OptimizerBackEdges = int(config.Calls), int(config.BackEdges)
	}
	return recording.Run{
		VM: Version, Java: m.JDK.Version, JavaHome: m.JDK.Home, Arch: runtime.GOARCH, PID: os.Getpid(), Started: m.started,
		Directory: directory, Command: o.Properties["sun.java.command"], VMArgs: o.VMArgs,
		ClassPath: filepath.SplitList(o.Properties["java.class.path"]),
		Execution: o.Execution.String(), Policy: described, SampleInterval: profiler.SampleInterval(o), FromSnapshot: m.snapshot != nil,
	}
}

// endRecording does not change the exit status, which is the program's.
func (m *machine) endRecording(status int) {
	if m.recorder == nil {
		return
	}
	if err := m.recorder.Close(status); err != nil {
		_, _ = fmt.Fprintln(m.Stderr, "lungo warning: the recording is incomplete:", err)
	}
}

// printCode is -XX:CompileCommand=print.
func (m *machine) printCode(_ event.Stamp, e event.Event) {
	chosen := func(method event.Method) bool { return m.u.MethodOfEvent(method.ID).Matches(m.Options.Print) }
	switch e := e.(type) {
	case event.Graph:
		if chosen(e.Method) {
			m.print(fmt.Sprintf("#%d %s after %s\n%s\n", e.ID, e.Method, e.Pass, strings.TrimSuffix(e.Text, "\n")))
		}
	case event.Installed:
		if chosen(e.Method) {
			var code event.MachineCode
			e.Inside.Describe(&code)
			m.print(listing.MachineCode(m.u, code, m.newAssembler().Disassemble))
		}
	}
}

func (m *machine) printLayout(_ event.Stamp, e event.Event) {
	if e, ok := e.(event.ClassLoaded); ok {
		c := m.u.ClassOfEvent(e)
		if slices.ContainsFunc(m.Options.PrintLayout, func(name pattern.Name) bool { return name.Matches(c.Name) }) {
			m.print(listing.Layout(c))
		}
	}
}

func (m *machine) print(text string) {
	_, _ = io.WriteString(m.Stdout, text) // a failure to print must not stop the program
}
