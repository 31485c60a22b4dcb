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
	values atomic.Pointer[[]atomic.Pointer[T]]
	vacant []uint32
}

// Add numbers the given values consecutively, and returns the first number.
func (d *Directory[T]) Add(values ...*T) uint32 {
	d.mu.Lock()
	defer d.mu.Unlock()
	slots := d.slots()
	first := uint32(len(slots)) + 1
	slots = append(slots, make([]atomic.Pointer[T], len(values))...)
	fill(slots[first-1:], values)
	d.values.Store(&slots)
	return first
}

// Put is Add for one value, which may get the number of one that was removed.
func (d *Directory[T]) Put(value *T) (id uint32) {
	d.PutAll([]*T{value}, func(_ *T, given uint32) { id = given })
	return id
}

// PutAll is Put for several values, and shows numbered each with its number. Those are consecutive unless any were removed.
func (d *Directory[T]) PutAll(values []*T, numbered func(value *T, id uint32)) {
	d.mu.Lock()
	for ; len(values) > 0 && len(d.vacant) > 0; values = values[1:] {
		id := d.vacant[len(d.vacant)-1]
		d.vacant = d.vacant[:len(d.vacant)-1]
		d.slots()[id-1].Store(values[0])
		numbered(values[0], id)
	}
	d.mu.Unlock()
	if len(values) > 0 {
		first := d.Add(values...)
		for i, value := range values {
			numbered(value, first+uint32(i))
		}
	}
}

// Remove leaves nil in place of the value with the number id, which no record may name any more.
func (d *Directory[T]) Remove(id uint32) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.vacant = append(d.vacant, id)
	d.slots()[id-1].Store(nil)
}

// Reserve sets the first n numbers of an empty directory aside. Their values are nil until Fill gives them.
func (d *Directory[T]) Reserve(n int) { d.values.Store(new(make([]atomic.Pointer[T], n, 2*n))) }

// Fill gives values to the reserved numbers from first on.
func (d *Directory[T]) Fill(first uint32, values ...*T) {
	d.mu.Lock()
	defer d.mu.Unlock()
	fill(d.slots()[first-1:], values)
}

func fill[T any](slots []atomic.Pointer[T], values []*T) {
	for i, value := range values {
		slots[i].Store(value)
	}
}

// Get returns the value with the number id.
func (d *Directory[T]) Get(id uint32) *T { return (*d.values.Load())[id-1].Load() }

// All returns a copy of the values added so far.
func (d *Directory[T]) All() []*T {
	slots := d.slots()
	all := make([]*T, len(slots))
	for i := range slots {
		all[i] = slots[i].Load()
	}
	return all
}

func (d *Directory[T]) slots() []atomic.Pointer[T] {
	if slots := d.values.Load(); slots != nil {
		return *slots
	}
	return nil
}
