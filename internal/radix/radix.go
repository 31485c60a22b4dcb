// Package radix sorts numbers a byte at a time, which compares nothing and so mispredicts no branch.
package radix

import (
	"sync"
	"unsafe"
)

// A Word is the bits of a number.
type Word interface{ ~uint32 | ~uint64 }

// An Order says what the bits mean.
type Order bool

// The orders. Floating-point numbers must not be NaN; a negative zero comes before a positive one.
const (
	Integers Order = false
	Floats   Order = true
)

// A Sorter lends out the arrays that the passes work in. The zero value is ready to use.
type Sorter[W Word] struct{ spares sync.Pool }

// Sort puts numbers in ascending order. It reads each only once, so it comes to no harm if another thread changes them.
func (s *Sorter[W]) Sort(numbers []W, order Order) {
	spare, _ := s.spares.Get().(*[]W)
	if spare == nil || len(*spare) < 2*len(numbers) {
		spare = new(make([]W, 2*len(numbers)))
	}
	defer s.spares.Put(spare)

	size := int(unsafe.Sizeof(numbers[0]))
	sign, flipped := W(1)<<(8*size-1), W(0) // flipped is the rest of the bits, if they run backwards below zero
	if order == Floats {
		flipped = ^sign
	}
	from, to := (*spare)[:len(numbers)], (*spare)[len(numbers):][:len(numbers)]
	var counts [8][256]int32
	for i, n := range numbers {
		key := n ^ (sign | -(n>>(8*size-1))&flipped)
		from[i] = key
		for place := 0; place < size; place += 4 {
			digits, c := uint32(key>>(8*place&63)), (*[4][256]int32)(counts[place:])
			c[0][byte(digits)]++
			c[1][byte(digits>>8)]++
			c[2][byte(digits>>16)]++
			c[3][byte(digits>>24)]++
		}
	}
	for place := range size {
		if int(counts[place][byte(from[0]>>(8*place))]) < len(from) { // or else all have the same byte there
			distribute(from, to, &counts[place], uint(8*place))
			from, to = to, from
		}
	}
	for i, key := range from {
		numbers[i] = key ^ (sign | -(^key>>(8*size-1))&flipped)
	}
}

// distribute orders the keys by one byte, and otherwise keeps their order.
func distribute[W Word](from, to []W, counts *[256]int32, shift uint) {
	var next [256]int32
	for digit := range 255 {
		next[digit+1] = next[digit] + counts[digit]
	}
	for _, key := range from {
		place := &next[byte(key>>(shift&63))]
		to[*place] = key
		*place++
	}
}
