// The natives that look at other threads.

package threads

import (
	"slices"
	"time"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/backtrace"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/thread"
)

func (tb *Table) isVirtual(o heap.Ref) bool {
	return tb.u.ClassOf(o).Name == "java/lang/ThreadBuilders$BoundVirtualThread"
}

// getThreads returns the live platform threads.
func (tb *Table) getThreads(c *native.Call) error {
	var threads []thread.Handle
	tb.each(func(t *thread.Thread) {
		if !tb.isVirtual(t.Self) {
			threads = append(threads, c.T.Hold(t.Self))
		}
	})
	return c.ReturnNew(c.U.NewArrayOf(c.T, tb.class, len(threads), func(i int) (heap.Ref, error) { return threads[i].Ref(), nil }))
}

// traceOf returns the trace of the thread o, which is empty unless it is alive. The world must be stopped.
func (tb *Table) traceOf(o heap.Ref) []backtrace.Position {
	if t := tb.find(o); t != nil {
		return backtrace.Capture(tb.Group.Stopper(), tb.Stacks, t)
	}
	return nil
}

func (tb *Table) getStackTrace(c *native.Call) error {
	var trace []backtrace.Position
	c.T.StopTheWorld("StackTrace", func() { trace = tb.traceOf(c.This()) })
	return c.ReturnNew(backtrace.NewElements(c, trace))
}

func (tb *Table) dumpThreads(c *native.Call) error {
	var traces [][]backtrace.Position
	c.T.StopTheWorld("ThreadDump", func() {
		for _, o := range heap.Elements[heap.Ref](c.Heap, c.Ref(0)) {
			traces = append(traces, tb.traceOf(o))
		}
	})
	traceClass, err := c.U.Load(c.T, c.U.Boot, "[L"+backtrace.ElementClass+";")
	if err != nil {
		return err
	}
	return c.ReturnNew(c.U.NewArrayOf(c.T, traceClass, len(traces), func(i int) (heap.Ref, error) {
		return backtrace.NewElements(c, traces[i])
	}))
}

func (tb *Table) scopeMethods() native.Methods {
	const scope, session = "Ljdk/internal/misc/ScopedMemoryAccess$Scope", "Ljdk/internal/foreign/MemorySessionImpl;"
	return native.Methods{
		"closeScope0(" + scope + ";" + scope + "$ScopedAccessError;)Z":                          tb.closeScope,
		"closeScope0(" + session + ")Z":                                                         tb.closeScope,
		"closeScope0(" + session + "Ljdk/internal/misc/ScopedMemoryAccess$ScopedAccessError;)V": tb.closeScope,
	}
}

// closeScope waits until no thread is in the middle of an access to shared memory that is about
// to be freed. The scope is marked as closed already, so no further access can get past its check.
func (tb *Table) closeScope(c *native.Call) error {
	for {
		var inUse bool
		c.T.StopTheWorld("CloseScope", func() {
			for _, t := range tb.Group.Threads() { // optimized code may have made its check ahead of a loop
				tb.Stacks.Deoptimize(t, func(code *stack.Compiled, _ *stack.Site) bool { return code.Tier == event.Optimized })
			}
			inUse = slices.ContainsFunc(tb.Group.Threads(), func(t *thread.Thread) bool { return tb.isAccessing(t, c.Ref(1)) })
		})
		if !inUse || tb.Group.HasEnded() {
			return c.ReturnBool(true)
		}
		c.T.Blocking(func() { time.Sleep(100 * time.Microsecond) })
	}
}

func (tb *Table) isAccessing(t *thread.Thread, scope heap.Ref) bool {
	for f := range tb.Stacks.Frames(t) {
		if f.Method.Class.Privileged && f.Method.HasAnnotation("Ljdk/internal/misc/ScopedMemoryAccess$Scoped;") {
			for slot := range f.Code.Refs(f.Index) {
				if slot < f.Code.StackBase && tb.Stacks.Local(t, &f, slot) == scope {
					return true
				}
			}
		}
	}
	return false
}
