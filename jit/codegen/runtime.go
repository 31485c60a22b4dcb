// The code for allocation, identity hashes, monitors and polls.

package codegen

import (
	"github.com/lungo-vm/lungo/internal/enter"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

func (c *Generator) runtime(v *ssa.Value) {
	switch v.Op {
	case ssa.New, ssa.NewArray:
		length := masm.K(0)
		if v.Op == ssa.NewArray {
			if length = masm.K(v.Args[0].Int); !isSmall(v.Args[0]) {
				length = masm.R(c.use(v.Args[0]))
			}
		}
		c.allocate(v, c.separateResult(v), length)
	case ssa.Box:
		c.box(v)
	case ssa.NewMatrix:
		c.newMatrix(v)
	case ssa.IdentityHash:
		o := c.use(v.Args[0])
		slow, resume := c.detour(func(masm.Label) { idiom.ChooseHash(c.asm, o) })
		idiom.LoadHash(c.asm, o)
		c.asm.Branch(regcode.Eq, masm.Int, masm.R(masm.T0), masm.K(0), slow)
		c.asm.Bind(resume)
		c.asm.Move(masm.Int, c.result(v), masm.R(masm.T0))
	case ssa.MonitorEnter:
		c.monitor(v, idiom.Lock, c.Stubs.Lock)
	case ssa.MonitorExit:
		c.monitor(v, idiom.Unlock, c.Stubs.Unlock)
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
	case ssa.Tally:
		count := masm.At(masm.Base, int32(v.Int))
		c.asm.Increment(count)
		c.asm.Branch(regcode.Gt, masm.Int, masm.M(count), masm.K(0), c.trap(v))
	case ssa.Poll:
		slow, resume := c.safepoint(v, c.Stubs.Poll, nil)
		idiom.Poll(c.asm, slow)
		c.asm.Bind(resume)
	}
}

// monitor calls stub where there is contention, or the thread holds the monitor under another. Only the first needs Go.
func (c *Generator) monitor(v *ssa.Value, inline func(a masm.Assembler, o, top masm.Reg, failed masm.Label), stub meta.Offset) {
	o, top := c.use(v.Args[0]), c.free(c.general)
	slow, resume := c.safepoint(v, stub, func() { c.asm.Move(masm.Int, masm.T0, masm.R(o)) })
	inline(c.asm, o, top, slow)
	c.asm.Bind(resume)
}

func (c *Generator) box(v *ssa.Value) {
	a, kind, number, dst := c.asm, v.Args[0].Kind, c.use(v.Args[0]), c.separateResult(v)
	large, done := a.NewLabel(), a.NewLabel()
	a.Binary(regcode.Add, kind, masm.T0, number, masm.K(-stack.LeastCached))
	a.Branch(masm.AboveOrEqual, kind, masm.R(masm.T0), masm.K(v.Args[2].Int), large)
	a.Move(masm.Int, dst, c.where(v.Args[1]))
	a.LoadAddress(dst, idiom.Within(dst, heap.ElementsOffset))
	a.Load(idiom.Bits32, dst, masm.Mem{Base: dst, Index: masm.T0, Shift: ssa.Ref.Shift()})
	a.Jump(done)
	a.Bind(large)
	c.allocate(v, dst, masm.K(0))
	a.Store(v.Access, idiom.Within(dst, int32(v.Int)), masm.R(number))
	a.StoreFence()
	a.Bind(done)
}

func (c *Generator) allocate(v *ssa.Value, dst masm.Reg, length masm.Operand) {
	a, record, request := c.asm, v.Class.Record, v.Class.Word
	if v.Is(ssa.ToFill) {
		request |= enter.ToFill
	}
	slow, resume := c.safepoint(v, c.Stubs.Allocate, func() {
		a.Move(masm.Int, masm.T0, length)
		a.Binary(regcode.Shl, masm.Long, masm.T0, masm.T0, masm.K(32))
		a.Binary(regcode.Add, masm.Long, masm.T0, masm.T0, masm.K(request))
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

// newMatrix takes the room for an array and all its rows at once.
func (c *Generator) newMatrix(v *ssa.Value) {
	const place, row, rowWords = masm.T0, masm.T1, masm.T2
	a, rows, columns, dst := c.asm, c.use(v.Args[0]), c.use(v.Args[1]), c.separateResult(v)
	left, next := c.free(c.general), a.NewLabel()
	full, done := c.detour(func(masm.Label) { a.Move(masm.Int, dst, masm.K(0)) })
	head := func(array masm.Reg, word meta.ClassWord, length masm.Reg) {
		a.Store(idiom.Bits32, idiom.Within(array, heap.ClassOffset), masm.K(word))
		a.Store(idiom.Bits32, idiom.Within(array, heap.LengthOffset), masm.R(length))
	}
	idiom.ArrayWords(a, rowWords, columns, v.Class.Component.Record.ElementShift)
	idiom.ArrayWords(a, dst, rows, ssa.Ref.Shift())
	a.Binary(regcode.Mul, masm.Long, row, rowWords, masm.R(rows))
	a.Binary(regcode.Add, masm.Long, row, row, masm.R(dst))
	idiom.Bump(a, masm.R(row), row, full)
	a.Binary(regcode.Add, masm.Long, row, masm.T0, masm.R(dst))
	a.Move(masm.Int, dst, masm.R(masm.T0))
	head(dst, v.Class.Word, rows)
	a.LoadAddress(place, idiom.Within(dst, heap.ElementsOffset))
	a.Move(masm.Int, left, masm.R(rows))
	a.Branch(regcode.Eq, masm.Int, masm.R(left), masm.K(0), done)
	a.Bind(next)
	head(row, v.Class.Component.Word, columns)
	a.Store(idiom.Bits32, masm.At(place, 0), masm.R(row))
	a.Binary(regcode.Add, masm.Long, place, place, masm.K(ssa.Ref.Size()))
	a.Binary(regcode.Add, masm.Long, row, row, masm.R(rowWords))
	a.Binary(regcode.Add, masm.Int, left, left, masm.K(-1))
	a.Branch(regcode.Ne, masm.Int, masm.R(left), masm.K(0), next)
	a.Bind(done)
	a.StoreFence()
}
