// Big-endian access to the bytes of a class file.

package classfile

import (
	"encoding/binary"
	"unsafe"
)

// reader consumes a byte slice. Past the end it yields zeros and sets short, so callers test once, afterwards.
type reader struct {
	data  []byte
	pos   int
	short bool
}

func (r *reader) giveUp() { r.pos, r.short = len(r.data), true }

func (r *reader) bytes(n int) []byte {
	if n > len(r.data)-r.pos {
		r.giveUp()
		return nil
	}
	r.pos += n
	return r.data[r.pos-n : r.pos : r.pos]
}

func (r *reader) rest() []byte { return r.bytes(len(r.data) - r.pos) }

func (r *reader) u1() uint8 {
	if b := r.bytes(1); b != nil {
		return b[0]
	}
	return 0
}

func (r *reader) u2() uint16 {
	if b := r.bytes(2); b != nil {
		return binary.BigEndian.Uint16(b)
	}
	return 0
}

func (r *reader) u4() uint32 {
	if b := r.bytes(4); b != nil {
		return binary.BigEndian.Uint32(b)
	}
	return 0
}

func (r *reader) index() Index { return Index(r.u2()) }

// count reads the length of a table whose entries take at least size bytes each.
// A table that cannot fit counts as empty, which bounds loops and allocations by the size of the input.
func (r *reader) count(size int) int {
	n := int(r.u2())
	if n*size > len(r.data)-r.pos {
		r.giveUp()
		return 0
	}
	return n
}

// indexes reads a table of constant pool indexes.
func (r *reader) indexes() []Index {
	list := make([]Index, r.count(2))
	for i := range list {
		list[i] = r.index()
	}
	return list
}

// attributes steps over an attributes table and returns a view of it, which is empty if the table is cut off.
// The data of r must start where that of the pool does.
func (r *reader) attributes(pool *Pool) Attributes {
	start := r.pos
	for range r.count(6) {
		r.index()
		r.bytes(int(r.u4()))
	}
	if r.short {
		return Attributes{}
	}
	return Attributes{pool, uint32(start)}
}

// done reports whether the reader has consumed exactly its data.
func (r *reader) done() bool { return !r.short && r.pos == len(r.data) }

// view returns b as a string without copying it.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
