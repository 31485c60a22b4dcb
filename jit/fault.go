// The report of a fault in machine code.

package jit

import (
	"fmt"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/mmap"
)

// faultContext is how many instructions the report shows on each side of the fault.
const faultContext = 8

// DescribeFault says where in the Java program the fault in t.Context happened, and shows the code around it.
// It trusts nothing on the stack.
func (j *JIT) DescribeFault(t *thread.Thread) string {
	var report strings.Builder
	pc, space := t.FaultPC, j.u.Space
	fmt.Fprintf(&report, "%s at address %#x, in machine code at %#x\n", unix.SignalName(unix.Signal(t.Operand)), t.FaultAddress, pc)
	start, end := space.Addr(meta.CodeStart), pc+meta.Granule
	if c := j.Stacks.CompiledAt(pc); c != nil {
		start, end = space.Addr(c.Start), space.Addr(c.Start)+mmap.Addr(c.Size)
		for at := range c.PCs(&stack.Site{Place: j.placeOf(c, space.OffsetOf(pc))}) {
			f := j.Stacks.FrameAt(at, 0)
			fmt.Fprintf(&report, "  in %v, at bytecode index %d\n", f.Method, f.BCI())
		}
	} else {
		report.WriteString("  in a stub\n")
	}
	var lines []string
	faulting := 0
	for at := start; at < end && (at <= pc || len(lines) <= faulting+faultContext); {
		text, length := j.templates.Assembler.Disassemble(mmap.Slice[byte](at, int(end-at)), uint64(at))
		marker := "  "
		if at <= pc && pc < at+mmap.Addr(length) {
			marker, faulting = "=>", len(lines)
		}
		lines = append(lines, fmt.Sprintf("%s %#x  %s\n", marker, at, text))
		at += mmap.Addr(length)
	}
	return report.String() + strings.Join(lines[max(0, faulting-faultContext):], "")
}

// placeOf returns the instruction whose template covers pc.
func (j *JIT) placeOf(c *stack.Compiled, pc meta.Offset) stack.Place {
	place := stack.Place{PC: c.Method.Record.Code, Caller: stack.NoCaller}
	for mark := range c.Owner.(*code).marks.All() {
		if c.Start+meta.Offset(mark.Start) <= pc && mark.PC != 0 {
			place = mark.Place
		}
	}
	return place
}
