// The compiler's logs that have formats of their own.

package eventlog

import (
	"fmt"
	"io"

	"github.com/lungo-vm/lungo/internal/event"
)

// Compilations is -XX:+PrintCompilation.
func Compilations(out io.Writer) event.Subscriber {
	return func(at event.Stamp, e event.Event) {
		line := func(id any, m event.Method, tier event.Tier, bci int, remark event.Reason) {
			loop := ""
			if bci != event.NoBCI {
				loop = "%"
			}
			printLine(out, fmt.Sprintf("%7d %4v %-5s %d       %s (%d bytes)%s",
				at.Time.Milliseconds(), id, loop, tier, place(m, bci), m.Bytecodes, remark))
		}
		switch e := e.(type) {
		case event.Compiled:
			line(e.ID, e.Method, e.Tier, e.BCI, "")
		case event.Retired:
			line(e.ID, e.Method, e.Tier, event.NoBCI, "   made not entrant: "+e.Reason)
		case event.NotCompiled:
			line("", e.Method, e.Tier, event.NoBCI, "   COMPILE SKIPPED: "+e.Reason)
		}
	}
}

// Inlinings is -XX:+PrintInlining, whose lines hang beneath those of Compilations. It needs event.OfInlining.
func Inlinings(out io.Writer) event.Subscriber {
	return func(_ event.Stamp, e event.Event) {
		if e, ok := e.(event.Inlining); ok {
			printLine(out, fmt.Sprintf("%29s%s@ %d   %s (%d bytes)   %s: %s",
				"", indent(e.Depth), e.BCI, e.Callee, e.Callee.Bytecodes, verdict(e), e.Reason))
		}
	}
}
