// What the trampolines take for granted of Go's runtime, so that a release that changes it fails here.

package enter_test

import (
	"runtime"
	"sync/atomic"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/enter"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/masm/masmtest"
	"github.com/lungo-vm/lungo/mmap"
)

func newMachine(t *testing.T) *masmtest.Machine { return masmtest.New(t, masmtest.Host(false)) }

// scribble emits code that overwrites every register that compiled code may.
func scribble(a masm.Assembler) {
	general, float := a.Registers()
	for r := range masm.Reg(float + 1) {
		a.Move(masm.Double, masm.FloatTemp+r, masm.K(-1))
	}
	for r := range masm.Reg(general) {
		a.Move(masm.Long, masm.FirstGeneral+r, masm.K(-1))
	}
}

// The loop gives Go its thread back only when Limit drops, so a collection
// ends only if Go asks by signal and the handler sees it. Otherwise the test hangs.
func TestEndlessLoopDoesNotStallGo(t *testing.T) {
	m := newMachine(t)
	a, trips := m.Asm, mmap.At[atomic.Uint64](m.FP)
	loop := m.Install(func() {
		top := a.NewLabel()
		scribble(a)
		a.Bind(top)
		a.Load(masm.Plain(masm.Long), masm.T0, masm.At(masm.FP, 0))
		a.Binary(regcode.Add, masm.Long, masm.T0, masm.T0, masm.K(1))
		a.Store(masm.Plain(masm.Long), masm.At(masm.FP, 0), masm.R(masm.T0))
		a.Branch(masm.Below, masm.Long, masm.R(masm.FP), masm.M(masm.At(masm.Context, thread.ContextLimit)), top)
		m.EmitRequest(enter.Leave)
	})
	var stop atomic.Bool
	polls, done := 0, make(chan struct{})
	go func() {
		defer close(done)
		m.Start(loop, func() {
			polls++
			if m.Limit.Store(uintptr(m.SP)); !stop.Load() {
				m.Resume = m.Base.Addr(loop)
			}
		})
	}()
	const collections = 5
	for range collections {
		for seen := trips.Load(); trips.Load() < seen+1000; {
			runtime.Gosched()
		}
		runtime.GC()
	}
	stop.Store(true)
	m.Limit.Store(0)
	if <-done; polls <= collections {
		t.Errorf("the loop polled %d times in %d collections", polls, collections)
	}
}

//go:noinline
func descend(depth int) int {
	var frame [128]int
	if frame[depth%len(frame)] = depth; depth == 0 {
		return 0
	}
	return descend(depth-1) + frame[depth%len(frame)]
}

func TestStackMayMoveDuringRequest(t *testing.T) {
	m := newMachine(t)
	a := m.Asm
	request, back := m.Install(func() { m.EmitRequest(enter.Execute) }), m.Install(a.Return)
	inner := m.Install(func() { m.EmitRequest(enter.Returned) })
	const requests = 6
	outer := m.Install(func() {
		for range requests {
			scribble(a)
			a.CallStub(request)
		}
		m.EmitRequest(enter.Returned)
	})

	served, places := 0, map[uintptr]bool{}
	m.Start(outer, func() {
		if m.Request != enter.Execute {
			return
		}
		var local int
		places[uintptr(unsafe.Pointer(&local))] = true
		if served++; served%3 == 0 {
			runtime.GC() // it reads the trampoline's frame, and may shrink the stack
		} else {
			m.Start(inner, func() { descend(64 << (2 * served)) })
		}
		m.Resume = m.Base.Addr(back)
	})
	if served != requests || m.Request != enter.Returned {
		t.Errorf("%d requests were served, and the last was %d", served, m.Request)
	}
	if len(places) < 2 {
		t.Error("the stack never moved")
	}
}

func TestFaultBecomesRequest(t *testing.T) {
	m := newMachine(t)
	var at int
	start := m.Install(func() {
		m.Asm.Binary(regcode.Add, masm.Long, masm.FP, masm.FP, masm.K(16))
		at = m.Asm.Size()
		m.Asm.Store(masm.Plain(masm.Int), masm.At(masm.Base, 24), masm.R(masm.T0)) // null's page is read-only
	})
	fp := m.FP
	m.Start(start, func() {})
	if m.Request != enter.Fault || unix.Signal(m.Operand) != unix.SIGSEGV || m.FP != fp+16 ||
		m.FaultPC != m.Base.Addr(start)+mmap.Addr(at) || m.FaultAddress != m.Base.Addr(24) {
		t.Errorf("%v ends with %+v", m, m.Context)
	}
}

func TestIllegalInstructionIsAFault(t *testing.T) {
	if runtime.GOARCH != "arm64" {
		t.Skip("only on ARM64 is fresh memory an illegal instruction, which the handler tries again")
	}
	m := newMachine(t)
	m.Start(m.Next, func() {})
	if m.Request != enter.Fault || unix.Signal(m.Operand) != unix.SIGILL || m.FaultPC != m.Base.Addr(m.Next) {
		t.Errorf("it ends with %+v", m.Context)
	}
}

func TestGoKeepsItsOwnFaults(t *testing.T) {
	newMachine(t)
	defer func() {
		if _, ok := recover().(runtime.Error); !ok {
			t.Error("a nil pointer did not panic")
		}
	}()
	t.Log(*mmap.At[int](0))
}
