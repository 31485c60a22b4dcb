// Reducing a program on which TestBytecode fails, and finding the compilation and the pass at fault.

package tests

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"sort"
	"strings"
	"testing"

	"github.com/lungo-vm/lungo/jit/opt"
	"github.com/lungo-vm/lungo/tests/generate/raw"
)

// A reduction is a failure as it now stands.
type reduction struct {
	t        *testing.T
	dir      string
	programs []*raw.Program // the last is the one that fails
	flags    []string
	oracle   func(args []string) command
	args     []string // that run the programs
	want     string   // the last program's line
}

// TestReduce is a tool. It fails only if it finds nothing to reduce.
func TestReduce(t *testing.T) {
	if os.Getenv("LUNGO_REDUCE") == "" {
		t.Skip("LUNGO_REDUCE names no seed")
	}
	seed, _ := seedRange(t, "LUNGO_REDUCE", "")
	hotSpot := func(args []string) command { return hotSpotInterpreter(t, args) }
	r := &reduction{t: t, programs: batch(seed, seed), flags: batchFlags(seed), oracle: hotSpot}
	r.dir = need(t, func() (string, error) { return os.MkdirTemp("", fmt.Sprintf("lungo-reduced-%d-", seed)) })
	if !r.fails() {
		if r.programs = batch(seed-seed%batchSize, seed); !r.fails() {
			t.Fatalf("T%d agrees with HotSpot, alone and after the rest of its batch", seed)
		}
		r.dropPrograms()
	}
	r.simplifyFlags()
	interpreted := r.differs("-Xint")
	if !interpreted && !isEmulated() { // it starts sooner
		r.oracle = func(args []string) command { return subjectCommand(t, []string{"-Xint"}, args) }
	}
	program := r.programs[len(r.programs)-1]
	size := program.Size()
	program.Reduce(r.fails)
	if r.oracle = hotSpot; !r.fails() {
		t.Error("what is left agrees with HotSpot in one run and not in another")
	}
	t.Logf("reduced from %d instructions to %d\n%s\n%v", size, program.Size(), program, subjectCommand(t, r.flags, r.args))
	if interpreted {
		t.Log("at fault: the verifier, the register code or the interpreter")
	} else {
		t.Log("at fault:", r.bisect())
	}
}

// result returns the last program's line, or nothing if the run did not get there.
func (r *reduction) result(c command) string {
	out, err := c.run(r.dir, runLimit(r.t))
	if results := resultLine.FindAllString(out.Stdout, -1); err == nil && len(results) == len(r.programs) {
		return results[len(results)-1]
	}
	return ""
}

// fails reports whether the programs are valid, and lungo gets the last one wrong.
func (r *reduction) fails() bool {
	r.args = subjectArgs(r.t, r.dir, r.programs...)
	r.want = r.result(r.oracle(r.args))
	return checksumLine.MatchString(r.want) && r.differs()
}

func (r *reduction) differs(more ...string) bool {
	return r.result(subjectCommand(r.t, slices.Concat(r.flags, more), r.args)) != r.want
}

// dropPrograms keeps few of those that run first. They matter through the counters of the stress flags and the harness's profile.
func (r *reduction) dropPrograms() {
	for run := len(r.programs) / 2; run > 0; run /= 2 {
		for at := 0; at+run < len(r.programs); {
			before := r.programs
			if r.programs = slices.Delete(slices.Clone(before), at, at+run); !r.fails() {
				r.programs, at = before, at+run
			}
		}
	}
	r.fails() // which writes the file again
}

func (r *reduction) simplifyFlags() {
	for _, flag := range []string{"-Xbatch", onlyGenerated} {
		if !slices.Contains(r.flags, flag) && r.differs(flag) {
			r.flags = append(r.flags, flag)
		}
	}
	for i, flag := range slices.Backward(r.flags) {
		if flag == "-Xbatch" || strings.Contains(flag, "Threshold") || flag == onlyGenerated {
			continue // they make a run repeatable, hot and quick
		}
		before := r.flags
		if r.flags = slices.Delete(slices.Clone(before), i, i+1); !r.differs() {
			r.flags = before
		}
	}
}

var compiledLine = regexp.MustCompile(`#\d+ (.*) compiled \((\w+)`)

// bisect names the first compilation, and the first pass, that the failure needs.
func (r *reduction) bisect() string {
	limit := func(flag string, n int) string { return fmt.Sprintf("-XX:%sLimit=%d", flag, n) }
	most := 1
	for ; !r.differs(limit("Compile", most)); most *= 2 {
		if most > 1<<16 {
			return "unknown, since the failure does not repeat"
		}
	}
	n := sort.Search(most, func(n int) bool { return r.differs(limit("Compile", n)) })
	if n == 0 {
		return "the runtime, with nothing compiled"
	}
	out, _ := subjectCommand(r.t, slices.Concat(r.flags, []string{limit("Compile", n), "-Xlog:jit"}), r.args).run(r.dir, runLimit(r.t))
	method, compiled := "one that never ends", compiledLine.FindAllStringSubmatch(out.Stdout, -1)
	if len(compiled) == n {
		method = compiled[n-1][1]
	} else if _, rest, found := strings.Cut(out.Stderr, "optimizing "); found {
		method, _, _ = strings.Cut(rest, "\n")
	}
	verdict := fmt.Sprintf("compilation %d, %s, ", n, method)
	if len(compiled) == n && compiled[n-1][2] == "template" {
		return verdict + "by the template compiler"
	}
	optional := slices.DeleteFunc(slices.Clone(opt.Passes), func(p opt.Pass) bool { return p.Required })
	passes := sort.Search(len(optional), func(n int) bool { return r.differs(limit("Pass", n)) })
	if passes == 0 {
		return verdict + "by the optimizer with no optional pass: in building or simplifying the graph, generating code or deoptimizing"
	}
	return verdict + fmt.Sprintf("by the optimizer from the pass %q on (%s)", optional[passes-1].Name, limit("Pass", passes))
}
