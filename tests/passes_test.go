// Each pass of the optimizer must do what it is for, and no more, as seen in the graph that it leaves.

package tests

import (
	"regexp"
	"strings"
	"testing"

	"golang.org/x/sys/cpu"
)

// graphAfter returns the last graph of method that a listing has after pass.
func graphAfter(listing, method, pass string) (graph string) {
	for part := range strings.SplitSeq(listing, "\n#") {
		if title, rest, _ := strings.Cut(part, "\n"); strings.HasSuffix(title, "::"+method+" after "+pass) {
			graph = rest + "\n"
		}
	}
	return graph
}

// loopOf returns the blocks that run ten times or more for each call.
func loopOf(graph string) string {
	return strings.Join(regexp.MustCompile(`(?m)^b.* ×\d\d.*\n( .*\n)*`).FindAllString(graph, -1), "")
}

func TestPasses(t *testing.T) {
	classes := need(t, compiled("passes", "testdata/passes/*.java"))
	// No loop gets hot and main is interpreted, so each method is optimized on its own, from its entry.
	flags := eager + " -XX:Tier4InvocationThreshold=200 -XX:Tier4BackEdgeThreshold=1000000 -Xbatch -XX:+VerifyOptimizer" +
		" -XX:CompileCommand=exclude,passes.Passes::main -XX:CompileCommand=print,passes.Passes::*"
	lungo := lungoCommand(t, append(strings.Fields(flags), "-cp", classes, "passes.Passes"))
	got := lungo.mustRun(t, t.TempDir())
	if got.Exit != 0 {
		t.Fatalf("%v\nexit code %d\n%s", lungo, got.Exit, got)
	}

	type counts map[string]int // of the values with each operation
	for _, c := range []struct {
		method, pass  string
		whole, inLoop counts
	}{
		{"repeated", "phis", counts{"Mul": 2}, nil},
		{"repeated", "number", counts{"Mul": 1}, nil},
		{"folded", "prune", counts{"Add": 1, "Shl": 1, "Mul": 0}, nil},
		{"forwarded", "number", counts{"Store": 2, "Load": 0}, nil},
		{"aliased", "number", counts{"Load": 1}, nil},
		{"fenced", "number", counts{"Load": 3}, nil},
		{"joined", "phis", counts{"Load": 1, "Phi": 0}, nil},
		{"joined", "number", counts{"Load": 0, "Phi": 1}, nil},
		{"accumulated", "phis", nil, counts{"Load": 1}},
		{"accumulated", "ranges", counts{"Load": 1}, counts{"Load": 0, "Store": 1}},
		{"accumulated", "unroll", nil, counts{"Store": 4}},
		{"accumulated", "stores", nil, counts{"Store": 1}},
		{"aliased", "stores", counts{"Store": 2}, nil},
		{"few", "phis", counts{"Mul": 4, "Shl": 0, "If": 0, "Poll": 0}, nil},
		{"halved", "hoist", counts{"Shr": 1, "Div": 1}, nil},
		{"mostly", "phis", counts{"If": 2, "Switch": 1}, nil},
		{"checkedTwice", "number", counts{"Guard": 1, "LoadElement": 1}, nil},
		{"unused", "prune", counts{"Mul": 0}, nil},
		{"local", "phis", counts{"New": 1, "MonitorEnter": 1}, nil},
		{"local", "escape", counts{"New": 0, "MonitorEnter": 0, "MonitorExit": 0, "Store": 0}, nil},
		{"nested", "escape", counts{"New": 0, "NewArray": 0, "CastGuard": 0}, nil},
		{"carried", "phis", counts{"New": 2}, nil},
		{"carried", "escape", counts{"New": 0, "Load": 0}, nil},
		{"boxed", "phis", counts{"Box": 2}, nil},
		{"boxed", "escape", counts{"Box": 0, "Load": 0}, nil},
		{"linked", "escape", counts{"New": 2}, counts{"New": 1}},
		{"caught", "phis", counts{"Execute": 1, "Catch": 1, "Guard": 0}, nil},
		{"checkedTwice", "phis", counts{"Catch": 0}, nil},
		{"switched", "thread", counts{"Poll": 1}, counts{"If": 2}},
		{"switched", "unswitch", counts{"Poll": 2, "If": 3, "StoreElement": 1}, counts{"If": 2}},
		{"tested", "escape", counts{"If": 3}, nil},
		{"tested", "thread", counts{"If": 2}, nil},
		{"kept", "thread", counts{"If": 4}, nil},
		{"invariant", "phis", nil, counts{"Guard": 1, "Load": 2, "Mul": 1}},
		{"invariant", "hoist", counts{"Guard": 1, "Load": 2}, counts{"Guard": 0, "Load": 0, "Mul": 0}},
		{"stoppable", "hoist", counts{"Load": 2}, counts{"Load": 0}},
		{"variant", "hoist", nil, counts{"Guard": 0, "Load": 1, "Store": 1}},
		{"whole", "ranges", counts{"Guard": 1}, counts{"Guard": 0}},
		{"strided", "phis", nil, counts{"Guard": 1}},
		{"strided", "ranges", counts{"Guard": 1}, counts{"Guard": 0}},
		{"scattered", "ranges", nil, counts{"Guard": 1, "LoadElement": 2}},
		{"neighbours", "ranges", counts{"Guard": 4}, nil},
		{"neighbours", "spans", counts{"Guard": 2}, nil},
		{"firsts", "spans", counts{"Guard": 1}, nil},
		{"unboxed", "indexes", counts{"CastGuard": 1, "Guard": 1}, nil},
		{"unboxed", "casts", counts{"CastGuard": 1, "Guard": 0}, nil},
		{"whole", "unguard", counts{"Pinned": 0}, nil},
		{"balanced", "select", counts{"Select": 1, "If": 0}, nil},
		{"alternating", "select", counts{"Select": 0, "If": 1}, nil},
		{"merged", "thread", counts{"StoreElement": 2, "If": 2}, nil},
		{"merged", "select", counts{"StoreElement": 1, "LoadElement": 2, "If": 1}, nil},
		{"lopsided", "select", counts{"Select": 0, "If": 1}, nil},
		{"calling", "select", nil, counts{"Call": 1, "Poll": 1}},
		{"calling", "barriers", nil, counts{"Call": 1, "Poll": 0}},
		{"whole", "barriers", nil, counts{"Poll": 1}},
		{"digits", "prune", counts{"Div": 1, "Rem": 1}, nil},
		{"reflected", "number", counts{"InstanceOf": 1, "CastGuard": 0, "Call": 0}, nil},
		{"twinned", "phis", counts{"Phi": 2}, nil},
		{"twinned", "number", counts{"Phi": 1}, nil},
		{"shifted", "phis", counts{"StoreElement": 2, "Routine": 0}, nil},
		{"divisible", "prune", counts{"Mul": 1, "Rem": 0}, nil},
		{"sparing", "hoist", counts{"Call": 1, "Poll": 2}, counts{"Load": 0, "Call": 0}},
		{"whole", "address", counts{"AddressOf": 1}, counts{"AddressOf": 0}},
		{"following", "ranges", nil, counts{"Guard": 0, "LoadElement": 1}},
		{"recurring", "carry", counts{"LoadElement": 1}, counts{"LoadElement": 0, "StoreElement": 1}},
		{"scheduled", "vectorize", counts{"VectorLoad": 0}, nil},
		{"swapped", "phis", counts{"StoreGuard": 0, "StoreElement": 2}, nil},
		{"measured", "prune", counts{"Guard": 1}, nil},
		{"doubled", "phis", counts{"Mul": 0, "Add": 1}, nil},
		{"bigEndian", "prune", counts{"UnsafeLoad": 1, "LoadElement": 0}, nil},
		{"littleEndian", "prune", counts{"UnsafeStore": 1, "StoreElement": 0}, nil},
		{"unsigned", "prune", counts{"DivUnsigned": 1, "Div": 0}, nil},
		{"twice", "locks", counts{"MonitorEnter": 1, "MonitorExit": 1}, nil},
		{"apart", "locks", counts{"MonitorEnter": 2, "MonitorExit": 2}, nil},
		{"bisect", "select", counts{"Select": 2}, nil},
		{"descend", "select", counts{"Select": 0}, nil},
		{"halved", "remainders", counts{"Shr": 2, "Div": 0}, nil},
		{"beside", "number", counts{"LoadElement": 1}, nil},
		{"search", "unroll", counts{"Poll": 1}, counts{"If": 2, "Poll": 0}},
		{"shortSearch", "unroll", counts{"Poll": 0}, counts{"If": 2}},
		{"whole", "unroll", counts{"LoadElement": 5, "Poll": 1}, counts{"LoadElement": 4, "If": 1}},
	} {
		t.Run(c.pass+"/"+c.method, func(t *testing.T) {
			graph := graphAfter(got.Stdout, c.method, c.pass)
			expect := func(where, text string, want counts) {
				if want != nil && text == "" {
					t.Errorf("there is no %s", where)
				}
				for op, n := range want {
					if found := len(regexp.MustCompile(`(?m)^ +(v\d+:. = )?`+op+`\b`).FindAllString(text, -1)); found != n {
						t.Errorf("the %s has %d of %s, want %d\n%s", where, found, op, n, graph)
					}
				}
			}
			expect("graph", graph, c.whole)
			expect("loop", loopOf(graph), c.inLoop)
		})
	}
	t.Run("escape/sometimesKept", func(t *testing.T) {
		expectLines(t, graphAfter(got.Stdout, "sometimesKept", "escape"), `If (?s:.*)= New `, `!= New (?s:.*)If `)
	})
	t.Run("barriers/labelled", func(t *testing.T) {
		for method, want := range map[string]int{"labelled": 1, "relabelled": 0, "labelledLater": 1} {
			if graph := graphAfter(got.Stdout, method, "barriers"); graph == "" || strings.Count(graph, "unmarked") != want {
				t.Errorf("%s should have %d stores without a card mark\n%s", method, want, graph)
			}
		}
	})
	t.Run("vectorize/total", func(t *testing.T) {
		if architecture() != "amd64" || !cpu.X86.HasAVX2 {
			t.Skip("this processor has no vectors that the optimizer uses")
		}
		expectLines(t, graphAfter(got.Stdout, "total", "vectorize"), `:Y = VectorLoad`, `= FirstLane`)
	})
	t.Run("chains/chained", func(t *testing.T) {
		expectLines(t, graphAfter(got.Stdout, "chained", "chains"), `= Add v1 v2$`)
	})
	t.Run("indexes/whole", func(t *testing.T) {
		expectLines(t, loopOf(graphAfter(got.Stdout, "whole", "indexes")), `LoadElement \S+ \S+ \+12$`)
	})
}
