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
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/routine"
	"github.com/lungo-vm/lungo/jit/unit"
)

// Config is what a Compiler works with.
type Config struct {
	Universe  *class.Universe
	Assembler masm.Assembler
	Stubs     idiom.Stubs
	Routines  *routine.Library
	Inline    bool
	// HasRun reports whether a loop has gone round, and so deserves an entry even if no compiled path leads to it.
	HasRun func(loop *regcode.Instr) bool
	// Profile returns the counters to keep for a method, or nil if no tier will read them.
	Profile func(*regcode.Code) *regcode.Profile
}

// A Compiler compiles one method at a time, and reuses its memory.
type Compiler struct {
	Config
	asm masm.Assembler
	unit.Unit
	origin meta.Offset

	*scope                // the method being compiled, or one that it inlines
	index  int            // of the current instruction
	in     *regcode.Instr // a copy of it
	cache
	exits   []exit
	spare   []*scope
	refused map[*regcode.Code]event.Reason // the methods that are not worth inlining anywhere
	loops   []loop
}

// New returns a compiler.
func New(config Config) *Compiler {
	c := &Compiler{Config: config, asm: config.Assembler, refused: map[*regcode.Code]event.Reason{}}
	c.general, c.float = masm.Files(c.asm)
	return c
}

// Compile returns machine code for m, which has been translated, to run at origin.
// It reads the heap, so the calling thread must be running, and it reaches no safepoint.
func (c *Compiler) Compile(m *class.Method, origin meta.Offset) (r *unit.Unit, err error) {
	c.Reset(c.Universe)
	c.origin, c.exits, c.loops = origin, c.exits[:0], c.loops[:0]
	c.reset()
	c.asm.Begin(origin)
	start := c.asm.NewLabel()
	c.asm.Bind(start)

	root := c.newScope(m, nil, 0)
	c.scope, c.writtenThrough = root, slot(root.code.StackBase)
	c.assumeReceiver()
	c.compileScope()
	c.Marks = append(c.Marks, unit.Mark{Place: stack.Place{Caller: stack.NoCaller}, Start: uint32(c.asm.Size())})
	c.emitRegisterEntry(start)
	c.emitLoopEntries()
	c.emitExits()
	c.scope, c.spare = nil, append(c.spare, root)

	c.Code, err = c.asm.End()
	c.Origin, c.Relocations = origin, c.asm.Relocations()
	return &c.Unit, err
}

// compileScope emits the instructions of the current scope that can be reached.
func (c *Compiler) compileScope() {
	s, emitted := c.scope, 0
	s.profile = c.Profile(s.code)
	c.Links.Body(s.method)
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
		c.Marks = append(c.Marks, unit.Mark{Place: c.place(c.index), Start: uint32(c.asm.Size())})
		c.locked, c.exit = 0, 0
		if initializing := c.Links.Instruction(s.code.PC(c.index), c.in); initializing != nil {
			c.checkInitializer(initializing)
		}
		c.countArrival()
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
		c.warm()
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
		c.leaveNow(unit.Unlinked)
	}
}

// checkStack also polls. A frame that does not fit is the interpreter's to refuse.
func (c *Compiler) checkStack() {
	idiom.CheckStack(c.asm, c.code.FrameSlots, c.leave(unit.SlowPath))
}

// checkInitializer leaves unless the thread is in the middle of initializing a class.
func (c *Compiler) checkInitializer(of *class.Class) {
	c.asm.Load(idiom.Bits32, masm.T0, masm.At(masm.Base, int32(of.Word)+meta.ClassInitializer))
	c.asm.Branch(regcode.Ne, masm.Int, masm.R(masm.T0), masm.M(idiom.Context(thread.ContextSerial)), c.leave(unit.Unlinked))
	c.exit = 0 // the instruction's own template may write registers before it leaves
}
