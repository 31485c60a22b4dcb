// Package eventlog prints the VM's events in the formats of HotSpot's logs.
//
// Its subscribers write each line in one call, and the stream calls them one at a time, so lines never interleave.
package eventlog

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/lungo-vm/lungo/internal/event"
)

func printLine(out io.Writer, line string) {
	_, _ = io.WriteString(out, line+"\n") // a log that cannot be written must not stop the program
}

// A Log is one output of -Xlog.
type Log struct {
	Output
	Out     io.Writer
	Started time.Time
}

// Print is an event.Subscriber.
func (l Log) Print(at event.Stamp, e event.Event) {
	if topic := topicOf(e); l.Topics&topic != 0 {
		l.print(at, topic, describe(e))
	} else if topic == 0 {
		l.printCollector(at, e)
	}
}

func (l Log) print(at event.Stamp, topic Topic, text string) {
	if l.Topics&topic != 0 {
		prefix := l.decorate(at, topic)
		printLine(l.Out, prefix+strings.ReplaceAll(text, "\n", "\n"+prefix))
	}
}

func topicOf(e event.Event) Topic {
	switch e.(type) {
	case event.Hot, event.Compiled, event.NotCompiled, event.Retired:
		return jit
	case event.Inlining:
		return inlining
	case event.Remark:
		return remarks
	case event.Graph:
		return graphs
	case event.Deoptimized:
		return deopt
	case event.CacheChanged:
		return inlineCache
	case event.ClassLoaded:
		return classLoad
	case event.ClassUnloaded:
		return classUnload
	case event.ClassInitializing:
		return classInit
	case event.Swept, event.Assembled:
		return codeCache
	case event.Safepoint:
		return safepoint
	}
	return 0
}

func describe(e event.Event) string {
	switch e := e.(type) {
	case event.Hot:
		return fmt.Sprintf("%s is hot after %d %s", place(e.Method, e.BCI), e.Threshold, e.Unit)
	case event.Compiled:
		return fmt.Sprintf("#%d %s compiled (%s, %d bytecodes to %d bytes) in %s: %s",
			e.ID, place(e.Method, e.BCI), e.Tier, e.Bytecodes, e.CodeBytes, milliseconds(e.Took), e.Reason)
	case event.NotCompiled:
		return fmt.Sprintf("%s not compiled (%s): %s", e.Method, e.Tier, e.Reason)
	case event.Retired:
		return fmt.Sprintf("#%d %s retired: %s", e.ID, e.Method, e.Reason)
	case event.Assembled:
		return fmt.Sprintf("%s%s has a routine of %d bytes", e.Method, e.Method.Descriptor, e.Size)
	case event.Swept:
		return fmt.Sprintf("Sweep freed %d methods, %d of them cold, %dK->%dK(%dK) %s",
			len(e.Freed), e.Evicted, e.Before>>10, e.After>>10, e.Capacity>>10, milliseconds(e.Pause))
	case event.Safepoint:
		return fmt.Sprintf("Safepoint %q, Time since last: %d ns, Reaching safepoint: %d ns, At safepoint: %d ns, Total: %d ns",
			e.Reason, e.SinceLast, e.Reaching, e.Stopped, e.Reaching+e.Stopped)
	case event.Inlining:
		return fmt.Sprintf("#%d %s%s calls %s, %s: %s", e.ID, indent(e.Depth), place(e.Caller, e.BCI), e.Callee, verdict(e), e.Reason)
	case event.Remark:
		outcome := "missed"
		if e.Applied {
			outcome = "optimized"
		}
		return fmt.Sprintf("#%d %s %s %s (%s): %s", e.ID, place(e.Method, e.BCI), e.What, outcome, e.Pass, e.Reason)
	case event.Graph:
		return fmt.Sprintf("#%d %s after %s\n%s", e.ID, e.Method, e.Pass, strings.TrimSuffix(e.Text, "\n"))
	case event.Deoptimized:
		text := fmt.Sprintf("#%d %s left %s code for the interpreter: %s", e.ID, place(e.Method, e.BCI), e.Tier, e.Reason)
		for _, call := range e.Calls {
			text += "\n  inlined in " + place(call.Method, call.BCI)
		}
		return text
	case event.CacheChanged:
		return fmt.Sprintf("%s calls %s on %s: %s", place(e.Method, e.BCI), e.Selected, e.Receiver, cacheState(e))
	case event.ClassLoaded:
		return fmt.Sprintf("%s source: %s", e.Name, cmp.Or(e.Source, "__JVM_DefineClass__"))
	case event.ClassUnloaded:
		return fmt.Sprintf("unloading class %s 0x%016x", e.Name, e.Word)
	case event.ClassInitializing:
		if !e.HasInitializer {
			return "Initializing " + e.Name + " (no method)"
		}
		return "Initializing " + e.Name
	}
	return ""
}

func place(m event.Method, bci int) string {
	if bci == event.NoBCI {
		return m.String()
	}
	return fmt.Sprintf("%s @ %d", m, bci)
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.3fms", 1000*d.Seconds()) }

func indent(depth int) string { return strings.Repeat("  ", depth) }

func verdict(e event.Inlining) string {
	if e.Inlined {
		return "inlined"
	}
	return "not inlined"
}

func cacheState(e event.CacheChanged) string {
	switch {
	case e.Megamorphic:
		return "megamorphic"
	case e.Receivers == 1:
		return "monomorphic"
	}
	return fmt.Sprintf("polymorphic, %d receivers", e.Receivers)
}
