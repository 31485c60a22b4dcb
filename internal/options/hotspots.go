// The options that change how hot code is found, and those that show it.

package options

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/lungo-vm/lungo/internal/eventlog"
	"github.com/lungo-vm/lungo/internal/pattern"
)

// The values of -XX:CompilePolicy.
const (
	Counters = "counters"
	Decay    = "decay"
	Sampling = "sampling"
)

// HotSpots is the part of Options that docs/hot-spots.md describes. A zero setting leaves the choice to the VM.
type HotSpots struct {
	CompilePolicy                   string
	CounterHalfLife, SampleInterval time.Duration
	SampleThreshold                 int

	// The methods that each CompileCommand names.
	Exclude, CompileOnly, DontInline, Print pattern.Methods

	Logs                   eventlog.Outputs
	PrintInlining, PerfMap bool
	Record                 string // a path
	TraceFrames            pattern.Methods
	PrintLayout            []pattern.Name
}

func (p *parser) hotSpotOptions() []option {
	return []option{
		row(setting, "CompilePolicy", "NAME", "find hot code by counters (the default), decay or sampling", p.policy),
		row(setting, "CounterHalfLife", "MS", "under decay, the time in which a count halves", p.milliseconds(&p.CounterHalfLife)),
		row(setting, "SampleThreshold", "N", "under sampling, compile a method after N samples", p.threshold(&p.SampleThreshold)),
		row(setting, "SampleInterval", "MS", "the time between samples", p.milliseconds(&p.SampleInterval)),
		row(setting, "CompileCommand", "CMD,CLASS::METHOD", "exclude, compileonly, dontinline or print; a name may be *", p.compileCommand),
		row(setting, "Record", "FILE", "write a recording for lungo-view", p.record),
		row(plain, "-Xlog:disable", "", "", always(func(string) { p.Logs = nil })),
		row(plain, "-Xlog:help", "", "", assign(&p.Action, PrintHelp)).inLauncher(),
		row(plain, "-Xlog:async", "", "", p.ignoreAloud),
		row(scoped, "-Xlog", "TAGS[:FILE]", "log jit, jit+inlining, deopt, codecache, class+load, gc and more", p.log),
		row(toggle, "PrintInlining", "+", "print each compilation, and why each call is inlined or not", sign(&p.PrintInlining)),
		row(toggle, "PerfMap", "+", "name compiled code for perf, in /tmp/perf-PID.map", sign(&p.PerfMap)),
		row(toggle, "DumpPerfMapAtExit", "", "", sign(&p.PerfMap)),
		row(setting, "TraceFrames", "CLASS::METHOD", "print each bytecode with the locals and operand stack after it", p.methods(&p.TraceFrames)),
		row(setting, "PrintLayout", "CLASS", "print the fields and vtable of a class as it is loaded", p.printLayout),
	}
}

func (p *parser) policy(name string) error {
	if !slices.Contains([]string{Counters, Decay, Sampling}, name) {
		return p.improper("CompilePolicy must be counters, decay or sampling")
	}
	p.CompilePolicy = name
	return nil
}

func (p *parser) milliseconds(field *time.Duration) setter {
	return func(value string) error {
		var n int
		if err := p.number(&n, math.MaxInt32)(value); err != nil {
			return err
		}
		if n == 0 {
			return p.improper("The time must be at least 1 millisecond")
		}
		*field = time.Duration(n) * time.Millisecond
		return nil
	}
}

func (p *parser) compileCommand(text string) error {
	command, method, _ := strings.Cut(strings.Replace(text, " ", ",", 1), ",")
	switch strings.ToLower(command) {
	case "exclude":
		return p.methods(&p.Exclude)(method)
	case "compileonly":
		return p.methods(&p.CompileOnly)(method)
	case "dontinline":
		return p.methods(&p.DontInline)(method)
	case "print":
		return p.methods(&p.Print)(method)
	case "quiet": // lungo does not echo commands anyway
		return nil
	}
	p.warn("Ignoring option " + p.arg + ": the commands are exclude, compileonly, dontinline and print")
	return nil
}

func (p *parser) methods(field *pattern.Methods) setter {
	return func(text string) error {
		method, err := pattern.ParseMethod(text)
		if err != nil {
			return p.improper("Bad method pattern: " + err.Error())
		}
		*field = append(*field, method)
		return nil
	}
}

func (p *parser) printLayout(text string) error {
	class, err := pattern.ParseClass(text)
	if err != nil {
		return p.improper("Bad class pattern: " + err.Error())
	}
	p.PrintLayout = append(p.PrintLayout, class)
	return nil
}

func (p *parser) record(path string) error {
	if p.Record = path; path == "" {
		return p.improper("Record needs the name of a file")
	}
	return nil
}

// logging is for the options that stand for an -Xlog.
func (p *parser) logging(option string) setter { return func(string) error { return p.log(option) } }

// loggingIfSet is logging for a toggle.
func (p *parser) loggingIfSet(option string) setter {
	return func(sign string) error {
		if sign == "-" {
			return nil
		}
		return p.log(option)
	}
}

func (p *parser) log(option string) error {
	ignored, err := p.Logs.Add(option)
	if err != nil {
		return vmError(fmt.Sprintf("Invalid -Xlog option '%s': %v", p.arg, err))
	}
	if len(ignored) > 0 {
		p.warn(fmt.Sprintf("Ignoring %s in %s; see -Xlog:help", strings.Join(ignored, ", "), p.arg))
	}
	return nil
}
