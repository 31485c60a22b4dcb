// The driver: everything that happens between runs of the loop and of machine code.

package interp

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/enter"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
	"github.com/lungo-vm/lungo/mmap"
)

// A move is what a thread does next. Between moves, the top word is the caller's.
type move struct {
	kind moveKind
	at   meta.Offset
}

type moveKind uint32

const (
	stopping     moveKind = iota // go to the machine code at Context.Resume, or back to Go
	interpreting                 // the instruction at
	executing                    // the slow path of the instruction at
	calling                      // the method at, whose frame is at Context.FP
	returning                    // from the frame at Context.FP
)

// A driver runs the calls from Go of one thread.
type driver struct {
	*Interpreter
	t   *thread.Thread
	err error // the exception that has just ended one
}

func (d *driver) drive(next move) {
	for {
		switch next.kind {
		case interpreting:
			base := address(d.t.Base)
			next = loop(0, 0, 0, d.t.Context, base, frame(d.t.FP), base.instr(address(next.at)))
		case executing:
			stack.Push(d.t, stack.Word(next.at))
			next = d.execute(next.at)
		case calling:
			next = d.call(meta.MethodWord(next.at))
		case returning:
			next = d.ret()
		case stopping:
			return
		}
	}
}

// Serve answers a request from machine code.
func (d *driver) Serve() {
	switch operand := meta.Offset(d.t.Operand); d.t.Request {
	case enter.Returned:
		if stack.Top(d.t) == stack.EntryMark {
			d.finish(nil)
			break
		}
		d.drive(d.interpretCaller())
	case enter.InterpretSaved:
		d.Compiler.StoreArguments(d.t, d.Stacks.Universe.MethodAt(meta.MethodWord(operand)))
		fallthrough
	case enter.Interpret:
		d.drive(move{calling, operand})
	case enter.Execute:
		d.drive(d.execute(operand))
	case enter.Leave:
		d.drive(d.leave())
	case enter.Throw:
		d.drive(d.unwind(d.takeCaught(), true))
	case enter.Poll:
		d.drive(d.keepingRegisters(d.poll))
	case enter.Allocate:
		d.drive(d.keepingRegisters(d.allocate))
	case enter.Lock:
		d.drive(d.keepingRegisters(d.lock))
	case enter.Unlock:
		d.drive(d.keepingRegisters(d.unlock))
	case enter.Fault:
		d.OnFault(d.t)
	}
}

// execute runs the slow path of the instruction at pc, for which there is a word on the stack.
func (d *driver) execute(pc meta.Offset) move {
	t := d.t
	if d.BeforeSlowPath != nil {
		d.BeforeSlowPath(t)
	}
	t.Poll()
	t.AwaitResume()
	in := mmap.At[regcode.Instr](t.Base.Addr(pc))
	if d.mustThrow() {
		if err := d.asynchronous(in.Op); err != nil {
			return d.throw(err)
		}
	}
	switch in.Op {
	case regcode.Enter:
		return d.begin(pc)
	case regcode.Loop:
		return d.backEdge(pc, in)
	}
	outcome, err := d.Paths.Execute(t, pc)
	t.AnswerTicks() // while the instruction that took the time is still on top
	switch {
	case err != nil || t.IsDropping(): // a wait may have ended early
		return d.throw(err)
	case outcome.Callee != nil:
		t.FP += d.Stacks.ArgumentOffset(pc)
		return move{calling, meta.Offset(outcome.Callee.Word)}
	case outcome.Retry:
		return d.interpret(d.Stacks.InterpretTop(t), 0)
	case d.Stacks.ResumesCompiled(t):
		return d.resumeAt(d.Compiler.Stubs().Return)
	}
	return d.interpret(d.Stacks.InterpretAfter(t), regcode.InstrSize)
}

// interpret goes on so many bytes past the top word, unless deoptimizing its frame has failed.
func (d *driver) interpret(failure error, skip meta.Offset) move {
	if failure != nil {
		return d.throw(failure)
	}
	return move{interpreting, meta.Offset(stack.Pop(d.t)) + skip}
}

func (d *driver) call(m meta.MethodWord) move {
	if entry := d.t.Base.Method(m).Entry(); entry != meta.InterpreterEntries[meta.InSlots] {
		return d.runMachineCode(entry)
	}
	code, err := d.Paths.Prepare(d.Stacks.Universe.MethodAt(m))
	if err != nil {
		return d.unwind(err, true)
	}
	return move{executing, code.Start}
}

// begin checks the stack for a new frame, counts the call, and picks a tier for it.
func (d *driver) begin(pc meta.Offset) move {
	m := d.Stacks.Universe.MethodOfCode(pc)
	if !d.t.Fits(d.t.FP + mmap.Addr(m.Record.FrameBytes)) {
		return d.throw(throw.New(throw.StackOverflowError, ""))
	}
	if d.Profiler.CountCall(m) {
		if entry := d.compile(m, 0); entry != 0 {
			stack.Pop(d.t)
			return d.runMachineCode(entry)
		}
		d.Profiler.IgnoreCalls(m)
	}
	stack.Pop(d.t)
	return move{interpreting, pc + regcode.InstrSize}
}

// backEdge counts a trip round a loop. Once that is hot, the frame goes on in machine code.
func (d *driver) backEdge(pc meta.Offset, loop *regcode.Instr) move {
	head := pc + meta.Offset(loop.X)
	if d.Profiler.CountBackEdge(loop) {
		f := d.Stacks.FrameAt(pc, d.t.FP)
		if entry := d.compile(f.Method, f.Index); entry != 0 {
			stack.Pop(d.t)
			return d.runMachineCode(entry)
		}
		d.Profiler.IgnoreLoop(loop)
	}
	stack.Pop(d.t)
	return move{interpreting, head}
}

func (d *driver) compile(m *class.Method, index int) meta.Offset {
	if d.Compiler == nil {
		return 0
	}
	return d.Compiler.Entry(d.t, m, index)
}

// ret goes on in the caller, after the call.
func (d *driver) ret() move {
	if d.Stacks.ResumesCompiled(d.t) {
		return d.resumeAt(d.Compiler.Stubs().Return)
	}
	return d.interpretCaller()
}

func (d *driver) interpretCaller() move {
	if !d.Stacks.ToCaller(d.t) {
		return d.finish(nil)
	}
	return d.interpret(d.Stacks.InterpretAfter(d.t), regcode.InstrSize)
}

// enterInlined moves FP to the innermost frame, for machine code that has not done so itself.
func (d *driver) enterInlined() mmap.Addr {
	offset := d.Stacks.InlinedOffset(d.Stacks.SiteOf(stack.Top(d.t)))
	d.t.FP += offset
	return offset
}

// leave takes over from machine code.
func (d *driver) leave() move {
	d.enterInlined()
	d.t.AnswerTicks() // while the frame is still a compiled one
	if d.Compiler.Left(d.t); d.t.Caught != heap.Null {
		return d.throw(d.takeCaught())
	}
	return d.interpret(d.Stacks.InterpretTop(d.t), 0)
}

func (d *driver) takeCaught() error {
	exception := d.t.Caught
	d.t.Caught = heap.Null
	return d.t.Throw(exception)
}

func (d *driver) throw(err error) move { return d.unwind(err, false) }

// unwind throws err in the innermost frame, or in its caller if it is gone.
func (d *driver) unwind(err error, gone bool) move {
	if d.t.IsDropping() {
		d.Stacks.DropToEntry(d.t)
		return d.finish(throw.ErrDropped)
	}
	switch handler, err := d.Paths.Unwind(d.t, err, gone); {
	case err != nil:
		return d.finish(err)
	case handler == 0:
		return d.resumeAt(d.Compiler.Stubs().Return)
	default:
		return move{interpreting, handler}
	}
}

func (d *driver) finish(err error) move {
	d.err, d.t.Resume = err, 0
	return move{kind: stopping}
}

// runMachineCode enters machine code for the frame at FP. That code ends by returning
// to the top word, so if the word is not an address, a stub calls it instead.
func (d *driver) runMachineCode(entry meta.Offset) move {
	if top := stack.Top(d.t); top.IsInterpreted() || top == stack.EntryMark {
		d.t.Target, entry = d.t.Base.Addr(entry), d.Compiler.Stubs().Call
	}
	return d.resumeAt(entry)
}

func (d *driver) resumeAt(code meta.Offset) move {
	d.t.Resume = d.t.Base.Addr(code)
	return move{kind: stopping}
}
