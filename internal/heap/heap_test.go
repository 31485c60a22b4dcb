package heap

import (
	"bytes"
	"slices"
	"testing"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/meta"
)

const (
	testHeap     = 64 << 10
	first    Ref = meta.HeapStart >> WordShift
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newHeap(t *testing.T) *Heap {
	space, err := meta.NewSpace(testHeap)
	check(t, err)
	t.Cleanup(func() { check(t, space.Release()) })
	check(t, space.Sub(meta.HeapStart, testHeap).Commit())
	return New(space)
}

func TestStoreNarrowsAndLoadExtends(t *testing.T) {
	const stored = Value(0x1122_3344_8596_a7b3)
	h := newHeap(t)
	for kind, want := range map[classfile.Kind]Value{
		classfile.Boolean: 1, classfile.Byte: 0xffff_ffb3, classfile.Char: 0xa7b3, classfile.Short: 0xffff_a7b3,
		classfile.Int: 0x8596_a7b3, classfile.Float: 0x8596_a7b3, classfile.Reference: 0x8596_a7b3,
		classfile.Long: stored, classfile.Double: stored,
	} {
		memory := Field[uint64](h, first, 8)
		*memory = 0
		h.Store(first, 8, kind, stored)
		if got := h.Load(first, 8, kind); got != want {
			t.Errorf("%v: got %#x, want %#x", kind, got, want)
		}
		if *memory>>(8*kind.Size()) != 0 {
			t.Errorf("%v: the store spilled over: %#x", kind, *memory)
		}
	}
}

func TestBarrierDirtiesTheCardOfTheField(t *testing.T) {
	h := newHeap(t)
	start := h.Address(first, 0)
	cards := h.Cards(start, 4*CardSize)
	*Field[int32](h, first, LengthOffset) = 1000
	for name, c := range map[string]struct {
		store func()
		want  []byte
	}{
		"field":      {func() { h.SetRef(first, CardSize-4, first) }, []byte{1, 0, 0, 0}},
		"element":    {func() { h.SetElement(first, (2*CardSize-ElementsOffset)/4, first) }, []byte{0, 0, 1, 0}},
		"any kind":   {func() { h.Store(first, CardSize, classfile.Reference, RefValue(first)) }, []byte{0, 1, 0, 0}},
		"primitive":  {func() { h.Store(first, CardSize, classfile.Int, 1) }, []byte{0, 0, 0, 0}},
		"whole card": {func() { h.MarkCards(start+CardSize, CardSize) }, []byte{0, 1, 0, 0}},
		"straddling": {func() { h.MarkCards(start+CardSize-4, 8) }, []byte{1, 1, 0, 0}},
		"nothing":    {func() { h.MarkCards(start+CardSize+4, 0) }, []byte{0, 0, 0, 0}},
	} {
		clear(cards)
		if c.store(); !bytes.Equal(cards, c.want) {
			t.Errorf("%s: the cards are %v, want %v", name, cards, c.want)
		}
	}
}

func TestFreedRootsAreReused(t *testing.T) {
	h := newHeap(t)
	newRoot := func(o Ref) Root {
		root, err := h.NewRoot(o)
		check(t, err)
		return root
	}
	newRoot(first)
	freed := newRoot(first + 1)
	newRoot(first + 2)
	if h.FreeRoot(freed); !slices.Equal(h.Roots(), []Ref{first, Null, first + 2}) {
		t.Errorf("the roots are %v", h.Roots())
	}
	if again := newRoot(first + 3); again != freed || h.Root(again) != first+3 || h.Root(0) != Null {
		t.Errorf("got root %d after freeing %d", again, freed)
	}
	if h.Cards(h.Addr(meta.Offset(freed)), 4)[0] != DirtyCard {
		t.Error("a young collection would miss the root")
	}
}

func TestArrayWords(t *testing.T) {
	for _, c := range []struct{ length, shift, want int }{
		{0, 3, 2}, {1, 0, 3}, {8, 0, 3}, {9, 0, 4}, {3, 2, 4}, {MaxLength, 3, MaxLength + 2},
	} {
		if got := ArrayWords(c.length, uint8(c.shift)); got != c.want {
			t.Errorf("%v: got %d", c, got)
		}
	}
}

// Bounds checks and class checks rely on this to fail for null.
func TestNullLooksLikeAnEmptyArray(t *testing.T) {
	if h := newHeap(t); h.Length(Null) != 0 || h.ClassWord(Null) != 0 {
		t.Error("null has a length or a class")
	}
}
