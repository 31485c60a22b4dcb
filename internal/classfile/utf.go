// Modified UTF-8 (JVMS 4.4.7): each UTF-16 code unit is encoded alone, and NUL takes two bytes.

package classfile

import "unicode/utf8"

// DecodeUTF converts modified UTF-8 to UTF-16. A byte that starts no valid sequence stands for itself.
func DecodeUTF(modified string) []uint16 {
	chars := make([]uint16, 0, len(modified))
	for modified != "" {
		c, size := decodeChar(modified)
		chars = append(chars, c)
		modified = modified[size:]
	}
	return chars
}

// EncodeUTF converts UTF-16 to modified UTF-8.
func EncodeUTF(chars []uint16) string {
	b := make([]byte, 0, len(chars))
	for _, c := range chars {
		switch encodedSize(c) {
		case 1:
			b = append(b, byte(c))
		case 2:
			b = append(b, 0xC0|byte(c>>6), 0x80|byte(c&0x3F))
		default:
			b = append(b, 0xE0|byte(c>>12), 0x80|byte(c>>6&0x3F), 0x80|byte(c&0x3F))
		}
	}
	return view(b)
}

func encodedSize(c uint16) int {
	switch {
	case 0 < c && c < 0x80:
		return 1
	case c < 0x800:
		return 2
	}
	return 3
}

func decodeChar(s string) (c uint16, size int) {
	continues := func(i int) bool { return i < len(s) && !utf8.RuneStart(s[i]) }
	switch lead := uint16(s[0]); {
	case lead>>5 == 0b110 && continues(1):
		return lead&0x1F<<6 | uint16(s[1]&0x3F), 2
	case lead>>4 == 0b1110 && continues(1) && continues(2):
		return lead<<12 | uint16(s[1]&0x3F)<<6 | uint16(s[2]&0x3F), 3
	default:
		return lead, 1
	}
}

// validUTF reports whether s is modified UTF-8. Compilers before Java 1.4 wrote overlong forms.
func validUTF(s string, allowOverlong bool) bool {
	for i := 0; i < len(s); {
		if 0 < s[i] && s[i] < utf8.RuneSelf {
			i++
			continue
		}
		c, size := decodeChar(s[i:])
		if size == 1 || size != encodedSize(c) && !allowOverlong {
			return false
		}
		i += size
	}
	return true
}
