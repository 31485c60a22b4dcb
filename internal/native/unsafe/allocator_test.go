package unsafe

import (
	"bytes"
	"math"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/lungo-vm/lungo/mmap"
)

func TestSizeClasses(t *testing.T) {
	sizes := map[int]uintptr{}
	for size := uintptr(headerSize + 1); size <= largestSmall; size++ {
		index, rounded := sizeClass(size)
		again, _ := sizeClass(rounded)
		if rounded < size || rounded > size+max(size/4, alignment) || rounded%alignment != 0 || again != index || index >= sizeClasses {
			t.Fatalf("size %d is in class %d of size %d, which is in class %d", size, index, rounded, again)
		}
		if other, seen := sizes[index]; seen && other != rounded {
			t.Fatalf("class %d has sizes %d and %d", index, other, rounded)
		}
		sizes[index] = rounded
	}
}

func TestBlocksKeepTheirContents(t *testing.T) {
	var a allocator
	var workers sync.WaitGroup
	for worker := range 4 {
		workers.Go(func() { churn(t, &a, rand.New(rand.NewPCG(1, uint64(worker)))) })
	}
	workers.Wait()
}

// churn replaces and resizes blocks at random, each filled with a byte of its own.
func churn(t *testing.T, a *allocator, random *rand.Rand) {
	var blocks [32]struct {
		at   mmap.Addr
		want []byte
	}
	for range 1000 {
		b, size := &blocks[random.IntN(len(blocks))], 1+random.IntN(1<<random.IntN(largestShift+3))
		var err error
		switch {
		case b.at == 0:
			b.at = a.allocate(uintptr(size))
		case random.IntN(2) == 0:
			b.at, err = a.reallocate(b.at, uintptr(size))
		default:
			err = a.free(b.at)
			b.at, b.want = a.allocate(uintptr(size)), nil
		}
		if err != nil || b.at == 0 || b.at%alignment != 0 {
			t.Errorf("got %#x, %v for %d bytes", b.at, err, size)
			return
		}
		memory := mmap.Slice[byte](b.at, size)
		if kept := min(size, len(b.want)); !bytes.Equal(memory[:kept], b.want[:kept]) {
			t.Errorf("the block at %#x has changed", b.at)
		}
		b.want = bytes.Repeat([]byte{byte(random.Int())}, size)
		copy(memory, b.want)
	}
}

func TestFreedBlockIsReused(t *testing.T) {
	var a allocator
	first := a.allocate(100)
	if err := a.free(first); err != nil {
		t.Fatal(err)
	}
	if second := a.allocate(100); second != first {
		t.Errorf("got %#x after freeing %#x", second, first)
	}
}

func TestImpossibleSize(t *testing.T) {
	var a allocator
	if at := a.allocate(math.MaxInt64); at != 0 {
		t.Errorf("allocated %#x", at)
	}
	if at, err := a.reallocate(a.allocate(1), math.MaxInt64); at != 0 || err != nil {
		t.Errorf("reallocated to %#x, %v", at, err)
	}
}
