// The symbols that perf looks for in /tmp/perf-PID.map.

package eventlog

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/lungo-vm/lungo/internal/event"
)

// A Rewritable is a file that is open for appending.
type Rewritable interface {
	io.Writer
	Truncate(size int64) error
}

// PerfMap keeps in out the code that is in the cache, so no address ever has two names. It needs event.OfCode.
func PerfMap(out Rewritable) event.Subscriber {
	lines := map[int]string{}
	return func(_ event.Stamp, e event.Event) {
		switch e := e.(type) {
		case event.Installed:
			lines[e.ID] = fmt.Sprintf("%x %x %s%s [%s #%d]", e.Address, e.Size, e.Method, e.Method.Descriptor, e.Tier, e.ID)
			printLine(out, lines[e.ID])
		case event.Assembled:
			id := -int(e.Address) // which no compilation has
			lines[id] = fmt.Sprintf("%x %x %s%s [routine]", e.Address, e.Size, e.Method, e.Method.Descriptor)
			printLine(out, lines[id])
		case event.Swept:
			for _, id := range e.Freed {
				delete(lines, id)
			}
			if len(e.Freed) > 0 && out.Truncate(0) == nil && len(lines) > 0 {
				printLine(out, strings.Join(slices.Sorted(maps.Values(lines)), "\n"))
			}
		}
	}
}
