// Constants: those that fit in an instruction, and the making of those that do not.

package arm64

import (
	"math/bits"

	"github.com/lungo-vm/lungo/jit/masm"
)

// signed returns the value that k has in an operation of the kind.
func signed(kind masm.Kind, k int64) int64 {
	if masm.Has64Bits(kind) {
		return k
	}
	return int64(int32(k))
}

// arithmeticImmediate returns the fields for a number to add: 12 bits, perhaps shifted by 12.
func arithmeticImmediate(k uint64) (field uint32, ok bool) {
	if k < 1<<12 {
		return uint32(k) << 10, true
	}
	return 1<<22 | uint32(k>>12)<<10, k&^(0xfff<<12) == 0
}

// logicalImmediate returns the fields for a mask: one run of ones, rotated, in an element that repeats.
func logicalImmediate(kind masm.Kind, k int64) (field uint32, ok bool) {
	mask := uint64(k)
	if !masm.Has64Bits(kind) {
		mask = mask<<32 | uint64(uint32(mask))
	}
	if mask == 0 || ^mask == 0 {
		return 0, false
	}
	// Rotate the start of a run down to bit 0. The element is then that run, and as many zeros as are on top.
	rotation := bits.TrailingZeros64(mask &^ bits.RotateLeft64(mask, 1))
	aligned := bits.RotateLeft64(mask, -rotation)
	ones := bits.TrailingZeros64(^aligned)
	size := ones + bits.LeadingZeros64(aligned)
	n, immr, imms := size>>6, -rotation&(size-1), (-size<<1|(ones-1))&63
	return uint32(n<<22 | immr<<16 | imms<<10), bits.RotateLeft64(mask, size) == mask
}

// withConstant emits one of the instructions from add to eor, with k as its second source.
func (a *Assembler) withConstant(op opcode, kind masm.Kind, dst, left register, k int64) {
	var field uint32
	var fits bool
	if k = signed(kind, k); op >= and {
		field, fits = logicalImmediate(kind, k)
	} else {
		if k < 0 && -k > 0 && -k < 1<<24 { // the opposite operation sets the same flags
			op, k = [...]opcode{add: sub, adds: subs, sub: add, subs: adds}[op], -k
		}
		field, fits = arithmeticImmediate(uint64(k))
	}
	switch {
	case fits:
		a.emit(op-add+addImmediate, sf(kind)|field|fields(dst, left, 0))
	case (op == add || op == sub) && uint64(k) < 1<<24:
		a.withConstant(op, kind, dst, left, k&^0xfff)
		a.withConstant(op, kind, dst, dst, k&0xfff)
	default:
		a.emit(op, sf(kind)|fields(dst, left, a.constant(kind, constantScratch, k)))
	}
}

// constant returns a general register that holds k: the zero register, or else scratch.
func (a *Assembler) constant(kind masm.Kind, scratch register, k int64) register {
	if signed(kind, k) == 0 {
		return zero
	}
	a.moveConstant(kind, scratch, k)
	return scratch
}

// moveConstant starts from all zeros or all ones, whichever is nearer, and sets the 16-bit pieces that differ.
func (a *Assembler) moveConstant(kind masm.Kind, dst register, k int64) {
	if dst.isFloat() {
		a.move(kind, dst, a.constant(kind, constantScratch, k))
		return
	}
	if k>>32 == 0 {
		kind = masm.Int
	}
	differing := func(background int64) (pieces uint) {
		for i := range width(kind) / 16 {
			if uint16((k^background)>>(16*i)) != 0 {
				pieces |= 1 << i
			}
		}
		return pieces
	}
	op, flip, pieces := movz, int64(0), differing(0)
	if others := differing(-1); bits.OnesCount(others) < bits.OnesCount(pieces) {
		op, flip, pieces = movn, -1, others
	}
	if bits.OnesCount(pieces) > 1 {
		if field, fits := logicalImmediate(kind, k); fits {
			a.emit(orrImmediate, sf(kind)|field|fields(dst, zero, 0))
			return
		}
	}
	for pieces = max(pieces, 1); pieces != 0; pieces &= pieces - 1 {
		i := bits.TrailingZeros(pieces)
		a.emit(op, sf(kind)|uint32(i)<<21|uint32(uint16((k^flip)>>(16*i)))<<5|fields(dst, 0, 0))
		op, flip = movk, 0
	}
}
