// The grammar of names (JVMS 4.2) and descriptors (JVMS 4.3).

package classfile

import (
	"strings"
	"unicode"
)

const (
	maxDimensions = 255
	maxParamSlots = 255
)

// ValidClassName reports whether name is a binary name in internal form or the descriptor of an array.
func ValidClassName(name string) bool {
	if isArray(name) {
		return ValidFieldDescriptor(name)
	}
	return validBinaryName(name)
}

// ValidFieldDescriptor reports whether s is a field descriptor.
func ValidFieldDescriptor(s string) bool {
	rest, ok := cutType(s)
	return ok && rest == ""
}

// ValidMethodDescriptor reports whether s is a method descriptor, however many parameters it has.
func ValidMethodDescriptor(s string) bool {
	s, ok := strings.CutPrefix(s, "(")
	for ok && !strings.HasPrefix(s, ")") {
		s, ok = cutType(s)
	}
	return ok && (s == ")V" || ValidFieldDescriptor(s[1:]))
}

func isArray(name string) bool { return strings.HasPrefix(name, "[") }

func validBinaryName(name string) bool {
	previous := byte('/')
	for i := range len(name) {
		c := name[i]
		if c == '.' || c == ';' || c == '[' || c == '/' && previous == '/' {
			return false
		}
		previous = c
	}
	return previous != '/'
}

func validFieldName(name string) bool {
	return validBinaryName(name) && strings.IndexByte(name, '/') < 0
}

func validMethodName(name string) bool {
	return validFieldName(name) && !strings.ContainsAny(name, "<>") || name == constructorName || name == initializerName
}

// cutType removes a field descriptor from the front of s.
func cutType(s string) (rest string, ok bool) {
	element := strings.TrimLeft(s, "[")
	if element == "" || len(s)-len(element) > maxDimensions {
		return "", false
	}
	switch Kind(element[0]) {
	case Boolean, Byte, Char, Short, Int, Long, Float, Double:
		return element[1:], true
	case Reference:
		name, rest, ok := strings.Cut(element[1:], ";")
		return rest, ok && validBinaryName(name)
	}
	return "", false
}

// isIdentifier reports whether name is an identifier of the language, or several with slashes between them.
func isIdentifier(name string) bool {
	for i, unit := range DecodeUTF(name) {
		c := rune(unit)
		starts := c == '/' || unicode.In(c, unicode.L, unicode.Nl, unicode.Sc, unicode.Pc)
		goesOn := unicode.In(c, unicode.Nd, unicode.Mc, unicode.Mn, unicode.Cf) || c > unicode.MaxASCII && unicode.IsControl(c)
		if !starts && (i == 0 || !goesOn) {
			return false
		}
	}
	return true
}

// namesIdentifiers reports whether isIdentifier is true of each class in a valid descriptor.
func namesIdentifiers(descriptor string) bool {
	for part := range strings.SplitSeq(descriptor, ";") {
		if _, class, _ := strings.Cut(part, "L"); !isIdentifier(class) {
			return false
		}
	}
	return true
}

func isOldClassName(name string) bool {
	if isArray(name) {
		return namesIdentifiers(name)
	}
	return isIdentifier(name)
}
