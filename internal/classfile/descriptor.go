// Descriptors (JVMS 4.3). The functions here take descriptors that are known to be valid.

package classfile

import (
	"iter"
	"math/bits"
	"strings"
)

// Kind is a type as the VM stores it, written as the first character of a descriptor.
type Kind byte

// The kinds. An array is a Reference.
const (
	Boolean   Kind = 'Z'
	Byte      Kind = 'B'
	Char      Kind = 'C'
	Short     Kind = 'S'
	Int       Kind = 'I'
	Long      Kind = 'J'
	Float     Kind = 'F'
	Double    Kind = 'D'
	Reference Kind = 'L'
	Void      Kind = 'V'
)

// KindOf returns the kind of a field or return descriptor.
func KindOf(descriptor string) Kind {
	if descriptor[0] == '[' {
		return Reference
	}
	return Kind(descriptor[0])
}

// Slots returns how many local variables or stack entries a value takes.
func (k Kind) Slots() int {
	switch k {
	case Void:
		return 0
	case Long, Double:
		return 2
	}
	return 1
}

// Size returns how many bytes a value takes in a field or an array. References are compressed to 4.
func (k Kind) Size() int {
	switch k {
	case Boolean, Byte:
		return 1
	case Char, Short:
		return 2
	}
	return 4 * k.Slots()
}

// Shift returns the base-2 logarithm of Size.
func (k Kind) Shift() uint8 { return uint8(bits.TrailingZeros(uint(k.Size()))) }

// String returns the Java keyword for the kind, or "reference".
func (k Kind) String() string {
	switch k {
	case Boolean:
		return "boolean"
	case Byte:
		return "byte"
	case Char:
		return "char"
	case Short:
		return "short"
	case Int:
		return "int"
	case Long:
		return "long"
	case Float:
		return "float"
	case Double:
		return "double"
	case Reference:
		return "reference"
	case Void:
		return "void"
	}
	return "invalid"
}

// typeEnd returns the end of the field descriptor that starts at s[i].
func typeEnd(s string, i int) int {
	for s[i] == '[' {
		i++
	}
	if s[i] == 'L' {
		i += strings.IndexByte(s[i:], ';')
	}
	return i + 1
}

// Params yields the descriptors of a method's parameters.
func Params(methodDescriptor string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := 1; methodDescriptor[i] != ')'; {
			end := typeEnd(methodDescriptor, i)
			if !yield(methodDescriptor[i:end]) {
				return
			}
			i = end
		}
	}
}

// Result returns a method's return descriptor.
func Result(methodDescriptor string) string {
	// A class name may contain ')', so searching for one will not do.
	i := 1
	for methodDescriptor[i] != ')' {
		i = typeEnd(methodDescriptor, i)
	}
	return methodDescriptor[i+1:]
}

// ParamSlots returns how many local variables a method's parameters take, not counting a receiver.
func ParamSlots(methodDescriptor string) int {
	n := 0
	for param := range Params(methodDescriptor) {
		n += KindOf(param).Slots()
	}
	return n
}

// JavaName returns a type as source code spells it: "int[]", "java.lang.String".
func JavaName(fieldDescriptor string) string {
	element := strings.TrimLeft(fieldDescriptor, "[")
	brackets := strings.Repeat("[]", len(fieldDescriptor)-len(element))
	if kind := KindOf(element); kind != Reference {
		return kind.String() + brackets
	}
	return strings.ReplaceAll(element[1:len(element)-1], "/", ".") + brackets
}
