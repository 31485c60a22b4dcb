// The rig that runs one operation on random registers and values, and checks every register afterwards.

package masm_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lungo-vm/lungo/internal/enter"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/masm/masmtest"
	"github.com/lungo-vm/lungo/mmap"
)

var temporaries = []masm.Reg{masm.T0, masm.T1, masm.T2, masm.FloatTemp}

// registers has the bits of each register. It is also how they lie in the frame.
type registers [64]uint64

type rig struct {
	*masmtest.Machine
	*rand.Rand
	t              *testing.T
	general, float []masm.Reg
	load, save     meta.Offset // stubs that move all registers from and to the frame
	data           mmap.Range  // what memory operands point into

	// The present trial.
	pool   []masm.Reg // few registers, so that operands often share one
	before registers
}

// onHost runs test with the processor's extensions, and without.
func onHost(t *testing.T, test func(*rig)) {
	for name, basic := range map[string]bool{"extended": false, "basic": true} {
		t.Run(name, func(t *testing.T) { test(newRig(t, masmtest.Host(basic))) })
	}
}

func newRig(t *testing.T, a masm.Assembler) *rig {
	r := &rig{Machine: masmtest.New(t, a), Rand: rand.New(rand.NewPCG(1, 2)), t: t}
	r.general, r.float = []masm.Reg{masm.T0, masm.T1, masm.T2}, []masm.Reg{masm.FloatTemp}
	general, float := a.Registers()
	for i := range masm.Reg(general) {
		r.general = append(r.general, masm.FirstGeneral+i)
	}
	for i := range masm.Reg(float) {
		r.float = append(r.float, masm.FirstFloat+i)
	}
	stub := func(move func(masm.Reg, masm.Mem)) meta.Offset {
		return r.Install(func() {
			for _, reg := range slices.Concat(r.general, r.float) {
				move(reg, masm.At(masm.FP, int32(reg)*8))
			}
			a.Return()
		})
	}
	r.load = stub(func(reg masm.Reg, at masm.Mem) { a.Load(masm.Plain(masm.Long), reg, at) })
	r.save = stub(func(reg masm.Reg, at masm.Mem) { a.Store(masm.Plain(masm.Long), at, masm.R(reg)) })
	r.data = r.Space.Sub(1<<20, 1024)
	return r
}

func pick[T any](r *rig, choices ...T) T { return choices[r.IntN(len(choices))] }

// cut returns bits as a register of the kind holds them.
func cut(kind masm.Kind, bits uint64) uint64 {
	if kind == masm.Long || kind == masm.Double {
		return bits
	}
	return uint64(uint32(bits))
}

// begin starts a trial whose operands keep clear of the given registers.
func (r *rig) begin(avoid ...masm.Reg) {
	r.pool = r.pool[:0]
	for _, file := range [][]masm.Reg{r.general, r.float} {
		for end := len(r.pool) + 3; len(r.pool) < end; {
			if reg := pick(r, file...); !slices.Contains(avoid, reg) && !slices.Contains(r.pool, reg) {
				r.pool = append(r.pool, reg)
			}
		}
	}
	for i := range r.before {
		r.before[i] = r.Uint64()
	}
}

// reg returns a register for a value of the kind.
func (r *rig) reg(kind masm.Kind) masm.Reg {
	if masm.IsFloat(kind) {
		return pick(r, r.pool[3:]...)
	}
	return pick(r, r.pool[:3]...)
}

// value returns the bits of a value that is often at the edge of what a type, or an instruction's field, can hold.
func (r *rig) value(kind masm.Kind) uint64 {
	near := int64(1)<<pick(r, 0, 1, 5, 6, 7, 8, 12, 15, 16, 24, 31, 32, 63, r.IntN(64)) + int64(r.IntN(3)-1)
	n := pick(r, near, -near, near<<12, int64(r.IntN(4)-2), r.Int64()>>r.IntN(64), int64(r.Uint64()), 0x0101010101010101*int64(r.IntN(256)))
	f := pick(r, float64(n), float64(n)+0.5, r.NormFloat64(), math.NaN(), math.Inf(r.IntN(2)-1), math.Copysign(0, r.NormFloat64()),
		math.Float64frombits(r.Uint64()), math.SmallestNonzeroFloat32, math.SmallestNonzeroFloat64)
	switch kind {
	case masm.Float:
		return uint64(math.Float32bits(float32(f)))
	case masm.Double:
		return math.Float64bits(f)
	}
	return cut(kind, uint64(n))
}

// input returns a register that holds a value of the kind, and is no part of the address in beside.
func (r *rig) input(kind masm.Kind, beside masm.Operand) masm.Reg {
	for {
		reg := r.reg(kind)
		if !beside.Uses(reg) {
			r.before[reg] = r.value(kind)
			return reg
		} else if kind == masm.Long || beside.Class == masm.Register {
			return reg
		}
	}
}

// mem returns an address of any form, and sets its registers so that it lands in data.
func (r *rig) mem(aligned bool) masm.Mem {
	m := masm.Mem{Base: pick(r, r.reg(masm.Long), r.reg(masm.Long), masm.NoReg), Disp: pick(r, 0, int32(r.value(masm.Int)), int32(r.value(masm.Int)<<3))}
	if m.Base == masm.NoReg || r.IntN(2) == 0 {
		m.Index, m.Shift = r.reg(masm.Long), uint8(r.IntN(4))
	}
	mask := ^uint64(0)
	if aligned {
		m.Disp, mask = m.Disp&^7, ^uint64(7)
	}
	rest := uint64(r.data.Start) + uint64(r.data.Size/2) - uint64(m.Disp)
	switch m.Base {
	case masm.NoReg:
		r.before[m.Index] = rest >> m.Shift & mask
	case m.Index:
		r.before[m.Index] = rest / (1 + 1<<m.Shift) & mask
	default:
		r.before[m.Index] &= mask
		r.before[masm.NoReg] = 0
		r.before[m.Base] = rest - r.before[m.Index]<<m.Shift
	}
	return m
}

func (r *rig) address(m masm.Mem) mmap.Addr {
	r.before[masm.NoReg] = 0
	return mmap.Addr(r.before[m.Base] + r.before[m.Index]<<m.Shift + uint64(m.Disp))
}

// operand returns an operand of one of the classes, with a value of the kind.
func (r *rig) operand(kind masm.Kind, classes ...masm.Class) masm.Operand {
	switch pick(r, classes...) {
	case masm.Register:
		return masm.R(r.input(kind, masm.Operand{}))
	case masm.Constant: // what lies above a 32-bit one must not count
		return masm.K(int64(r.value(kind) | pick(r, 0, r.Uint64())&^cut(kind, math.MaxUint64)))
	}
	m := r.mem(false)
	*mmap.At[uint64](r.address(m)) = r.value(kind) | r.Uint64()&^cut(kind, math.MaxUint64)
	return masm.M(m)
}

// bits returns the value that o has before the trial.
func (r *rig) bits(kind masm.Kind, o masm.Operand) uint64 {
	switch o.Class {
	case masm.Register:
		return cut(kind, r.before[o.Reg])
	case masm.Constant:
		return cut(kind, uint64(o.Bits))
	}
	return cut(kind, *mmap.At[uint64](r.address(o.Mem)))
}

// A result is what a register must hold afterwards. The zero result is none.
type result struct {
	reg  masm.Reg
	kind masm.Kind
	bits uint64
	// anyNaN lets one NaN stand for another, since arithmetic may make any.
	anyNaN bool
}

func (want result) matches(got uint64) bool {
	if want.reg.IsFloat() {
		got = cut(want.kind, got)
	}
	return got == want.bits || want.anyNaN && masm.IsFloat(want.kind) && math.IsNaN(toFloat(want.kind, got)) && math.IsNaN(toFloat(want.kind, want.bits))
}

// check runs what emit emits. All of it must decode, and only want.reg and the overwritten registers may change.
func (r *rig) check(name string, want result, overwritten []masm.Reg, emit func()) {
	r.t.Helper()
	var from, to int
	start := r.Install(func() {
		r.Asm.CallStub(r.load)
		from = r.Asm.Size()
		emit()
		to = r.Asm.Size()
		r.Asm.CallStub(r.save)
		r.EmitRequest(enter.Returned)
	})
	name = fmt.Sprintf("%s {%s}", name, masmtest.Listing(r.Asm, r.Code[from:to], 0))
	if strings.Contains(name, "?") {
		r.t.Fatalf("%s does not decode", name)
	}
	fp, sp, after := r.FP, r.SP, mmap.At[registers](r.FP)
	*after = r.before
	if r.Run(start); r.FP != fp || r.SP != sp {
		r.t.Fatalf("%s moves FP or SP", name)
	}
	for i, got := range after {
		switch reg := masm.Reg(i); {
		case reg == want.reg && reg != masm.NoReg:
			if !want.matches(got) {
				r.t.Fatalf("%s gives %#x, want %#x", name, got, want.bits)
			}
		case got != r.before[reg] && !slices.Contains(overwritten, reg):
			r.t.Fatalf("%s overwrites register %d", name, reg)
		}
	}
}
