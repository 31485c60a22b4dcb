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
		"[class,load] p.Main source: file:/app/":       event.ClassLoaded{Name: "p.Main", Source: "file:/app/"},
		"[class,init] Initializing p.Main (no method)": event.ClassInitializing{Name: "p.Main"},
		"[gc] GC(3) Pause Young (Allocation Failure) 9M->2M(16M) 1.500ms": event.Collected{
			ID: 3, Reason: "Allocation Failure", Before: 9 << 20, After: 2 << 20, Capacity: 16 << 20, Pause: 1500 * time.Microsecond,
		},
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
		"": event.MachineCode{},
	} {
		if got := logged(t, "all=debug::tags", e); got != want {
			t.Errorf("%T prints\n%q, want\n%q", e, got, want)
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
		"load+class,GC*": classLoad | gc, "deoptimization": deopt, "class*,class+init=off": classLoad | classUnload, "all=warning": 0,
		"": 2*codeCache - 1 - graphs,
	} {
		if outputs, ignored := parse(t, option); outputs[0].Topics != want || ignored != nil {
			t.Errorf("%q selects %b, want %b; it ignores %v", option, outputs[0].Topics, want, ignored)
		}
	}
}

func TestOutputs(t *testing.T) {
	outputs, ignored := parse(t, `gc,safepoint:file="año: 1.log":none:filecount=5`, "jit:stderr", `deopt:"año: 1.log"`)
	want := Outputs{{"file=año: 1.log", gc | deopt, 0}, {Stderr, jit, defaultDecorators}}
	if !slices.Equal(outputs, want) || !slices.Equal(ignored, []string{"safepoint", "filecount=5"}) {
		t.Errorf("got %v, ignoring %v", outputs, ignored)
	}
	for _, option := range []string{"gc=loud", "gc::colour", `gc:"open`, "gc:file="} {
		if _, err := new(Outputs).Add(option); err == nil {
			t.Errorf("%s is accepted", option)
		}
	}
}
