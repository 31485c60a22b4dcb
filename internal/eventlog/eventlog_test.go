// The format of each line, and the syntax of -Xlog.

package eventlog

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lungo-vm/lungo/internal/event"
)

var (
	at     = event.Stamp{Time: 1250 * time.Millisecond, Thread: 4}
	method = event.Method{Class: "p.Main", Name: "sum", Descriptor: "()V", Bytecodes: 21}
)

func parse(t *testing.T, options ...string) (outputs Outputs, ignored []string) {
	t.Helper()
	for _, option := range options {
		more, err := outputs.Add(option)
		if err != nil {
			t.Fatalf("%s: %v", option, err)
		}
		ignored = append(ignored, more...)
	}
	return outputs, ignored
}

func logged(t *testing.T, option string, e event.Event) string {
	outputs, _ := parse(t, option)
	var out strings.Builder
	Log{Output: outputs[0], Out: &out, Started: time.Unix(86400, 0)}.Print(at, e)
	return strings.TrimSuffix(out.String(), "\n")
}

func TestLog(t *testing.T) {
	for want, e := range map[string]event.Event{
		"[class,load] p.Main source: file:/app/":          event.ClassLoaded{Name: "p.Main", Source: "file:/app/"},
		"[class,init] Initializing p.Main (no method)":    event.ClassInitializing{Name: "p.Main"},
		"[jit] p.Main::sum @ 4 is hot after 9 back edges": event.Hot{Method: method, BCI: 4, Threshold: 9, Unit: event.BackEdges},
		"[jit] #7 p.Main::sum compiled (optimized, 30 bytecodes to 99 bytes) in 1.000ms: hot": event.Compiled{
			ID: 7, Method: method, Tier: event.Optimized, BCI: event.NoBCI, Reason: "hot", Bytecodes: 30, CodeBytes: 99, Took: time.Millisecond,
		},
		"[jit,inlining] #7   p.Main::sum @ 2 calls p.Main::sum, not inlined: deep": event.Inlining{
			ID: 7, Caller: method, BCI: 2, Callee: method, Depth: 1, Reason: "deep",
		},
		"[jit,remarks] #7 p.Main::sum @ 2 loop missed (vectorize): it calls": event.Remark{
			ID: 7, Method: method, BCI: 2, Pass: "vectorize", What: "loop", Reason: "it calls",
		},
		"[jit,graph] #7 p.Main::sum after parse\n[jit,graph] v1": event.Graph{ID: 7, Method: method, Pass: "parse", Text: "v1\n"},
		"[codecache] Sweep freed 2 methods, 1 of them cold, 3K->1K(64K) 0.000ms": event.Swept{
			Freed: []int{4, 5}, Evicted: 1, Before: 3 << 10, After: 1 << 10, Capacity: 64 << 10,
		},
		"[deopt] #7 p.Main::sum @ 2 left template code for the interpreter: new": event.Deoptimized{
			ID: 7, Method: method, Tier: event.Template, BCI: 2, Reason: "new",
		},
		"[inlinecache] p.Main::sum @ 2 calls p.Main::sum on p.Sub: polymorphic, 2 receivers": event.CacheChanged{
			Method: method, BCI: 2, Receiver: "p.Sub", Selected: method, Receivers: 2,
		},
		"": event.Installed{},
	} {
		if got := logged(t, "all=debug::tags", e); got != want {
			t.Errorf("%T prints\n%q, want\n%q", e, got, want)
		}
	}
}

func TestCollections(t *testing.T) {
	const k = 1 << 10
	for _, test := range []struct {
		option    string
		collector event.Collector
		part      event.Part
		full      bool
		want      string
	}{
		{"gc::none", event.Serial, "", false, "GC(3) Pause Young (Allocation Failure) 9M->2M(16M) 1.500ms"},
		{"gc+start", event.Parallel, "", true, "[1.248s][info][gc,start] GC(3) Pause Full (Allocation Failure)"},
		{"gc+start::none", event.G1, "", false, "GC(3) Pause Young (Normal) (G1 Evacuation Pause)"},
		{"gc+start::none", event.G1, event.Mixed, false, "GC(3) Pause Young (Mixed) (G1 Evacuation Pause)"},
		{"gc+start::none", event.G1, "", true, "GC(3) Pause Full (G1 Compaction Pause)"},
		{"gc+start::none", event.CMS, event.FinalMark, false, "GC(3) Pause Remark"},
		{"gc+heap::none", event.G1, "", false, "GC(3) Eden regions: 32->0(16)\nGC(3) Survivor regions: 0->1(2)\nGC(3) Old regions: 4->8"},
		{"gc+heap::none", event.Serial, "", false,
			"GC(3) DefNew: 8192K(9216K)->3K(4608K) Eden: 8192K(8192K)->0K(4096K) From: 0K(1024K)->3K(512K)\nGC(3) Tenured: 1024K(4096K)->2048K(4096K)"},
		{"gc+age=trace::none", event.Serial, "", false, "GC(3) Desired survivor size 9 bytes, new threshold 1 (max threshold 15)\n" +
			"GC(3) Age table with threshold 1 (max threshold 15)\n" +
			"GC(3) - age   1:       1024 bytes,       1024 total\nGC(3) - age   3:       2048 bytes,       3072 total"},
	} {
		got := logged(t, test.option, event.Collected{
			ID: 3, Reason: event.AllocationFailure, Before: 9 << 20, After: 2 << 20, Capacity: 16 << 20, Pause: 1500 * time.Microsecond,
			Collector: test.collector, Part: test.part, Full: test.full,
			Eden:     event.Space{Before: 8192 * k, CapacityBefore: 8192 * k, CapacityAfter: 4096 * k},
			Survivor: event.Space{After: 3 * k, CapacityBefore: 1024 * k, CapacityAfter: 512 * k},
			Old:      event.Space{Before: 1024 * k, After: 2048 * k, CapacityBefore: 4096 * k, CapacityAfter: 4096 * k},
			Tenuring: event.Tenuring{Ages: []uint64{k, 0, 2 * k}, Desired: 9, Threshold: 1, MaxThreshold: 15},
		})
		if got != test.want {
			t.Errorf("%s prints\n%s\nwant\n%s", test.option, got, test.want)
		}
	}
}

func TestDecorators(t *testing.T) {
	for decorators, want := range map[string]string{
		"": "[1.250s][info][class,load] ", "none": "", "tid,um,utc": "[1970-01-02T00:00:01.250+0000][1250ms][4] ",
	} {
		if got := logged(t, "class+load::"+decorators, event.ClassLoaded{Name: "C", Source: "S"}); got != want+"C source: S" {
			t.Errorf("%s prints %q", decorators, got)
		}
	}
}

func TestOwnFormats(t *testing.T) {
	const tier = event.Template
	for want, e := range map[string]event.Event{
		"   1250    7       1       p.Main::sum (21 bytes)\n":                           event.Compiled{ID: 7, Method: method, Tier: tier, BCI: event.NoBCI},
		"   1250    8 %     2       p.Main::sum @ 4 (21 bytes)\n":                       event.Compiled{ID: 8, Method: method, Tier: event.Optimized, BCI: 4},
		"   1250    7       1       p.Main::sum (21 bytes)   made not entrant: stale\n": event.Retired{ID: 7, Method: method, Tier: tier, Reason: "stale"},
		"   1250            1       p.Main::sum (21 bytes)   COMPILE SKIPPED: full\n":   event.NotCompiled{Method: method, Tier: tier, Reason: "full"},
		"                               @ 2   p.Main::sum (21 bytes)   inlined: tiny\n": event.Inlining{BCI: 2, Callee: method, Depth: 1, Inlined: true, Reason: "tiny"},
	} {
		var out strings.Builder
		for _, subscriber := range []event.Subscriber{Compilations(&out), Inlinings(&out)} {
			subscriber(at, e)
		}
		if out.String() != want {
			t.Errorf("%T prints\n%q, want\n%q", e, out.String(), want)
		}
	}
}

func TestSelections(t *testing.T) {
	for option, want := range map[string]Topic{
		"jit": jit, "jit*": jit | inlining | remarks, "jit*=debug": jit | inlining | remarks | graphs, "jit+compilation": jit,
		"load+class,GC": classLoad | gc, "deoptimization": deopt, "class*,class+init=off": classLoad | classUnload, "all=warning": 0,
		"": 2*codeCache - 1 - graphs - gcThreshold - gcAges, "gc+age=debug": gcThreshold, "age*=trace": gcThreshold | gcAges,
	} {
		if outputs, ignored := parse(t, option); outputs[0].Topics != want || ignored != nil {
			t.Errorf("%q selects %b, want %b; it ignores %v", option, outputs[0].Topics, want, ignored)
		}
	}
}

func TestOutputs(t *testing.T) {
	outputs, ignored := parse(t, `gc,os:file="año: 1.log":none:filecount=5`, "jit:stderr", `deopt:"año: 1.log"`)
	want := Outputs{{"file=año: 1.log", gc | deopt, 0}, {Stderr, jit, defaultDecorators}}
	if !slices.Equal(outputs, want) || !slices.Equal(ignored, []string{"os", "filecount=5"}) {
		t.Errorf("got %v, ignoring %v", outputs, ignored)
	}
	for _, option := range []string{"gc=loud", "gc::colour", `gc:"open`, "gc:file="} {
		if _, err := new(Outputs).Add(option); err == nil {
			t.Errorf("%s is accepted", option)
		}
	}
}
