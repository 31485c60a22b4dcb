// Moves, loads, stores and atomics. The processor keeps all order but that of a store and a later load.

package amd64

import (
	"github.com/twitchyliquid64/golang-asm/obj"
	"github.com/twitchyliquid64/golang-asm/obj/x86"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/masm"
)

// sized picks the 32-bit or the 64-bit form of an instruction.
func sized(kind masm.Kind, narrow, wide obj.As) obj.As {
	if masm.Has64Bits(kind) {
		return wide
	}
	return narrow
}

// isImmediate reports whether o is a constant that fits in an instruction of the given kind.
func isImmediate(kind masm.Kind, o masm.Operand) bool {
	return o.Class == masm.Constant && (!masm.Has64Bits(kind) || sizeOf(o.Bits) != size64)
}

// source returns o as an instruction of the given kind can take it.
func (a *Assembler) source(kind masm.Kind, o masm.Operand) arg {
	switch {
	case o.Class == masm.Register:
		return reg(o.Reg)
	case o.Class == masm.Memory:
		return mem(o.Mem)
	case isImmediate(kind, o):
		return imm(int64(int32(o.Bits)))
	}
	a.Move(masm.Long, masm.T2, o)
	return reg(masm.T2)
}

// Move implements masm.Assembler.
func (a *Assembler) Move(kind masm.Kind, dst masm.Reg, src masm.Operand) {
	switch {
	case src.Is(dst):
	case src.Class == masm.Memory:
		a.Load(masm.Plain(kind), dst, src.Mem)
	case src.Class == masm.Constant:
		a.moveConstant(kind, dst, src.Bits)
	case kind == masm.Wide:
		a.moveVector(a.VectorBytes(), dst, src.Reg)
	case a.features.AVX2 && (dst.IsFloat() || src.Reg.IsFloat()):
		a.moveWithVEX(kind, dst, src.Reg)
	case dst.IsFloat() && src.Reg.IsFloat():
		a.emit(x86.AMOVAPS, reg(src.Reg), reg(dst))
	default:
		a.emit(sized(kind, x86.AMOVL, x86.AMOVQ), reg(src.Reg), reg(dst))
	}
}

// moveWithVEX is for the floating-point registers. A move may come between two vector operations, where one
// in the older encoding would take a hundred nanoseconds. So would a load or a store.
func (a *Assembler) moveWithVEX(kind masm.Kind, dst, src masm.Reg) {
	if src.IsFloat() {
		a.FirstLane(kind, dst, src)
	} else {
		a.vex(vmovdLoad|widthOf(kind), xmmBytes, number(dst), 0, in(src))
	}
}

// scalarShape returns the shape of a vector that is as large as a value of the given kind.
func scalarShape(kind masm.Kind) masm.Shape {
	if kind == masm.Vector {
		return masm.Shape{Lane: classfile.Byte, Lanes: xmmBytes}
	}
	return masm.Shape{Lane: kind, Lanes: 1}
}

func (a *Assembler) moveConstant(kind masm.Kind, dst masm.Reg, bits int64) {
	if !masm.Has64Bits(kind) {
		bits = int64(uint32(bits))
	}
	switch {
	case dst.IsFloat() && a.features.AVX2:
		a.Broadcast(masm.Shape{Lane: masm.Long, Lanes: 2}, dst, masm.K(bits))
	case dst.IsFloat() && bits == 0:
		a.emit(x86.AXORPS, reg(dst), reg(dst))
	case dst.IsFloat():
		a.loadLiteral(dst, bits)
	case bits>>32 == 0:
		a.emit(x86.AMOVL, imm(int64(int32(bits))), reg(dst))
	default:
		a.emit(x86.AMOVQ, imm(bits), reg(dst))
	}
}

// transfer returns the instruction that moves a whole value between r and memory.
func transfer(kind masm.Kind, r masm.Reg) obj.As {
	switch {
	case kind == masm.Vector:
		return x86.AMOVUPS
	case r.IsFloat():
		return sized(kind, x86.AMOVSS, x86.AMOVSD)
	}
	return sized(kind, x86.AMOVL, x86.AMOVQ)
}

// extension returns the instruction that widens a narrow kind, or zero for any other.
func extension(kind masm.Kind) obj.As {
	switch kind {
	case classfile.Boolean:
		return x86.AMOVBLZX
	case classfile.Byte:
		return x86.AMOVBLSX
	case classfile.Char:
		return x86.AMOVWLZX
	case classfile.Short:
		return x86.AMOVWLSX
	}
	return 0
}

// Load implements masm.Assembler.
func (a *Assembler) Load(access regcode.Access, dst masm.Reg, src masm.Mem) {
	if access.Kind() == masm.Wide {
		a.VectorLoad(a.wholeRegister(), dst, src)
		return
	}
	if dst.IsFloat() && a.features.AVX2 {
		a.VectorLoad(scalarShape(access.Kind()), dst, src)
		return
	}
	as := extension(access.Kind())
	if as == 0 {
		as = transfer(access.Kind(), dst)
	}
	a.emit(as, mem(src), reg(dst))
}

// Store implements masm.Assembler.
func (a *Assembler) Store(access regcode.Access, dst masm.Mem, src masm.Operand) {
	kind := access.Kind()
	as := transfer(kind, src.Reg)
	switch kind {
	case masm.Wide:
		a.VectorStore(a.wholeRegister(), dst, src.Reg)
		return
	case classfile.Boolean, classfile.Byte:
		as, src.Bits = x86.AMOVB, int64(int8(src.Bits))
	case classfile.Char, classfile.Short:
		as, src.Bits = x86.AMOVW, int64(int16(src.Bits))
	}
	if src.Reg.IsFloat() && a.features.AVX2 {
		a.VectorStore(scalarShape(kind), dst, src.Reg)
	} else {
		a.emit(as, a.source(kind, src), mem(dst))
	}
	a.Fence(access&regcode.Volatile != 0)
}

// Increment implements masm.Assembler.
func (a *Assembler) Increment(at masm.Mem) { a.emit(x86.AINCL, arg{}, mem(at)) }

// LoadAddress implements masm.Assembler.
func (a *Assembler) LoadAddress(dst masm.Reg, src masm.Mem) { a.emit(x86.ALEAQ, mem(src), reg(dst)) }

// Prefetch implements masm.Assembler.
func (a *Assembler) Prefetch(at masm.Mem) { a.emit(x86.APREFETCHT1, mem(at), arg{}) }

// CompareAndSwap implements masm.Assembler.
func (a *Assembler) CompareAndSwap(kind masm.Kind, at masm.Mem, expected, replacement masm.Reg) {
	a.Move(kind, masm.T0, masm.R(expected))
	a.emit(x86.ALOCK, arg{}, arg{})
	a.emit(sized(kind, x86.ACMPXCHGL, x86.ACMPXCHGQ), reg(replacement), mem(at))
}

// Fence implements masm.Assembler. A locked instruction is several times cheaper than MFENCE.
func (a *Assembler) Fence(full bool) {
	if full {
		a.emit(x86.ALOCK, arg{}, arg{})
		a.emit(x86.AADDL, imm(0), mem(masm.At(masm.Context, thread.ContextScratch)))
	}
}

// StoreFence implements masm.Assembler.
func (a *Assembler) StoreFence() {}
