// Package bench holds the benchmark workloads, and the harness that times lungo against HotSpot.
//
// To run the workloads, as the VM's tests do, use [Workloads], [Compile] and [Workload.Args].
// To time them, fill in a [Plan] and run it; the [Report] writes itself as a table, as JSON or in
// benchstat's format.
package bench

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
)

// sources has a folder for each kind, and in it a file for each workload.
//
//go:embed workloads
var sources embed.FS

// A Kind is what a workload spends its time on. It is also the workload's Java package.
type Kind string

// The kinds of workload.
const (
	Scalar  Kind = "scalar"  // loops over locals and fields
	Array   Kind = "array"   // loops over arrays
	Loops   Kind = "loops"   // one array loop each, as a vectorizer meets them
	Calls   Kind = "calls"   // calls and dispatch
	Alloc   Kind = "alloc"   // allocation and collection
	Library Kind = "library" // the class library's code
)

// Kinds lists the kinds in the order of a report.
func Kinds() []Kind { return []Kind{Scalar, Array, Loops, Calls, Alloc, Library} }

// A Scale is the fraction of its full work that a workload does. At 1 it takes HotSpot about a second,
// or half of that for one of the [Loops].
type Scale float64

// Tiny is a scale for tests: a few tenths of a second on an interpreter, start-up included.
const Tiny Scale = 0.002

func (s Scale) String() string { return strconv.FormatFloat(float64(s), 'g', 6, 64) }

// A Workload is a deterministic Java program that prints a checksum of its results.
type Workload struct {
	Kind Kind
	Name string
}

// Workloads lists every workload, by kind and then by name.
func Workloads() []Workload {
	var all []Workload
	for _, kind := range Kinds() {
		files, _ := fs.Glob(sources, "workloads/"+string(kind)+"/*.java") // fails only on a bad pattern
		for _, file := range files {
			all = append(all, Workload{kind, strings.TrimSuffix(path.Base(file), ".java")})
		}
	}
	return all
}

// Select lists the workloads that have one of the names, or are of a kind so named, in any case.
// With no names it lists them all.
func Select(names []string) ([]Workload, error) {
	all := Workloads()
	if len(names) == 0 {
		return all, nil
	}
	for _, name := range names {
		if !slices.ContainsFunc(all, func(w Workload) bool { return w.matches(name) }) {
			return nil, fmt.Errorf("no workload or kind is named %q", name)
		}
	}
	return slices.DeleteFunc(all, func(w Workload) bool { return !slices.ContainsFunc(names, w.matches) }), nil
}

func (w Workload) matches(name string) bool {
	return strings.EqualFold(name, w.Name) || strings.EqualFold(name, string(w.Kind))
}

// MainClass returns the binary name of the workload's main class.
func (w Workload) MainClass() string { return string(w.Kind) + "." + w.Name }

// Args returns the arguments that make java or lungo run the workload, given the folder from [Compile].
func (w Workload) Args(classes string, scale Scale) []string {
	return []string{"-cp", classes, w.MainClass(), scale.String()}
}

// LargeData is one more argument for a workload of the kind [Loops]. It gives it data far larger than the cache.
const LargeData = "large"

// writeHello saves hello world as a source file to launch. That must not name a package, unless it lies in its folder.
func writeHello(path string) error {
	text, _ := sources.ReadFile("workloads/startup/Hello.java") // it is embedded
	return os.WriteFile(path, bytes.TrimPrefix(text, []byte("package startup;")), 0o600)
}
