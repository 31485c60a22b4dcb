// Package bignum multiplies the magnitudes of BigIntegers, which are ints with the most significant first.
//
// It works in 64-bit words, and sums a product column by column, so that nothing is stored but the result.
// One factor has its words least significant first and the other last, which makes each column a dot product.
package bignum

import "math/bits"

// A column is a sum of products, in three words.
type column struct{ lo, hi, top uint64 }

func (c column) plusProduct(x, y uint64) column {
	hi, lo := bits.Mul64(x, y)
	lo, carry := bits.Add64(c.lo, lo, 0)
	hi, carry = bits.Add64(c.hi, hi, carry)
	top, _ := bits.Add64(c.top, 0, carry)
	return column{lo, hi, top}
}

func (c column) plus(d column) column {
	lo, carry := bits.Add64(c.lo, d.lo, 0)
	hi, carry := bits.Add64(c.hi, d.hi, carry)
	top, _ := bits.Add64(c.top, d.top, carry)
	return column{lo, hi, top}
}

// plusDot adds the product of each word of x and the same of y.
func (c column) plusDot(x, y []uint64) column {
	y = y[:len(x)]
	for i, word := range x {
		c = c.plusProduct(word, y[i])
	}
	return c
}

// carried returns what c leaves for the next column.
func (c column) carried() column { return column{c.hi, c.top, 0} }

func words(ints int) int { return (ints + 1) / 2 }

// word returns the word of x that is i from the least significant.
func word(x []uint32, i int) uint64 {
	low := len(x) - 1 - 2*i
	if low == 0 {
		return uint64(x[0])
	}
	return uint64(x[low-1])<<32 | uint64(x[low])
}

// setWord stores as much of a word as z has room for.
func setWord(z []uint32, i int, w uint64) {
	if low := len(z) - 1 - 2*i; low > 0 {
		z[low-1], z[low] = uint32(w>>32), uint32(w)
	} else if low == 0 {
		z[0] = uint32(w)
	}
}

// A workspace hands out words.
type workspace []uint64

func (w workspace) rising(x []uint32) ([]uint64, workspace) {
	taken := w[:words(len(x))]
	for i := range taken {
		taken[i] = word(x, i)
	}
	return taken, w[len(taken):]
}

func (w workspace) falling(x []uint32) ([]uint64, workspace) {
	taken := w[:words(len(x))]
	for i := range taken {
		taken[len(taken)-1-i] = word(x, i)
	}
	return taken, w[len(taken):]
}

// The sizes of workspace that go on the stack. Go clears it, so a small product must not have a large one.
const small, medium = 32, 256

// Multiply sets z, which is as long as both factors together, to their product.
func Multiply(z, x, y []uint32) {
	switch size := words(len(x)) + words(len(y)); {
	case size == 2:
		hi, lo := bits.Mul64(word(x, 0), word(y, 0))
		setWord(z, 0, lo)
		setWord(z, 1, hi)
	case size <= small:
		make(workspace, small).multiply(z, x, y)
	case size <= medium:
		make(workspace, medium).multiply(z, x, y)
	default:
		make(workspace, size).multiply(z, x, y)
	}
}

func (w workspace) multiply(z, x, y []uint32) {
	a, w := w.rising(x)
	b, _ := w.falling(y)
	var c column
	if len(x) == len(y) && &x[0] == &y[0] {
		for k := range 2 * len(a) {
			c = c.plusSquareColumn(a, b, k)
			setWord(z, k, c.lo)
			c = c.carried()
		}
		return
	}
	for k := range len(a) + len(b) {
		first := max(0, k+1-len(b))
		c = c.plusDot(a[first:min(k+1, len(a))], b[len(b)-1-k+first:])
		setWord(z, k, c.lo)
		c = c.carried()
	}
}

// plusSquareColumn adds a column of a square, in which all products but the middle one come twice.
func (c column) plusSquareColumn(rising, falling []uint64, k int) column {
	first := max(0, k+1-len(rising))
	half := column{}.plusDot(rising[first:(k+1)/2], falling[len(rising)-1-k+first:])
	if c = c.plus(half).plus(half); k%2 == 0 {
		c = c.plusProduct(rising[k/2], rising[k/2])
	}
	return c
}

// Montgomery sets z to x·y/R modulo m, where R is 2 to the number of bits in each of them, which have
// an even number of ints. The factors must be less than m, and inverse·m must be -1 modulo 2^64.
func Montgomery(z, x, y, m []uint32, inverse uint64) {
	switch size := 4 * words(len(m)); {
	case size <= 2*small:
		make(workspace, 2*small).montgomery(z, x, y, m, inverse)
	case size <= medium:
		make(workspace, medium).montgomery(z, x, y, m, inverse)
	default:
		make(workspace, size).montgomery(z, x, y, m, inverse)
	}
}

// montgomery adds to the product the multiple q·m that clears its lower half. The upper half then takes the place of q.
func (w workspace) montgomery(z, x, y, m []uint32, inverse uint64) {
	a, w := w.rising(x)
	b, w := w.falling(y)
	modulus, w := w.falling(m)
	n, squares := len(a), &x[0] == &y[0]
	q := w[:n]
	var c column
	for k := range 2 * n {
		first := max(0, k+1-n)
		if squares {
			c = c.plusSquareColumn(a, b, k)
		} else {
			c = c.plusDot(a[first:min(k+1, n)], b[n-1-k+first:])
		}
		if c = c.plusDot(q[first:min(k, n)], modulus[n-1-k+first:]); k < n {
			q[k] = c.lo * inverse
			c = c.plusProduct(q[k], modulus[n-1])
		} else {
			q[k-n] = c.lo
		}
		c = c.carried()
	}

	var borrow uint64
	for i := range q {
		a[i], borrow = bits.Sub64(q[i], modulus[n-1-i], borrow)
	}
	keep := -(borrow &^ c.lo) // a mask, so that the time does not tell whether it was less than m
	for i := range q {
		setWord(z, i, q[i]&keep|a[i]&^keep)
	}
}

// MulAdd adds k·x to z, which is as long, and returns the carry.
func MulAdd(z, x []uint32, k uint32) uint32 {
	var carry uint64
	for i := range words(len(x)) {
		c := column{lo: word(z, i)}.plus(column{lo: carry}).plusProduct(word(x, i), uint64(k))
		if setWord(z, i, c.lo); 2*i+1 == len(x) {
			return uint32(c.lo >> 32)
		}
		carry = c.hi
	}
	return uint32(carry)
}
