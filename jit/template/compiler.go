// Package template is the template compiler: one pass over register code, and one short function for each instruction.
//
// Its code runs on the interpreter's own frames, and keeps only copies of slots in registers. So it needs
// no slow paths: where an instruction has not been linked yet, or must throw, or its fast path fails, the code
// stores what it owes and leaves the frame to the interpreter, which comes back at the next loop or call.
package template

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/masm"
)

// Config is what a Compiler works with.
type Config struct {
	Universe  *class.Universe
	Assembler masm.Assembler
	Stubs     Stubs
	Inline    bool
	// HasRun reports whether a loop has gone round, and so deserves an entry even if no compiled path leads to it.
	HasRun func(loop *regcode.Instr) bool
}

// A LoopEntry is where the interpreter may enter machine code in the middle of a method.
type LoopEntry struct {
	Index int // of the head of the loop
	At    meta.Offset
}

// A Mark says where the template of an instruction starts. One without a PC starts code that belongs to none.
type Mark struct {
	stack.Place
	Start uint32
}

// A Decision says whether a call was inlined, and why.
type Decision struct {
	Call    meta.Offset
	Callee  *class.Method // the one that the call names, if it could not be bound
	Depth   int
	Inlined bool
	Reason  event.Reason
}

// Result is a compiled method. Its slices are good until the next compilation.
type Result struct {
	Code      []byte
	Sites     []stack.Site
	Places    []stack.Place
	Marks     []Mark
	Loops     []LoopEntry
	Assumes   []*class.Method // the methods that the code takes to have no override
	Decisions []Decision      // only if the event stream wants them
	// Instrs and Bytecodes measure what was compiled: with inlined methods, and without paths that have never run.
	Instrs, Bytecodes int
}

// A Compiler compiles one method at a time, and reuses its memory.
type Compiler struct {
	Config
	asm masm.Assembler
	Result
	origin meta.Offset

	*scope                // the method being compiled, or one that it inlines
	index  int            // of the current instruction
	in     *regcode.Instr // a copy of it
	cache
	exits     []exit
	spare     []*scope
	loops     []loop
	constants []object
}

// New returns a compiler.
func New(config Config) *Compiler {
	c := &Compiler{Config: config, asm: config.Assembler}
	c.cache.init(c.asm)
	return c
}

// Compile returns machine code for m, which has been translated, to run at origin.
// It reads the heap, so the calling thread must be running, and it reaches no safepoint.
func (c *Compiler) Compile(m *class.Method, origin meta.Offset) (r *Result, err error) {
	c.Result = Result{
		Sites: c.Sites[:0], Places: c.Places[:0], Marks: c.Marks[:0], Loops: c.Loops[:0], Assumes: c.Assumes[:0], Decisions: c.Decisions[:0],
	}
	c.origin, c.exits, c.loops, c.constants = origin, c.exits[:0], c.loops[:0], c.constants[:0]
	c.cache.reset()
	c.asm.Begin(origin)

	root := c.newScope(m, nil, 0)
	c.scope, c.writtenThrough = root, slot(root.code.StackBase)
	c.assumeReceiver()
	c.compileScope()
	c.Marks = append(c.Marks, Mark{stack.Place{Caller: stack.NoCaller}, uint32(c.asm.Size())})
	c.emitLoopEntries()
	c.emitExits()
	c.scope, c.spare = nil, append(c.spare, root)

	c.Code, err = c.asm.End()
	return &c.Result, err
}

// compileScope emits the instructions of the current scope that can be reached.
func (c *Compiler) compileScope() {
	s, emitted := c.scope, 0
	if s.parent != nil {
		s.next = 1 // the outermost method has checked the stack for all
	}
	for s.next < len(s.instrs) {
		c.index, c.in = s.next, &s.instrs[s.next]
		s.next++
		if c.arrive(); !c.reachable {
			continue
		}
		emitted++
		c.Marks = append(c.Marks, Mark{c.place(c.index), uint32(c.asm.Size())})
		c.locked, c.exit = 0, 0
		if c.emit(); c.reachable {
			c.forgetDead(s.next)
		}
	}
	c.Instrs += emitted
	c.Bytecodes += s.code.Bytecodes * emitted / len(s.instrs)
}

// emit runs the template of the current instruction.
func (c *Compiler) emit() {
	switch op := c.in.Op; {
	case op == regcode.Enter:
		c.checkStack()
	case op <= regcode.LoadRoot:
		c.move()
	case op <= regcode.CmpgD:
		c.arithmetic()
	case op <= regcode.IfGeJK:
		c.branch()
	case op <= regcode.Throw:
		c.transfer()
	case op <= regcode.Length:
		c.array()
	case op <= regcode.PutStaticAny:
		c.field()
	case op <= regcode.MonitorExit:
		c.object()
	case op <= regcode.CallMemberOn:
		c.call()
	case op <= regcode.Fence:
		c.intrinsic()
	case op == regcode.LinkCheckCast || op == regcode.LinkInstanceOf:
		c.testNeverLinked()
	default:
		c.leaveNow(Unlinked)
	}
}

// checkStack also polls. A frame that does not fit is the interpreter's to refuse.
func (c *Compiler) checkStack() {
	end := masm.FP
	if c.code.FrameSlots > inlinedSlots {
		end = masm.T0
		c.asm.LoadAddress(end, c.home(slot(c.code.FrameSlots)))
	}
	c.asm.Branch(masm.AboveOrEqual, masm.Long, masm.R(end), masm.M(context(thread.ContextLimit)), c.leave(SlowPath))
}

func context(offset int32) masm.Mem { return masm.At(masm.Context, offset) }

// record returns an address in metaspace: disp bytes into the record whose offset is in r.
func record(r masm.Reg, disp int32) masm.Mem { return masm.Mem{Base: masm.Base, Index: r, Disp: disp} }

// The plain accesses that the VM's own structures need.
const (
	bits8  = regcode.Access('Z')
	bits32 = regcode.Access(masm.Int)
	bits64 = regcode.Access(masm.Long)
)
