// The operations of a BytePermuter, against what Go computes byte by byte.

package masm_test

import (
	"math/bits"
	"testing"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/jit/masm"
)

// withPermuter runs test with random bytes in the registers.
func withPermuter(t *testing.T, test func(*vectorRig, masm.BytePermuter)) {
	inEachShape(t, func(r *vectorRig, s masm.Shape) {
		if p, is := r.asm.(masm.BytePermuter); is && p.PermutesBytes() {
			for i := range r.file.registers {
				r.file.registers[i] = r.random(s.Lane)
			}
			test(r, p)
		}
	})
}

func TestPermutingBytes(t *testing.T) {
	withPermuter(t, func(r *vectorRig, p masm.BytePermuter) {
		in, a, b, c := r.file.registers, r.register(0), r.register(1), r.register(2)
		check := func(dst int, emit func(), byteAt func(i int) byte) {
			r.file.registers = in
			listing := r.run(dst, emit)
			for i, got := range r.file.registers[dst] {
				if got != byteAt(i) {
					r.t.Fatalf("{%s} gives %#x in byte %d, want %#x\n%x", listing, got, i, byteAt(i), in)
				}
			}
		}
		check(2, func() { p.PermuteBytes(c, a, b) }, func(i int) byte { return in[1][in[0][i]%64] })
		for dst := range 2 {
			check(dst, func() { p.PermuteBytesOfTwo(r.register(dst), a, b, c) }, func(i int) byte { return in[1+in[0][i]/64%2][in[0][i]%64] })
		}
		check(2, func() { p.BytesAtBits(c, a, b) }, func(i int) byte { return byte(bits.RotateLeft64(in[1].lane(8, i/8), -int(in[0][i]))) })
		for i := range in[1] { // so that the sums fit
			in[1][i] = byte(int8(in[1][i]) / 2)
		}
		check(2, func() { p.MulBytePairs(c, a, b) }, func(i int) byte {
			return byte((int64(in[0][i&^1])*in[1].signed(1, i&^1) + int64(in[0][i|1])*in[1].signed(1, i|1)) >> (i % 2 * 8))
		})
	})
}

func TestStoreFirstBytes(t *testing.T) {
	withPermuter(t, func(r *vectorRig, p masm.BytePermuter) {
		count, want := pick(r.rig, 0, masm.PermutedBytes, r.IntN(masm.PermutedBytes)), r.random(classfile.Byte)
		r.file.memory = want
		copy(want[:count], r.file.registers[0][:])
		listing := r.run(-1, func() {
			r.asm.Move(masm.Long, masm.T1, masm.K(count))
			p.StoreFirstBytes(r.memory(), r.register(0), masm.T1)
		})
		if r.file.memory != want {
			r.t.Fatalf("{%s} leaves %x, want %x", listing, r.file.memory, want)
		}
	})
}
