// The arithmetic that only the library's intrinsics ask for.

package masm_test

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"math/bits"
	"testing"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/elementary"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
)

// moveBits is Compress if gathers is set, and otherwise Expand.
func moveBits(x, mask uint64, gathers bool) (moved uint64) {
	for packed := 0; mask != 0; packed, mask = packed+1, mask&(mask-1) {
		if spread := bits.TrailingZeros64(mask); gathers {
			moved |= x >> spread & 1 << packed
		} else {
			moved |= x >> packed & 1 << spread
		}
	}
	return moved
}

func intrinsicResult(operator regcode.Operator, kind masm.Kind, x, y, z uint64) uint64 {
	a, b, c, unused := toFloat(kind, x), toFloat(kind, y), toFloat(kind, z), 64-width(kind)
	high, _ := bits.Mul64(x<<unused, y)
	fused := math.FMA(a, b, c)
	if kind == masm.Float {
		fused = float64(elementary.FMA32(float32(a), float32(b), float32(c)))
	}
	return [...]uint64{
		regcode.Min: fromFloat(kind, min(a, b)), regcode.Max: fromFloat(kind, max(a, b)),
		regcode.Rint: fromFloat(kind, math.RoundToEven(a)), regcode.MultiplyAdd: fromFloat(kind, fused),
		regcode.MulHighUnsigned: high, regcode.Compress: moveBits(x, y, true), regcode.Expand: moveBits(x, y, false),
		regcode.ReverseBytes: bits.ReverseBytes64(x) >> unused, regcode.ReverseBits: bits.Reverse64(x) >> unused,
	}[operator]
}

func TestIntrinsicOperators(t *testing.T) {
	onHost(t, func(r *rig) {
		trial := func(operator regcode.Operator, kind masm.Kind) {
			var overwritten []masm.Reg
			if operator == regcode.MulHighUnsigned {
				overwritten = temporaries
			}
			r.begin(overwritten...)
			x := r.input(kind, masm.Operand{})
			y, z, dst := r.input(kind, masm.Operand{}), r.input(kind, masm.Operand{}), r.reg(kind)
			a, b, c := r.bits(kind, masm.R(x)), r.bits(kind, masm.R(y)), r.bits(kind, masm.R(z))
			want := result{dst, kind, intrinsicResult(operator, kind, a, b, c), masm.IsFloat(kind)}
			r.check(fmt.Sprintf("%v on %v %#x, %#x, %#x", operator, kind, a, b, c), want, overwritten, func() {
				switch {
				case operator == regcode.MultiplyAdd:
					r.Asm.MultiplyAdd(kind, dst, x, y, z)
				case operator >= regcode.Neg:
					r.Asm.Unary(operator, kind, dst, x)
				default:
					r.Asm.Binary(operator, kind, dst, x, masm.R(y))
				}
			})
		}
		r.each(floats, []regcode.Operator{regcode.Min, regcode.Max, regcode.Rint, regcode.MultiplyAdd}, trial)
		r.each(integers, []regcode.Operator{regcode.MulHighUnsigned, regcode.Compress, regcode.Expand, regcode.ReverseBytes, regcode.ReverseBits}, trial)
	})
}

func TestUpdateCRC32C(t *testing.T) {
	onHost(t, func(r *rig) {
		a, table := r.Asm.(masm.CryptoAssembler), crc32.MakeTable(crc32.Castagnoli)
		for i := 0; i < trials && a.Has(masm.CRC32C); i++ {
			r.begin()
			kind, sum, data := pick(r, masm.Long, classfile.Boolean), r.pool[0], r.pool[1]
			r.before[sum] = r.value(masm.Int)
			want := ^crc32.Update(^uint32(r.before[sum]), table, binary.LittleEndian.AppendUint64(nil, r.before[data])[:kind.Size()])
			r.check("CRC32C", result{reg: sum, kind: masm.Int, bits: uint64(want)}, nil, func() { a.UpdateCRC32C(kind, sum, data) })
		}
	})
}
