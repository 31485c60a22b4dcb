// What to compare: the tiers and their peers, and how a plan unfolds into comparisons.

package bench

import (
	"fmt"
	"io"
	"slices"
	"time"
)

// A Tier names a configuration of lungo together with its peer in HotSpot.
type Tier string

// The tiers.
const (
	Interp   Tier = "interp"   // the two interpreters
	Template Tier = "template" // the template compiler and C1
	Default  Tier = "default"  // both VMs with no flags
)

// Tiers lists the tiers in the order of a report.
func Tiers() []Tier { return []Tier{Interp, Template, Default} }

// flags returns the flags that select the tier, which both VMs spell alike.
func (t Tier) flags() []string {
	switch t {
	case Interp:
		return []string{"-Xint"}
	case Template:
		return []string{"-XX:TieredStopAtLevel=1"}
	}
	return nil
}

// A Measure is a quantity on which the VMs are compared.
type Measure string

// The measures.
const (
	Speed        Measure = "speed"      // the wall time of a program, on each tier
	Steady       Measure = "steady"     // the time of a call of a program's main once it has warmed up, on each tier
	Hello        Measure = "hello"      // the wall time of hello world, with HotSpot's class archive off
	Start        Measure = "start"      // the wall time of the shortest programs, with no flags
	CompileSpeed Measure = "compile"    // the bytecodes per second of the template compiler and C1, and of the optimizer and C2
	Intrinsics   Measure = "intrinsics" // the time of a call of each of the library's basic operations
)

// Measures lists the measures in the order of a report.
func Measures() []Measure { return []Measure{Speed, Steady, Hello, Start, CompileSpeed, Intrinsics} }

func (m Measure) isBrief() bool { return m == Hello || m == Start }

// A Plan says what to compare, and how often.
type Plan struct {
	Lungo, Peer VM
	Measures    []Measure
	Tiers       []Tier // for Speed, Steady and CompileSpeed

	Workloads  []Workload
	Apps       []App
	Scale      Scale
	SmallScale Scale    // for the interpreters, and for the CompileSpeed of the Template tier
	LargeData  bool     // whether the Loops run on data far larger than the cache
	SmallApps  bool     // whether the applications do their small amount of work on every tier
	Program    []string // java's arguments for a program of the user's, to run in place of the workloads
	Operations []string // parts of the names of those that Intrinsics times; none for all
	GCC        bool     // whether the workloads that are also written in C run that way too, for Speed on the Default tier

	Calls     int // of main in each process, for Steady and in a sweep
	Runs      int // of each VM in each comparison
	HelloRuns int
	Timeout   time.Duration // for one run
	Repeat    bool          // whether lungo has its journal of a program, from a run that is not timed
	PeerAOT   bool          // likewise for HotSpot and its AOT cache
	Unchecked bool          // whether outputs may differ
	Progress  io.Writer     // gets a line for each comparison; may be nil

	classPaths map[App]string
}

// needsWorkloads reports whether the plan runs any program that must be compiled first.
func (p *Plan) needsWorkloads() bool {
	return len(p.Program) == 0 && len(p.Workloads) > 0 || slices.ContainsFunc(p.Measures, func(m Measure) bool { return m.isBrief() || m == Intrinsics })
}

// comparisons returns the plan's comparisons, not yet measured, in the order of a report.
func (p *Plan) comparisons(classes, helloSource string) []*Comparison {
	var all []*Comparison
	for _, measure := range Measures() {
		switch {
		case !slices.Contains(p.Measures, measure):
		case measure == Hello:
			all = append(all, &Comparison{Measure: Hello, Tier: Default, Name: "Hello", Args: []string{"-cp", classes, "startup.Hello"}})
		case measure == Start:
			for _, name := range []string{"Hello", "Report"} {
				all = append(all, &Comparison{Measure: Start, Tier: Default, Name: name, Args: []string{"-cp", classes, "startup." + name}})
			}
			all = append(all, &Comparison{Measure: Start, Tier: Default, Name: "Hello.java", Args: []string{helloSource}})
		case measure == Intrinsics:
			all = append(all, p.suite(classes))
		default:
			for _, tier := range Tiers() {
				if slices.Contains(p.Tiers, tier) && (measure != CompileSpeed || tier != Interp) {
					all = append(all, p.eachProgram(measure, tier, classes)...)
				}
			}
		}
	}
	for _, c := range all {
		c.Lungo.Flags, c.Peer.Flags = c.Tier.flags(), c.Tier.flags()
		switch c.Measure {
		case Hello:
			c.Peer.Flags = append(c.Peer.Flags, "-Xshare:off")
		case CompileSpeed:
			c.Lungo.Flags = append(c.Lungo.Flags, "-XX:+CITime")
			c.Peer.Flags = append(c.Peer.Flags, "-XX:+CITime")
		}
	}
	return all
}

// isSmall reports whether a program does little work. An optimizer compiles little in so short a run.
func isSmall(measure Measure, tier Tier) bool {
	return tier == Interp || measure == CompileSpeed && tier == Template
}

func (p *Plan) eachProgram(measure Measure, tier Tier, classes string) []*Comparison {
	if len(p.Program) > 0 {
		return []*Comparison{{Measure: measure, Tier: tier, Name: "program", Args: p.Program}}
	}
	scale := p.Scale
	if isSmall(measure, tier) {
		scale = p.SmallScale
	}
	if measure == Steady {
		scale *= steadyScale
	}
	var all []*Comparison
	for _, w := range p.Workloads {
		all = append(all, &Comparison{
			Measure: measure, Tier: tier, Kind: w.Kind, Name: w.Name, Scale: scale, Args: p.args(w, classes, scale),
			LargeData: p.LargeData,
		})
	}
	return append(all, p.eachApp(measure, tier)...)
}

func (p *Plan) args(w Workload, classes string, scale Scale) []string {
	return append(w.Args(classes, scale), p.dataArgs()...)
}

func (p *Plan) dataArgs() []string {
	if p.LargeData {
		return []string{LargeData}
	}
	return nil
}

func (p *Plan) runs(measure Measure) int {
	if measure.isBrief() {
		return p.HelloRuns
	}
	return p.Runs
}

func (p *Plan) progress(format string, args ...any) {
	if p.Progress != nil {
		_, _ = fmt.Fprintf(p.Progress, format, args...) // the results matter even if nobody is watching
	}
}
