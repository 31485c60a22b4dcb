// Memory for a graph's nodes, used again by each compilation so that compiling does not feed Go's collector.

package ssa

const chunkSize = 512

type arena[T any] struct {
	chunks [][]T
	count  int // how many are taken, or were skipped at the end of a chunk
}

func (a *arena[T]) reset() { a.count = 0 }

func (a *arena[T]) at(i int) *T { return &a.chunks[i/chunkSize][i%chunkSize] }

// take returns n elements, which hold whatever they last did.
func (a *arena[T]) take(n int) []T {
	if n > chunkSize {
		return make([]T, n)
	}
	if room := chunkSize - a.count%chunkSize; n > room {
		a.count += room
	}
	if a.count/chunkSize == len(a.chunks) {
		a.chunks = append(a.chunks, make([]T, chunkSize))
	}
	start := a.count % chunkSize
	taken := a.chunks[a.count/chunkSize][start : start+n : start+n]
	a.count += n
	return taken
}

// Zeroed returns n zero elements, in the memory of s if that is enough.
func Zeroed[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n, n+n/4)
	}
	clear(s[:n])
	return s[:n]
}
