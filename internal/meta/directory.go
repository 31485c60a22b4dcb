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

// Put numbers a value. It gets the number of one that was removed, or else the next.
func (d *Directory[T]) Put(value *T) (id uint32) {
	d.put(1, func(int) *T { return value }, func(_ *T, given uint32) { id = given })
	return id
}

// PutAll is Put for several values, and shows numbered each with its number. Those are consecutive unless any were removed.
func (d *Directory[T]) PutAll(values []T, numbered func(value *T, id uint32)) {
	d.put(len(values), func(i int) *T { return &values[i] }, numbered)
}

func (d *Directory[T]) put(count int, value func(i int) *T, numbered func(value *T, id uint32)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	next := uint32(len(d.slots())) + 1
	if missing := count - len(d.vacant); missing > 0 {
		d.values.Store(new(append(d.slots(), make([]atomic.Pointer[T], missing)...)))
	}
	for i := range count {
		id := next
		if n := len(d.vacant); n > 0 {
			id, d.vacant = d.vacant[n-1], d.vacant[:n-1]
		} else {
			next++
		}
		d.slots()[id-1].Store(value(i))
		numbered(value(i), id)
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

// Fill gives a value to a reserved number.
func (d *Directory[T]) Fill(id uint32, value *T) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.slots()[id-1].Store(value)
}

// FillAll is Fill for the numbers from first on.
func (d *Directory[T]) FillAll(first uint32, values []T) {
	d.mu.Lock()
	defer d.mu.Unlock()
	slots := d.slots()[first-1:]
	for i := range values {
		slots[i].Store(&values[i])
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
