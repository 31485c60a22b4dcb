// The way back from a number in a record to a Go value.

package meta

import (
	"sync"
	"sync/atomic"
)

// A Directory numbers Go values from 1, so that records can name them without holding
// Go pointers. Reading takes no lock. The zero value is ready to use.
type Directory[T any] struct {
	mu     sync.Mutex
	values atomic.Pointer[[]*T]
}

// Add numbers the given values consecutively, and returns the first number.
func (d *Directory[T]) Add(values ...*T) uint32 {
	d.mu.Lock()
	defer d.mu.Unlock()
	all := d.All()
	first := uint32(len(all)) + 1
	all = append(all, values...)
	d.values.Store(&all)
	return first
}

// Get returns the value with the number id.
func (d *Directory[T]) Get(id uint32) *T { return (*d.values.Load())[id-1] }

// All returns the values added so far. The caller must not change them.
func (d *Directory[T]) All() []*T {
	if all := d.values.Load(); all != nil {
		return *all
	}
	return nil
}
