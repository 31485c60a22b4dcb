package enter

import (
	"testing"

	"golang.org/x/arch/x86/x86asm"

	"github.com/lungo-vm/lungo/mmap"
)

func TestSkipAccessFindsTheNextInstruction(t *testing.T) {
	page, err := mmap.Allocate(4096)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = page.Release() })
	const ax, bx, r9, none = 13, 11, 1, -1
	for code, cleared := range map[string]int{
		"\x8b\x01": ax, "\x4c\x8b\x4c\x24\x08": r9, "\x0f\xbe\x9c\x01\x00\x01\x00\x00": bx, "\x45\x0f\xb7\x4d\x00": r9,
		"\x48\x63\x04\xcd\x00\x01\x00\x00": ax, "\x03\x01": none, "\x88\x19": none, "\xc6\x01\x07": none, "\x66\xc7\x01\xbc\x02": none,
		"\x48\xc7\x41\x08\x01\x00\x00\x00": none, "\xf0\x48\x0f\xb1\x19": none, "\xf2\x44\x0f\x10\x01": none, "\x83\x39\x01": none,
		"\xf7\x01\x00\x01\x00\x00": none, "\xf7\x39": none, "\x66\x0f\x38\x20\x01": none, "\x66\x0f\x3a\x0b\x01\x09": none, "\xf3\xa4": none,
		"\xc5\xfe\x6f\x41\x20": none, "\xc4\xc1\x7e\x7f\x04\x08": none, "\xc4\xe3\x7d\x39\x01\x01": none,
		"\x62\xf1\x6d\x48\xef\x24\x1e": none, "\x62\xf1\x7f\x49\x7f\x41\x01": none, "\x62\xf2\x7d\x48\x21\x01": none,
		"\x62\xf3\x7d\x48\x3f\x09\x01": none, "\x62\xf1\x7d\x48\x72\x31\x03": none,
	} {
		copy(page.Bytes(), code)
		s := savedState{pc: page.Start}
		for i := range s.registers {
			s.registers[i] = 1
		}
		want := s
		if want.pc += mmap.Addr(len(code)); cleared != none {
			want.registers[cleared] = 0
		}
		if skipAccess(&s); s != want {
			in, _ := x86asm.Decode([]byte(code), 64)
			t.Errorf("%v (% x) is taken for %d bytes, and leaves %v", in, code, s.pc-page.Start, s.registers)
		}
	}
}
