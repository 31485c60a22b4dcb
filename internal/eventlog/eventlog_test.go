// The format of each line.

package eventlog

import (
	"strings"
	"testing"
	"time"

	"github.com/lungo-vm/lungo/internal/event"
)

func TestLines(t *testing.T) {
	method := event.Method{Class: "p.Main", Name: "sum", Bytecodes: 21}
	for e, want := range map[event.Event]string{
		event.ClassLoaded{Name: "p.Main", Source: "file:/app/"}: "[1.250s][info][class,load] p.Main source: file:/app/\n",
		event.Collected{ID: 3, Reason: "Allocation Failure", Before: 9 << 20, After: 2 << 20, Capacity: 16 << 20, Pause: 1500 * time.Microsecond}: "" +
			"[1.250s][info][gc] GC(3) Pause Young (Allocation Failure) 9M->2M(16M) 1.500ms\n",
		event.Compiled{ID: 7, Method: method, BCI: event.NoBCI}:    "   1250    7       1       p.Main::sum (21 bytes)\n",
		event.Compiled{ID: 8, Method: method, BCI: 4}:              "   1250    8 %     1       p.Main::sum @ 4 (21 bytes)\n",
		event.Retired{ID: 7, Method: method, Reason: "overridden"}: "   1250    7       1       p.Main::sum (21 bytes)   made not entrant: overridden\n",
		event.NotCompiled{Method: method, Reason: "no room"}:       "   1250            1       p.Main::sum (21 bytes)   COMPILE SKIPPED: no room\n",
		event.Hot{Method: method}:                                  "",
	} {
		var out strings.Builder
		log, at := Log{Out: &out}, event.Stamp{Time: 1250 * time.Millisecond}
		log.Classes(at, e)
		log.Collections(at, e)
		log.Compilations(at, e)
		if out.String() != want {
			t.Errorf("%T prints\n%q, want\n%q", e, out.String(), want)
		}
	}
}
