// The inflater's input: a stream of bits that arrives in fragments.

package zlib

import "encoding/binary"

// bitReader reads the current fragment, least significant bit first. It reads ahead freely, and
// unread makes the count of consumed bytes exact again.
type bitReader struct {
	src  []byte
	pos  int    // the next byte of src to load
	bits uint64 // above the low n bits are zeros or a preview of src[pos:], never other values
	n    uint
}

// refilled returns a reader's state with at least 56 bits loaded. src[pos:] must have 8 bytes.
// It works on values so that the decoding loop can keep them in registers.
func refilled(src []byte, pos int, bits uint64, n uint) (int, uint64, uint) {
	bits |= binary.LittleEndian.Uint64(src[pos:pos+8]) << (n & 63)
	return pos + int((63-n)>>3), bits, n | 56
}

// fill loads at least 56 bits, or else the whole fragment.
func (r *bitReader) fill() {
	if r.pos+8 <= len(r.src) {
		r.pos, r.bits, r.n = refilled(r.src, r.pos, r.bits, r.n)
		return
	}
	for ; r.n < 56 && r.pos < len(r.src); r.pos++ {
		r.bits |= uint64(r.src[r.pos]) << r.n
		r.n += 8
	}
}

// has reports whether n bits are there to take.
func (r *bitReader) has(n uint) bool {
	if r.n < n {
		r.fill()
	}
	return r.n >= n
}

// take removes n loaded bits and returns them.
func (r *bitReader) take(n uint) uint32 {
	value := r.bits & (1<<(n&63) - 1)
	r.bits >>= n & 63
	r.n -= n
	return uint32(value)
}

// align skips to the next byte boundary.
func (r *bitReader) align() {
	r.take(r.n % 8)
}

// unread gives the whole bytes that are loaded but unused back to the fragment. They cannot come
// from an earlier one, because bytes are carried over only for a step that needs them all.
func (r *bitReader) unread() {
	r.pos -= int(r.n / 8)
	r.n %= 8
	r.bits &= 1<<r.n - 1
}
