// Reading and writing Java's arrays, which may move while a system call waits.

package posix

import (
	"math/bits"
	"sync"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/throw"
	"github.com/lungo-vm/lungo/mmap"
)

// Buffers of up to maxPooled bytes are kept, since fresh pages cost several times more than copying.
const (
	minPooled = 8 << 10
	maxPooled = 4 << 20
)

// Buffers lends memory that stands in for a byte[] during a system call. The zero value is ready.
type Buffers struct{ pool sync.Pool }

// with lends size bytes to f. A large request is not split, since programs rely on
// one read filling an array from a file, and on one write appending atomically.
func (b *Buffers) with(size int, f func(buffer []byte) error) error {
	if size > maxPooled {
		pages, err := mmap.Allocate(uintptr(size))
		if err != nil {
			return throw.New(throw.OutOfMemoryError, err.Error())
		}
		defer pages.Release() //nolint:errcheck // unmapping a whole mapping cannot fail
		pages.PreferHugePages()
		return f(pages.Bytes())
	}
	buffer, _ := b.pool.Get().(*[]byte)
	if buffer == nil || len(*buffer) < size {
		buffer = new(make([]byte, max(minPooled, 1<<bits.Len(uint(size-1)))))
	}
	defer b.pool.Put(buffer)
	return f((*buffer)[:size])
}

// Read has read fill the part of a byte[] that the arguments from i on describe, and returns
// the count as InputStream.read does. read may block the thread, and returns 0 at the end.
func (b *Buffers) Read(c *native.Call, i int, read func(buffer []byte) (int, error)) error {
	length, err := checkRange(c, i)
	if err != nil || length == 0 {
		return Return(c, 0, err)
	}
	return b.with(length, func(buffer []byte) error {
		n, err := read(buffer)
		if err != nil || n <= 0 {
			return Return(c, -1, err)
		}
		return Return(c, copy(Bytes(c, i), buffer[:n]), nil)
	})
}

// Write passes write a copy of the part of a byte[] that the arguments from i on describe, unless that is empty.
func (b *Buffers) Write(c *native.Call, i int, write func(data []byte) error) error {
	length, err := checkRange(c, i)
	if err != nil || length == 0 {
		return err
	}
	return b.with(length, func(buffer []byte) error {
		copy(buffer, Bytes(c, i))
		return write(buffer)
	})
}

func checkRange(c *native.Call, i int) (length int, err error) {
	array, offset, length := c.Ref(i), Int(c, i+1), Int(c, i+2)
	switch {
	case array == heap.Null:
		return 0, throw.NullPointer()
	case offset < 0 || length < 0 || offset+length > c.Heap.Length(array):
		return 0, throw.New(throw.IndexOutOfBoundsException, "")
	}
	return length, nil
}
