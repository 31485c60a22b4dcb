// Random text, well-formed or not, against unicode/utf16.

package utf

import (
	"math/rand/v2"
	"slices"
	"testing"
	"unicode/utf16"
)

func TestAgreesWithTheLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	edges := []uint16{0, 'a', 0x7f, 0x80, 0xff, 0x100, 0x7ff, 0x800, 0xd7ff, 0xd800, 0xdbff, 0xdc00, 0xdfff, 0xe000, 0xfffd, 0xffff}
	for range 5000 {
		var chars []uint16
		var latin1 []byte
		var runes []rune
		for range random.IntN(6) {
			c := edges[random.IntN(len(edges))]
			chars, latin1, runes = append(chars, c), append(latin1, byte(c)), append(runes, rune(byte(c)))
		}
		text := string(utf16.Decode(chars))
		if String(chars) != text || String(latin1) != string(runes) {
			t.Fatalf("%x gives %q, and its low bytes %q", chars, String(chars), String(latin1))
		}
		for _, s := range []string{text, text[:len(text)/2], string(latin1)} {
			if got := Chars(s); !slices.Equal(got, utf16.Encode([]rune(s))) {
				t.Fatalf("%q gives %x", s, got)
			}
		}
	}
}
