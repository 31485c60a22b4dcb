// The code for arithmetic and guards.

package codegen

import (
	"cmp"
	"math"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// clobbers returns the temporaries, other than T0, that the code of v overwrites.
func (c *Generator) clobbers(v *ssa.Value) masm.RegSet {
	var does bool
	switch v.Op {
	case ssa.Binary:
		shifts := v.Operator >= regcode.Shl && v.Operator <= regcode.Ushr && v.Args[1].Op != ssa.Const && !c.asm.ShiftsByAny()
		does = shifts || v.Divides() || v.Operator == regcode.MulHigh || v.Operator == regcode.MulHighUnsigned || v.Operator >= regcode.CompareL
	case ssa.InstanceOf, ssa.CastGuard:
		does = idiom.NeedsTable(v.Class)
	case ssa.UnsafeLoad, ssa.UnsafeStore, ssa.Pointer:
		does = !v.Is(ssa.InHeap)
	case ssa.LookUp, ssa.StoreGuard, ssa.UnsafeSwap, ssa.MonitorEnter, ssa.MonitorExit, ssa.IdentityHash, ssa.NewMatrix, ssa.Switch:
		does = true
	}
	if does {
		return temporaries
	}
	return 0
}

func (c *Generator) lower(v *ssa.Value) {
	switch op := v.Op; {
	case op >= ssa.Pointer && op <= ssa.EndVectors:
		c.vector(v)
	case op == ssa.Param:
		c.parameter(v)
	case op == ssa.Binary:
		c.binary(v)
	case op == ssa.MultiplyAdd:
		x, y, z := c.use(v.Args[0]), c.use(v.Args[1]), c.use(v.Args[2])
		c.asm.MultiplyAdd(v.Kind, c.result(v, z, x, y), x, y, z)
	case op == ssa.Select:
		t := c.compare(v)
		then, otherwise := c.operand(v.Args[2]), c.operand(v.Args[3])
		c.asm.Select(t.cond, t.kind, t.left.Reg, t.right, machineKind(v.Kind), c.result(v, otherwise.Reg, then.Reg), then, otherwise)
	case op <= ssa.RootAt:
		src := c.use(v.Args[0])
		c.unary(v, c.result(v, c.likedFor(v, src)), src)
	case op == ssa.OfThread:
		c.asm.Load(idiom.Bits32, c.result(v), idiom.Context(int32(v.Int)))
	case op <= ssa.StoreGuard:
		c.check(v)
	case op <= ssa.Fence:
		c.access(v)
	default:
		c.runtime(v)
	}
}

func (c *Generator) binary(v *ssa.Value) {
	operator, a, b := v.Operator, v.Args[0], v.Args[1]
	commutes := ssa.Commutes(operator)
	if commutes && (a == c.fused.load || !fitsInstruction(b) && c.values[a.ID].reg == masm.NoReg && c.values[b.ID].reg != masm.NoReg) {
		a, b = b, a
	}
	c.lockIfLoaded(b)
	left := c.use(a)
	var right masm.Operand
	switch {
	case b == c.fused.load:
		right = c.where(b)
	case v.Divides() && operator != regcode.DivUnsigned && b.Op == ssa.Const && b.Int > 1:
		idiom.Divide(c.asm, operator, v.Kind, c.result(v, left), left, b.Int, a.Bounds().Low >= 0)
		return
	case operator == regcode.Min || operator == regcode.Max || operator >= regcode.Compress:
		right = masm.R(c.use(b))
	case operator >= regcode.Shl:
		right = c.operand(b)
	default:
		right = c.operandOrMemory(b)
	}
	dying := right.Reg
	if !commutes {
		dying = masm.NoReg
	}
	if operator == regcode.MulHigh && c.general.Has(masm.T2) { // where x86-64 leaves it
		c.bury(false, v)
		c.locked = 0
		c.asm.Binary(operator, a.Kind, c.separateResult(v, masm.T2), left, right)
		return
	}
	c.asm.Binary(operator, a.Kind, c.result(v, left, dying), left, right)
}

// likedFor returns the register that the result of v should have, given that of its argument. Cutting a long
// down to an int is a move, which takes a processor no time if it is from one register to another.
func (c *Generator) likedFor(v *ssa.Value, src masm.Reg) masm.Reg {
	if a := v.Args[0]; v.Op == ssa.Convert && a.Kind == ssa.Long && v.Access.Kind() == ssa.Int && !isUnsignedInt(a) {
		return c.vacant(c.general&^c.used, nil)
	}
	return src
}

func isUnsignedInt(v *ssa.Value) bool { return v.Bounds().Within(ssa.Bounds{High: math.MaxUint32}) }

func (c *Generator) unary(v *ssa.Value, dst, src masm.Reg) {
	switch a, from := c.asm, v.Args[0].Kind; v.Op {
	case ssa.Unary:
		a.Unary(v.Operator, from, dst, src)
	case ssa.Convert:
		if from == ssa.Int && v.Kind == ssa.Long && v.Args[0].Bounds().Low >= 0 {
			a.Move(masm.Int, dst, masm.R(src))
		} else if from == ssa.Long && v.Access.Kind() == ssa.Int && isUnsignedInt(v.Args[0]) {
			a.Move(masm.Long, dst, masm.R(src))
		} else {
			a.Convert(from, v.Access.Kind(), dst, src)
		}
	case ssa.ZeroExtend, ssa.Bitcast:
		a.Move(from, dst, masm.R(src))
	case ssa.AddressOf:
		a.LoadAddress(dst, idiom.Within(src, 0))
	case ssa.Length:
		a.Load(idiom.Bits32, dst, idiom.Within(src, heap.LengthOffset))
	case ssa.ClassOf:
		a.Load(idiom.Bits32, dst, idiom.Within(src, heap.ClassOffset))
	case ssa.Record:
		a.Load(v.Access, dst, idiom.Record(src, int32(v.Int)))
	case ssa.RootAt:
		a.Load(idiom.Bits32, dst, idiom.Record(src, 0))
	}
}

// check emits the values that may deoptimize because of what their arguments are.
func (c *Generator) check(v *ssa.Value) {
	a := c.asm
	if v.Op == ssa.Guard {
		t := c.compare(v)
		c.branch(t, false, c.trap(v))
		return
	}
	o, trap := c.use(v.Args[0]), func() masm.Label { return c.trap(v) }
	switch v.Op {
	case ssa.ClassGuard:
		a.Branch(regcode.Ne, masm.Int, masm.M(idiom.Within(o, heap.ClassOffset)), masm.K(v.Class.Word), trap())
	case ssa.CastGuard:
		if v.Class.IsInterface() {
			c.castToInterface(v, o)
			return
		}
		done := a.NewLabel()
		c.skipIfNull(v, o, done)
		idiom.TestSubtype(a, o, v.Class, done, trap(), trap)
		a.Bind(done)
	case ssa.InstanceOf:
		if idiom.NeedsTable(v.Class) {
			c.testVerdict(v, o)
			a.Move(masm.Int, c.result(v), masm.R(masm.T0))
			return
		}
		dst := c.separateResult(v)
		a.Load(idiom.Bits32, dst, idiom.ClassTested(a, o, v.Class)) // null fails, having no class
		a.Select(regcode.Eq, masm.Int, dst, masm.K(v.Class.Word), masm.Int, dst, masm.K(1), masm.K(0))
	case ssa.StoreGuard:
		idiom.CheckStore(a, c.use(v.Args[1]), o, c.free(c.general), cmp.Or(meta.ClassWord(v.Int), c.Universe.ObjectArray.Word), trap())
	case ssa.LookUp:
		key := c.operand(v.Args[1])
		a.Move(masm.Int, masm.T0, masm.R(o))
		if v.Deopt != nil {
			idiom.LookUp(a, key, trap())
		} else {
			missing, resume := c.detour(func(masm.Label) { a.Move(masm.Int, masm.T0, masm.K(0)) })
			idiom.LookUp(a, key, missing)
			a.Bind(resume)
		}
		a.Move(masm.Int, c.result(v), masm.R(masm.T0))
	}
}

// skipIfNull jumps for null, unless the test v ignores that.
func (c *Generator) skipIfNull(v *ssa.Value, o masm.Reg, to masm.Label) {
	if !v.Is(ssa.IgnoresNull) {
		c.asm.Branch(regcode.Eq, masm.Int, masm.R(o), masm.K(0), to)
	}
}
