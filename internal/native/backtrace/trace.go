// Package backtrace implements the natives that describe frames to Java: those of Throwable,
// StackTraceElement, StackWalker and NullPointerException.
package backtrace

import (
	"fmt"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/thread"
)

// Register adds the package's natives.
func Register(r *native.Registry, u *class.Universe) {
	r.Add("java/lang/Throwable", func() native.Methods { return throwableMethods(u) })
	r.Add("java/lang/StackTraceElement", elementMethods)
	r.Add("java/lang/NullPointerException", nullPointerMethods)
	registerStackWalker(r)
}

// A Position is where a frame stood. Register code never moves, so
// the offset of an instruction gives both the method and the bytecode index.
type Position meta.Offset

func positionOf(f *stack.Frame) Position { return Position(f.Code.PC(f.Index)) }

// Resolve returns the method and the bytecode index at p.
func (p Position) Resolve(u *class.Universe) (*class.Method, int) {
	m := u.MethodOfCode(meta.Offset(p))
	code := m.Code.Load()
	return m, int(code.Notes[code.Index(meta.Offset(p))].BCI)
}

// Describe words p as a line of a thread dump.
func (p Position) Describe(u *class.Universe) string {
	m, bci := p.Resolve(u)
	place := m.Class.File.SourceFile()
	switch line := m.Line(bci); {
	case m.IsNative():
		place = "Native Method"
	case place == "":
		place = "Unknown Source"
	case line >= 0:
		place = fmt.Sprintf("%s:%d", place, line)
	}
	if module := m.Class.Module; module.Version != "" {
		place = module.Name + "@" + module.Version + "/" + place
	} else if module.Name != "" {
		place = module.Name + "/" + place
	}
	return fmt.Sprintf("%s.%s(%s)", m.Class, m.Name, place)
}

// maxDepth is the most frames that a trace has, as on HotSpot.
const maxDepth = 1024

// Capture returns the positions of the innermost frames of t that are not hidden.
// They are good until the present scope of self, which has stopped the world, is closed.
func Capture(self *thread.Thread, stacks *stack.Walker, t *thread.Thread) (trace []Position) {
	for f := range stacks.Frames(t) {
		if !f.Method.Has(class.Hidden) {
			stacks.Universe.Pin(self, f.Method.Class)
			if trace = append(trace, positionOf(&f)); len(trace) == maxDepth {
				break
			}
		}
	}
	return trace
}

// Of returns the trace that a Throwable recorded, until the next safepoint.
func Of(u *class.Universe, throwable heap.Ref) []Position {
	return positionsIn(u.Heap, u.Get(throwable, u.Throwable.Field("backtrace")).Ref())
}

// Throwable.backtrace is an int[]. Its first element is the position of the frame that made the
// throwable, hidden or not. The trace follows. If any of those frames is of a class that can be unloaded,
// it is an Object[] instead: that int[], and then the mirrors that keep the positions valid.
const originIndex, traceIndex = 0, 1

func positionsIn(h *heap.Heap, backtrace heap.Ref) []Position {
	if backtrace == heap.Null {
		return nil
	}
	return recorded(h, backtrace)[traceIndex:]
}

// recorded returns all the positions in a backtrace that is not null.
func recorded(h *heap.Heap, backtrace heap.Ref) []Position {
	if h.ClassOf(backtrace).Shape == meta.ReferenceArray {
		backtrace = h.Element(backtrace, 0)
	}
	return heap.Elements[Position](h, backtrace)
}
