// Go values that Java refers to by number, where it would hold a pointer from C.

package posix

import (
	"sync"

	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/throw"
)

// A Table gives each of its values a nonzero number. The zero Table is empty.
type Table[T any] struct {
	mu     sync.RWMutex
	values map[int64]T
	last   int64
}

// Add returns the number of a new entry.
func (t *Table[T]) Add(value T) int64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.values == nil {
		t.values = map[int64]T{}
	}
	t.last++
	t.values[t.last] = value
	return t.last
}

// Remove forgets an entry, and returns its value if it was there.
func (t *Table[T]) Remove(number int64) (value T, found bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	value, found = t.values[number]
	delete(t.values, number)
	return value, found
}

// With returns a native that calls f with the value whose number is its first argument after any receiver.
func (t *Table[T]) With(f func(*native.Call, T) error) native.Func {
	return func(c *native.Call) error {
		arg := 1
		if c.Method.IsStatic() {
			arg = 0
		}
		t.mu.RLock()
		value, open := t.values[c.Long(arg)]
		t.mu.RUnlock()
		if !open {
			return throw.New(throw.IllegalStateException, "the stream has been closed")
		}
		return f(c, value)
	}
}
