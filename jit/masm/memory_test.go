// Moves, loads, stores and atomics on the host's back end, with addresses of every form.

package masm_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"testing"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/mmap"
)

var fieldKinds = append([]masm.Kind{classfile.Boolean, classfile.Byte, classfile.Char, classfile.Short, classfile.Reference}, kinds...)

// scramble fills the data with noise, and returns a copy.
func (r *rig) scramble() []byte {
	words := mmap.Slice[uint64](r.data.Start, int(r.data.Size/8))
	for i := range words {
		words[i] = r.Uint64()
	}
	return bytes.Clone(r.data.Bytes())
}

// expectWritten checks that the data differs from old only by the bytes at m.
func (r *rig) expectWritten(old []byte, m masm.Mem, written []byte) {
	r.t.Helper()
	if copy(old[r.address(m)-r.data.Start:], written); !bytes.Equal(r.data.Bytes(), old) {
		r.t.Fatalf("%v does not write just %x", r.Machine, written)
	}
}

func bytesOf(kind masm.Kind, bits uint64) []byte {
	return binary.LittleEndian.AppendUint64(nil, bits)[:kind.Size()]
}

// eitherFile returns the kind, or the one of its width that lives in the other sort of register.
func (r *rig) eitherFile(kind masm.Kind) masm.Kind {
	switch kind {
	case masm.Int, masm.Float:
		return pick(r, masm.Int, masm.Float)
	case masm.Long, masm.Double:
		return pick(r, masm.Long, masm.Double)
	}
	return kind
}

func TestMove(t *testing.T) {
	onHost(t, func(r *rig) {
		for range 10 * trials {
			r.begin()
			kind := pick(r, kinds...)
			src, dst := r.operand(r.eitherFile(kind), masm.Register, masm.Constant, masm.Memory), r.reg(r.eitherFile(kind))
			r.check("move", result{reg: dst, kind: kind, bits: r.bits(kind, src)}, nil, func() { r.Asm.Move(kind, dst, src) })
		}
	})
}

func TestLoad(t *testing.T) {
	onHost(t, func(r *rig) {
		for range 10 * trials {
			r.begin()
			r.scramble()
			kind, ordering := pick(r, fieldKinds...), pick(r, 0, 0, regcode.Volatile)
			src, dst := r.mem(ordering != 0), r.reg(r.eitherFile(kind))
			want := result{reg: dst, kind: kind, bits: extend(kind, *mmap.At[uint64](r.address(src)))}
			r.check(fmt.Sprint("load of ", kind), want, nil, func() { r.Asm.Load(masm.Plain(kind)|ordering, dst, src) })
		}
	})
}

func TestStore(t *testing.T) {
	onHost(t, func(r *rig) {
		for range 10 * trials {
			kind, ordering := pick(r, fieldKinds...), pick(r, 0, 0, regcode.Volatile, regcode.Release)
			src, overwritten := r.beginWith(r.eitherFile(kind), pick(r, masm.Register, masm.Constant))
			old, dst := r.scramble(), r.mem(ordering != 0)
			r.check(fmt.Sprint("store of ", kind), result{}, overwritten, func() { r.Asm.Store(masm.Plain(kind)|ordering, dst, src) })
			r.expectWritten(old, dst, bytesOf(kind, r.bits(kind, src)))
		}
	})
}

func TestVector(t *testing.T) {
	onHost(t, func(r *rig) {
		for range 2 * trials {
			r.begin()
			old, m, via := r.scramble(), r.mem(false), r.reg(masm.Double)
			at, fixed := r.address(m)-r.data.Start, masm.At(masm.Base, int32(r.Base.OffsetOf(r.data.Start)))
			r.check("vector", result{}, []masm.Reg{via}, func() {
				r.Asm.Load(masm.Plain(masm.Vector), via, m)
				r.Asm.Store(masm.Plain(masm.Vector), fixed, masm.R(via))
				r.Asm.Load(masm.Plain(masm.Vector), via, masm.At(fixed.Base, fixed.Disp+16))
				r.Asm.Store(masm.Plain(masm.Vector), m, masm.R(via))
			})
			copy(old, old[at:at+16])
			r.expectWritten(old, m, old[16:32])
		}
	})
}

func TestLoadAddress(t *testing.T) {
	onHost(t, func(r *rig) {
		for range 4 * trials {
			r.begin()
			src, dst := r.mem(false), r.reg(masm.Long)
			r.check("address", result{reg: dst, kind: masm.Long, bits: uint64(r.address(src))}, nil, func() { r.Asm.LoadAddress(dst, src) })
		}
	})
}

func TestCompareAndSwap(t *testing.T) {
	onHost(t, func(r *rig) {
		for range 2 * trials {
			r.begin(masm.T0)
			kind, at := pick(r, integers...), r.mem(true)
			expected, replacement := r.input(kind, masm.M(at)), r.input(kind, masm.M(at))
			old, found := r.scramble(), r.before[expected]^pick[uint64](r, 0, 1<<r.UintN(width(kind)))
			copy(mmap.Slice[byte](r.address(at), 8), bytesOf(kind, found))
			r.check("swap", result{reg: masm.T0, kind: kind, bits: found}, nil, func() { r.Asm.CompareAndSwap(kind, at, expected, replacement) })
			if found == r.before[expected] {
				found = r.before[replacement]
			}
			r.expectWritten(old, at, bytesOf(kind, found))
		}
	})
}

func TestIncrement(t *testing.T) {
	onHost(t, func(r *rig) {
		for range trials {
			r.begin()
			old, at := r.scramble(), r.mem(false)
			count := *mmap.At[uint64](r.address(at))
			r.check("increment", result{}, nil, func() { r.Asm.Increment(at) })
			r.expectWritten(old, at, bytesOf(masm.Int, count+1))
		}
	})
}

func TestFencesAndPaddingChangeNoRegister(t *testing.T) {
	onHost(t, func(r *rig) {
		r.begin()
		r.check("fences", result{}, nil, func() {
			r.Asm.Fence(true)
			r.Asm.Fence(false)
			r.Asm.StoreFence()
			r.Asm.AlignLoop()
		})
	})
}
