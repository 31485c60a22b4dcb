// The execution modes, and the choice of those in which a program runs.

package tests

import (
	"cmp"
	"crypto/sha256"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
)

// A mode is a way to run lungo that must not change what a program does.
type mode struct {
	name     string
	flags    string
	like     string // a program that skips that mode skips this one too
	gcStress bool   // collect at every Nth allocation, with the program's own N
	repeats  int    // how many more runs follow, each with the journal of those before
}

const (
	eager = "-XX:CompileThreshold=2 -XX:BackEdgeThreshold=2"
	// optimized compiles on the asking thread, so that a short program does not end first, and a failure repeats.
	optimized = eager + " -XX:Tier4InvocationThreshold=45 -XX:Tier4BackEdgeThreshold=60 -Xbatch -XX:DraftLife=0"
	// cold boots the JDK, which gives the compilers more to do. The other modes start from the snapshot.
	cold = " -Xshare:off"
)

// modes starts with the one that is always in the slice.
var modes = []mode{
	{name: "default"},
	{name: "interp", flags: "-Xint"},
	{name: "comp", flags: "-Xcomp"},
	{name: "eager", flags: eager + " -XX:TieredStopAtLevel=1" + cold},
	{name: "optimized", flags: optimized + cold},
	{name: "hasty", flags: eager + " -XX:Tier4InvocationThreshold=4 -XX:Tier4BackEdgeThreshold=4" + cold},
	{name: "deopt", flags: optimized + " -XX:DeoptStressInterval=20 -XX:DraftLife=1" + cold},
	{name: "sweep", flags: optimized + " -XX:SweepStressInterval=500 -XX:ReservedCodeCacheSize=1m" + cold},
	{name: "gcstress", flags: "-Xint", gcStress: true},
	{name: "gcstress-jit", flags: optimized, gcStress: true},
	{name: "verifyheap", flags: "-XX:+VerifyHeap -Xmn1m"},
	{name: "cold", flags: cold},
	{name: "warm", flags: optimized + " -Xshare:on", repeats: 1},
}

// collectorModes has two modes for each collector but the default one. The first checks the heap at each of many
// collections, with a concurrent cycle under way most of the time. The second is gcstress-jit.
func collectorModes() (all []mode) {
	for _, c := range []struct{ name, flag string }{
		{"parnew", "UseParNewGC"}, {"parallel", "UseParallelGC"}, {"cms", "UseConcMarkSweepGC"}, {"g1", "UseG1GC"},
	} {
		flags := "-XX:+" + c.flag + " -XX:ParallelGCThreads=3 -XX:ConcGCThreads=2 -XX:MaxTenuringThreshold=1 -XX:InitiatingHeapOccupancyPercent=0 "
		all = append(all,
			mode{name: c.name, flags: flags + "-XX:+VerifyHeap -Xmn1m", like: "verifyheap"},
			mode{name: c.name + "-stress", flags: flags + optimized, like: "gcstress-jit", gcStress: true})
	}
	return all
}

func allModes() []mode { return slices.Concat(modes, collectorModes()) }

// skipReason says why p is not to run in m, or is empty.
func (m mode) skipReason(p program) string {
	if m.like != "" && slices.ContainsFunc(p.flags, func(flag string) bool { return strings.HasPrefix(flag, "-XX:+Use") && strings.HasSuffix(flag, "GC") }) {
		return "it chooses its own collector"
	}
	return cmp.Or(p.skips[m.name], p.skips[m.like])
}

func (m mode) flagsFor(p program) []string {
	flags := append(strings.Fields(m.flags), "-XX:+VerifyOptimizer")
	if len(p.flags) > 0 && m.name == "warm" { // they may rule the snapshot out
		flags = append(flags, "-Xshare:auto")
	}
	if m.gcStress {
		flags = append(flags, fmt.Sprintf("-XX:GCStressInterval=%d", p.gcStressInterval))
	}
	return flags
}

// check runs a command as often as m asks.
func (m mode) check(t *testing.T, lungo command, want outcome, compareStderr bool) {
	t.Helper()
	for run := range 1 + m.repeats {
		if report := compare(lungo.mustRun(t, t.TempDir()), want, compareStderr); report != "" {
			t.Errorf("run %d of\n%v\n%s", 1+run, lungo, report)
		}
	}
}

// modesNamed returns the modes in a comma-separated list.
func modesNamed(list string) ([]mode, error) {
	var named []mode
	modes := allModes()
	for name := range strings.SplitSeq(list, ",") {
		i := slices.IndexFunc(modes, func(m mode) bool { return m.name == name })
		if i < 0 {
			return nil, fmt.Errorf("there is no mode %q", name)
		}
		named = append(named, modes[i])
	}
	return named, nil
}

// modesFor returns the modes in which to run p.
func modesFor(p program) ([]mode, error) {
	list := os.Getenv("LUNGO_MODES")
	runNamesMode := strings.Count(flag.Lookup("test.run").Value.String(), "/") >= 3
	switch {
	case list == "all", list == "" && runNamesMode:
		return allModes(), nil
	case list != "":
		return modesNamed(list)
	}
	return slice(p), nil
}

// slice returns the default mode and two others that p does not skip. Each program about the collector,
// and one in 16 of the rest, also gets one of the other collectors. The draw
// depends on p's name, so adding a program changes no other program's modes.
func slice(p program) []mode {
	others := slices.DeleteFunc(slices.Clone(modes[1:]), func(m mode) bool { return m.skipReason(p) != "" })
	seed := sha256.Sum256([]byte(setting("LUNGO_SEED", "1") + p.mainClass()))
	rand.New(rand.NewChaCha8(seed)).Shuffle(len(others), func(i, j int) { others[i], others[j] = others[j], others[i] })
	if isEmulated() { // it is slow, so half the programs run, each in one mode that compiles and does not stress the collector
		return slices.DeleteFunc(append(others, modes[0]), func(m mode) bool { return m.gcStress || m.name == "interp" })[:seed[0]%2]
	}
	chosen := slices.Concat(modes[:1], others[:min(len(others), 2)])
	if collectors := collectorModes(); strings.HasPrefix(p.mainClass(), "gc.") || seed[1]%16 == 0 {
		chosen = append(chosen, collectors[int(seed[2])%len(collectors)])
	}
	return chosen
}
