// Reading and writing Java's arrays, which may move while a system call waits.

package posix

import (
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/throw"
	"github.com/lungo-vm/lungo/mmap"
)

// Buffers of up to maxPooled bytes are kept, since fresh pages cost several times more than copying.
// The first large one is not, since a program that reads one file whole would be left with twice its size.
const (
	minPooled = 8 << 10
	large     = 4 << 20
	maxPooled = 32 << 20
)

// Buffers lends memory that stands in for a byte[] during a system call. The zero value is ready.
type Buffers struct {
	pool      sync.Pool
	lentLarge atomic.Bool
}

// A Loan stands in for part of a byte[]. It has no Bytes if that is empty, or if the request has failed.
type Loan struct {
	Bytes  []byte
	pooled *[]byte
	pages  mmap.Range
}

// ForRead lends room for the part of a byte[] that the arguments from i on describe. A large request is not
// split, since programs rely on one read filling an array from a file, and on one write appending atomically.
func (b *Buffers) ForRead(c *native.Call, i int) (Loan, error) {
	size, err := checkRange(c, i)
	switch {
	case size == 0:
		return Loan{}, err
	case size > maxPooled, size > large && !b.lentLarge.Swap(true):
		pages, err := mmap.Allocate(uintptr(size))
		if err != nil {
			return Loan{}, throw.New(throw.OutOfMemoryError, err.Error())
		}
		pages.PreferHugePages()
		return Loan{Bytes: pages.Bytes()[:size], pages: pages}, nil
	}
	buffer, _ := b.pool.Get().(*[]byte)
	if buffer == nil || len(*buffer) < size {
		buffer = new(make([]byte, max(minPooled, 1<<bits.Len(uint(size-1)))))
	}
	return Loan{Bytes: (*buffer)[:size], pooled: buffer}, nil
}

// ForWrite lends a copy of such a part.
func (b *Buffers) ForWrite(c *native.Call, i int) (Loan, error) {
	loan, err := b.ForRead(c, i)
	if err == nil {
		copy(loan.Bytes, Bytes(c, i))
	}
	return loan, err
}

// Return ends a loan that has Bytes.
func (b *Buffers) Return(loan Loan) {
	if loan.pooled != nil {
		b.pool.Put(loan.pooled)
	} else {
		_ = loan.pages.Release() // unmapping a whole mapping cannot fail
	}
}

// Deliver copies the outcome of a read to the array, and returns the count as InputStream.read does.
func (loan Loan) Deliver(c *native.Call, i, n int, exception error) error {
	if exception != nil || n <= 0 {
		return Return(c, -1, exception)
	}
	return Return(c, copy(Bytes(c, i), loan.Bytes[:n]), nil)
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
