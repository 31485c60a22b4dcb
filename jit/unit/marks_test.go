package unit

import (
	"slices"
	"testing"

	"github.com/lungo-vm/lungo/internal/stack"
)

func TestPackedMarksComeBack(t *testing.T) {
	u := Unit{Marks: []Mark{
		{stack.Place{PC: 0x1f000040, Caller: stack.NoCaller}, 0},
		{stack.Place{PC: 0x10010, Caller: 300}, 7},
		{stack.Place{PC: 0x10020, Caller: 0}, 7},
		{Start: 1 << 20},
	}}
	if got := slices.Collect(u.PackMarks().All()); !slices.Equal(got, u.Marks) {
		t.Errorf("got %v, want %v", got, u.Marks)
	}
}
