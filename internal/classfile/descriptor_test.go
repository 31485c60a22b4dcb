// Descriptors and modified UTF-8.

package classfile

import (
	"slices"
	"strings"
	"testing"
)

func TestDescriptors(t *testing.T) {
	const d = "(I[[JLa)b;D)[Lp/Q;"
	equal(t, slices.Collect(Params(d)), []string{"I", "[[J", "La)b;", "D"})
	equal(t, all(Result(d), ParamSlots(d), Result("()V"), ParamSlots("()V")), all("[Lp/Q;", 5, "V", 0))
	equal(t, all(JavaName("[[I"), JavaName("Ljava/lang/String;"), JavaName("V")), all("int[][]", "java.lang.String", "void"))
	for descriptor, want := range map[string][]any{
		"Z": {"boolean", 1, 1}, "C": {"char", 1, 2}, "D": {"double", 2, 8}, "[J": {"reference", 1, 4}, "V": {"void", 0, 0},
	} {
		k := KindOf(descriptor)
		equal(t, all(k.String(), k.Slots(), k.Size()), want)
	}
}

func TestGrammar(t *testing.T) {
	deepest := strings.Repeat("[", maxDimensions) + "I"
	for _, test := range []struct {
		valid     func(string) bool
		good, bad []string
	}{
		{ValidClassName, []string{"a", "a/b$c", "a-b", "[I", deepest}, []string{"", "/a", "a/", "a//b", "a;", "[", "[a", "[" + deepest}},
		{ValidFieldDescriptor, []string{"J", "[La/b;"}, []string{"", "V", "II", "L;", "La", "La.b;", "[V"}},
		{ValidMethodDescriptor, []string{"()V", "(La);)[I"}, []string{"", "(", "()", "(V)V", "()VV", "I)V"}},
	} {
		for _, s := range slices.Concat(test.good, test.bad) {
			equal(t, all(s, test.valid(s)), all(s, slices.Contains(test.good, s)))
		}
	}
}

func TestUTF(t *testing.T) {
	equal(t, EncodeUTF([]uint16{'a', 0, 'é', '€', 0xD83D, 0xDE00}), "a\xc0\x80é€\xed\xa0\xbd\xed\xb8\x80")
	equal(t, DecodeUTF("a\xe2\x82"), []uint16{'a', 0xE2, 0x82})
	every := make([]uint16, 1<<16)
	for i := range every {
		every[i] = uint16(i)
	}
	if s := EncodeUTF(every); !validUTF(s, false) || !slices.Equal(DecodeUTF(s), every) {
		t.Error("some code unit does not survive encoding")
	}
}
