// Package viewtest makes up recordings for the tests of lungo-view.
package viewtest

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/recording"
	"github.com/lungo-vm/lungo/internal/view"
)

// Hostile is a name that a class may have, and that would harm a page or a terminal that obeyed it.
const Hostile = "</script><img src=x onerror=alert(1)><!--\x1b[2J\u202e;\n\t"

// Source is the file Main.java of the recording, with the line ends of Windows.
const Source = "package p;\r\nclass Main {\r\n  int sum(int a) {\r\n    int b = a + 1; // </script>\r\n    return twice(b);\r\n  }\r\n}\r\n"

// The methods of the recording.
const (
	main event.MethodID = iota + 1
	sum
	twice
	cold
	excluded
	hostile
	overload
	firstExtra
)

// Recording returns one in which p.Main.sum goes through every tier, with extra more compiled methods.
func Recording(t testing.TB, extra int) []byte {
	t.Helper()
	var file bytes.Buffer
	w, now := recording.NewWriter(&file), time.Duration(0)
	write := func(bodies ...any) {
		for _, body := range bodies {
			now += time.Millisecond
			if err := w.Write(recording.Record{Stamp: event.Stamp{Time: now, Thread: 1}, Body: body}); err != nil {
				t.Fatal(err)
			}
		}
	}
	write(story()...)
	for i := range extra {
		id := firstExtra + event.MethodID(i)
		write(method(id, fmt.Sprintf("many.Class%d", i/10), fmt.Sprintf("method%d", i), "()V"), listing(id),
			recording.Counters{Counters: []recording.Counter{{Method: id, BCI: event.NoBCI, Count: i % 200}}},
			event.Compiled{ID: 10 + i, Method: named(id), Tier: event.Template, BCI: event.NoBCI, Reason: "it is hot", CodeBytes: 7, Took: time.Microsecond},
			machineCode(10+i, id), sample(recording.Frame{Method: id, Tier: event.Template}))
	}
	write(recording.End{Status: 3})
	if err := w.Flush(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// Run returns that recording, loaded.
func Run(t testing.TB, extra int) *view.Run {
	t.Helper()
	run, err := view.Load(bytes.NewReader(Recording(t, extra)))
	if err != nil || run.Problem != nil {
		t.Fatal(err, run)
	}
	return run
}

func named(id event.MethodID) event.Method { return event.Method{ID: id} }

func method(id event.MethodID, class, name, descriptor string) recording.Method {
	return recording.Method{
		ID: id, Class: class, Name: name, Descriptor: descriptor, Bytecodes: 9,
		SourceFile: "Main.java", Lines: []recording.Line{{BCI: 0, Line: 4}, {BCI: 4, Line: 5}},
	}
}

func listing(id event.MethodID) recording.Listing {
	return recording.Listing{
		Method: id,
		Bytecode: []recording.Instruction{
			{BCI: 0, Text: "iload_0"}, {BCI: 1, Text: "iconst_1"}, {BCI: 2, Text: "iadd"}, {BCI: 3, Text: "istore_1"},
			{BCI: 4, Text: "iload_1"}, {BCI: 5, Text: "invokestatic twice"}, {BCI: 8, Text: "ireturn"},
		},
		RegisterCode: []recording.Instruction{{BCI: 2, Text: "l1 = AddIK l0 1"}, {BCI: 5, Text: "s0 = Call l1"}, {BCI: 8, Text: "Return32 s0"}},
	}
}

func machineCode(id int, m event.MethodID) event.MachineCode {
	own := func(index int32) event.Place { return event.Place{Method: m, Index: index, Caller: event.NoCaller} }
	return event.MachineCode{
		ID: id, Method: named(m), Address: 0x10000, Bytes: []byte{0xff, 0xc0, 0x01, 0xc0, 0x70, 0xfa, 0xc3},
		Marks: []event.Mark{{Offset: 0, Place: own(0)}, {Offset: 2, Place: event.Place{Method: twice}}, {Offset: 6, Place: own(2)}},
		Calls: []event.Place{own(1)},
		Links: []event.Link{{Kind: event.Initialized, Name: "p.Main"}, {Kind: event.NotOverridden, Name: "p.Main::cold()V"}},
	}
}

func sample(frames ...recording.Frame) recording.Sample {
	return recording.Sample{Frames: append(frames, recording.Frame{Method: main})}
}

func story() []any {
	const why = "a call met a new receiver class"
	optimized := recording.Frame{Method: sum, BCI: 5, Tier: event.Optimized}
	return []any{
		recording.Run{
			Arch: "amd64", Command: "p.Main " + Hostile, Execution: "mixed mode", SampleInterval: time.Millisecond,
			Policy: recording.Policy{Name: "counters", Calls: 200, BackEdges: 2000, OptimizerCalls: 4000, OptimizerBackEdges: 30000},
		},
		event.ThreadStarted{Name: Hostile}, event.ClassLoaded{Name: "p.Idle"},
		method(main, "p.Main", "main", "([Ljava/lang/String;)V"), method(sum, "p.Main", "sum", "(I)I"), method(twice, "p.Main$Inner", "twice", "(I)I"),
		method(cold, "p.Main", "cold", "()V"), method(excluded, "p.Main", "excluded", "()V"), method(hostile, Hostile, "run", "(bad"),
		method(overload, "p.Main", "sum", "(JJ)J"), listing(sum), listing(twice),
		recording.Counters{Counters: []recording.Counter{{Method: sum, BCI: event.NoBCI, Count: 120}, {Method: cold, BCI: event.NoBCI, Count: 37}, {Method: cold, BCI: 4, Count: 1500}}},
		sample(recording.Frame{Method: sum, BCI: 2}), sample(recording.Frame{Method: hostile}),
		event.Hot{Method: named(sum), BCI: event.NoBCI, Tier: event.Template, Threshold: 200, Unit: event.Calls},
		event.Compiled{ID: 1, Method: named(sum), Tier: event.Template, BCI: event.NoBCI, Reason: "its calls reached the threshold", CodeBytes: 7, Took: 40 * time.Microsecond},
		machineCode(1, sum), sample(recording.Frame{Method: sum, BCI: 2, Tier: event.Template}),
		event.NotCompiled{Method: named(excluded), Tier: event.Template, Reason: "a command excludes it"},
		event.Deoptimized{ID: 1, Method: named(sum), Tier: event.Template, BCI: 5, Reason: why},
		event.Retired{ID: 1, Method: named(sum), Tier: event.Template, Reason: why},
		recording.Counters{Optimizer: []recording.Counter{{Method: sum, BCI: 4, Count: 1234}}},
		event.Swept{Freed: []int{1}, Capacity: 1 << 20, Pause: time.Millisecond},
		event.CacheChanged{Method: named(sum), BCI: 5, Named: named(twice), Receiver: Hostile, Selected: named(hostile), Megamorphic: true},
		event.Compiled{ID: 2, Method: named(sum), Tier: event.Optimized, BCI: event.NoBCI, Reason: "it stays hot", CodeBytes: 7, Took: time.Millisecond},
		machineCode(2, sum),
		event.Inlining{ID: 2, Caller: named(sum), BCI: 5, Callee: named(twice), Inlined: true, Reason: "it is small"},
		event.Inlining{ID: 2, Caller: named(twice), Callee: named(cold), Depth: 1, Reason: "it has a loop"},
		event.Remark{ID: 2, Method: named(sum), BCI: 2, Pass: "ranges", Applied: true, What: "range check", Reason: "it was removed"},
		event.Remark{ID: 2, Method: named(sum), BCI: 2, Pass: "vectorize", What: "loop", Reason: "it is not vectorized: it allocates"},
		event.Graph{ID: 2, Method: named(sum), Pass: "build", Text: "v1 = Add\nv2 = Check"}, event.Graph{ID: 2, Method: named(sum), Pass: "ranges", Text: "v1 = Add"},
		event.Deoptimized{ID: 2, Method: named(twice), Tier: event.Optimized, Reason: "stress", Calls: []event.Call{{Method: named(sum), BCI: 5}}},
		sample(optimized), sample(recording.Frame{Method: twice, Tier: event.Optimized, Inlined: true}, optimized),
		event.Collected{Reason: "Allocation Failure", Before: 9 << 20, After: 1 << 20, Pause: time.Millisecond},
	}
}
