// Random class files must do, under random flags, what they do in HotSpot's interpreter.

package tests

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/lungo-vm/lungo/tests/generate/raw"
)

// batchSize programs run in one process. A program's seed decides its batch, and the batch decides the flags.
const batchSize = 500

// onlyGenerated saves the time of compiling the harness and the JDK, whose methods are still inlined.
const onlyGenerated = "-XX:CompileCommand=compileonly,T*::*"

var subjectClass = compiled("subject", "generate/raw/Subject.java", inlineConcat)

// batchFlags draws the points at which code is compiled, replaced on the stack, deoptimized and collected.
func batchFlags(seed uint64) []string {
	r := rand.New(rand.NewPCG(seed/batchSize, 1))
	var flags []string
	add := func(percent int, format string, args ...any) {
		if r.IntN(100) < percent {
			flags = append(flags, strings.Fields(fmt.Sprintf(format, args...))...)
		}
	}
	add(100, "-XX:CompileThreshold=%d -XX:BackEdgeThreshold=%d", 1+r.IntN(6), 1+r.IntN(40))
	add(100, "-XX:Tier4InvocationThreshold=%d -XX:Tier4BackEdgeThreshold=%d", 4+r.IntN(28), 10<<r.IntN(7)+r.IntN(10))
	add(95, "-Xbatch")
	add(75, "%s", onlyGenerated)
	add(100, "-XX:DraftLife=%d", r.IntN(3)/2)
	add(30, "-XX:DeoptStressInterval=%d", 20+r.IntN(400))
	add(15, "-XX:GCStressInterval=%d -XX:MaxTenuringThreshold=%d", 500+r.IntN(2000), r.IntN(2))
	add(10, "-XX:SweepStressInterval=%d", 1000+r.IntN(2000))
	add(10, "-XX:-Inline")
	add(40, "-XX:UseAVX=%d", []int{0, 2, 2}[r.IntN(3)])
	add(25, "-XX:+Use%sGC -Xmn1m", []string{"Serial", "Parallel", "ConcMarkSweep", "G1"}[r.IntN(4)])
	return flags
}

// batch returns the programs from a seed to the last, or to the end of its batch.
func batch(from, last uint64) (programs []*raw.Program) {
	for seed := from; seed <= last && seed/batchSize == from/batchSize; seed++ {
		programs = append(programs, raw.New(seed))
	}
	return programs
}

// subjectArgs writes programs to a file in dir, and returns the arguments that run them.
func subjectArgs(t *testing.T, dir string, programs ...*raw.Program) []string {
	file := filepath.Join(dir, "programs.bin")
	if err := os.WriteFile(file, raw.Pack(programs...), 0o666); err != nil {
		t.Fatal(err)
	}
	return []string{"-cp", need(t, subjectClass), raw.MainClass, file}
}

// hotSpotInterpreter compiles only the harness, so that no compiler's mistake passes for the truth.
// It fuses no instructions either: a fused iload and caload throws at the first, which another handler may cover.
func hotSpotInterpreter(t *testing.T, args []string) command {
	flags := strings.Fields("-XX:+UseSerialGC -XX:-UsePerfData -XX:TieredStopAtLevel=1 -XX:-RewriteFrequentPairs -XX:CompileCommand=quiet -XX:CompileCommand=exclude,T*::*")
	return need(t, installedJDK).tool("java", slices.Concat(flags, args)...)
}

// subjectCommand boots cold, since a journal would make one run depend on the last.
func subjectCommand(t *testing.T, flags, args []string) command {
	return bareCommand(t, slices.Concat([]string{"-Xshare:off", "-XX:+VerifyOptimizer"}, flags, args))
}

var (
	resultLine   = regexp.MustCompile(`(?m)^T\d+ \S+$`)
	checksumLine = regexp.MustCompile(`^T\d+ [0-9a-f]+$`)
)

// A milestone is something that happens to a program, and the words that show it in a line of the log.
type milestone struct {
	name, words string
	atLoop      bool
	percent     int // of the programs must get there, or else the generator has stopped testing it
}

var milestones = []milestone{
	{"compiled by templates", "compiled (template", false, 90},
	{"optimized", "compiled (optimized", false, 60},
	{"optimized at a loop", "compiled (optimized", true, 10},
	{"deoptimized", "left optimized code", false, 30},
	{"with an allocation removed", "allocation optimized", false, 5},
	{"with a loop vectorized", "it is vectorized", false, 1},
}

// A tally counts the programs that agree, and those whose main method reached each milestone.
type tally struct {
	sync.Mutex
	agree, refused int
	reached        map[milestone]int
}

func (c *tally) add(agree, refused int, log string) {
	c.Lock()
	defer c.Unlock()
	c.agree, c.refused = c.agree+agree, c.refused+refused
	type arrival struct {
		class string
		milestone
	}
	seen := map[arrival]bool{}
	for line := range strings.Lines(log) {
		start, rest, found := strings.Cut(line, "::run ")
		class := start[strings.LastIndexByte(start, ' ')+1:]
		if !found || !strings.HasPrefix(class, "T") {
			continue
		}
		for _, m := range milestones {
			if a := (arrival{class, m}); strings.Contains(rest, m.words) && (!m.atLoop || rest[0] == '@') && !seen[a] {
				seen[a] = true
				c.reached[m]++
			}
		}
	}
}

func (c *tally) report(t *testing.T) {
	t.Logf("%d programs agree, and HotSpot refuses %d", c.agree, c.refused)
	// A few batches, other than the default ones, may all have flags that rule a milestone out.
	typical := c.agree >= 10*batchSize || c.agree > batchSize && os.Getenv("LUNGO_BYTECODE") == ""
	for _, m := range milestones {
		t.Logf("%d %s", c.reached[m], m.name)
		if typical && c.reached[m]*100 < c.agree*m.percent {
			t.Errorf("under %d%% are %s", m.percent, m.name)
		}
	}
}

// TestBytecode has a subtest for each batch, named by its first seed.
func TestBytecode(t *testing.T) {
	first, last := seedRange(t, "LUNGO_BYTECODE", map[bool]string{false: "0-999", true: "0-49"}[isEmulated()])
	counts := &tally{reached: map[milestone]int{}}
	t.Cleanup(func() { counts.report(t) })
	for from := first; from <= last; from += batchSize - from%batchSize {
		t.Run(fmt.Sprint(from), func(t *testing.T) {
			t.Parallel()
			testBatch(t, batch(from, last), batchFlags(from), counts)
		})
	}
}

func testBatch(t *testing.T, programs []*raw.Program, flags []string, counts *tally) {
	dir := t.TempDir()
	args := subjectArgs(t, dir, programs...)
	oracle := hotSpotInterpreter(t, args).mustRun(t, dir)
	want := resultLine.FindAllString(oracle.Stdout, -1)
	refusals := lines(oracle.Stderr)
	if len(want) != len(programs) || len(refusals) > batchSize/100 {
		t.Fatalf("HotSpot does not run them all\n%s", oracle)
	}
	out, err := subjectCommand(t, append(flags, "-Xlog:jit,jit+remarks,deopt:file=jit.log"), args).run(dir, runLimit(t))
	got, agree := resultLine.FindAllString(out.Stdout, -1), 0
	for i, p := range programs {
		hint := fmt.Sprintf("under %s\nreduce it with: LUNGO_REDUCE=%s go test -count=1 -v ./tests -run TestReduce", strings.Join(flags, " "), p.Name[1:])
		if i == len(got) {
			t.Errorf("%s stops the VM (%v) %s\n%s", p.Name, cmp.Or(err, fmt.Errorf("exit code %d", out.Exit)), hint, excerpt("stderr", lines(out.Stderr), 30))
			break
		}
		// A rare program is invalid, and both VMs must refuse it. But HotSpot may also take a handler
		// that covers a subroutine for a part of it, depending on which path its verifier follows first.
		byChance := func(line string) bool {
			return strings.Contains(line, p.Name+",") && strings.Contains(line, "Recursive call to jsr entry")
		}
		switch {
		case got[i] == want[i] && checksumLine.MatchString(want[i]):
			agree++
		case got[i] != want[i] && !slices.ContainsFunc(refusals, byChance):
			t.Errorf("got %s, want %s, %s", got[i], want[i], hint)
		}
	}
	if !t.Failed() && (err != nil || out.Exit != 0) {
		t.Errorf("after the last program: %v, exit code %d\n%s", err, out.Exit, out)
	}
	counts.add(agree, len(refusals), string(need(t, func() ([]byte, error) { return os.ReadFile(filepath.Join(dir, "jit.log")) })))
}
