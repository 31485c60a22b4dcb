package class

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
)

// withFields lays out a class that has a field for each letter of kinds.
func withFields(super *Class, flags classfile.Flags, kinds string) *Class {
	c := &Class{Name: "T", Super: super, Loader: &Loader{}, File: &classfile.Class{}}
	for i := range kinds {
		c.File.Fields = append(c.File.Fields, classfile.Member{Flags: flags, Descriptor: kinds[i : i+1]})
	}
	c.layOutFields()
	return c
}

func expectOffsets(t *testing.T, c *Class, want ...heap.Offset) {
	t.Helper()
	var got []heap.Offset
	for _, f := range c.Fields {
		got = append(got, f.Offset)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the offsets are %v, want %v", got, want)
	}
}

func TestLargestFieldsComeFirst(t *testing.T) {
	expectOffsets(t, withFields(nil, 0, "BJSLI"), 26, 8, 24, 16, 20)
}

func TestSubclassesFillGaps(t *testing.T) {
	super := withFields(withFields(nil, 0, "B"), 0, "J")
	expectOffsets(t, super, 16)
	expectOffsets(t, withFields(super, 0, "BSIB"), 9, 10, 12, 24)
	expectOffsets(t, withFields(super, 0, "L"), 12) // a sibling has the same gaps
}

func TestStaticReferencesComeFirst(t *testing.T) {
	c := withFields(nil, classfile.Static, "JLIL[")
	if words, refs := c.layOutStatics(&Class{Record: &meta.Class{Words: 10}}); words != 13 || refs != 3 || c.layout.words() != 1 {
		t.Errorf("the mirror has %d words and %d references, and an instance %d words", words, refs, c.layout.words())
	}
	expectOffsets(t, c, 96, 80, 92, 84, 88)
}

func TestRandomHierarchies(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	classes := []*Class{nil}
	for range 2000 {
		kinds := make([]byte, random.IntN(5))
		for i := range kinds {
			kinds[i] = "ZBCSIFLJD"[random.IntN(9)]
		}
		classes = append(classes, withFields(classes[random.IntN(len(classes))], 0, string(kinds)))
	}
	for _, c := range classes[1:] {
		taken := make([]bool, c.layout.words()*heap.WordSize)
		var refs []uint32
		for s := c; s != nil; s = s.Super {
			for _, f := range s.Fields {
				size := heap.Offset(f.Kind.Size())
				if f.Offset < heap.HeaderSize || f.Offset%size != 0 || slices.Contains(taken[f.Offset:f.Offset+size], true) {
					t.Fatalf("a %v at %d is not aligned, or overlaps", f.Kind, f.Offset)
				}
				for i := range size {
					taken[f.Offset+i] = true
				}
				if f.Kind == classfile.Reference {
					refs = append(refs, uint32(f.Offset))
				}
			}
		}
		if slices.Sort(refs); !slices.Equal(refs, slices.Sorted(slices.Values(c.layout.refs))) {
			t.Fatalf("the references are at %v, but the map has %v", refs, c.layout.refs)
		}
	}
}
