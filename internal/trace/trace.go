// Package trace is -XX:TraceFrames: it prints the frames of chosen methods as each bytecode changes them.
package trace

import (
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/classfile/bytecode"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/listing"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/thread"
)

const (
	mainThread = 1
	maxIndent  = 20 // frames
	// textColumn is the room for a bytecode. A longer one pushes the frame to the right.
	textColumn = 18
)

// A Tracer prints for all the threads of a VM, a whole line at a time. It reaches no safepoint.
type Tracer struct {
	stacks *stack.Walker
	u      *class.Universe

	mu    sync.Mutex // guards the rest
	out   io.Writer
	kinds map[*regcode.Code][][]classfile.Kind
}

// New returns a tracer.
func New(stacks *stack.Walker, out io.Writer) *Tracer {
	return &Tracer{stacks: stacks, u: stacks.Universe, out: out, kinds: map[*regcode.Code][][]classfile.Kind{}}
}

// Step runs the Trace instruction at which f, the innermost frame of t, stands.
func (tr *Tracer) Step(t *thread.Thread, f stack.Frame) {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	m, bci := f.Method, int(f.Code.Instrs[f.Index].K)
	if tr.kinds[f.Code] == nil {
		tr.kinds[f.Code] = findKinds(m, f.Code)
	}
	code, _ := m.Member.Code()
	v := view{u: tr.u, Frame: f, code: code, kinds: tr.kinds[f.Code][f.Index]}
	if bci == regcode.TraceEntry {
		tr.print(t, "push %s%s  locals %s", m.Event(), m.Descriptor, list(v.locals(0)))
		return
	}
	in, _ := bytecode.Decode(code.Bytes, bci)
	operands, scope := v.operands(), in.Next
	if regcode.TracedBefore(in.Op) {
		operands, scope = afterTransfer(in, operands), bci
	}
	tr.print(t, "%5d: %-*s  locals %s  stack %s", bci, textColumn, oneLine(m, code, bci), list(v.locals(scope)), list(operands))
	switch {
	case in.Op == bytecode.Return:
		tr.print(t, "pop %s", m.Event())
	case in.Op >= bytecode.Ireturn && in.Op < bytecode.Return:
		tr.print(t, "pop %s, returning %s", m.Event(), v.result())
	}
}

func oneLine(m *class.Method, code classfile.Code, bci int) string {
	text := listing.Instruction(m.Class.File, code.Bytes, bci)
	if strings.Contains(text, "\n") {
		return strings.Join(strings.Fields(text), " ")
	}
	return text
}

// afterTransfer returns what a jump, a return or a throw will leave of the operand stack.
func afterTransfer(in bytecode.Instruction, operands []string) []string {
	switch op := in.Op; {
	case op == bytecode.Goto, op == bytecode.Ret:
		return operands
	case op == bytecode.Jsr:
		return append(operands, "returnAddress")
	case op >= bytecode.IfIcmpeq && op <= bytecode.IfAcmpne:
		return operands[:len(operands)-2]
	case op >= bytecode.Ireturn && op <= bytecode.Return, op == bytecode.Athrow:
		return nil
	}
	return operands[:len(operands)-1]
}

// Unwind hears that an exception has reached f, the innermost frame of t, and the handler that it has there, if any.
func (tr *Tracer) Unwind(t *thread.Thread, f stack.Frame, exception heap.Ref, handler *regcode.Handler) {
	if f.Index == 0 || exception == heap.Null { // the frame did not fit, or the VM is too young for exceptions
		return
	}
	tr.mu.Lock()
	defer tr.mu.Unlock()
	thrown := tr.u.ClassOf(exception)
	if f.Code.HasBytecode(f.Index) {
		code, _ := f.Method.Member.Code()
		tr.print(t, "%5d: %-*s  throws %s", f.BCI(), textColumn, oneLine(f.Method, code, f.BCI()), thrown)
	}
	if handler == nil {
		tr.print(t, "pop %s, throwing %s", f.Method.Event(), thrown)
	} else if f.Code.HasBytecode(handler.Target) {
		tr.print(t, "catch at %d  stack [%s]", f.Code.Notes[handler.Target].BCI, object(tr.u, exception))
	}
}

// print indents a line by the traced frames beneath the innermost.
func (tr *Tracer) print(t *thread.Thread, format string, args ...any) {
	depth := -1
	for f := range tr.stacks.Frames(t) {
		if f.Code.Traced {
			depth++
		}
		if depth == maxIndent {
			break
		}
	}
	prefix := strings.Repeat("  ", depth)
	if t.ID != mainThread {
		prefix = "[" + tr.u.ThreadName(t) + "] " + prefix
	}
	_, _ = fmt.Fprintln(tr.out, prefix+fmt.Sprintf(format, args...)) // a failure to print must not stop the program
}

func list(items []string) string { return "[" + strings.Join(items, ", ") + "]" }
