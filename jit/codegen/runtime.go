// The code for allocation, monitors, polls and calls.

package codegen

import (
	"iter"
	"slices"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/mmap"
)

func (c *Generator) runtime(v *ssa.Value) {
	switch v.Op {
	case ssa.New, ssa.NewArray:
		c.allocate(v)
	case ssa.MonitorEnter:
		idiom.Lock(c.asm, c.use(v.Args[0]), c.free(c.general), c.trap(v))
	case ssa.MonitorExit:
		idiom.Unlock(c.asm, c.use(v.Args[0]), c.free(c.general), c.trap(v))
	case ssa.Call:
		c.call(v)
	case ssa.Function, ssa.Inspect, ssa.Routine:
		c.routine(v)
	case ssa.Execute:
		c.execute(v)
	case ssa.Threw, ssa.Catch:
		if c.asm.Load(idiom.Bits32, c.result(v), idiom.Context(thread.ContextCaught)); v.Op == ssa.Catch {
			c.asm.Store(idiom.Bits32, idiom.Context(thread.ContextCaught), masm.K(0))
		}
	case ssa.Poll:
		slow, resume := c.safepoint(v, c.Stubs.Poll, nil)
		c.asm.Branch(masm.AboveOrEqual, masm.Long, masm.R(masm.FP), masm.M(idiom.Context(thread.ContextLimit)), slow)
		c.asm.Bind(resume)
	}
}

func (c *Generator) allocate(v *ssa.Value) {
	a, record, length := c.asm, v.Class.Record, masm.K(0)
	if v.Op == ssa.NewArray {
		if length = masm.K(v.Args[0].Int); !isSmall(v.Args[0]) {
			length = masm.R(c.use(v.Args[0]))
		}
	}
	dst := c.separateResult(v)
	slow, resume := c.safepoint(v, c.Stubs.Allocate, func() {
		a.Move(masm.Int, masm.T0, length)
		a.Binary(regcode.Shl, masm.Long, masm.T0, masm.T0, masm.K(32))
		a.Binary(regcode.Add, masm.Long, masm.T0, masm.T0, masm.K(v.Class.Word))
	})
	words := masm.K(record.Words)
	if length.Class == masm.Register {
		words = masm.R(dst)
		idiom.ArrayWords(a, dst, length.Reg, record.ElementShift)
	} else if v.Op == ssa.NewArray {
		words = masm.K(heap.ArrayWords(int(length.Bits), record.ElementShift))
	}
	idiom.Bump(a, words, dst, slow)
	if a.Store(idiom.Bits32, idiom.Within(masm.T0, heap.ClassOffset), masm.K(v.Class.Word)); v.Op == ssa.NewArray {
		a.Store(idiom.Bits32, idiom.Within(masm.T0, heap.LengthOffset), length)
	}
	a.Bind(resume)
	a.StoreFence() // no other thread may see the object before its header
	a.Move(masm.Int, dst, masm.R(masm.T0))
}

// leaveRegisters stores whatever outlives the arguments of the current call.
func (c *Generator) leaveRegisters() {
	c.bury(true, nil)
	for r := range c.used.All() {
		c.save(c.holds[r])
	}
	c.releaseAll()
}

func (c *Generator) takeResult(v *ssa.Value, from int) {
	if v.Kind != ssa.Void {
		c.asm.Load(masm.Plain(machineKind(v.Kind)), c.result(v), slot(from))
	}
}

func (c *Generator) call(v *ssa.Value) {
	a, method, base := c.asm, v.Args[0], int(v.Int)
	next := base
	for _, arg := range v.Args[1:] {
		c.store(arg.Kind, slot(next), c.where(arg))
		next += arg.Kind.Slots()
	}
	entry := masm.At(masm.Base, int32(method.Int)+meta.MethodEntry)
	if method.Op != ssa.Const {
		a.Move(masm.Int, masm.T0, c.where(method))
		entry = idiom.Record(masm.T0, meta.MethodEntry)
	}
	c.leaveRegisters()
	if method.Op == ssa.Const {
		a.Move(masm.Int, masm.T0, masm.K(method.Int))
	}
	idiom.CallEntry(a, entry, base, func() { c.addSite(c.siteOf(v, true)) })
	c.takeResult(v, base)
}

func (c *Generator) instruction(v *ssa.Value) *regcode.Instr {
	return mmap.At[regcode.Instr](c.Universe.Space.Addr(v.Place.PC))
}

// operands returns those of an Execute, by the slots of the outermost frame in which Go reads them.
func (c *Generator) operands(v *ssa.Value) iter.Seq2[int, *ssa.Value] {
	return func(yield func(int, *ssa.Value) bool) {
		uses := slices.Collect(c.instruction(v).Uses())
		for i, s := range uses {
			if !slices.Contains(uses[:i], s) && !yield(int(v.Int)+int(s), v.Args[i]) {
				return
			}
		}
	}
}

func (c *Generator) execute(v *ssa.Value) {
	in, base := c.instruction(v), int(v.Int)
	for s, operand := range c.operands(v) {
		c.store(operand.Kind, slot(s), c.where(operand))
	}
	c.leaveRegisters()
	c.asm.Move(masm.Int, masm.T0, masm.K(v.Place.PC))
	idiom.MoveFrame(c.asm, base)
	c.asm.CallStub(c.Stubs.Execute)
	c.addSite(c.siteOf(v, true))
	idiom.MoveFrame(c.asm, -base)
	c.takeResult(v, base+int(in.A))
}
