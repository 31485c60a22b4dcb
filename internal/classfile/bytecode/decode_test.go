// Each shape of instruction, whole and cut off.

package bytecode

import (
	"maps"
	"slices"
	"testing"
)

// at1 puts an instruction at bci 1, where targets differ from offsets and a switch has two bytes of padding.
func at1(op Opcode, operands ...byte) []byte { return append([]byte{byte(Nop), byte(op)}, operands...) }

func words(values ...int32) []byte {
	b := []byte{0, 0}
	for _, v := range values {
		b = append(b, byte(v>>24), byte(v>>16), byte(v>>8), byte(v))
	}
	return b
}

func TestDecode(t *testing.T) {
	for _, test := range []struct {
		code []byte
		want Instruction
	}{
		{at1(Iadd), Instruction{Op: Iadd}},
		{at1(IconstM1), Instruction{Op: Sipush, Value: -1}},
		{at1(Bipush, 0x80), Instruction{Op: Sipush, Value: -128}},
		{at1(Sipush, 0xFF, 0), Instruction{Op: Sipush, Value: -256}},
		{at1(Fconst2), Instruction{Op: Fconst2, Value: 2}},
		{at1(Dload3), Instruction{Op: Dload, Index: 3}},
		{at1(Astore1), Instruction{Op: Astore, Index: 1}},
		{at1(Ret, 200), Instruction{Op: Ret, Index: 200}},
		{at1(Iinc, 200, 0xFF), Instruction{Op: Iinc, Index: 200, Value: -1}},
		{at1(Wide, byte(Lstore), 1, 0), Instruction{Op: Lstore, Index: 256}},
		{at1(Wide, byte(Iinc), 1, 0, 0x80, 0), Instruction{Op: Iinc, Index: 256, Value: -32768}},
		{at1(LdcW, 0x80, 1), Instruction{Op: Ldc, Index: 0x8001}},
		{at1(Ldc2W, 0, 1), Instruction{Op: Ldc2W, Index: 1}},
		{at1(Newarray, 10), Instruction{Op: Newarray, Index: 10}},
		{at1(Multianewarray, 0, 7, 255), Instruction{Op: Multianewarray, Index: 7, Value: 255}},
		{at1(Invokeinterface, 0, 7, 2, 0), Instruction{Op: Invokeinterface, Index: 7, Value: 2}},
		{at1(Invokedynamic, 0, 7, 0, 0), Instruction{Op: Invokedynamic, Index: 7}},
		{at1(Ifnull, 0xFF, 0xFF), Instruction{Op: Ifnull, Target: 0}},
		{at1(IfIcmplt, 0, 9), Instruction{Op: IfIcmplt, Target: 10}},
		{at1(GotoW, 0, 1, 0, 0), Instruction{Op: Goto, Target: 65537}},
		{at1(JsrW, 0, 0, 0, 5), Instruction{Op: Jsr, Target: 6}},
		{at1(Tableswitch, words(40, 5, 6, 10, 20)...), Instruction{Op: Tableswitch, Target: 41}},
		{at1(Lookupswitch, words(40, 1, 5, 10)...), Instruction{Op: Lookupswitch, Target: 41}},
	} {
		test.want.Next = len(test.code)
		if got, ok := Decode(test.code, 1); !ok || got != test.want {
			t.Errorf("% x: got %+v, %v, want %+v", test.code, got, ok, test.want)
		}
		for n := range test.code {
			if _, ok := Decode(test.code[:n], 1); ok {
				t.Errorf("% x: accepted the first %d bytes", test.code, n)
			}
		}
	}
}

func TestMalformed(t *testing.T) {
	for _, code := range [][]byte{
		at1(JsrW + 1),
		at1(Wide, byte(Iadd), 0, 0),
		at1(Tableswitch, words(0, 1, 0)...),
		at1(Tableswitch, words(0, -1<<31, 1<<31-1)...),
		at1(Lookupswitch, words(0, -1)...),
	} {
		if _, ok := Decode(code, 1); ok {
			t.Errorf("accepted % x", code)
		}
	}
}

func TestCases(t *testing.T) {
	want := map[int32]int{-1: 11, 0: 0}
	for _, code := range [][]byte{at1(Tableswitch, words(40, -1, 0, 10, -1)...), at1(Lookupswitch, words(40, 2, -1, 10, 0, -1)...)} {
		if got := maps.Collect(Cases(code, 1)); !maps.Equal(got, want) {
			t.Errorf("%v: got %v", Opcode(code[1]), got)
		}
	}
}

func TestString(t *testing.T) {
	got := []string{Dup2X1.String(), IfAcmpne.String(), JsrW.String(), Opcode(255).String()}
	if !slices.Equal(got, []string{"dup2_x1", "if_acmpne", "jsr_w", "opcode 255"}) {
		t.Error(got)
	}
}
