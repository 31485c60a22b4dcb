// Every form, decoded again. These tests run on any host; those of package masm execute the code.

package amd64

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"golang.org/x/arch/x86/x86asm"
	"golang.org/x/sys/cpu"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/masm"
)

const (
	bx, si, di = masm.FirstGeneral, masm.FirstGeneral + 1, masm.FirstGeneral + 2
	x1, x2, x3 = masm.FirstFloat, masm.FirstFloat + 1, masm.FirstFloat + 2

	i32, i64, f32, f64 = masm.Int, masm.Long, masm.Float, masm.Double

	origin = 0x1000
)

// A checker looks at what has been emitted since it last did.
type checker struct {
	*Assembler
	t *testing.T
}

func newChecker(t *testing.T) checker {
	c := checker{New(Features{SSE41: true, POPCNT: true, BMI: true}), t}
	c.Begin(origin)
	return c
}

func (c checker) take() []byte {
	code, err := c.End()
	if err != nil {
		c.t.Fatal(err)
	}
	c.Begin(origin)
	return code
}

func (c checker) is(want string) {
	c.t.Helper()
	var lines []string
	for code, at := c.take(), 0; at < len(code); {
		text, length := c.Disassemble(code[at:], origin+uint64(at))
		lines, at = append(lines, text), at+length
	}
	if got := strings.Join(lines, "; "); got != want {
		c.t.Errorf("got  %s\nwant %s", got, want)
	}
}

// only returns the one instruction that has been emitted.
func (c checker) only() x86asm.Inst {
	c.t.Helper()
	code := c.take()
	in, err := decode(code)
	if err != nil || in.Len != len(code) {
		c.t.Fatalf("%x is not one instruction: %v", code, err)
	}
	return in
}

func decoded(r masm.Reg) x86asm.Reg {
	if r == masm.NoReg {
		return 0
	}
	return x86asm.RAX + x86asm.Reg(hardware[r]-hardware[masm.T0])
}

// The marker is among the edges, since a form's holes are found by it.
var edges = []int32{0, 1, -1, 127, 128, -128, -129, marker, marker - 0x100, 0x7fff, math.MaxInt32, math.MinInt32}

func TestEveryAddress(t *testing.T) {
	c, count := newChecker(t), masm.Reg(len(hardware))
	for i := range int(count) * int(count) * 4 * len(edges) {
		m := masm.Mem{Base: masm.Reg(i % int(count)), Index: masm.Reg(i / int(count) % int(count))}
		rest := i / int(count) / int(count)
		if m.Shift, m.Disp = uint8(rest%4), edges[rest/4]; m.Index == masm.NoReg && m.Shift != 0 {
			continue
		}
		stores := func(value x86asm.Arg) {
			in := c.only()
			got := in.Args[0].(x86asm.Mem)
			if got.Base != decoded(m.Base) || got.Index != decoded(m.Index) || got.Index != 0 && got.Scale != 1<<m.Shift ||
				int32(got.Disp) != m.Disp || in.Args[1] != value {
				t.Fatalf("a store of %v at %+v is %v", value, m, in)
			}
		}
		k := edges[i%len(edges)]
		c.Store(masm.Plain(i64), m, masm.K(k))
		stores(x86asm.Imm(k))
		c.VectorStore(masm.Shape{Lane: i32, Lanes: 4}, m, x1) // VEX has its own encoder
		stores(x86asm.X1)
	}
}

func TestEveryImmediate(t *testing.T) {
	c := newChecker(t)
	for operator, op := range map[regcode.Operator]x86asm.Op{
		regcode.Add: x86asm.ADD, regcode.Sub: x86asm.SUB, regcode.And: x86asm.AND, regcode.Or: x86asm.OR, regcode.Xor: x86asm.XOR,
	} {
		for r := masm.T0; int(r) < len(hardware); r++ {
			for _, k := range edges {
				c.Binary(operator, i64, r, r, masm.K(k))
				if in := c.only(); in.Op != op || in.Args[0] != decoded(r) || in.Args[1] != x86asm.Imm(k) {
					t.Errorf("%v of %d and register %d is %v", op, k, r, in)
				}
			}
		}
	}
}

func TestEqualConstantsShareAnAlignedLiteral(t *testing.T) {
	c := newChecker(t)
	c.Move(f64, x1, masm.K(0x1234))
	c.Move(f32, x2, masm.K(0x1234))
	const want = "\xf2\x0f\x10\x0d\x08\x00\x00\x00" + "\xf2\x0f\x10\x15\x00\x00\x00\x00" + "\x34\x12\x00\x00\x00\x00\x00\x00"
	if got := c.take(); string(got) != want {
		t.Errorf("got  % x\nwant % x", got, want)
	}
}

func TestListingShowsWhereALiteralIs(t *testing.T) {
	c := newChecker(t)
	c.Broadcast(masm.Shape{Lane: i64, Lanes: 2}, x1, masm.K(0x1234))
	if got, _ := c.Disassemble(c.take(), origin); got != "vpbroadcastq xmm1, qword ptr [rip+0x7]" {
		t.Errorf("got %s", got)
	}
}

func TestMoves(t *testing.T) {
	c := newChecker(t)
	for _, test := range []struct {
		kind masm.Kind
		dst  masm.Reg
		src  masm.Operand
		want string
	}{
		{i32, bx, masm.K(-1), "mov ebx, -0x1"},
		{i64, bx, masm.K(math.MaxUint32), "mov ebx, -0x1"},
		{i64, bx, masm.K(-1), "mov rbx, -0x1"},
		{i64, bx, masm.K(1 << 32), "mov rbx, 0x100000000"},
		{f64, x1, masm.K(0), "xorps xmm1, xmm1"},
		{f64, x1, masm.R(x2), "movaps xmm1, xmm2"},
		{i64, bx, masm.R(x2), "movq rbx, xmm2"},
	} {
		c.Move(test.kind, test.dst, test.src)
		c.is(test.want)
	}
	for _, test := range []struct {
		kind        masm.Kind
		r           masm.Reg
		load, store string
	}{
		{classfile.Boolean, si, "movzx esi, byte ptr [rbx]", "mov byte ptr [rbx], sil"},
		{classfile.Byte, si, "movsx esi, byte ptr [rbx]", "mov byte ptr [rbx], sil"},
		{classfile.Char, si, "movzx esi, word ptr [rbx]", "mov word ptr [rbx], si"},
		{classfile.Short, si, "movsx esi, word ptr [rbx]", "mov word ptr [rbx], si"},
		{i32, si, "mov esi, dword ptr [rbx]", "mov dword ptr [rbx], esi"},
		{i64, si, "mov rsi, qword ptr [rbx]", "mov qword ptr [rbx], rsi"},
		{f32, x1, "movss xmm1, dword ptr [rbx]", "movss dword ptr [rbx], xmm1"},
		{f64, x1, "movsd xmm1, qword ptr [rbx]", "movsd qword ptr [rbx], xmm1"},
		{masm.Vector, x1, "movups xmm1, xmmword ptr [rbx]", "movups xmmword ptr [rbx], xmm1"},
	} {
		c.Load(masm.Plain(test.kind)|regcode.Volatile, test.r, masm.At(bx, 0))
		c.is(test.load)
		c.Store(masm.Plain(test.kind)|regcode.Release, masm.At(bx, 0), masm.R(test.r))
		c.is(test.store)
	}
}

// Only a store and a later load need a barrier.
func TestBarriers(t *testing.T) {
	c := newChecker(t)
	fence := fmt.Sprintf("lock add dword ptr [r14+%#x], 0x0", thread.ContextScratch)
	c.Fence(false)
	c.StoreFence()
	c.is("")
	c.Fence(true)
	c.is(fence)
	c.Store(masm.Plain(i32)|regcode.Volatile, masm.At(bx, 0), masm.R(si))
	c.is("mov dword ptr [rbx], esi; " + fence)
	c.CompareAndSwap(i64, masm.At(bx, 0), si, di)
	c.is("mov rax, rsi; lock cmpxchg qword ptr [rbx], rdi")
}

func TestArithmetic(t *testing.T) {
	c := newChecker(t)
	for _, test := range []struct {
		operator regcode.Operator
		kind     masm.Kind
		right    masm.Operand
		want     string
	}{
		{regcode.Add, i64, masm.K(1 << 31), "mov edx, -0x80000000; add rbx, rdx"},
		{regcode.Sub, i32, masm.M(masm.At(si, 128)), "sub ebx, dword ptr [rsi+0x80]"},
		{regcode.Mul, i32, masm.K(128), "imul ebx, ebx, 0x80"},
		{regcode.Mul, i64, masm.R(si), "imul rbx, rsi"},
		{regcode.MulHigh, i64, masm.R(si), "mov rax, rsi; imul rbx; mov rbx, rdx"},
		{regcode.Shl, i64, masm.K(63), "shl rbx, 0x3f"},
		{regcode.Shr, i32, masm.K(1), "sar ebx, 0x1"},
		{regcode.Ushr, i32, masm.R(si), "shrx ebx, ebx, esi"},
		{regcode.Shl, i64, masm.R(si), "shlx rbx, rbx, rsi"},
		{regcode.Shr, i64, masm.R(si), "sarx rbx, rbx, rsi"},
		{regcode.Min, i32, masm.R(si), "cmp ebx, esi; cmovnle ebx, esi"},
		{regcode.Max, i64, masm.R(si), "cmp rbx, rsi; cmovl rbx, rsi"},
		{regcode.Add, f32, masm.R(x2), "addss xmm1, xmm2"},
		{regcode.Sub, f64, masm.R(x2), "subsd xmm1, xmm2"},
		{regcode.Mul, f64, masm.M(masm.At(si, 0)), "mulsd xmm1, qword ptr [rsi]"},
		{regcode.Div, f32, masm.R(x3), "divss xmm1, xmm3"},

		{regcode.Neg, i64, masm.Operand{}, "neg rbx"},
		{regcode.BitCount, i32, masm.Operand{}, "popcnt ebx, ebx"},
		{regcode.LeadingZeros, i64, masm.Operand{}, "lzcnt rbx, rbx"},
		{regcode.TrailingZeros, i32, masm.Operand{}, "tzcnt ebx, ebx"},
		{regcode.Sqrt, f64, masm.Operand{}, "sqrtsd xmm1, xmm1"},
		{regcode.Floor, f64, masm.Operand{}, "roundsd xmm1, xmm1, 0x9"},
		{regcode.Ceil, f32, masm.Operand{}, "roundss xmm1, xmm1, 0xa"},
	} {
		r := bx
		if masm.IsFloat(test.kind) {
			r = x1
		}
		if test.right.Class == masm.Absent {
			c.Unary(test.operator, test.kind, r, r)
		} else {
			c.Binary(test.operator, test.kind, r, r, test.right)
		}
		c.is(test.want)
	}
}

func TestJumps(t *testing.T) {
	c := newChecker(t)
	top, end := c.NewLabel(), c.NewLabel()
	c.Bind(top)
	c.Branch(masm.Below, i64, masm.R(bx), masm.M(masm.At(si, 0)), end)
	c.Jump(top)
	c.Bind(end)
	c.CallStub(0x40)
	c.Call(bx)
	c.JumpTo(si)
	c.Return()
	c.is("cmp rbx, qword ptr [rsi]; jb 0x100e; jmp 0x1000; call 0x40; call rbx; jmp rsi; ret")
}

func TestHostFeaturesNeedAllTheirFlags(t *testing.T) {
	saved := cpu.X86
	defer func() { cpu.X86 = saved }()
	for _, has := range []bool{false, true} {
		cpu.X86.HasFMA, cpu.X86.HasBMI1, cpu.X86.HasBMI2, cpu.X86.HasADX = true, true, true, true
		cpu.X86.HasAVX, cpu.X86.HasLZCNT, cpu.X86.HasRDSEED = has, has, has
		if f := HostFeatures(); f.FMA != has || f.BMI != has || f.SHA != has {
			t.Errorf("with AVX, LZCNT and RDSEED %v, the features are %+v", has, f)
		}
	}
}
