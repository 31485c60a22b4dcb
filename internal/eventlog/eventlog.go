// Package eventlog prints the VM's events in the formats of HotSpot's logs.
package eventlog

import (
	"cmp"
	"fmt"
	"io"

	"github.com/lungo-vm/lungo/internal/event"
)

// A Log writes lines that are stamped with the time since the VM started. Its
// methods are subscribers to an event.Stream, and each picks out its own events.
type Log struct {
	Out io.Writer
}

func (l Log) printf(format string, args ...any) {
	_, _ = fmt.Fprintf(l.Out, format+"\n", args...) // a log that cannot be written must not stop the program
}

func (l Log) info(at event.Stamp, tags, format string, args ...any) {
	l.printf("[%.3fs][info][%s] %s", at.Time.Seconds(), tags, fmt.Sprintf(format, args...))
}

// Classes is -verbose:class.
func (l Log) Classes(at event.Stamp, e event.Event) {
	if e, ok := e.(event.ClassLoaded); ok {
		l.info(at, "class,load", "%s source: %s", e.Name, cmp.Or(e.Source, "__JVM_DefineClass__"))
	}
}

// Collections is -verbose:gc.
func (l Log) Collections(at event.Stamp, e event.Event) {
	if e, ok := e.(event.Collected); ok {
		kind := "Young"
		if e.Full {
			kind = "Full"
		}
		l.info(at, "gc", "GC(%d) Pause %s (%s) %dM->%dM(%dM) %.3fms",
			e.ID, kind, e.Reason, e.Before>>20, e.After>>20, e.Capacity>>20, 1000*e.Pause.Seconds())
	}
}

// Compilations is -XX:+PrintCompilation.
func (l Log) Compilations(at event.Stamp, e event.Event) {
	switch e := e.(type) {
	case event.Compiled:
		l.compilation(at, fmt.Sprint(e.ID), e.Method, e.BCI, "")
	case event.Retired:
		l.compilation(at, fmt.Sprint(e.ID), e.Method, event.NoBCI, "   made not entrant: "+e.Reason)
	case event.NotCompiled:
		l.compilation(at, "", e.Method, event.NoBCI, "   COMPILE SKIPPED: "+e.Reason)
	}
}

func (l Log) compilation(at event.Stamp, id string, m event.Method, bci int, remark event.Reason) {
	const tier = 1
	loop, place := "", ""
	if bci != event.NoBCI {
		loop, place = "%", fmt.Sprintf(" @ %d", bci)
	}
	l.printf("%7d %4s %-5s %d       %s::%s%s (%d bytes)%s", at.Time.Milliseconds(), id, loop, tier, m.Class, m.Name, place, m.Bytecodes, remark)
}
