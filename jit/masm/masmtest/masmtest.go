// Package masmtest runs machine code without a VM, for the tests of the back ends and the trampolines.
package masmtest

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/lungo-vm/lungo/amd64"
	"github.com/lungo-vm/lungo/arm64"
	"github.com/lungo-vm/lungo/internal/enter"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/mmap"
)

// Host returns the assembler for this processor. If basic is set, it uses no extensions.
func Host(basic bool) masm.Assembler {
	switch onARM := runtime.GOARCH == "arm64"; {
	case onARM && basic:
		return arm64.New(arm64.Features{})
	case onARM:
		return arm64.New(arm64.HostFeatures())
	case basic:
		return amd64.New(amd64.Features{})
	}
	return amd64.New(amd64.HostFeatures())
}

// Listing returns the instructions of code, which runs at pc, separated by semicolons.
func Listing(a masm.Assembler, code []byte, pc uint64) string {
	var lines []string
	for len(code) > 0 {
		text, length := a.Disassemble(code, pc)
		lines, code, pc = append(lines, text), code[length:], pc+uint64(length)
	}
	return strings.Join(lines, "; ")
}

// A Machine is an address range with a code area, and one thread's Context.
type Machine struct {
	*thread.Context
	Asm   masm.Assembler
	Space *meta.Space
	// Next is where the next code goes. It must never go back.
	Next meta.Offset
	// Code is the last code that was installed.
	Code []byte

	t      testing.TB
	Memory *mmap.Executable
}

// New returns a machine that lasts as long as the test. Its frame has 64 KiB, less the return stack.
func New(t testing.TB, asm masm.Assembler) *Machine {
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	space, err := meta.NewSpace(0)
	must(err)
	memory, err := mmap.NewExecutable(space.Sub(meta.CodeStart, meta.CodeSize))
	must(err)
	t.Cleanup(func() { must(errors.Join(memory.Close(), space.Release())) })
	must(enter.HandleSignals())

	const stackSize = 64 << 10
	at, err := space.Allocate(stackSize)
	must(err)
	c := mmap.At[thread.Context](space.Addr(at))
	c.Base, c.FP, c.SP = space.Base, space.Addr(at)+mmap.Addr(mmap.SizeOf[thread.Context]()), space.Addr(at+stackSize)
	c.Limit.Store(uintptr(c.SP))
	return &Machine{Context: c, Asm: asm, Space: space, Next: meta.CodeStart, t: t, Memory: memory}
}

// Install places what emit emits in the code area.
func (m *Machine) Install(emit func()) meta.Offset {
	start := m.Next
	m.Asm.Begin(start)
	emit()
	code, err := m.Asm.End()
	if err != nil {
		m.t.Fatal(err)
	}
	m.Memory.Write(m.Base.Addr(start), code)
	m.Code, m.Next = code, start+mmap.AlignUp(meta.Offset(len(code)), meta.Granule)
	return start
}

// EmitRequest emits a jump to Go.
func (m *Machine) EmitRequest(request uint32) {
	m.Asm.Store(masm.Plain(masm.Int), masm.At(masm.Context, thread.ContextRequest), masm.K(request))
	m.Asm.Move(masm.Long, masm.T1, masm.K(enter.ExitAddress()))
	m.Asm.JumpTo(masm.T1)
}

// Serve is a function as an enter.Service.
type Serve func()

// Serve calls s.
func (s Serve) Serve() { s() }

// Start runs the code at start. Each request goes to serve, and ends the run unless that sets Resume.
func (m *Machine) Start(start meta.Offset, serve func()) {
	m.Resume = m.Base.Addr(start)
	enter.Run(m.Context, Serve(func() {
		m.Resume = 0
		serve()
	}))
}

// Run runs the code at start to its first request, and ends the test if that is a fault.
func (m *Machine) Run(start meta.Offset) {
	if m.Start(start, func() {}); m.Request == enter.Fault {
		m.t.Fatalf("signal %d at %#x in %s", m.Operand, m.FaultPC-m.Base.Addr(start), m)
	}
}

// String shows the last code that was installed, or its start.
func (m *Machine) String() string {
	return fmt.Sprintf("{%s}", Listing(m.Asm, m.Code[:min(len(m.Code), 256)], 0))
}
