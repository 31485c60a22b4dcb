// Package interp runs register code, and drives each thread from one tier to the next.
//
// A call from Java to Java never recurses in Go, whichever tiers it joins. The driver is a loop
// over moves, and machine code that needs Go just hands it the next one.
package interp

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/enter"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/order"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/slowpath"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
	"github.com/lungo-vm/lungo/mmap"
	"github.com/lungo-vm/lungo/profiler"
)

// A Compiler makes machine code for what is hot.
type Compiler interface {
	// Entry returns the machine code that goes on with m from its Enter or a Loop, which is at
	// index. It compiles m if it must, and returns zero if m is to stay interpreted. It may reach a safepoint.
	Entry(t *thread.Thread, m *class.Method, index int) meta.Offset
	// Left hears that machine code, whose return address is t's top word, is leaving its frame to the interpreter.
	Left(t *thread.Thread)
	// StoreArguments moves those of m from the registers that t has saved to the frame at FP.
	StoreArguments(t *thread.Thread, m *class.Method)
	// Stubs is good once there is any machine code.
	Stubs() *enter.Stubs
}

// An Interpreter is the class.Runner of one VM.
type Interpreter struct {
	Stacks   *stack.Walker
	Paths    *slowpath.Paths
	Profiler *profiler.Profiler
	Compiler Compiler // nil to interpret everything
	// OnFault hears that machine code has crashed. It must not return.
	OnFault func(*thread.Thread)
	// BeforeSlowPath, if set, runs wherever a thread's stack is whole and may be rewritten.
	BeforeSlowPath func(*thread.Thread)
}

// entryCost is charged to the Java stack for each call from Go, so that -Xss bounds Go's stack too.
const entryCost = 512

// Run calls m from Go.
func (ip *Interpreter) Run(t *thread.Thread, m *class.Method, args []heap.Value) (heap.Value, error) {
	slots, err := ip.NewFrame(t)
	if err != nil {
		return 0, err
	}
	var next regcode.Slot
	if !m.IsStatic() {
		*slots.At(0), args, next = args[0], args[1:], 1
	}
	for param := range classfile.Params(m.Descriptor) {
		*slots.At(next), args = args[0], args[1:]
		next += regcode.Slot(classfile.KindOf(param).Slots())
	}
	return ip.RunFrame(t, m, slots)
}

// NewFrame returns where to put the arguments for RunFrame. No safepoint may come between the two.
func (ip *Interpreter) NewFrame(t *thread.Thread) (stack.Slots, error) {
	end := t.FP
	if t.SP != t.StackBottom() {
		end = ip.frameEnd(t)
	}
	if !t.Fits(end+entryCost) || !t.MayEnter() {
		return 0, throw.New(throw.StackOverflowError, "")
	}
	return stack.Slots(end + entryCost), nil
}

// RunFrame is Run for arguments that are in their slots.
func (ip *Interpreter) RunFrame(t *thread.Thread, m *class.Method, slots stack.Slots) (heap.Value, error) {
	stack.Push(t, stack.Word(t.FP))
	stack.Push(t, stack.EntryMark)
	t.FP = mmap.Addr(slots)
	order.Stores() // Java may publish the objects that Go has made

	d, _ := t.Driver.(*driver)
	if d == nil {
		d = &driver{Interpreter: ip, t: t}
		t.Driver = d
	}
	locks := t.LockDepth()
	t.Entries++
	if entry := m.Record.Entry(); entry != meta.InterpreterEntries[meta.InSlots] {
		d.runMachineCode(entry)
	} else {
		d.drive(move{calling, meta.Offset(m.Word)})
	}
	if t.Resume != 0 {
		enter.Run(t.Context, d)
	}
	t.Entries--
	stack.Pop(t)
	t.FP = mmap.Addr(stack.Pop(t))
	for d.err == throw.ErrDropped && t.LockDepth() > locks {
		t.UnlockInnermost()
	}
	return *slots.At(0), d.err
}

// frameEnd returns the first slot that the innermost frame of t does not use.
func (ip *Interpreter) frameEnd(t *thread.Thread) mmap.Addr {
	for f := range ip.Stacks.Frames(t) {
		if f.Index == 0 { // it may be the frame that does not fit
			return f.Slots.Addr(regcode.Slot(f.Code.ArgSlots))
		}
		return f.Slots.Addr(regcode.Slot(f.Code.FrameSlots))
	}
	return t.FP
}
