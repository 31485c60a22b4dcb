package meta

import (
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/lungo-vm/lungo/mmap"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newSpace(t *testing.T) *Space {
	s, err := NewSpace(0)
	check(t, err)
	t.Cleanup(func() { check(t, s.Release()) })
	return s
}

func TestVectorMayReadPastTheHeap(t *testing.T) {
	s := newSpace(t)
	if last := *mmap.At[byte](s.Addr(HeapStart + Overread - 1)); last != 0 {
		t.Errorf("it reads %d", last)
	}
}

func TestTableGrowsUnderReaders(t *testing.T) {
	const keys = 20000
	s := newSpace(t)
	word, err := s.NewClass(0, nil, nil)
	check(t, err)
	c, key := s.Class(word), func(i int32) Offset { return RecordsStart + 24*Offset(i) }
	var inserted atomic.Int32
	var readers sync.WaitGroup
	for range 3 {
		readers.Go(func() {
			for i := int32(0); ; i = (i + 7919) % keys {
				known := inserted.Load()
				got := s.Lookup(c, key(i))
				if got != Offset(i+1) && (i < known || got != 0) || s.Lookup(c, key(i)+8) != 0 {
					t.Errorf("key %d of %d has the value %d, or its neighbour has one", i, known, got)
					return
				}
				if known == keys {
					return
				}
			}
		})
	}
	for i := range int32(keys) {
		if err := s.Insert(c, int(i), key(i), Offset(i+1)); err != nil {
			t.Error(err)
		}
		inserted.Add(1)
	}
	readers.Wait()
	for i := range int32(keys) {
		if got := s.Lookup(c, key(i)); got != Offset(i+1) {
			t.Fatalf("key %d has the value %d", i, got)
		}
	}
	other, err := s.NewClass(0, nil, nil)
	if check(t, err); s.Lookup(s.Class(other), key(0)) != 0 {
		t.Error("the empty table that classes share has an entry")
	}
}

// Native code reads records by these offsets and widths.
func TestOffsets(t *testing.T) {
	s := newSpace(t)
	word, err := s.NewClass(0, []MethodWord{11, 12, 13}, []uint32{8, 20})
	check(t, err)
	c := s.Class(word)
	c.Shape, c.ElementShift, c.ElementMask, c.Mirror, c.Component, c.DisplayOffset, c.Display[2] = ReferenceArray, 2, 3, 5, 6, 7, 8
	at := func(offset int32) mmap.Addr { return s.Addr(Offset(word) + Offset(offset)) }
	for offset, want := range map[int32]uint8{ClassShape: uint8(ReferenceArray), ClassElementShift: 2, ClassElementMask: 3} {
		if got := *mmap.At[uint8](at(offset)); got != want {
			t.Errorf("the byte at %d is %d, want %d", offset, got, want)
		}
	}
	for offset, want := range map[int32]uint32{
		ClassFastWords: NoFastAllocation, ClassMirror: 5, ClassComponent: 6, ClassDisplayOffset: 7, ClassDisplay + 2*4: 8,
		VtableOffset(0): 11, VtableOffset(2): 13,
	} {
		if got := *mmap.At[uint32](at(offset)); got != want {
			t.Errorf("the word at %d is %d, want %d", offset, got, want)
		}
	}
	if at(ClassTable)%8 != 0 || MethodSize%8 != 0 {
		t.Error("an atomic word is not aligned")
	}
	if got := s.RefMap(c); !slices.Equal(got, []uint32{8, 20}) {
		t.Errorf("the reference map is %v", got)
	}
}

func TestEveryByteOfCodeHasItsOwner(t *testing.T) {
	s := newSpace(t)
	sizes := []int{1, Granule, Granule + 1, 3, 1000}
	var starts []Offset
	for i, size := range sizes {
		start, err := s.AllocateCode(size, uint32(i+1))
		check(t, err)
		record, err := s.Allocate(5)
		if check(t, err); record%8 != 0 || record < start+Offset(size) {
			t.Errorf("a record is at %d, after %d bytes at %d", record, size, start)
		}
		starts = append(starts, start)
	}
	for i, start := range starts {
		for pc := start; pc < start+Offset(sizes[i]); pc++ {
			if owner := s.Owner(pc); owner != uint32(i+1) {
				t.Fatalf("byte %d of code %d belongs to %d", pc-start, i+1, owner)
			}
		}
	}
}

func TestMetaspaceRunsOut(t *testing.T) {
	s := newSpace(t)
	if _, err := s.Allocate(CodeStart); err == nil || err.Error() != "java.lang.OutOfMemoryError: Metaspace" {
		t.Errorf("got %v", err)
	}
	_, err := s.Allocate(8)
	check(t, err)
}

func TestInlineCacheFills(t *testing.T) {
	var c InlineCache
	var got []int
	for _, receiver := range []ClassWord{8, 16, 8, 24, 32, 40, 16} {
		got = append(got, c.Add(receiver, MethodWord(receiver+1)))
	}
	if want := []int{1, 2, 1, 3, 4, 0, 2}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if known := c.Known(new([CacheSize]Pair)); len(known) != CacheSize || known[3] != NewPair(32, 33) {
		t.Errorf("it knows %x", known)
	}
}

func TestDirectoryNumbersConsecutively(t *testing.T) {
	var d Directory[int]
	var adders sync.WaitGroup
	for range 4 {
		adders.Go(func() {
			for range 1000 {
				pair, ids := make([]int, 2), []uint32{}
				d.PutAll(pair, func(_ *int, id uint32) { ids = append(ids, id) })
				if id := ids[0]; ids[1] != id+1 || d.Get(id) != &pair[0] || d.Get(id+1) != &pair[1] {
					t.Errorf("%d finds other values", id)
				}
			}
		})
	}
	if adders.Wait(); len(d.All()) != 8000 {
		t.Errorf("it has %d values", len(d.All()))
	}
}
