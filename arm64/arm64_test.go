// Every form, decoded again. These tests run on any host; those of package masm execute the code.

package arm64

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"strings"
	"testing"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
)

// The registers numbered 3, 4 and 5 in each file.
const (
	r3, r4, r5 = masm.FirstGeneral, masm.FirstGeneral + 1, masm.FirstGeneral + 2
	f3, f4, f5 = masm.FloatTemp + 3, masm.FloatTemp + 4, masm.FloatTemp + 5

	i32, i64, f32, f64 = masm.Int, masm.Long, masm.Float, masm.Double
)

// A checker compares what has been emitted since the last comparison with a listing.
type checker struct {
	*Assembler
	t *testing.T
}

func newChecker(t *testing.T) checker {
	c := checker{New(Features{LSE: true}), t}
	c.Begin(0)
	return c
}

func (c checker) is(want string) {
	c.t.Helper()
	code, err := c.End()
	var lines []string
	for at := 0; at < len(code); at += instructionSize {
		text, _ := c.Disassemble(code[at:], uint64(c.Origin)+uint64(at))
		lines = append(lines, text)
	}
	if got := strings.Join(lines, "; "); err != nil || got != want {
		c.t.Errorf("got  %s (%v)\nwant %s", got, err, want)
	}
	c.Begin(0)
}

func TestEveryForm(t *testing.T) {
	c := newChecker(t)
	for _, part := range []func(checker){constants, addresses, orderings, arithmetic, conversions, branches, calls} {
		part(c)
	}
	for op := add; op < opcodeCount; op++ {
		if c.forms[op] == 0 {
			t.Errorf("opcode %d was not tested", op)
		}
	}
}

func constants(c checker) {
	for _, test := range []struct {
		kind masm.Kind
		dst  masm.Reg
		src  masm.Operand
		want string
	}{
		{i32, r3, masm.K(0), "mov w3, #0x0"},
		{i32, r3, masm.K(0xffff), "mov w3, #0xffff"},
		{i32, r3, masm.K(-1), "mov w3, #0xffffffff"},
		{i32, r3, masm.K(math.MinInt32), "mov w3, #0x80000000"},
		{i32, r3, masm.K(0x12345), "mov w3, #0x2345; movk w3, #0x1, lsl #16"},
		{i64, r3, masm.K(-2), "mov x3, #0xfffffffffffffffe"},
		{i64, r3, masm.K(0xfffffffe), "mov w3, #0xfffffffe"},
		{i64, r3, masm.K(math.MinInt64), "mov x3, #0x8000000000000000"},
		{i64, r3, masm.K(0x5555555555555555), "mov x3, #0x5555555555555555"},
		{i64, r3, masm.K(0x7f1200003456), "mov x3, #0x3456; movk x3, #0x7f12, lsl #32"},
		{f64, f3, masm.K(0), "fmov d3, xzr"},
		{f32, f3, masm.K(0x3f800000), "mov w17, #0x3f800000; fmov s3, w17"},
		{i32, r3, masm.R(r4), "mov w3, w4"},
		{i64, r3, masm.R(r3), ""},
		{f64, f3, masm.R(f4), "fmov d3, d4"},
		{i64, r3, masm.R(f4), "fmov x3, d4"},
	} {
		c.Move(test.kind, test.dst, test.src)
		c.is(test.want)
	}
}

func addresses(c checker) {
	indexed := func(shift uint8, disp int32) masm.Mem { return masm.Mem{Base: r4, Index: r5, Shift: shift, Disp: disp} }
	for _, test := range []struct {
		kind masm.Kind
		r    masm.Reg
		at   masm.Mem
		want string
	}{
		{classfile.Boolean, r3, masm.At(r4, 4095), "ldrb w3, [x4,#4095]"},
		{classfile.Byte, r3, masm.At(r4, 4096), "add x16, x4, #0x1, lsl #12; ldrsb w3, [x16]"},
		{classfile.Char, r3, masm.At(r4, 8190), "ldrh w3, [x4,#8190]"},
		{classfile.Short, r3, masm.At(r4, 255), "ldursh w3, [x4,#255]"},
		{i32, r3, masm.At(r4, 257), "mov w17, #0x101; ldr w3, [x4,x17]"},
		{i32, r3, masm.At(r4, -256), "ldur w3, [x4,#-256]"},
		{i32, r3, masm.At(r4, -260), "mov x17, #0xfffffffffffffefc; ldr w3, [x4,x17]"},
		{i64, r3, masm.At(r4, 32760), "ldr x3, [x4,#32760]"},
		{i64, r3, masm.At(r4, 1<<24-8), "add x16, x4, #0xfff, lsl #12; ldr x3, [x16,#4088]"},
		{i64, r3, masm.At(r4, 1<<24), "mov w17, #0x1000000; ldr x3, [x4,x17]"},
		{i64, r3, masm.At(r4, math.MinInt32), "mov x17, #0xffffffff80000000; ldr x3, [x4,x17]"},
		{f32, f3, indexed(2, 0), "ldr s3, [x4,x5,lsl #2]"},
		{f64, f3, indexed(0, 0), "ldr d3, [x4,x5]"},
		{i32, r3, indexed(3, 0), "add x16, x4, x5, lsl #3; ldr w3, [x16]"},
		{i32, r3, indexed(2, 16), "add x16, x4, x5, lsl #2; ldr w3, [x16,#16]"},
		{i32, r3, masm.Mem{Index: r5, Shift: 3, Disp: 8}, "add x16, xzr, x5, lsl #3; ldr w3, [x16,#8]"},
		{masm.Vector, f3, masm.At(r4, 65520), "ldr q3, [x4,#65520]"},
		{masm.Vector, f3, indexed(0, -16), "add x16, x4, x5; ldur q3, [x16,#-16]"},
	} {
		c.Load(masm.Plain(test.kind), test.r, test.at)
		c.is(test.want)
		c.Store(masm.Plain(test.kind), test.at, masm.R(test.r))
		c.is(strings.NewReplacer("ldrs", "str", "ldurs", "stur", "ld", "st").Replace(test.want))
	}
	c.Store(masm.Plain(f64), masm.At(r4, 8), masm.K(0))
	c.is("str xzr, [x4,#8]")
	c.Store(masm.Plain(classfile.Byte), indexed(0, meta.CardsStart), masm.K(1))
	c.is("mov w27, #0x1; add x16, x4, x5; mov w17, #0x34000000; strb w27, [x16,x17]")
	c.Increment(masm.At(masm.SP, 8))
	c.is("ldr w27, [x23,#8]; add w27, w27, #0x1; str w27, [x23,#8]")
	c.LoadAddress(r3, indexed(3, -1))
	c.is("add x3, x4, x5, lsl #3; sub x3, x3, #0x1")
	c.LoadAddress(r3, masm.Mem{Disp: 7})
	c.is("mov w3, #0x7")
}

// No emulator on x86-64 can show that a barrier is missing.
func orderings(c checker) {
	for _, test := range []struct {
		kind        masm.Kind
		r           masm.Reg
		load, store string
	}{
		{classfile.Boolean, r3, "ldarb w3, [x4]", "stlrb w3, [x4]"},
		{classfile.Byte, r3, "ldarb w3, [x4]; sxtb w3, w3", "stlrb w3, [x4]"},
		{classfile.Char, r3, "ldarh w3, [x4]", "stlrh w3, [x4]"},
		{classfile.Short, r3, "ldarh w3, [x4]; sxth w3, w3", "stlrh w3, [x4]"},
		{classfile.Reference, r3, "ldar w3, [x4]", "stlr w3, [x4]"},
		{i64, r3, "ldar x3, [x4]", "stlr x3, [x4]"},
		{f32, f3, "ldar w27, [x4]; fmov s3, w27", "fmov w27, s3; stlr w27, [x4]"},
		{f64, f3, "ldar x27, [x4]; fmov d3, x27", "fmov x27, d3; stlr x27, [x4]"},
	} {
		c.Load(masm.Plain(test.kind)|regcode.Volatile, test.r, masm.At(r4, 0))
		c.is(test.load)
		for _, ordering := range []regcode.Access{regcode.Volatile, regcode.Release} {
			c.Store(masm.Plain(test.kind)|ordering, masm.At(r4, 0), masm.R(test.r))
			c.is(test.store)
		}
	}
	c.Fence(true)
	c.is("dmb ish")
	c.Fence(false)
	c.is("dmb ishld; dmb ishst")
	c.StoreFence()
	c.is("dmb ishst")

	c.CompareAndSwap(i32, masm.At(r3, 4), r4, r5)
	c.is("add x16, x3, #0x4; mov w0, w4; casal w0, w5, [x16]")
	c.CompareAndSwap(i64, masm.At(r3, 0), r4, r5)
	if word := binary.LittleEndian.Uint32(c.Code[4:]); word != 0xc8e0fc65 { // the decoder cannot vouch for this one
		c.t.Errorf("casal is %#x", word)
	}
	c.is("mov x0, x4; casal x0, x5, [x3]")
	c.features.LSE = false
	c.CompareAndSwap(i64, masm.At(r3, 0), r4, r5)
	c.is("ldaxr x0, [x3]; cmp x0, x4; b.ne 0x18; stlxr w27, x5, [x3]; cbnz w27, 0x0; dmb ish")
}

func arithmetic(c checker) {
	for _, test := range []struct {
		operator regcode.Operator
		kind     masm.Kind
		right    masm.Operand
		want     string
	}{
		{regcode.Add, i32, masm.R(r5), "add w3, w4, w5"},
		{regcode.Add, i64, masm.K(4095), "add x3, x4, #0xfff"},
		{regcode.Add, i64, masm.K(-4096), "sub x3, x4, #0x1, lsl #12"},
		{regcode.Add, i32, masm.K(1<<24 - 1), "add w3, w4, #0xfff, lsl #12; add w3, w3, #0xfff"},
		{regcode.Add, i32, masm.K(1 << 24), "mov w17, #0x1000000; add w3, w4, w17"},
		{regcode.Sub, i64, masm.K(math.MinInt64), "mov x17, #0x8000000000000000; sub x3, x4, x17"},
		{regcode.Sub, i32, masm.M(masm.At(r3, 0)), "ldr w27, [x3]; sub w3, w4, w27"},
		{regcode.And, i32, masm.K(-2), "and w3, w4, #0xfffffffe"},
		{regcode.And, i64, masm.K(0), "and x3, x4, xzr"},
		{regcode.Or, i64, masm.K(5), "mov w17, #0x5; orr x3, x4, x17"},
		{regcode.Xor, i64, masm.K(1), "eor x3, x4, #0x1"},
		{regcode.Xor, i32, masm.R(r5), "eor w3, w4, w5"},
		{regcode.Mul, i32, masm.R(r5), "mul w3, w4, w5"},
		{regcode.Mul, i64, masm.K(8), "lsl x3, x4, #3"},
		{regcode.Div, i64, masm.R(r5), "sdiv x3, x4, x5"},
		{regcode.DivUnsigned, i64, masm.R(r5), "udiv x3, x4, x5"},
		{regcode.Rem, i32, masm.R(r5), "sdiv w17, w4, w5; msub w3, w17, w5, w4"},
		{regcode.MulHigh, i64, masm.R(r5), "smulh x3, x4, x5"},
		{regcode.MulHighUnsigned, i64, masm.R(r5), "umulh x3, x4, x5"},
		{regcode.MulHighUnsigned, i32, masm.R(r5), "umull x3, w4, w5; lsr x3, x3, #32"},
		{regcode.MulHigh, i32, masm.R(r5), "smull x3, w4, w5; lsr x3, x3, #32"},
		{regcode.Shl, i32, masm.R(r5), "lsl w3, w4, w5"},
		{regcode.Shr, i64, masm.R(r5), "asr x3, x4, x5"},
		{regcode.Ushr, i64, masm.R(r5), "lsr x3, x4, x5"},
		{regcode.Shl, i32, masm.K(31), "lsl w3, w4, #31"},
		{regcode.Shr, i64, masm.K(63), "asr x3, x4, #63"},
		{regcode.Ushr, i32, masm.K(33), "lsr w3, w4, #1"},
		{regcode.RotateLeft, i32, masm.K(1), "ror w3, w4, #31"},
		{regcode.RotateLeft, i64, masm.K(63), "ror x3, x4, #1"},
		{regcode.Min, i32, masm.R(r5), "cmp w4, w5; csel w3, w4, w5, lt"},
		{regcode.Max, i64, masm.R(r5), "cmp x4, x5; csel x3, x4, x5, gt"},
		{regcode.CompareL, i64, masm.R(r5), "cmp x4, x5; cset w3, ne; cneg w3, w3, lt"},
		{regcode.CompareL, f32, masm.R(f5), "fcmp s4, s5; cset w3, ne; cneg w3, w3, lt"},
		{regcode.CompareG, f64, masm.R(f5), "fcmp d4, d5; cset w3, ne; cneg w3, w3, mi"},
		{regcode.Add, f32, masm.R(f5), "fadd s3, s4, s5"},
		{regcode.Sub, f64, masm.R(f5), "fsub d3, d4, d5"},
		{regcode.Mul, f64, masm.M(masm.At(r5, 0)), "ldr d31, [x5]; fmul d3, d4, d31"},
		{regcode.Div, f32, masm.R(f5), "fdiv s3, s4, s5"},

		{regcode.Neg, i64, masm.Operand{}, "neg x3, x4"},
		{regcode.LeadingZeros, i32, masm.Operand{}, "clz w3, w4"},
		{regcode.TrailingZeros, i64, masm.Operand{}, "rbit x3, x4; clz x3, x3"},
		{regcode.BitCount, i32, masm.Operand{}, "fmov s31, w4; cnt v31.8b, v31.8b; uaddlv h31, v31.8b; fmov w3, s31"},
		{regcode.Neg, f32, masm.Operand{}, "fneg s3, s4"},
		{regcode.Abs, f64, masm.Operand{}, "fabs d3, d4"},
		{regcode.Sqrt, f64, masm.Operand{}, "fsqrt d3, d4"},
		{regcode.Floor, f64, masm.Operand{}, "frintm d3, d4"},
		{regcode.Ceil, f32, masm.Operand{}, "frintp s3, s4"},
		{regcode.Rint, f64, masm.Operand{}, "frintn d3, d4"},
		{regcode.Min, f64, masm.R(f5), "fmin d3, d4, d5"},
		{regcode.Max, f32, masm.R(f5), "fmax s3, s4, s5"},
		{regcode.ReverseBytes, i64, masm.Operand{}, "rev x3, x4"},
	} {
		dst, left := third(test.kind), third(test.kind)+1
		if test.operator >= regcode.CompareL {
			dst = r3
		}
		if test.right.Class == masm.Absent {
			c.Unary(test.operator, test.kind, dst, left)
		} else {
			c.Binary(test.operator, test.kind, dst, left, test.right)
		}
		c.is(test.want)
	}
	c.Prefetch(masm.At(r3, 64))
	c.is("prfm pstl2keep, [x3,#64]")
	c.MultiplyAdd(f64, f3, f4, f5, f3)
	c.is("fmadd d3, d4, d5, d3")
}

func third(kind masm.Kind) masm.Reg {
	if masm.IsFloat(kind) {
		return f3
	}
	return r3
}

func conversions(c checker) {
	for op, want := range map[regcode.Op]string{
		regcode.I2J: "sxtw x3, w4", regcode.I2F: "scvtf s3, w4", regcode.I2D: "scvtf d3, w4",
		regcode.J2I: "mov w3, w4", regcode.J2F: "scvtf s3, x4", regcode.J2D: "scvtf d3, x4",
		regcode.F2I: "fcvtzs w3, s4", regcode.F2J: "fcvtzs x3, s4", regcode.F2D: "fcvt d3, s4",
		regcode.D2I: "fcvtzs w3, d4", regcode.D2J: "fcvtzs x3, d4", regcode.D2F: "fcvt s3, d4",
		regcode.I2B: "sxtb w3, w4", regcode.I2C: "uxth w3, w4", regcode.I2S: "sxth w3, w4",
	} {
		c.Convert(op.Info().Type, op.ConvertsTo(), third(op.ConvertsTo()), third(op.Info().Type)+1)
		c.is(want)
	}
}

func (c checker) here() masm.Label {
	l := c.NewLabel()
	c.Bind(l)
	return l
}

func branches(c checker) {
	for _, test := range []struct {
		cond        masm.Cond
		kind        masm.Kind
		left, right masm.Operand
		want        string
	}{
		{regcode.Eq, i32, masm.R(r3), masm.K(0), "cbz w3, 0x0"},
		{regcode.Ne, i64, masm.M(masm.At(r3, 0)), masm.K(0), "ldr x27, [x3]; cbnz x27, 0x0"},
		{regcode.Lt, i32, masm.R(r3), masm.K(4095), "cmp w3, #0xfff; b.lt 0x0"},
		{regcode.Ge, i32, masm.R(r3), masm.K(-4095), "cmn w3, #0xfff; b.ge 0x0"},
		{regcode.Gt, i64, masm.R(r3), masm.K(-4097), "mov w17, #0x1001; cmn x3, x17; b.gt 0x0"},
		{masm.Below, i64, masm.R(r3), masm.M(masm.At(r4, 0)), "ldr x27, [x4]; cmp x3, x27; b.cc 0x0"},
		{masm.NoBits, i32, masm.R(r3), masm.K(3), "tst w3, #0x3; b.eq 0x0"},
		{masm.AnyBits, i64, masm.R(r3), masm.R(r4), "tst x3, x4; b.ne 0x0"},
		{regcode.Lt, f64, masm.R(f3), masm.R(f4), "fcmp d3, d4; b.mi 0x0"},
		{regcode.NotLe, f32, masm.R(f3), masm.R(f4), "fcmp s3, s4; b.hi 0x0"},
	} {
		c.Branch(test.cond, test.kind, test.left, test.right, c.here())
		c.is(test.want)
	}
	c.Select(masm.Above, i32, r3, masm.K(7), i64, r4, masm.K(1), masm.K(0))
	c.is("cmp w3, #0x7; mov w0, #0x1; csel x4, x0, xzr, hi")
	first, second := c.here(), c.NewLabel()
	c.JumpTable(r3, []masm.Label{first, second})
	c.Bind(second)
	c.JumpTo(r4)
	c.is("adr x16, 0xc; add x16, x16, x3, lsl #2; br x16; b 0x0; b 0x14; br x4")
}

func calls(c checker) {
	c.Call(r3)
	c.Return()
	c.is("adr x16, 0xc; str x16, [x23,#-8]!; blr x3; ldr x30, [x23],#8; ret")
	const stub, furthest = 0x20000000, 0x28000000 - 8
	c.Begin(furthest)
	c.CallStub(stub)
	c.is("adr x16, 0x28000004; str x16, [x23,#-8]!; bl 0x20000000")
	c.Begin(furthest + 4)
	c.CallStub(stub)
	c.is("mov w17, #0x20000000; add x17, x24, x17; adr x16, 0x28000010; str x16, [x23,#-8]!; blr x17")
}

func TestEveryMask(t *testing.T) {
	c := newChecker(t)
	for size := 2; size <= 64; size *= 2 {
		for ones := 1; ones < size; ones++ {
			element := (uint64(1)<<ones - 1) * (math.MaxUint64 / (math.MaxUint64 >> (64 - size)))
			for rotation := range size {
				mask := bits.RotateLeft64(element, rotation)
				c.Binary(regcode.Xor, i64, r3, r4, masm.K(int64(mask)))
				c.is(fmt.Sprintf("eor x3, x4, #%#x", mask))
				if size <= 32 {
					c.Binary(regcode.Xor, i32, r3, r4, masm.K(int64(mask)))
					c.is(fmt.Sprintf("eor w3, w4, #%#x", uint32(mask)))
				}
			}
		}
	}
}

func TestBranchBackAtTheEndOfItsReach(t *testing.T) {
	const reach = 1 << 20
	for distance, want := range map[int]string{reach: "cbz w3, 0x0", reach + 4: "cbnz w3, 0x10000c"} {
		c := newChecker(t)
		top := c.here()
		for c.Size() < distance {
			c.StoreFence()
			c.nextIsland = 2 * reach // an island would blur the distance
		}
		c.Branch(regcode.Eq, i32, masm.R(r3), masm.K(0), top)
		code, err := c.End()
		if got, _ := c.Disassemble(code[distance:], uint64(distance)); err != nil || got != want {
			t.Errorf("%d bytes on: got %s (%v), want %s", distance, got, err, want)
		}
	}
}

func TestRegistersOfGoAreLeftAlone(t *testing.T) {
	seen := map[register]bool{18: true, 28: true, 29: true}
	for _, r := range append(hardware[:], addressScratch, constantScratch, valueScratch, returnStack, link) {
		if seen[r] {
			t.Errorf("register %d has two uses", r)
		}
		seen[r] = true
	}
}

func TestOperatorOfTheWrongKind(t *testing.T) {
	c := newChecker(t)
	c.Unary(regcode.Sqrt, i32, r3, r4)
	if _, err := c.End(); err == nil {
		t.Error("no error")
	}
}
