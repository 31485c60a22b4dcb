// Package utf converts between Go's strings and the chars of Java's.
//
// It gives what unicode/utf16 does, with U+FFFD for whatever is ill-formed. But that goes through
// a slice of runes, and so takes up to twenty times the memory of the text.
package utf

import (
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"
)

// Chars returns s in UTF-16.
func Chars(s string) []uint16 {
	chars, n := make([]uint16, len(s)), 0 // no character has more units than bytes
	for _, r := range s {
		if r > 0xffff {
			high, low := utf16.EncodeRune(r)
			chars[n], r = uint16(high), low
			n++
		}
		chars[n] = uint16(r)
		n++
	}
	return chars[:n]
}

// String returns Latin-1 or UTF-16 in UTF-8.
func String[Char byte | uint16](chars []Char) string {
	size := len(chars) // of which a pair of surrogates leaves 2 bytes unused
	for _, c := range chars {
		if c >= utf8.RuneSelf {
			size++
		}
		if rune(c) >= 0x800 {
			size++
		}
	}
	text := make([]byte, 0, size)
	for i := 0; i < len(chars); i++ {
		r := rune(chars[i])
		if utf16.IsSurrogate(r) && i+1 < len(chars) {
			if r = utf16.DecodeRune(r, rune(chars[i+1])); r != utf8.RuneError {
				i++
			}
		}
		text = utf8.AppendRune(text, r)
	}
	return unsafe.String(unsafe.SliceData(text), len(text))
}
