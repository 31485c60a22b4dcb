// java.lang.String, to and from Go.

package class

import (
	"slices"
	"unicode/utf8"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/utf"
	"github.com/lungo-vm/lungo/mmap"
)

// The values of String.coder.
const (
	coderLatin1 = 0
	coderUTF16  = 1
)

func isPlainASCII[T string | []byte](s T) bool {
	for i := range len(s) {
		if s[i] == 0 || s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// NewString returns a String with the text of the UTF-8 string s.
func (u *Universe) NewString(t *thread.Thread, s string) (heap.Ref, error) {
	if isPlainASCII(s) {
		return u.newString(t, coderLatin1, len(s), func(value []byte) { copy(value, s) })
	}
	return u.NewStringOfChars(t, utf.Chars(s))
}

// NewStringOfChars returns a String of the given UTF-16 code units.
func (u *Universe) NewStringOfChars(t *thread.Thread, chars []uint16) (heap.Ref, error) {
	if slices.ContainsFunc(chars, func(c uint16) bool { return c > 0xff }) {
		return u.newString(t, coderUTF16, 2*len(chars), func(value []byte) { copy(asChars(value), chars) })
	}
	return u.newString(t, coderLatin1, len(chars), func(value []byte) {
		for i, c := range chars {
			value[i] = byte(c)
		}
	})
}

func asChars(value []byte) []uint16 {
	if len(value) == 0 {
		return nil
	}
	return mmap.Slice[uint16](mmap.AddrOf(&value[0]), len(value)/2)
}

func (u *Universe) newString(t *thread.Thread, coder byte, size int, fill func([]byte)) (heap.Ref, error) {
	defer t.CloseScope(t.OpenScope())
	array, err := t.NewArray(u.ByteArray.Word, size)
	if err != nil {
		return heap.Null, err
	}
	fill(heap.Elements[byte](u.Heap, array))
	value := t.Hold(array)
	s, err := t.NewObject(u.String.Word, int(u.String.Record.Words))
	if err != nil {
		return heap.Null, err
	}
	u.Heap.SetRef(s, u.stringValue, value.Ref())
	*heap.Field[byte](u.Heap, s, u.stringCoder) = coder
	return s, nil
}

// contents returns the bytes of a String, and whether they are Latin-1. Null has none.
func (u *Universe) contents(s heap.Ref) (value []byte, latin1 bool) {
	if s == heap.Null {
		return nil, true
	}
	return heap.Elements[byte](u.Heap, u.Heap.Ref(s, u.stringValue)), *heap.Field[byte](u.Heap, s, u.stringCoder) == coderLatin1
}

// Chars returns a copy of the UTF-16 code units of a String.
func (u *Universe) Chars(s heap.Ref) []uint16 {
	value, latin1 := u.contents(s)
	if !latin1 {
		return slices.Clone(asChars(value))
	}
	chars := make([]uint16, len(value))
	for i, b := range value {
		chars[i] = uint16(b)
	}
	return chars
}

// GoString returns a String in UTF-8, or "" for null.
func (u *Universe) GoString(s heap.Ref) string {
	value, latin1 := u.contents(s)
	if !latin1 {
		return utf.String(asChars(value))
	} else if isPlainASCII(value) {
		return string(value)
	}
	return utf.String(value)
}

// SymbolOf returns a String in modified UTF-8, to compare with names from class files, or "" for null.
func (u *Universe) SymbolOf(s heap.Ref) string {
	if value, latin1 := u.contents(s); latin1 && isPlainASCII(value) {
		return string(value)
	}
	return classfile.EncodeUTF(u.Chars(s))
}
