package operand

import (
	"strings"
	"testing"

	"github.com/lungo-vm/lungo/internal/event"
)

func TestNames(t *testing.T) {
	n := NewNamer([]event.Link{
		{Kind: event.ClassRecord, Name: "A", Value: 0x112d50}, {Kind: event.MethodRecord, Name: "m", Value: 0x10f730, Size: 24},
		{Kind: event.Object, Name: "A.ROOT", Value: 0x380026bc}, {Kind: event.FieldOffset, Name: "f", Value: 12, Method: 7},
		{Kind: event.FieldOffset, Name: "elsewhere", Value: 16, Method: 7, Index: 1},
		{Kind: event.Value, Name: "small", Value: 3}, {Kind: event.Value, Name: "negative", Value: -70000},
	})
	for line := range strings.Lines(`cmp dword ptr [r15+8*rsi], 0x112d50 ; class A
mov eax, dword ptr [r15+0x10f744] ; entry of m
mov dword ptr [r15+8*rsi+0xc], 0x10f730 ; field f, method m
mov eax, dword ptr [rbp+0xc] ;
add eax, 0xc ;
mov eax, dword ptr [r15+8*rsi+0x10] ;
mov eax, 0x3 ;
xor eax, -0x11170 ; value of negative
mov eax, 0xfffeee90 ; value of negative
mov w17, #0x2d50 ;
movk w17, #0x11, lsl #16 ; class A
add x16, x24, #0x10f, lsl #12 ;
ldr w0, [x16,#1860] ; entry of m
mov w17, #0x26bc ;
movk w17, #0x3800, lsl #16 ; A.ROOT
ldr w1, [x24,x17] ; A.ROOT
add x16, x24, x1, lsl #3 ;
str w2, [x16,#12] ; field f
str w2, [x26,#12] ;`) {
		instruction, want, _ := strings.Cut(line, " ;")
		if got := n.Name(instruction, event.Place{Method: 7}); got != strings.TrimSpace(want) {
			t.Errorf("%s is named %q", strings.TrimSpace(line), got)
		}
	}
}
