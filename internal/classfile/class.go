// Package classfile parses and checks class files (JVMS chapter 4).
//
// Nothing is copied: every string and byte slice is a view of the input, which must never change, and strings
// stay in modified UTF-8. Attributes are decoded on demand. Once an untrusted class has been parsed,
// no accessor panics when given an index that has the right tag.
package classfile

// Class is a parsed class file. Its attributes point at its Pool, so it must not be copied.
type Class struct {
	Minor, Major uint16
	Flags        Flags
	This         Index
	Pool         Pool
	Name, Super  string // internal names; Super is empty for java/lang/Object
	Interfaces   []string
	Fields       []Member
	Methods      []Member
	Attributes   Attributes

	bootstraps [][]byte // the entries of BootstrapMethods
}

// Member is a field or a method.
type Member struct {
	Name, Descriptor string
	// The two parts of its Attributes lie apart, so that Flags can take their padding.
	pool       *Pool
	attributes uint32
	Flags      Flags
}

// Attributes returns those of m.
func (m *Member) Attributes() Attributes { return Attributes{m.pool, m.attributes} }

// The major versions at which the format changed.
const (
	Java1  = 45
	Java4  = 48
	Java5  = 49
	Java6  = 50
	Java7  = 51
	Java8  = 52
	Java9  = 53
	Java11 = 55
	Java12 = 56
	Java16 = 60
	Java17 = 61
)

// The names that the format treats specially.
const (
	objectName      = "java/lang/Object"
	constructorName = "<init>"
	initializerName = "<clinit>"
)

// Flags are the access flags of a class, field or method.
type Flags uint16

// Some bits mean different things on classes, fields and methods.
const (
	Public       Flags = 0x0001
	Private      Flags = 0x0002
	Protected    Flags = 0x0004
	Static       Flags = 0x0008
	Final        Flags = 0x0010
	Synchronized Flags = 0x0020
	Super        Flags = 0x0020
	Volatile     Flags = 0x0040
	Bridge       Flags = 0x0040
	Transient    Flags = 0x0080
	Varargs      Flags = 0x0080
	Native       Flags = 0x0100
	Interface    Flags = 0x0200
	Abstract     Flags = 0x0400
	Strict       Flags = 0x0800
	Synthetic    Flags = 0x1000
	Annotation   Flags = 0x2000
	Enum         Flags = 0x4000
	Module       Flags = 0x8000
)

// The bits that have a meaning in each place. The others are reserved, and parsing drops them.
const (
	visibility  = Public | Private | Protected
	classFlags  = Public | Final | Super | Interface | Abstract | Synthetic | Annotation | Enum
	innerFlags  = classFlags | visibility | Static
	fieldFlags  = visibility | Static | Final | Volatile | Transient | Synthetic | Enum
	methodFlags = visibility | Static | Final | Synchronized | Bridge | Varargs | Native | Abstract | Strict | Synthetic
)

// Is reports whether f has any of the given flags.
func (f Flags) Is(any Flags) bool { return f&any != 0 }

// normalClassFlags drops reserved bits, and supplies the Abstract that old compilers left off interfaces.
func normalClassFlags(f, known Flags, major uint16) Flags {
	if f.Is(Interface) && major < Java6 {
		f |= Abstract
	}
	return f & known
}
