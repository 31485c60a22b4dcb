// Records: a row of lists, which are written as they lie in memory and read where they lie in the file.

package journal

import "github.com/lungo-vm/lungo/mmap"

const (
	alignment = 8 // of a record
	sumSize   = 4 // it starts with the checksum of the rest
)

// An Encoder writes a record.
type Encoder struct{ bytes []byte }

func (e *Encoder) align(to uintptr) {
	e.bytes = append(e.bytes, make([]byte, -uintptr(len(e.bytes))&(to-1))...)
}

// Put writes a value, which must hold no Go pointers.
func Put[T any](e *Encoder, value T) {
	e.align(mmap.AlignOf[T]())
	e.bytes = append(e.bytes, mmap.BytesOf(&value)...)
}

// PutList is Put for any number of values.
func PutList[T any](e *Encoder, values []T) {
	Put(e, uint32(len(values)))
	e.align(mmap.AlignOf[T]())
	e.bytes = append(e.bytes, mmap.BytesOfAll(values)...)
}

// A Record is what an earlier run has added. It must be read with the types that wrote it.
type Record struct {
	in   *contents
	slot slot
	next mmap.Addr
}

// Spend reports whether the caller is the first to ask. From then on, Records leaves out r and those that are older.
func (r *Record) Spend() bool { return !r.in.set(r.slot, spent) }

// Take reads what Put wrote.
func Take[T any](r *Record) T { return take[T](r, 1)[0] }

// TakeList reads what PutList wrote. The result is read-only.
func TakeList[T any](r *Record) []T { return take[T](r, int(Take[uint32](r))) }

func take[T any](r *Record, n int) []T {
	start := mmap.AlignUp(r.next, mmap.Addr(mmap.AlignOf[T]()))
	r.next = start + mmap.Addr(uintptr(n)*mmap.SizeOf[T]())
	return mmap.Slice[T](start, n)
}
